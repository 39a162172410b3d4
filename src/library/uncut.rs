//! A render that leaves in what its `maxTokens` drops, and says which that is.

use super::{Messages, Request};
use crate::error::Result;
use crate::fit::{Loss, Losses};
use crate::output::{Content, Message, PartIndex};
use crate::syntax::Lifetime;

/// Messages, and the place in the report's `dropped` of whatever in them would not be sent.
pub struct Uncut {
    /// All of the messages.
    pub rendered: Messages,
    /// For each piece of each text part, in order.
    pub pieces: Vec<Loss>,
    /// For each entry of a history and each media part, in order, with its tokens.
    pub tagged: Vec<(Loss, usize)>,
    /// For each part or entry whose cache mark is dropped.
    pub marks: Vec<(PartIndex, usize)>,
}

impl From<Messages> for Uncut {
    /// Messages that lose nothing.
    fn from(rendered: Messages) -> Self {
        Self {
            rendered,
            pieces: Vec::new(),
            tagged: Vec::new(),
            marks: Vec::new(),
        }
    }
}

impl Request<'_> {
    /// [`Request::render_messages`], with nothing cut. Without `maxTokens`, there are no losses.
    pub fn render_uncut(&self) -> Result<Uncut> {
        self.losses.replace(Some(Losses::default()));
        let rendered = self.render_messages();
        let losses = self.losses.take().unwrap_or_default();
        let (mut rendered, mut pieces) = (rendered?, Vec::new());
        for message in &mut rendered.messages {
            let Message::Written { parts, .. } = message else {
                continue;
            };
            for part in parts {
                let Content::Text(text) = &mut part.content else {
                    continue;
                };
                for piece in text {
                    if let Some(&(origin, loss)) = losses.pieces.get(piece.origin.0 as usize) {
                        piece.origin = origin;
                        pieces.push(loss);
                    }
                }
            }
        }
        Ok(Uncut {
            marks: dropped_marks(&mut rendered, &losses.caches),
            rendered,
            pieces,
            tagged: losses.tagged,
        })
    }
}

/// Several `cache` tags may mark one part. Its mark is dropped only if all of them are, and
/// otherwise gets the lifetime of those that stay.
fn dropped_marks(rendered: &mut Messages, caches: &[(Loss, Lifetime)]) -> Vec<(PartIndex, usize)> {
    let tags: Vec<_> = (rendered.cached.iter().zip(caches))
        .filter_map(|(&marked, &(loss, lifetime))| Some((marked?, loss, lifetime)))
        .collect();
    let mut dropped = Vec::new();
    for together in tags.chunk_by(|one, next| one.0 == next.0) {
        let ((message, part), loss, _) = together[0];
        let staying = together.iter().filter(|(_, loss, _)| loss.is_none());
        let lifetime = staying.map(|&(.., lifetime)| lifetime).max();
        match &mut rendered.messages[message] {
            _ if lifetime.is_none() => dropped.extend(loss.map(|loss| ((message, part), loss))),
            Message::Written { parts, .. } => parts[part].cache = lifetime,
            Message::History { cache, .. } => *cache = lifetime,
        }
    }
    dropped
}
