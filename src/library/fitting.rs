//! The call's `maxTokens`, and what its report says of it.

use super::Request;
use crate::error::Result;
use crate::fit::{Fitting, Form, Outputs};
use crate::output::{Output, Role};

/// The token counts of a render with `maxTokens`.
pub struct TokenUsage {
    /// The count of the result.
    pub tokens: usize,
    /// In the order of the text.
    pub dropped: Vec<Dropped>,
}

/// A `priority` block that was dropped, or lost some of its history.
pub struct Dropped {
    /// The path of the file that has its tag.
    pub file: String,
    /// The tag's line, from 1.
    pub line: usize,
    /// The count of what it lost, apart from the blocks inside it.
    pub tokens: usize,
}

impl Request<'_> {
    /// The outputs, cut to `max_tokens`. What was dropped is counted only if it will be reported.
    #[inline(never)]
    pub(super) fn fit(
        &self,
        outputs: &Outputs,
        form: Form,
        max_tokens: usize,
    ) -> Result<Vec<(Output, Role)>> {
        let mut fitting = Fitting::new(self.context, outputs, form, max_tokens)?;
        let last = fitting.last_rank()?;
        let is_reported = form == Form::Messages || self.has_on_render();
        #[cfg(feature = "tools")]
        let is_reported = is_reported || self.wants_usage.get();
        if is_reported {
            let mut dropped = Vec::new();
            for ((unit, span), tokens) in fitting.dropped(last)? {
                let source = self.plan.catalog.unit(unit).source();
                dropped.push(Dropped {
                    file: source.path.to_string(),
                    line: source.position(span.start).0,
                    tokens,
                });
            }
            let tokens = fitting.tokens(last)?;
            self.usage.set(Some(TokenUsage { tokens, dropped }));
        }
        #[cfg(feature = "tools")]
        if let Some(wanted) = self.losses.borrow_mut().as_mut() {
            let (whole, losses) = fitting.uncut(last);
            *wanted = losses;
            return Ok(whole);
        }
        Ok(fitting.cut(last))
    }

    /// Finishes the result of `render` or `renderSystem`. Only a template's text is trimmed.
    #[inline(always)]
    pub(super) fn finish_text(&self, mut output: Output, is_trimmed: bool) -> Result<Output> {
        if let Some(max_tokens) = self.options.max_tokens {
            return self.fit_text(output, Form::Text { is_trimmed }, max_tokens);
        }
        if is_trimmed {
            output.trim(self.context);
        }
        Ok(output)
    }

    #[inline(never)]
    fn fit_text(&self, output: Output, form: Form, max_tokens: usize) -> Result<Output> {
        let mut fitted = self.fit(&[(output, Role::User)], form, max_tokens)?;
        Ok(fitted.swap_remove(0).0)
    }
}
