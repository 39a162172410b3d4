//! Expressions: what each gives, and what it needs.

use minijinja::value::ValueKind;

use super::{Symbol, Walker};
use crate::analysis::nodes::{Edge, NodeId};
use crate::analysis::written::is_variable;
use crate::header::Type;
use crate::host::Origin;
use crate::lower::{Application, Applied, Expr, ExprKind, Need};
use crate::operators::{Arithmetic, Comparison};
use crate::value::Operand;

/// A value keeps this many of the literals that it is compared with.
const MOST_EXAMPLES: usize = 8;

impl<'a> Walker<'a> {
    /// What an expression gives. Its value is needed wherever the evaluator would refuse a missing
    /// one.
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
                self.mark(&value, |node| node.is_data = true);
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
        self.mark(&object, |node| node.guarded = true);
        self.perhaps(|this| read(this, &object))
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
                for bound in &parts[1..] {
                    self.operand(bound, Type::Integer);
                }
                // It may as well be a string, so it has items only if the slice is looped over.
                Symbol::either([some_of(list)])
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
            ExprKind::And(sides) => self.short_circuit(sides, true),
            ExprKind::Or(sides) => self.short_circuit(sides, false),
            ExprKind::Choice(parts) => self.choice(parts),
            ExprKind::Concat(parts) => self.chain(parts, false),
            ExprKind::Sum(parts) => self.chain(parts, true),
            ExprKind::Apply(application) => self.apply(application),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Macro(definition) => self.define(definition),
            ExprKind::Import(reference) => self.import(reference),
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
            ExprKind::Negate(operand) => self.operand(operand, Type::Number),
            ExprKind::Spread(items) => drop(self.expression(items)),
            ExprKind::Arithmetic(operator, sides) => {
                let (left, right) = (self.expression(&sides[0]), self.expression(&sides[1]));
                let formats = left.text().is_some() && *operator != Arithmetic::Multiply;
                if !formats && right.text().is_none() {
                    self.suggest_type(&left, Type::Number);
                    self.suggest_type(&right, Type::Number);
                }
            }
            ExprKind::Compare(first, links) => {
                let mut left = self.expression(first);
                for (index, (comparison, right)) in links.iter().enumerate() {
                    // A chain stops at the first link that does not hold.
                    let right = if index == 0 {
                        self.expression(right)
                    } else {
                        self.perhaps(|this| this.expression(right))
                    };
                    self.relate(&left, *comparison, &right);
                    left = right;
                }
            }
            _ => {}
        }
    }

    /// `and` or `or`, whose right side runs only if the left comes out as `truth`.
    fn short_circuit(&mut self, [left, right]: &'a [Expr; 2], truth: bool) -> Symbol {
        let first = self.expression(left);
        let guard = self.truth_of(&first).when_true.filter(|_| truth);
        let second = self.guarded(guard, |this| this.outcome(left, truth, right));
        Symbol::any_of([first.filtered(), second])
    }

    /// `taken if test else otherwise`.
    fn choice(&mut self, [test, taken, otherwise]: &'a [Expr; 3]) -> Symbol {
        let guards = self.test(test);
        Symbol::any_of(self.either_way(guards, |this, truth| {
            this.outcome(test, truth, if truth { taken } else { otherwise })
        }))
    }

    /// Walks the expression that gives the result if `test` comes out as `truth`.
    fn outcome(&mut self, test: &Expr, truth: bool, result: &'a Expr) -> Symbol {
        self.assuming(test, truth, |this| {
            let value = this.expression(result);
            this.as_tested(&value)
        })
    }

    /// Walks an expression whose use suggests a type.
    pub(super) fn operand(&mut self, expr: &'a Expr, likely: Type) {
        let value = self.expression(expr);
        self.suggest_type(&value, likely);
    }

    /// What is known of `object.name`.
    pub(super) fn field(&mut self, object: &Symbol, name: &str) -> Symbol {
        self.need(object);
        if name == "length" && !self.catalog.options.dialect.is_jinja2() {
            // Strings and all iterables have it, whatever their type says.
            self.suggest_fallback(object, Type::Array);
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
        if is_index || (object.nodes().any(has_items) && key.nodes().next().is_none()) {
            return Symbol::either([self.along(object, &Edge::Items)]);
        }
        self.suggest_type(object, Type::Object);
        // A sample of a mapping has this key.
        self.compare(&key, &Symbol::Constant("key".into()));
        Symbol::either([self.along(object, &Edge::Values)])
    }

    /// A chain of `~`, or with `adds` of `+`.
    fn chain(&mut self, parts: &'a [(Expr, Origin)], adds: bool) -> Symbol {
        let parts: Vec<_> = parts
            .iter()
            .map(|(part, _)| self.expression(part))
            .collect();
        let is_list = |part: &Symbol| matches!(part, Symbol::Tuple(_) | Symbol::List(_));
        if adds && parts.iter().any(is_list) {
            let items = parts.iter().map(|part| self.along(part, &Edge::Items));
            return Symbol::list(Symbol::either(items));
        }
        let is_number = |part: &Symbol| matches!(part, Symbol::Constant(it) if it.is_number());
        let likely = if adds && parts.iter().any(is_number) {
            Type::Number
        } else {
            Type::String
        };
        for part in &parts {
            self.mark(part, |node| node.fallback = Some(likely));
        }
        Symbol::Unknown
    }

    /// Notes what a comparison suggests of its two sides.
    fn relate(&mut self, left: &Symbol, comparison: Comparison, right: &Symbol) {
        if comparison.searches() {
            match right {
                Symbol::Tuple(choices) => choices.iter().for_each(|it| self.compare(left, it)),
                _ => self.suggest_fallback(right, Type::Array),
            }
        } else if !comparison.orders() {
            self.compare(left, right);
            self.compare(right, left);
        } else if left.text().or(right.text()).is_none() {
            self.suggest_type(left, Type::Number);
            self.suggest_type(right, Type::Number);
        }
    }

    /// Notes the literal that a value is compared with, which is a good sample of it.
    pub(super) fn compare(&mut self, value: &Symbol, other: &Symbol) {
        let Symbol::Constant(literal) = other else {
            return;
        };
        let likely = match literal.kind() {
            ValueKind::String => Type::String,
            ValueKind::Number => Type::Number,
            ValueKind::Bool => Type::Boolean,
            _ => return,
        };
        self.suggest_type(value, likely);
        if literal.as_str() == Some("") {
            return;
        }
        self.mark(value, |node| {
            if !node.examples.contains(literal) && node.examples.len() < MOST_EXAMPLES {
                node.examples.push(literal.clone());
            }
        });
    }

    /// What a filter gives. A test gives a new value, and so nothing is known of it.
    fn apply(&mut self, application: &'a Application) -> Symbol {
        let arguments = self.arguments(&application.arguments);
        match &application.function {
            Applied::Filter(filter) => return self.builtin(filter, &arguments),
            Applied::Test(test) => _ = self.builtin_test(test, &arguments),
            Applied::Custom(name) => self.custom_filter(name.text(), &arguments),
            Applied::Unknown(_) => {}
        }
        Symbol::Unknown
    }
}

/// What stands for a slice of a list or a string.
fn some_of(list: Symbol) -> Symbol {
    match list {
        Symbol::List(item) => Symbol::list(Symbol::either([(*item).clone()])),
        other => other,
    }
}

/// Whether a subscript is a position, like `loop.index0 - 1`.
fn is_arithmetic(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Sum(_) | ExprKind::Arithmetic(..) | ExprKind::Negate(_) => true,
        ExprKind::Field(object, _) => is_variable(object, "loop"),
        _ => false,
    }
}
