//! The operators, with Python's rules. MiniJinja's own are private to its machine.

mod arithmetic;
mod comparison;
mod slice;

pub use arithmetic::{Arithmetic, calculate, calculate_any, negate};
pub use comparison::Comparison;
pub use slice::slice;

use crate::context;
use crate::error::Result;
use crate::host::{Piece, Text};
use crate::value::Operand;

/// The text of each operand, with `separator` between them. It stays with the host.
pub fn concatenate(operands: &[Operand], separator: Text) -> Result<Operand> {
    context::with(|context| {
        let mut pieces = Vec::<Piece>::with_capacity(2 * operands.len());
        for (index, operand) in operands.iter().enumerate() {
            if index > 0 && !separator.is_empty() {
                pieces.push(separator.into());
            }
            let text = operand.to_text(context)?;
            // Strings from this side lie end to end, so a million characters can be one piece.
            match pieces.last_mut() {
                Some(Piece { text: last, .. })
                    if (last.string, last.end) == (text.string, text.start) =>
                {
                    last.end = text.end
                }
                _ => pieces.push(text.into()),
            }
        }
        context.join(&pieces).map(Operand::from)
    })
}
