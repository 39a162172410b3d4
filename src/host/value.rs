//! Values as they cross between the host and the renderer.

use minijinja::Value;

use super::{StringPlace, Text};

/// A row in the host's table of values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(pub u32);

impl Handle {
    /// The name or object that the call is about.
    pub const SUBJECT: Self = Self(0);
    /// The second argument of the call.
    pub const INPUTS: Self = Self(1);
    /// The options of `createPrompts`.
    pub const OPTIONS: Self = Self(2);
    /// The third argument of the call.
    pub const CALL_OPTIONS: Self = Self(3);
    /// The first row that the renderer may fill.
    pub const FIRST_FREE: Self = Self(4);
}

/// The host's description of a value, which it has put in the row that it was given.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HostValue {
    /// `undefined`, or no such field.
    Missing,
    /// `null`.
    Null,
    /// A boolean.
    Bool(bool),
    /// A small whole number.
    Integer(i32),
    /// Any other number.
    Number(f64),
    /// A string.
    Text(Text),
    /// An array, and its length.
    Array(Handle, u32),
    /// A plain object or a Map.
    Mapping(Handle),
    /// An instance of any other class.
    Instance(Handle),
    /// A Set or any other iterable. [`HostQuery::Items`] reads it.
    Iterable(Handle),
    /// A BigInt, as its digits.
    BigInt(Text),
    /// A Date: the row and length of its ISO string. The next row holds the Date itself.
    Date(Handle, u32),
    /// A function. The next row holds its `this`.
    Function(Handle),
    /// Something that no template can use.
    Refused(Refusal),
}

impl HostValue {
    /// The ISO string of a [`HostValue::Date`] with these fields, and the row of the Date.
    pub(crate) fn date_parts(row: Handle, units: u32) -> (Text, Handle) {
        (
            Text::whole(StringPlace::Given(row), units),
            Handle(row.0 + 1),
        )
    }
}

/// Why the host has no value to describe.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Refusal {
    /// It is a Promise.
    Promise,
    /// It is a symbol, an invalid Date or an async iterator.
    Unusable,
    /// It is a string or an iterable too long to hand over.
    TooLong,
    /// It is the JSON Schema of a schema that offers none.
    NoJsonSchema,
    /// The caller's code threw what is in this row.
    Thrown(Handle),
}

/// A question about a value, other than a field. No answer is [`HostValue::Missing`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HostQuery {
    /// An array of a mapping's keys, or of an instance's own fields.
    Keys,
    /// An array of an iterable's items, read once per call.
    Items,
    /// Whether a mapping has any key.
    HasKeys,
    /// What the class's own `toString` returns.
    OwnText,
    /// A schema's JSON Schema, what `toJSON` returns, or for an Error that has none, an object of
    /// its name and message.
    OwnJson,
    /// The message of something thrown.
    Message,
    /// The `promptName` on the object, or static on its class.
    PromptName,
    /// Whether that `promptName` comes from a parent class.
    InheritsName,
    /// The name of the object's class.
    ClassName,
    /// One object that holds the subject's inputs and the added ones.
    AllInputs,
    /// A string's length in UTF-8 bytes.
    Bytes,
    /// For an array of a zone's name and milliseconds since 1970, the offset, as in `GMT+05:30`.
    ZoneOffset,
    /// The bytes of an ArrayBuffer or of a view of one, in base64.
    Base64,
    /// A number that this object has, and no other, for the rest of the call.
    Identity,
    /// What the class's own `valueOf` returns, or null if that throws.
    OwnValue,
    /// What `toNumber` returns.
    OwnNumber,
    /// The name of its class, if that is built in and hides its content, as `Blob` does.
    Opaque,
    /// How many entries a Map has.
    MapSize,
    /// The JSON Schema of what a Standard Schema takes, or null if it offers none.
    InputSchema,
    /// The same for what it gives.
    OutputSchema,
    /// Whether it has the `validate` of a Standard Schema.
    IsSchema,
    /// For an array of a schema and a value: `{ value }`, `{ issues, path, isMissing }`, or null if
    /// the schema is async.
    Verdict,
    /// For an array of objects, one that has each field of the first that has it.
    Layered,
    /// For an array of an object and some fields, one that differs from the object in those alone.
    Amended,
    /// Whether reading an iterable uses it up.
    IsIterator,
    /// For an array of milliseconds since 1970 and whether they stand for a whole day, a Date.
    NewDate,
    /// Whether a Date was made for a whole day.
    IsDay,
    /// A Date's milliseconds since 1970.
    Time,
    /// For an array of a string, the index at which its last grapheme starts. A host need not know.
    LastCharacter,
}

/// A value on its way to the host: an argument for one of the caller's functions, or `meta`.
#[derive(Debug)]
pub enum Outgoing {
    /// `undefined`.
    Undefined,
    /// `null`.
    Null,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// An integer that a JavaScript number can hold. It goes back as a BigInt if it came as one,
    /// which MiniJinja reveals only to a serializer.
    SafeInteger(Value),
    /// The digits of any larger integer.
    BigInt(String),
    /// A string.
    Text(Value),
    /// Something that the host holds already, and gets back as the very same object.
    Returning(Handle),
    /// A new array.
    Array(Vec<Outgoing>),
    /// A new plain object.
    Object(Vec<(String, Outgoing)>),
}
