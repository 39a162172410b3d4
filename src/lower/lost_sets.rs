//! The errors for each `set` that its loop throws away, some of which depend on what other files read.

use std::cell::OnceCell;

use super::loop_sets::LostSet;
use super::pitfalls::MOST_ERRORS;
use super::{Catalog, Name, Template, Unit};
use crate::error::Error;

/// Each costs a walk through the files that its reader includes, and no real template comes near this many.
const MOST_CANDIDATES: usize = 1024;

/// The lost sets of one file. Other files may name this one, so they are looked at only once it is lowered.
pub struct LostSets {
    candidates: Vec<LostSet>,
    errors: OnceCell<Vec<Error>>,
}

impl LostSets {
    pub(super) fn new(candidates: Vec<LostSet>) -> Self {
        Self {
            candidates,
            errors: OnceCell::new(),
        }
    }

    /// An error for each that something looks for. `unit` is the file's own.
    #[inline(always)]
    pub fn errors(&self, catalog: &Catalog, unit: &Unit) -> &[Error] {
        if self.candidates.is_empty() {
            return &[];
        }
        self.errors.get_or_init(|| self.find_errors(catalog, unit))
    }

    #[inline(never)]
    fn find_errors(&self, catalog: &Catalog, unit: &Unit) -> Vec<Error> {
        let mut errors = Vec::new();
        for set in self.candidates.iter().take(MOST_CANDIDATES) {
            let is_missed = |id| reads_from_outside(catalog, catalog.unit(id), &set.name);
            if errors.len() < MOST_ERRORS && set.reader.is_none_or(is_missed) {
                let name = set.name.text();
                let error = Error::new(format!(
                    "this `set` lasts for one round of the loop, and the `{name}` outside it does not change"
                ))
                .help(&format!(
                    "write {{% set ns = namespace({name}=…) %}} before the loop and use `ns.{name}`, or give this one another name"
                ));
                errors.push(error.at(unit.source(), set.span.clone()));
            }
        }
        errors
    }
}

/// Whether a file, or one that it includes, is certain to look for a name among the variables of its includer.
fn reads_from_outside(catalog: &Catalog, unit: &Unit, name: &Name) -> bool {
    let mut is_read = false;
    for unit in catalog.reachable(vec![unit], &|link| !link.captured) {
        let Ok(template) = unit.template(catalog) else {
            continue;
        };
        if template.free_names.iter().any(|free| free.id == name.id) {
            is_read = true;
        } else if binds(template, name) {
            // The files that this one includes may get the name from it.
            break;
        }
    }
    is_read
}

fn binds(template: &Template, name: &Name) -> bool {
    let mut bindings = template.scopes.iter().flat_map(|scope| &scope.bindings);
    bindings.any(|binding| binding.name.id == name.id)
}
