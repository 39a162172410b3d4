//! The headers that lie under a file's own: that of the file which it stands in for, and its
//! parent's `meta`.

use minijinja::Value;

use super::{Catalog, Parent, Unit, UnitId};
use crate::error::Result;
use crate::header::Header;
use crate::source::Source;

impl Catalog {
    /// A file's header, with the inputs that it takes over from the files that it stands in for.
    pub fn header(&self, unit: &Unit, source: &Source) -> Result<Header> {
        if unit.file.template().is_none() || self.options.dialect.is_jinja2() {
            return Ok(Header::default());
        }
        let (mut header, mut file) = (Header::read(source, &self.options.schemas)?, &unit.file);
        while let Some(original) = self.tree.original_of(file) {
            let source = self.unit_for(original, unit.ending).source_for_now();
            header.inherit(Header::read(&source, &self.options.schemas)?, original);
            file = original;
        }
        for input in &mut header.inputs {
            input.declaration.keep_names(&|name| self.name(name).id);
        }
        Ok(header)
    }

    /// The entries of a template's `meta` and of all under it. A later one wins.
    ///
    /// `extended` holds each child and its parent, for those that a render has seen.
    pub fn meta(&self, unit: &Unit, extended: &[[UnitId; 2]]) -> Result<Vec<(Value, Value)>> {
        let (mut units, mut meta, mut next) = (vec![unit], Vec::new(), 0);
        while let Some(&unit) = units.get(next) {
            next += 1;
            let (own, parent) = match unit.template(self) {
                Ok(template) => (template.header.meta.clone(), template.inheritance.parent),
                // An override may be there to mend this file's text.
                Err(_) => (self.header(unit, unit.source())?.meta, Parent::None),
            };
            for entry in own.into_iter().rev() {
                meta.insert(0, entry);
            }
            let parent = match (extended.iter().find(|[child, _]| *child == unit.id), parent) {
                (Some(&[_, id]), _) | (None, Parent::Literal(id)) => Some(self.unit(id)),
                _ => None,
            };
            // A file and those that it stands in for all come before the layouts of any of them.
            let hidden = parent.filter(|parent| parent.file.is_twin_of(&unit.file));
            let original = self.tree.original_of(&unit.file);
            let original = original.map(|file| self.unit_for(file, unit.ending));
            for (under, is_last) in [(hidden.or(original), false), (parent, true)] {
                if let Some(under) = under
                    && units.iter().all(|seen| seen.id != under.id)
                {
                    units.insert(if is_last { units.len() } else { next }, under);
                }
            }
        }
        Ok(meta)
    }
}
