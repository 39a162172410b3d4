//! Which inputs the conditions around a place have found to be there.

use super::symbol::Reach;
use super::{Symbol, Walker};
use crate::analysis::nodes::{Edge, NodeId};
use crate::builtins::Effect;
use crate::lower::{Applied, Body, Callee, Expr, ExprKind, NodeKind};
use crate::operators::Comparison;

impl Walker<'_> {
    /// Walks code that runs only if `test`, which has been walked, comes out as `truth`.
    pub(super) fn assuming<T>(
        &mut self,
        test: &Expr,
        truth: bool,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (present, tested) = (self.present.len(), self.tested.len());
        self.tested.extend(self.looked_at(test));
        self.present.extend(self.proven(test, truth));
        let result = walk(self);
        self.tested.truncate(tested);
        self.present.truncate(present);
        result
    }

    /// A value as the conditions around it leave it. An input that they look at arrives only with
    /// the values that pass them.
    pub(super) fn as_tested(&self, value: &Symbol) -> Symbol {
        value.limited(&|node| {
            if self.is_guarded(node) || self.may_be_narrowed(node) {
                Reach::Filtered
            } else {
                Reach::Always
            }
        })
    }

    /// Whether the value, or a part of it, has been found to be there.
    pub(super) fn is_guarded(&self, node: NodeId) -> bool {
        let nodes = &self.result.nodes;
        let is_part = |&found: &NodeId| found == node || nodes.is_below(found, node);
        let is_sought = matches!(
            nodes.origin(node),
            Some((parent, Edge::Field(name))) if nodes[parent].sought.contains(name)
        );
        is_sought || self.present.iter().any(is_part)
    }

    /// Whether the conditions around look at this value, or at another part of its input. They may
    /// then let only some members of a union through.
    pub(super) fn may_be_narrowed(&self, node: NodeId) -> bool {
        let nodes = &self.result.nodes;
        self.tested.iter().any(|&tested| {
            nodes.input_of(tested) == nodes.input_of(node) && !nodes.is_below(node, tested)
        })
    }

    /// The inputs that a condition looks at.
    fn looked_at(&self, test: &Expr) -> Vec<NodeId> {
        match &test.kind {
            ExprKind::Not(operand) => self.looked_at(operand),
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                sides.iter().flat_map(|side| self.looked_at(side)).collect()
            }
            ExprKind::Compare(left, links) => {
                [self.subjects(left), self.subjects(&links[0].1)].concat()
            }
            _ => self.subjects(test),
        }
    }

    /// Notes a value that is assigned. If it is a condition, the walk will not see where it is
    /// tested, so it counts as a guard for all that follows.
    pub(super) fn assume_tested(&mut self, value: &Expr) {
        let is_condition = match &value.kind {
            ExprKind::Apply(application) => matches!(application.function, Applied::Test(_)),
            kind => matches!(
                kind,
                ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Compare(..)
            ),
        };
        if is_condition {
            self.present
                .extend([self.proven(value, true), self.proven(value, false)].concat());
        }
    }

    /// The inputs that must be there for `test` to come out as `truth`.
    fn proven(&self, test: &Expr, truth: bool) -> Vec<NodeId> {
        match &test.kind {
            ExprKind::Not(operand) => self.proven(operand, !truth),
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                let [mut left, right] = sides.each_ref().map(|side| self.proven(side, truth));
                if truth == matches!(test.kind, ExprKind::And(_)) {
                    left.extend(right);
                } else {
                    left.retain(|node| right.contains(node));
                }
                left
            }
            ExprKind::Compare(left, links) => {
                let (comparison, right) = &links[0];
                let is_negative = matches!(comparison, Comparison::NotEqual | Comparison::NotIn);
                let are_equal = truth != is_negative;
                // A value is there if it equals something, or if it differs from nothing.
                let is_against_nothing = self.is_nothing(left) || self.is_nothing(right);
                if comparison.orders() || are_equal != is_against_nothing {
                    [self.subjects(left), self.subjects(right)].concat()
                } else {
                    Vec::new()
                }
            }
            ExprKind::Apply(application) if let Applied::Test(builtin) = application.function => {
                if truth == matches!(builtin.effect, Effect::Misses(_)) {
                    Vec::new()
                } else {
                    self.subjects(&application.arguments.values[0])
                }
            }
            _ if truth => self.subjects(test),
            _ => Vec::new(),
        }
    }

    /// Whether an expression is a constant that counts as false, such as `none` or `""`.
    fn is_nothing(&self, expr: &Expr) -> bool {
        matches!(self.walked(expr), Symbol::Constant(value) if !value.is_true())
    }

    /// The inputs that a tested value is, or is made from, as in `notes | length` and
    /// `notes.strip()`.
    fn subjects(&self, expr: &Expr) -> Vec<NodeId> {
        let nodes: Vec<_> = self.walked(expr).nodes().collect();
        let source = match &expr.kind {
            _ if !nodes.is_empty() => None,
            ExprKind::Field(object, _) => Some(&**object),
            ExprKind::Apply(application) => application.arguments.values.first(),
            ExprKind::Call(call) if let Callee::Method(object, ..) = &call.callee => Some(object),
            _ => None,
        };
        source.map_or(nodes, |source| self.subjects(source))
    }
}

/// What is known to be there after an `if`, from what is at the end of each side that goes on.
pub(super) fn after_arms(
    arms: &[(Expr, Body)],
    [mut taken, otherwise]: [Vec<NodeId>; 2],
) -> Vec<NodeId> {
    if leaves(&arms[0].1) {
        return otherwise;
    }
    if !all_leave(&arms[1..]) {
        taken.retain(|node| otherwise.contains(node));
    }
    taken
}

fn all_leave(arms: &[(Expr, Body)]) -> bool {
    let has_else =
        (arms.last()).is_some_and(|(test, _)| matches!(test.kind, ExprKind::Constant(_)));
    has_else && arms.iter().all(|(_, body)| leaves(body))
}

/// Whether what follows a body is never reached through it.
fn leaves(body: &Body) -> bool {
    body.nodes.iter().any(|node| match &node.kind {
        NodeKind::Break | NodeKind::Continue => true,
        NodeKind::If(arms) => all_leave(arms),
        NodeKind::Priority(parts) => leaves(&parts.1),
        NodeKind::Print(expr, _) | NodeKind::Do(expr) => raises(expr),
        _ => false,
    })
}

fn raises(expr: &Expr) -> bool {
    let ExprKind::Call(call) = &expr.kind else {
        return false;
    };
    matches!(&call.callee, Callee::Named(callee, ..) if callee.name.text() == "raise_exception")
}
