//! A tree and its options: what `createPrompts` makes.

mod calls;
mod fitting;
mod plan;
mod reach;
#[cfg(feature = "tools")]
mod uncut;
mod usage;
mod version;
mod views;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use calls::{Messages, Request};
pub use fitting::{Dropped, TokenUsage};
pub use plan::Plan;
#[cfg(feature = "tools")]
pub use uncut::Uncut;
pub use version::{Report, Version};
#[cfg(feature = "tools")]
pub use views::{Family, family};

use crate::context::Context;
use crate::dialect::Dialect;
use crate::error::Result;
use crate::host::{Host, HostValue, Text};
use crate::limits::Limits;
use crate::lower::Catalog;
use crate::options::Options;
use crate::resolve::naming::{self, Name};
use crate::tree::{File, Tree};
use crate::value::Operand;
use views::{Choices, Overrides};

/// One version of a tree. [`Library::update`] makes the next, so a running render keeps its own.
pub struct Library {
    pub(crate) catalog: Rc<Catalog>,
    /// By the name as it was requested.
    plans: RefCell<FxHashMap<Box<str>, Rc<Plan>>>,
    /// The same plans, by the number that the host remembers a name by.
    numbered: RefCell<Vec<Rc<Plan>>>,
    choices: Choices,
    overrides: Option<Overrides>,
    /// What the analysis keeps for as long as this version lasts.
    #[cfg(feature = "tools")]
    pub(crate) analyzed: std::cell::OnceCell<Box<dyn std::any::Any>>,
}

impl Library {
    /// Opens `files`, whose paths must be [clean](crate::clean_path), with the caller's options.
    ///
    /// # Errors
    /// If an option is unknown or of the wrong type.
    pub fn open(host: &'static dyn Host, files: Vec<File>, options: HostValue) -> Result<Self> {
        let read = |_: &Context| Options::read(&Operand::Host(options).to_value()?);
        let options = Context::enter(
            host,
            Rc::default(),
            Dialect::Promptree,
            Limits::DEFAULT,
            read,
        )?;
        let catalog = Catalog::new(host, Tree::new(files), Rc::new(options));
        Ok(Self::of(catalog))
    }

    fn of(catalog: Catalog) -> Self {
        Self {
            catalog: Rc::new(catalog),
            plans: RefCell::default(),
            numbered: RefCell::default(),
            choices: Choices::default(),
            overrides: None,
            #[cfg(feature = "tools")]
            analyzed: Default::default(),
        }
    }

    /// Checks the paths of a tree that a program wrote. A folder's listing needs no such check.
    ///
    /// # Errors
    /// If a path is a prompt's name.
    pub fn validate_paths(&self) -> Result<()> {
        self.catalog
            .tree
            .files()
            .try_for_each(|file| self.validate_path(file))
    }

    /// Checks the changes for [`Self::update`].
    ///
    /// # Errors
    /// If a path is a prompt's name, unless a file of that path is being deleted.
    pub fn validate_changes(&self, changes: &[(&str, bool)]) -> Result<()> {
        for &(path, exists) in changes {
            if exists || self.catalog.tree.at(path).is_empty() {
                self.validate_path(&File::new(path, 0))?;
            }
        }
        Ok(())
    }

    fn validate_path(&self, file: &File) -> Result<()> {
        // In a Jinja2 tree any file renders by its path, so there it does replace the prompt.
        if file.template().is_some() || self.catalog.options.dialect.is_jinja2() {
            return Ok(());
        }
        naming::refuse_as_path(&self.catalog.tree, &file.path)
    }

    /// The version after some files of the first root were written (`true`) or deleted (`false`).
    pub fn update(&self, changes: &[(&str, bool)]) -> Self {
        let old = &self.catalog;
        let tree = old.tree.changed(changes);
        Self::of(Catalog::new(old.host, tree, old.options.clone()))
    }

    /// Whether `name` has a prompt, a system prompt or instructions.
    pub fn has(&self, name: &str) -> bool {
        let is_new = || Name::find(&self.catalog.tree, name, false, self.catalog.host).known;
        self.base().plan(name).name.known || (self.overrides.is_some() && is_new())
    }

    /// The names of prompts and system prompts, sorted, without partials.
    pub fn list(&self) -> Vec<&str> {
        self.catalog.tree.names()
    }

    /// What a name resolves to, from the cache if it is there.
    pub(crate) fn plan(&self, requested: &str) -> Rc<Plan> {
        if let Some(plan) = self.plans.borrow().get(requested) {
            return plan.clone();
        }
        let plan = Rc::new(Plan::new(&self.catalog, requested));
        if plan.is_worth_keeping() {
            self.plans
                .borrow_mut()
                .insert(requested.into(), plan.clone());
        }
        plan
    }

    /// The plan for the name in the subject's row, without overrides or variants.
    #[inline(always)]
    fn plan_of_subject(&self, context: &Context, name: Text) -> Result<Rc<Plan>> {
        let host = self.catalog.host;
        if let Some(number) = host.recall_subject() {
            return Ok(self.numbered.borrow()[number as usize].clone());
        }
        let plan = self.plan(context.load(name)?.as_str().unwrap_or_default());
        if plan.is_worth_keeping() {
            let mut numbered = self.numbered.borrow_mut();
            host.remember_subject(numbered.len() as u32);
            numbered.push(plan.clone());
        }
        Ok(plan)
    }

    /// Drops the library, and gives the numbers of the strings that its host can let go of.
    pub fn close(self: Rc<Self>) -> Vec<u32> {
        let kept = self.catalog.kept().clone();
        kept.released_by(|| drop(self))
    }

    /// Runs `body` as one call. The host must have filled the reserved rows.
    #[inline]
    pub fn enter<T>(&self, body: impl FnOnce(&Context) -> Result<T>) -> Result<T> {
        let (Catalog { host, options, .. }, kept) = (&*self.catalog, self.catalog.kept());
        Context::enter(*host, kept.clone(), options.dialect, options.limits, body)
    }
}
