//! The files that won for a name, worked out once for each version of the tree.

use std::cell::OnceCell;
use std::rc::Rc;

use super::views::{self, Family};
use super::{Version, usage};
use crate::context::budget;
use crate::error::{Error, Result};
use crate::lower::{Catalog, UnitId};
use crate::resolve::misnamed::{self, Sign};
use crate::resolve::naming::{self, Name};
use crate::resolve::{precedence, winner};
use crate::syntax::Ending;
use crate::tree::{File, Kind};

/// A clash of two files is an error only for the call that would have used one of them.
pub type Winner = Result<Option<UnitId>>;

/// The files that a name leads to.
pub struct Plan {
    /// The catalog that the units below belong to.
    pub catalog: Rc<Catalog>,
    /// The name as the caller wrote it.
    pub requested: Box<str>,
    pub name: Name,
    pub prompt: Winner,
    /// The system prompt template, or the instructions.
    pub system: Winner,
    pub default_system: Winner,
    footprint: OnceCell<Option<Vec<Family>>>,
    misnamed_system: OnceCell<Option<(Sign, Error)>>,
    system_role: OnceCell<Option<Error>>,
    version: OnceCell<Rc<Version>>,
}

impl Plan {
    /// Resolves `requested` in the catalog's tree.
    pub(super) fn new(catalog: &Rc<Catalog>, requested: &str) -> Self {
        let tree = &catalog.tree;
        let any_file = catalog.options.dialect.is_jinja2();
        let name = Name::find(tree, requested, any_file, catalog.host);
        let unit = |files: Vec<File>| {
            Ok(winner(&files)?.map(|file| catalog.unit_for(&file, Ending::Inline).id))
        };
        // In a tree that is half translated, falling through would quietly give another prompt.
        let unless_erb = |kind, files: Vec<File>| match naming::erb_twin(tree, &name, kind) {
            Some(_) if files.is_empty() => Err(naming::not_found(tree, requested, &name, kind)),
            _ => unit(files),
        };
        Self {
            catalog: catalog.clone(),
            footprint: OnceCell::new(),
            requested: requested.into(),
            prompt: unless_erb(Kind::Prompt, precedence::prompts(tree, &name)),
            system: unless_erb(Kind::System, precedence::system_prompts(tree, &name)),
            default_system: unit(precedence::defaults(tree, &name)),
            misnamed_system: OnceCell::new(),
            name,
            system_role: OnceCell::new(),
            version: OnceCell::new(),
        }
    }

    /// Whether to cache it. Unknown names and long spellings would let callers fill the memory.
    pub(super) fn is_worth_keeping(&self) -> bool {
        self.name.known && self.requested.len() <= 2 * self.name.text.len() + 32
    }

    /// The hash of every file that the name can reach, and the variants among them.
    pub fn version(&self) -> Rc<Version> {
        let find = || Rc::new(budget::unmetered(|| self.find_version()));
        self.version.get_or_init(find).clone()
    }

    /// A computed name may reach the whole tree. A tenant's is then hashed in a scratch catalog, so
    /// that the tenant is not left with a unit for each file.
    fn find_version(&self) -> Version {
        match self.catalog.scratch() {
            Some(scratch) if self.footprint().is_none() => {
                Version::of(&Self::new(&scratch, &self.requested))
            }
            _ => Version::of(self),
        }
    }

    /// The families of the files that it depends on, unless only a render can tell.
    pub(super) fn footprint(&self) -> Option<&[Family]> {
        let find = || budget::unmetered(|| views::footprint(self));
        self.footprint.get_or_init(find).as_deref()
    }

    /// The error for using a default, or a plain file in place of a variant, if another was meant
    /// to be the system prompt.
    pub fn misnamed_system(&self, catalog: &Catalog) -> Option<&(Sign, Error)> {
        let (tree, name) = (&catalog.tree, &self.name.text);
        let own = match self.system {
            Ok(Some(_)) if tree.chosen().is_empty() => return None,
            Ok(Some(own)) => Some(&catalog.unit(own).file),
            _ => None,
        };
        let is_included = |file| budget::unmetered(|| usage::is_included(catalog, file, name));
        let find = || {
            // A neighbour that a template includes has a job of its own.
            misnamed::suspects(tree, name)
                .iter()
                .filter(|it| own.is_none_or(|own| it.would_hide(own, name)))
                .find(|it| it.file.name() == Some(name) || !is_included(it.file))
                .map(|it| (it.sign, it.error()))
        };
        self.misnamed_system.get_or_init(find).as_ref()
    }

    /// The error for asking for a system prompt, if the prompt has a `{% role "system" %}`.
    pub fn system_role(&self, catalog: &Catalog) -> Option<&Error> {
        let find = || {
            let prompt = catalog.unit(self.prompt.clone().ok()??);
            let units = catalog.reachable(vec![prompt], &|link| !link.captured);
            units.iter().find_map(|unit| {
                let span = unit.template(catalog).ok()?.system_role.clone()?;
                let error = match self.system {
                    Ok(Some(system)) => {
                        let path = &catalog.unit(system).file.path;
                        Error::new(format!("`role \"system\"` competes with '{path}'"))
                            .help("keep one of them")
                    }
                    _ => Error::new("the prompt writes its own system message")
                        .help("use `renderMessages`"),
                };
                Some(error.at(unit.source(), span))
            })
        };
        self.system_role.get_or_init(find).as_ref()
    }
}
