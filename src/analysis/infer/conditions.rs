//! Conditions: which input's mere presence decides the outcome.
//!
//! What a branch needs of that input is needed wherever the input is given. `presence` answers the
//! opposite question: which inputs are there once the outcome is known.

use super::arguments::Arguments;
use super::{Symbol, Walker};
use crate::analysis::nodes::NodeId;
use crate::builtins::{Builtin, Effect, Presence};
use crate::lower::{Applied, Expr, ExprKind};

/// For each outcome of a condition, the input whose mere presence brings it about.
#[derive(Default, Clone, Copy)]
pub(super) struct Guards {
    pub when_true: Option<NodeId>,
    pub when_false: Option<NodeId>,
}

impl Guards {
    /// Those of a condition that comes out as `truth` whenever `guard` is there.
    fn of(truth: bool, guard: Option<NodeId>) -> Self {
        Self {
            when_true: guard.filter(|_| truth),
            when_false: guard.filter(|_| !truth),
        }
    }

    fn when(self, truth: bool) -> Option<NodeId> {
        if truth {
            self.when_true
        } else {
            self.when_false
        }
    }

    fn negated(self) -> Self {
        Self {
            when_true: self.when_false,
            when_false: self.when_true,
        }
    }
}

impl<'a> Walker<'a> {
    /// Walks a condition.
    pub(super) fn test(&mut self, expr: &'a Expr) -> Guards {
        match &expr.kind {
            ExprKind::Not(operand) => self.test(operand).negated(),
            ExprKind::And(sides) => self.test_both(sides, true),
            ExprKind::Or(sides) => self.test_both(sides, false),
            ExprKind::Apply(application) if let Applied::Test(test) = application.function => {
                let arguments = self.arguments(&application.arguments);
                let guards = self.builtin_test(test, &arguments);
                self.observe(expr, &Symbol::Unknown);
                guards
            }
            _ => {
                let value = self.expression(expr);
                self.truth_of(&value)
            }
        }
    }

    /// Walks two conditions, of which the second runs only if the first comes out as `truth`.
    fn test_both(&mut self, [left, right]: &'a [Expr; 2], truth: bool) -> Guards {
        let outer = self.test(left).when(truth);
        let inner = self.assuming(left, truth, |this| {
            this.guarded(outer, |this| this.test(right).when(truth))
        });
        // In `user and user.plan`, the plan brings the user with it. In `user and loud`, neither
        // is enough.
        let is_enough = |&inner: &NodeId| {
            outer.is_some_and(|outer| outer == inner || self.result.nodes.is_below(inner, outer))
        };
        Guards::of(truth, inner.filter(is_enough))
    }

    /// Notes that a value is used as a condition.
    pub(super) fn truth_of(&mut self, value: &Symbol) -> Guards {
        if self.catalog.options.dialect.is_strict_about_truth() {
            self.need(value);
        }
        self.mark(value, |node| {
            node.guarded = true;
            node.is_condition = true;
        });
        Guards::of(true, value.certain_node())
    }

    /// Notes what an `is` test does with its arguments, of which the subject is the first.
    pub(super) fn builtin_test(&mut self, test: &Builtin, arguments: &Arguments) -> Guards {
        let subject = &arguments.positional[0];
        for other in arguments.all().skip(1) {
            self.compare(subject, other);
        }
        self.builtin(test, arguments);
        let (truth, presence) = match test.effect {
            Effect::Finds(presence) => (true, presence),
            Effect::Misses(presence) => (false, presence),
            _ => return Guards::default(),
        };
        if presence == Presence::Filled {
            self.mark(subject, |node| node.guarded = true);
        }
        Guards::of(truth, subject.certain_node())
    }
}
