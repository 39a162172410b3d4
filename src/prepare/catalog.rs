//! Everything prepared from one version of a tree. It only grows, and each file is prepared on first use.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Key, Link, Needs, Prepared, Site, SiteId};
use crate::boundary::boundary;
use crate::error::Result;
use crate::options::Options;
use crate::source::Source;
use crate::syntax::Ending;
use crate::tree::{File, Tree};

pub struct Catalog {
    pub tree: Rc<Tree>,
    pub options: Rc<Options>,
    /// Whether any macro uses `varargs` or `kwargs`. Until one does, no call has to look at its macro's parameters.
    pub has_variadic_macro: Cell<bool>,
    units: RefCell<Vec<Rc<Unit>>>,
    /// The units of each file. There are few, and most files have one.
    by_file: RefCell<FxHashMap<File, Vec<Rc<Unit>>>>,
    sites: RefCell<Vec<Rc<Site>>>,
    keys: RefCell<FxHashMap<Box<str>, Rc<Key>>>,
    /// The units that are being prepared, outermost first.
    preparing: RefCell<Vec<UnitId>>,
}

pub type UnitId = usize;

/// A file as it is used in one way. MiniJinja knows it as a template.
pub struct Unit {
    pub id: UnitId,
    /// Its `id` as text, which is MiniJinja's name for it.
    pub name: minijinja::Value,
    pub file: File,
    pub usage: Usage,
    source: Rc<OnceCell<Rc<Source>>>,
    prepared: OnceCell<Result<Prepared>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Usage {
    /// Whether it is the file that was asked for, and not one that another names.
    pub is_entry: bool,
    pub ending: Ending,
    pub sees_inputs: bool,
}

impl Usage {
    pub const ENTRY: Self = Self { is_entry: true, ..Self::INLINE };
    pub const INLINE: Self = Self { is_entry: false, ending: Ending::Inline, sees_inputs: true };
}

impl Catalog {
    pub fn new(tree: Rc<Tree>, options: Rc<Options>) -> Self {
        let (has_variadic_macro, units, by_file, sites, keys, preparing) = Default::default();
        Self { tree, options, has_variadic_macro, units, by_file, sites, keys, preparing }
    }

    pub fn unit_for(&self, file: &File, usage: Usage) -> Rc<Unit> {
        let mut by_file = self.by_file.borrow_mut();
        let siblings = by_file.entry(file.clone()).or_default();
        if let Some(unit) = siblings.iter().find(|unit| unit.usage == usage) {
            return unit.clone();
        }
        let id = self.units.borrow().len();
        let source = siblings.first().map(|unit| unit.source.clone()).unwrap_or_default();
        let unit = Rc::new(Unit {
            id,
            name: id.to_string().into(),
            file: file.clone(),
            usage,
            source,
            prepared: OnceCell::new(),
        });
        siblings.push(unit.clone());
        self.units.borrow_mut().push(unit.clone());
        unit
    }

    pub fn unit(&self, id: UnitId) -> Rc<Unit> {
        self.units.borrow()[id].clone()
    }

    /// The unit that MiniJinja knows by this name.
    pub fn unit_named(&self, name: &str) -> Option<Rc<Unit>> {
        self.units.borrow().get(name.parse::<UnitId>().ok()?).cloned()
    }

    #[inline]
    pub fn site(&self, id: SiteId) -> Option<Rc<Site>> {
        self.sites.borrow().get(id).cloned()
    }

    pub(super) fn add_site(&self, site: impl FnOnce(SiteId) -> Site) -> Rc<Site> {
        let mut sites = self.sites.borrow_mut();
        let site = Rc::new(site(sites.len()));
        sites.push(site.clone());
        site
    }

    pub fn key(&self, name: &str) -> Rc<Key> {
        if let Some(key) = self.keys.borrow().get(name) {
            return key.clone();
        }
        let is_global = self.options.globals.iter().any(|global| global == name);
        let key = Rc::new(Key {
            name: name.into(),
            kept: boundary(|boundary| boundary.host.keep(name)),
            is_global,
        });
        self.keys.borrow_mut().insert(name.into(), key.clone());
        key
    }

    /// These units and all that they lead to by literal names, each once. `follow` chooses among the links.
    pub fn reachable(&self, mut found: Vec<Rc<Unit>>, follow: &dyn Fn(&Link) -> bool) -> Vec<Rc<Unit>> {
        let mut seen: FxHashSet<_> = found.iter().map(|unit| unit.id).collect();
        let mut next = 0;
        while let Some(unit) = found.get(next).cloned() {
            let links = unit.prepared(self).map_or(&[][..], |prepared| &prepared.links);
            let units = links.iter().filter(|link| follow(link)).filter_map(|link| link.unit);
            found.extend(units.filter(|&id| seen.insert(id)).map(|id| self.unit(id)));
            next += 1;
        }
        found
    }
}

impl Catalog {
    /// Another file's run, to make part of the one being prepared, if it is a single run.
    pub(super) fn inlinable(&self, id: UnitId) -> Option<(Body, Needs)> {
        /// This bounds the recursion of preparing and of rendering. Deeper files are included by MiniJinja.
        const DEEPEST: usize = 6;
        if self.preparing.borrow().contains(&id) || self.preparing.borrow().len() > DEEPEST {
            return None;
        }
        let unit = self.unit(id);
        let prepared = unit.prepared(self).ok().filter(|prepared| prepared.needs.include_depth < DEEPEST)?;
        Some((prepared.sole_run.clone()?, prepared.needs))
    }
}

impl Unit {
    pub fn source(&self) -> &Rc<Source> {
        self.source.get_or_init(|| {
            let text = boundary(|boundary| boundary.host.source(self.file.root, &self.file.path));
            Rc::new(Source::new(self.file.clone(), text))
        })
    }

    #[inline(always)]
    pub fn prepared(&self, catalog: &Catalog) -> Result<&Prepared> {
        match self.prepared.get().unwrap_or_else(|| self.prepare(catalog)) {
            Ok(prepared) => Ok(prepared),
            Err(error) => Err(error.clone()),
        }
    }

    #[inline(never)]
    fn prepare(&self, catalog: &Catalog) -> &Result<Prepared> {
        catalog.preparing.borrow_mut().push(self.id);
        // What is prepared outlives the call, so it must not depend on how many steps the call has left.
        let prepared =
            boundary(|boundary| boundary.unmetered(|| super::prepare(catalog, self, self.source())));
        catalog.preparing.borrow_mut().pop();
        self.prepared.get_or_init(|| prepared)
    }
}
