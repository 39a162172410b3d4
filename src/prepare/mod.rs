//! From a template to the MiniJinja source that renders it by promptree's rules.
//!
//! MiniJinja keeps what it is good at: scopes, macros, imports, inheritance and arithmetic. Everything that
//! promptree defines itself becomes a numbered [`Site`]. One filter evaluates a site, and the formatter prints one:
//!
//! ```text
//! {% set n = docs | length %}        {% set n = 0|_(2) %}
//! Pick {{ n - 1 }} of these:         {{ 5 }}{{ (0|_(6) - 1)|_(4, ) }}
//! {% for doc in docs %}         →    {{ 10 }}
//! - {{ doc.title }}
//! {% endfor %}
//! ```
//!
//! So names are resolved once and not at each render, every failure knows its place in the file, and text that is
//! only printed never has to enter the wasm.

mod calls;
mod catalog;
mod code;
mod control;
mod declared;
mod doubts;
mod expressions;
mod links;
mod macros;
mod runs;
mod site;
mod statements;
mod term;

use std::ops::Range;
use std::rc::Rc;

pub use catalog::{Catalog, Unit, UnitId, Usage};
pub use code::{FILTER, FILTER_WITH_KEYWORDS};
pub use declared::DECLARED;
pub use doubts::NO_NULL;
pub use links::Link;
pub use runs::{Body, LOOP_FIELDS, Loop, Needs, Segment};
pub use site::{Callee, Demand, Key, Mistake, Operation, Path, Site, SiteId, Step};
pub use term::{Application, Argument, Form, Shortcut, Term};

use crate::error::{Error, Result};
use crate::header::Header;
use crate::source::Source;
use crate::syntax::Syntax;
use code::Code;

pub struct Prepared {
    pub source: Rc<Source>,
    pub header: Header,
    pub code: Code,
    pub sites: Vec<Rc<Site>>,
    /// The files that it names.
    pub links: Vec<Link>,
    /// Where its `{% role "system" %}` is.
    pub system_role: Option<Range<usize>>,
    /// Set if it is a single run, which needs no machine.
    pub sole_run: Option<Body>,
    pub needs: Needs,
}

/// Writes the prepared source of one unit. Its methods are spread over this module's files, by topic.
struct Writer<'a> {
    catalog: &'a Catalog,
    unit: &'a Unit,
    source: &'a Rc<Source>,
    code: Code,
    /// What follows `code`, and is not a site yet.
    run: Vec<Segment>,
    sites: Vec<Rc<Site>>,
    needs: Needs,
    /// Every variable read so far, and every one assigned so far.
    mentioned: Vec<String>,
    assigned: Vec<String>,
    nesting: statements::Nesting,
    links: Vec<Link>,
    system_role: Option<Range<usize>>,
    /// Whether text or a message tag is certain to have come before.
    has_printed: bool,
}

fn prepare(catalog: &Catalog, unit: &Unit, source: &Rc<Source>) -> Result<Prepared> {
    let dialect = catalog.options.dialect;
    let mut writer = Writer {
        catalog,
        unit,
        source,
        code: Code::default(),
        run: Vec::new(),
        sites: Vec::new(),
        needs: Needs::default(),
        mentioned: Vec::new(),
        assigned: Vec::new(),
        nesting: statements::Nesting::default(),
        links: Vec::new(),
        system_role: None,
        has_printed: false,
    };
    let mut header = Header::default();
    if unit.file.template().is_none() && !dialect.is_jinja2() {
        writer.text(&unit.usage.ending.apply(&source.text), 0..source.text.len());
    } else {
        if !dialect.is_jinja2() {
            header = Header::read(source)?;
        }
        if !unit.usage.is_entry {
            if let Some(key) = header.inputs_key.clone().filter(|_| unit.file.is_partial()) {
                return Err(Error::new("a partial cannot declare `inputs`; declare them in the prompt")
                    .at(source, key));
            }
            writer.admit_all(&header.inputs);
        }
        let syntax = Syntax::scan(source, header.body_start, unit.usage.ending, dialect)?;
        writer.template(&syntax, &syntax.parse()?);
    }
    let sole_run = writer.finish();
    let Writer { code, sites, needs, links, system_role, .. } = writer;
    Ok(Prepared { source: source.clone(), header, code, sites, links, system_role, sole_run, needs })
}
