//! The shape of the inputs, as `inspect` reports it to JavaScript.

use minijinja::Value;
use minijinja::value::ValueKind;
use serde::Serialize;

use super::nodes::{Edge, FilterArgument, Node, NodeId, Nodes, Printed, ROOT};
use crate::header::Type;
use crate::host::Outgoing;
use crate::limits::VALUE_DEPTH;
use crate::value::{self, Operand};

/// A [`Node`] and those below it. `Shape` in `pkg-template/tools/types.ts` describes the fields.
#[derive(Serialize)]
pub struct Shape {
    r#type: &'static str,
    declared: bool,
    required: bool,
    guarded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    omittable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Outgoing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#enum: Option<Outgoing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    examples: Option<Outgoing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Fields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Box<Shape>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Box<Shape>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    returns: Option<Box<Shape>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    printed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    filters: Vec<FilterArgument>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    history: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    recursive: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    open: bool,
}

#[derive(Serialize)]
struct Fields(#[serde(serialize_with = "super::serialize::as_object")] Vec<(String, Shape)>);

impl Shape {
    /// The report for a node and everything below it.
    pub fn of(nodes: &Nodes, id: NodeId) -> Self {
        let node = &nodes[id];
        let along = |edge| Some(Box::new(Self::of(nodes, *node.children.get(&edge)?)));
        let fields: Vec<_> = nodes
            .fields(id)
            .map(|(name, child)| (name.to_owned(), Self::of(nodes, child)))
            .collect();
        let declared = node.described.as_ref();
        let type_name = match declared.map(|input| input.of_type) {
            Some(Some(of_type)) => Some(of_type.name()),
            // A declaration with no type enforces none, and a guess would look as if it did.
            Some(None) if id != ROOT => None,
            _ if node.children.contains_key(&Edge::Returns) => Some("function"),
            _ => likely_type(nodes, id).map(Type::name),
        };
        Self {
            r#type: type_name.unwrap_or("any"),
            declared: declared.is_some(),
            required: node.required,
            guarded: node.guarded,
            schema: declared.and_then(|input| input.schema.clone()),
            omittable: declared.is_some_and(|input| input.omittable),
            description: declared.and_then(|input| input.description.clone()),
            default: declared.and_then(|input| copy(input.default.as_ref()?, VALUE_DEPTH)),
            r#enum: declared.and_then(|input| unless_empty(&input.choices)),
            examples: unless_empty(&node.examples),
            fields: (id == ROOT || !fields.is_empty()).then_some(Fields(fields)),
            items: along(Edge::Items),
            values: along(Edge::Values),
            returns: along(Edge::Returns),
            printed: is_printed(node),
            filters: (node.filters.iter())
                .filter(|&(_, &place)| nodes[place].required)
                .map(|(argument, _)| argument.clone())
                .collect(),
            history: node.history,
            recursive: node.recursive,
            open: id == ROOT && nodes.open,
        }
    }
}

/// The type that a value's use suggests. What is read from it says more than what is done with it.
fn likely_type(nodes: &Nodes, id: NodeId) -> Option<Type> {
    let node = &nodes[id];
    let has_fields = |id| nodes.fields(id).next().is_some();
    let items = node.children.get(&Edge::Items).copied();
    let is_mapping = node.children.contains_key(&Edge::Values)
        && (items.is_none() || node.likely == Some(Type::Object));
    if has_fields(id) || is_mapping {
        return Some(Type::Object);
    }
    // A string has items too, but they have no fields.
    if items.is_some_and(|items| node.likely != Some(Type::String) || has_fields(items)) {
        return Some(Type::Array);
    }
    let flag = (node.is_condition && !node.is_data).then_some(Type::Boolean);
    node.likely.or(node.fallback).or(flag)
}

fn is_printed(node: &Node) -> bool {
    match node.printed {
        Printed::Never => false,
        Printed::WhenNarrowed => node.required,
        Printed::Freely => true,
    }
}

/// A copy of a list, which the report leaves out if it is empty.
fn unless_empty(values: &[Value]) -> Option<Outgoing> {
    if values.is_empty() {
        return None;
    }
    copy_list(values, VALUE_DEPTH)
}

/// A value written out in full, up to `depth` levels. A schema's default is one of the caller's own
/// objects, and a report cannot refer to those as a render does.
fn copy(value: &Value, depth: usize) -> Option<Outgoing> {
    let depth = depth.checked_sub(1)?;
    match value.kind() {
        ValueKind::String => Some(Outgoing::Text(value.to_string().into())),
        ValueKind::Seq => copy_list(&value::items(value).ok()?, depth),
        ValueKind::Map => {
            let field = |(key, value): &(Value, Value)| {
                Some((value::text(key).ok()?.into_owned(), copy(value, depth)?))
            };
            let fields: Option<_> = value::pairs(value).ok()?.iter().map(field).collect();
            fields.map(Outgoing::Object)
        }
        _ => Operand::from(value).outgoing().ok(),
    }
}

fn copy_list(values: &[Value], depth: usize) -> Option<Outgoing> {
    let items: Option<_> = values.iter().map(|item| copy(item, depth)).collect();
    items.map(Outgoing::Array)
}
