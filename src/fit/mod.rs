//! Fitting the outputs of one call to `maxTokens`.
//!
//! `ranking` puts all that can be dropped in one order, and a *cut* keeps the ranks up to some
//! number. Adding up the counts of the blocks gives a guess at that number. A tokenizer counts
//! joined text differently, so the cuts around the guess are then counted as they would be sent.

mod counter;
mod exchanges;
mod history;
mod ranking;

use crate::context::Context;
use crate::error::{Error, Kind, Limit, Result};
use crate::output::{Content, Conversation, Message, Output, Role, TagPlace};
use counter::Counter;
use ranking::Ranking;
#[cfg(feature = "tools")]
pub use ranking::losses::{Loss, Losses};

/// In place of the usual advice to use `priority` blocks, where the text that must stay is in one.
const QUESTION_MUST_STAY: &str = "the `maxTokens` limit was exceeded: raise it, or shorten the \
    user's last turn or what outranks it, since the model needs that turn to answer";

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
    ///
    /// # Errors
    /// If no cut fits, or none that leaves the model something to answer.
    pub fn last_rank(&mut self) -> Result<usize> {
        let last = match self.max_tokens.checked_sub(self.tokens(0)?) {
            Some(room) => self.last_that_fits(room)?,
            None => return Err(self.too_long(0)?),
        };
        if self.loses_question(last) {
            return Err(self.too_long(last)?);
        }
        Ok(last)
    }

    /// Searches the ranks, given that rank 0 fits and leaves `room`.
    fn last_that_fits(&mut self, mut room: usize) -> Result<usize> {
        let guess = self.ranking.guess(room, &mut self.counter)?;
        let mut fitted = 0;
        last_that_holds(guess, self.ranking.last(), &mut |rank| {
            // If the next block alone is far too long, the whole text need not be counted again.
            if rank == fitted + 1 && self.ranking.least_added(rank, &mut self.counter)? > room {
                return Ok(false);
            }
            let left = self.max_tokens.checked_sub(self.tokens(rank)?);
            if let Some(left) = left {
                (fitted, room) = (rank, left);
            }
            Ok(left.is_some())
        })
    }

    /// The error for a budget that has no room beyond `rank`. It counts the shortest cut that
    /// could be sent.
    fn too_long(&mut self, mut rank: usize) -> Result<Error> {
        let exceeded = Limit::MaxTokens.exceeded();
        let mut advice = &*exceeded.reason;
        if self.loses_question(rank) {
            rank = 1 + last_that_holds(rank, self.ranking.last(), &mut |later| {
                Ok(later <= rank || self.loses_question(later))
            })?;
            advice = QUESTION_MUST_STAY;
        }
        let needed = self.tokens(rank)?;
        let noun = if needed == 1 { "token" } else { "tokens" };
        let reason = format!("{needed} {noun} must stay, so {advice}");
        Ok(Error::of_kind(Kind::Limit(Limit::MaxTokens), reason))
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
            // Some providers are sent the parts around a `cache` as they are, and some get them
            // rejoined.
            tokens = tokens.saturating_add(apart.max(self.counter.count(&joined)?));
        }
        Ok(tokens)
    }

    /// Whether a cut leaves the model nothing to answer, or a message of its own to continue, where
    /// the whole does not.
    fn loses_question(&self, last: usize) -> bool {
        if self.form != Form::Messages || last == self.ranking.last() {
            return false;
        }
        let cut = Conversation::of(self.context, &self.cut(last));
        let whole = Conversation::of(self.context, self.ranking.outputs);
        cut.unmeant_prefill().is_some() || (cut.awaits_user() && !whole.awaits_user())
    }
}

/// The last number up to `most` for which `holds` is true, given that it is for 0. If `guess` is
/// right, that takes two tries.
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
