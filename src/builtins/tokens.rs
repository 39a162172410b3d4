//! `truncate_tokens`: the longest start of a text that fits a number of the caller's tokens.

use super::args::Args;
use super::helpers::omission;
use crate::context::{self, Context, TokenCounter};
use crate::error::{Result, bail};
use crate::host::{HostQuery, HostValue, Text};
use crate::value::Operand;

/// Code points in a usual token. It sets only where the search starts, and never the result.
const USUAL_TOKEN_LENGTH: usize = 5;
/// How many code points past a cut are searched for the end of a word.
const LONGEST_WORD: usize = 32;
/// How many guesses assume that tokens are spread evenly, before the search turns to halving.
const PROPORTIONAL_GUESSES: usize = 8;

/// A place to cut, in code points, and what the result would count.
#[derive(Clone, Copy)]
struct Cut {
    length: usize,
    tokens: usize,
}

struct Search<'a> {
    context: &'a Context,
    counter: TokenCounter<'a>,
    text: Text,
    omission: Text,
    most: usize,
}

/// Cuts `text` to `count` tokens, the omission included.
pub fn truncate(args: &Args) -> Result<Operand> {
    let Some(most) = args.count("count")? else {
        bail!("it needs the argument `count`")
    };
    let omission = omission(args)?;
    context::with(|context| {
        let search = Search {
            context,
            counter: context.token_counter("truncate_tokens")?,
            text: args.required("text")?.to_text(context)?,
            omission: context.make(&omission)?,
            most,
        };
        search.result().map(Operand::from)
    })
}

impl Search<'_> {
    fn result(&self) -> Result<Text> {
        let Some(too_long) = self.too_long()? else {
            return Ok(self.text);
        };
        let mut best = self.cut(0)?;
        if best.tokens > self.most {
            return Ok(Text::EMPTY);
        }
        loop {
            best = self.last_that_fits(best, too_long)?;
            // Half a word can count more than all of it.
            let word = self.cut(self.end_of_word(best.length)?)?;
            if word.tokens > self.most || word.length >= too_long.length {
                let kept = self.kept(best.length)?;
                return self.context.join(&[kept.into(), self.omission.into()]);
            }
            best = word;
        }
    }

    /// A start of the text that counts too much, or `None` if the whole fits. The rest of a long
    /// text is never counted.
    fn too_long(&self) -> Result<Option<Cut>> {
        let whole = self.text.units() as usize;
        let mut length = self
            .most
            .saturating_mul(USUAL_TOKEN_LENGTH)
            .max(LONGEST_WORD);
        loop {
            // A text can count less than its start if that ends in half a word, so count all of it.
            if length >= whole.saturating_sub(LONGEST_WORD) {
                length = whole;
            }
            let (start, rest) = self.context.split_at(self.text, length)?;
            let tokens = self.counter.count(&[start.into()])?;
            if tokens > self.most {
                return Ok(Some(Cut { length, tokens }));
            }
            if rest.is_empty() {
                return Ok(None);
            }
            length *= 2;
        }
    }

    /// A cut between `fits` and `over` that fits, while one more code point does not.
    fn last_that_fits(&self, mut fits: Cut, mut over: Cut) -> Result<Cut> {
        let mut guesses = 0;
        while let gap @ 2.. = over.length - fits.length {
            let share = if guesses < PROPORTIONAL_GUESSES {
                ((self.most - fits.tokens) as f64 + 0.5) / (over.tokens - fits.tokens) as f64
            } else {
                0.5
            };
            let cut = self.cut(fits.length + ((gap as f64 * share) as usize).max(1))?;
            if cut.tokens > self.most {
                over = cut;
            } else {
                fits = cut;
            }
            guesses += 1;
        }
        Ok(fits)
    }

    fn cut(&self, length: usize) -> Result<Cut> {
        let pieces = [self.kept(length)?.into(), self.omission.into()];
        let tokens = self.counter.count(&pieces)?;
        Ok(Cut { length, tokens })
    }

    /// The first `length` code points, without any that belong to one character with the next.
    fn kept(&self, length: usize) -> Result<Text> {
        let (with_next, _) = self.context.split_at(self.text, length + 1)?;
        match Operand::ask_about(HostQuery::LastCharacter, &[with_next.into()])? {
            Operand::Host(HostValue::Integer(start)) => {
                Ok(with_next.up_to(with_next.start + start as u32))
            }
            _ => Ok(self.context.split_at(self.text, length)?.0),
        }
    }

    /// Where the word ends that has the code point after the first `length`.
    fn end_of_word(&self, length: usize) -> Result<usize> {
        let (_, rest) = self.context.split_at(self.text, length + 1)?;
        let (next, _) = self.context.split_at(rest, LONGEST_WORD)?;
        let next = self.context.load(next)?;
        let letters = next.as_str().unwrap_or_default().chars();
        Ok(length + 1 + letters.take_while(|c| c.is_alphanumeric()).count())
    }
}
