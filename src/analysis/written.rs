//! What can be read off an expression as it is written, without following any value.

use crate::host::HostValue;
use crate::lower::{ArgumentList, Expr, ExprKind, Variable};
use crate::value::Operand;

/// The text of a string literal.
pub fn literal(expr: &Expr) -> Option<String> {
    let ExprKind::Constant(text @ HostValue::Text(_)) = expr.kind else {
        return None;
    };
    Some(Operand::Host(text).to_value().ok()?.to_string())
}

/// Whether an expression is just the variable `name`.
pub fn is_variable(expr: &Expr, name: &str) -> bool {
    matches!(&expr.kind, ExprKind::Variable(variable) if variable.name.text() == name)
}

/// Whether neither the file nor the option `globals` defines a variable.
pub fn is_undefined(variable: &Variable) -> bool {
    let resolution = variable.resolution.get();
    !variable.name.is_global && resolution.is_some_and(|it| it.slots.is_empty())
}

/// The arguments that have no name. A filter's subject is the first.
pub fn positional(arguments: &ArgumentList) -> &[Expr] {
    &arguments.values[..arguments.values.len() - arguments.names.len()]
}

/// The other arguments with their names. A `**mapping` has no name.
pub fn keywords(arguments: &ArgumentList) -> impl Iterator<Item = (Option<&str>, &Expr)> {
    let values = &arguments.values[positional(arguments).len()..];
    arguments.names.iter().map(|it| it.as_str()).zip(values)
}

/// The argument at `position`, or else the keyword `name`.
pub fn argument<'a>(
    arguments: &'a ArgumentList,
    position: Option<usize>,
    name: &str,
) -> Option<&'a Expr> {
    let by_name = || keywords(arguments).find(|&(key, _)| key == Some(name));
    position
        .and_then(|index| positional(arguments).get(index))
        .or_else(|| by_name().map(|(_, value)| value))
}
