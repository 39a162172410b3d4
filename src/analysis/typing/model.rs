//! The types that declarations and JSON Schemas describe, in one form.

use indexmap::IndexMap;
use minijinja::Value;
use minijinja::value::ValueKind;
use rustc_hash::FxHashMap;

use super::json_schema;
use crate::header::{self, Declaration};
use crate::host::{HostQuery, HostValue};
use crate::value::Operand;

/// An index into [`Types`], so that a type can hold itself.
pub type TypeId = usize;

/// What a value can be.
#[derive(Clone)]
pub enum Type {
    /// Nothing is known.
    Any,
    /// Null, or not there at all.
    Absent,
    /// A string, number, boolean or date.
    Scalar(header::Type),
    /// Exactly this value.
    Literal(Value),
    /// A list, each of whose items has one of these types. A tuple has several.
    List(Vec<TypeId>),
    Object(Object),
    Union(Vec<TypeId>),
}

/// A mapping, with the fields that it is known to have.
#[derive(Clone)]
pub struct Object {
    pub fields: IndexMap<String, TypeId>,
    pub others: Others,
}

/// What is said of the fields that an object does not list.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    /// A template is not meant to read any.
    None,
    /// Nothing is said. Valibot and ArkType describe both their plain and their loose objects so.
    Unstated,
    Of(TypeId),
}

/// What a schema says of a value besides its type.
#[derive(Clone, Default)]
pub struct Notes {
    /// The `type` of a declaration, which the values of its `enum` may not show.
    pub of_type: Option<header::Type>,
    pub description: Option<String>,
    pub default: Option<Value>,
    /// A value within its format and bounds.
    pub sample: Option<Value>,
    /// Whether a caller may leave it out.
    pub is_optional: bool,
    /// The name in the option `schemas` that it was declared with.
    pub schema: Option<String>,
    /// Whether it is optional only because that schema takes a missing value.
    pub omittable: bool,
}

/// What a schema makes of a value that is left out.
#[derive(Clone, Copy, PartialEq)]
enum Omission {
    Refused,
    /// It has a default.
    Filled,
    StaysMissing,
}

/// The types of one analysis. Each schema is converted once.
pub struct Types {
    types: Vec<(Type, Notes)>,
    schemas: FxHashMap<String, TypeId>,
    omissions: FxHashMap<String, Omission>,
    /// Which of a schema's two JSON Schemas is asked for.
    side: HostQuery,
}

impl Types {
    pub const ANY: TypeId = 0;
    pub const ABSENT: TypeId = 1;

    /// For values as a caller gives them.
    pub fn given() -> Self {
        Self::new(HostQuery::InputSchema)
    }

    /// For values as a template sees them.
    pub fn validated() -> Self {
        Self::new(HostQuery::OutputSchema)
    }

    fn new(side: HostQuery) -> Self {
        Self {
            types: vec![
                (Type::Any, Notes::default()),
                (Type::Absent, Notes::default()),
            ],
            schemas: FxHashMap::default(),
            omissions: FxHashMap::default(),
            side,
        }
    }

    /// Adds a type of which nothing more is said.
    pub fn add(&mut self, new: Type) -> TypeId {
        self.add_noted(new, Notes::default())
    }

    /// Adds a type with its notes.
    pub fn add_noted(&mut self, new: Type, notes: Notes) -> TypeId {
        self.types.push((new, notes));
        self.types.len() - 1
    }

    /// Fills in a type that was added before its parts were known.
    pub fn replace(&mut self, id: TypeId, known: Type) {
        self.types[id].0 = known;
    }

    /// The type of a name in the option `schemas`. It is unknown if that offers no JSON Schema.
    pub fn of_schema(&mut self, name: &str) -> TypeId {
        if let Some(&id) = self.schemas.get(name) {
            return id;
        }
        let id = json_schema::of_option(name, self.side)
            .map_or(Self::ANY, |document| json_schema::convert(self, &document));
        self.schemas.insert(name.to_owned(), id);
        id
    }

    /// JSON Schema can call a field optional, but not a whole value, so the schema itself is tried.
    fn omission(&mut self, name: &str) -> Omission {
        if let Some(&known) = self.omissions.get(name) {
            return known;
        }
        let id = self.of_schema(name);
        let is_nullable = self.members(&[id]).contains(&Self::ABSENT);
        let output = |given: Operand| header::run_schema(name, &given, &String::new);
        let omission = match output(Operand::Host(HostValue::Missing)) {
            Err(_) => Omission::Refused,
            Ok(filled) if !filled.is_missing() => Omission::Filled,
            // A schema that lets everything through does not mean that the value is optional.
            Ok(_) if !is_nullable && output(Operand::NULL).is_ok() => Omission::Refused,
            Ok(_) => Omission::StaysMissing,
        };
        self.omissions.insert(name.to_owned(), omission);
        omission
    }

    /// The type of what passes a declaration.
    pub fn of_declaration(&mut self, declaration: &Declaration) -> TypeId {
        let mut members = match (&declaration.schema, &declaration.choices) {
            (Some(name), _) => vec![self.of_schema(name)],
            (_, Some(choices)) => choices.iter().map(|choice| self.literal(choice)).collect(),
            _ => vec![self.of_structure(declaration)],
        };
        let default = declaration.default.clone();
        let omission = match &declaration.schema {
            Some(name) if declaration.is_required() => self.omission(name),
            _ => Omission::Refused,
        };
        let omittable = omission != Omission::Refused;
        let has_default = default.as_ref().is_some_and(|value| !value.is_none());
        if omission == Omission::StaysMissing || !(declaration.is_required() || has_default) {
            members.push(Self::ABSENT);
        }
        let notes = Notes {
            of_type: declaration.of_type,
            description: declaration.description.clone(),
            default,
            sample: None,
            is_optional: omittable || !declaration.is_required(),
            omittable,
            schema: declaration.schema.clone(),
        };
        self.add_noted(Type::Union(members), notes)
    }

    fn of_structure(&mut self, declaration: &Declaration) -> TypeId {
        let structure = match declaration.of_type {
            None => return Self::ANY,
            Some(header::Type::Array) => Type::List(vec![match &declaration.items {
                Some(items) => self.of_declaration(items),
                None => Self::ANY,
            }]),
            Some(header::Type::Object) => Type::Object(Object {
                fields: (declaration.properties.iter())
                    .map(|(name, field)| (name.clone(), self.of_declaration(field)))
                    .collect(),
                others: if declaration.properties.is_empty() {
                    Others::Of(Self::ANY)
                } else {
                    Others::None
                },
            }),
            Some(scalar) => Type::Scalar(scalar),
        };
        self.add(structure)
    }

    /// The type of one value of an `enum`.
    pub fn literal(&mut self, value: &Value) -> TypeId {
        if value.is_none() {
            return Self::ABSENT;
        }
        self.add(Type::Literal(value.clone()))
    }

    /// These types and the members of the unions among them, outermost first, each once.
    fn expand(&self, ids: &[TypeId]) -> Vec<TypeId> {
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(ids.iter().rev().copied()));
        while let Some(id) = pending.pop() {
            if found.contains(&id) {
                continue;
            }
            found.push(id);
            if let Type::Union(members) = &self[id] {
                pending.extend(members.iter().rev());
            }
        }
        found
    }

    /// What a value of one of these types can be. None of the results is a union.
    pub fn members(&self, ids: &[TypeId]) -> Vec<TypeId> {
        let mut members = self.expand(ids);
        members.retain(|&id| !matches!(self[id], Type::Union(_)));
        members
    }

    /// The same, without [`Type::Absent`].
    pub fn present(&self, ids: &[TypeId]) -> Vec<&Type> {
        let members = self.members(ids).into_iter();
        members
            .filter(|&id| id != Self::ABSENT)
            .map(|id| &self[id])
            .collect()
    }

    /// The notes on these types, where the outermost win.
    pub fn notes(&self, ids: &[TypeId]) -> Notes {
        let all = || self.expand(ids).into_iter().map(|id| &self.types[id].1);
        Notes {
            of_type: ids.first().and_then(|&id| self.types[id].1.of_type),
            description: all().find_map(|notes| notes.description.clone()),
            default: all().find_map(|notes| notes.default.clone()),
            sample: all().find_map(|notes| notes.sample.clone()),
            is_optional: ids.iter().any(|&id| self.types[id].1.is_optional),
            omittable: ids.iter().any(|&id| self.types[id].1.omittable),
            schema: all().find_map(|notes| notes.schema.clone()),
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id].0
    }
}

impl Type {
    /// The header's word for it, if it has one.
    pub fn kind(&self) -> Option<header::Type> {
        match self {
            Self::Scalar(scalar) => Some(*scalar),
            Self::Literal(value) => match value.kind() {
                ValueKind::String => Some(header::Type::String),
                ValueKind::Number => Some(header::Type::Number),
                ValueKind::Bool => Some(header::Type::Boolean),
                _ => None,
            },
            Self::List(_) => Some(header::Type::Array),
            Self::Object(_) => Some(header::Type::Object),
            _ => None,
        }
    }
}
