//! Calls that leave out an argument which the callee cannot do without.

use super::names::{Finding, python_method};
use super::variables::Variables;
use crate::analysis::diagnostic::Code;
use crate::analysis::visit::{Part, parts_of};
use crate::analysis::written::{argument, is_undefined, is_variable, positional};
use crate::builtins::Builtin;
use crate::error::Error;
use crate::lower::{
    Applied, ArgumentList, Call, Callee, Expr, ExprKind, Function, Macro, Need, NodeKind,
};

/// A finding for each call in a file that lacks an argument.
pub fn missing_arguments(variables: &Variables) -> Vec<Finding> {
    let check = |expr| {
        let (callee, parameter) = left_out(variables, expr)?;
        let error = Error::new(format!("`{callee}` needs the argument `{parameter}`"))
            .help("add it to the call");
        Some((Code::MissingArgument, error, expr.span.clone()))
    };
    variables.expressions().filter_map(check).collect()
}

/// The name of a callee, and that of the first parameter that it needs and is not given.
type LeftOut<'a> = Option<(&'a str, &'a str)>;

fn left_out<'a>(variables: &Variables<'a>, expr: &'a Expr) -> LeftOut<'a> {
    match &expr.kind {
        ExprKind::Apply(application) => {
            let (builtin, needed) = match application.function {
                Applied::Filter(filter) => (filter, required(filter)),
                Applied::Test(test) => (test, test.parameters.len()),
                Applied::Custom(_) | Applied::Unknown(_) => return None,
            };
            left_out_of_builtin(builtin, needed, &application.arguments, 1)
        }
        ExprKind::Call(call) => left_out_of_call(variables, call),
        _ => None,
    }
}

fn left_out_of_call<'a>(variables: &Variables<'a>, call: &'a Call) -> LeftOut<'a> {
    let arguments = &call.arguments;
    match &call.callee {
        Callee::Named(variable, Function::Builtin(function), _) if is_undefined(variable) => {
            left_out_of_builtin(function, required(function), arguments, 0)
        }
        Callee::Named(variable, Function::Render(_), _) if is_undefined(variable) => {
            arguments.values.is_empty().then_some(("render", "name"))
        }
        Callee::Method(object, _, methods)
            if let Some(method) = python_method(variables, object, methods) =>
        {
            Some((
                method.name,
                first_missing(required_of_method(method), arguments)?,
            ))
        }
        callee => left_out_of_macro(variables.called_macro(callee)?, arguments),
    }
}

/// `needed` counts the parameters that must be given, and `subjects` the arguments that are written
/// before a `|` or an `is`.
fn left_out_of_builtin(
    builtin: &Builtin,
    needed: usize,
    arguments: &ArgumentList,
    subjects: usize,
) -> LeftOut<'static> {
    let parameter = match builtin.name {
        _ if arguments.has_spread => return None,
        // These take their arguments as `*`, so their tables do not name them.
        "content_tag" if positional(arguments).len() == subjects => "name",
        "cycler" if positional(arguments).len() == subjects => "items",
        "map" if arguments.values.len() == subjects => "attribute",
        _ => {
            let needed = needed.min(builtin.parameters.len());
            first_missing(&builtin.parameters[..needed], arguments)?
        }
    };
    Some((builtin.name, parameter))
}

fn left_out_of_macro<'a>(definition: &'a Macro, arguments: &ArgumentList) -> LeftOut<'a> {
    for (position, parameter) in definition.parameters.iter().enumerate() {
        let name = parameter.name.text();
        if parameter.default.is_none()
            && !is_given(arguments, position, name)
            && cannot_do_without(definition, name)
        {
            return Some((definition.name.as_ref()?.text(), name));
        }
    }
    None
}

fn first_missing(parameters: &[&'static str], arguments: &ArgumentList) -> Option<&'static str> {
    let is_missing =
        |&(position, name): &(usize, &str)| name != "*" && !is_given(arguments, position, name);
    let (_, name) = parameters.iter().copied().enumerate().find(is_missing)?;
    Some(name)
}

/// How many of its first parameters a filter or a function needs, a filter's subject among them.
fn required(builtin: &Builtin) -> usize {
    match builtin.name {
        "replace" => 3,
        "attr" | "batch" | "groupby" | "pluralize" | "rejectattr" | "selectattr" | "slice"
        | "truncate_words" => 2,
        "dict" | "joiner" | "namespace" => 0,
        _ => 1,
    }
}

/// The parameters after `self` that a method needs.
fn required_of_method(method: &Builtin) -> &'static [&'static str] {
    let count = match (method.name, method.parameters.get(1).copied()) {
        ("insert" | "replace", _) => 2,
        ("partition" | "rpartition", _)
        | (_, Some("affix" | "item" | "items" | "key" | "mapping" | "sub" | "width")) => 1,
        _ => 0,
    };
    &method.parameters[1..][..count]
}

fn is_given(arguments: &ArgumentList, position: usize, name: &str) -> bool {
    arguments.has_spread || argument(arguments, Some(position), name).is_some()
}

/// Whether a macro is certain to print a parameter, or a part of it, and never asks if it is there.
fn cannot_do_without(definition: &Macro, name: &str) -> bool {
    let may_be_missing = parts_of(&definition.body)
        .filter_map(Part::expr)
        .any(|expr| is_variable(expr, name) && matches!(expr.need, Need::Anything | Need::Truth));
    let mut before_any_set = (definition.body.nodes.iter())
        .take_while(|node| !matches!(node.kind, NodeKind::Set(_) | NodeKind::Capture(_)));
    !may_be_missing
        && before_any_set.any(|node| match &node.kind {
            NodeKind::Print(expr, _) => is_made_from(expr, name),
            NodeKind::For(each) => is_made_from(&each.items, name),
            _ => false,
        })
}

/// Whether an expression is the variable `name`, or comes of it by fields, filters and `~`.
fn is_made_from(expr: &Expr, name: &str) -> bool {
    match &expr.kind {
        ExprKind::Field(object, _) => is_made_from(object, name),
        ExprKind::Concat(parts) => parts.iter().any(|(part, _)| is_variable(part, name)),
        ExprKind::Apply(application) if let Applied::Filter(filter) = application.function => {
            !filter.takes_missing && is_made_from(&application.arguments.values[0], name)
        }
        _ => is_variable(expr, name),
    }
}
