//! A library as one call or one tenant sees it: with variants chosen, or under overrides.

use std::cell::{OnceCell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Library, Plan};
use crate::error::Result;
use crate::lower::Catalog;
use crate::resolve::naming::{self, Name};
use crate::resolve::precedence;
use crate::tree::{File, Kind, path};
use crate::words;

/// How many choices of variants a library remembers. Callers can list them in any order.
const MOST_CHOICES: usize = 1024;

/// The endings that tell a new file of text from a misspelt name.
const TEXT_ENDINGS: &str = "md txt json yaml yml xml csv html";

/// The views of a library that calls have chosen.
#[derive(Default)]
pub(super) struct Choices {
    /// Every variant that a file has, sorted.
    known: OnceCell<Vec<String>>,
    /// By their variants, each followed by a `/`.
    views: RefCell<FxHashMap<Box<str>, Rc<Library>>>,
}

/// What a library with overrides needs to leave all other prompts to its base.
pub(super) struct Overrides {
    base: Rc<Library>,
    /// The [`family`] of each override. It is `None` if one is a new file, which any name may mean.
    families: Option<Vec<Family>>,
    /// The base's plan that was last replaced in a call without variants, and its replacement.
    /// Among thousands of tenants, the tables that would find it again are seldom in the
    /// processor's cache.
    last_replaced: RefCell<Option<[Rc<Plan>; 2]>>,
}

/// A hash that competing files share. A collision only costs time.
pub type Family = usize;

/// The family of a path or a name, and so of its variants.
pub fn family(path: &str) -> Family {
    let (folder, last) = path::split(path);
    let stem = last.trim_start_matches('_').split(['.', '+']).next();
    FxBuildHasher.hash_one((folder, stem.unwrap_or_default())) as Family
}

/// The families of the files that a plan depends on, or `None` if that is known only in a render.
pub(super) fn footprint(plan: &Plan) -> Option<Vec<Family>> {
    let (catalog, mut units) = (&*plan.catalog, Vec::new());
    for winner in [&plan.prompt, &plan.system, &plan.default_system] {
        units.extend(winner.clone().ok()?.map(|id| catalog.unit(id)));
    }
    let mut families = Vec::new();
    for unit in catalog.reachable_or_under(units) {
        families.push(family(&unit.file.path));
        for link in &unit.template(catalog).ok()?.links {
            if link.unit.is_none() && (link.written.is_none() || link.is_mistake) {
                return None;
            }
        }
    }
    Some(families)
}

impl Overrides {
    /// Whether a plan of the base is right under these overrides too.
    fn leave_alone(&self, plan: &Plan) -> bool {
        let Some(families) = &self.families else {
            return false;
        };
        plan.footprint()
            .is_some_and(|used| !families.iter().any(|family| used.contains(family)))
    }
}

impl Library {
    /// The library without its overrides.
    #[inline(always)]
    pub(crate) fn base(&self) -> &Self {
        self.overrides.as_ref().map_or(self, |it| &it.base)
    }

    /// What a call with `variants` renders for a name, given its `plan` in the [base](Self::base).
    #[inline(always)]
    pub(super) fn plan_for_call(&self, plan: Rc<Plan>, variants: &[String]) -> Rc<Plan> {
        if self.overrides.is_none() && variants.is_empty() {
            plan
        } else {
            self.plan_in_view(plan, variants)
        }
    }

    #[inline(never)]
    fn plan_in_view(&self, plan: Rc<Plan>, variants: &[String]) -> Rc<Plan> {
        if let (Some(overrides), []) = (&self.overrides, variants)
            && let Some([replaced, own]) = &*overrides.last_replaced.borrow()
            && Rc::ptr_eq(replaced, &plan)
        {
            return own.clone();
        }
        let name = &plan.requested;
        let in_view = |library: &Self| Some(library.choose(variants)?.plan(name));
        let shared = in_view(self.base()).unwrap_or_else(|| plan.clone());
        match &self.overrides {
            Some(overrides) if !overrides.leave_alone(&shared) => {
                if let Some(own) = in_view(self) {
                    return own;
                }
                let own = self.plan(name);
                if own.is_worth_keeping() {
                    overrides
                        .last_replaced
                        .replace(Some([plan.clone(), own.clone()]));
                }
                own
            }
            _ => shared,
        }
    }

    /// The library with `variants` chosen, the winner first, or `None` if no file has any.
    pub fn choose(&self, variants: &[String]) -> Option<Rc<Self>> {
        let (mut chosen, mut key) = (Vec::new(), String::new());
        for variant in variants {
            if self.has_variant(variant) && !chosen.contains(&variant) {
                chosen.push(variant);
                key.extend([variant, "/"]);
            }
        }
        if chosen.is_empty() {
            return None;
        }
        let mut views = self.choices.views.borrow_mut();
        if let Some(view) = views.get(&*key) {
            return Some(view.clone());
        }
        if views.len() == MOST_CHOICES {
            *views = FxHashMap::default();
        }
        let chosen = chosen.into_iter().cloned().collect();
        let tree = self.catalog.tree.choosing(chosen);
        let view = Rc::new(Self::of(Catalog::view(&self.catalog, tree)));
        views.insert(key.into(), view.clone());
        Some(view)
    }

    fn has_variant(&self, variant: &String) -> bool {
        let tree = &self.catalog.tree;
        if let Some(Overrides { base, .. }) = &self.overrides {
            return base.has_variant(variant)
                || tree.overrides().any(|file| file.variant() == Some(variant));
        }
        let list = || tree.variants().into_iter().map(str::to_owned).collect();
        let known = self.choices.known.get_or_init(list);
        known.binary_search(variant).is_ok()
    }

    /// The library under `files`, whose roots are below 0, in place of any earlier overrides.
    pub fn overridden(self: &Rc<Self>, files: Vec<File>) -> Self {
        let base = self.overrides.as_ref().map_or(self, |it| &it.base).clone();
        let tree = base.catalog.tree.overridden(files);
        let mut families = Some(Vec::new());
        for file in tree.overrides() {
            match &mut families {
                Some(families) if base.catalog.tree.has_twin_of(file) => {
                    families.push(family(&file.path))
                }
                _ => families = None,
            }
        }
        let mut library = Self::of(Catalog::view(&base.catalog, tree));
        library.overrides = Some(Overrides {
            base,
            families,
            last_replaced: RefCell::default(),
        });
        library
    }

    /// The path that a key of some overrides stands for. `key` must be [clean](crate::clean_path).
    ///
    /// # Errors
    /// If it is neither a path nor the name of a prompt.
    pub fn path_to_override(&self, key: &str) -> Result<Rc<str>> {
        let (tree, file) = (&self.catalog.tree, File::new(key, 0));
        if file.template().is_some() || !tree.at(key).is_empty() {
            return Ok(file.path);
        }
        let name = Name::find(tree, key, false, self.catalog.host);
        let mut files = precedence::prompts(tree, &name);
        files.extend(precedence::system_prompts(tree, &name));
        if let Some(file) = files.first() {
            return Ok(file.path.clone());
        }
        naming::refuse_as_path(tree, key)?;
        let is_jinja2 = self.catalog.options.dialect.is_jinja2();
        match path::split(key).1.rsplit_once('.') {
            Some((_, ending)) if is_jinja2 || words::contains(TEXT_ENDINGS, ending) => {
                Ok(file.path)
            }
            _ => Err(naming::not_found(tree, key, &name, Kind::Prompt)),
        }
    }
}
