//! Inferring inputs, by running the lowered tree on symbols in place of values.
//!
//! A value is *required* only if no render can get by without it. Each branch collects what it needs, and passes on
//! to its surroundings only what holds whether or not it is taken: what both sides of an `if` need, and what lies
//! below the value that guards it. So `{% if user %}{{ user.name }} {{ greeting }}{% endif %}` needs a `name` in
//! any `user`, but no `greeting`.

mod calls;
mod expressions;
mod files;
mod filters;
mod presence;
mod sites;
mod statements;
mod symbol;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Edge, NodeId, Nodes, ROOT};
use crate::frames::{FrameId, Frames, Outside};
use crate::lower::{Body, Catalog, Expr, Macro, Name, Unit};
use crate::source::Source;
use sites::Walked;
pub use sites::{Action, Site};
use symbol::Symbol;

/// Includes and macros can multiply each other. Past this many steps, the rest counts as unknown.
const MOST_STEPS: usize = 300_000;
/// Deeper values count as unknown too, which bounds the recursion over the result.
const DEEPEST_VALUE: usize = 32;

type Record = FxHashMap<String, Symbol>;
/// The values that a render cannot do without.
type Needed = FxHashSet<NodeId>;

/// What templates do with their inputs.
pub struct Inference<'a> {
    /// What was learned about each part of the inputs.
    pub nodes: Nodes,
    /// Calls of names that are neither macros, builtins nor globals, so that an input has to supply them.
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
    walked: FxHashMap<*const Expr, Walked>,
    /// What the conditions around the current place have found to be there.
    present: Vec<NodeId>,
    /// What those conditions look at, whatever they find.
    tested: Vec<NodeId>,
    /// The schema that covers all inputs in the current file.
    schema: Option<&'a str>,
}

/// Something that may lead back to itself.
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

    fn assign(&mut self, slot: usize, symbol: Symbol) {
        self.bound
            .last_mut()
            .into_iter()
            .for_each(|scope| scope.extend(symbol.nodes()));
        let before = self.frames.slot(slot).replace(symbol);
        self.replaced.push((self.frames.current(), slot, before));
    }

    /// Walks code, takes back what it assigned in the current frame, and returns that by slot.
    fn tentatively(&mut self, walk: impl FnOnce(&mut Self)) -> FxHashMap<usize, Symbol> {
        let (start, mut assigned) = (self.replaced.len(), FxHashMap::default());
        walk(self);
        for (frame, slot, before) in self.replaced.split_off(start).into_iter().rev() {
            if frame == self.frames.current() {
                let after = std::mem::replace(self.frames.slot(slot), before);
                assigned
                    .entry(slot)
                    .or_insert(after.unwrap_or(Symbol::Unassigned));
            }
        }
        assigned
    }

    fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(Vec::new());
        let result = walk(self);
        self.bound.pop();
        result
    }

    fn input(&mut self, name: &Name, span: &Range<usize>) -> Symbol {
        if !self.frames.sees_inputs() || name.is_global {
            return Symbol::Unknown;
        }
        let (node, source) = (
            self.nodes()
                .child(ROOT, Edge::Field(name.text().to_owned())),
            self.frames.unit().source(),
        );
        self.nodes()[node]
            .first_use
            .get_or_insert((source.clone(), span.clone()));
        Symbol::Input {
            node,
            certain: true,
        }
    }

    /// The render fails if this is missing, in any dialect.
    fn need(&mut self, symbol: &Symbol) {
        if let Some(node) = symbol.certain_node().filter(|_| !self.may_have_left) {
            self.needed.insert(node);
        }
    }

    /// It shapes the text, so the render fails if it is missing, unless the dialect is lenient.
    fn consume(&mut self, symbol: &Symbol) {
        self.mark_data(symbol);
        if !self.catalog.options.dialect.is_lenient() {
            self.need(symbol);
        }
    }

    fn mark_data(&mut self, symbol: &Symbol) {
        for node in symbol.nodes() {
            self.nodes()[node].is_data = true;
        }
    }

    /// The part of the inputs that a symbol is, if what is done with it here limits what the caller may give. Under a
    /// schema it does not, since the template has the schema's output.
    fn callers_value(&self, symbol: &Symbol) -> Option<NodeId> {
        let applies = !self.may_have_left && self.schema.is_none();
        symbol.certain_node().filter(|_| applies)
    }

    fn suggest_type(&mut self, symbol: &Symbol, likely: &'static str) {
        for node in symbol.nodes() {
            self.nodes()[node].likely.get_or_insert(likely);
        }
    }

    /// Walks code that may not run, and returns what it needs.
    fn branch<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> (Needed, T) {
        let outer = std::mem::take(&mut self.needed);
        let result = walk(self);
        (std::mem::replace(&mut self.needed, outer), result)
    }

    /// Walks code that runs whenever `guard` is there. With no guard, nothing is known about when it runs.
    fn guarded<T>(&mut self, guard: Option<NodeId>, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (needed, result) = self.branch(walk);
        self.keep_below(guard, &needed);
        result
    }

    fn keep_below(&mut self, guard: Option<NodeId>, needed: &Needed) {
        let nodes = &self.result.nodes;
        self.needed.extend(
            needed
                .iter()
                .filter(|&&node| guard.is_some_and(|guard| nodes.is_below(node, guard))),
        );
    }

    /// What following `edge` from a symbol gives.
    fn along(&mut self, symbol: &Symbol, edge: &Edge) -> Symbol {
        match (symbol, edge) {
            (&Symbol::Input { node, certain }, _)
                if self.result.nodes[node].depth < DEEPEST_VALUE =>
            {
                Symbol::Input {
                    node: self.nodes().child(node, edge.clone()),
                    certain,
                }
            }
            (Symbol::List(item), Edge::Items) => (**item).clone(),
            (Symbol::Tuple(items), Edge::Items) => Symbol::either(items.to_vec()),
            (Symbol::Record(fields), Edge::Field(name)) => {
                fields.borrow().get(name).cloned().unwrap_or_default()
            }
            (Symbol::Record(fields), Edge::Values) => {
                Symbol::either(fields.borrow().values().cloned().collect())
            }
            (Symbol::Either(options), _) => Symbol::either(
                options
                    .iter()
                    .map(|option| self.along(option, edge))
                    .collect(),
            ),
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
