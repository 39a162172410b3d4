//! Statements: scopes, branches and loops.

use super::presence::after_arms;
use super::variables::Assigned;
use super::{Symbol, Walker};
use crate::analysis::nodes::Edge;
use crate::header::Type;
use crate::host::HostValue;
use crate::lower::{Body, Expr, ExprKind, Loop, Node, NodeKind, Target};
use crate::syntax::MessageTag;

impl<'a> Walker<'a> {
    /// Walks statements in order, while steps remain.
    pub(super) fn body(&mut self, body: &'a Body) {
        for node in &body.nodes {
            if self.step() {
                self.statement(node);
            }
        }
    }

    fn statement(&mut self, node: &'a Node) {
        match &node.kind {
            NodeKind::Text(_) => {}
            NodeKind::Print(expr, _) => {
                let value = self.expression(expr);
                self.mark(&value, |node| node.fallback = Some(Type::String));
                self.note_print(expr);
            }
            NodeKind::If(arms) => self.condition(arms),
            NodeKind::For(each) => self.for_loop(each),
            NodeKind::Break | NodeKind::Continue => self.may_have_left = true,
            NodeKind::Set(assignment) => {
                let value = self.expression(&assignment.1);
                self.assume_tested(&assignment.1);
                self.bind(&assignment.0, value);
            }
            NodeKind::Scoped(scope, body) => {
                self.frames.clear(*scope);
                self.scoped(|this| this.body(body));
            }
            NodeKind::Capture(parts) => {
                self.body(&parts.0);
                self.statement(&parts.1);
            }
            NodeKind::Priority(parts) => {
                self.operand(&parts.0, Type::Number);
                self.body(&parts.1);
            }
            NodeKind::Do(expr) => drop(self.expression(expr)),
            NodeKind::Include(reference) => self.include(reference),
            NodeKind::Extends(reference) => self.extend(reference),
            NodeKind::Block(call) => self.block(call),
            NodeKind::UnlessExtended(node) if !self.frames.has_parent() => self.statement(node),
            NodeKind::UnlessExtended(node) if self.may_not_extend => {
                self.perhaps(|this| this.statement(node))
            }
            NodeKind::UnlessExtended(_) => {}
            NodeKind::Message(tag, arguments) => self.message_tag(*tag, arguments),
        }
    }

    /// Assigns to a name, or unpacks into several.
    pub(super) fn bind(&mut self, target: &'a Target, value: Symbol) {
        match target {
            Target::Slot(slot) => self.assign(*slot, value),
            Target::Unpack(targets, _) => {
                for (index, target) in targets.iter().enumerate() {
                    let part = match &value {
                        Symbol::Tuple(parts) => parts.get(index).cloned().unwrap_or_default(),
                        other => self.along(other, &Edge::Items).filtered(),
                    };
                    self.bind(target, part);
                }
            }
            // A namespace outlives the branch or the round, so it may hold what it held before.
            Target::Field(namespace, name, _) => {
                if let Symbol::Record(fields) = self.expression(namespace) {
                    let mut fields = fields.borrow_mut();
                    let field = fields.entry(name.text().to_owned()).or_default();
                    *field = Symbol::either([field.clone(), value]);
                }
            }
            Target::Imports(names) => {
                for (name, slot) in names {
                    let symbol = self.along(&value, &Edge::Field(name.text().to_owned()));
                    self.assign(*slot, symbol);
                }
            }
        }
    }

    /// Walks each arm from the same variables, and leaves each variable as either of its outcomes.
    fn condition(&mut self, arms: &'a [(Expr, Body)]) {
        let [(test, body), others @ ..] = arms else {
            return;
        };
        if let (ExprKind::Constant(HostValue::Bool(true)), []) = (&test.kind, others) {
            return self.body(body);
        }
        let guards = self.test(test);
        let (left_before, mut left_after) = (self.may_have_left, false);
        let known = self.present.len();
        let [(taken, if_taken), (otherwise, if_not)] = self.either_way(guards, |this, truth| {
            this.assuming(test, truth, |this| {
                let assigned = this.tentatively(|this| {
                    if truth {
                        this.body(body)
                    } else {
                        this.condition(others)
                    }
                });
                left_after |= std::mem::replace(&mut this.may_have_left, left_before);
                (assigned, this.present[known..].to_vec())
            })
        });
        self.may_have_left = left_after;
        self.present.extend(after_arms(arms, [if_taken, if_not]));
        self.merge(&taken, &otherwise);
    }

    /// Leaves each variable that a side of an `if` has assigned as either of its outcomes.
    fn merge(&mut self, taken: &Assigned, otherwise: &Assigned) {
        let only_otherwise = otherwise.keys().filter(|slot| !taken.contains_key(slot));
        for &slot in taken.keys().chain(only_otherwise) {
            let before = self.held_in(slot);
            let [left, right] = [taken, otherwise].map(|side| side.get(&slot).unwrap_or(&before));
            let merged = if left.is(right) {
                left.clone()
            } else {
                Symbol::either([left.clone(), right.clone()])
            };
            self.assign(slot, merged);
        }
    }

    fn for_loop(&mut self, each: &'a Loop) {
        let list = self.expression(&each.items);
        self.note_loop(&each.items);
        let item = self.iterate(&list);
        let guard = match &item {
            Symbol::Tuple(pair) => pair.last().and_then(Symbol::certain_node),
            other => other.certain_node(),
        };
        let entered = each
            .recursive_slots
            .map(|slots| self.frames.enter_function(self.frames.current(), slots));
        let (left_before, known) = (self.may_have_left, self.present.len());
        // A round runs only if the list is there.
        self.present.extend(list.nodes());
        self.guarded(guard.filter(|_| !breaks(&each.body)), |this| {
            this.scoped(|this| this.round(each, item))
        });
        self.may_have_left = left_before;
        self.present.truncate(known);
        self.perhaps(|this| this.loop_else(&each.otherwise));
        if let Some(entered) = entered {
            self.frames.leave(entered);
        }
    }

    /// Walks a loop's `else`, whose assignments may not happen.
    fn loop_else(&mut self, body: &'a Body) {
        for (slot, value) in self.tentatively(|this| this.body(body)) {
            let before = self.held_in(slot);
            self.assign(slot, Symbol::either([before, value]));
        }
    }

    fn round(&mut self, each: &'a Loop, item: Symbol) {
        for &slot in &each.round_slots {
            *self.frames.slot(slot) = None;
        }
        self.assign(each.loop_slot, Symbol::Unknown);
        self.bind(&each.target, item.clone());
        match &each.filter {
            Some((target, test)) => {
                self.bind(target, item);
                let guards = self.test(test);
                self.assuming(test, true, |this| {
                    this.guarded(guards.when_true, |this| this.body(&each.body))
                });
            }
            None => self.body(&each.body),
        }
    }

    /// Walks the arguments of a message tag, and gives each a sample that the tag takes.
    fn message_tag(&mut self, tag: MessageTag, arguments: &'a [Expr]) {
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.expression(argument);
            let (described, example) = match tag {
                MessageTag::History => {
                    self.mark(&value, |node| node.history = true);
                    let entry = self.iterate(&value);
                    // The role is not needed, because some SDKs' entries have none.
                    (self.along(&entry, &Edge::Field("role".to_owned())), "user")
                }
                MessageTag::Role => (value, "user"),
                MessageTag::Cache => (value, "1h"),
                _ if index == 0 => (value, "https://example.com/image.png"),
                _ => (value, "image/png"),
            };
            self.compare(&described, &Symbol::Constant(example.into()));
        }
    }
}

/// Whether a loop with this body may stop early, so that later items are never read.
fn breaks(body: &Body) -> bool {
    body.nodes.iter().any(|node| match &node.kind {
        NodeKind::Break => true,
        NodeKind::If(arms) => arms.iter().any(|(_, body)| breaks(body)),
        NodeKind::For(inner) => breaks(&inner.otherwise),
        NodeKind::Scoped(_, body) => breaks(body),
        NodeKind::Priority(parts) => breaks(&parts.1),
        NodeKind::Capture(parts) => breaks(&parts.0),
        _ => false,
    })
}
