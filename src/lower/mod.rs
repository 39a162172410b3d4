//! From MiniJinja's syntax tree to the [`Template`] that is evaluated and analysed.
//!
//! Lowering happens once for each file, on first use. It looks up every filter, test and partial,
//! gives each variable a slot, hands the template's text to the host, and notes what each
//! expression [needs](Need) of its value. A mistake that it finds becomes a node that fails when it
//! is reached, so that `check` can list it and a render that takes another branch still works.

mod calls;
mod catalog;
mod control;
mod expressions;
mod inheritance;
mod ir;
mod layering;
mod links;
mod loop_sets;
mod pitfalls;
mod priority;
mod relink;
mod scopes;
mod statements;
mod strings;

use std::ops::Range;
use std::rc::Rc;

pub use catalog::{Catalog, Unit, UnitId, UnitSet};
pub use inheritance::{Inheritance, Parent};
pub use ir::*;

use crate::error::{Error, Result};
use crate::header::Header;
use crate::host::StringId;
use crate::source::Source;
use crate::syntax::Syntax;
use loop_sets::{Event, Log, LostSets};
use scopes::Scopes;

/// Lowers one file. Its methods are spread over this module's files, by topic.
struct Lowering<'a> {
    catalog: &'a Catalog,
    unit: &'a Unit,
    source: &'a Source,
    syntax: &'a Syntax<'a>,
    is_jinja2: bool,
    scopes: Scopes,
    nesting: Nesting,
    /// The nodes of the body being lowered, and how many expressions those hold.
    nodes: Vec<Node>,
    expressions: usize,
    blocks: Vec<Block>,
    links: Vec<Link>,
    system_role: Option<Range<usize>>,
    /// Whether text or a message tag is certain to have come before.
    has_printed: bool,
    has_extends: bool,
    inheritance: Inheritance,
    log: Log,
    pitfalls: Vec<Error>,
}

/// What surrounds the statement being lowered.
#[derive(Default, Clone, Copy)]
struct Nesting {
    /// Whether `break` and `continue` have a loop to act on.
    in_loop: bool,
    /// Whether it is in a macro, a block or a recursive loop.
    in_function: bool,
    /// Whether it is in a macro, a block or a `set` block, which print even in a template that
    /// extends another.
    always_prints: bool,
    /// Whether its output becomes a string.
    captured: bool,
    /// Whether a render can go past it without running it.
    conditional: bool,
    /// The name of the macro that it is in.
    macro_name: Option<StringId>,
}

/// Lowers a file. `read_header` is [`Catalog::header`], except where `check` looks past a bad
/// header.
fn lower(
    catalog: &Catalog,
    unit: &Unit,
    read_header: fn(&Catalog, &Unit, &Source) -> Result<Header>,
) -> Result<Template> {
    let (source, dialect) = (&*unit.source_for_now(), catalog.options.dialect);
    let is_verbatim = unit.file.template().is_none() && !dialect.is_jinja2();
    let header = read_header(catalog, unit, source)?;
    let body_start = if is_verbatim {
        source.text.len()
    } else {
        header.body_start
    };
    let syntax = Syntax::scan(source, body_start, unit.ending, dialect)?;
    let pitfalls = if is_verbatim {
        Vec::new()
    } else {
        pitfalls::in_text(&syntax, dialect)
    };
    // Any of those is the likely cause of a syntax error.
    let statements = [syntax.parse().map_err(|error| match pitfalls.first() {
        Some(cause) if !dialect.is_jinja2() => cause.clone(),
        _ => error,
    })?];
    let mut lowering = Lowering {
        catalog,
        unit,
        source,
        syntax: &syntax,
        is_jinja2: dialect.is_jinja2(),
        scopes: Scopes::new(),
        nesting: Nesting::default(),
        nodes: Vec::new(),
        expressions: 0,
        blocks: Vec::new(),
        links: Vec::new(),
        system_role: None,
        has_printed: false,
        has_extends: false,
        inheritance: Inheritance::default(),
        log: Log::default(),
        pitfalls,
    };
    let declared = header
        .inputs
        .iter()
        .map(|input| {
            let name = catalog.name(&input.name);
            lowering.log.push(Event::Read(name.clone()));
            lowering.scopes.declare_input(name)
        })
        .collect();
    let body = lowering.body_of(&mut |this| {
        if is_verbatim {
            this.text(&unit.ending.apply(&source.text), 0..source.text.len());
        }
        this.statements(&statements);
    });
    if let Parent::Literal(_) = lowering.inheritance.parent {
        lowering.log.push(Event::RunFile(lowering.inheritance.link));
    }
    if unit.file.is_partial() {
        lowering.log.push(Event::Export);
    }
    let lost_sets = LostSets::new(std::mem::take(&mut lowering.log));
    let free_names = std::mem::take(&mut lowering.scopes.free_names);
    let Lowering {
        inheritance,
        pitfalls,
        scopes,
        blocks,
        links,
        system_role,
        ..
    } = lowering;
    let (scopes, slots) = scopes.finish(dialect.is_jinja2());
    let code = Rc::new(Code {
        header,
        declared,
        body,
        slots,
        scopes,
        blocks: blocks.into(),
        system_role,
        pitfalls: pitfalls.into(),
        free_names,
    });
    Ok(Template {
        code,
        links: links.into(),
        inheritance,
        lost_sets,
    })
}

impl Lowering<'_> {
    fn mistake(&self, kind: MistakeKind, span: Range<usize>, error: Error) -> Expr {
        let error = error.at(self.source, span.clone());
        Expr {
            kind: ExprKind::Fail(Box::new(Mistake { kind, error })),
            span,
            need: Need::Anything,
        }
    }

    /// Adds a statement that fails when it is reached.
    fn fail(&mut self, kind: MistakeKind, span: Range<usize>, error: Error) {
        self.push(
            NodeKind::Do(Box::new(self.mistake(kind, span.clone(), error))),
            span,
        );
    }
}
