//! Expressions: what each gives, and what it needs.

use std::ops::Range;

use minijinja::value::ValueKind;

use super::{Symbol, Walker};
use crate::analysis::shape::{Edge, NodeId};
use crate::builtins::{self, Builtin, Effect, Presence};
use crate::host::Origin;
use crate::lower::{Application, Applied, Expr, ExprKind, Need, Variable};
use crate::operators::{Arithmetic, Comparison};
use crate::value::Operand;

const MOST_EXAMPLES: usize = 8;

/// For each outcome of a condition, the value whose mere presence brings it about.
#[derive(Default, Clone, Copy)]
pub(super) struct Guards {
    /// The input that is there if the condition holds.
    pub when_true: Option<NodeId>,
    /// The input that is there if it does not.
    pub when_false: Option<NodeId>,
}

impl Guards {
    fn negated(self) -> Self {
        Self {
            when_true: self.when_false,
            when_false: self.when_true,
        }
    }
}

impl<'a> Walker<'a> {
    /// What an expression gives. Its value is needed wherever the evaluator would refuse a missing one.
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Symbol {
        if !self.step() {
            return Symbol::Unknown;
        }
        let value = self.value_of(expr);
        self.observe(expr, &value);
        match expr.need {
            Need::Anything | Need::Truth => {}
            Need::Value | Need::Data => self.consume(&value),
            Need::Object | Need::Operand => {
                self.mark_data(&value);
                self.need(&value);
            }
        }
        value
    }

    /// Reads a field or an item. Before `default`, what it is read from may be absent too.
    fn read_from(
        &mut self,
        object: &'a Expr,
        read: impl FnOnce(&mut Self, &Symbol) -> Symbol,
    ) -> Symbol {
        let (is_optional, object) = (object.need == Need::Anything, self.expression(object));
        if !is_optional {
            return read(self, &object);
        }
        object
            .nodes()
            .for_each(|node| self.nodes()[node].guarded = true);
        self.guarded(None, |this| read(this, &object))
    }

    fn value_of(&mut self, expr: &'a Expr) -> Symbol {
        match &expr.kind {
            ExprKind::Constant(constant) => Operand::Host(*constant)
                .to_value()
                .map(Symbol::Constant)
                .unwrap_or_default(),
            ExprKind::Number(number) => Symbol::Constant((**number).clone()),
            ExprKind::Variable(variable) => self.read(variable, &expr.span),
            ExprKind::Field(object, name) | ExprKind::MethodOrField(object, name) => {
                self.read_from(object, |this, object| this.field(object, name.text()))
            }
            ExprKind::Item(parts) => {
                self.read_from(&parts[0], |this, object| this.subscript(object, &parts[1]))
            }
            ExprKind::Slice(parts) => {
                let list = self.expression(&parts[0]);
                parts[1..]
                    .iter()
                    .for_each(|bound| self.operand(bound, "integer"));
                // It may as well be a string, so it has items only if the slice is looped over.
                Symbol::either(vec![self.some_of(&list)])
            }
            ExprKind::List(items) | ExprKind::Tuple(items) => {
                Symbol::Tuple(items.iter().map(|item| self.expression(item)).collect())
            }
            ExprKind::Dict(entries) => {
                let entry = |pair: &'a [Expr]| {
                    let (key, value) = (self.expression(&pair[0]), self.expression(&pair[1]));
                    Some((key.text()?.to_owned(), value))
                };
                Symbol::record(entries.chunks_exact(2).filter_map(entry).collect())
            }
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                let left = self.expression(&sides[0]);
                let guard = self
                    .truth_of(&left)
                    .when_true
                    .filter(|_| matches!(expr.kind, ExprKind::And(_)));
                let is_and = matches!(expr.kind, ExprKind::And(_));
                let (right, _) = self.assuming(&sides[0], is_and, |this| {
                    this.guarded(guard, |this| this.expression(&sides[1]))
                });
                Symbol::either(vec![left, right])
            }
            ExprKind::Choice(parts) => {
                let guards = self.test(&parts[0]);
                Symbol::either(
                    self.either_way(guards, |this, truth| {
                        let side = &parts[if truth { 1 } else { 2 }];
                        this.assuming(&parts[0], truth, |this| this.expression(side))
                            .0
                    })
                    .into(),
                )
            }
            ExprKind::Concat(parts) => self.chain(parts, false),
            ExprKind::Sum(parts) => self.chain(parts, true),
            ExprKind::Apply(application) => self.apply(application).0,
            ExprKind::Call(call) => self.call(call),
            ExprKind::Macro(definition) => self.define(definition),
            ExprKind::Import(reference) => Symbol::record(self.follow(reference, true)),
            _ => {
                self.walk_operands(expr);
                Symbol::Unknown
            }
        }
    }

    /// Walks an expression that gives a new value, which holds no part of the inputs.
    fn walk_operands(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Not(operand) => _ = self.test(operand),
            ExprKind::Negate(operand) => self.operand(operand, "number"),
            ExprKind::Spread(items) => drop(self.expression(items)),
            ExprKind::Arithmetic(operator, sides) => {
                let (left, right) = (self.expression(&sides[0]), self.expression(&sides[1]));
                let formats = left.text().is_some() && *operator != Arithmetic::Multiply;
                if !formats && right.text().is_none() {
                    [left, right]
                        .iter()
                        .for_each(|side| self.suggest_type(side, "number"));
                }
            }
            ExprKind::Compare(first, links) => {
                let mut left = self.expression(first);
                for (index, (comparison, right)) in links.iter().enumerate() {
                    // A chain stops at the first link that does not hold.
                    let right = if index == 0 {
                        self.expression(right)
                    } else {
                        self.guarded(None, |this| this.expression(right))
                    };
                    self.relate(&left, *comparison, &right);
                    left = right;
                }
            }
            _ => {}
        }
    }

    /// A value that stands for part of a list or a string.
    pub(super) fn some_of(&mut self, list: &Symbol) -> Symbol {
        match list {
            Symbol::List(item) => Symbol::list(Symbol::either(vec![(**item).clone()])),
            other => other.uncertain(),
        }
    }

    pub(super) fn operand(&mut self, expr: &'a Expr, likely: &'static str) {
        let value = self.expression(expr);
        self.suggest_type(&value, likely);
    }

    /// What a variable may hold, from its innermost scope outwards, and whether it may also mean an input.
    pub(super) fn values_of(&self, variable: &Variable) -> (Vec<Symbol>, bool) {
        let mut values = Vec::new();
        let mut is_certain = |symbol: &Symbol| {
            values.push(symbol.clone());
            !symbol
                .options()
                .iter()
                .any(|option| matches!(option, Symbol::Unassigned))
        };
        let Some(resolution) = variable.resolution.get() else {
            return (Vec::new(), false);
        };
        let is_jinja2 = self.catalog.options.dialect.is_jinja2();
        let is_found = resolution
            .slots
            .iter()
            .filter_map(|&slot| self.frames.get(slot))
            .any(&mut is_certain)
            || !resolution.is_free
            || self
                .frames
                .search(None, &variable.name, is_jinja2, &mut is_certain);
        (values, !is_found)
    }

    /// Everything that a variable may hold here, which can include the input of its name.
    pub(super) fn read(&mut self, variable: &Variable, span: &Range<usize>) -> Symbol {
        let (mut values, may_be_input) = self.values_of(variable);
        if may_be_input {
            let input = self.input(&variable.name, span);
            // Jinja2 has a function to fall back on.
            let has_fallback = self.catalog.options.dialect.is_jinja2()
                && builtins::jinja2_global(variable.name.text()).is_some();
            values.push(if has_fallback {
                input.uncertain()
            } else {
                input
            });
        }
        if let [only] = &values[..]
            && !matches!(only, Symbol::Either(_))
        {
            return only.clone();
        }
        let options = values.iter().flat_map(Symbol::options);
        Symbol::either(
            options
                .filter(|option| !matches!(option, Symbol::Unassigned))
                .cloned()
                .collect(),
        )
    }

    /// What is known of `object.name`.
    pub(super) fn field(&mut self, object: &Symbol, name: &str) -> Symbol {
        self.need(object);
        if name == "length" && !self.catalog.options.dialect.is_jinja2() {
            // Strings and all iterables have it, whatever their type says.
            for node in object.nodes() {
                self.nodes()[node].fallback.get_or_insert("array");
            }
            return Symbol::Unknown;
        }
        self.along(object, &Edge::Field(name.to_owned()))
    }

    fn subscript(&mut self, object: &Symbol, key_expr: &'a Expr) -> Symbol {
        let key = self.expression(key_expr);
        if let Some(name) = key.text() {
            return self.field(object, name);
        }
        let is_index = matches!(key, Symbol::Constant(_)) || is_arithmetic(key_expr);
        let has_items = |node: NodeId| self.result.nodes[node].children.contains_key(&Edge::Items);
        let edge = match &object {
            _ if is_index => Edge::Items,
            _ if object.nodes().any(has_items) && key.nodes().next().is_none() => Edge::Items,
            _ => Edge::Values,
        };
        if edge == Edge::Values {
            self.suggest_type(object, "object");
            self.compare(&key, &Symbol::Constant("key".into()));
        }
        Symbol::either(vec![self.along(object, &edge)])
    }

    /// A chain of `~`, or with `adds` of `+`.
    fn chain(&mut self, parts: &'a [(Expr, Origin)], adds: bool) -> Symbol {
        let parts: Vec<_> = parts
            .iter()
            .map(|(part, _)| self.expression(part))
            .collect();
        if adds
            && parts
                .iter()
                .any(|part| matches!(part, Symbol::Tuple(_) | Symbol::List(_)))
        {
            return Symbol::list(Symbol::either(
                parts
                    .iter()
                    .map(|part| self.along(part, &Edge::Items))
                    .collect(),
            ));
        }
        let has_number = parts
            .iter()
            .any(|part| matches!(part, Symbol::Constant(value) if value.is_number()));
        for node in parts.iter().flat_map(Symbol::nodes) {
            self.nodes()[node].fallback = Some(if adds && has_number {
                "number"
            } else {
                "string"
            });
        }
        Symbol::Unknown
    }

    fn relate(&mut self, left: &Symbol, comparison: Comparison, right: &Symbol) {
        match right {
            Symbol::Tuple(choices) if comparison.searches() => {
                choices.iter().for_each(|choice| self.compare(left, choice))
            }
            _ if comparison.searches() => right
                .nodes()
                .for_each(|node| _ = self.nodes()[node].fallback.get_or_insert("array")),
            _ if !comparison.orders() => {
                self.compare(left, right);
                self.compare(right, left);
            }
            _ if left.text().or(right.text()).is_some() => {}
            _ => [left, right]
                .into_iter()
                .for_each(|side| self.suggest_type(side, "number")),
        }
    }

    /// Notes the literal that a value is compared with, which is a good sample of it.
    pub(super) fn compare(&mut self, value: &Symbol, other: &Symbol) {
        let Symbol::Constant(literal) = other else {
            return;
        };
        let likely = match literal.kind() {
            ValueKind::String => "string",
            ValueKind::Number => "number",
            ValueKind::Bool => "boolean",
            _ => return,
        };
        self.suggest_type(value, likely);
        for node in value.nodes().filter(|_| literal.as_str() != Some("")) {
            let examples = &mut self.nodes()[node].examples;
            if !examples.contains(literal) && examples.len() < MOST_EXAMPLES {
                examples.push(literal.clone());
            }
        }
    }

    /// Walks a condition.
    pub(super) fn test(&mut self, expr: &'a Expr) -> Guards {
        match &expr.kind {
            ExprKind::Not(operand) => self.test(operand).negated(),
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                // `a or b` is `not (not a and not b)`.
                let flip = |guards: Guards| {
                    if matches!(expr.kind, ExprKind::Or(_)) {
                        guards.negated()
                    } else {
                        guards
                    }
                };
                let outer = flip(self.test(&sides[0])).when_true;
                let is_and = matches!(expr.kind, ExprKind::And(_));
                let (inner, _) = self.assuming(&sides[0], is_and, |this| {
                    this.guarded(outer, |this| this.test(&sides[1]))
                });
                let inner = flip(inner).when_true;
                let nested = |&inner: &NodeId| {
                    outer.is_some_and(|outer| {
                        outer == inner || self.result.nodes.is_below(inner, outer)
                    })
                };
                flip(Guards {
                    when_true: inner.filter(nested),
                    when_false: None,
                })
            }
            ExprKind::Apply(application) if matches!(application.function, Applied::Test(_)) => {
                let guards = self.apply(application).1;
                self.observe(expr, &Symbol::Unknown);
                guards
            }
            _ => {
                let value = self.expression(expr);
                self.truth_of(&value)
            }
        }
    }

    /// Notes that a value is used as a condition, and gives what that proves.
    pub(super) fn truth_of(&mut self, value: &Symbol) -> Guards {
        if self.catalog.options.dialect.is_strict_about_truth() {
            self.need(value);
        }
        for node in value.nodes() {
            self.nodes()[node].guarded = true;
            self.nodes()[node].is_condition = true;
        }
        Guards {
            when_true: value.certain_node(),
            when_false: None,
        }
    }

    /// What a filter gives, or what a test guards.
    fn apply(&mut self, application: &'a Application) -> (Symbol, Guards) {
        let arguments = self.arguments(&application.arguments);
        match application.function {
            Applied::Filter(filter) => (self.builtin(filter, &arguments), Guards::default()),
            Applied::Test(test) => {
                let subject = &arguments.positional[0];
                arguments
                    .all()
                    .skip(1)
                    .for_each(|other| self.compare(subject, other));
                self.builtin(test, &arguments);
                (Symbol::Unknown, self.guards_of(test, subject))
            }
            Applied::Custom(ref name) => {
                self.custom_filter(name.text(), &arguments);
                Default::default()
            }
            Applied::Unknown(_) => Default::default(),
        }
    }

    fn guards_of(&mut self, test: &Builtin, subject: &Symbol) -> Guards {
        let (Effect::Finds(presence) | Effect::Misses(presence)) = test.effect else {
            return Guards::default();
        };
        if presence == Presence::Filled {
            subject
                .nodes()
                .for_each(|node| self.nodes()[node].guarded = true);
        }
        let guards = Guards {
            when_true: subject.certain_node(),
            when_false: None,
        };
        if matches!(test.effect, Effect::Finds(_)) {
            guards
        } else {
            guards.negated()
        }
    }
}

/// Whether a subscript is a position, like `loop.index0 - 1`.
fn is_arithmetic(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Sum(_) | ExprKind::Arithmetic(..) | ExprKind::Negate(_) => true,
        ExprKind::Field(object, _) => {
            matches!(&object.kind, ExprKind::Variable(variable) if variable.name.text() == "loop")
        }
        _ => false,
    }
}
