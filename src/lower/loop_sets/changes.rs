//! What the value of a `set` shows of its purpose.
//!
//! Where nothing set the name before a loop, this tells a total or a flag from a variable that is
//! meant for one round.

use minijinja::machinery::ast::{BinOpKind, Expr as Ast};
use minijinja::value::ValueKind;

use crate::syntax;

/// What a `set` does to its variable, from the weakest sign that it should outlast the round to the
/// strongest.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It has no use for the old value.
    #[default]
    Replaces,
    /// It makes it `""` or 0.
    Empties,
    /// It makes it `none`.
    Clears,
    /// It makes it `true` or `false`.
    Flags,
    /// It has the old value as a default, as in `item.tone | default(tone)`.
    Overrides,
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
            Ast::Const(constant) if constant.value.is_none() => Self::Clears,
            Ast::Const(constant) if !constant.value.is_true() => Self::Empties,
            Ast::Var(variable) if variable.id == name => Self::Keeps,
            Ast::Filter(filter) if let Some(subject) = &filter.expr => {
                let is_default = matches!(filter.name, "default" | "d");
                let keeps_amount = is_default || matches!(filter.name, "int" | "float");
                let fallback = filter.args.first().map(syntax::argument_value);
                match Self::of(name, subject) {
                    Self::Keeps if !keeps_amount => Self::Replaces,
                    Self::Replaces
                        if is_default
                            && matches!(fallback, Some(Ast::Var(it)) if it.id == name) =>
                    {
                        Self::Overrides
                    }
                    change => change,
                }
            }
            Ast::IfExpr(choice) => {
                let otherwise = choice.false_expr.as_ref().map(|it| Self::of(name, it));
                let mut change =
                    Self::of(name, &choice.true_expr).max(otherwise.unwrap_or_default());
                each_compared(&choice.test_expr, &mut |compared, against| {
                    if compared == name && against == Against::Varying && change == Self::Keeps {
                        change = Self::Extends;
                    }
                });
                change
            }
            Ast::BinOp(operation) => {
                let (left, right) = (&operation.left, &operation.right);
                match (
                    Self::of(name, left).max(Self::of(name, right)),
                    operation.op,
                ) {
                    (change, _) if change < Self::Keeps => Self::Replaces,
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

    /// Whether it gives a value that stands for "nothing yet".
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empties | Self::Clears | Self::Flags)
    }

    /// Whether a round only falls back on the value that `start` gave the variable before the loop.
    pub fn falls_back_on(self, start: Self) -> bool {
        match self {
            // `last = item or last` from `none`, and `seen = seen or item` from `false`, are meant
            // to carry over.
            Self::Overrides => start != Self::Clears,
            Self::Keeps => !matches!(start, Self::Clears | Self::Flags),
            _ => false,
        }
    }
}

/// What a condition holds a variable against.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    /// A constant, or a test such as its truth.
    Constant,
    Varying,
}

/// Tells `note` each variable that a condition depends on.
pub fn each_compared(test: &Ast, note: &mut dyn FnMut(&str, Against)) {
    let mut note_root = |side, against| root(side).into_iter().for_each(|name| note(name, against));
    match test {
        Ast::UnaryOp(negation) => each_compared(&negation.expr, note),
        Ast::BinOp(both) if matches!(both.op, BinOpKind::ScAnd | BinOpKind::ScOr) => {
            each_compared(&both.left, note);
            each_compared(&both.right, note);
        }
        Ast::BinOp(comparison) => {
            let against = match (&comparison.left, &comparison.right) {
                (Ast::Const(_), _) | (_, Ast::Const(_)) => Against::Constant,
                _ => Against::Varying,
            };
            note_root(&comparison.left, against);
            note_root(&comparison.right, against);
        }
        Ast::Test(test) => note_root(&test.expr, Against::Constant),
        _ => note_root(test, Against::Constant),
    }
}

/// The variable that a path or a chain of filters starts from.
pub fn root<'e>(expr: &'e Ast) -> Option<&'e str> {
    match expr {
        Ast::Var(variable) => Some(variable.id),
        Ast::GetAttr(access) => root(&access.expr),
        Ast::GetItem(access) => root(&access.expr),
        Ast::Filter(filter) => root(filter.expr.as_ref()?),
        _ => None,
    }
}

/// Nobody keeps a total of words, or of positions as in `start + loop.index`.
fn is_amount(operand: &Ast) -> bool {
    match operand {
        Ast::GetAttr(access) => !matches!(&access.expr, Ast::Var(it) if it.id == "loop"),
        _ => syntax::literal(operand).is_none(),
    }
}
