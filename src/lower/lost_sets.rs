//! The errors for each `set` that its loop throws away, some of which depend on what other files read.

use std::cell::OnceCell;
use std::rc::Rc;

use super::loop_sets::{Follow, Log, Reads, Usage};
use super::pitfalls::MOST_ERRORS;
use super::{Catalog, Link, Name, Template, Unit, UnitSet};
use crate::error::Error;
use crate::resolve::computed::ComputedName;
use crate::resolve::language;

/// How many files are looked at for the lost sets of one file. No real tree comes near this many.
const MOST_FILES: usize = 1 << 16;

/// What is assumed of files that are not searched.
const UNKNOWN: Usage = Usage {
    reads: Reads::Maybe,
    sets: true,
};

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
            let lost = log.lost_set(name, &mut |_, _| {
                depends_on_files = true;
                UNKNOWN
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
    let (mut errors, mut files_seen) = (Vec::new(), 0);
    for name in &log.suspects {
        let lost = log.lost_set(name, &mut |link, follow| match unit.template(catalog) {
            Ok(template) if files_seen < MOST_FILES => {
                let start = (unit, &template.links[link]);
                usage(catalog, start, name, follow, &mut files_seen)
            }
            _ => UNKNOWN,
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

/// What the files that a link leads to, and those that they include, do with a name.
fn usage<'a>(
    catalog: &'a Catalog,
    start: (&'a Unit, &'a Link),
    name: &Name,
    follow: Follow,
    files_seen: &mut usize,
) -> Usage {
    let (mut links, mut seen, mut next) = (vec![start], UnitSet::default(), 0);
    // `system_prompt_language_preference()` reads these without naming them.
    let mut may_read = language::INPUT_NAMES.contains(&name.text());
    let (mut surely_reads, mut sets) = (false, false);
    while let Some(&(from, link)) = links.get(next)
        && *files_seen < MOST_FILES
    {
        next += 1;
        may_read |= link.unit.is_none();
        for unit in units_of(catalog, from, link, follow) {
            *files_seen += 1;
            if !seen.insert(unit.id) {
                continue;
            }
            let Ok(template) = unit.template(catalog) else {
                may_read = true;
                continue;
            };
            // Once a file sets the name, those that it includes may be reading that variable.
            surely_reads |= !sets && template.free_names.iter().any(|free| free.id == name.id);
            // Of a computed name's files only one runs, so one that sets the name does not hide it from the rest.
            sets |= binds(template, name) && (link.unit.is_some() || surely_reads);
            for link in &template.links {
                if link.captured {
                    may_read = true;
                } else {
                    links.push((unit, link));
                }
            }
        }
    }
    let reads = match (surely_reads, may_read || sets) {
        (true, _) => Reads::Surely,
        (false, true) => Reads::Maybe,
        (false, false) => Reads::Never,
    };
    Usage { reads, sets }
}

/// The files that a link in the file `from` can mean.
fn units_of<'a>(catalog: &'a Catalog, from: &Unit, link: &Link, follow: Follow) -> Vec<&'a Unit> {
    let mut units = Vec::new();
    if let Some(id) = link.unit {
        units.push(catalog.unit(id));
    } else if let (Some(pattern), Follow::Computed) = (&link.pattern, follow)
        && let Some(name) = ComputedName::new(&from.file, pattern)
    {
        for file in &name.files(&catalog.tree) {
            if *file != from.file {
                units.push(catalog.unit_for(file, link.ending));
            }
        }
    }
    units
}

fn binds(template: &Template, name: &Name) -> bool {
    let mut bindings = template.scopes.iter().flat_map(|scope| &scope.bindings);
    bindings.any(|binding| binding.name.id == name.id)
}
