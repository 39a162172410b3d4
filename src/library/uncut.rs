//! A render that leaves in what its `maxTokens` drops, and says which that is.

use super::{Messages, Request};
use crate::error::Result;
use crate::fit::{Loss, Losses};
use crate::output::{Content, Message};

/// Messages, and the place in the report's `dropped` of whatever in them would not be sent.
pub struct Uncut {
    /// All of the messages.
    pub rendered: Messages,
    /// For each piece of each text part, in order.
    pub pieces: Vec<Loss>,
    /// For each entry of a history and each media part, in order, with its tokens.
    pub tagged: Vec<(Loss, usize)>,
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
            rendered,
            pieces,
            tagged: losses.tagged,
        })
    }
}
