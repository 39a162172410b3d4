//! A view's template of a file that is lowered already: the same code, with the files that its
//! names mean there.

use std::rc::Rc;

use super::{Catalog, Link, Template, Unit};
use crate::error::Result;
use crate::resolve::partials;
use crate::tree::{File, Tree};

impl Link {
    /// The file that this link means by `name` in the file `from`.
    pub fn find(&self, tree: &Tree, from: &File, name: &str) -> Result<Option<File>> {
        if self.is_parent {
            partials::find_parent(tree, from, name, self.is_choice)
        } else {
            partials::find(tree, from, name, self.is_choice)
        }
    }
}

impl Template {
    /// This template as `view` sees it, whose unit of the file is `unit`.
    ///
    /// A name with no file is lowered to a mistake. So where that changes, there is none, and the
    /// view must lower the file itself.
    pub(super) fn relinked(&self, view: &Catalog, unit: &Unit) -> Option<Self> {
        let mut links = self.links.to_vec();
        for link in &mut links {
            let Some(name) = &link.written else { continue };
            let file = link.find(&view.tree, &unit.file, name).ok()?;
            if link.is_mistake && file.is_some() {
                return None;
            }
            link.unit = file.map(|file| view.unit_for(&file, link.ending).id);
        }
        Some(Self {
            code: Rc::clone(&self.code),
            inheritance: self.inheritance.relinked(&links),
            lost_sets: self.lost_sets.unsearched(),
            links: links.into(),
        })
    }
}
