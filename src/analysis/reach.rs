//! The files that a prompt may use, counting those that a computed name can mean.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::analyze;
use super::files::{FileRef, unit_of, winners};
use crate::Library;
use crate::error::Result;
use crate::lower::{Catalog, Unit, UnitSet};
use crate::resolve::unread;

/// Some units, and all that they lead to by written and computed names.
pub struct Reach<'a> {
    pub units: Vec<&'a Unit>,
    /// Whether any other file may be in use too, behind a broken file or a name of which nothing
    /// is written.
    pub is_open: bool,
}

impl<'a> Reach<'a> {
    pub fn of(catalog: &'a Catalog, mut units: Vec<&'a Unit>) -> Self {
        let (mut seen, mut looked_up) = (UnitSet::of(&units), Vec::new());
        let (mut next, mut is_open) = (0, false);
        while let Some(&unit) = units.get(next) {
            next += 1;
            let Ok(template) = unit.template(catalog) else {
                is_open = true;
                continue;
            };
            let mut named = Vec::new();
            for link in &template.links {
                named.extend(link.unit.map(|id| catalog.unit(id)));
                match link.computed_name(&unit.file) {
                    Some(name) if name.is_blank() => is_open = true,
                    Some(name) if !looked_up.contains(&name) => {
                        looked_up.push(name);
                        let mut files = name.files(&catalog.tree);
                        files.retain(|file| *file.path != *unread::LIST);
                        named.extend(files.iter().map(|file| unit_of(catalog, file)));
                    }
                    _ => {}
                }
            }
            units.extend(named.into_iter().filter(|unit| seen.insert(unit.id)));
        }
        Self { units, is_open }
    }
}

/// What a prompt may use beyond the files that `inspect` lists.
#[derive(Serialize)]
pub struct PossiblePartials {
    files: Vec<FileRef>,
    open: bool,
}

/// The files that a name reaches only through a computed name, under these variants.
///
/// `inspect` leaves them out, since an editor calls it on each keystroke, and a computed name may
/// match the whole tree.
pub fn possible_partials(
    library: &Library,
    name: &str,
    variants: &[String],
) -> Result<PossiblePartials> {
    let view = library.choose(variants);
    let library = view.as_deref().unwrap_or(library);
    analyze(library, || {
        let (catalog, winners) = (&*library.catalog, winners(library, name));
        let certain = catalog.reachable(winners.clone(), &|_| true);
        let mut listed: FxHashSet<_> = certain.iter().map(|unit| place_of(unit)).collect();
        let Reach { mut units, is_open } = Reach::of(catalog, winners);
        // A variant is also a plain file under its own path, and is listed as the variant.
        units.sort_by_key(|unit| (place_of(unit), unit.file.variant().is_none()));
        units.retain(|unit| listed.insert(place_of(unit)));
        Ok(PossiblePartials {
            files: units.iter().map(|unit| (&unit.file).into()).collect(),
            open: is_open,
        })
    })
}

fn place_of(unit: &Unit) -> (&str, i32) {
    (&unit.file.path, unit.file.root)
}
