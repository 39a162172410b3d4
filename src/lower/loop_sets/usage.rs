//! What the files that a template runs do with one of its variables.

use crate::lower::{Catalog, Link, Name, Template, Unit, UnitSet};
use crate::resolve::language;

/// How many files are looked at for the lost sets of one file. No real tree comes near this many.
const MOST_FILES: usize = 1 << 16;

/// Which names of other files to follow. A computed one can mean many files.
#[derive(Clone, Copy, PartialEq)]
pub enum Follow {
    Literal,
    Computed,
}

/// What other files do with a variable of the one that runs them.
pub struct Usage {
    pub reads: Reads,
    /// Whether one that may read it is the first file again, or runs itself.
    pub recurses: bool,
}

/// Whether another file reads a variable.
#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    Never,
    Maybe,
    Surely,
}

impl Usage {
    /// What is assumed of files that are not searched.
    pub const UNKNOWN: Self = Self {
        reads: Reads::Maybe,
        recurses: true,
    };
}

/// What the files that a link leads to, and those that they include, do with a name.
///
/// `files_seen` counts over all the searches for one file.
pub fn search<'a>(
    catalog: &'a Catalog,
    start: (&'a Unit, &'a Link),
    name: &Name,
    follow: Follow,
    files_seen: &mut usize,
) -> Usage {
    let (mut links, mut seen, mut next) = (vec![start], UnitSet::default(), 0);
    // `system_prompt_language_preference()` reads these without naming them.
    let mut may_read = language::INPUT_NAMES.contains(&name.text());
    let (mut surely_reads, mut sets, mut recurses) = (false, false, false);
    while let Some(&(from, link)) = links.get(next) {
        if *files_seen >= MOST_FILES {
            return Usage::UNKNOWN;
        }
        next += 1;
        may_read |= link.unit.is_none();
        for unit in units_of(catalog, from, link, follow) {
            *files_seen += 1;
            recurses |= unit.file == start.0.file || unit.file == from.file;
            // A computed name that matches its own file seldom means it.
            if (link.unit.is_none() && unit.file == from.file) || !seen.insert(unit.id) {
                continue;
            }
            let Ok(template) = unit.template(catalog) else {
                may_read = true;
                continue;
            };
            // Once a file sets the name, those that it includes may be reading that variable.
            surely_reads |= !sets && template.free_names.iter().any(|free| free.id == name.id);
            // Of a computed name's files only one runs, so one that sets the name does not hide it
            // from the rest.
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
    Usage {
        reads,
        recurses: recurses && reads != Reads::Never,
    }
}

/// The files that a link in the file `from` can mean.
fn units_of<'a>(catalog: &'a Catalog, from: &Unit, link: &Link, follow: Follow) -> Vec<&'a Unit> {
    let mut units = Vec::new();
    if let Some(id) = link.unit {
        units.push(catalog.unit(id));
    } else if follow == Follow::Computed
        && let Some(name) = link.computed_name(&from.file)
    {
        for file in &name.files(&catalog.tree) {
            // A name with nothing written can mean any prompt too, whose inputs are its own affair.
            if file.is_partial() || !name.is_blank() {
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
