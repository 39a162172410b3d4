//! What lasts for one call into the renderer: the host's [`Table`], the [`budget`], the dialect.
//!
//! MiniJinja wants `Send + Sync` values that borrow nothing, so they cannot carry this along. They
//! reach it through [`with`], which reads a thread-local that is set for exactly the length of the
//! call.

pub mod budget;
mod kept;
mod registries;
mod table;
mod texts;
mod tokens;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use minijinja::Value;
use rustc_hash::FxHashMap;

pub use kept::KeptStrings;
pub use registries::Registry;
pub use table::Table;
pub use tokens::TokenCounter;

use crate::dialect::Dialect;
use crate::error::{Limit, Result};
use crate::host::{Handle, Host, HostValue, StringId};
use crate::limits::{Limits, NESTED_RENDERS};

scoped_tls::scoped_thread_local!(static CURRENT: Context);

/// One call into the renderer. [`Library::enter`](crate::Library::enter) makes it.
pub struct Context {
    /// The host's values for this call.
    pub(crate) table: Table,
    pub(crate) dialect: Dialect,
    pub(crate) limits: Limits,
    /// The caller's objects that hold the inputs, the one that wins first.
    inputs: Cell<&'static [Handle]>,
    /// The object that holds all inputs, if one does: the caller's, or a schema's output.
    pub(crate) sole_inputs: Cell<Option<Handle>>,
    kept: Rc<KeptStrings>,
    /// How many calls are under way around this one.
    depth: usize,
    // A small render needs neither of these, and should not pay for setting them up.
    texts: OnceCell<Box<RefCell<texts::Texts>>>,
    values: OnceCell<Box<RefCell<Values>>>,
}

/// Values that last until the call ends.
#[derive(Default)]
pub(crate) struct Values {
    /// An index of each Set that has been searched, by the Set's identity.
    pub indexes: FxHashMap<i32, Value>,
    /// Each empties a collection that may hold itself, and so would never be freed.
    pub cleanups: Vec<Box<dyn FnOnce()>>,
    /// Each file whose `extends` is computed, and the parent that it first had in this call.
    pub extended: Vec<[usize; 2]>,
    /// Each [`Registry`] that has been read from the options.
    registries: [Option<HostValue>; 3],
}

impl Drop for Values {
    fn drop(&mut self) {
        self.cleanups.drain(..).for_each(|cleanup| cleanup());
    }
}

/// Runs `body` with the current call.
///
/// # Panics
/// Outside [`Context::enter`].
#[inline]
pub fn with<T>(body: impl FnOnce(&Context) -> T) -> T {
    CURRENT.with(body)
}

/// The current call's dialect.
pub fn dialect() -> Dialect {
    with(|context| context.dialect)
}

impl Context {
    /// Runs `body` as one call.
    #[inline(always)]
    pub(crate) fn enter<T>(
        host: &'static dyn Host,
        kept: Rc<KeptStrings>,
        dialect: Dialect,
        limits: Limits,
        body: impl FnOnce(&Context) -> Result<T>,
    ) -> Result<T> {
        let depth = if CURRENT.is_set() {
            with(|outer| outer.depth + 1)
        } else {
            0
        };
        if depth > NESTED_RENDERS {
            return Err(Limit::Nesting.exceeded());
        }
        let context = Self {
            table: Table::new(host),
            dialect,
            limits,
            inputs: Cell::default(),
            sole_inputs: Cell::default(),
            kept,
            depth,
            texts: OnceCell::new(),
            values: OnceCell::new(),
        };
        budget::within(&limits, || CURRENT.set(&context, || body(&context)))
    }

    /// What lasts until the call ends. It is set up on first use.
    pub(crate) fn values(&self) -> &RefCell<Values> {
        self.values.get_or_init(Box::default)
    }

    /// A copy of [`Values::extended`], without setting the values up if nothing else has.
    pub(crate) fn extended(&self) -> Vec<[usize; 2]> {
        let values = self.values.get();
        values.map_or(Vec::new(), |values| values.borrow().extended.clone())
    }

    /// Says which of the caller's objects hold the inputs, the one that wins first.
    #[inline(always)]
    pub(crate) fn give_inputs(&self, objects: &'static [Handle]) {
        self.inputs.set(objects);
        if let [sole] = *objects {
            self.sole_inputs.set(Some(sole));
        }
    }

    /// The caller's objects that hold the inputs, the one that wins first.
    pub(crate) fn given_inputs(&self) -> &'static [Handle] {
        self.inputs.get()
    }

    /// The output of the schema that covers all inputs, if one does.
    pub(crate) fn parsed_inputs(&self) -> Option<Handle> {
        self.sole_inputs
            .get()
            .filter(|&row| row >= Handle::FIRST_FREE)
    }

    /// The input of this name, as a template sees it.
    #[inline(always)]
    pub(crate) fn input(&self, name: StringId) -> Result<HostValue> {
        match self.sole_inputs.get() {
            Some(object) => self.table.field(object, name),
            None => self.given_input(name),
        }
    }

    /// The input of this name before any schema changed it, from the first object that has it.
    pub(crate) fn given_input(&self, name: StringId) -> Result<HostValue> {
        for &object in self.inputs.get() {
            match self.table.field(object, name)? {
                HostValue::Missing => {}
                found => return Ok(found),
            }
        }
        Ok(HostValue::Missing)
    }
}
