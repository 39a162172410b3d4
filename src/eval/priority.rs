//! The `priority` tag. It notes which output it holds, and [`crate::fit`] decides what stays.

use std::ops::Range;

use super::{Evaluator, Flow};
use crate::error::{Result, bail};
use crate::lower::{Body, Expr};
use crate::syntax;
use crate::value::{Operand, as_float};

impl<'a> Evaluator<'a> {
    /// Runs a body as a block of the output.
    #[inline(never)]
    pub(super) fn prioritized(
        &mut self,
        priority: &'a Expr,
        body: &'a Body,
        span: &Range<usize>,
    ) -> Result<Flow> {
        let given = self.evaluate(priority)?;
        let priority = number(&given).map_err(|error| self.about(error, &priority.span))?;
        let tag = (self.frames.unit().id, span.clone());
        let block = self.output.open_block(priority, tag);
        let flow = self.run(body)?;
        // Asked only now, since an `extends` in the body starts a capture too.
        if self.output.captures > 0 {
            return Err(syntax::captured("priority"));
        }
        self.output.close_block(block);
        Ok(flow)
    }
}

/// A score from a database may be a decimal's instance, or a numeral in a string.
fn number(given: &Operand) -> Result<f64> {
    let value = match given.meaning()? {
        Some(meaning) => meaning.into_value(),
        None => given.to_value()?,
    };
    match as_float(&value).or_else(|| value.as_str()?.parse().ok()) {
        Some(number) if number.is_nan() => bail!("a priority cannot be NaN"),
        Some(number) => Ok(number),
        None => bail!("a priority must be a number, not {}", given.describe()),
    }
}
