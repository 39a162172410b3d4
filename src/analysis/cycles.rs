//! Files that include each other with no condition to stop them.

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::lower::{Catalog, Unit, UnitId};

/// An error at each link that closes a cycle, among the units that `starts` lead to.
pub fn endless_cycles(catalog: &Catalog, starts: &[&Unit]) -> Vec<Error> {
    let mut errors = Vec::new();
    // Whether each unit that has been seen is on the current path.
    let mut on_path = FxHashMap::<UnitId, bool>::default();
    for &start in starts {
        // Each unit on the path, with the number of its links that have been followed.
        let mut path = Vec::from_iter((!on_path.contains_key(&start.id)).then_some((start, 0)));
        while let Some((unit, followed)) = path.pop() {
            let link = unit
                .template(catalog)
                .ok()
                .and_then(|template| template.links.get(followed));
            on_path.insert(unit.id, link.is_some());
            let Some(link) = link else { continue };
            path.push((unit, followed + 1));
            let Some(next) = link
                .unit
                .filter(|_| !link.conditional)
                .map(|id| catalog.unit(id))
            else {
                continue;
            };
            match on_path.get(&next.id) {
                None => path.push((next, 0)),
                Some(false) => {}
                Some(true) => {
                    let circle = path
                        .iter()
                        .map(|(unit, _)| unit)
                        .skip_while(|unit| unit.id != next.id)
                        .chain([&next]);
                    let circle: Vec<_> = circle.map(|unit| &*unit.file.path).collect();
                    let reason = format!("this never ends: {}", circle.join(" → "));
                    errors.push(
                        Error::new(reason)
                            .help("put it inside an `if` or a loop")
                            .at(unit.source(), link.span.clone()),
                    );
                }
            }
        }
    }
    errors
}
