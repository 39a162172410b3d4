//! Code that may not run, and which of its needs hold for the code around it.

use super::conditions::Guards;
use super::{Needed, Walker};
use crate::analysis::nodes::NodeId;

impl Walker<'_> {
    /// Walks code, and returns what it needs in place of passing that on.
    pub(super) fn branch<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> (Needed, T) {
        let outer = std::mem::take(&mut self.needed);
        let result = walk(self);
        (std::mem::replace(&mut self.needed, outer), result)
    }

    /// Walks code of which it is not known when it runs, so that nothing is needed for its sake.
    pub(super) fn perhaps<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.branch(walk).1
    }

    /// Walks code that runs whenever `guard` is there. With no guard, it is [`Self::perhaps`].
    pub(super) fn guarded<T>(
        &mut self,
        guard: Option<NodeId>,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (needed, result) = self.branch(walk);
        self.keep_below(guard, &needed);
        result
    }

    /// Walks the two sides of a choice, the true one first.
    pub(super) fn either_way<T>(
        &mut self,
        guards: Guards,
        mut walk: impl FnMut(&mut Self, bool) -> T,
    ) -> [T; 2] {
        let (when_true, taken) = self.branch(|this| walk(this, true));
        let (when_false, otherwise) = self.branch(|this| walk(this, false));
        self.keep_below(guards.when_true, &when_true);
        self.keep_below(guards.when_false, &when_false);
        self.needed.extend(when_true.intersection(&when_false));
        [taken, otherwise]
    }

    /// Passes on the needs that are parts of `guard`, since those hold wherever it is there.
    fn keep_below(&mut self, guard: Option<NodeId>, needed: &Needed) {
        let Some(guard) = guard else { return };
        let nodes = &self.result.nodes;
        let below = needed.iter().filter(|&&node| nodes.is_below(node, guard));
        self.needed.extend(below);
    }
}
