//! Making use of MiniJinja's spans.

use std::ops::Range;

use minijinja::machinery::Span;
use minijinja::machinery::ast::Expr;

/// The offsets of a span, in the text that the parser has read.
#[inline(always)]
pub fn range_of(span: Span) -> Range<usize> {
    span.start_offset as usize..span.end_offset as usize
}

/// The operand that an expression starts with, if it starts with one.
pub fn leftmost_operand<'e, 'a>(expr: &'e Expr<'a>) -> Option<&'e Expr<'a>> {
    match expr {
        Expr::Slice(slice) => Some(&slice.expr),
        Expr::BinOp(operation) => Some(&operation.left),
        Expr::Compare(comparison) => Some(&comparison.expr),
        Expr::IfExpr(choice) => Some(&choice.true_expr),
        Expr::Filter(filter) => filter.expr.as_ref(),
        Expr::Test(test) => Some(&test.expr),
        Expr::GetAttr(access) => Some(&access.expr),
        Expr::GetItem(access) => Some(&access.expr),
        Expr::Call(call) => Some(&call.expr),
        // `a is not b` and `a not in b` are negations whose operand comes first.
        Expr::UnaryOp(negation)
            if negation.span().start_offset >= negation.expr.span().start_offset =>
        {
            Some(&negation.expr)
        }
        _ => None,
    }
}
