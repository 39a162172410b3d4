//! Whether one use of an input agrees with its type.

use minijinja::Value;

use super::examples::Examples;
use super::model::{Others, Type, Types};
use super::scope::Scope;
use crate::analysis::diagnostic::Code;
use crate::analysis::infer::{Action, Site};
use crate::analysis::nodes::{Edge, ROOT};
use crate::error::Error;
use crate::header;
use crate::resolve::language;
use crate::suggest;

/// A list of what exists stops after this many.
const MOST_LISTED: usize = 12;

/// What one prompt's types make of a use.
pub enum Verdict {
    Right,
    Unknown,
    Wrong(Fault),
}

/// What is wrong with a use.
pub struct Fault {
    pub code: Code,
    pub error: Error,
    /// Whether it is certain enough to be an error.
    pub is_certain: bool,
    /// Whether it harms this prompt even if the place suits another. A test that never passes does
    /// not.
    pub is_harmful: bool,
}

/// Compares a use with the types, or with the examples where the types say nothing.
pub fn judge(site: &Site, scope: &Scope, examples: &Examples) -> Verdict {
    match &site.action {
        Action::ReadVariable(_) => Verdict::Right,
        _ if site.nodes.is_empty() => Verdict::Unknown,
        Action::Read { name, is_needed } => match read(site, scope, name, *is_needed) {
            Verdict::Unknown if !is_needed => examples.judge(scope.nodes, &site.nodes, name),
            verdict => verdict,
        },
        Action::Compare(literal) => compare(site, scope, &scope.present(&site.nodes), literal),
        Action::Search(literal) => {
            let items = (site.nodes.iter()).flat_map(|&node| scope.along(node, &Edge::Items));
            let members = scope.types.present(&Vec::from_iter(items));
            compare(site, scope, &members, literal)
        }
        Action::Loop => iterate(site, scope),
        Action::Print => unguarded(site, scope, "is printed"),
        Action::Enter => unguarded(site, scope, "is read from"),
        Action::Use if scope.may_be_missing(site.nodes[0]) => unguarded(site, scope, "is used"),
        Action::Use => Verdict::Right,
    }
}

/// The verdict on reading the field `name`.
fn read(site: &Site, scope: &Scope, name: &str, is_needed: bool) -> Verdict {
    let (edge, node) = (Edge::Field(name.to_owned()), site.nodes[0]);
    let found: Vec<_> = (site.nodes.iter())
        .flat_map(|&node| scope.along(node, &edge))
        .collect();
    let members = scope.present(&site.nodes);
    if found == [Types::ANY] || members.is_empty() {
        return Verdict::Unknown;
    }
    if !found.is_empty() || (node == ROOT && language::INPUT_NAMES.contains(&name)) {
        return Verdict::Right;
    }
    // Under a condition that asks for the field, only that condition is reported.
    let field = scope.nodes[node].children.get(&edge);
    if field.is_some_and(|field| site.guards.contains(field)) {
        return Verdict::Unknown;
    }
    let (mut known, mut is_closed) = (Vec::new(), true);
    for member in &members {
        if let Type::Object(object) = member {
            known.extend(object.fields.keys().map(String::as_str));
            is_closed &= object.others == Others::None;
        }
    }
    if known.is_empty() && scope.nodes[node].is_type_tested {
        return Verdict::Unknown;
    }
    let path = scope.nodes.path(node);
    let mut error = Error::new(match members[0].kind() {
        _ if node == ROOT => format!("the schema of the inputs has no `{name}`"),
        Some(kind) if known.is_empty() => {
            format!(
                "`{path}` is of type {}, so it has no field `{name}`",
                kind.name()
            )
        }
        _ => format!("`{path}` has no field `{name}`"),
    });
    let meant = meant(name, &known);
    error = match meant {
        Some(_) => error.suggesting(meant),
        None if known.is_empty() => error.help("remove the field, or change the type"),
        None => error.help(&format!("declare it, or use one of {}", listed(&known))),
    };
    // A partial may ask for a variable that none of its users has needed to set yet.
    let may_be_parameter = node == ROOT && !is_needed && site.unit.file.is_partial();
    Verdict::Wrong(Fault {
        code: Code::UnknownField,
        error,
        is_certain: meant.is_some() || (is_closed && !may_be_parameter),
        is_harmful: is_needed && field.is_some_and(|&field| scope.nodes[field].required),
    })
}

/// The verdict on asking whether a value of one of the types `members` equals `literal`.
fn compare(site: &Site, scope: &Scope, members: &[&Type], literal: &Value) -> Verdict {
    if !literal.is_number() && literal.as_str().is_none_or(str::is_empty) {
        return Verdict::Unknown;
    }
    let mut choices = Vec::new();
    for member in members {
        match member {
            Type::Literal(choice) if choice == literal => return Verdict::Right,
            Type::Literal(choice) => choices.push(choice.to_string()),
            Type::Any => return Verdict::Unknown,
            _ => return Verdict::Right,
        }
    }
    if choices.is_empty() {
        return Verdict::Unknown;
    }
    let choices: Vec<_> = choices.iter().map(String::as_str).collect();
    let verb = match site.action {
        Action::Search(_) => "never holds",
        _ => "is never",
    };
    let path = scope.nodes.path(site.nodes[0]);
    let error = Error::new(format!("`{path}` {verb} {literal:?}"));
    Verdict::Wrong(Fault {
        code: Code::UnknownValue,
        error: match meant(&literal.to_string(), &choices) {
            None => error.help(&format!("use one of {}", listed(&choices))),
            meant => error.suggesting(meant),
        },
        is_certain: true,
        is_harmful: false,
    })
}

/// The verdict on a loop.
fn iterate(site: &Site, scope: &Scope) -> Verdict {
    let kinds: Option<Vec<_>> = scope
        .present(&site.nodes)
        .into_iter()
        .map(Type::kind)
        .collect();
    let Some(kinds @ [kind, ..]) = kinds.as_deref() else {
        return Verdict::Unknown;
    };
    if kinds.contains(&header::Type::Array) || kinds.contains(&header::Type::Object) {
        return Verdict::Right;
    }
    if scope.nodes[site.nodes[0]].is_type_tested {
        return Verdict::Unknown;
    }
    let path = scope.nodes.path(site.nodes[0]);
    let error = Error::new(format!(
        "the loop is over `{path}`, which is of type {}",
        kind.name()
    ));
    Verdict::Wrong(Fault {
        code: Code::NotAList,
        error: error.help(match kind {
            header::Type::String => {
                "make it an array, or use `| lines`, `| split` or, for its characters, `| list`"
            }
            header::Type::Number | header::Type::Integer => {
                "make it an array, or count with `range()`"
            }
            _ => "make it an array",
        }),
        is_certain: true,
        is_harmful: true,
    })
}

/// The verdict on a use that needs the value to be there. `action` names it in the message.
fn unguarded(site: &Site, scope: &Scope, action: &str) -> Verdict {
    if !scope.may_be_absent(site.nodes[0]) {
        return Verdict::Right;
    }
    let written = site.unit.source().quote_expression(site.span.clone());
    let path = scope.nodes.path(site.nodes[0]);
    let error = Error::new(format!("`{path}` is optional, but {action} with no guard"));
    Verdict::Wrong(Fault {
        code: Code::UnguardedOptional,
        error: error.help(&format!(
            "put it inside `{{% if {written} %}}`, or use `| default(…)`"
        )),
        is_certain: false,
        is_harmful: true,
    })
}

/// The known name that `given` is a slip for. That includes a flag with or without its `is` or
/// `has`.
pub fn meant<'a>(given: &str, known: &[&'a str]) -> Option<&'a str> {
    let stem = |name: &str| {
        let starts_word =
            |rest: &&str| rest.starts_with(|first: char| first == '_' || first.is_uppercase());
        let rest = ["is", "has"]
            .iter()
            .find_map(|verb| name.strip_prefix(verb).filter(starts_word));
        rest.unwrap_or(name).to_lowercase().replace('_', "")
    };
    let same_stem = known.iter().copied().find(|name| stem(name) == stem(given));
    same_stem.or_else(|| suggest::likely(given, known.iter().copied()))
}

fn listed(names: &[&str]) -> String {
    let distinct: indexmap::IndexSet<_> = names.iter().map(|name| format!("`{name}`")).collect();
    let more = (distinct.len() > MOST_LISTED).then(|| "…".to_owned());
    Vec::from_iter(distinct.into_iter().take(MOST_LISTED).chain(more)).join(", ")
}
