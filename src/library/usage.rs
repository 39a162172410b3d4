//! Which files a tree's templates use. Only those are read from disk and bundled.

use std::rc::Rc;

use super::Library;
use crate::error::Result;
use crate::lower::{Catalog, Link, Unit, UnitSet};
use crate::resolve::pattern::Pattern;
use crate::resolve::{misnamed, partials, unread};
use crate::syntax::Ending;
use crate::tree::{File, Kind, Tree};

impl Library {
    /// The paths of the files that belong in a bundle: templates, the files that their names can
    /// mean, and those that are an error if a default system prompt is used. [`unread::LIST`] is
    /// among them if a render may need it.
    ///
    /// Without `with_matches`, a file that only a computed name matches is not among them.
    pub fn files_in_use(&self, with_matches: bool) -> Result<Vec<Rc<str>>> {
        let (catalog, tree) = (&self.catalog, &self.catalog.tree);
        let (mut paths, mut units) = (Vec::new(), Vec::new());
        let unit_of = |file: &File| catalog.unit_for(file, Ending::Inline);
        for files in [tree.files(), tree.variant_files()] {
            for file in files.filter(|file| file.template().is_some()) {
                paths.push(file.path.clone());
                units.push(unit_of(file));
            }
        }
        if tree.files().all(|file| file.template().is_some()) {
            return Ok(paths);
        }
        let with_variants = tree.choosing_all();
        self.enter(|_| {
            let mut seen = UnitSet::of(&units);
            let mut may_skip_any = false;
            let lists_need_it = !unread::shows_in_names(tree);
            while let Some(unit) = units.pop() {
                may_skip_any |= links(catalog, unit)
                    .iter()
                    .any(|link| (link.is_choice || lists_need_it) && link.is_blank());
                let mut files = named_by(catalog, unit, with_matches);
                files.extend(variants_named_by(catalog, unit, &with_variants));
                if let Some(name) = unit.file.name()
                    && tree.named(name, Kind::System).is_empty()
                {
                    for suspect in misnamed::suspects(tree, name) {
                        files.push(suspect.file.clone());
                    }
                }
                for file in &files {
                    let named = unit_of(file);
                    if seen.insert(named.id) {
                        paths.push(file.path.clone());
                        units.push(named);
                    }
                }
            }
            if may_skip_any {
                paths.push(unread::LIST.into());
            }
            Ok(paths)
        })
    }
}

/// Whether any template names `file`, or one of the prompt `name` computes a name that matches it.
pub(super) fn is_included(catalog: &Catalog, file: &File, name: &str) -> bool {
    catalog.tree.files().any(|other| {
        other.name().is_some_and(|other_name| {
            let unit = catalog.unit_for(other, Ending::Inline);
            let named = named_by(catalog, unit, other_name == name);
            named.iter().any(|named| named.path == file.path)
        })
    })
}

fn links<'a>(catalog: &Catalog, unit: &'a Unit) -> &'a [Link] {
    unit.template(catalog)
        .map_or(&[], |template| &template.links)
}

fn named_by(catalog: &Catalog, unit: &Unit, with_matches: bool) -> Vec<File> {
    let (mut files, mut is_computed) = (Vec::new(), false);
    let matching = |pattern: &Pattern| partials::matching(&catalog.tree, &unit.file, pattern);
    for link in links(catalog, unit) {
        match (link.unit, &link.pattern) {
            (Some(id), _) => files.push(catalog.unit(id).file.clone()),
            (None, Some(pattern)) if with_matches => {
                is_computed = true;
                files.extend(matching(pattern));
            }
            _ => {}
        }
    }
    // A file whose header is wrong has no links, but `check` looks past that header.
    if is_computed || unit.template(catalog).is_err() {
        for pattern in unit.followed_names(catalog) {
            if with_matches || pattern.end.is_none() {
                files.extend(matching(pattern));
            }
        }
    }
    files
}

/// Every variant of the files that a unit names. `tree` has all variants chosen.
fn variants_named_by(catalog: &Catalog, unit: &Unit, tree: &Tree) -> Vec<File> {
    let mut files = Vec::new();
    for link in links(catalog, unit) {
        if let Some(name) = &link.written
            && tree.variant_files().next().is_some()
            && let Ok(Some(file)) = link.find(tree, &unit.file, name)
        {
            files.extend(tree.at(&file.plain).into_iter().cloned());
        }
    }
    files
}
