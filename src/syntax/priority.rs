//! The `priority` tag. MiniJinja has no custom tags, so its parser is shown
//! `{% autoescape __priority(1) %}`.

use minijinja::machinery::Span;
use minijinja::machinery::ast::{AutoEscape, Call, Expr};

use super::Syntax;

/// What the parser is shown for `priority`.
pub(super) const OPENING: &str = "autoescape __priority(";
/// The same for `endpriority`.
pub(super) const CLOSING: &str = "endautoescape";

/// The call that holds a `priority` tag's arguments, if that is the tag behind `block`.
pub fn priority_behind<'b, 'a>(block: &'b AutoEscape<'a>) -> Option<&'b Call<'a>> {
    match &block.enabled {
        Expr::Call(call) if matches!(&call.expr, Expr::Var(name) if name.id == "__priority") => {
            Some(call)
        }
        _ => None,
    }
}

impl Syntax<'_> {
    /// What the file says where the parser reads `keyword`, at `start` in the parsed text.
    pub(super) fn as_written<'k>(&self, keyword: &'k str, start: usize) -> &'k str {
        let written = self.source.text.get(self.offset(start)..);
        ["priority", "endpriority"]
            .into_iter()
            .find(|tag| {
                keyword.ends_with("autoescape") && written.is_some_and(|it| it.starts_with(tag))
            })
            .unwrap_or(keyword)
    }

    /// Whether `endpriority` is what closes an `autoescape` statement of the parser's.
    pub fn ends_with_priority(&self, statement: Span) -> bool {
        self.as_written(CLOSING, statement.end_offset as usize - CLOSING.len()) != CLOSING
    }
}
