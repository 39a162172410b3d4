//! Variables: what each may hold at the current place, and when its name means an input.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::symbol::Reach;
use super::{Symbol, Walker};
use crate::analysis::nodes::{Edge, ROOT};
use crate::builtins;
use crate::lower::{Name, Variable};

/// What some code has assigned to the variables of the current frame, by slot.
pub(super) type Assigned = FxHashMap<usize, Symbol>;

impl Walker<'_> {
    /// Gives a variable of the current frame a value.
    pub(super) fn assign(&mut self, slot: usize, symbol: Symbol) {
        if let Some(scope) = self.bound.last_mut() {
            scope.extend(symbol.nodes());
        }
        let before = self.frames.slot(slot).replace(symbol);
        self.replaced.push((self.frames.current(), slot, before));
    }

    /// What a variable of the current frame holds.
    pub(super) fn held_in(&mut self, slot: usize) -> Symbol {
        self.frames.slot(slot).clone().unwrap_or(Symbol::Unassigned)
    }

    /// Walks code, takes back what it assigned in the current frame, and returns that.
    pub(super) fn tentatively(&mut self, walk: impl FnOnce(&mut Self)) -> Assigned {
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

    /// Walks code that has variables of its own.
    pub(super) fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(Vec::new());
        let result = walk(self);
        self.bound.pop();
        result
    }

    /// Reads the input of this name, if the current file sees the inputs.
    pub(super) fn input(&mut self, name: &Name, span: &Range<usize>) -> Symbol {
        if !self.frames.sees_inputs() || name.is_global {
            return Symbol::Unknown;
        }
        let place = (self.frames.unit().source().clone(), span.clone());
        let edge = Edge::Field(name.text().to_owned());
        let node = self.nodes().child(ROOT, edge);
        self.nodes()[node].first_use.get_or_insert(place);
        Symbol::Input(node, Reach::Always)
    }

    /// Whether a template may have given a variable a value.
    pub(super) fn may_be_set(&self, variable: &Variable) -> bool {
        !self.values_of(variable).0.is_empty()
    }

    /// What templates may have given a variable, from its innermost scope outwards, and whether it
    /// may also mean an input.
    fn values_of(&self, variable: &Variable) -> (Vec<Symbol>, bool) {
        let Some(resolution) = variable.resolution.get() else {
            return (Vec::new(), false);
        };
        let mut values = Vec::new();
        let mut ends_search = |symbol: &Symbol| {
            values.push(symbol.clone());
            !symbol.may_be_unassigned()
        };
        let mut in_file = resolution
            .slots
            .iter()
            .filter_map(|&slot| self.frames.get(slot));
        let is_jinja2 = self.catalog.options.dialect.is_jinja2();
        let may_be_input = !in_file.any(&mut ends_search)
            && resolution.is_free
            && !self
                .frames
                .search(None, &variable.name, is_jinja2, &mut ends_search);
        (values, may_be_input)
    }

    /// Everything that a variable may hold here, which can include the input of its name.
    pub(super) fn read(&mut self, variable: &Variable, span: &Range<usize>) -> Symbol {
        let (mut values, may_be_input) = self.values_of(variable);
        if may_be_input {
            let input = self.input(&variable.name, span);
            // Without the input, Jinja2 falls back on its function of that name.
            let has_fallback = self.catalog.options.dialect.is_jinja2()
                && builtins::jinja2_global(variable.name.text()).is_some();
            values.push(if has_fallback {
                input.filtered()
            } else {
                input
            });
        }
        if let [only] = &values[..]
            && !only.may_be_unassigned()
        {
            return only.clone();
        }
        let options = values.iter().flat_map(Symbol::options).cloned();
        Symbol::either(options.filter(|option| !matches!(option, Symbol::Unassigned)))
    }
}
