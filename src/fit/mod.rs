//! Fitting the outputs of one call to `maxTokens`.
//!
//! All that can be dropped is put in one order, and a cut keeps the ranks up to some number. The blocks' own counts
//! give a guess at that number. Counts do not add up across joins, so the text of the cuts around it decides.

mod counter;
mod history;
mod ranking;

use crate::context::Context;
use crate::error::{Error, Limit, Result};
use crate::output::{Content, Conversation, Message, Output, Role, TagPlace};
use counter::Counter;
use ranking::Ranking;
#[cfg(feature = "tools")]
pub use ranking::losses::{Loss, Losses};

/// What is made of the outputs, which is what gets counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// One string.
    Text { is_trimmed: bool },
    /// A list of messages.
    Messages,
}

/// The outputs of one call, each with the role that its text starts in.
pub type Outputs = [(Output, Role)];

/// The search for the longest cut that fits.
pub struct Fitting<'a> {
    context: &'a Context,
    form: Form,
    counter: Counter<'a>,
    ranking: Ranking<'a>,
    max_tokens: usize,
}

impl<'a> Fitting<'a> {
    /// Ranks what the outputs hold.
    pub fn new(
        context: &'a Context,
        outputs: &'a Outputs,
        form: Form,
        max_tokens: usize,
    ) -> Result<Self> {
        let mut counter = Counter::new(context)?;
        Ok(Self {
            ranking: Ranking::new(outputs, max_tokens, &mut counter)?,
            context,
            form,
            counter,
            max_tokens,
        })
    }

    /// The last rank that fits.
    pub fn last_rank(&mut self) -> Result<usize> {
        let (max_tokens, all) = (self.max_tokens, self.ranking.last());
        let mut least = 0;
        if let Some(mut room) = max_tokens.checked_sub(self.tokens(0)?) {
            let guess = self.ranking.guess(room, &mut self.counter)?;
            let mut fitted = 0;
            let last = last_that_holds(guess, all, &mut |rank| {
                // A block that is far too long for the room that is left spares counting the whole text again.
                if rank == fitted + 1 && self.ranking.least_added(rank, &mut self.counter)? > room {
                    return Ok(false);
                }
                let left = max_tokens.checked_sub(self.tokens(rank)?);
                if let Some(left) = left {
                    (fitted, room) = (rank, left);
                }
                Ok(left.is_some())
            })?;
            if !self.loses_question(last) {
                return Ok(last);
            }
            least = last;
        }
        if self.loses_question(least) {
            least = 1 + last_that_holds(least, all, &mut |rank| {
                Ok(rank <= least || self.loses_question(rank))
            })?;
        }
        let needed = self.tokens(least)?;
        let remedy = Limit::MaxTokens.exceeded();
        let reason = format!("{needed} tokens must stay, so {}", remedy.reason);
        Err(Error::of_kind(remedy.kind.clone(), reason))
    }

    /// The outputs with nothing after this rank.
    pub fn cut(&self, last: usize) -> Vec<(Output, Role)> {
        let mut outputs = self.ranking.cut(last);
        if let Form::Text { is_trimmed: true } = self.form {
            outputs[0].0.trim(self.context);
        }
        outputs
    }

    /// The outputs with all their text, and what a cut after this rank would lose.
    #[cfg(feature = "tools")]
    pub fn uncut(&self, last: usize) -> (Vec<(Output, Role)>, Losses) {
        self.ranking.uncut(last)
    }

    /// The tag of each block that loses something in that cut, and the count of what it loses.
    pub fn dropped(&mut self, last: usize) -> Result<Vec<(TagPlace, usize)>> {
        self.ranking.dropped(last, &mut self.counter)
    }

    /// The count of a cut, as it would be sent.
    pub fn tokens(&mut self, last: usize) -> Result<usize> {
        let outputs = self.cut(last);
        if self.form != Form::Messages {
            return self.counter.count(&outputs[0].0.pieces);
        }
        let mut tokens = self.ranking.history_tokens(last);
        for message in Conversation::of(self.context, &outputs).messages {
            let Message::Written { parts, .. } = message else {
                continue;
            };
            let (mut apart, mut joined) = (0_usize, Vec::new());
            for part in parts {
                if let Content::Text(pieces) = part.content {
                    apart = apart.saturating_add(self.counter.count(&pieces)?);
                    joined.extend(&pieces[..]);
                }
            }
            // Some providers are sent the parts around a `cache` as they are, and some get them rejoined.
            tokens = tokens.saturating_add(apart.max(self.counter.count(&joined)?));
        }
        Ok(tokens)
    }

    /// Whether a cut leaves the model nothing to answer, or a message of its own to continue, where the whole does not.
    fn loses_question(&self, last: usize) -> bool {
        if self.form != Form::Messages || last == self.ranking.last() {
            return false;
        }
        let cut = Conversation::of(self.context, &self.cut(last));
        let whole = Conversation::of(self.context, self.ranking.outputs);
        cut.unmeant_prefill().is_some() || (cut.awaits_user() && !whole.awaits_user())
    }
}

/// The last number up to `most` for which `holds` does, given that it does for 0. Near `guess`, it takes two tries.
fn last_that_holds(
    guess: usize,
    most: usize,
    holds: &mut dyn FnMut(usize) -> Result<bool>,
) -> Result<usize> {
    let (mut good, mut bad) = (0, most + 1);
    let mut next = guess.max(1);
    while good + 1 < bad {
        if next <= good || next >= bad {
            next = good.midpoint(bad);
        }
        // The distance from the guess doubles, until the answer lies between two tries.
        let stride = next.abs_diff(guess).max(1);
        if holds(next)? {
            (good, next) = (next, next + stride);
        } else {
            (bad, next) = (next, next.saturating_sub(stride));
        }
    }
    Ok(good)
}
