//! The renderer's side of the host's table: which rows are taken, and reading values into them.

use std::cell::Cell;

use super::budget::charge;
use crate::error::{Error, Limit, Result, bail};
use crate::host::{Description, Handle, Host, HostQuery, HostValue, Outgoing, Refusal, StringId};

/// How much of a thrown error's message is repeated in ours.
const THROWN_MESSAGE_CHARS: usize = 300;
/// Writing a Date as its ISO string takes about as long as this many steps.
const STEPS_FOR_A_DATE: usize = 12;

/// The values that one call has read or made. Reading one that no template can use is an error.
pub struct Table {
    /// The host that holds the rows.
    pub host: &'static dyn Host,
    next_row: Cell<u32>,
}

impl Table {
    /// A table in which only the reserved rows are taken.
    pub(super) fn new(host: &'static dyn Host) -> Self {
        Self {
            host,
            next_row: Cell::new(Handle::FIRST_FREE.0),
        }
    }

    /// A field, getter or method, by a kept name.
    pub fn field(&self, of: Handle, name: StringId) -> Result<HostValue> {
        self.receive(self.describe_field(of, name))
    }

    /// [`Self::field`], before the answer is [received](Table::receive).
    #[inline(always)]
    pub fn describe_field(&self, of: Handle, name: StringId) -> Description {
        self.host.field(of, name, self.free_row())
    }

    /// A field whose name is not worth keeping with the host.
    pub fn field_named(&self, of: Handle, name: &str) -> Result<HostValue> {
        let key = self.take_row();
        self.host.store_text(name, key);
        self.entry(of, key)
    }

    /// A field or a Map's entry, by a key that is in a row.
    pub fn entry(&self, of: Handle, key: Handle) -> Result<HostValue> {
        self.receive(self.host.entry(of, key, self.free_row()))
    }

    /// An array's item.
    pub fn item(&self, array: Handle, index: u32) -> Result<HostValue> {
        self.receive(self.describe_item(array, index))
    }

    /// [`Self::item`], before the answer is [received](Table::receive).
    #[inline(always)]
    pub fn describe_item(&self, array: Handle, index: u32) -> Description {
        self.host.item(array, index, self.free_row())
    }

    /// An array's item, and its row, for using it as a key.
    pub fn item_with_row(&self, array: Handle, index: u32) -> Result<(HostValue, Handle)> {
        let row = self.free_row();
        let item = self.receive(self.host.item(array, index, row))?;
        self.next_row.set(row.0 + 2);
        Ok((item, row))
    }

    /// The host's answer to a query.
    pub fn ask(&self, of: Handle, query: HostQuery) -> Result<HostValue> {
        charge(2)?;
        self.receive(self.host.ask(of, query, self.free_row()))
    }

    /// The array that answers a query, and its length.
    pub fn ask_array(&self, of: Handle, query: HostQuery) -> Result<(Handle, u32)> {
        match self.ask(of, query)? {
            HostValue::Array(array, length) => Ok((array, length)),
            _ => bail!("the value cannot be listed"),
        }
    }

    /// What `JSON.stringify` gives, or a missing value if the host declines.
    pub fn json(&self, of: Handle, indent: u32) -> Result<HostValue> {
        self.receive(self.host.json(of, indent, self.free_row()))
    }

    /// Calls the caller's code.
    pub fn call(&self, function: Handle, arguments: Vec<Outgoing>) -> Result<HostValue> {
        charge(8 + 4 * arguments.len())?;
        let arguments = self.store(&Outgoing::Array(arguments));
        self.receive(self.host.call(function, arguments, self.free_row()))
    }

    /// Puts a value in a new row.
    pub fn store(&self, value: &Outgoing) -> Handle {
        if let Outgoing::Returning(row) = value {
            return *row;
        }
        let row = self.take_row();
        match value {
            Outgoing::Text(text) => self.host.store_text(text.as_str().unwrap_or_default(), row),
            _ => self.host.store(value, row),
        }
        row
    }

    /// A row that nothing else will use.
    #[inline(always)]
    pub fn take_row(&self) -> Handle {
        let row = self.free_row();
        self.next_row.set(row.0 + 1);
        row
    }

    #[inline(always)]
    fn free_row(&self) -> Handle {
        Handle(self.next_row.get())
    }

    /// Reads an answer that is in the free row, and takes the rows that it fills.
    #[inline(never)]
    pub fn receive(&self, description: Description) -> Result<HostValue> {
        use HostValue::*;
        let value = description.read(self.host, self.free_row());
        let (rows, steps) = match value {
            Missing | Null | Bool(_) | Integer(_) | Number(_) => (0, 0),
            Text(_) | Array(..) | Mapping(_) | Instance(_) | Iterable(_) | BigInt(_) => (1, 0),
            Function(_) => (2, 0),
            Date(..) => (2, STEPS_FOR_A_DATE),
            Refused(refusal) => return Err(self.explain(refusal)),
        };
        self.next_row.set(self.next_row.get() + rows);
        charge(steps).map(|()| value)
    }

    /// The fast path of [`Self::receive`], for plain data. It is `None` for anything else.
    #[inline(always)]
    pub fn receive_data(&self, description: Description) -> Option<HostValue> {
        let value = description.read_data(self.free_row())?;
        if matches!(
            value,
            HostValue::Text(_) | HostValue::Array(..) | HostValue::Mapping(_)
        ) {
            self.take_row();
        }
        Some(value)
    }

    #[cold]
    #[inline(never)]
    fn explain(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Thrown(thrown) => {
                self.take_row();
                let row = self.free_row();
                let answer = self.host.ask(thrown, HostQuery::Message, row);
                let message = match answer.read(self.host, row) {
                    HostValue::Text(text) => self.host.load_text(text),
                    _ => "something that is not an Error".into(),
                };
                let line: String = message
                    .as_str()
                    .unwrap_or_default()
                    .chars()
                    .take_while(|&c| c != '\n')
                    .take(THROWN_MESSAGE_CHARS)
                    .collect();
                Error::new(format!("threw {line}")).caused_by(thrown)
            }
            Refusal::Promise => Error::new("got a Promise").help("await it before rendering"),
            Refusal::TooLong => Limit::Memory.exceeded(),
            Refusal::NoJsonSchema => Error::new("got a schema that offers no JSON Schema")
                .help("pass its JSON Schema, or wrap it, as with Valibot's `toStandardJsonSchema`"),
            Refusal::Unusable => Error::new(
                "got a symbol, an invalid Date or an async iterator, which a template cannot use",
            ),
        }
    }
}
