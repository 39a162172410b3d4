//! From output and its marks to messages.

use std::mem::take;

use super::trim::{trailing_space, trim_end, trim_start};
use super::{Mark, Output, Role, Turn};
use crate::context::Context;
use crate::host::{Handle, Piece};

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
        /// Whether a `cache` tag follows it.
        cache: bool,
    },
}

/// Part of a message.
#[derive(Debug)]
pub struct Part {
    /// What it is.
    pub content: Content,
    /// Whether a `cache` tag follows it.
    pub cache: bool,
}

/// What a part of a message is.
#[derive(Debug)]
pub enum Content {
    /// Text that is not blank.
    Text(Vec<Piece>),
    /// What a `media` tag named.
    Media {
        /// The row of its URL.
        url: Handle,
        /// The row of its type.
        media_type: Option<Handle>,
    },
}

/// Builds messages from one output after another.
pub struct Conversation<'a> {
    context: &'a Context,
    pub messages: Vec<Message>,
    /// The message being written, and the text since its last part.
    role: Role,
    parts: Vec<Part>,
    text: Vec<Piece>,
    /// How many of its first pieces are known to be whitespace, so that no mark searches them again.
    blank: usize,
}

impl<'a> Conversation<'a> {
    /// No messages yet.
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            messages: Vec::new(),
            role: Role::User,
            parts: Vec::new(),
            text: Vec::new(),
            blank: 0,
        }
    }

    /// Adds the messages of a finished output, whose text starts out as that of `role`.
    pub fn add(&mut self, output: &Output, role: Role) {
        self.role = role;
        let mut used = 0;
        for (position, mark) in &output.marks {
            self.text.extend(&output.pieces[used..*position]);
            used = *position;
            match *mark {
                Mark::Role(role) => self.start_message(role),
                Mark::History(ref turns) => {
                    self.start_message(Role::User);
                    self.messages.extend(
                        turns
                            .iter()
                            .map(|&turn| Message::History { turn, cache: false }),
                    );
                }
                Mark::Media { url, media_type } => {
                    self.end_text();
                    self.parts.push(Part {
                        content: Content::Media { url, media_type },
                        cache: false,
                    });
                }
                Mark::Cache => self.mark_cache(),
            }
        }
        self.text.extend(&output.pieces[used..]);
        self.start_message(Role::User);
    }

    fn end_text(&mut self) {
        let text = take(&mut self.text);
        self.blank = 0;
        if trailing_space(self.context, &text).1.is_some() {
            self.parts.push(Part {
                content: Content::Text(text),
                cache: false,
            });
        }
    }

    /// The whitespace before the mark goes after it, so that the cached bytes do not depend on what follows.
    fn mark_cache(&mut self) {
        if let (index, Some(end)) = trailing_space(self.context, &self.text[self.blank..]) {
            let mut space = self.text.split_off(self.blank + index);
            let mut before = space[0];
            (before.text.end, space[0].text.start) = (end, end);
            self.text.push(before);
            self.parts.push(Part {
                content: Content::Text(std::mem::replace(&mut self.text, space)),
                cache: false,
            });
        }
        self.blank = self.text.len();
        let cache = match (self.parts.last_mut(), self.messages.last_mut()) {
            (Some(part), _) => Some(&mut part.cache),
            (_, Some(Message::Written { parts, .. })) => {
                parts.last_mut().map(|part| &mut part.cache)
            }
            (_, Some(Message::History { cache, .. })) => Some(cache),
            (None, None) => None,
        };
        cache.into_iter().for_each(|cache| *cache = true);
    }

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
        if !parts.is_empty() {
            self.messages.push(Message::Written {
                role: self.role,
                parts,
            });
        }
        self.role = next;
    }
}

impl Part {
    fn text(&mut self) -> Option<&mut Vec<Piece>> {
        match &mut self.content {
            Content::Text(pieces) => Some(pieces),
            Content::Media { .. } => None,
        }
    }
}
