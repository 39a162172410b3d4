//! Statements: scopes, branches and loops.

use super::expressions::Guards;
use super::presence::after_arms;
use super::{Symbol, Walker};
use crate::analysis::shape::Edge;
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
                for node in value.nodes() {
                    self.nodes()[node].fallback = Some("string");
                }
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
                self.operand(&parts.0, "number");
                self.body(&parts.1);
            }
            NodeKind::Do(expr) => drop(self.expression(expr)),
            NodeKind::Include(reference) => drop(self.follow(reference, false)),
            NodeKind::Extends(reference) => self.extend(reference),
            NodeKind::Block(call) => self.block(call),
            NodeKind::UnlessExtended(node) if !self.frames.has_parent() => self.statement(node),
            NodeKind::UnlessExtended(node) if self.may_not_extend => {
                self.guarded(None, |this| this.statement(node))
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
                        other => self.along(other, &Edge::Items).uncertain(),
                    };
                    self.bind(target, part);
                }
            }
            // A namespace outlives the branch or the round, so it may hold what it held before.
            Target::Field(namespace, name, _) => {
                if let Symbol::Record(fields) = self.expression(namespace) {
                    let before = fields
                        .borrow()
                        .get(name.text())
                        .cloned()
                        .unwrap_or_default();
                    fields
                        .borrow_mut()
                        .insert(name.text().to_owned(), Symbol::either(vec![before, value]));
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
        let [(taken, if_taken), (otherwise, if_not)] = self.either_way(guards, |this, truth| {
            let assigned = this.assuming(test, truth, |this| {
                this.tentatively(|this| {
                    if truth {
                        this.body(body)
                    } else {
                        this.condition(others)
                    }
                })
            });
            left_after |= std::mem::replace(&mut this.may_have_left, left_before);
            assigned
        });
        self.may_have_left = left_after;
        self.present.extend(after_arms(arms, [if_taken, if_not]));
        for &slot in taken
            .keys()
            .chain(otherwise.keys().filter(|slot| !taken.contains_key(slot)))
        {
            let before = self.frames.slot(slot).clone().unwrap_or(Symbol::Unassigned);
            let [left, right] =
                [&taken, &otherwise].map(|assigned| assigned.get(&slot).unwrap_or(&before).clone());
            self.assign(
                slot,
                if left.is(&right) {
                    left
                } else {
                    Symbol::either(vec![left, right])
                },
            );
        }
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
        self.guarded(None, |this| this.loop_else(&each.otherwise));
        entered
            .into_iter()
            .for_each(|entered| self.frames.leave(entered));
    }

    /// Walks a loop's `else`, whose assignments may not happen.
    fn loop_else(&mut self, body: &'a Body) {
        for (slot, value) in self.tentatively(|this| this.body(body)) {
            let before = self.frames.slot(slot).clone().unwrap_or(Symbol::Unassigned);
            self.assign(slot, Symbol::either(vec![before, value]));
        }
    }

    fn round(&mut self, each: &'a Loop, item: Symbol) {
        each.round_slots
            .iter()
            .for_each(|&slot| *self.frames.slot(slot) = None);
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

    fn message_tag(&mut self, tag: MessageTag, arguments: &'a [Expr]) {
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.expression(argument);
            let (described, example) = match tag {
                MessageTag::History => {
                    for node in value.nodes() {
                        self.nodes()[node].history = true;
                    }
                    let entry = self.iterate(&value);
                    // Not needed, because some SDKs' entries have none.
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
