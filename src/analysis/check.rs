//! `check`: what would fail, found without inputs.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cycles::endless_cycles;
use super::diagnostic::{Code, Diagnostic};
use super::infer::infer;
use super::shape::ROOT;
use super::{is_entry, is_overridden, unit_of};
use crate::error::{Error, Result};
use crate::header::Header;
use crate::host::Slot;
use crate::prepare::{Catalog, Operation, Prepared, Site, Unit};
use crate::resolve::{erb_refusal, language, winner};
use crate::syntax::MessageTag;
use crate::tree::Kind;
use crate::{Library, Request, builtins};

/// The diagnostics of the whole tree, or only of the files at `paths`, in order.
pub fn check(library: &Library, paths: Option<&[String]>) -> Result<Vec<Diagnostic>> {
    let catalog = &library.program().catalog;
    let wanted = |path: &str| paths.is_none_or(|paths| paths.iter().any(|wanted| wanted == path));
    let files = || catalog.tree.files().iter().filter(|file| wanted(&file.path));
    let mut checker = Checker { library, catalog, found: Vec::new() };
    library.enter(|boundary| {
        boundary.unmetered(|| {
            let templates: Vec<_> =
                files().filter(|file| file.template().is_some()).map(|file| unit_of(catalog, file)).collect();
            let units = catalog.reachable(templates.clone(), &|_| true);
            units.iter().filter(|unit| wanted(&unit.file.path)).for_each(|unit| checker.unit(unit));
            endless_cycles(catalog, &units).iter().for_each(|cycle| checker.error(Code::IncludeCycle, cycle));
            templates.iter().for_each(|unit| checker.name(unit));
            templates.iter().filter(|unit| is_entry(&unit.file)).for_each(|unit| checker.entry(unit));
            for erb in files().filter(|file| file.erb_name().is_some()) {
                checker.warning(
                    Code::Unsupported,
                    &Error::new(erb_refusal(erb)).at(unit_of(catalog, erb).source(), 0..0),
                );
            }
            if paths.is_none() {
                checker.unused_partials(&templates);
            }
        });
        Ok(())
    })?;
    let mut found = checker.found;
    found.retain(|diagnostic| wanted(&diagnostic.span.path));
    found.sort();
    found.dedup_by(|later, earlier| later.span == earlier.span && later.code == earlier.code);
    Ok(found)
}

/// Renders the name in the subject's row with the example in the inputs' row.
pub fn try_example(
    library: &Library,
    subject: Slot,
    inputs: Slot,
    name: &str,
    label: &str,
) -> Option<Diagnostic> {
    let error = library
        .enter(|boundary| Request::new(library, boundary, subject, inputs)?.render_messages())
        .err()?;
    let plan = library.plan(name);
    let unit = [&plan.prompt, &plan.system].into_iter().find_map(|winner| winner.clone().ok()?);
    // With no template to point at, it is the examples' own file that is wrong.
    let examples = crate::tree::File { path: format!("{name}.examples.json").into(), root: 0 };
    let placed = library.enter(|_| {
        Ok(match unit {
            Some(unit) => error.at(unit.source(), 0..0),
            None => error.at(&crate::source::Source::new(examples, String::new()), 0..0),
        })
    });
    let diagnostic = Diagnostic::error(Code::FailingExample, &placed.ok()?)?;
    Some(Diagnostic {
        message: format!("the example \"{label}\" of '{name}' fails: {}", diagnostic.message),
        ..diagnostic
    })
}

struct Checker<'a> {
    library: &'a Library,
    catalog: &'a Catalog,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn error(&mut self, code: Code, error: &Error) {
        self.found.extend(Diagnostic::error(code, error));
    }

    fn warning(&mut self, code: Code, error: &Error) {
        self.found.extend(Diagnostic::warning(code, error));
    }

    /// What is wrong with a file on its own, and with what it captures.
    fn unit(&mut self, unit: &Unit) {
        let prepared = match unit.prepared(self.catalog) {
            Ok(prepared) => prepared,
            Err(error) => {
                let line = error.location.as_ref().map_or(0, |location| location.span.line);
                let body_start = Header::read(unit.source()).map_or(usize::MAX, |header| header.body_start);
                let in_header = !self.catalog.options.dialect.is_jinja2()
                    && unit.source().offset_of(line, 0) < body_start;
                return self.error(if in_header { Code::Header } else { Code::Syntax }, &error);
            }
        };
        for site in &prepared.sites {
            if let Operation::Fail(mistake, error) = &site.operation {
                self.error((*mistake).into(), error);
            }
        }
        let captured = prepared.links.iter().filter(|link| link.captured).filter_map(|link| link.unit);
        for (tag, site) in message_tags(self.catalog, captured.map(|id| self.catalog.unit(id)).collect()) {
            self.error(Code::MisplacedTag, &tag.captured().at(&site.source, site.span.clone()));
        }
    }

    fn name(&mut self, unit: &Unit) {
        let Some((name, kind)) = unit.file.template() else { return };
        let others = self
            .catalog
            .tree
            .named(name, kind)
            .filter(|other| other.root == unit.file.root && other.path < unit.file.path);
        if let Err(clash) = winner(&Vec::from_iter(others.take(1).chain([&unit.file]).cloned())) {
            self.error(Code::NameClash, &clash.at(unit.source(), 0..0));
        }
    }

    /// What is wrong with a file as a prompt, with all that it includes.
    fn entry(&mut self, unit: &Rc<Unit>) {
        let (Ok(prepared), Some(name)) = (unit.prepared(self.catalog), unit.file.name()) else { return };
        if unit.file.kind() == Kind::System {
            for (tag, site) in message_tags(self.catalog, vec![unit.clone()]) {
                if tag != MessageTag::Cache {
                    self.error(
                        Code::MisplacedTag,
                        &tag.in_system_prompt().at(&site.source, site.span.clone()),
                    );
                }
            }
        } else {
            let plan = self.library.plan(name);
            if let (Ok(Some(_)), Some(clash)) = (&plan.system, plan.system_role(self.catalog)) {
                self.error(Code::MisplacedTag, clash);
            }
        }
        self.inputs(unit, prepared);
    }

    fn inputs(&mut self, unit: &Unit, prepared: &Prepared) {
        let inference = infer(self.catalog, &[unit]);
        let (nodes, declared) = (&inference.nodes, &prepared.header.inputs);
        let is_declared = |name: &str| declared.iter().any(|input| input.name == name);
        for (name, source, span) in
            inference.called_inputs.iter().filter(|(name, ..)| !is_declared(name) && !nodes.open)
        {
            // A method of the prompt's object is called in just this way, so only a likely typo is an error.
            let unknown = builtins::unknown_function(name, &self.catalog.options);
            if unknown.reason.contains(';') {
                let reason = format!("{} If an input supplies it, declare it in `inputs`", unknown.reason);
                self.error(Code::UnknownName, &Error::new(reason).at(source, span.clone()));
            } else {
                let reason = format!(
                    "{}, so an input must supply it; declare it in `inputs`, or add it to `globals`",
                    unknown.reason
                );
                self.warning(Code::UnknownName, &Error::new(reason).at(source, span.clone()));
            }
        }
        for (name, node) in nodes.fields(ROOT).filter(|_| !declared.is_empty()) {
            let is_called = || inference.called_inputs.iter().any(|(called, ..)| called == name);
            match (&nodes[node].first_use, declared.iter().find(|input| input.name == name)) {
                (None, Some(input)) if !nodes.open && !language::INPUT_NAMES.contains(&name) => {
                    let reason =
                        format!("the input `{name}` is declared but never used; use it or remove it");
                    self.warning(
                        Code::UnusedInput,
                        &Error::new(reason).at(&prepared.source, input.span.clone()),
                    );
                }
                (Some((source, span)), None) if nodes[node].declared.is_none() && !is_called() => {
                    let hint =
                        crate::suggest::hint(name, &mut declared.iter().map(|input| input.name.as_str()));
                    let advice = if hint.is_empty() { "; add it to `inputs`" } else { &hint };
                    let reason =
                        format!("the input `{name}` is not declared in '{}'{advice}", unit.file.path);
                    self.warning(Code::UndeclaredInput, &Error::new(reason).at(source, span.clone()));
                }
                _ => {}
            }
        }
    }

    fn unused_partials(&mut self, templates: &[Rc<Unit>]) {
        let (entries, partials): (Vec<_>, Vec<_>) =
            templates.iter().cloned().partition(|unit| is_entry(&unit.file));
        let used = self.catalog.reachable(entries, &|_| true);
        // Behind a computed name or a broken file, any partial may be in use.
        let is_opaque = |unit: &Rc<Unit>| {
            unit.prepared(self.catalog)
                .map_or(true, |prepared| prepared.links.iter().any(|link| link.computed))
        };
        if used.iter().any(is_opaque) {
            return;
        }
        let used: FxHashSet<_> = used.iter().map(|unit| &unit.file).collect();
        for unit in partials
            .iter()
            .filter(|unit| !used.contains(&unit.file) && !is_overridden(self.catalog, &unit.file))
        {
            let unused = Error::new("no prompt uses this partial; include it or delete it");
            self.warning(Code::UnusedPartial, &unused.at(unit.source(), 0..0));
        }
    }
}

/// The message tags in these units, and in those that they print directly.
pub(super) fn message_tags(catalog: &Catalog, units: Vec<Rc<Unit>>) -> Vec<(MessageTag, Rc<Site>)> {
    let units = catalog.reachable(units, &|link| !link.captured);
    let sites = units
        .iter()
        .filter_map(|unit| unit.prepared(catalog).ok())
        .flat_map(|prepared| prepared.sites.clone());
    sites
        .filter_map(
            |site| if let Operation::Message(tag) = site.operation { Some((tag, site)) } else { None },
        )
        .collect()
}
