//! The `priority` tag, and `autoescape`, which it looks like to the parser.

use minijinja::machinery::ast::{self, Expr as Ast, Spanned};

use super::{Lowering, MistakeKind, Need, NodeKind};
use crate::error::Error;
use crate::syntax;

impl Lowering<'_> {
    /// Lowers whichever of the two the file has.
    pub(super) fn priority_or_autoescape(&mut self, block: &Spanned<ast::AutoEscape>) {
        let (call, span) = (
            syntax::priority_behind(block),
            self.syntax.opening_tag(block.span()),
        );
        if call.is_some() != self.syntax.ends_with_priority(block.span()) {
            let error = Error::syntax("this block is closed by another's end tag");
            return self.fail(MistakeKind::Syntax, span, error);
        }
        let error = match call.map(|call| &call.args[..]) {
            None => return self.autoescape(block),
            Some(_) if self.nesting.captured => syntax::captured("priority"),
            Some([ast::CallArg::Pos(priority)]) => {
                let priority = self.expr(priority, Need::Operand);
                let body = self.body(self.nesting, &block.body);
                return self.push(NodeKind::Priority(Box::new((priority, body))), span);
            }
            Some(_) => Error::new("`priority` is written like {% priority 1 %}"),
        };
        self.fail(MistakeKind::MisplacedTag, span, error);
        self.statements(&block.body);
    }

    fn autoescape(&mut self, block: &ast::AutoEscape) {
        if !matches!(&block.enabled, Ast::Const(enabled) if !enabled.value.is_true()) {
            let error = Error::new("`autoescape` is not supported, as nothing is escaped")
                .help("use the `escape` filter");
            let span = self.syntax.extent(&block.enabled);
            self.fail(MistakeKind::Unsupported, span, error);
        }
        self.statements(&block.body);
    }
}
