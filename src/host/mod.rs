//! What the renderer needs from the runtime that holds the templates and the inputs.
//!
//! Inputs are never copied wholesale. They stay with the [`Host`], in a table that lasts for one
//! call, and the renderer asks for one value at a time. `src/bridge/host.rs` is the host that is
//! JavaScript, and `tests/host/` is one in plain Rust.

mod description;
mod text;
mod value;

use minijinja::Value;

pub use description::{Description, Tag};
pub(crate) use text::units;
pub use text::{Origin, Piece, StringId, StringPlace, Text};
pub use value::{Handle, HostQuery, HostValue, Outgoing, Refusal};

/// The runtime that holds the templates and the inputs.
///
/// A method that takes `into` puts its answer in that row, and may use the row after it. Wherever
/// text is read, half a surrogate pair counts as U+FFFD.
pub trait Host {
    /// The text of a file, as it was given.
    fn source(&self, root: i32, path: &str) -> String;
    /// Unicode's NFC, whose tables would outweigh the rest of the renderer.
    fn compose(&self, text: &str) -> String;
    /// Keeps a string until the tree changes. `number` is the next one, or one to reuse.
    fn keep(&self, number: u32, text: &str);
    /// The number that the name in the subject's row was given, since the tree last changed. A host
    /// need not remember.
    fn recall_subject(&self) -> Option<u32> {
        None
    }
    /// Gives the name in the subject's row a number, which spares copying it in at each call.
    fn remember_subject(&self, _number: u32) {}

    /// A field, getter or method, by a kept name. Never one of the language's own prototypes.
    fn field(&self, of: Handle, name: StringId, into: Handle) -> Description;
    /// Like [`Host::field`], for a key that is itself a value.
    fn entry(&self, of: Handle, key: Handle, into: Handle) -> Description;
    /// An array's item.
    fn item(&self, array: Handle, index: u32, into: Handle) -> Description;
    /// Anything else about a value.
    fn ask(&self, of: Handle, query: HostQuery, into: Handle) -> Description;
    /// Calls a function with the items of an array.
    fn call(&self, function: Handle, arguments: Handle, into: Handle) -> Description;
    /// The number in a row.
    fn number(&self, row: Handle) -> f64;
    /// Whether two rows hold the very same object.
    fn same(&self, left: Handle, right: Handle) -> bool;
    /// `JSON.stringify`, if the value holds nothing that promptree writes differently. A host need
    /// not offer it.
    fn json(&self, _of: Handle, _indent: u32, _into: Handle) -> Description {
        Description::new(Tag::Missing, 0)
    }
    /// Puts a new value in a row.
    fn store(&self, value: &Outgoing, into: Handle);

    /// Copies a text in.
    fn load_text(&self, text: Text) -> Value;
    /// Copies a text out.
    fn store_text(&self, text: &str, into: Handle);
    /// Concatenates pieces into one well-formed string. It should not copy a long one.
    fn join(&self, pieces: &[Piece], into: Handle);
    /// One code unit of a string.
    fn code_unit(&self, string: StringId, index: u32) -> u16;
    /// Whether two texts of one length are equal.
    fn equals(&self, left: Text, right: Text) -> bool;
    /// Where `needle` first is in `text`, as an index into the whole string.
    fn find(&self, text: Text, needle: Text) -> Option<u32>;
    /// The number of code points in a text. Only a long string's first count may be linear.
    fn count_characters(&self, text: Text) -> u32;
    /// The index into the whole string that is `count` code points into `text`, or else its end.
    fn skip_characters(&self, text: Text, count: u32) -> u32;
}
