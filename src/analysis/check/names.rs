//! Fields, imports and methods that cannot be there, and names that are used where they cannot
//! work.

use std::ops::Range;

use super::variables::Variables;
use crate::analysis::diagnostic::Code;
use crate::analysis::visit::{Part, parts, parts_of};
use crate::analysis::written::is_variable;
use crate::builtins::methods::{INSTEAD_OF_DATE_METHODS, Methods, instead_of};
use crate::builtins::{Builtin, Effect, Gives};
use crate::error::Error;
use crate::header::Type;
use crate::host::HostValue;
use crate::lower::{Applied, Callee, Expr, ExprKind, Loop, NodeKind, Scope, Target};

/// A mistake, with its code and its place in the file.
pub type Finding = (Code, Error, Range<usize>);

const LOOP_FIELDS: [&str; 13] = [
    "index",
    "index0",
    "revindex",
    "revindex0",
    "first",
    "last",
    "length",
    "depth",
    "depth0",
    "previtem",
    "nextitem",
    "cycle",
    "changed",
];

/// A finding for each misused name in a file.
pub fn misused_names(variables: &Variables) -> Vec<Finding> {
    let mut found = Vec::new();
    for part in parts(variables.template) {
        match part {
            Part::Node(node) => match &node.kind {
                NodeKind::For(each) => found.extend(unknown_loop_fields(each)),
                NodeKind::Set(assignment) => found.extend(unknown_imports(variables, assignment)),
                NodeKind::Print(value, _) => found.extend(printed_module(variables, value)),
                _ => {}
            },
            Part::Expr(expr) => found.extend(unknown_method(variables, expr)),
        }
    }
    for expr in parts_of(&variables.template.body).filter_map(Part::expr) {
        if matches!(&expr.kind, ExprKind::Call(call) if matches!(call.callee, Callee::Super(_))) {
            let error = Error::new("`super()` works only in a block")
                .help("move it into the block whose parent's text it should print");
            found.push((Code::MisplacedTag, error, expr.span.clone()));
        }
    }
    found
}

fn unknown_loop_fields(each: &Loop) -> impl Iterator<Item = Finding> {
    parts_of(&each.body)
        .filter_map(Part::expr)
        .filter_map(|expr| {
            let (object, name) = match &expr.kind {
                ExprKind::Field(object, name) => (&**object, name.text()),
                ExprKind::Call(call) if let Callee::Method(object, name, _) = &call.callee => {
                    (object, name.text())
                }
                _ => return None,
            };
            (is_variable(object, "loop") && !LOOP_FIELDS.contains(&name)).then(|| {
                let error = unknown(format!("a loop has no `{name}`"), name, &LOOP_FIELDS);
                (Code::UnknownName, error, expr.span.clone())
            })
        })
}

fn unknown_imports(variables: &Variables, (target, import): &(Target, Expr)) -> Option<Finding> {
    let Target::Imports(names) = target else {
        return None;
    };
    let bindings = variables.module(import)?.scopes[Scope::TOP].bindings.iter();
    let exports: Vec<_> = bindings
        .filter(|binding| binding.is_exported)
        .map(|binding| binding.name.text())
        .collect();
    let mut names = names.iter().map(|(name, _)| name.text());
    let name = names.find(|name| !exports.contains(name))?;
    let reason = format!("the imported file has no macro or variable `{name}`");
    Some((
        Code::UnknownName,
        unknown(reason, name, &exports),
        import.span.clone(),
    ))
}

/// An error that suggests the nearest of `known`, or else lists them.
fn unknown(reason: String, name: &str, known: &[&str]) -> Error {
    let error = Error::new(reason).suggest(name, known.iter().copied());
    match known {
        _ if error.suggestion.is_some() => error,
        [] => error.help("define it at the top level of that file"),
        _ => error.help(&format!("it has {}", known.join(", "))),
    }
}

fn printed_module<'a>(variables: &Variables<'a>, printed: &'a Expr) -> Option<Finding> {
    matches!(variables.value(printed).kind, ExprKind::Import(_)).then(|| {
        let error = Error::new("a module is printed here")
            .help("call one of its macros, or use `include` for its text");
        (Code::LikelyMistake, error, printed.span.clone())
    })
}

fn unknown_method<'a>(variables: &Variables<'a>, expr: &'a Expr) -> Option<Finding> {
    let ExprKind::Call(call) = &expr.kind else {
        return None;
    };
    let Callee::Method(object, name, methods) = &call.callee else {
        return None;
    };
    let mut instead = instead_of(name.text());
    let lacks_it = match variables.declaration(object).map(|it| it.of_type) {
        Some(Some(Type::String)) => methods.of_string.is_none(),
        Some(Some(Type::Date)) => {
            instead = instead.or(Some(INSTEAD_OF_DATE_METHODS));
            methods.of_string.is_none()
        }
        // A subclass of Array may have methods of its own, so only JavaScript's are reported.
        Some(Some(Type::Array)) => methods.of_list.is_none() && instead.is_some(),
        Some(_) => false,
        None => match &variables.value(object).kind {
            ExprKind::List(_) => methods.of_list.is_none(),
            made => methods.of_string.or(methods.of_list).is_none() && is_string_or_list(made),
        },
    };
    lacks_it.then(|| {
        let instead = instead.unwrap_or("a filter, or one of Python's methods");
        let error = Error::new(format!("this value has no method `{}`", name.text()))
            .help(&format!("use {instead}"));
        (Code::UnknownName, error, expr.span.clone())
    })
}

/// The method of Python's that a call is certain to mean. An input of no declared type may have its
/// own.
pub fn python_method<'a>(
    variables: &Variables<'a>,
    object: &'a Expr,
    methods: &Methods,
) -> Option<&'static Builtin> {
    if let Some(declaration) = variables.declaration(object) {
        return match declaration.of_type {
            Some(Type::String) => methods.of_string,
            Some(Type::Array) => methods.of_list,
            _ => None,
        };
    }
    match &variables.value(object).kind {
        ExprKind::List(_) => methods.of_list,
        ExprKind::Dict(_) => methods.of_mapping,
        made if is_string_or_list(made) => methods.of_string.or(methods.of_list),
        _ => None,
    }
}

/// Whether an expression is certain to give a string or a list.
fn is_string_or_list(expr: &ExprKind) -> bool {
    match expr {
        ExprKind::Constant(HostValue::Text(_)) | ExprKind::Concat(_) | ExprKind::Slice(_) => true,
        // A class of the caller's may have a `format` or a `replace` of its own, but hardly one of
        // these.
        ExprKind::Call(call) if let Callee::Method(_, name, _) = &call.callee => matches!(
            name.text(),
            "split" | "splitlines" | "strip" | "lstrip" | "rstrip" | "lower" | "upper"
        ),
        ExprKind::Apply(application) if let Applied::Filter(filter) = application.function => {
            match filter.effect {
                Effect::Iterates(gives) => !matches!(gives, Gives::OneItem | Gives::Sum),
                effect => matches!(effect, Effect::ReadsText | Effect::Selects),
            }
        }
        _ => false,
    }
}
