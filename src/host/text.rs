//! Text that the host holds, which the renderer refers to and does not copy.

use super::Handle;

/// A string on the host's side. The low two bits say where it is, and the rest is a number.
///
/// `pkg-template/engine/strings.ts` decodes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct StringId(pub u32);

/// What a [`StringId`] stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StringPlace {
    /// Template text or a name, which the host keeps for as long as the tree does not change.
    Kept(u32),
    /// The decimal digits of this number.
    Digits(u32),
    /// A row whose string the renderer made, and so is well formed.
    Made(Handle),
    /// A row whose string came from the caller, and so may hold half a surrogate pair.
    Given(Handle),
}

impl StringId {
    /// The id of the string at `place`.
    #[inline(always)]
    pub const fn of(place: StringPlace) -> Self {
        Self(match place {
            StringPlace::Kept(index) => index << 2,
            StringPlace::Digits(number) => number << 2 | 1,
            StringPlace::Made(row) => row.0 << 2 | 2,
            StringPlace::Given(row) => row.0 << 2 | 3,
        })
    }

    /// Where the string is.
    #[inline(always)]
    pub fn place(self) -> StringPlace {
        match (self.0 >> 2, self.0 & 3) {
            (index, 0) => StringPlace::Kept(index),
            (number, 1) => StringPlace::Digits(number),
            (row, 2) => StringPlace::Made(Handle(row)),
            (row, _) => StringPlace::Given(Handle(row)),
        }
    }
}

/// Part of a string that the host holds, in UTF-16 code units. It never splits a surrogate pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Text {
    /// The whole string.
    pub string: StringId,
    /// The first code unit.
    pub start: u32,
    /// The code unit after the last.
    pub end: u32,
}

impl Text {
    /// The empty text.
    pub const EMPTY: Self = Self::whole(StringPlace::Digits(0), 0);
    /// The largest number that [`Text::digits`] takes.
    pub(crate) const LARGEST_NUMBER: i32 = (1 << 29) - 1;

    /// All of a string that is `units` long.
    #[inline(always)]
    pub const fn whole(place: StringPlace, units: u32) -> Self {
        Self {
            string: StringId::of(place),
            start: 0,
            end: units,
        }
    }

    /// The digits of a small number, which need not cross to the host as text.
    #[inline(always)]
    pub(crate) fn digits(number: u32) -> Self {
        let (mut units, mut rest) = (1, number);
        while rest >= 10 {
            (units, rest) = (units + 1, rest / 10);
        }
        Self::whole(StringPlace::Digits(number), units)
    }

    /// The part before `end`, which is an index into the whole string.
    #[inline(always)]
    pub fn up_to(self, end: u32) -> Self {
        Self { end, ..self }
    }

    /// The part from `start` on, which is an index into the whole string.
    #[inline(always)]
    pub fn starting_at(self, start: u32) -> Self {
        Self { start, ..self }
    }

    /// Its length in UTF-16 code units.
    #[inline(always)]
    pub fn units(self) -> u32 {
        self.end - self.start
    }

    /// Whether it is written in a template, and so did not come from the caller.
    pub fn is_written(self) -> bool {
        matches!(self.string.place(), StringPlace::Kept(_))
    }

    /// Whether it has no code unit.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A text, and the part of a template that printed it. Output is a list of these.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Piece {
    /// What is printed.
    pub text: Text,
    /// What printed it.
    pub origin: Origin,
}

/// For `trace`, the number of a stretch of template text or of an expression.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Origin(pub(crate) u32);

impl Origin {
    /// For text that has no place of its own in a template.
    pub const NONE: Self = Self(u32::MAX);
}

impl From<Text> for Piece {
    fn from(text: Text) -> Self {
        Self {
            text,
            origin: Origin::NONE,
        }
    }
}

/// The length of `text` in UTF-16 code units, which is how the host counts.
pub(crate) fn units(text: &str) -> u32 {
    if text.is_ascii() {
        return text.len() as u32;
    }
    let mut units = 0;
    for &byte in text.as_bytes() {
        units += u32::from(byte & 0xc0 != 0x80) + u32::from(byte >= 0xf0);
    }
    units
}
