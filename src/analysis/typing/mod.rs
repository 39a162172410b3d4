//! Checking templates against the types of their inputs.
//!
//! Inference lists each use of an input, and each prompt gives a verdict on the uses that it
//! reaches. Several prompts, or several calls of a macro, can reach one place with different types,
//! so their verdicts are weighed together.

mod describe;
mod examples;
mod json;
mod json_schema;
mod model;
mod place;
mod scope;
mod unpassed;
mod verdict;

use std::ops::Range;

use indexmap::IndexMap;
use minijinja::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use describe::describe;
pub use model::Types;
pub use unpassed::unpassed_inputs;

use super::analyze;
use super::choices::Chooser;
use super::diagnostic::Diagnostic;
use super::extent::{Extent, Families};
use super::files::{is_entry, is_overridden, system_of, unit_of};
use super::infer::{Action, Inference, Site, infer};
use super::nodes::ROOT;
use crate::error::Result;
use crate::header;
use crate::host::HostValue;
use crate::library::{Library, family};
use crate::lower::{Unit, UnitId};
use crate::tree::{File, Kind};
use crate::value::Operand;
use examples::Examples;
use place::Place;
use scope::{Declared, Scope};
use verdict::{Fault, Verdict, judge};

/// The uses of inputs that go against their declarations or schemas, or else against `examples`,
/// which are by name and then by label.
pub fn check_types(library: &Library, examples: HostValue) -> Result<Vec<Diagnostic>> {
    Ok(check_types_within(library, Extent::Whole, examples)?.0)
}

/// [`check_types`], by the prompts in `extent`. Also gives the files with a use that is wrong for
/// one of them, though it may suit another and so not be reported.
pub fn check_types_within(
    library: &Library,
    extent: Extent,
    examples: HostValue,
) -> Result<(Vec<Diagnostic>, Families)> {
    analyze(library, || {
        let examples = Operand::Host(examples).to_value()?;
        let (catalog, tree) = (&library.catalog, &library.catalog.tree);
        let declares =
            |file: &File| file.template().is_some() && may_declare(unit_of(catalog, file));
        if !examples.is_true() && !tree.files().chain(tree.variant_files()).any(declares) {
            return Ok(Default::default());
        }
        let is_judged = |file: &File| extent.has(&file.path) && is_entry(file);
        let views = Chooser::new(library, false).views(&is_judged);
        let mut checker = Checker {
            library,
            examples,
            types: Types::validated(),
            places: IndexMap::default(),
        };
        checker.entries(library, tree.files().filter(|file| is_judged(file)));
        for view in &views {
            checker.entries(&view.library, view.files.iter());
        }
        let (mut found, mut faulty) = (Vec::new(), Families::default());
        for ((file, ..), place) in checker.places {
            if place.has_fault() {
                faulty.insert(family(&file.path));
            }
            found.extend(place.diagnostic());
        }
        found.sort();
        found.dedup();
        Ok((found, faulty))
    })
}

/// Whether a header may have `inputs`. It is told without parsing, so that a tree with no
/// declarations costs nothing.
fn may_declare(unit: &Unit) -> bool {
    let source = unit.source();
    let bounds = header::bounds(source).ok().flatten();
    bounds.is_some_and(|(yaml, _)| source.text[yaml].contains("inputs"))
}

/// What a file is judged as.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Prompt,
    /// A system prompt on its own. What its header leaves unknown, each prompt that uses it may yet
    /// settle.
    System,
    /// A system prompt under the declarations of a prompt. It gets the same inputs, but that header
    /// does not bind it, so nothing is certain, and it may have inputs of its own.
    SystemOfPrompt,
}

struct Checker<'a> {
    library: &'a Library,
    examples: Value,
    types: Types,
    /// By the file, the span, and what is done there.
    places: IndexMap<(&'a File, Range<usize>, String), Place<'a>, FxBuildHasher>,
}

impl<'a> Checker<'a> {
    fn entries<'f>(&mut self, library: &'a Library, files: impl Iterator<Item = &'f File>) {
        self.library = library;
        let (catalog, mut systems) = (&library.catalog, FxHashMap::default());
        for file in files.filter(|file| !is_overridden(catalog, file)) {
            self.entry(unit_of(catalog, file), &mut systems);
        }
    }

    /// Judges a file, and its system prompt. `systems` keeps what was inferred of those, since many
    /// prompts share one.
    fn entry(&mut self, unit: &'a Unit, systems: &mut FxHashMap<UnitId, Inference<'a>>) {
        let (catalog, Some(name)) = (&self.library.catalog, unit.file.name()) else {
            return;
        };
        let inference = infer(catalog, &[unit]);
        let mut declared = Declared::of(&inference.nodes, &mut self.types);
        let examples = Examples::of(&self.examples, name);
        if unit.file.kind() == Kind::System {
            return self.judge(&inference, &declared, &examples, Role::System);
        }
        self.judge(&inference, &declared, &examples, Role::Prompt);
        if let Ok(Some(id)) = system_of(&self.library.plan(name)) {
            let system = (systems.entry(id)).or_insert_with(|| infer(catalog, &[catalog.unit(id)]));
            let own = Declared::of(&system.nodes, &mut self.types);
            if own.whole.is_none() {
                declared.inputs.splice(0..0, own.inputs);
                self.judge(system, &declared, &examples, Role::SystemOfPrompt);
            }
        }
    }

    fn judge(
        &mut self,
        inference: &Inference<'a>,
        declared: &Declared,
        examples: &Examples,
        role: Role,
    ) {
        let is_borrowed = role == Role::SystemOfPrompt;
        for site in &inference.sites {
            let whole = site.schema.map(|name| self.types.of_schema(name));
            let scope = Scope {
                types: &self.types,
                nodes: &inference.nodes,
                inputs: &declared.inputs,
                whole: (whole.or(declared.whole.filter(|_| is_borrowed))).unwrap_or(Types::ANY),
            };
            let verdict = match judge(site, &scope, examples) {
                // An input that the prompt does not declare may be the system prompt's own.
                Verdict::Wrong(fault)
                    if is_borrowed && site.nodes == [ROOT] && fault.error.suggestion.is_none() =>
                {
                    Verdict::Unknown
                }
                Verdict::Wrong(fault) if is_borrowed => Verdict::Wrong(Fault {
                    is_certain: false,
                    ..fault
                }),
                verdict => verdict,
            };
            if role != Role::System || !matches!(verdict, Verdict::Unknown) {
                self.place(site).weigh(verdict);
            }
        }
    }

    fn place(&mut self, site: &Site<'a>) -> &mut Place<'a> {
        let subject = match &site.action {
            Action::Read { name, .. } | Action::ReadVariable(name) => format!(".{name}"),
            Action::Compare(literal) | Action::Search(literal) => format!("={literal}"),
            Action::Loop => "for".to_owned(),
            Action::Print | Action::Enter | Action::Use => String::new(),
        };
        let key = (&site.unit.file, site.span.clone(), subject);
        self.places.entry(key).or_insert_with(|| Place::of(site))
    }
}
