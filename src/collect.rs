//! Collecting items that can fail.

use crate::error::Result;

/// `collect::<Result<Vec<_>>>()`, without its several functions in the wasm for each closure.
pub trait TryVec<T>: Iterator<Item = Result<T>> + Sized {
    /// The items, or the first error.
    fn try_vec(mut self) -> Result<Vec<T>> {
        fill(self.size_hint().0, &mut || self.next())
    }
}

impl<T, I: Iterator<Item = Result<T>>> TryVec<T> for I {}

fn fill<T>(capacity: usize, next: &mut dyn FnMut() -> Option<Result<T>>) -> Result<Vec<T>> {
    let mut items = Vec::with_capacity(capacity);
    while let Some(item) = next() {
        items.push(item?);
    }
    Ok(items)
}
