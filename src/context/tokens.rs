//! Counting tokens, which only the caller's `countTokens` can do.

use super::Context;
use crate::error::{Result, bail};
use crate::host::{Handle, HostValue, Outgoing, Piece};

/// The option `countTokens`, for the length of a call.
#[derive(Clone, Copy)]
pub struct TokenCounter<'a> {
    context: &'a Context,
    function: Handle,
}

impl Context {
    /// The caller's counter. `user` is what the error says needs it, if there is none.
    pub(crate) fn token_counter(&self, user: &str) -> Result<TokenCounter<'_>> {
        match self.table.field_named(Handle::OPTIONS, "countTokens")? {
            HostValue::Function(function) => Ok(TokenCounter {
                context: self,
                function,
            }),
            _ => {
                bail!(
                    "`{user}` needs the option `countTokens`";
                    "pass a function that counts a text with your model's tokenizer"
                )
            }
        }
    }
}

impl TokenCounter<'_> {
    /// The tokens in the pieces, as one text.
    pub fn count(self, pieces: &[Piece]) -> Result<usize> {
        let text = Outgoing::Returning(self.context.row_of(pieces));
        let answer = self.context.table.call(self.function, vec![text]);
        match answer.map_err(|error| error.about("countTokens"))? {
            HostValue::Integer(count) if count >= 0 => Ok(count as usize),
            HostValue::Number(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => bail!("`countTokens` must return a whole number, 0 or more"),
        }
    }
}
