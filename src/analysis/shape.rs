//! What templates do with their inputs: a tree with one node for each value that they reach.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use minijinja::Value;
use serde::Serialize;

use crate::header::{Declaration, Type};
use crate::host::Outgoing;
use crate::source::Source;
use crate::value::Operand;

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

/// The barest way in which a value is printed with no guard of its own.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Printed {
    #[default]
    Never,
    /// Under a condition on another part of the same input, which may pick the members of a union that have it.
    InSomeVariants,
    Freely,
}

/// What is known of one part of the inputs.
#[derive(Default)]
pub struct Node {
    parent: NodeId,
    /// How many edges lead here from the root.
    pub depth: usize,
    pub children: IndexMap<Edge, NodeId>,
    /// Each place where it goes to a filter has a node below this one, which is `required` if no condition can keep some
    /// of its values from there.
    filters: IndexMap<FilterArgument, NodeId>,
    pub printed: Printed,
    /// Whether it is given to a `history` tag.
    pub history: bool,
    pub required: bool,
    /// Whether a template tests for it.
    pub guarded: bool,
    pub recursive: bool,
    /// The type that its use suggests.
    pub likely: Option<&'static str>,
    /// The type to assume if nothing else suggests one.
    pub fallback: Option<&'static str>,
    /// Whether a template asks for its truth.
    pub is_condition: bool,
    /// Whether a template uses more of it than its truth, as by giving it to a filter. Then it is no mere flag.
    pub is_data: bool,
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
    pub choices: Option<Vec<Value>>,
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

/// A [`Node`] and those below it, as they are reported to JavaScript.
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
struct Fields(#[serde(serialize_with = "super::serialize_fields")] Vec<(String, Shape)>);

impl Nodes {
    /// A tree of the root alone.
    pub fn new() -> Self {
        Self {
            nodes: vec![Node {
                required: true,
                likely: Some("object"),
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
    pub fn filtered(&mut self, parent: NodeId, argument: FilterArgument) -> NodeId {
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

    /// The report for a node and everything below it.
    pub fn shape(&self, id: NodeId) -> Shape {
        let node = &self[id];
        let along = |edge| {
            node.children
                .get(&edge)
                .map(|&child| Box::new(self.shape(child)))
        };
        let fields: Vec<_> = self
            .fields(id)
            .map(|(name, child)| (name.to_owned(), self.shape(child)))
            .collect();
        let (items, values, returns) = (
            along(Edge::Items),
            along(Edge::Values),
            along(Edge::Returns),
        );
        let structure = match (&returns, fields.is_empty(), &values, &items) {
            (Some(_), ..) => Some("function"),
            (_, false, ..) | (_, _, Some(_), None) => Some("object"),
            (_, _, Some(_), _) if node.likely == Some("object") => Some("object"),
            (.., Some(items)) if node.likely != Some("string") || items.fields.is_some() => {
                Some("array")
            }
            _ => None,
        };
        let declared = node.described.as_ref();
        let declared_type = declared
            .and_then(|input| input.of_type)
            .map(|of_type| of_type.name());
        // A declaration with no type enforces none, and `declared` would make a guess look like one.
        let guess = structure
            .or(node.likely)
            .or(node.fallback)
            .or((node.is_condition && !node.is_data).then_some("boolean"))
            .filter(|_| declared.is_none() || id == ROOT);
        let outgoing = |value: Value| Operand::from(value).outgoing().ok();
        Shape {
            r#type: declared_type.or(guess).unwrap_or("any"),
            declared: declared.is_some(),
            required: node.required,
            guarded: node.guarded,
            schema: declared.and_then(|input| input.schema.clone()),
            omittable: declared.is_some_and(|input| input.omittable),
            description: declared.and_then(|input| input.description.clone()),
            default: declared.and_then(|input| outgoing(input.default.clone()?)),
            r#enum: declared.and_then(|input| outgoing(input.choices.clone()?.into())),
            examples: Some(node.examples.clone().into())
                .filter(Value::is_true)
                .and_then(outgoing),
            fields: (id == ROOT || !fields.is_empty()).then_some(Fields(fields)),
            items,
            values,
            returns,
            printed: match node.printed {
                Printed::Never => false,
                Printed::InSomeVariants => node.required,
                Printed::Freely => true,
            },
            filters: (node.filters.iter())
                .filter(|&(_, &place)| self[place].required)
                .map(|(argument, _)| argument.clone())
                .collect(),
            history: node.history,
            recursive: node.recursive,
            open: id == ROOT && self.open,
        }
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
