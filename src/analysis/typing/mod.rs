//! Holding templates to the types of their inputs.
//!
//! Inference lists each use of an input, and each prompt gives a verdict on the uses that it reaches. Several prompts,
//! or several calls of a macro, can reach one place with different types, so their verdicts are weighed together.

mod describe;
mod examples;
mod json_schema;
mod model;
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

use super::choices::Chooser;
use super::diagnostic::Diagnostic;
use super::infer::{Action, Inference, Site, infer};
use super::shape::ROOT;
use super::{is_entry, is_overridden, unit_of};
use crate::context::budget;
use crate::error::Result;
use crate::header;
use crate::host::HostValue;
use crate::library::Library;
use crate::lower::{Unit, UnitId};
use crate::tree::{File, Kind};
use crate::value::Operand;
use examples::Examples;
use scope::{Promises, Scope};
use verdict::{Fault, Verdict, judge};

/// The uses of inputs that go against their declarations or schemas, or else against `examples`, which are by name and
/// then by label.
pub fn check_types(library: &Library, examples: HostValue) -> Result<Vec<Diagnostic>> {
    library.enter(|_| {
        budget::unmetered(|| {
            let examples = Operand::Host(examples).to_value()?;
            let (catalog, tree) = (&library.catalog, &library.catalog.tree);
            let declares = |file: &File| is_entry(file) && may_declare(unit_of(catalog, file));
            if !examples.is_true() && !tree.files().chain(tree.variant_files()).any(declares) {
                return Ok(Vec::new());
            }
            let views = Chooser::new(library, false).views(&is_entry);
            let mut checker = Checker {
                library,
                examples,
                types: Types::validated(),
                places: IndexMap::default(),
            };
            checker.entries(library, tree.files());
            for view in &views {
                checker.entries(&view.library, view.files.iter());
            }
            let mut found: Vec<_> = checker
                .places
                .into_values()
                .filter_map(Place::diagnostic)
                .collect();
            found.sort();
            found.dedup();
            Ok(found)
        })
    })
}

/// Told without parsing the file, so that a tree with no declarations costs nothing.
fn may_declare(unit: &Unit) -> bool {
    let source = unit.source();
    matches!(header::bounds(source), Ok(Some((yaml, _))) if source.text[yaml.clone()].contains("inputs"))
}

/// What a file is judged as.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Prompt,
    /// A system prompt on its own. What its header leaves unknown, each prompt that uses it may yet settle.
    System,
    /// A system prompt with the promises of a prompt. It gets the same inputs, but that header does not bind it, so
    /// nothing is certain, and it may have inputs of its own.
    SystemOfPrompt,
}

struct Checker<'a> {
    library: &'a Library,
    examples: Value,
    types: Types,
    places: IndexMap<(&'a File, Range<usize>, String), Place<'a>, FxBuildHasher>,
}

impl<'a> Checker<'a> {
    fn entries<'f>(&mut self, library: &'a Library, files: impl Iterator<Item = &'f File>) {
        self.library = library;
        let (catalog, mut systems) = (&library.catalog, FxHashMap::default());
        for file in files.filter(|file| is_entry(file) && !is_overridden(catalog, file)) {
            self.entry(unit_of(catalog, file), &mut systems);
        }
    }

    /// Judges a file, and its system prompt. `systems` keeps what was inferred of those, since many prompts share one.
    fn entry(&mut self, unit: &'a Unit, systems: &mut FxHashMap<UnitId, Inference<'a>>) {
        let (catalog, Some(name)) = (&self.library.catalog, unit.file.name()) else {
            return;
        };
        let inference = infer(catalog, &[unit]);
        let (promises, examples) = (
            Promises::of(&inference.nodes, &mut self.types),
            Examples::of(&self.examples, name),
        );
        if unit.file.kind() == Kind::System {
            return self.judge(&inference, &promises, &examples, Role::System);
        }
        self.judge(&inference, &promises, &examples, Role::Prompt);
        let plan = self.library.plan(name);
        let system = match &plan.system {
            Ok(None) if plan.system_role(catalog).is_none() => &plan.default_system,
            own => own,
        };
        if let &Ok(Some(id)) = system {
            let system = (systems.entry(id)).or_insert_with(|| infer(catalog, &[catalog.unit(id)]));
            let own = Promises::of(&system.nodes, &mut self.types);
            if own.whole.is_none() {
                let mut both = promises;
                both.inputs.splice(0..0, own.inputs);
                self.judge(system, &both, &examples, Role::SystemOfPrompt);
            }
        }
    }

    fn judge(
        &mut self,
        inference: &Inference<'a>,
        promises: &Promises,
        examples: &Examples,
        role: Role,
    ) {
        let borrowed = role == Role::SystemOfPrompt;
        for site in &inference.sites {
            let whole = site.schema.map(|name| self.types.of_schema(name));
            let scope = Scope {
                types: &self.types,
                nodes: &inference.nodes,
                inputs: &promises.inputs,
                whole: (whole.or(promises.whole.filter(|_| borrowed))).unwrap_or(Types::ANY),
            };
            let verdict = match judge(site, &scope, examples) {
                Verdict::Wrong(fault)
                    if borrowed && site.nodes == [ROOT] && fault.error.suggestion.is_none() =>
                {
                    Verdict::Unknown
                }
                Verdict::Wrong(fault) if borrowed => Verdict::Wrong(Fault {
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
        self.places.entry(key).or_insert_with(|| Place {
            unit: site.unit,
            span: site.span.clone(),
            fault: None,
            suits_some: false,
            may_suit_some: false,
        })
    }
}

/// The verdicts on one use, from every way that leads to it.
struct Place<'a> {
    unit: &'a Unit,
    span: Range<usize>,
    /// The gravest. Of equals it is the last, which knows most: a value is used before it is printed.
    fault: Option<Fault>,
    suits_some: bool,
    may_suit_some: bool,
}

impl Place<'_> {
    fn weigh(&mut self, verdict: Verdict) {
        let gravity = |fault: &Fault| (fault.is_harmful, fault.is_certain);
        match verdict {
            Verdict::Right => self.suits_some = true,
            Verdict::Unknown => self.may_suit_some = true,
            Verdict::Wrong(fault) => {
                if (self.fault.as_ref()).is_none_or(|known| gravity(known) <= gravity(&fault)) {
                    self.fault = Some(fault);
                }
            }
        }
    }

    fn diagnostic(self) -> Option<Diagnostic> {
        let fault = self.fault?;
        let is_shared = !fault.is_harmful && (self.suits_some || self.may_suit_some);
        if is_shared && (self.suits_some || fault.error.suggestion.is_none()) {
            return None;
        }
        let error = fault.error.at(self.unit.source(), self.span);
        match fault.is_certain && !is_shared {
            true => Diagnostic::error(fault.code, &error),
            false => Diagnostic::warning(fault.code, &error),
        }
    }
}
