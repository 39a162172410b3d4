//! What can be known about a tree without rendering it. `pkg-template/tools/types.ts` describes each result.

mod arguments;
mod check;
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
mod variables;
mod visit;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

pub use check::{check, try_example};
pub use diagnostic::Diagnostic;
pub use inspect::inspect;
pub use outline::{outline, vocabulary};
pub use trace::traced;
pub use typing::check_types;

use crate::host::{HostValue, Outgoing};
use crate::lower::{Catalog, Expr, ExprKind, Unit};
use crate::syntax::Ending;
use crate::tree::File;
use crate::value::Operand;

/// A file, as the results name it.
#[derive(Debug, Clone, PartialEq, Serialize)]
struct FileRef {
    path: String,
    root: i32,
}

impl From<&File> for FileRef {
    fn from(file: &File) -> Self {
        Self {
            path: file.path.to_string(),
            root: file.root,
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

/// Whether a file of an earlier root stands in this one's place.
fn is_overridden(catalog: &Catalog, file: &File) -> bool {
    match file.template() {
        Some((name, kind)) => catalog
            .tree
            .named(name, kind)
            .iter()
            .any(|other| other.root < file.root),
        None => catalog
            .tree
            .at(&file.path)
            .iter()
            .any(|other| other.root < file.root),
    }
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
