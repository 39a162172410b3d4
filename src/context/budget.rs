//! The steps that the current call has left.
//!
//! A step is a small, bounded amount of work: one node of a template, one item visited, or
//! [`BYTES_PER_STEP`] bytes of text handled. Whatever can take longer calls [`charge`] first, so
//! that every runaway render ends soon.

use std::cell::{Cell, RefCell};

use crate::error::{Error, Limit, Result};
use crate::limits::{BYTES_PER_STEP, Limits};

thread_local! {
    static STEPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
    static LONGEST_TEXT: Cell<usize> = const { Cell::new(usize::MAX) };
    /// A failure in a callback that MiniJinja gives no way to fail. The next charge reports it.
    static DEFERRED: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// Runs `work` on a budget of its own.
#[inline(always)]
pub(super) fn within<T>(limits: &Limits, work: impl FnOnce() -> T) -> T {
    let steps = STEPS_LEFT.replace(i64::try_from(limits.steps).unwrap_or(i64::MAX));
    let longest = LONGEST_TEXT.replace(limits.longest_text());
    let result = work();
    if STEPS_LEFT.replace(steps) < 0 {
        DEFERRED.take();
    }
    LONGEST_TEXT.set(longest);
    result
}

/// Runs work that outlives the call, and so must not depend on how many steps the call has left.
pub fn unmetered<T>(work: impl FnOnce() -> T) -> T {
    let limits = Limits {
        steps: u64::MAX,
        output_bytes: LONGEST_TEXT.get(),
    };
    within(&limits, work)
}

/// Counts `steps` of work.
///
/// # Errors
/// If the budget is spent, or a failure was [deferred](defer).
#[inline]
pub fn charge(steps: usize) -> Result<()> {
    // As in wasm, so that a 64-bit count cannot wrap around and pay the budget back.
    let steps = u32::try_from(steps).unwrap_or(u32::MAX);
    let left = STEPS_LEFT.with(|left| {
        left.set(left.get() - i64::from(steps));
        left.get()
    });
    if left < 0 {
        Err(reason_to_stop())
    } else {
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn reason_to_stop() -> Error {
    DEFERRED
        .with_borrow(Clone::clone)
        .unwrap_or_else(|| Limit::Steps.exceeded())
}

/// Counts a text of this size, before or after it is built.
pub fn charge_text(bytes: usize) -> Result<()> {
    charge_growth(bytes, bytes)
}

/// Counts `added` bytes of a text, and holds its `total` size to the limit.
pub fn charge_growth(total: usize, added: usize) -> Result<()> {
    if total > LONGEST_TEXT.get() {
        return Err(Limit::OutputBytes.exceeded());
    }
    charge(1 + added / BYTES_PER_STEP)
}

/// Keeps a failure for the next [`charge`].
pub fn defer<T>(result: Result<T>) -> Option<T> {
    let keep = |error| {
        DEFERRED.with_borrow_mut(|deferred| _ = deferred.get_or_insert(error));
        STEPS_LEFT.set(-1);
    };
    result.map_err(keep).ok()
}
