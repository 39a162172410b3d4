//! Inferring inputs, by running the syntax tree on symbols in place of values.
//!
//! A value is *required* only if no render can get by without it. Each branch collects what it needs, and passes on
//! to its surroundings only what holds whether or not it is taken: what both sides of an `if` need, and what lies
//! below the value that guards it. So `{% if user %}{{ user.name }} {{ greeting }}{% endif %}` needs a `name` in
//! any `user`, but no `greeting`.

mod calls;
mod expressions;
mod files;
mod filters;
mod statements;
mod symbol;

use std::ops::Range;
use std::rc::Rc;

use minijinja::machinery::ast::{Macro, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use super::shape::{Edge, NodeId, Nodes, ROOT};
use crate::prepare::{Catalog, Unit};
use crate::source::Source;
use crate::syntax::Syntax;
use crate::tree::File;
use symbol::Symbol;

/// Includes and macros can multiply each other. Past this many steps, the rest counts as unknown.
const MOST_STEPS: usize = 300_000;
/// Deeper values count as unknown too, which bounds the recursion over the result.
const DEEPEST_VALUE: usize = 32;

type Scope = FxHashMap<String, Symbol>;
type Needs = FxHashSet<NodeId>;

pub struct Inference {
    pub nodes: Nodes,
    /// Calls of names that are neither macros, builtins nor globals, so that an input has to supply them.
    pub called_inputs: Vec<(String, Rc<Source>, Range<usize>)>,
}

/// What these templates, rendered one after the other, do with their inputs.
pub fn infer(catalog: &Catalog, entries: &[&Unit]) -> Inference {
    let (sources, syntaxes, trees) = (Arena::new(), Arena::new(), Arena::new());
    let mut walker = Walker {
        catalog,
        arenas: Arenas { sources: &sources, syntaxes: &syntaxes, trees: &trees },
        parsed: FxHashMap::default(),
        result: Inference { nodes: Nodes::new(), called_inputs: Vec::new() },
        scopes: Vec::new(),
        needs: Needs::default(),
        may_have_left: false,
        macros: Vec::new(),
        blocks: Vec::new(),
        active: Vec::new(),
        sees_inputs: true,
        steps: 0,
    };
    for entry in entries {
        walker.scopes = vec![Scope::default()];
        walker.render_file(&entry.file);
    }
    for id in std::mem::take(&mut walker.needs) {
        walker.result.nodes[id].required = true;
    }
    walker.result
}

/// Syntax trees borrow their text, and a macro's must outlive the walk of the file that defines it.
struct Arenas<'a, 's, 't> {
    sources: &'s Arena<Rc<Source>>,
    syntaxes: &'t Arena<Syntax<'s>>,
    trees: &'a Arena<Vec<Stmt<'t>>>,
}

/// A file that is being walked.
#[derive(Clone, Copy)]
struct Template<'a> {
    source: &'a Rc<Source>,
    syntax: &'a Syntax<'a>,
    statements: &'a [Stmt<'a>],
}

#[derive(Clone)]
struct Definition<'a> {
    template: Template<'a>,
    body: &'a Macro<'a>,
    /// The variables around it, if it was imported. Otherwise those are still in `scopes`, this many of them.
    module: Option<Rc<Scope>>,
    visible_scopes: usize,
    sees_inputs: bool,
}

/// The bodies that a block name has, from the child's to the base's.
type Blocks<'a> = FxHashMap<&'a str, Vec<(Template<'a>, &'a [Stmt<'a>])>>;

struct Walker<'a, 's, 't> {
    catalog: &'a Catalog,
    arenas: Arenas<'a, 's, 't>,
    parsed: FxHashMap<File, Option<Template<'a>>>,
    result: Inference,
    scopes: Vec<Scope>,
    /// What the current branch needs.
    needs: Needs,
    /// Whether a `break` or `continue` may have skipped the rest of the loop's body.
    may_have_left: bool,
    macros: Vec<Definition<'a>>,
    blocks: Vec<Blocks<'a>>,
    /// The bodies of the files, macros and blocks being walked, each with the number of scopes at its start.
    active: Vec<(*const Stmt<'a>, usize)>,
    sees_inputs: bool,
    steps: usize,
}

impl Walker<'_, '_, '_> {
    fn nodes(&mut self) -> &mut Nodes {
        &mut self.result.nodes
    }

    /// Counts a step, and says whether there was one left.
    fn step(&mut self) -> bool {
        self.steps += 1;
        self.result.nodes.open |= self.steps > MOST_STEPS;
        self.steps <= MOST_STEPS
    }

    fn variable(&self, name: &str) -> Option<&Symbol> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    fn assign(&mut self, name: &str, symbol: Symbol) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.to_owned(), symbol);
        }
    }

    fn scoped<T>(&mut self, scope: Scope, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let result = walk(self);
        self.scopes.pop();
        result
    }

    fn input(&mut self, name: &str, source: &Rc<Source>, span: Range<usize>) -> Symbol {
        if !self.sees_inputs || self.catalog.options.globals.iter().any(|global| global == name) {
            return Symbol::Unknown;
        }
        let node = self.nodes().child(ROOT, Edge::Field(name.to_owned()));
        self.nodes()[node].first_use.get_or_insert((source.clone(), span));
        Symbol::Input { node, certain: true }
    }

    /// The render fails if this is missing, in any dialect.
    fn need(&mut self, symbol: &Symbol) {
        if let Some(node) = symbol.certain_node().filter(|_| !self.may_have_left) {
            self.needs.insert(node);
        }
    }

    /// It shapes the text, so the render fails if it is missing, unless the dialect is lenient.
    fn consume(&mut self, symbol: &Symbol) {
        if !self.catalog.options.dialect.is_lenient() {
            self.need(symbol);
        }
    }

    fn suggest_type(&mut self, symbol: &Symbol, likely: &'static str) {
        for node in symbol.nodes() {
            self.nodes()[node].likely.get_or_insert(likely);
        }
    }

    /// Walks code that may not run, and returns what it needs.
    fn branch<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> (Needs, T) {
        let outer = std::mem::take(&mut self.needs);
        let result = walk(self);
        (std::mem::replace(&mut self.needs, outer), result)
    }

    /// Walks code that runs whenever `guard` is there. With no guard, nothing is known about when it runs.
    fn guarded<T>(&mut self, guard: Option<NodeId>, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (needs, result) = self.branch(walk);
        self.keep_below(guard, &needs);
        result
    }

    fn keep_below(&mut self, guard: Option<NodeId>, needs: &Needs) {
        let nodes = &self.result.nodes;
        self.needs
            .extend(needs.iter().filter(|&&node| guard.is_some_and(|guard| nodes.is_below(node, guard))));
    }

    /// What following `edge` from a symbol gives.
    fn along(&mut self, symbol: &Symbol, edge: &Edge) -> Symbol {
        match (symbol, edge) {
            (&Symbol::Input { node, certain }, _) if self.result.nodes[node].depth < DEEPEST_VALUE => {
                Symbol::Input { node: self.nodes().child(node, edge.clone()), certain }
            }
            (Symbol::List(item), Edge::Items) => (**item).clone(),
            (Symbol::Tuple(items), Edge::Items) => Symbol::either(items.to_vec()),
            (Symbol::Record(fields), Edge::Field(name)) => {
                fields.borrow().get(name).cloned().unwrap_or_default()
            }
            (Symbol::Record(fields), Edge::Values) => {
                Symbol::either(fields.borrow().values().cloned().collect())
            }
            (Symbol::Either(options), _) => {
                Symbol::either(options.iter().map(|option| self.along(option, edge)).collect())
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
