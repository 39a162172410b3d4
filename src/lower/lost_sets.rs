//! The errors for each `set` that its loop throws away, some of which depend on what other files read.

use std::cell::OnceCell;
use std::rc::Rc;

use super::loop_sets::{Log, Reads};
use super::pitfalls::MOST_ERRORS;
use super::{Catalog, Name, Template, Unit};
use crate::error::Error;
use crate::resolve::language;

/// How often included files are searched for a name. No real template comes near this many.
const MOST_SEARCHES: usize = 1024;

/// The lost sets of one file. Other files may name this one, so they are looked at only once it is lowered.
pub struct LostSets {
    /// `None` if no `set` can be lost, since a log is a fifth of a compiled template's memory.
    log: Option<Rc<Log>>,
    errors: OnceCell<Vec<Error>>,
}

impl LostSets {
    pub(super) fn new(log: Log) -> Self {
        let mut depends_on_files = false;
        let has_lost_set = log.suspects.iter().any(|name| {
            let lost = log.lost_set(name, &mut |_| {
                depends_on_files = true;
                Reads::Maybe
            });
            lost.is_some()
        });
        Self {
            log: (has_lost_set || depends_on_files).then(|| Rc::new(log)),
            errors: OnceCell::new(),
        }
    }

    /// The same sets, for a view in which other files may read them.
    pub(super) fn unsearched(&self) -> Self {
        Self {
            log: self.log.clone(),
            errors: OnceCell::new(),
        }
    }

    /// An error for each that something looks for. `unit` is the file's own.
    #[inline(always)]
    pub fn errors(&self, catalog: &Catalog, unit: &Unit) -> &[Error] {
        match &self.log {
            Some(log) => self.errors.get_or_init(|| find_errors(log, catalog, unit)),
            None => &[],
        }
    }
}

#[inline(never)]
fn find_errors(log: &Log, catalog: &Catalog, unit: &Unit) -> Vec<Error> {
    let (mut errors, mut searches) = (Vec::new(), 0);
    for name in &log.suspects {
        let lost = log.lost_set(name, &mut |link| {
            searches += 1;
            match unit.template(catalog).map(|it| it.links[link].unit) {
                Ok(Some(id)) if searches <= MOST_SEARCHES => reads(catalog, catalog.unit(id), name),
                _ => Reads::Maybe,
            }
        });
        if let Some(set) = lost
            && errors.len() < MOST_ERRORS
        {
            let name = name.text();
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

/// Whether a file, or one that it includes, looks for a name among the variables of its includer.
fn reads(catalog: &Catalog, unit: &Unit, name: &Name) -> Reads {
    // `system_prompt_language_preference()` reads these without naming them.
    let mut may_read = language::INPUT_NAMES.contains(&name.text());
    for unit in catalog.reachable(vec![unit], &|link| !link.captured) {
        let Ok(template) = unit.template(catalog) else {
            return Reads::Maybe;
        };
        if template.free_names.iter().any(|free| free.id == name.id) {
            return Reads::Surely;
        }
        // The files that this one includes may get the name from it.
        if binds(template, name) {
            return Reads::Maybe;
        }
        may_read |= template
            .links
            .iter()
            .any(|link| link.captured || link.unit.is_none());
    }
    if may_read { Reads::Maybe } else { Reads::Never }
}

fn binds(template: &Template, name: &Name) -> bool {
    let mut bindings = template.scopes.iter().flat_map(|scope| &scope.bindings);
    bindings.any(|binding| binding.name.id == name.id)
}
