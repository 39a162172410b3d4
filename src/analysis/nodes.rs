//! What templates do with their inputs: a tree with one node for each value that they reach.
//!
//! Inference grows the tree, and the other analyses read it.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use minijinja::Value;
use serde::Serialize;

use crate::header::{Declaration, Type};
use crate::source::Source;

/// An index into [`Nodes`].
pub type NodeId = usize;

/// The inputs as a whole.
pub const ROOT: NodeId = 0;

/// The way from a value to another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Edge {
    Field(String),
    Items,
    Values,
    Returns,
}

/// A place among the arguments of one of the caller's filters.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct FilterArgument {
    pub filter: String,
    /// The subject is at 0. Keywords share the object that follows the positional arguments.
    pub position: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyword: Option<String>,
}

/// Whether a value is printed with no guard of its own. Of several places, the greatest counts.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Printed {
    #[default]
    Never,
    /// Only under a condition on another part of the same input. That may pick the members of a
    /// union in which the value is never null.
    WhenNarrowed,
    Freely,
}

/// What is known of one part of the inputs.
#[derive(Default)]
pub struct Node {
    parent: NodeId,
    /// How many edges lead here from the root.
    pub depth: usize,
    pub children: IndexMap<Edge, NodeId>,
    /// Each place where it goes to one of the caller's filters. The place has a node of its own,
    /// which is `required` if no condition can keep some of the values from the filter.
    pub filters: IndexMap<FilterArgument, NodeId>,
    pub printed: Printed,
    /// Whether it is given to a `history` tag.
    pub history: bool,
    /// Whether every render needs it, given its parent.
    pub required: bool,
    /// Whether a template tests for it.
    pub guarded: bool,
    /// Whether a recursion goes on with it, so that it has the shape of an ancestor.
    pub recursive: bool,
    /// The type that its use suggests.
    pub likely: Option<Type>,
    /// The type to assume if nothing else suggests one.
    pub fallback: Option<Type>,
    /// Whether a template asks for its truth.
    pub is_condition: bool,
    /// Whether a template uses more of it than its truth, as by giving it to a filter.
    pub is_data: bool,
    /// Good samples of it, such as the literals that it is compared with.
    pub examples: Vec<Value>,
    /// Its entry in a header.
    pub declared: Option<Declaration>,
    /// What the declarations and schemas say of it, once `inspect` has asked.
    pub described: Option<Described>,
    /// Whether a template asks what type it has, as with `is string`.
    pub is_type_tested: bool,
    /// The literals that a template looks for in it, as with `"nick" in user`.
    pub sought: Vec<String>,
    /// Where an input is first read.
    pub first_use: Option<(Rc<Source>, Range<usize>)>,
}

/// What is declared of one value, without its parts.
pub struct Described {
    pub of_type: Option<Type>,
    /// The values that it is limited to. It is empty if there is no such limit.
    pub choices: Vec<Value>,
    pub description: Option<String>,
    pub default: Option<Value>,
    /// Its name in the option `schemas`.
    pub schema: Option<String>,
    /// Whether that schema lets it be left out.
    pub omittable: bool,
}

/// The inputs as a tree, which inference grows from [`ROOT`].
pub struct Nodes {
    nodes: Vec<Node>,
    /// Whether some of the templates could not be followed.
    pub open: bool,
}

impl Nodes {
    /// A tree of the root alone.
    pub fn new() -> Self {
        Self {
            nodes: vec![Node {
                required: true,
                likely: Some(Type::Object),
                ..Node::default()
            }],
            open: false,
        }
    }

    /// The node along `edge`, which is added if it is new.
    pub fn child(&mut self, parent: NodeId, edge: Edge) -> NodeId {
        let (fresh, depth) = (self.nodes.len(), self[parent].depth + 1);
        let id = *self[parent].children.entry(edge).or_insert(fresh);
        if id == fresh {
            self.nodes.push(Node {
                parent,
                depth,
                ..Node::default()
            });
        }
        id
    }

    /// The node for giving `parent` to a filter, which is added if it is new.
    pub fn filter_place(&mut self, parent: NodeId, argument: FilterArgument) -> NodeId {
        let fresh = self.nodes.len();
        let id = *self[parent].filters.entry(argument).or_insert(fresh);
        if id == fresh {
            self.nodes.push(Node {
                parent,
                ..Node::default()
            });
        }
        id
    }

    /// The input that a node is, or is a part of.
    pub fn input_of(&self, mut id: NodeId) -> NodeId {
        while self[id].parent != ROOT {
            id = self[id].parent;
        }
        id
    }

    /// Whether `inner` is reached through `outer`.
    pub fn is_below(&self, mut inner: NodeId, outer: NodeId) -> bool {
        while inner != ROOT {
            inner = self[inner].parent;
            if inner == outer {
                return true;
            }
        }
        false
    }

    /// A node's parent, and the edge from there. The root has none.
    pub fn origin(&self, id: NodeId) -> Option<(NodeId, &Edge)> {
        let parent = self[id].parent;
        let (edge, _) = self[parent]
            .children
            .iter()
            .find(|&(_, &child)| child == id)?;
        Some((parent, edge))
    }

    /// How a message names a node, such as `docs[].title`.
    pub fn path(&self, id: NodeId) -> String {
        match self.origin(id) {
            None => String::new(),
            Some((ROOT, Edge::Field(name))) => name.clone(),
            Some((parent, Edge::Field(name))) => format!("{}.{name}", self.path(parent)),
            Some((parent, Edge::Items | Edge::Values)) => format!("{}[]", self.path(parent)),
            Some((parent, Edge::Returns)) => format!("{}()", self.path(parent)),
        }
    }

    /// The node of a field, if a template reads or declares it.
    pub fn field(&self, id: NodeId, name: &str) -> Option<NodeId> {
        let edge = Edge::Field(name.to_owned());
        self[id].children.get(&edge).copied()
    }

    /// A node's named children.
    pub fn fields(&self, id: NodeId) -> impl Iterator<Item = (&str, NodeId)> {
        self[id]
            .children
            .iter()
            .filter_map(|(edge, &child)| match edge {
                Edge::Field(name) => Some((name.as_str(), child)),
                _ => None,
            })
    }
}

impl std::ops::Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}
