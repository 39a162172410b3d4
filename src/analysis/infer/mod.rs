//! Inferring inputs, by running the lowered tree on symbols in place of values.
//!
//! A value is *required* only if no render can get by without it. Each branch collects what it
//! needs, and passes on to its surroundings only what holds whether or not it is taken: what both
//! sides of an `if` need, and what lies below the value that guards it. So
//! `{% if user %}{{ user.name }} {{ greeting }}{% endif %}` needs a `name` in any `user`, but no
//! `greeting`.

mod arguments;
mod branches;
mod calls;
mod conditions;
mod expressions;
mod files;
mod filters;
mod presence;
mod printing;
mod sites;
mod statements;
mod symbol;
mod variables;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::nodes::{Edge, Node, NodeId, Nodes};
use crate::frames::{FrameId, Frames, Outside};
use crate::header::Type;
use crate::lower::{Body, Catalog, Expr, Macro, Unit};
use crate::source::Source;
use sites::Walked;
pub use sites::{Action, Site};
use symbol::{Record, Symbol};

/// Includes and macros can multiply each other. Past this many steps, the rest counts as unknown.
const MOST_STEPS: usize = 300_000;
/// Deeper values count as unknown too, which bounds the recursion over the result.
const DEEPEST_VALUE: usize = 32;

/// The values that a render cannot do without.
type Needed = FxHashSet<NodeId>;

/// What templates do with their inputs.
pub struct Inference<'a> {
    /// What was learned about each part of the inputs.
    pub nodes: Nodes,
    /// Calls of names that are neither macros, builtins nor globals, so that an input has to supply
    /// them.
    pub called_inputs: Vec<CalledInput>,
    /// What each place does with them, in order.
    pub sites: Vec<Site<'a>>,
}

/// One call of a name that an input has to supply.
pub struct CalledInput {
    pub name: String,
    pub source: Rc<Source>,
    pub span: Range<usize>,
    /// Whether there is anything between its brackets.
    pub has_arguments: bool,
}

/// What these templates, rendered one after the other, do with their inputs.
pub fn infer<'a>(catalog: &'a Catalog, entries: &[&'a Unit]) -> Inference<'a> {
    let mut walker = Walker {
        catalog,
        result: Inference {
            nodes: Nodes::new(),
            called_inputs: Vec::new(),
            sites: Vec::new(),
        },
        frames: Frames::new(),
        replaced: Vec::new(),
        bound: Vec::new(),
        needed: Needed::default(),
        may_have_left: false,
        may_not_extend: false,
        macros: Vec::new(),
        active: Vec::new(),
        steps: 0,
        walked: FxHashMap::default(),
        present: Vec::new(),
        tested: Vec::new(),
        schema: None,
    };
    for entry in entries {
        walker.file(entry, Outside::INPUTS);
    }
    for id in walker.needed {
        walker.result.nodes[id].required = true;
    }
    walker.result
}

/// Walks templates as the evaluator does, but takes both sides of each branch.
struct Walker<'a> {
    catalog: &'a Catalog,
    result: Inference<'a>,
    frames: Frames<'a, Symbol>,
    /// Each assignment so far, with what it replaced, so that a branch can be taken back.
    replaced: Vec<(FrameId, usize, Option<Symbol>)>,
    /// For each open scope, the parts of the inputs that its variables were given.
    bound: Vec<Vec<NodeId>>,
    /// What the current branch needs.
    needed: Needed,
    /// Whether a `break` or `continue` may have skipped the rest of the loop's body.
    may_have_left: bool,
    /// Whether the current file's `extends` may have been skipped.
    may_not_extend: bool,
    /// What [`Symbol::Macro`] indexes: each definition, and the frame that it sees.
    macros: Vec<(&'a Macro, FrameId)>,
    /// What is being walked, each with the number of scopes at its start.
    active: Vec<(Routine<'a>, usize)>,
    steps: usize,
    /// What each expression gave when it was last walked.
    walked: FxHashMap<*const Expr, Walked>,
    /// What the conditions around the current place have found to be there.
    present: Vec<NodeId>,
    /// What those conditions look at, whatever they find.
    tested: Vec<NodeId>,
    /// The schema that covers all inputs in the current file.
    schema: Option<&'a str>,
}

/// What a template can enter again before it has left it.
#[derive(Clone, Copy, PartialEq)]
enum Routine<'a> {
    /// By its path, since a file is lowered once for each way in which its include can end.
    File(&'a str),
    /// A macro or a block.
    Body(*const Body),
}

impl Walker<'_> {
    fn nodes(&mut self) -> &mut Nodes {
        &mut self.result.nodes
    }

    /// Counts a step, and says whether there was one left.
    fn step(&mut self) -> bool {
        self.steps += 1;
        self.result.nodes.open |= self.steps > MOST_STEPS;
        self.steps <= MOST_STEPS
    }

    /// Notes that the render fails if this value is missing, in any dialect.
    fn need(&mut self, symbol: &Symbol) {
        if let Some(node) = symbol.certain_node().filter(|_| !self.may_have_left) {
            self.needed.insert(node);
        }
    }

    /// Notes that a value shapes the text, so that only a lenient dialect lets it be missing.
    fn consume(&mut self, symbol: &Symbol) {
        self.mark(symbol, |node| node.is_data = true);
        if !self.catalog.options.dialect.is_lenient() {
            self.need(symbol);
        }
    }

    /// Notes something of each part of the inputs that a symbol may be.
    fn mark(&mut self, symbol: &Symbol, mut note: impl FnMut(&mut Node)) {
        for node in symbol.nodes() {
            note(&mut self.result.nodes[node]);
        }
    }

    /// Notes the type that a use suggests, unless an earlier use has suggested one.
    fn suggest_type(&mut self, symbol: &Symbol, likely: Type) {
        self.mark(symbol, |node| node.likely = node.likely.or(Some(likely)));
    }

    /// The same for a use that suits other types too, and so counts only if there is no better.
    fn suggest_fallback(&mut self, symbol: &Symbol, fallback: Type) {
        self.mark(symbol, |node| {
            node.fallback = node.fallback.or(Some(fallback))
        });
    }

    /// Whether what is done with a value here limits what the caller may give. Under a schema it
    /// does not, since the template has the schema's output.
    fn limits_callers(&self) -> bool {
        !self.may_have_left && self.schema.is_none()
    }

    /// What following `edge` from a symbol gives.
    fn along(&mut self, symbol: &Symbol, edge: &Edge) -> Symbol {
        match (symbol, edge) {
            (&Symbol::Input(node, reach), _) if self.result.nodes[node].depth < DEEPEST_VALUE => {
                Symbol::Input(self.nodes().child(node, edge.clone()), reach)
            }
            (Symbol::List(item), Edge::Items) => (**item).clone(),
            (Symbol::Tuple(items), Edge::Items) => Symbol::either(items.to_vec()),
            (Symbol::Record(fields), Edge::Field(name)) => {
                fields.borrow().get(name).cloned().unwrap_or_default()
            }
            (Symbol::Record(fields), Edge::Values) => {
                Symbol::either(fields.borrow().values().cloned())
            }
            (Symbol::Either(options), _) => {
                Symbol::any_of(options.iter().map(|option| self.along(option, edge)))
            }
            _ => Symbol::Unknown,
        }
    }

    /// What a loop over a symbol gives, noting that there is one.
    fn iterate(&mut self, symbol: &Symbol) -> Symbol {
        self.consume(symbol);
        let item = self.along(symbol, &Edge::Items);
        if symbol.certain_node().is_some() {
            self.need(&item);
        }
        item
    }
}
