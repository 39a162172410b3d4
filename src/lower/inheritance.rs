//! What a template gives to those that it extends, and the blocks that none of them prints.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::pitfalls::MOST_ERRORS;
use super::{Catalog, Link, Name, Template, Unit, UnitId};
use crate::error::Error;

/// A longer chain of `extends` is taken for a circle, which is reported elsewhere.
const LONGEST_CHAIN: usize = 64;

/// What a template extends.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum Parent {
    #[default]
    None,
    /// Always this file.
    Literal(UnitId),
    /// It depends on the render.
    Unknown,
}

/// A template's part in inheritance.
#[derive(Default)]
pub struct Inheritance {
    pub parent: Parent,
    /// The index of a literal parent's link.
    pub(super) link: usize,
    /// The blocks at the top level after a literal `extends`, which print only in an ancestor's
    /// place.
    pub(super) overrides: Vec<(Rc<Name>, Range<usize>)>,
    /// The blocks that it prints with `self.name()`.
    pub(super) called: Vec<Rc<Name>>,
    stray_blocks: OnceCell<Vec<Error>>,
}

impl Inheritance {
    /// The same in a view, where the template has these links.
    pub(super) fn relinked(&self, links: &[Link]) -> Self {
        Self {
            parent: match self.parent {
                Parent::Literal(_) => links[self.link]
                    .unit
                    .map_or(Parent::Unknown, Parent::Literal),
                other => other,
            },
            link: self.link,
            overrides: self.overrides.clone(),
            called: self.called.clone(),
            stray_blocks: OnceCell::new(),
        }
    }
}

impl Template {
    /// An error for each block that would never be printed. `unit` is this template's own.
    pub fn stray_blocks(&self, catalog: &Catalog, unit: &Unit) -> &[Error] {
        self.inheritance.stray_blocks.get_or_init(|| {
            let mut errors = Vec::new();
            let Some(known) = self.printable_blocks(catalog) else {
                return errors;
            };
            for (name, span) in &self.inheritance.overrides {
                if known.iter().any(|known| known.id == name.id) {
                    continue;
                }
                let reason = format!(
                    "no template that this one extends has the block `{}`, so it is never printed",
                    name.text()
                );
                let error = Error::new(reason)
                    .suggest(name.text(), known.iter().map(|name| name.text()))
                    .help("rename it, or add it to the parent");
                errors.push(error.at(unit.source(), span.clone()));
                if errors.len() == MOST_ERRORS {
                    break;
                }
            }
            errors
        })
    }

    /// The blocks that the ancestors have or that any of the chain calls, unless an ancestor is not
    /// known.
    fn printable_blocks<'a>(&'a self, catalog: &'a Catalog) -> Option<Vec<&'a Name>> {
        let (mut names, mut template) = (Vec::new(), self);
        for _ in 0..LONGEST_CHAIN {
            names.extend(template.inheritance.called.iter().map(|name| &**name));
            template = match template.inheritance.parent {
                Parent::None => return Some(names),
                Parent::Literal(id) => catalog.unit(id).template(catalog).ok()?,
                Parent::Unknown => break,
            };
            names.extend(template.blocks.iter().map(|block| &*block.name));
        }
        None
    }
}
