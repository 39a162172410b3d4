//! What the message tags leave beside the text of an output.

use std::ops::Range;

use super::Output;
use crate::host::Handle;
use crate::lower::UnitId;
use crate::syntax::Lifetime;

/// What one tag has left. It is not part of the text, so no data can imitate it.
#[derive(Debug, Clone)]
pub(crate) enum Mark {
    Role(Role),
    History(Vec<Turn>),
    Media(Media),
    Cache(Lifetime),
}

/// The file and the span of a tag.
pub(crate) type TagPlace = (UnitId, Range<usize>);

/// A mark, and where it is.
pub(crate) struct PlacedMark {
    pub mark: Mark,
    /// How many pieces come before it.
    pub(super) position: usize,
    /// Whether a `{{ }}` ran between the previous mark and this one.
    pub(super) follows_value: bool,
    pub(super) tag: TagPlace,
}

impl PlacedMark {
    /// Another mark in the same place.
    pub fn with(&self, mark: Mark) -> Self {
        Self {
            mark,
            tag: self.tag.clone(),
            ..*self
        }
    }
}

/// What a `media` tag named.
#[derive(Debug, Clone, Copy)]
pub struct Media {
    /// The row of its URL, or of its bytes in base64.
    pub source: Handle,
    /// Whether it was given as bytes. Then it has a type.
    pub is_bytes: bool,
    /// The row of its type.
    pub media_type: Option<Handle>,
}

/// Whose message a template writes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// The system prompt.
    System,
    /// The user's.
    User,
    /// The model's.
    Assistant,
}

impl Role {
    /// Its name in a `role` tag and in a message.
    pub fn name(self) -> &'static str {
        ["system", "user", "assistant"][self as usize]
    }
}

/// An entry of a history.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// The row of its role.
    pub role: Handle,
    /// The row of the entry itself.
    pub raw: Handle,
    /// Whose it is, by its role.
    pub(crate) speaker: Speaker,
    /// Whether the last message up to here is the model's, which the model would continue if
    /// nothing followed.
    pub is_reply: bool,
}

/// Whose an entry of a history is, whatever its SDK calls them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Speaker {
    User,
    Model,
    Tool,
}

impl Output {
    /// Records a message tag at the current position.
    pub(crate) fn mark(&mut self, mark: Mark, tag: TagPlace) {
        self.marks.push(PlacedMark {
            mark,
            position: self.pieces.len(),
            follows_value: std::mem::take(&mut self.printed_value),
            tag,
        });
    }

    /// Whether the first message tag is `role "system"`.
    pub(crate) fn opens_with_system_role(&self) -> bool {
        self.marks
            .first()
            .is_some_and(|first| matches!(first.mark, Mark::Role(Role::System)))
    }

    /// Whether what is printed now belongs to the system message.
    pub(crate) fn is_in_system_role(&self) -> bool {
        let latest = self
            .marks
            .iter()
            .rev()
            .map(|placed| &placed.mark)
            .find(|mark| !matches!(mark, Mark::Cache(_)));
        matches!(latest, Some(Mark::Role(Role::System)))
    }
}
