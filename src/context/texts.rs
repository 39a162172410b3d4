//! Working on text where it is, which is with the host.
//!
//! Joining texts gives a new string of the host's, and its list of pieces is remembered, so that
//! `trace` can see through it. JavaScript copies no characters until the string is read, so
//! building a text row by row takes linear time.

use std::cell::RefMut;
use std::ops::Range;
use std::sync::Arc;

use minijinja::Value;
use rustc_hash::FxHashMap;

use super::Context;
use super::budget::{charge, charge_growth, charge_text};
use crate::error::Result;
use crate::host::{self, Handle, Piece, StringId, StringPlace, Text};

/// The host searches or compares this many code units in the time of one step.
const UNITS_PER_SEARCH_STEP: u32 = 128;
/// Flattening a joined string counts for more than its time, as the copy lasts for the call.
const UNITS_PER_FLATTEN_STEP: u32 = 16;
/// The host remembers where the surrogate pairs of a longer string are.
const INDEXED_UNITS: u32 = 1024;
/// The host remembers that a longer string is well formed.
const CHECKED_UNITS: u32 = 16384;
/// The host flattens a join of more pieces at once.
const PIECES_LEFT_APART: usize = 2048;
/// A longer string of ours is copied out once, however often a loop uses it.
const LONG_BYTES: usize = 1024;
const REMEMBERED_LONG_STRINGS: usize = 8;
/// How deep joins are followed to add up their lengths, before the host is asked instead.
const DEEPEST_SUM: usize = 8;

/// The texts that one call has made or loaded.
#[derive(Default)]
pub(super) struct Texts {
    /// Short texts of ours. They cross together, as `pending_id`, when the host first needs one.
    pending: String,
    pending_units: u32,
    pending_id: Option<StringId>,
    /// In the order of their ids.
    joins: Vec<Join>,
    joined_pieces: Vec<Piece>,
    long_strings: Vec<(Value, Text)>,
    /// A Date is a string in templates, and must be the Date again for the caller's functions. Each
    /// ISO string is kept alive here, so that its address identifies it.
    dates: FxHashMap<*const u8, (Arc<str>, Handle)>,
}

struct Join {
    whole: Text,
    pieces: Range<usize>,
    is_flat: bool,
    characters: Option<u32>,
}

impl Texts {
    fn join_of(&self, string: StringId) -> Option<usize> {
        let StringPlace::Made(_) = string.place() else {
            return None;
        };
        self.joins
            .binary_search_by_key(&string, |join| join.whole.string)
            .ok()
    }
}

impl Context {
    fn texts(&self) -> RefMut<'_, Texts> {
        self.texts.get_or_init(Box::default).borrow_mut()
    }

    /// Copies a text in.
    pub fn load(&self, text: Text) -> Result<Value> {
        if let Some(copy) = self.kept.copy_of(text) {
            return Ok(copy);
        }
        charge_text(text.units() as usize)?;
        self.open(text)?;
        Ok(self.table.host.load_text(text))
    }

    /// Copies in a Date's ISO string, and remembers the Date behind it.
    pub fn load_date(&self, (iso, date): (Text, Handle)) -> Value {
        let loaded = self.table.host.load_text(iso);
        let text = Arc::<str>::from(loaded.as_str().unwrap_or_default());
        self.texts()
            .dates
            .insert(text.as_ptr(), (text.clone(), date));
        Value::from(text)
    }

    /// The Date that `text` was loaded from, if it was.
    pub fn date_behind(&self, text: &str) -> Option<Handle> {
        let texts = self.texts.get()?.borrow();
        texts.dates.get(&text.as_ptr()).map(|&(_, date)| date)
    }

    /// Gives the host a text of ours.
    pub fn make(&self, text: &str) -> Result<Text> {
        charge_text(text.len())?;
        if text.is_empty() {
            return Ok(Text::EMPTY);
        }
        let units = host::units(text);
        if text.len() > LONG_BYTES {
            let row = self.table.take_row();
            self.table.host.store_text(text, row);
            return Ok(Text::whole(StringPlace::Made(row), units));
        }
        let mut texts = self.texts();
        let string = *texts
            .pending_id
            .get_or_insert_with(|| StringId::of(StringPlace::Made(self.table.take_row())));
        let start = texts.pending_units;
        texts.pending.push_str(text);
        texts.pending_units += units;
        Ok(Text {
            string,
            start,
            end: start + units,
        })
    }

    /// Like [`Context::make`], for a string that may be given again.
    pub fn make_from(&self, string: &Value) -> Result<Text> {
        let text = string.as_str().unwrap_or_default();
        if text.len() <= LONG_BYTES {
            return self.make(text);
        }
        let is_it = |known: &Value| known.as_str().is_some_and(|it| std::ptr::eq(it, text));
        if let Some(&(_, made)) = self.texts().long_strings.iter().find(|it| is_it(&it.0)) {
            return Ok(made);
        }
        let made = self.make(text)?;
        let remembered = &mut self.texts().long_strings;
        remembered.truncate(REMEMBERED_LONG_STRINGS - 1);
        remembered.insert(0, (string.clone(), made));
        Ok(made)
    }

    #[inline(always)]
    fn pending_id(&self) -> Option<StringId> {
        self.texts.get()?.borrow().pending_id
    }

    /// Sends the host the texts that it does not have yet.
    #[inline]
    pub fn flush(&self) {
        let Some(texts) = self.texts.get() else {
            return;
        };
        let mut texts = texts.borrow_mut();
        if let Some(StringPlace::Made(row)) = texts.pending_id.take().map(StringId::place) {
            self.table.host.store_text(&texts.pending, row);
            texts.pending.clear();
            texts.pending_units = 0;
        }
    }

    /// Concatenates pieces.
    pub fn join(&self, pieces: &[Piece]) -> Result<Text> {
        let (mut total, mut longest) = (0_u32, Text::EMPTY);
        for piece in pieces {
            total = total.saturating_add(piece.text.units());
            if piece.text.units() > longest.units() {
                longest = piece.text;
            }
        }
        if total == 0 {
            return Ok(Text::EMPTY);
        }
        // The longest piece is free, so that a text can grow bit by bit. The others count, so that
        // it cannot double.
        let mut searched = total - longest.units();
        if let StringPlace::Given(_) = longest.string.place() {
            searched += longest.units().min(CHECKED_UNITS);
        }
        charge_growth(total as usize, 0)?;
        charge(1 + pieces.len() + (searched / UNITS_PER_SEARCH_STEP) as usize)?;

        let whole = Text::whole(StringPlace::Made(self.row_of(pieces)), total);
        let mut texts = self.texts();
        let first = texts.joined_pieces.len();
        texts.joined_pieces.extend_from_slice(pieces);
        texts.joins.push(Join {
            whole,
            pieces: first..first + pieces.len(),
            is_flat: false,
            characters: None,
        });
        drop(texts);
        if pieces.len() > PIECES_LEFT_APART {
            self.open(whole)?;
        }
        Ok(whole)
    }

    /// A row that holds the pieces as one string.
    pub fn row_of(&self, pieces: &[Piece]) -> Handle {
        if let Some(pending) = self.pending_id()
            && pieces.iter().any(|piece| piece.text.string == pending)
        {
            self.flush();
        }
        let row = self.table.take_row();
        self.table.host.join(pieces, row);
        row
    }

    /// A row that holds a text as one well-formed string.
    pub fn row_of_text(&self, text: Text) -> Result<Handle> {
        charge((text.units().min(CHECKED_UNITS) / UNITS_PER_SEARCH_STEP) as usize)?;
        self.open(text)?;
        Ok(self.row_of(&[text.into()]))
    }

    /// The pieces that a string was joined from, if it was.
    #[cfg(feature = "tools")]
    pub fn pieces_of(&self, string: StringId) -> Option<Vec<Piece>> {
        let texts = self.texts();
        Some(texts.joined_pieces[texts.joins[texts.join_of(string)?].pieces.clone()].to_vec())
    }

    /// One code unit of a string. The ends of template text, which trimming reads, are cached.
    #[inline(always)]
    pub fn code_unit(&self, string: StringId, index: u32) -> u16 {
        match self.kept.end_of(string, index) {
            Some(unit) => unit,
            None => self.table.host.code_unit(string, index),
        }
    }

    /// Readies a text for the host: sends it if it is pending, and pays for flattening a join.
    #[inline(always)]
    pub fn open(&self, text: Text) -> Result<()> {
        match text.string.place() {
            StringPlace::Made(_) => self.open_made(text.string),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn open_made(&self, string: StringId) -> Result<()> {
        if self.pending_id() == Some(string) {
            self.flush();
        }
        let mut texts = self.texts();
        let Some(index) = texts.join_of(string) else {
            return Ok(());
        };
        let join = &mut texts.joins[index];
        let was_flat = std::mem::replace(&mut join.is_flat, true);
        let flattened = if was_flat { 0 } else { join.whole.units() };
        charge((flattened / UNITS_PER_FLATTEN_STEP) as usize)
    }

    /// Whether two texts have the same characters.
    #[inline(always)]
    pub fn equals(&self, left: Text, right: Text) -> Result<bool> {
        if left.units() != right.units() {
            return Ok(false);
        }
        self.open(left)?;
        self.open(right)?;
        if left.units() >= UNITS_PER_SEARCH_STEP {
            charge((left.units() / UNITS_PER_SEARCH_STEP) as usize)?;
        }
        Ok(self.table.host.equals(left, right))
    }

    /// Whether either end of `part` is in the middle of one of the surrogate pairs of `whole`.
    pub fn splits_a_pair(&self, part: Text, whole: Text) -> bool {
        let unit = |at| self.table.host.code_unit(whole.string, at) & 0xfc00;
        let splits =
            |at| whole.start < at && at < whole.end && unit(at) == 0xdc00 && unit(at - 1) == 0xd800;
        splits(part.start) || splits(part.end)
    }

    /// Whether `needle` is short enough for [`Context::find`], whose time can grow with it.
    pub fn searches_quickly_for(needle: Text) -> bool {
        needle.units() <= 64
    }

    /// The part of `text` where `needle` first is.
    pub fn find(&self, text: Text, needle: Text) -> Result<Option<Text>> {
        self.open(text)?;
        self.open(needle)?;
        let found = self.table.host.find(text, needle);
        let searched =
            (found.unwrap_or(text.end) - text.start).saturating_mul(2 + needle.units() / 8);
        charge(1 + (searched / UNITS_PER_SEARCH_STEP) as usize)?;
        Ok(found.map(|start| text.starting_at(start).up_to(start + needle.units())))
    }

    /// The number of code points in a text.
    pub fn count_characters(&self, text: Text) -> Result<u32> {
        self.count_within(text, DEEPEST_SUM)
    }

    /// Adding up a join's pieces spares the host from flattening a text that is still growing.
    fn count_within(&self, text: Text, depth: usize) -> Result<u32> {
        let index = self.texts.get().and_then(|texts| {
            let texts = texts.borrow();
            texts
                .join_of(text.string)
                .filter(|&index| texts.joins[index].whole == text)
        });
        let Some(index) = index else {
            return self.count_by_host(text);
        };
        let (characters, pieces) = {
            let join = &self.texts().joins[index];
            (join.characters, join.pieces.clone())
        };
        let characters = match characters {
            Some(known) => known,
            None if depth == 0 || text.units() <= INDEXED_UNITS => self.count_by_host(text)?,
            None => {
                let mut sum = 0;
                for piece in pieces {
                    let piece = self.texts().joined_pieces[piece];
                    sum += self.count_within(piece.text, depth - 1)?;
                }
                sum
            }
        };
        self.texts().joins[index].characters = Some(characters);
        Ok(characters)
    }

    fn count_by_host(&self, text: Text) -> Result<u32> {
        self.open(text)?;
        charge(1 + (text.units().min(INDEXED_UNITS) / UNITS_PER_SEARCH_STEP) as usize)?;
        Ok(self.table.host.count_characters(text))
    }

    /// The first `count` code points of a text, and the rest.
    pub fn split_at(&self, text: Text, count: usize) -> Result<(Text, Text)> {
        let middle = match u32::try_from(count) {
            Ok(0) => text.start,
            Ok(count) if count < text.units() => {
                self.open(text)?;
                charge(1 + (count.min(INDEXED_UNITS) / UNITS_PER_SEARCH_STEP) as usize)?;
                self.table.host.skip_characters(text, count)
            }
            _ => text.end,
        };
        Ok((text.up_to(middle), text.starting_at(middle)))
    }

    /// A text without the spaces at its start, at its end, or both. No space is outside the Basic
    /// Multilingual Plane.
    pub fn trim(
        &self,
        mut text: Text,
        [start, end]: [bool; 2],
        is_space: fn(char) -> bool,
    ) -> Result<Text> {
        self.open(text)?;
        let (string, units) = (text.string, text.units());
        let has_space = |at| match self.table.host.code_unit(string, at) {
            0x21..0x7f => false,
            unit => char::from_u32(unit.into()).is_some_and(is_space),
        };
        while start && !text.is_empty() && has_space(text.start) {
            text.start += 1;
        }
        while end && !text.is_empty() && has_space(text.end - 1) {
            text.end -= 1;
        }
        charge(((units - text.units()) / 8) as usize).map(|()| text)
    }
}
