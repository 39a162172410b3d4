//! A [`Host`] for plain data. It has no functions, classes or iterators, which `tests/package` covers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use promptree::host::{Handle, Kept, Piece, Question, Slot, Stored, Text};
use promptree::{Host, Outgoing};
use unicode_normalization::UnicodeNormalization;

use super::data::Data;

#[derive(Default)]
pub struct Tables {
    /// By root and path.
    pub sources: BTreeMap<(u32, String), String>,
    kept: Vec<Rc<[u16]>>,
    rows: Vec<Data>,
}

thread_local! {
    /// A library holds its host for ever, so the host itself is empty, and is lent the tables for each call.
    static CURRENT: RefCell<Tables> = RefCell::default();
}

impl Tables {
    pub fn new(sources: BTreeMap<(u32, String), String>) -> Self {
        Self { sources, ..Self::default() }
    }

    pub fn lend<T>(&mut self, call: impl FnOnce() -> T) -> T {
        CURRENT.set(std::mem::take(self));
        let result = call();
        *self = Self { rows: Vec::new(), ..CURRENT.take() };
        result
    }
}

pub struct MemoryHost;

impl MemoryHost {
    pub fn row(&self, handle: Handle) -> Data {
        CURRENT.with_borrow(|tables| tables.rows[handle.0 as usize].clone())
    }

    pub fn put(&self, data: Data, into: Handle) -> Slot {
        let (slot, index) = (data.describe(into), into.0 as usize);
        CURRENT.with_borrow_mut(|Tables { rows, .. }| {
            rows.resize(rows.len().max(index + 1), Data::Missing);
            rows[index] = data;
        });
        slot
    }

    pub fn joined(&self, pieces: &[Piece]) -> String {
        let text = |piece: &Piece| {
            String::from_utf16_lossy(&self.units(piece.string)[piece.start as usize..piece.end as usize])
        };
        pieces.iter().map(text).collect()
    }

    pub fn receive(&self, value: &Outgoing) -> Data {
        match value {
            Outgoing::Undefined => Data::Missing,
            Outgoing::Null => Data::Null,
            Outgoing::Bool(truth) => Data::Bool(*truth),
            Outgoing::Number(number) => Data::Number(*number),
            Outgoing::SafeInteger(integer) => Data::Number(integer.as_i64().unwrap() as f64),
            Outgoing::BigInt(digits) => Data::text(digits),
            Outgoing::Text(text) => Data::text(&text.to_string()),
            Outgoing::Returning(handle) => self.row(*handle),
            Outgoing::Array(items) => Data::Array(items.iter().map(|item| self.receive(item)).collect()),
            Outgoing::Object(fields) => {
                Data::Object(fields.iter().map(|(name, value)| (name.clone(), self.receive(value))).collect())
            }
        }
    }

    fn units(&self, string: Stored) -> Rc<[u16]> {
        match u32::try_from(string.0).map(|row| self.row(Handle(row))) {
            Ok(Data::Text(units)) => units,
            Ok(_) => panic!("row {} holds no string", string.0),
            Err(_) => CURRENT.with_borrow(|tables| tables.kept[!string.0 as usize].clone()),
        }
    }

    fn string(&self, string: impl Into<Stored>) -> String {
        String::from_utf16_lossy(&self.units(string.into()))
    }
}

impl Host for MemoryHost {
    fn source(&self, root: u32, path: &str) -> String {
        CURRENT.with_borrow(|tables| tables.sources[&(root, path.to_owned())].clone())
    }

    fn compose(&self, text: &str) -> String {
        text.nfc().collect()
    }

    fn keep(&self, text: &str) -> Kept {
        CURRENT.with_borrow_mut(|Tables { kept, .. }| {
            kept.push(text.encode_utf16().collect());
            Kept(kept.len() as u32 - 1)
        })
    }

    fn field(&self, of: Handle, name: Kept, into: Handle) -> Slot {
        self.put(self.row(of).field(&self.string(name)), into)
    }

    fn entry(&self, of: Handle, key: Handle, into: Handle) -> Slot {
        self.put(self.row(key).to_text().map(|name| self.row(of).field(&name)).unwrap_or_default(), into)
    }

    fn item(&self, array: Handle, index: u32, into: Handle) -> Slot {
        let Data::Array(items) = self.row(array) else { panic!("row {} holds no array", array.0) };
        self.put(items.get(index as usize).cloned().unwrap_or_default(), into)
    }

    fn ask(&self, of: Handle, question: Question, into: Handle) -> Slot {
        let value = self.row(of);
        let answer = match question {
            Question::Keys => Data::Array(value.fields().iter().map(|(name, _)| Data::text(name)).collect()),
            Question::HasKeys => Data::Bool(!value.fields().is_empty()),
            Question::PromptName => value.field("promptName"),
            Question::Bytes => Data::Number(self.string(of).len() as f64),
            _ => Data::Missing,
        };
        self.put(answer, into)
    }

    fn call(&self, _: Handle, _: Handle, _: Handle) -> Slot {
        unreachable!("plain data holds no functions")
    }

    fn same(&self, left: Handle, right: Handle) -> bool {
        self.row(left).is_same_object(&self.row(right))
    }

    fn equals(&self, text: Handle, other: Kept) -> bool {
        self.units(text.into()) == self.units(other.into())
    }

    fn text(&self, text: Text) -> minijinja::Value {
        self.string(text.handle).into()
    }

    fn code_unit(&self, string: Stored, index: u32) -> u16 {
        self.units(string)[index as usize]
    }

    fn store(&self, value: &Outgoing, into: Handle) {
        self.put(self.receive(value), into);
    }

    fn store_text(&self, text: &str, into: Handle) {
        self.put(Data::text(text), into);
    }

    fn join(&self, pieces: &[Piece], into: Handle) {
        self.store_text(&self.joined(pieces), into);
    }
}
