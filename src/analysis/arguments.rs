//! Calls that leave out an argument which the callee cannot do without.

use super::diagnostic::Code;
use super::lints::is_undefined;
use super::names::{Finding, python_method};
use super::variables::Variables;
use super::visit::{Part, parts_of};
use crate::builtins::Builtin;
use crate::error::Error;
use crate::lower::{
    Applied, ArgumentList, Callee, Expr, ExprKind, Function, Macro, Need, NodeKind,
};

/// Each such call in a file.
pub fn missing_arguments(variables: &Variables) -> Vec<Finding> {
    let check = |expr| {
        let (callee, parameter) = left_out(variables, expr)?;
        let error = Error::new(format!("`{callee}` needs the argument `{parameter}`"))
            .help("add it to the call");
        Some((Code::MissingArgument, error, expr.span.clone()))
    };
    variables.expressions().filter_map(check).collect()
}

/// The callee's name, and that of the first parameter that it needs and is not given.
fn left_out<'a>(variables: &Variables<'a>, expr: &'a Expr) -> Option<(&'a str, &'a str)> {
    let (builtin, count, arguments) = match &expr.kind {
        ExprKind::Apply(application) => match application.function {
            Applied::Filter(filter) => (filter, required(filter), &application.arguments),
            Applied::Test(test) => (test, test.parameters.len(), &application.arguments),
            Applied::Custom(_) | Applied::Unknown(_) => return None,
        },
        ExprKind::Call(call) => match &call.callee {
            Callee::Named(variable, Function::Builtin(function), _) if is_undefined(variable) => {
                (*function, required(function), &call.arguments)
            }
            Callee::Named(variable, Function::Render(_), _) if is_undefined(variable) => {
                return call
                    .arguments
                    .values
                    .is_empty()
                    .then_some(("render", "name"));
            }
            Callee::Method(object, _, methods)
                if let Some(method) = python_method(variables, object, methods) =>
            {
                let mut parameters = required_of_method(method).iter().enumerate();
                let (_, name) = parameters
                    .find(|&(position, name)| !is_given(&call.arguments, position, name))?;
                return Some((method.name, name));
            }
            callee => {
                let definition = variables.called_macro(callee)?;
                let mut parameters = definition.parameters.iter().enumerate();
                let (_, parameter) = parameters.find(|(position, parameter)| {
                    let name = parameter.name.text();
                    parameter.default.is_none()
                        && !is_given(&call.arguments, *position, name)
                        && cannot_do_without(definition, name)
                })?;
                return Some((definition.name.as_ref()?.text(), parameter.name.text()));
            }
        },
        _ => return None,
    };
    // These take their arguments as `*`, so their tables do not name them.
    let subject = usize::from(matches!(expr.kind, ExprKind::Apply(_)));
    let positional = arguments.values.len() - arguments.names.len();
    match builtin.name {
        _ if arguments.has_spread => return None,
        "content_tag" if positional == subject => return Some((builtin.name, "name")),
        "cycler" if positional == subject => return Some((builtin.name, "items")),
        "map" if arguments.values.len() == subject => return Some((builtin.name, "attribute")),
        _ => {}
    }
    let mut parameters = builtin.parameters.iter().take(count).enumerate();
    let (_, name) = parameters
        .find(|&(position, &name)| name != "*" && !is_given(arguments, position, name))?;
    Some((builtin.name, name))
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
    arguments.has_spread
        || position < arguments.values.len() - arguments.names.len()
        || arguments
            .names
            .iter()
            .any(|given| given.as_str() == Some(name))
}

/// Whether a macro is certain to print a parameter, or a part of it, and never asks if it is there.
fn cannot_do_without(definition: &Macro, name: &str) -> bool {
    let is_it =
        |expr: &Expr| matches!(&expr.kind, ExprKind::Variable(it) if it.name.text() == name);
    let mut reads = parts_of(&definition.body)
        .filter_map(Part::expr)
        .filter(|expr| is_it(expr));
    let prints_it = |mut expr: &Expr| loop {
        expr = match &expr.kind {
            ExprKind::Field(object, _) => object,
            ExprKind::Concat(parts) => break parts.iter().any(|(part, _)| is_it(part)),
            ExprKind::Apply(application) if matches!(application.function, Applied::Filter(it) if !it.takes_missing) => {
                &application.arguments.values[0]
            }
            _ => break is_it(expr),
        };
    };
    let before_any_set = definition
        .body
        .nodes
        .iter()
        .take_while(|node| !matches!(node.kind, NodeKind::Set(_) | NodeKind::Capture(_)));
    let mut printed = before_any_set.filter_map(|node| match &node.kind {
        NodeKind::Print(expr, _) => Some(&**expr),
        NodeKind::For(each) => Some(&each.items),
        _ => None,
    });
    reads.all(|read| !matches!(read.need, Need::Anything | Need::Truth)) && printed.any(prints_it)
}
