//! What the value of a `set` shows of its purpose.
//!
//! Where nothing set the name before a loop, this tells a total or a flag from a variable that is meant for one round.

use minijinja::machinery::ast::{BinOpKind, Expr as Ast};
use minijinja::value::ValueKind;

use crate::syntax;

/// What a `set` does to its variable, from the weakest sign that it should outlast the round to the strongest.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It has no use for the old value.
    #[default]
    Replaces,
    /// It makes it `true` or `false`.
    Flags,
    /// It keeps the old value or a fallback, as in `tone | default("dry")`.
    Keeps,
    /// It builds on the old value in a way that may be meant for one round, as in `url ~ page`.
    Extends,
    /// It adds to the old value or subtracts from it.
    Sums,
}

impl Change {
    /// What setting `name` to `value` does.
    pub fn of(name: &str, value: &Ast) -> Self {
        match value {
            Ast::Const(constant) if constant.value.kind() == ValueKind::Bool => Self::Flags,
            Ast::Var(variable) if variable.id == name => Self::Keeps,
            Ast::Filter(filter) if let Some(subject) = &filter.expr => {
                let keeps_amount = matches!(filter.name, "default" | "d" | "int" | "float");
                match Self::of(name, subject) {
                    Self::Keeps if !keeps_amount => Self::Replaces,
                    change => change,
                }
            }
            Ast::IfExpr(choice) => {
                let otherwise = choice.false_expr.as_ref().map(|it| Self::of(name, it));
                Self::of(name, &choice.true_expr).max(otherwise.unwrap_or_default())
            }
            Ast::BinOp(operation) => {
                let (left, right) = (&operation.left, &operation.right);
                match (
                    Self::of(name, left).max(Self::of(name, right)),
                    operation.op,
                ) {
                    (Self::Replaces | Self::Flags, _) => Self::Replaces,
                    (change, BinOpKind::ScOr | BinOpKind::ScAnd) => change,
                    (Self::Keeps, BinOpKind::Add | BinOpKind::Sub)
                        if is_amount(left) && is_amount(right) =>
                    {
                        Self::Sums
                    }
                    (Self::Keeps, _) => Self::Extends,
                    (change, _) => change,
                }
            }
            _ => Self::Replaces,
        }
    }
}

/// Nobody keeps a total of words, or of positions as in `start + loop.index`.
fn is_amount(operand: &Ast) -> bool {
    match operand {
        Ast::GetAttr(access) => !matches!(&access.expr, Ast::Var(it) if it.id == "loop"),
        _ => syntax::literal(operand).is_none(),
    }
}
