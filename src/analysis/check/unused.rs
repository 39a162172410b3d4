//! Partials that no prompt uses.

use rustc_hash::FxHashSet;

use crate::analysis::choices::View;
use crate::analysis::extent::Extent;
use crate::analysis::files::{is_entry, is_overridden, twins, unit_of};
use crate::analysis::reach::Reach;
use crate::error::Error;
use crate::lower::Catalog;
use crate::tree::File;

/// A warning for each unused partial. A partial and its variants are used, or unused, together.
/// With each partial, `extent` must have its users.
pub fn unused_partials(catalog: &Catalog, extent: Extent, views: &[View]) -> Vec<Error> {
    let tree = &catalog.tree;
    let is_within = |file: &&File| extent.has(&file.path);
    let mut used = vec![used_by(catalog, tree.files().filter(is_within))];
    for view in views {
        used.push(used_by(&view.library.catalog, view.files.iter()));
    }
    if used.iter().any(|reach| reach.is_open) {
        return Vec::new();
    }
    let files = || used.iter().flat_map(|it| &it.units).map(|unit| &unit.file);
    let paths: FxHashSet<_> = files().map(|file| (file.root, &file.path)).collect();
    let varied = files().filter(|file| file.variant().is_some());
    let varied: FxHashSet<_> = varied.filter_map(File::template).collect();
    let without_plain = tree
        .variant_files()
        .filter(is_within)
        .filter(|file| twins(tree, file).is_empty());
    (tree.files().filter(is_within).chain(without_plain))
        .filter(|file| file.template().is_some_and(|it| !varied.contains(&it)))
        .filter(|file| !is_entry(file) && !paths.contains(&(file.root, &file.path)))
        .filter(|file| !is_overridden(catalog, file))
        .map(|file| {
            let unused = Error::new("no prompt uses this partial").help("include it or delete it");
            unused.at(unit_of(catalog, file).source(), 0..0)
        })
        .collect()
}

/// The units that the prompts among `files` can reach.
fn used_by<'a>(catalog: &'a Catalog, files: impl Iterator<Item = &'a File>) -> Reach<'a> {
    let entries = files.filter(|file| is_entry(file));
    let units = entries.map(|file| unit_of(catalog, file));
    Reach::of(catalog, units.collect())
}
