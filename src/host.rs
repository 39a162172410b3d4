//! What the renderer needs from the runtime that holds the templates and the inputs.
//!
//! Inputs are never copied wholesale. They stay with the host, in a table that lasts for one call, and the
//! renderer asks for one value at a time.

use minijinja::Value;

/// A row in the host's table of values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(pub u32);

impl Handle {
    /// The name or object that the call is about.
    pub const SUBJECT: Self = Self(0);
    pub const INPUTS: Self = Self(1);
    pub const OPTIONS: Self = Self(2);
    pub const FIRST_FREE: Self = Self(3);

    /// The second row of a [`Slot::Date`] or [`Slot::Function`].
    pub fn companion(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A string that the host keeps for as long as the tree does not change: template text, or a field's name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Kept(pub u32);

/// A string that the host holds, with its length in UTF-16 code units.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Text {
    pub handle: Handle,
    pub units: u32,
}

/// The length of `text` as the host counts it.
#[inline]
pub(crate) fn units(text: &str) -> u32 {
    let more_than_one = |byte: u8| u32::from(byte >= 0xf0);
    if text.is_ascii() {
        text.len() as u32
    } else {
        text.bytes().map(|byte| u32::from(byte & 0xc0 != 0x80) + more_than_one(byte)).sum()
    }
}

/// The host's description of a value, which it has put in the row that it was given.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Slot {
    Missing,
    Null,
    Bool(bool),
    Number(f64),
    /// A BigInt, as its digits.
    BigInt(Text),
    Text(Text),
    /// A Date, as its ISO string. The companion row holds the Date itself.
    Date(Text),
    Array {
        handle: Handle,
        length: u32,
    },
    /// A Set or any other iterable. [`Question::Items`] reads it.
    Iterable(Handle),
    /// A plain object or a Map.
    Mapping(Handle),
    Instance(Handle),
    /// The companion row holds its `this`.
    Function(Handle),
    Promise,
    /// A symbol or an invalid Date.
    Unusable,
    /// A string or an iterable too long to hand over.
    TooLong,
    /// The caller's code threw this instead of answering.
    Thrown(Handle),
}

/// What can be asked about a value, apart from its fields. Where there is no answer, it is [`Slot::Missing`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Question {
    /// An array of a mapping's keys, or of an instance's own fields.
    Keys,
    /// An array of an iterable's items, read once per call.
    Items,
    /// Whether a mapping has any key.
    HasKeys,
    /// What the class's own `toString` returns.
    OwnText,
    /// What `toJSON` returns.
    OwnJson,
    /// The message of something thrown.
    Message,
    /// The `promptName` on the object, or static on its class.
    PromptName,
    /// Whether that `promptName` comes from a parent class.
    InheritsName,
    ClassName,
    /// One object that holds the subject's inputs and the added ones.
    AllInputs,
    /// A string's length in UTF-8 bytes.
    Bytes,
}

/// Part of a string that the host holds, in UTF-16 code units. Output is a list of these, so that text which
/// is only printed never has to cross.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Piece {
    pub string: Stored,
    pub start: u32,
    pub end: u32,
    pub origin: Origin,
}

/// Where a piece was printed. It means nothing to the host.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Origin {
    pub(crate) site: u32,
    /// Which segment, if the site is a run.
    pub(crate) segment: u32,
}

impl Origin {
    /// For text that no template made.
    pub(crate) const NONE: Self = Self { site: u32::MAX, segment: 0 };

    pub(crate) fn at(site: usize, segment: usize) -> Self {
        Self { site: site as u32, segment: segment as u32 }
    }
}

/// A [`Handle`] or, if negative, the bitwise complement of a [`Kept`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Stored(pub i32);

impl From<Handle> for Stored {
    fn from(handle: Handle) -> Self {
        Self(handle.0 as i32)
    }
}

impl From<Kept> for Stored {
    fn from(kept: Kept) -> Self {
        Self(!(kept.0 as i32))
    }
}

impl Piece {
    #[inline]
    pub(crate) fn whole(string: impl Into<Stored>, units: u32, origin: Origin) -> Self {
        Self { string: string.into(), start: 0, end: units, origin }
    }
}

/// Methods that take `into` put their answer in that row, and may use the row after it.
pub trait Host {
    /// The text of a file, as it was given.
    fn source(&self, root: u32, path: &str) -> String;
    /// Unicode's NFC, whose tables would outweigh the rest of the renderer.
    fn compose(&self, text: &str) -> String;
    fn keep(&self, text: &str) -> Kept;

    /// A field, getter or method. Never anything from the language's own prototypes.
    fn field(&self, of: Handle, name: Kept, into: Handle) -> Slot;
    /// Like [`Host::field`], for a key that is itself a value.
    fn entry(&self, of: Handle, key: Handle, into: Handle) -> Slot;
    fn item(&self, array: Handle, index: u32, into: Handle) -> Slot;
    fn ask(&self, of: Handle, question: Question, into: Handle) -> Slot;
    fn call(&self, function: Handle, arguments: Handle, into: Handle) -> Slot;
    fn same(&self, left: Handle, right: Handle) -> bool;
    fn equals(&self, text: Handle, other: Kept) -> bool;
    /// `JSON.stringify`, if the value holds nothing that promptree writes differently. A host need not offer it.
    fn json(&self, _of: Handle, _indent: u32, _into: Handle) -> Slot {
        Slot::Missing
    }

    /// Copies a string in. Half a surrogate pair becomes U+FFFD.
    fn text(&self, text: Text) -> Value;
    fn code_unit(&self, string: Stored, index: u32) -> u16;
    fn store(&self, value: &crate::Outgoing, into: Handle);
    fn store_text(&self, text: &str, into: Handle);
    /// Concatenates pieces into one well-formed string.
    fn join(&self, pieces: &[Piece], into: Handle);
}
