//! What is known about a value without having it.

use std::cell::RefCell;
use std::rc::Rc;

use minijinja::Value;
use rustc_hash::FxHashMap;

use crate::analysis::nodes::NodeId;

/// An `Either` of more than this is unknown.
const MOST_OPTIONS: usize = 12;

/// The known fields of a mapping, by name.
pub type Record = FxHashMap<String, Symbol>;

/// Which of the values at a part of the inputs can arrive at a place in a template.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only some, such as the items that a filter let through, or the `a` of `a or b`.
    Filtered,
    /// Any of them, null too, but not in every render, like the `b` of `a or b`.
    Sometimes,
    /// Each of them, whenever the place is reached.
    Always,
}

/// A value, as far as it can be followed.
#[derive(Clone, Default)]
pub enum Symbol {
    #[default]
    Unknown,
    Constant(Value),
    /// Part of the inputs.
    Input(NodeId, Reach),
    /// A variable that a branch did not set, so that its name means whatever it does further out.
    Unassigned,
    List(Rc<Symbol>),
    Tuple(Rc<[Symbol]>),
    /// A mapping literal, a namespace, or an imported module.
    Record(Rc<RefCell<Record>>),
    /// An index into the walker's macros.
    Macro(usize),
    /// One of several symbols, none of which is an `Either`.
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

    /// One of these, picked in a way that may depend on their values.
    pub fn either(options: impl IntoIterator<Item = Self>) -> Self {
        Self::any_of(options.into_iter().map(|option| option.filtered()))
    }

    /// One of these, picked in a way that keeps none of an input's values out.
    pub fn any_of(options: impl IntoIterator<Item = Self>) -> Self {
        let options = Vec::from_iter(options);
        let (mut followed, mut plain): (Vec<Self>, Vec<Self>) = Default::default();
        for option in options.iter().flat_map(Self::options) {
            let option = option.limited(&|_| Reach::Sometimes);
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
    pub fn filtered(&self) -> Self {
        self.limited(&|_| Reach::Filtered)
    }

    /// The same, with no input reaching further than `limit` says of its node.
    pub fn limited(&self, limit: &dyn Fn(NodeId) -> Reach) -> Self {
        match self {
            &Self::Input(node, reach) => Self::Input(node, reach.min(limit(node))),
            Self::Either(options) => {
                Self::Either(options.iter().map(|it| it.limited(limit)).collect())
            }
            other => other.clone(),
        }
    }

    /// Whether the two are known to be the same, without looking inside them.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unknown, Self::Unknown) | (Self::Unassigned, Self::Unassigned) => true,
            (Self::Constant(left), Self::Constant(right)) => left == right,
            (Self::Input(a, x), Self::Input(b, y)) => a == b && x == y,
            (Self::List(left), Self::List(right)) => Rc::ptr_eq(left, right),
            (Self::Tuple(left), Self::Tuple(right)) | (Self::Either(left), Self::Either(right)) => {
                Rc::ptr_eq(left, right)
            }
            (Self::Record(left), Self::Record(right)) => Rc::ptr_eq(left, right),
            (Self::Macro(left), Self::Macro(right)) => left == right,
            _ => false,
        }
    }

    /// The part of the inputs that it is certain to be, if any.
    pub fn certain_node(&self) -> Option<NodeId> {
        match *self {
            Self::Input(node, Reach::Always) => Some(node),
            _ => None,
        }
    }

    /// Every part of the inputs that it may be.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.inputs().map(|(node, _)| node)
    }

    /// The same, each with its reach.
    pub fn inputs(&self) -> impl Iterator<Item = (NodeId, Reach)> {
        self.options().iter().filter_map(|option| match *option {
            Self::Input(node, reach) => Some((node, reach)),
            _ => None,
        })
    }

    /// Whether it is a variable that some branch did not set.
    pub fn may_be_unassigned(&self) -> bool {
        self.options()
            .iter()
            .any(|it| matches!(it, Self::Unassigned))
    }

    /// The string, if it is a constant one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Constant(value) => value.as_str(),
            _ => None,
        }
    }
}
