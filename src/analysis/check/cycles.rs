//! Files that include each other with no condition to stop them.

use rustc_hash::FxHashMap;

use crate::analysis::files::links_of;
use crate::error::Error;
use crate::lower::{Catalog, Link, Unit, UnitId};

/// An error at each link that closes a cycle, among the units that `starts` lead to.
pub fn endless_cycles(catalog: &Catalog, starts: &[&Unit]) -> Vec<Error> {
    let mut errors = Vec::new();
    // Whether each unit that has been seen is on the current path.
    let mut on_path = FxHashMap::<UnitId, bool>::default();
    for &start in starts {
        if on_path.contains_key(&start.id) {
            continue;
        }
        // Each unit on the path, with the number of its links that have been followed. A chain of
        // includes can be too long for a recursion.
        let mut path = vec![(start, 0)];
        while let Some((unit, followed)) = path.pop() {
            let link = links_of(catalog, unit).get(followed);
            on_path.insert(unit.id, link.is_some());
            let Some(link) = link else { continue };
            path.push((unit, followed + 1));
            let Some(next) = link.unit.filter(|_| !link.conditional) else {
                continue;
            };
            match on_path.get(&next) {
                None => path.push((catalog.unit(next), 0)),
                Some(true) => errors.push(cycle(&path, link).at(unit.source(), link.span.clone())),
                Some(false) => {}
            }
        }
    }
    errors
}

/// The error for a link that leads back to a unit on `path`.
fn cycle(path: &[(&Unit, usize)], link: &Link) -> Error {
    let mut files: Vec<_> = path
        .iter()
        .skip_while(|(unit, _)| Some(unit.id) != link.unit)
        .map(|(unit, _)| &*unit.file.path)
        .collect();
    files.push(files[0]);
    Error::new(format!("this never ends: {}", files.join(" → ")))
        .help("put it inside an `if` or a loop")
}
