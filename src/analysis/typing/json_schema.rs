//! Reading a JSON Schema as a [`Type`]. What is not understood is unknown, and so is never
//! reported.

use indexmap::IndexMap;
use minijinja::Value;
use minijinja::value::ValueKind;
use rustc_hash::FxHashMap;

use super::json::{entries, field as keyword, is_mapping};
use super::model::{Notes, Object, Others, Type, TypeId, Types};
use crate::context::{self, Registry};
use crate::header;
use crate::host::HostQuery;
use crate::value::{self, Operand};

/// Deeper parts of a schema are unknown, which bounds the recursion.
const DEEPEST: usize = 64;
/// An `allOf` of unions multiplies them, and is unknown beyond this many members.
const MOST_MEMBERS: usize = 256;

/// A value of each `format` that a placeholder would not pass.
const FORMAT_SAMPLES: [(&str, &str); 6] = [
    ("date", "2025-01-31"),
    ("date-time", "2025-01-31T09:30:00Z"),
    ("email", "name@example.com"),
    ("time", "09:30:00"),
    ("uri", "https://example.com/"),
    ("uuid", "00000000-0000-4000-8000-000000000000"),
];

/// The JSON Schema of a name in the option `schemas`, if it offers one.
pub fn of_option(name: &str, side: HostQuery) -> Option<Value> {
    let schema = context::with(|context| context.configured(Registry::Schemas, name)).ok()?;
    let document = Operand::Host(schema).ask(side).ok()?;
    document.to_value().ok().filter(is_mapping)
}

/// Adds the type that a whole document describes.
pub fn convert(types: &mut Types, document: &Value) -> TypeId {
    let mut converter = Converter {
        types,
        document,
        references: FxHashMap::default(),
        depth: 0,
    };
    converter.reference("#")
}

struct Converter<'a> {
    types: &'a mut Types,
    document: &'a Value,
    references: FxHashMap<String, TypeId>,
    depth: usize,
}

impl Converter<'_> {
    /// The type behind a `$ref`. It has its id before it is read, so that it can refer to itself.
    fn reference(&mut self, pointer: &str) -> TypeId {
        if let Some(&id) = self.references.get(pointer) {
            return id;
        }
        let id = self.types.add(Type::Any);
        self.references.insert(pointer.to_owned(), id);
        let target = pointer.strip_prefix('#').and_then(|path| {
            let mut steps = path.split('/').skip(1);
            steps.try_fold(self.document.clone(), |schema, step| {
                keyword(&schema, &step.replace("~1", "/").replace("~0", "~"))
            })
        });
        if let Some(target) = target {
            let known = self.schema(&target);
            self.types.replace(id, Type::Union(vec![known]));
        }
        id
    }

    fn schema(&mut self, schema: &Value) -> TypeId {
        if !is_mapping(schema) || self.depth == DEEPEST {
            return Types::ANY;
        }
        self.depth += 1;
        let mut parts = vec![self.own_type(schema)];
        parts.extend(text(schema, "$ref").map(|pointer| self.reference(&pointer)));
        parts.extend(self.each(schema, "allOf"));
        for name in ["anyOf", "oneOf"] {
            let members = self.each(schema, name);
            if !members.is_empty() {
                parts.push(self.types.add(Type::Union(members)));
            }
        }
        let whole = (parts.into_iter()).fold(Types::ANY, |whole, part| self.both(whole, part));
        self.depth -= 1;
        let mut members = vec![whole];
        if keyword(schema, "nullable").is_some_and(|nullable| nullable.is_true()) {
            members.push(Types::ABSENT);
        }
        let notes = Notes {
            description: text(schema, "description"),
            default: keyword(schema, "default"),
            sample: sample(schema),
            ..Notes::default()
        };
        self.types.add_noted(Type::Union(members), notes)
    }

    /// The types of a keyword's schema, or list of schemas.
    fn each(&mut self, schema: &Value, name: &str) -> Vec<TypeId> {
        let schemas = list(schema, name).into_iter().filter(is_mapping);
        schemas.map(|member| self.schema(&member)).collect()
    }

    /// What `const`, `enum` and `type` say.
    fn own_type(&mut self, schema: &Value) -> TypeId {
        let mut choices = list(schema, "enum");
        choices.extend(keyword(schema, "const"));
        let members: Vec<_> = if !choices.is_empty() {
            choices.iter().map(|it| self.types.literal(it)).collect()
        } else if keyword(schema, "type").is_none() && keyword(schema, "properties").is_some() {
            vec![self.named("object", schema)]
        } else {
            let names = list(schema, "type").into_iter();
            names
                .map(|name| self.named(&name.to_string(), schema))
                .collect()
        };
        if members.is_empty() {
            return Types::ANY;
        }
        self.types.add(Type::Union(members))
    }

    fn named(&mut self, name: &str, schema: &Value) -> TypeId {
        let named = match header::Type::named(name) {
            None if name == "null" => return Types::ABSENT,
            None => return Types::ANY,
            Some(header::Type::Object) => Type::Object(self.object(schema)),
            Some(header::Type::Array) => {
                let mut items = self.each(schema, "prefixItems");
                items.extend(self.each(schema, "items"));
                if items.is_empty() {
                    items.push(Types::ANY);
                }
                Type::List(items)
            }
            Some(scalar) => Type::Scalar(scalar),
        };
        self.types.add(named)
    }

    fn object(&mut self, schema: &Value) -> Object {
        let required = list(schema, "required");
        let properties = keyword(schema, "properties").unwrap_or_default();
        let mut fields = IndexMap::new();
        for (name, property) in entries(&properties) {
            let mut field = self.schema(&property);
            if !required.contains(&name) {
                field = self.optional(field, &property);
            }
            fields.insert(name.to_string(), field);
        }
        let others = match keyword(schema, "additionalProperties") {
            _ if keyword(schema, "patternProperties").is_some() => Others::Of(Types::ANY),
            Some(others) if others == Value::from(false) => Others::None,
            Some(others) => Others::Of(self.schema(&others)),
            None if fields.is_empty() => Others::Of(Types::ANY),
            None => Others::Unstated,
        };
        // A record whose keys are an enum lists them only here.
        if let Others::Of(each) = others {
            for name in required {
                fields.entry(name.to_string()).or_insert(each);
            }
        }
        Object { fields, others }
    }

    /// The type of a field that is not `required`. Valibot leaves out a field that has a default,
    /// and ArkType one that it cannot describe, but the template gets both.
    fn optional(&mut self, field: TypeId, schema: &Value) -> TypeId {
        let mut members = vec![field];
        if keyword(schema, "default").is_none() && schema.is_true() {
            members.push(Types::ABSENT);
        }
        let notes = Notes {
            is_optional: true,
            ..Notes::default()
        };
        self.types.add_noted(Type::Union(members), notes)
    }

    /// The type of a value that has both types. Objects pool their fields.
    fn both(&mut self, left: TypeId, right: TypeId) -> TypeId {
        if left == Types::ANY {
            return right;
        }
        if right == Types::ANY {
            return left;
        }
        let (lefts, rights) = (self.types.members(&[left]), self.types.members(&[right]));
        if lefts.len() * rights.len() > MOST_MEMBERS {
            return Types::ANY;
        }
        let mut members = Vec::new();
        for &left in &lefts {
            members.extend(rights.iter().filter_map(|&right| self.overlap(left, right)));
        }
        self.types.add(Type::Union(members))
    }

    /// The same for two types that are not unions, unless no value has both.
    fn overlap(&mut self, left: TypeId, right: TypeId) -> Option<TypeId> {
        match (self.types[left].clone(), self.types[right].clone()) {
            (Type::Object(mut pooled), Type::Object(other)) => {
                for (name, field) in other.fields {
                    let known = pooled.fields.entry(name).or_insert(field);
                    if self.types.notes(&[*known]).is_optional {
                        *known = field;
                    }
                }
                if pooled.others == Others::None || matches!(other.others, Others::Of(_)) {
                    pooled.others = other.others;
                }
                Some(self.types.add(Type::Object(pooled)))
            }
            (Type::Absent, Type::Absent) => Some(left),
            (Type::Absent, _) | (_, Type::Absent) => None,
            (Type::Any, _) | (_, Type::Any) => Some(Types::ANY),
            (_, Type::Literal(_)) => Some(right),
            _ => Some(left),
        }
    }
}

/// A value that meets the schema's format or bounds, if it has any.
fn sample(schema: &Value) -> Option<Value> {
    if let Some(example) = list(schema, "examples").into_iter().next() {
        return Some(example);
    }
    if let Some(format) = text(schema, "format") {
        let (_, sample) = FORMAT_SAMPLES.iter().find(|(name, _)| *name == format)?;
        return Some((*sample).into());
    }
    // Zod bounds every integer by the safe range.
    let bound = |name| value::as_float(&keyword(schema, name)?).filter(|it| it.abs() < 1e15);
    let low = bound("minimum").or(bound("exclusiveMinimum"));
    let high = bound("maximum").or(bound("exclusiveMaximum"));
    let number = match (low, high) {
        (Some(low), Some(high)) if high - low <= 1.0 => {
            bound("minimum").unwrap_or(low.midpoint(high))
        }
        (Some(low), _) => low + 1.0,
        (None, high) => high? - 1.0,
    };
    Some(number.into())
}

fn text(schema: &Value, name: &str) -> Option<String> {
    let setting = keyword(schema, name).filter(|setting| setting.kind() == ValueKind::String)?;
    Some(setting.to_string())
}

/// A keyword's list, or its one value.
fn list(schema: &Value, name: &str) -> Vec<Value> {
    match keyword(schema, name) {
        Some(setting) if value::is_list(&setting) => value::items(&setting).unwrap_or_default(),
        setting => Vec::from_iter(setting),
    }
}
