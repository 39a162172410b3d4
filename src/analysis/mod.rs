//! What can be known about a tree without rendering it. `pkg-template/tools/types.ts` describes each result.

mod arguments;
mod check;
mod choices;
mod cycles;
mod diagnostic;
mod infer;
mod inspect;
mod lints;
mod message_tags;
mod names;
mod outline;
mod shape;
mod trace;
mod typing;
mod unrendered;
mod unused;
mod variables;
mod variant_names;
mod visit;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

pub use check::{check, try_example};
pub use choices::choices;
pub use diagnostic::Diagnostic;
pub use inspect::inspect;
pub use outline::{outline, vocabulary};
pub use trace::traced;
pub use typing::{check_types, unpassed_inputs};

use crate::host::{HostValue, Outgoing};
use crate::library::Library;
use crate::lower::{Catalog, Expr, ExprKind, Unit};
use crate::syntax::Ending;
use crate::tree::{File, Tree};
use crate::value::Operand;

/// A file, as the results name it.
#[derive(Debug, Clone, PartialEq, Serialize)]
struct FileRef {
    path: String,
    root: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

impl From<&File> for FileRef {
    fn from(file: &File) -> Self {
        Self {
            path: file.path.to_string(),
            root: file.root,
            variant: file.variant().map(str::to_owned),
        }
    }
}

/// Whether a file is one that a call can render directly.
fn is_entry(file: &File) -> bool {
    file.template().is_some() && (!file.is_partial() || file.is_default_system())
}

/// The unit that stands for a file, where it does not matter how its end is read.
fn unit_of<'a>(catalog: &'a Catalog, file: &File) -> &'a Unit {
    catalog.unit_for(file, Ending::Inline)
}

/// The text of a string literal.
fn literal(expr: &Expr) -> Option<String> {
    let ExprKind::Constant(text @ HostValue::Text(_)) = expr.kind else {
        return None;
    };
    Operand::Host(text)
        .to_value()
        .ok()
        .map(|text| text.to_string())
}

/// The files that compete for the place of `file`, the one that wins first.
fn twins<'t>(tree: &'t Tree, file: &File) -> Vec<&'t File> {
    match file.template() {
        Some((name, kind)) => tree.named(name, kind),
        None => tree.at(&file.plain),
    }
}

/// Whether a file of an earlier root stands in this one's place.
fn is_overridden(catalog: &Catalog, file: &File) -> bool {
    let twins = twins(&catalog.tree, file);
    twins.iter().any(|other| other.root < file.root)
}

/// The prompt and then the system prompt of a name, as far as templates give them.
fn winners<'a>(library: &'a Library, name: &str) -> Vec<&'a Unit> {
    let (catalog, plan) = (&library.catalog, library.plan(name));
    let system = match &plan.system {
        Ok(None) if plan.system_role(catalog).is_none() => &plan.default_system,
        own => own,
    };
    [&plan.prompt, system]
        .into_iter()
        .filter_map(|winner| Some(catalog.unit(winner.clone().ok()??)))
        .collect()
}

impl Serialize for Outgoing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Undefined | Self::Null | Self::Returning(_) => serializer.serialize_unit(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::SafeInteger(integer) => integer.as_i64().serialize(serializer),
            Self::BigInt(digits) => digits.serialize(serializer),
            Self::Text(text) => text.as_str().serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Object(fields) => serialize_fields(fields, serializer),
        }
    }
}

/// As an object. Assigning `__proto__` would change its prototype, so that name is left out.
fn serialize_fields<S: Serializer>(
    fields: &[(String, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    for (name, value) in fields.iter().filter(|(name, _)| name != "__proto__") {
        object.serialize_entry(name, value)?;
    }
    object.end()
}
