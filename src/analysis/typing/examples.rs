//! Where nothing is declared, a prompt's examples show which names its inputs have.

use minijinja::Value;

use super::json::{entries, field};
use super::verdict::{Fault, Verdict, meant};
use crate::analysis::diagnostic::Code;
use crate::analysis::nodes::{Edge, NodeId, Nodes};
use crate::error::Error;
use crate::value;

/// The inputs of each of one prompt's examples.
pub struct Examples(Vec<Value>);

impl Examples {
    /// Those of `name`, out of all examples by name and then by label.
    pub fn of(all: &Value, name: &str) -> Self {
        let labelled = value::attribute(all, name).unwrap_or_default();
        Self(values_of(&labelled))
    }

    /// A tested field is wrong if no example has it, but one has a close name.
    pub fn judge(&self, nodes: &Nodes, objects: &[NodeId], name: &str) -> Verdict {
        let values: Vec<_> = objects
            .iter()
            .flat_map(|&node| self.at(nodes, node))
            .collect();
        if values.iter().any(|object| field(object, name).is_some()) {
            return Verdict::Right;
        }
        let keys = values
            .iter()
            .flat_map(entries)
            .map(|(key, _)| key.to_string());
        // A name that the template reads too has a meaning of its own, as `docs` has beside
        // `has_docs`.
        let unread: Vec<_> = keys
            .filter(|key| nodes.fields(objects[0]).all(|(read, _)| read != key))
            .collect();
        let Some(meant) = meant(name, &Vec::from_iter(unread.iter().map(String::as_str))) else {
            return Verdict::Unknown;
        };
        Verdict::Wrong(Fault {
            code: Code::UnknownField,
            error: Error::new(format!("`{name}` is tested, but no example has it"))
                .suggesting(Some(meant)),
            is_certain: false,
            is_harmful: false,
        })
    }

    /// The values that the examples have for a part of the inputs.
    fn at(&self, nodes: &Nodes, node: NodeId) -> Vec<Value> {
        let Some((parent, edge)) = nodes.origin(node) else {
            return self.0.clone();
        };
        let step = |outer: &Value| match edge {
            Edge::Field(name) => Vec::from_iter(field(outer, name)),
            Edge::Items | Edge::Values if value::is_list(outer) => {
                value::items(outer).unwrap_or_default()
            }
            Edge::Values => values_of(outer),
            Edge::Items | Edge::Returns => Vec::new(),
        };
        self.at(nodes, parent).iter().flat_map(step).collect()
    }
}

fn values_of(object: &Value) -> Vec<Value> {
    entries(object)
        .into_iter()
        .map(|(_, value)| value)
        .collect()
}
