//! Expressions. Each one that can be missing, or that promptree defines, ends in a site.

use std::ops::Range;

use minijinja::machinery::ast::{self, BinOpKind, CompareOpKind, Expr, Spanned, UnaryOpKind};

use super::{Demand, FILTER, Operation, Path, Step, Writer};
use crate::syntax::{self, Syntax};
use crate::{builtins, value};

impl Writer<'_> {
    /// Writes an expression where a comma or a bracket ends it.
    pub(super) fn expression(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let outer = self.nesting;
        self.nesting.conditional |= matches!(expr, Expr::IfExpr(_)) || is_short_circuit(expr);
        self.unnested_expression(syntax, expr, demand);
        self.nesting = outer;
    }

    fn unnested_expression(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let span = syntax.extent(expr);
        match expr {
            Expr::GetAttr(access) if self.may_be_method(access.name) => {
                self.operand(syntax, &access.expr, Demand::Data);
                self.operator(".", span, demand, &mut |this| this.write(&format!("\"{}\", ", access.name)));
            }
            Expr::Var(_) | Expr::GetAttr(_) => self.read(syntax, expr, demand),
            Expr::GetItem(access)
                if syntax::literal(&access.subscript_expr).is_some_and(|name| !self.may_be_method(name)) =>
            {
                self.read(syntax, expr, demand)
            }
            Expr::GetItem(access) => {
                self.operand(syntax, &access.expr, Demand::Data);
                self.operator("[]", span, demand, &mut |this| this.argument(syntax, &access.subscript_expr));
            }
            Expr::Slice(slice) => {
                self.operand(syntax, &slice.expr, Demand::Data);
                self.operator("[:]", span, demand, &mut |this| {
                    for bound in [&slice.start, &slice.stop, &slice.step] {
                        match bound {
                            Some(bound) => this.argument(syntax, bound),
                            None => this.write("none, "),
                        }
                    }
                });
            }
            Expr::Filter(filter) => self.filter(syntax, filter, span, demand),
            Expr::Test(test) => self.test(syntax, test, span, demand),
            Expr::Call(call) => self.call(syntax, call, demand),
            Expr::List(list) => {
                self.collection(syntax, "list", &list.items.iter().collect::<Vec<_>>(), span, demand)
            }
            Expr::Tuple(tuple) => {
                self.collection(syntax, "tuple", &tuple.items.iter().collect::<Vec<_>>(), span, demand)
            }
            Expr::Map(map) => {
                let entries: Vec<_> = map.keys.iter().zip(&map.values).flat_map(<[_; 2]>::from).collect();
                self.collection(syntax, "dict", &entries, span, demand);
            }
            Expr::IfExpr(choice) => self.choice(syntax, choice, demand),
            Expr::BinOp(operation) if self.operator_name(operation).is_some() => {
                self.binary(syntax, expr, span, demand)
            }
            _ if needs_site(expr, demand) => {
                self.write("(");
                self.native(syntax, expr, Demand::Maybe);
                self.write(")");
                self.apply(span, Operation::Pass, demand);
            }
            _ => self.native(syntax, expr, demand),
        }
    }

    /// Writes an expression where an operator or a filter follows it.
    pub(super) fn operand(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let has_operator = match expr {
            Expr::IfExpr(_) => true,
            Expr::BinOp(operation) => self.operator_name(operation).is_none() && !needs_site(expr, demand),
            Expr::UnaryOp(_) | Expr::Compare(_) => !needs_site(expr, demand),
            _ => false,
        };
        self.write(if has_operator { "(" } else { "" });
        self.expression(syntax, expr, demand);
        self.write(if has_operator { ")" } else { "" });
    }

    fn argument(&mut self, syntax: &Syntax, expr: &Expr) {
        self.expression(syntax, expr, Demand::Data);
        self.write(", ");
    }

    pub(super) fn separated(&mut self, count: usize, write: &mut dyn FnMut(&mut Self, usize)) {
        for index in 0..count {
            self.write(if index > 0 { ", " } else { "" });
            write(self, index);
        }
    }

    /// Passes what was just written through a site.
    pub(super) fn apply(&mut self, span: Range<usize>, operation: Operation, demand: Demand) {
        self.apply_with(span, operation, demand, &mut |_| {});
    }

    fn apply_with(
        &mut self,
        span: Range<usize>,
        op: Operation,
        demand: Demand,
        arguments: &mut dyn FnMut(&mut Self),
    ) {
        ["|", FILTER, "("].into_iter().for_each(|text| self.write(text));
        arguments(self);
        self.code.number(self.site(span, op, demand));
        self.write(")");
    }

    /// Applies one of the [`builtins::operator`]s. Each argument must be followed by a comma.
    pub(super) fn operator(
        &mut self,
        name: &str,
        span: Range<usize>,
        demand: Demand,
        arguments: &mut dyn FnMut(&mut Self),
    ) {
        self.apply_with(span.clone(), Operation::Builtin(builtins::operator(name), span), demand, arguments);
    }

    /// The path that `expr` is, if it starts at a variable.
    pub(super) fn variable_path(&mut self, syntax: &Syntax, expr: &Expr) -> Option<Path> {
        let (head, _) = self.split_path(expr);
        matches!(head, Expr::Var(_)).then(|| self.path(syntax, expr).1)
    }

    pub(super) fn path<'e, 'a>(&mut self, syntax: &Syntax, expr: &'e Expr<'a>) -> (&'e Expr<'a>, Path) {
        let (head, fields) = self.split_path(expr);
        let variable =
            if let Expr::Var(variable) = head { Some(self.catalog.key(variable.id)) } else { None };
        self.mentioned.extend(variable.iter().map(|key| key.name.to_string()));
        let step = |(name, access): (&str, &Expr)| Step {
            key: self.catalog.key(name),
            end: syntax.span(access.span()).end,
        };
        let Range { start, end: head_end } = syntax.extent(head);
        let steps = fields.into_iter().rev().map(step).collect();
        (head, Path { start, variable, head_end, steps, sees_inputs: self.unit.usage.sees_inputs })
    }

    /// The start of a chain of field accesses, and those accesses from the last to the first.
    fn split_path<'e, 'a>(&self, mut expr: &'e Expr<'a>) -> (&'e Expr<'a>, Vec<(&'e str, &'e Expr<'a>)>) {
        let mut fields = Vec::new();
        loop {
            let (name, inner) = match expr {
                Expr::GetAttr(access) => (Some(access.name), &access.expr),
                Expr::GetItem(access) => (syntax::literal(&access.subscript_expr), &access.expr),
                _ => return (expr, fields),
            };
            let Some(name) = name.filter(|name| !self.may_be_method(name)) else { return (expr, fields) };
            fields.push((name, expr));
            expr = inner;
        }
    }

    /// Whether a field of this name competes with a method, as `items` does in Python.
    fn may_be_method(&self, name: &str) -> bool {
        self.catalog.options.dialect.is_jinja2() && value::is_dict_method(name)
    }

    fn read(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let (head, path) = self.path(syntax, expr);
        match head {
            Expr::Var(variable) => self.write(variable.id),
            _ => self.operand(syntax, head, Demand::Maybe),
        }
        self.apply(path.span(), Operation::Read(path), demand);
    }

    fn collection(
        &mut self,
        syntax: &Syntax,
        kind: &str,
        items: &[&Expr],
        span: Range<usize>,
        demand: Demand,
    ) {
        let of_items = if self.catalog.options.dialect.is_jinja2() { Demand::Maybe } else { Demand::Present };
        self.write("[");
        self.separated(items.len(), &mut |this, index| this.expression(syntax, items[index], of_items));
        self.write("]");
        // A list that is only looked through need not become one that can be changed.
        if kind != "list" || !matches!(demand, Demand::Loop | Demand::Truth) {
            self.operator(kind, span, demand, &mut |_| {});
        }
    }

    fn choice(&mut self, syntax: &Syntax, choice: &Spanned<ast::IfExpr>, demand: Demand) {
        self.operand(syntax, &choice.true_expr, demand);
        self.write(" if ");
        self.operand(syntax, &choice.test_expr, Demand::Truth);
        match &choice.false_expr {
            Some(otherwise) => {
                self.write(" else ");
                self.expression(syntax, otherwise, demand);
            }
            // With no `else`, the result prints as nothing and takes a `default`, but it is not a mistake.
            None if demand == Demand::Print => self.write(" else \"\""),
            None if !self.catalog.options.dialect.is_jinja2() => self.write(" else none"),
            None if self.catalog.options.dialect.is_lenient() || demand == Demand::Maybe => {}
            None => self.write(" else \"\""),
        }
    }

    /// The builtin that stands in for MiniJinja's operator, where that one prints, orders or copies differently.
    fn operator_name(&self, operation: &ast::BinOp) -> Option<&'static str> {
        Some(match operation.op {
            BinOpKind::Concat => "~",
            BinOpKind::Add => "+",
            BinOpKind::Lt => "<",
            BinOpKind::Lte => "<=",
            BinOpKind::Gt => ">",
            BinOpKind::Gte => ">=",
            BinOpKind::In if self.catalog.options.dialect.is_jinja2() => "in",
            BinOpKind::Rem
                if self.catalog.options.dialect.is_jinja2() || syntax::literal(&operation.left).is_some() =>
            {
                "%"
            }
            _ => return None,
        })
    }

    /// A chain of `~` or of `+` becomes one call, so that it copies its text once.
    fn binary(&mut self, syntax: &Syntax, expr: &Expr, span: Range<usize>, demand: Demand) {
        let (mut first, mut others, mut name) = (expr, Vec::new(), "");
        while let Expr::BinOp(operation) = first
            && let Some(next) = self.operator_name(operation)
            && (others.is_empty() || (next == name && matches!(name, "~" | "+")))
        {
            others.push(&operation.right);
            (first, name) = (&operation.left, next);
        }
        self.operand(syntax, first, Demand::Data);
        self.operator(name, span, demand, &mut |this| {
            others.iter().rev().for_each(|other| this.argument(syntax, other))
        });
    }

    /// Writes what MiniJinja evaluates itself.
    fn native(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        // The span of a comparison starts at the token before it.
        let start = self.code.text.trim_end().len().saturating_sub(1);
        match expr {
            Expr::Const(constant) => return self.code.constant(&constant.value),
            Expr::UnaryOp(operation) => {
                let is_not = matches!(operation.op, UnaryOpKind::Not);
                self.write(if is_not { "not " } else { "-(" });
                match is_not {
                    true => self.operand(syntax, &operation.expr, Demand::Truth),
                    false => self.expression(syntax, &operation.expr, Demand::Data),
                }
                self.write(if is_not { "" } else { ")" });
            }
            Expr::Compare(chain) => {
                self.operand(syntax, &chain.expr, Demand::Data);
                for link in &chain.ops {
                    self.write(comparison_symbol(link.op));
                    self.operand(syntax, &link.expr, Demand::Data);
                }
            }
            Expr::BinOp(operation) => self.native_binary(syntax, operation, demand),
            _ => {}
        }
        self.code.map(start, syntax.extent(expr));
    }

    fn native_binary(&mut self, syntax: &Syntax, operation: &ast::BinOp, demand: Demand) {
        let (left, right) = match (operation.op, demand) {
            (BinOpKind::ScAnd | BinOpKind::ScOr, Demand::Truth) => (demand, demand),
            (BinOpKind::ScAnd | BinOpKind::ScOr, _) => (Demand::Choice, demand),
            _ => (Demand::Data, Demand::Data),
        };
        match &operation.left {
            // Brackets around each link of a long chain would nest deeper than the parser allows.
            Expr::BinOp(inner) if is_chain(inner, operation) && !needs_site(&operation.left, left) => {
                self.native(syntax, &operation.left, left)
            }
            other => self.operand(syntax, other, left),
        }
        self.write(binary_symbol(operation.op));
        match (&operation.right, operation.op) {
            (Expr::List(_), BinOpKind::In) => self.operand(syntax, &operation.right, Demand::Loop),
            _ => self.operand(syntax, &operation.right, right),
        }
    }
}

/// Whether the result of one of MiniJinja's own operators may still fall short of the demand.
fn needs_site(expr: &Expr, demand: Demand) -> bool {
    match (expr, demand) {
        (Expr::Const(constant), Demand::Print) => constant.value.as_str().is_none(),
        (_, Demand::Print | Demand::Loop) => true,
        (_, Demand::Present | Demand::Data) => is_short_circuit(expr),
        _ => false,
    }
}

fn is_short_circuit(expr: &Expr) -> bool {
    matches!(expr, Expr::BinOp(operation) if matches!(operation.op, BinOpKind::ScAnd | BinOpKind::ScOr))
}

fn is_chain(left: &ast::BinOp, right: &ast::BinOp) -> bool {
    use BinOpKind::{Eq, In, Ne};
    binary_symbol(left.op) == binary_symbol(right.op)
        && !matches!(left.op, Eq | Ne | In)
        && !matches!(left.op, BinOpKind::Rem)
}

fn binary_symbol(operator: BinOpKind) -> &'static str {
    use BinOpKind::*;
    match operator {
        Eq => " == ",
        Ne => " != ",
        Lt => " < ",
        Lte => " <= ",
        Gt => " > ",
        Gte => " >= ",
        ScAnd => " and ",
        ScOr => " or ",
        Add => " + ",
        Sub => " - ",
        Mul => " * ",
        Div => " / ",
        FloorDiv => " // ",
        Rem => " % ",
        Pow => " ** ",
        Concat => " ~ ",
        In => " in ",
    }
}

fn comparison_symbol(operator: CompareOpKind) -> &'static str {
    binary_symbol(match operator {
        CompareOpKind::Eq => BinOpKind::Eq,
        CompareOpKind::Ne => BinOpKind::Ne,
        CompareOpKind::Lt => BinOpKind::Lt,
        CompareOpKind::Lte => BinOpKind::Lte,
        CompareOpKind::Gt => BinOpKind::Gt,
        CompareOpKind::Gte => BinOpKind::Gte,
        CompareOpKind::In => BinOpKind::In,
        CompareOpKind::NotIn => return " not in ",
    })
}
