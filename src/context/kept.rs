//! The strings of a tree's templates, which the host keeps from one call to the next.

use std::cell::RefCell;

use minijinja::Value;

use crate::host::{self, Host, StringPlace, Text};

/// Numbers the kept strings, and holds a copy of those that are values.
#[derive(Default)]
pub struct KeptStrings {
    copies: RefCell<Vec<Value>>,
}

impl KeptStrings {
    /// Keeps text that is only ever printed.
    pub fn keep(&self, host: &dyn Host, text: &str) -> Text {
        self.add(host, text, Value::UNDEFINED)
    }

    /// Keeps a string on both sides, so that it never has to cross.
    pub fn keep_value(&self, host: &dyn Host, string: &Value) -> Text {
        self.add(host, string.as_str().unwrap_or_default(), string.clone())
    }

    fn add(&self, host: &dyn Host, text: &str, copy: Value) -> Text {
        let mut copies = self.copies.borrow_mut();
        host.keep(text);
        copies.push(copy);
        Text::whole(
            StringPlace::Kept(copies.len() as u32 - 1),
            host::units(text),
        )
    }

    /// This side's copy of `text`, if that is the whole of a kept value.
    pub(super) fn copy_of(&self, text: Text) -> Option<Value> {
        let StringPlace::Kept(index) = text.string.place() else {
            return None;
        };
        let copy = &self.copies.borrow()[index as usize];
        (text.start == 0 && host::units(copy.as_str()?) == text.end).then(|| copy.clone())
    }
}
