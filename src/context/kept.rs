//! The strings of a tree's templates, which the host keeps from one call to the next.

use std::cell::RefCell;

use minijinja::Value;

use crate::host::{self, Host, StringId, StringPlace, Text};

/// Numbers the kept strings, and holds a copy of those that are values.
#[derive(Default)]
pub struct KeptStrings {
    strings: RefCell<Vec<KeptString>>,
    /// The numbers that can be given out again, the latest last.
    released: RefCell<Vec<u32>>,
}

struct KeptString {
    /// Only a string that is a value has one.
    copy: Option<Box<Value>>,
    units: u32,
    /// Its first and last code units.
    ends: [u16; 2],
}

impl KeptStrings {
    /// Keeps text that is only ever printed.
    pub fn keep(&self, host: &dyn Host, text: &str) -> Text {
        self.add(host, text, None)
    }

    /// Keeps a string on both sides, so that it never has to cross.
    pub fn keep_value(&self, host: &dyn Host, string: &Value) -> Text {
        let copy = Box::new(string.clone());
        self.add(host, string.as_str().unwrap_or_default(), Some(copy))
    }

    fn add(&self, host: &dyn Host, text: &str, copy: Option<Box<Value>>) -> Text {
        let mut strings = self.strings.borrow_mut();
        let reused = self.released.borrow_mut().pop();
        let number = reused.unwrap_or(strings.len() as u32);
        host.keep(number, text);
        let unit = |c: Option<char>, end: usize| {
            let mut buffer = [0; 2];
            let units = c.unwrap_or_default().encode_utf16(&mut buffer);
            units[end.min(units.len() - 1)]
        };
        let (first, last) = (text.chars().next(), text.chars().next_back());
        let (units, ends) = (host::units(text), [unit(first, 0), unit(last, 1)]);
        let kept = KeptString { copy, units, ends };
        match strings.get_mut(number as usize) {
            Some(place) => *place = kept,
            None => strings.push(kept),
        }
        Text::whole(StringPlace::Kept(number), units)
    }

    /// Lets go of a string. This may happen outside any call, so the host is not told.
    pub fn release(&self, string: StringId) {
        if let StringPlace::Kept(number) = string.place() {
            self.strings.borrow_mut()[number as usize].copy = None;
            self.released.borrow_mut().push(number);
        }
    }

    /// Runs `work`, and gives the numbers of the strings that it let go of.
    pub fn released_by(&self, work: impl FnOnce()) -> Vec<u32> {
        let before = self.released.borrow().len();
        work();
        self.released.borrow()[before..].to_vec()
    }

    /// This side's copy of `text`, if that is the whole of a kept value.
    pub(super) fn copy_of(&self, text: Text) -> Option<Value> {
        let StringPlace::Kept(index) = text.string.place() else {
            return None;
        };
        let KeptString { copy, units, .. } = &self.strings.borrow()[index as usize];
        copy.as_deref().filter(|_| text.units() == *units).cloned()
    }

    /// The code unit at `index`, if that is the first or the last of a kept string.
    #[inline(always)]
    pub(super) fn end_of(&self, string: StringId, index: u32) -> Option<u16> {
        let StringPlace::Kept(number) = string.place() else {
            return None;
        };
        let KeptString { units, ends, .. } = self.strings.borrow()[number as usize];
        (index == 0 || index + 1 == units).then_some(ends[usize::from(index > 0)])
    }
}
