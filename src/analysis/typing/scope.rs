//! The type of each part of one prompt's inputs.

use super::model::{Others, Type, TypeId, Types};
use crate::analysis::nodes::{Edge, NodeId, Nodes, ROOT};
use crate::header;

/// The types that headers declare for the inputs.
pub struct Declared {
    pub inputs: Vec<(String, TypeId)>,
    /// The type of all inputs together.
    pub whole: Option<TypeId>,
}

impl Declared {
    /// The types of the headers that inference has met.
    pub fn of(nodes: &Nodes, types: &mut Types) -> Self {
        let mut declared =
            |node: NodeId| Some(types.of_declaration(nodes[node].declared.as_ref()?));
        Self {
            whole: declared(ROOT),
            inputs: (nodes.fields(ROOT))
                .filter_map(|(name, node)| Some((name.to_owned(), declared(node)?)))
                .collect(),
        }
    }
}

/// The inputs as one place sees them.
pub struct Scope<'a> {
    pub types: &'a Types,
    pub nodes: &'a Nodes,
    /// The declared inputs. Of two with one name, the first counts.
    pub inputs: &'a [(String, TypeId)],
    /// The type of all inputs together.
    pub whole: TypeId,
}

impl Scope<'_> {
    /// The types that a value has in the members of the unions that lead to it. Below a field that
    /// does not exist it is unknown, so that only the field is reported.
    pub fn types_of(&self, node: NodeId) -> Vec<TypeId> {
        let Some((parent, edge)) = self.nodes.origin(node) else {
            return vec![self.whole];
        };
        let mut found = self.along(parent, edge);
        if found.is_empty() {
            found.push(Types::ANY);
        }
        found
    }

    /// The types of what `edge` leads to from a value. There are none if it leads nowhere.
    pub fn along(&self, node: NodeId, edge: &Edge) -> Vec<TypeId> {
        if let (ROOT, Edge::Field(name)) = (node, edge)
            && let Some((_, id)) = self.inputs.iter().find(|(input, _)| input == name)
        {
            return vec![*id];
        }
        let members = self.present(&[node]).into_iter();
        members.flat_map(|member| step(member, edge)).collect()
    }

    /// What one of these values can be, if it is there.
    pub fn present(&self, nodes: &[NodeId]) -> Vec<&Type> {
        let ids: Vec<_> = nodes.iter().flat_map(|&node| self.types_of(node)).collect();
        self.types.present(&ids)
    }

    /// Whether a value may be null or missing. A condition may have picked a member of a union, so
    /// all must say so.
    pub fn may_be_absent(&self, node: NodeId) -> bool {
        let is_optional = |&id: &TypeId| self.types.members(&[id]).contains(&Types::ABSENT);
        // A loop over a mapping never meets the fields that were left out.
        let is_entry = matches!(self.nodes.origin(node), Some((_, Edge::Values)));
        !is_entry && self.types_of(node).iter().all(is_optional)
    }

    /// Whether a value may be missing, and not merely null, as an input that a header calls
    /// `optional` is.
    pub fn may_be_missing(&self, node: NodeId) -> bool {
        let notes = self.types.notes(&self.types_of(node));
        let is_declared_input = matches!(
            self.nodes.origin(node),
            Some((ROOT, Edge::Field(name))) if self.inputs.iter().any(|(input, _)| input == name)
        );
        notes.is_optional && notes.default.is_none() && (notes.omittable || !is_declared_input)
    }
}

/// Whether a field is one that strings, lists and Maps have without any declaration.
pub fn is_size(field: &str) -> bool {
    field == "length" || field == "size"
}

/// The types of what `edge` leads to from one member of a union.
fn step(from: &Type, edge: &Edge) -> Vec<TypeId> {
    match (from, edge) {
        (Type::Object(object), Edge::Field(name)) => {
            match (object.fields.get(name), object.others) {
                (Some(&id), _) | (None, Others::Of(id)) => vec![id],
                (None, _) if is_size(name) => vec![Types::ANY],
                (None, _) => Vec::new(),
            }
        }
        (Type::Object(object), Edge::Values) => {
            let mut values: Vec<_> = object.fields.values().copied().collect();
            match object.others {
                Others::Of(id) => values.push(id),
                _ if values.is_empty() => values.push(Types::ANY),
                _ => {}
            }
            values
        }
        (Type::List(items), Edge::Items | Edge::Values) => items.clone(),
        // Nothing is said of a bare `array`, which may be a collection with fields of its own.
        (Type::List(items), _) if items == &[Types::ANY] => vec![Types::ANY],
        (_, Edge::Field(name)) => match from.kind() {
            None | Some(header::Type::Date) => vec![Types::ANY],
            Some(header::Type::Array | header::Type::String) if is_size(name) => {
                vec![Types::ANY]
            }
            Some(_) => Vec::new(),
        },
        _ => vec![Types::ANY],
    }
}
