//! One call's connection to the [`Host`], and its budget.
//!
//! MiniJinja wants `Send + Sync` values and callbacks that borrow nothing, so they cannot carry this along.
//! They reach it through a thread-local that is set for exactly the length of the call.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use minijinja::Value;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result, bail};
use crate::host::{Handle, Host, Kept, Question, Slot, Text};
use crate::limits::{BYTES_PER_STEP, Limit, Limits, NESTED_RENDERS};
use crate::options::{Dialect, Options};

scoped_tls::scoped_thread_local!(static CURRENT: Boundary);

/// How much of a thrown error's message is repeated in ours.
const THROWN_MESSAGE_CHARS: usize = 300;

pub struct Boundary {
    pub(crate) host: &'static dyn Host,
    pub(crate) dialect: Dialect,
    pub(crate) limits: Limits,
    /// The objects that hold the inputs, the one that wins first.
    pub(crate) inputs: Cell<&'static [Handle]>,
    depth: usize,
    next_row: Cell<u32>,
    steps_left: Cell<i64>,
    /// A failure in a callback that MiniJinja gives no way to fail. The next step reports it.
    deferred: RefCell<Option<Error>>,
    /// A Date is a string in templates, and must be the Date again for the caller's functions.
    /// Each ISO string is kept alive here, so that its address identifies it.
    dates: RefCell<FxHashMap<*const u8, (Arc<str>, Handle)>>,
}

/// Runs `body` with the current call's boundary.
///
/// # Panics
/// Outside [`Boundary::enter`].
pub fn boundary<T>(body: impl FnOnce(&Boundary) -> T) -> T {
    CURRENT.with(body)
}

impl Boundary {
    #[inline]
    pub(crate) fn enter<T>(
        host: &'static dyn Host,
        options: &Options,
        body: impl FnOnce(&Boundary) -> Result<T>,
    ) -> Result<T> {
        let depth = if CURRENT.is_set() { boundary(|outer| outer.depth + 1) } else { 0 };
        if depth > NESTED_RENDERS {
            return Err(Limit::Nesting.exceeded());
        }
        let Options { dialect, limits, .. } = *options;
        let this = Self {
            host,
            dialect,
            limits,
            inputs: Cell::default(),
            depth,
            next_row: Cell::new(Handle::FIRST_FREE.0),
            steps_left: Cell::new(i64::try_from(limits.steps).unwrap_or(i64::MAX)),
            deferred: RefCell::default(),
            dates: RefCell::default(),
        };
        CURRENT.set(&this, || body(&this))
    }

    /// Counts work that MiniJinja's fuel does not see.
    #[inline(always)]
    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        let left = self.steps_left.get() - steps as i64;
        self.steps_left.set(left);
        if left < 0 { Err(self.reason_to_stop()) } else { Ok(()) }
    }

    pub(crate) fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        let left = self.steps_left.replace(i64::MAX);
        let result = work();
        self.steps_left.set(left);
        result
    }

    #[cold]
    #[inline(never)]
    fn reason_to_stop(&self) -> Error {
        self.deferred.borrow().clone().unwrap_or_else(|| Limit::Steps.exceeded())
    }

    /// Admits a text of this size, before or after it is built.
    pub(crate) fn afford_text(&self, bytes: usize) -> Result<()> {
        self.afford_growth(bytes, bytes)
    }

    /// Admits a text that has grown by `added` bytes. A low `outputBytes` does not apply to texts on their way
    /// to the output, so that a long input can still be truncated.
    pub(crate) fn afford_growth(&self, total: usize, added: usize) -> Result<()> {
        if total > self.limits.output_bytes && total > Limits::DEFAULT.output_bytes {
            return Err(Limit::OutputBytes.exceeded());
        }
        self.spend(1 + added / BYTES_PER_STEP)
    }

    /// Keeps a failure for the next [`Boundary::spend`].
    pub(crate) fn defer<T>(&self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| {
                self.deferred.borrow_mut().get_or_insert(error);
                self.steps_left.set(-1);
            })
            .ok()
    }

    #[inline(always)]
    pub(crate) fn field(&self, of: Handle, name: Kept) -> Result<Slot> {
        self.receive(self.host.field(of, name, self.free_row()))
    }

    pub(crate) fn entry(&self, of: Handle, key: Handle) -> Result<Slot> {
        self.receive(self.host.entry(of, key, self.free_row()))
    }

    /// A field whose name is not worth keeping with the host.
    pub(crate) fn field_named(&self, of: Handle, name: &str) -> Result<Slot> {
        self.entry(of, self.store_text(name))
    }

    #[inline(always)]
    pub(crate) fn item(&self, array: Handle, index: u32) -> Result<Slot> {
        self.receive(self.host.item(array, index, self.free_row()))
    }

    /// An array's item that is to be used as a key, and so needs a row whatever it is.
    pub(crate) fn key(&self, array: Handle, index: u32) -> Result<(Handle, Slot)> {
        let row = self.take_row();
        self.take_row();
        Ok((row, self.receive(self.host.item(array, index, row))?))
    }

    pub(crate) fn ask(&self, of: Handle, question: Question) -> Result<Slot> {
        self.receive(self.host.ask(of, question, self.free_row()))
    }

    pub(crate) fn json(&self, of: Handle, indent: u32) -> Result<Option<Text>> {
        let Slot::Text(json) = self.receive(self.host.json(of, indent, self.free_row()))? else {
            return Ok(None);
        };
        // Writing JSON costs several times what copying it does.
        self.afford_growth(json.units as usize, (json.units as usize).saturating_mul(4)).map(|()| Some(json))
    }

    /// The array that answers `question`.
    pub(crate) fn ask_array(&self, of: Handle, question: Question) -> Result<(Handle, u32)> {
        match self.ask(of, question)? {
            Slot::Array { handle, length } => Ok((handle, length)),
            _ => bail!("the value cannot be listed"),
        }
    }

    /// Calls the caller's code. Keyword arguments are a trailing mapping, and arrive as one.
    pub(crate) fn call(&self, function: Handle, arguments: &[Value]) -> Result<Slot> {
        self.spend(8 + 4 * arguments.len())?;
        let arguments = self.store(&arguments.to_vec().into())?;
        self.receive(self.host.call(function, arguments, self.free_row()))
    }

    pub(crate) fn store(&self, value: &Value) -> Result<Handle> {
        let value = crate::value::outgoing(value)?;
        let row = self.take_row();
        self.host.store(&value, row);
        Ok(row)
    }

    pub(crate) fn store_text(&self, text: &str) -> Handle {
        let row = self.take_row();
        self.host.store_text(text, row);
        row
    }

    pub(crate) fn text(&self, text: Text) -> Result<Value> {
        self.afford_text(text.units as usize)?;
        Ok(self.host.text(text))
    }

    pub(crate) fn date(&self, iso: Text) -> Value {
        let text = self.host.text(iso).to_str().unwrap_or_default();
        self.dates.borrow_mut().insert(text.as_ptr(), (text.clone(), iso.handle.companion()));
        Value::from(text)
    }

    /// The Date that `text` was read from, if it was.
    pub(crate) fn date_behind(&self, text: &str) -> Option<Handle> {
        self.dates.borrow().get(&text.as_ptr()).map(|&(_, date)| date)
    }

    #[inline(always)]
    pub(crate) fn take_row(&self) -> Handle {
        Handle(self.next_row.replace(self.next_row.get() + 1))
    }

    #[inline(always)]
    fn free_row(&self) -> Handle {
        Handle(self.next_row.get())
    }

    /// Claims the rows that an answer fills, and turns the answers that no template can use into errors.
    #[inline(always)]
    fn receive(&self, slot: Slot) -> Result<Slot> {
        let rows = match slot {
            Slot::Missing | Slot::Null | Slot::Bool(_) | Slot::Number(_) => 0,
            Slot::Date(_) | Slot::Function(_) => 2,
            Slot::Promise | Slot::Unusable | Slot::TooLong | Slot::Thrown(_) => return Err(self.refuse(slot)),
            _ => 1,
        };
        self.next_row.set(self.next_row.get() + rows);
        self.spend(1)?;
        Ok(slot)
    }

    #[cold]
    #[inline(never)]
    fn refuse(&self, slot: Slot) -> Error {
        match slot {
            Slot::Thrown(thrown) => {
                self.take_row();
                let message = match self.host.ask(thrown, Question::Message, self.free_row()) {
                    Slot::Text(text) => self.host.text(text).to_string(),
                    _ => "something that is not an Error".to_owned(),
                };
                let line: String =
                    message.chars().take_while(|&c| c != '\n').take(THROWN_MESSAGE_CHARS).collect();
                Error::new(format!("threw {line}")).caused_by(thrown)
            }
            Slot::Promise => Error::new("got a Promise; await it before rendering"),
            Slot::TooLong => Limit::Memory.exceeded(),
            _ => {
                Error::new("got a symbol, an invalid Date or an async iterator, which a template cannot use")
            }
        }
    }
}
