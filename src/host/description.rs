//! A host's answer in one integer, which crosses to the renderer in a register.

use super::{Handle, Host, HostValue, Refusal, StringPlace, Text};

/// What the host has put in a row: a [`Tag`] in the low four bits, and a payload above.
///
/// `pkg-template/engine/values.ts` writes it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Description(pub i32);

/// The kinds of [`HostValue`], and what the payload is for each that has one.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(
    missing_docs,
    reason = "each is the `HostValue` or `Refusal` of its name"
)]
pub enum Tag {
    Missing,
    Null,
    /// 1 for true.
    Bool,
    /// The number itself.
    Integer,
    Number,
    /// The number of digits.
    BigInt,
    /// The length.
    Text,
    /// The length of the ISO string.
    Date,
    /// The length.
    Array,
    Iterable,
    Mapping,
    Instance,
    Function,
    Thrown,
    /// 0 for a Promise, 1 for what is unusable, 2 for what is too long, 3 for no JSON Schema.
    Refused,
}

impl Description {
    /// Packs a tag and its payload.
    pub const fn new(tag: Tag, payload: i32) -> Self {
        Self(payload << 4 | tag as i32)
    }

    /// The value in `row`.
    #[inline(never)]
    pub fn read(self, host: &dyn Host, row: Handle) -> HostValue {
        if let Some(value) = self.read_data(row) {
            return value;
        }
        let payload = self.0 as u32 >> 4;
        match self {
            _ if self.is(Tag::Number) => HostValue::Number(host.number(row)),
            _ if self.is(Tag::BigInt) => {
                HostValue::BigInt(Text::whole(StringPlace::Given(row), payload))
            }
            _ if self.is(Tag::Date) => HostValue::Date(row, payload),
            _ if self.is(Tag::Iterable) => HostValue::Iterable(row),
            _ if self.is(Tag::Instance) => HostValue::Instance(row),
            _ if self.is(Tag::Function) => HostValue::Function(row),
            _ if self.is(Tag::Thrown) => HostValue::Refused(Refusal::Thrown(row)),
            _ if payload == 0 => HostValue::Refused(Refusal::Promise),
            _ if payload == 1 => HostValue::Refused(Refusal::Unusable),
            _ if payload == 2 => HostValue::Refused(Refusal::TooLong),
            _ => HostValue::Refused(Refusal::NoJsonSchema),
        }
    }

    /// The fast path of [`Self::read`], for plain data. It is `None` for any other tag.
    #[inline(always)]
    pub(crate) fn read_data(self, row: Handle) -> Option<HostValue> {
        let payload = self.0 as u32 >> 4;
        Some(match self {
            _ if self.is(Tag::Text) => {
                HostValue::Text(Text::whole(StringPlace::Given(row), payload))
            }
            _ if self.is(Tag::Mapping) => HostValue::Mapping(row),
            _ if self.is(Tag::Integer) => HostValue::Integer(self.0 >> 4),
            _ if self.is(Tag::Array) => HostValue::Array(row, payload),
            _ if self.is(Tag::Bool) => HostValue::Bool(payload == 1),
            _ if self.is(Tag::Missing) => HostValue::Missing,
            _ if self.is(Tag::Null) => HostValue::Null,
            _ => return None,
        })
    }

    /// Whether it has this tag.
    #[inline(always)]
    pub(crate) fn is(self, tag: Tag) -> bool {
        self.0 & 0xf == tag as i32
    }
}
