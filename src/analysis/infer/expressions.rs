//! Expressions: what each gives, and what it needs.

use minijinja::machinery::ast::{self, BinOpKind, Expr, UnaryOpKind};
use minijinja::value::ValueKind;

use super::{Symbol, Template, Walker};
use crate::analysis::shape::{Edge, NodeId};
use crate::{builtins, syntax};

const MOST_EXAMPLES: usize = 8;

/// For each outcome of a condition, the value whose mere presence brings it about.
#[derive(Default, Clone, Copy)]
pub(super) struct Guards {
    pub when_true: Option<NodeId>,
    pub when_false: Option<NodeId>,
}

impl Guards {
    fn negated(self) -> Self {
        Self { when_true: self.when_false, when_false: self.when_true }
    }
}

impl<'a> Walker<'a, '_, '_> {
    /// An expression whose value shapes the text.
    pub(super) fn data(&mut self, template: Template<'a>, expr: &'a Expr<'a>) -> Symbol {
        let value = match expr {
            // Each side is needed when it is the one that is chosen.
            Expr::IfExpr(choice) => return self.choice(template, choice, Self::data),
            _ => self.expression(template, expr),
        };
        self.consume(&value);
        value
    }

    /// An expression whose value may be missing.
    pub(super) fn expression(&mut self, template: Template<'a>, expr: &'a Expr<'a>) -> Symbol {
        if !self.step() {
            return Symbol::Unknown;
        }
        match expr {
            Expr::Const(constant) => Symbol::Constant(constant.value.clone()),
            Expr::Var(variable) => self.read(template, variable),
            Expr::GetAttr(access) => {
                let object = self.expression(template, &access.expr);
                self.field(&object, access.name)
            }
            Expr::GetItem(access) => self.subscript(template, access),
            Expr::Slice(slice) => {
                let list = self.expression(template, &slice.expr);
                self.need(&list);
                for bound in [&slice.start, &slice.stop, &slice.step].into_iter().flatten() {
                    self.operand(template, bound, "integer");
                }
                // It may as well be a string, so it has items only if the slice is looped over.
                Symbol::either(vec![self.some_of(&list)])
            }
            Expr::UnaryOp(operation) if matches!(operation.op, UnaryOpKind::Neg) => {
                self.operand(template, &operation.expr, "number");
                expr.as_const().map(Symbol::Constant).unwrap_or_default()
            }
            Expr::UnaryOp(_) | Expr::Test(_) => {
                self.test(template, expr);
                Symbol::Unknown
            }
            Expr::BinOp(operation) => self.binary(template, operation),
            Expr::Compare(chain) => {
                self.operand(template, &chain.expr, "number");
                self.guarded(None, |this| {
                    chain.ops.iter().for_each(|link| this.operand(template, &link.expr, "number"))
                });
                Symbol::Unknown
            }
            Expr::IfExpr(choice) => self.choice(template, choice, Self::expression),
            Expr::Filter(filter) => self.filter(template, filter),
            Expr::Call(call) => self.call(template, call, None),
            Expr::List(list) => {
                Symbol::Tuple(list.items.iter().map(|item| self.data(template, item)).collect())
            }
            Expr::Tuple(tuple) => {
                Symbol::Tuple(tuple.items.iter().map(|item| self.data(template, item)).collect())
            }
            Expr::Map(map) => {
                let entries = map.keys.iter().zip(&map.values).filter_map(|(key, value)| {
                    let (key, value) = (self.data(template, key), self.data(template, value));
                    Some((key.text()?.to_owned(), value))
                });
                Symbol::record(entries.collect())
            }
        }
    }

    /// A value that stands for part of a list or a string.
    pub(super) fn some_of(&mut self, list: &Symbol) -> Symbol {
        match list {
            Symbol::List(item) => Symbol::list(Symbol::either(vec![(**item).clone()])),
            other => other.uncertain(),
        }
    }

    fn operand(&mut self, template: Template<'a>, expr: &'a Expr<'a>, likely: &'static str) {
        let value = self.data(template, expr);
        self.suggest_type(&value, likely);
    }

    fn read(&mut self, template: Template<'a>, variable: &ast::Spanned<ast::Var>) -> Symbol {
        let span = template.syntax.span(variable.span());
        match self.variable(variable.id).cloned() {
            None if matches!(variable.id, "self" | "caller" | "varargs" | "kwargs")
                && self.active.len() > 1 =>
            {
                Symbol::Unknown
            }
            None => self.input(variable.id, template.source, span),
            Some(symbol) if symbol.options().iter().any(|option| matches!(option, Symbol::Unassigned)) => {
                let assigned =
                    symbol.options().iter().filter(|option| !matches!(option, Symbol::Unassigned)).cloned();
                Symbol::either(assigned.chain([self.input(variable.id, template.source, span)]).collect())
            }
            Some(symbol) => symbol,
        }
    }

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

    fn subscript(&mut self, template: Template<'a>, access: &'a ast::GetItem<'a>) -> Symbol {
        let (object, key) =
            (self.expression(template, &access.expr), self.data(template, &access.subscript_expr));
        if let Some(name) = key.text() {
            return self.field(&object, name);
        }
        self.need(&object);
        let is_index = matches!(key, Symbol::Constant(_)) || is_arithmetic(&access.subscript_expr);
        let has_items = |node: NodeId| self.result.nodes[node].children.contains_key(&Edge::Items);
        let edge = match &object {
            _ if is_index => Edge::Items,
            _ if object.nodes().any(has_items) && key.nodes().next().is_none() => Edge::Items,
            _ => Edge::Values,
        };
        if edge == Edge::Values {
            self.suggest_type(&object, "object");
            self.compare(&key, &Symbol::Constant("key".into()));
        }
        Symbol::either(vec![self.along(&object, &edge)])
    }

    fn choice(
        &mut self,
        template: Template<'a>,
        choice: &'a ast::IfExpr<'a>,
        walk: fn(&mut Self, Template<'a>, &'a Expr<'a>) -> Symbol,
    ) -> Symbol {
        let guards = self.test(template, &choice.test_expr);
        let sides = self.either_way(guards, |this, truth| {
            let side = if truth { Some(&choice.true_expr) } else { choice.false_expr.as_ref() };
            side.map(|side| walk(this, template, side)).unwrap_or_default()
        });
        Symbol::either(sides.into())
    }

    fn binary(&mut self, template: Template<'a>, operation: &'a ast::BinOp<'a>) -> Symbol {
        use BinOpKind::*;
        if matches!(operation.op, ScAnd | ScOr) {
            let left = self.expression(template, &operation.left);
            let guard = self.truth_of(&left).when_true.filter(|_| matches!(operation.op, ScAnd));
            let right = self.guarded(guard, |this| this.expression(template, &operation.right));
            return Symbol::either(vec![left, right]);
        }
        let (left, right) = (self.data(template, &operation.left), self.data(template, &operation.right));
        match operation.op {
            Eq | Ne => [(&left, &right), (&right, &left)]
                .into_iter()
                .for_each(|(one, other)| self.compare(one, other)),
            In => match &right {
                Symbol::Tuple(choices) => choices.iter().for_each(|choice| self.compare(&left, choice)),
                _ => right.nodes().for_each(|node| _ = self.nodes()[node].fallback.get_or_insert("array")),
            },
            Add if [&left, &right].iter().any(|side| matches!(side, Symbol::Tuple(_) | Symbol::List(_))) => {
                let items = [&left, &right].map(|side| self.along(side, &Edge::Items));
                return Symbol::list(Symbol::either(items.into()));
            }
            Concat | Add => {
                let is_number = |side: &Symbol| matches!(side, Symbol::Constant(value) if value.is_number());
                let adds_numbers = matches!(operation.op, Add) && (is_number(&left) || is_number(&right));
                for node in left.nodes().chain(right.nodes()) {
                    self.nodes()[node].fallback = Some(if adds_numbers { "number" } else { "string" });
                }
            }
            _ if left.text().is_some() && !matches!(operation.op, Mul) || right.text().is_some() => {}
            _ => [&left, &right].into_iter().for_each(|side| self.suggest_type(side, "number")),
        }
        Symbol::Unknown
    }

    /// Notes the literal that a value is compared with, which is a good sample of it.
    pub(super) fn compare(&mut self, value: &Symbol, other: &Symbol) {
        let Symbol::Constant(literal) = other else { return };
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
    pub(super) fn test(&mut self, template: Template<'a>, expr: &'a Expr<'a>) -> Guards {
        match expr {
            Expr::UnaryOp(operation) if matches!(operation.op, UnaryOpKind::Not) => {
                self.test(template, &operation.expr).negated()
            }
            Expr::BinOp(operation) if matches!(operation.op, BinOpKind::ScAnd | BinOpKind::ScOr) => {
                // `a or b` is `not (not a and not b)`.
                let flip = |guards: Guards| {
                    if matches!(operation.op, BinOpKind::ScOr) { guards.negated() } else { guards }
                };
                let outer = flip(self.test(template, &operation.left)).when_true;
                let inner = flip(self.guarded(outer, |this| this.test(template, &operation.right))).when_true;
                let nested = |&inner: &NodeId| {
                    outer.is_some_and(|outer| outer == inner || self.result.nodes.is_below(inner, outer))
                };
                flip(Guards { when_true: inner.filter(nested), when_false: None })
            }
            Expr::Test(test) => self.named_test(template, test),
            _ => {
                let value = self.expression(template, expr);
                self.truth_of(&value)
            }
        }
    }

    pub(super) fn truth_of(&mut self, value: &Symbol) -> Guards {
        if self.catalog.options.dialect.is_strict_about_truth() {
            self.need(value);
        }
        for node in value.nodes() {
            self.nodes()[node].guarded = true;
            self.nodes()[node].fallback.get_or_insert("boolean");
        }
        Guards { when_true: value.certain_node(), when_false: None }
    }

    fn named_test(&mut self, template: Template<'a>, test: &'a ast::Test<'a>) -> Guards {
        let value = self.expression(template, &test.expr);
        if !builtins::test(test.name).is_ok_and(|test| test.takes_missing)
            && !self.catalog.options.dialect.is_jinja2()
        {
            self.need(&value);
        }
        for argument in &test.args {
            let argument = self.data(template, syntax::argument_value(argument));
            self.compare(&value, &argument);
        }
        match test.name {
            "odd" | "even" | "number" | "integer" => self.suggest_type(&value, "integer"),
            "string" => self.suggest_type(&value, "string"),
            "present" | "blank" | "none" => value.nodes().for_each(|node| self.nodes()[node].guarded = true),
            _ => {}
        }
        let guards = Guards { when_true: value.certain_node(), when_false: None };
        match test.name {
            "defined" | "present" => guards,
            "undefined" | "blank" | "none" => guards.negated(),
            _ => Guards::default(),
        }
    }
}

/// Whether a subscript is a position, like `loop.index0 - 1`.
fn is_arithmetic(expr: &Expr) -> bool {
    match expr {
        Expr::BinOp(operation) => {
            !matches!(operation.op, BinOpKind::Concat | BinOpKind::ScOr | BinOpKind::ScAnd)
        }
        Expr::GetAttr(access) => matches!(&access.expr, Expr::Var(variable) if variable.id == "loop"),
        _ => false,
    }
}
