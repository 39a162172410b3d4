//! Splitting outputs into messages at their marks, for `renderMessages`.

use std::mem::take;

use super::trim::{is_blank, trailing_space, trim_end, trim_start};
use super::{Mark, Media, Output, Role, TagPlace, Turn};
use crate::context::Context;
use crate::host::Piece;
use crate::syntax::Lifetime;

/// One of the messages of `renderMessages`.
#[derive(Debug)]
pub enum Message {
    /// One that a template wrote.
    Written {
        /// Whose it is.
        role: Role,
        /// What it holds, which is never nothing.
        parts: Vec<Part>,
    },
    /// An entry of a history.
    History {
        /// The entry.
        turn: Turn,
        /// The lifetime of the `cache` tag that follows it, if one does.
        cache: Option<Lifetime>,
    },
}

/// Part of a message.
#[derive(Debug)]
pub struct Part {
    /// What it is.
    pub content: Content,
    /// The lifetime of the `cache` tag that follows it, if one does.
    pub cache: Option<Lifetime>,
}

/// The index of a message, and that of one of its parts. An entry of a history is its own part 0.
#[cfg(feature = "tools")]
pub type PartIndex = (usize, usize);

/// What a part of a message is.
#[derive(Debug)]
pub enum Content {
    /// Text that is not blank.
    Text(Vec<Piece>),
    /// What a `media` tag named.
    Media(Media),
}

/// A turn of the user's that was dropped for being blank.
pub(crate) struct BlankQuestion {
    /// The tag that started it, unless it opens the prompt.
    pub started_by: Option<TagPlace>,
}

/// Builds messages from one output after another.
pub struct Conversation<'a> {
    context: &'a Context,
    pub messages: Vec<Message>,
    /// The tag behind each history entry and each media part, in order.
    #[cfg(feature = "tools")]
    pub(crate) tags: Vec<TagPlace>,
    /// What each `cache` tag marks, in order. One that comes before everything marks nothing.
    #[cfg(feature = "tools")]
    pub(crate) cached: Vec<Option<PartIndex>>,
    /// The role of the message that is being written.
    role: Role,
    /// Its finished parts.
    parts: Vec<Part>,
    /// The text since its last part.
    text: Vec<Piece>,
    /// How many pieces at the start of `text` are known to be whitespace, so that no mark searches
    /// them again.
    blank: usize,
    /// Whether the template means the message to exist: a `role` tag started it, or a `{{ }}` ran
    /// in it.
    is_meant: bool,
    /// The tag that started the message.
    started_by: Option<TagPlace>,
    /// The user's latest turn, if it was blank and no other of the user's came just before it.
    blank_question: Option<BlankQuestion>,
}

impl<'a> Conversation<'a> {
    /// The messages of finished outputs, each of which has the role that its text starts in.
    pub fn of(context: &'a Context, outputs: &[(Output, Role)]) -> Self {
        let mut conversation = Self {
            context,
            messages: Vec::new(),
            #[cfg(feature = "tools")]
            tags: Vec::new(),
            #[cfg(feature = "tools")]
            cached: Vec::new(),
            role: Role::User,
            parts: Vec::new(),
            text: Vec::new(),
            blank: 0,
            is_meant: false,
            started_by: None,
            blank_question: None,
        };
        for (output, role) in outputs {
            conversation.add(output, *role);
        }
        conversation
    }

    fn add(&mut self, output: &Output, role: Role) {
        self.role = role;
        let mut used = 0;
        for placed in &output.marks {
            self.text.extend(&output.pieces[used..placed.position]);
            used = placed.position;
            self.is_meant |= placed.follows_value;
            match placed.mark {
                Mark::Role(role) => {
                    self.start_message(role);
                    self.is_meant = true;
                    self.started_by = Some(placed.tag.clone());
                }
                Mark::History(ref turns) => {
                    self.start_message(Role::User);
                    self.started_by = Some(placed.tag.clone());
                    for &turn in turns {
                        self.blank_question = None;
                        self.messages.push(Message::History { turn, cache: None });
                        #[cfg(feature = "tools")]
                        self.tags.push(placed.tag.clone());
                    }
                }
                Mark::Media(media) => {
                    #[cfg(feature = "tools")]
                    self.tags.push(placed.tag.clone());
                    self.end_text();
                    self.parts.push(Part {
                        content: Content::Media(media),
                        cache: None,
                    });
                }
                Mark::Cache(lifetime) => self.mark_cache(lifetime),
            }
        }
        self.text.extend(&output.pieces[used..]);
        self.is_meant |= output.printed_value;
        self.start_message(Role::User);
    }

    /// The user's last turn, if dropping it has left the messages ending on the assistant's.
    pub(crate) fn unmeant_prefill(&self) -> Option<&BlankQuestion> {
        let ends_on_reply = self.messages.last().is_some_and(Message::is_reply);
        self.blank_question.as_ref().filter(|_| ends_on_reply)
    }

    /// Whether the model has nothing to answer yet.
    pub(crate) fn awaits_user(&self) -> bool {
        self.messages.last().is_none_or(Message::awaits_user)
    }

    fn end_text(&mut self) {
        let text = take(&mut self.text);
        self.blank = 0;
        if !is_blank(self.context, &text) {
            self.parts.push(Part {
                content: Content::Text(text),
                cache: None,
            });
        }
    }

    /// Ends the part at a `cache` tag, and marks it. The whitespace before the tag goes after it,
    /// so that the cached bytes do not depend on what follows.
    fn mark_cache(&mut self, lifetime: Lifetime) {
        let unread = &self.text[self.blank..];
        if !is_blank(self.context, unread)
            && let (index, Some(end)) = trailing_space(self.context, unread)
        {
            let mut space = self.text.split_off(self.blank + index);
            let mut before = space[0];
            (before.text.end, space[0].text.start) = (end, end);
            self.text.push(before);
            self.parts.push(Part {
                content: Content::Text(std::mem::replace(&mut self.text, space)),
                cache: None,
            });
        }
        self.blank = self.text.len();
        #[cfg(feature = "tools")]
        self.cached.push(self.last_part());
        let cache = match (self.parts.last_mut(), self.messages.last_mut()) {
            (Some(part), _) => Some(&mut part.cache),
            (_, Some(Message::Written { parts, .. })) => {
                parts.last_mut().map(|part| &mut part.cache)
            }
            (_, Some(Message::History { cache, .. })) => Some(cache),
            (None, None) => None,
        };
        if let Some(cache) = cache {
            *cache = (*cache).max(Some(lifetime));
        }
    }

    /// The latest part or history entry, in the current message or else in the one before it.
    #[cfg(feature = "tools")]
    fn last_part(&self) -> Option<PartIndex> {
        let current = self.messages.len();
        if let Some(part) = self.parts.len().checked_sub(1) {
            return Some((current, part));
        }
        Some(match self.messages.last()? {
            Message::Written { parts, .. } => (current - 1, parts.len() - 1),
            Message::History { .. } => (current - 1, 0),
        })
    }

    /// Ends the current message, which is dropped if it is blank, and starts one in the next role.
    fn start_message(&mut self, next: Role) {
        self.end_text();
        let mut parts = take(&mut self.parts);
        if !self.context.dialect.is_jinja2() {
            if let Some(first) = parts.iter_mut().find_map(Part::text) {
                trim_start(self.context, first);
            }
            if let Some(last) = parts.iter_mut().rev().find_map(Part::text) {
                trim_end(self.context, last);
            }
        }
        let is_meant = take(&mut self.is_meant);
        if self.role == Role::User {
            if !parts.is_empty() {
                self.blank_question = None;
            } else if is_meant && self.awaits_user() {
                self.blank_question = Some(BlankQuestion {
                    started_by: self.started_by.take(),
                });
            }
        }
        if !parts.is_empty() {
            self.messages.push(Message::Written {
                role: self.role,
                parts,
            });
        }
        self.role = next;
    }
}

impl Message {
    fn is_reply(&self) -> bool {
        match self {
            Self::Written { role, .. } => *role == Role::Assistant,
            Self::History { turn, .. } => turn.is_reply,
        }
    }

    /// Whether the model has nothing to answer until the user's next turn.
    fn awaits_user(&self) -> bool {
        match self {
            Self::Written { role, .. } => *role != Role::User,
            Self::History { turn, .. } => turn.is_reply,
        }
    }
}

impl Part {
    fn text(&mut self) -> Option<&mut Vec<Piece>> {
        match &mut self.content {
            Content::Text(pieces) => Some(pieces),
            Content::Media(_) => None,
        }
    }
}
