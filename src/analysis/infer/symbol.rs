//! What is known about a value without having it.

use std::cell::RefCell;
use std::rc::Rc;

use minijinja::Value;

use super::Record;
use crate::analysis::shape::NodeId;

/// An `Either` of more than this is unknown.
const MOST_OPTIONS: usize = 12;

/// A value, as far as it can be followed.
#[derive(Clone, Default)]
pub enum Symbol {
    #[default]
    Unknown,
    Constant(Value),
    /// Part of the inputs. It is not `certain` if it stands for only some of the values at that node, such as the
    /// items that a filter let through.
    Input {
        node: NodeId,
        certain: bool,
    },
    /// A variable that a branch did not set, so that its name means whatever it does further out.
    Unassigned,
    List(Rc<Symbol>),
    Tuple(Rc<[Symbol]>),
    /// A mapping literal, a namespace, or an imported module.
    Record(Rc<RefCell<Record>>),
    /// An index into the walker's macros.
    Macro(usize),
    Either(Rc<[Symbol]>),
}

impl Symbol {
    /// A sequence whose every item is like `item`.
    pub fn list(item: Self) -> Self {
        Self::List(Rc::new(item))
    }

    /// A mapping whose keys are known.
    pub fn record(fields: Record) -> Self {
        Self::Record(Rc::new(RefCell::new(fields)))
    }

    /// One of these. None of them is certain, even if there is only one.
    pub fn either(options: Vec<Self>) -> Self {
        let (mut followed, mut plain): (Vec<Self>, Vec<Self>) = Default::default();
        for option in options.iter().flat_map(Self::options).map(Self::uncertain) {
            let distinct = match option {
                Self::Unknown | Self::Constant(_) => &mut plain,
                _ => &mut followed,
            };
            if distinct.len() <= MOST_OPTIONS && !distinct.iter().any(|seen| seen.is(&option)) {
                distinct.push(option);
            }
        }
        if followed.is_empty() || followed.len() > MOST_OPTIONS {
            return Self::Unknown;
        }
        // Nothing is learned through these, but they show that the value need not be an input.
        if plain.len() > MOST_OPTIONS {
            plain = vec![Self::Unknown];
        }
        Self::Either([followed, plain].concat().into())
    }

    /// The alternatives of an `Either`, or else the symbol alone.
    pub fn options(&self) -> &[Self] {
        match self {
            Self::Either(options) => options,
            _ => std::slice::from_ref(self),
        }
    }

    /// The same, but standing for only some of an input's values.
    pub fn uncertain(&self) -> Self {
        match self {
            &Self::Input { node, .. } => Self::Input {
                node,
                certain: false,
            },
            other => other.clone(),
        }
    }

    /// Whether the two are known to be the same, without looking inside them.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unknown, Self::Unknown) | (Self::Unassigned, Self::Unassigned) => true,
            (Self::Constant(left), Self::Constant(right)) => left == right,
            (
                Self::Input {
                    node: a,
                    certain: x,
                },
                Self::Input {
                    node: b,
                    certain: y,
                },
            ) => a == b && x == y,
            (Self::List(left), Self::List(right)) => Rc::ptr_eq(left, right),
            (Self::Tuple(left), Self::Tuple(right)) | (Self::Either(left), Self::Either(right)) => {
                Rc::ptr_eq(left, right)
            }
            (Self::Record(left), Self::Record(right)) => Rc::ptr_eq(left, right),
            (Self::Macro(left), Self::Macro(right)) => left == right,
            _ => false,
        }
    }

    /// The part of the inputs that it stands for in full, if any.
    pub fn certain_node(&self) -> Option<NodeId> {
        match *self {
            Self::Input {
                node,
                certain: true,
            } => Some(node),
            _ => None,
        }
    }

    /// Every part of the inputs that it may be.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.options().iter().filter_map(|option| {
            if let Self::Input { node, .. } = option {
                Some(*node)
            } else {
                None
            }
        })
    }

    /// The string, if it is a constant one.
    pub fn text(&self) -> Option<&str> {
        if let Self::Constant(value) = self {
            value.as_str()
        } else {
            None
        }
    }
}
