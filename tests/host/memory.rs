//! A [`Host`] for plain data. `tests/package` covers functions, classes and iterators.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use promptree::Host;
use promptree::host::{
    Description, Handle, HostQuery, HostValue, Outgoing, Piece, StringId, StringPlace, Text,
};
use unicode_normalization::UnicodeNormalization;

use super::data::Data;

/// What the JavaScript host would hold for one library.
#[derive(Default)]
pub struct Tables {
    /// By root and path.
    pub sources: BTreeMap<(i32, String), String>,
    /// Numbered from 0 again whenever the tree changes.
    pub kept: Vec<Rc<[u16]>>,
    rows: Vec<Data>,
}

thread_local! {
    /// A library holds its host for ever, so the host is lent these tables for each call.
    static CURRENT: RefCell<Tables> = RefCell::default();
}

impl Tables {
    /// Tables that hold only the files' text.
    pub fn new(sources: BTreeMap<(i32, String), String>) -> Self {
        Self {
            sources,
            ..Self::default()
        }
    }

    /// Runs `call` with these as the host's tables, and then empties the rows.
    pub fn lend<T>(&mut self, call: impl FnOnce() -> T) -> T {
        CURRENT.set(std::mem::take(self));
        let result = call();
        *self = Self {
            rows: Vec::new(),
            ..CURRENT.take()
        };
        result
    }
}

/// A [`Host`] over the [`Tables`] that are on loan.
pub struct MemoryHost;

impl MemoryHost {
    /// The value that a handle stands for.
    pub fn row(&self, handle: Handle) -> Data {
        CURRENT.with_borrow(|tables| tables.rows[handle.0 as usize].clone())
    }

    /// Fills a row for a call to start from.
    pub fn give(&self, data: Data, into: Handle) -> HostValue {
        self.put(data, into).read(self, into)
    }

    fn put(&self, data: Data, into: Handle) -> Description {
        let (description, index) = (data.describe(), into.0 as usize);
        CURRENT.with_borrow_mut(|Tables { rows, .. }| {
            rows.resize(rows.len().max(index + 1), Data::Missing);
            rows[index] = data;
        });
        description
    }

    /// The pieces' text, as one string.
    pub fn joined(&self, pieces: &[Piece]) -> String {
        pieces.iter().map(|piece| self.string(piece.text)).collect()
    }

    /// Converts a value that the renderer hands out.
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
            Outgoing::Array(items) => {
                Data::Array(items.iter().map(|item| self.receive(item)).collect())
            }
            Outgoing::Object(fields) => Data::Object(
                fields
                    .iter()
                    .map(|(name, value)| (name.clone(), self.receive(value)))
                    .collect(),
            ),
        }
    }

    fn units(&self, string: StringId) -> Rc<[u16]> {
        match string.place() {
            StringPlace::Kept(index) => {
                CURRENT.with_borrow(|tables| tables.kept[index as usize].clone())
            }
            StringPlace::Digits(number) => number.to_string().encode_utf16().collect(),
            StringPlace::Made(row) | StringPlace::Given(row) => match self.row(row) {
                Data::Text(units) => units,
                _ => panic!("row {} holds no string", row.0),
            },
        }
    }

    fn string(&self, text: Text) -> String {
        String::from_utf16_lossy(&self.units(text.string)[text.start as usize..text.end as usize])
    }
}

impl Host for MemoryHost {
    fn source(&self, root: i32, path: &str) -> String {
        CURRENT.with_borrow(|tables| tables.sources[&(root, path.to_owned())].clone())
    }

    fn compose(&self, text: &str) -> String {
        text.nfc().collect()
    }

    fn keep(&self, number: u32, text: &str) {
        let (number, text) = (number as usize, text.encode_utf16().collect());
        CURRENT.with_borrow_mut(|tables| match tables.kept.get_mut(number) {
            Some(place) => *place = text,
            None => tables.kept.push(text),
        });
    }

    fn field(&self, of: Handle, name: StringId, into: Handle) -> Description {
        let name = String::from_utf16_lossy(&self.units(name));
        self.put(self.row(of).field(&name), into)
    }

    fn entry(&self, of: Handle, key: Handle, into: Handle) -> Description {
        let name = self.row(key).to_text();
        let entry = name.map(|name| self.row(of).field(&name));
        self.put(entry.unwrap_or_default(), into)
    }

    fn item(&self, array: Handle, index: u32, into: Handle) -> Description {
        let Data::Array(items) = self.row(array) else {
            panic!("row {} holds no array", array.0)
        };
        self.put(items.get(index as usize).cloned().unwrap_or_default(), into)
    }

    fn ask(&self, of: Handle, query: HostQuery, into: Handle) -> Description {
        let value = self.row(of);
        let answer = match query {
            HostQuery::Keys => {
                let keys = value.fields().iter().map(|(name, _)| Data::text(name));
                Data::Array(keys.collect())
            }
            HostQuery::HasKeys => Data::Bool(!value.fields().is_empty()),
            HostQuery::PromptName => value.field("promptName"),
            HostQuery::Bytes => Data::Number(value.to_text().unwrap().len() as f64),
            HostQuery::ZoneOffset => super::zones::offset(&value),
            _ => Data::Missing,
        };
        self.put(answer, into)
    }

    fn call(&self, _: Handle, _: Handle, _: Handle) -> Description {
        unreachable!("plain data holds no functions")
    }

    fn number(&self, row: Handle) -> f64 {
        match self.row(row) {
            Data::Number(number) => number,
            _ => panic!("row {} holds no number", row.0),
        }
    }

    fn same(&self, left: Handle, right: Handle) -> bool {
        self.row(left).is_same_object(&self.row(right))
    }

    fn equals(&self, left: Text, right: Text) -> bool {
        self.string(left) == self.string(right)
    }

    fn find(&self, text: Text, needle: Text) -> Option<u32> {
        let units = self.units(text.string);
        let needle: Vec<_> = self.string(needle).encode_utf16().collect();
        (text.start..=text.end)
            .find(|&at| units[at as usize..text.end as usize].starts_with(&needle))
    }

    fn count_characters(&self, text: Text) -> u32 {
        self.string(text).chars().count() as u32
    }

    fn skip_characters(&self, text: Text, count: u32) -> u32 {
        let string = self.string(text);
        let skipped = string.chars().take(count as usize);
        text.start + skipped.map(char::len_utf16).sum::<usize>() as u32
    }

    fn load_text(&self, text: Text) -> minijinja::Value {
        self.string(text).into()
    }

    fn code_unit(&self, string: StringId, index: u32) -> u16 {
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
