//! From a template to the MiniJinja source that renders it by promptree's rules.
//!
//! The prepared source keeps the template's control flow, and leaves scopes, loops, macros and inheritance to
//! MiniJinja. Everything that promptree defines itself becomes a numbered [`Site`], reached through one filter:
//!
//! ```text
//! {% for doc in docs %}         {% for doc in docs|_(0) %}
//! - {{ doc.title }}        →    {{ 1 }}
//! {{ doc.body | trim }}         {{ doc|_(2)|_(3) }}{{ 4 }}
//! {% endfor %}                  {% endfor %}
//! ```
//!
//! So names are resolved once and not at each render, every failure knows its place in the file, and text that is
//! only printed never has to enter the wasm.

mod calls;
mod catalog;
mod code;
mod expressions;
mod links;
mod macros;
mod site;
mod statements;

use std::ops::Range;
use std::rc::Rc;

pub use catalog::{Catalog, Unit, UnitId, Usage};
pub use code::{FILTER, FILTER_WITH_KEYWORDS};
pub use links::Link;
pub use site::{Callee, Demand, Key, Mistake, Operation, Path, Segment, Site, SiteId, Step};

use crate::error::{Error, Result};
use crate::header::Header;
use crate::source::Source;
use crate::syntax::Syntax;
use code::Code;

pub struct Prepared {
    pub source: Rc<Source>,
    pub header: Header,
    pub code: Code,
    pub sites: Range<SiteId>,
    /// The files that it names.
    pub links: Vec<Link>,
    /// Where its `{% role "system" %}` is.
    pub system_role: Option<Range<usize>>,
    /// Set if it is nothing but text and printed names, which needs no engine.
    pub sole_run: Option<SiteId>,
}

/// Writes the prepared source of one unit. Its methods are spread over this module's files, by topic.
struct Writer<'a> {
    catalog: &'a Catalog,
    unit: &'a Unit,
    source: &'a Rc<Source>,
    code: Code,
    /// Text and printed names that have not been written yet.
    run: Vec<Segment>,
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
    let first_site = catalog.site_count();
    let mut writer = Writer {
        catalog,
        unit,
        source,
        code: Code::default(),
        run: Vec::new(),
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
            header.inputs.iter().for_each(|input| writer.admit(input));
        }
        let syntax = Syntax::scan(source, header.body_start, unit.usage.ending, dialect)?;
        writer.template(&syntax, &syntax.parse()?);
    }
    let sole_run = writer.finish();
    let Writer { code, links, system_role, .. } = writer;
    let sites = first_site..catalog.site_count();
    Ok(Prepared { source: source.clone(), header, code, sites, links, system_role, sole_run })
}
