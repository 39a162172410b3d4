//! Variables, fields, literals and operators.

use std::ops::Range;

use minijinja::Value;
use minijinja::machinery::ast::{self, BinOpKind, CompareOpKind, Expr as Ast, UnaryOpKind};

use super::{Expr, ExprKind, Lowering, MistakeKind, Need};
use crate::error::Error;
use crate::host::{HostValue, Text};
use crate::operators::{self, Arithmetic, Comparison};
use crate::syntax;
use crate::value::{self, Operand};

impl Expr {
    /// A value that is known without rendering.
    pub(super) fn constant(value: HostValue, span: Range<usize>) -> Self {
        Self {
            kind: ExprKind::Constant(value),
            span,
            need: Need::Anything,
        }
    }

    /// Lets every step of a path such as `a.b[0].c` be missing, and not only the last.
    pub(super) fn make_optional(&mut self) {
        let object = match &mut self.kind {
            ExprKind::Field(object, _) => &mut **object,
            ExprKind::Item(parts) => &mut parts[0],
            _ => return,
        };
        object.need = Need::Anything;
        object.make_optional();
    }
}

impl Lowering<'_> {
    /// Lowers an expression. `need` is what its user requires of the value.
    pub(super) fn expr(&mut self, expr: &Ast, need: Need) -> Expr {
        self.expressions += 1;
        let span = self.syntax.extent(expr);
        let kind = match expr {
            Ast::Const(constant) => self.constant(&constant.value),
            Ast::Var(variable) if self.is_jinja2 && variable.id == "self" => {
                let error =
                    Error::new("`self` is supported only for calling a block, as in self.title()");
                return self.mistake(MistakeKind::Unsupported, span, error);
            }
            Ast::Var(variable) => {
                if need == Need::Truth {
                    self.note_test(expr);
                }
                ExprKind::Variable(self.read(variable.id))
            }
            Ast::GetAttr(access) if self.is_jinja2 && value::is_dict_method(access.name) => {
                ExprKind::MethodOrField(
                    self.boxed(&access.expr, Need::Object),
                    self.catalog.name(access.name),
                )
            }
            Ast::GetAttr(access) => self.field(&access.expr, access.name),
            Ast::GetItem(access) => match syntax::literal(&access.subscript_expr) {
                Some(name)
                    if name != "size" && !(self.is_jinja2 && value::is_dict_method(name)) =>
                {
                    self.field(&access.expr, name)
                }
                _ => ExprKind::Item(self.pair(
                    &access.expr,
                    Need::Operand,
                    &access.subscript_expr,
                    Need::Data,
                )),
            },
            Ast::Slice(slice) => {
                let subject = self.expr(&slice.expr, Need::Operand);
                let mut bound = |bound: &Option<Ast>| match bound {
                    Some(bound) => self.expr(bound, Need::Operand),
                    None => Expr::constant(HostValue::Null, span.clone()),
                };
                ExprKind::Slice(Box::new([
                    subject,
                    bound(&slice.start),
                    bound(&slice.stop),
                    bound(&slice.step),
                ]))
            }
            Ast::List(list) => ExprKind::List(self.items(&mut list.items.iter())),
            Ast::Tuple(tuple) => ExprKind::Tuple(self.items(&mut tuple.items.iter())),
            Ast::Map(map) => {
                self.note_keys(map);
                ExprKind::Dict(
                    self.items(&mut map.keys.iter().zip(&map.values).flat_map(<[_; 2]>::from)),
                )
            }
            Ast::UnaryOp(operation) => self.unary(operation),
            Ast::BinOp(operation) => self.binary(operation, need),
            Ast::Compare(chain) => {
                let links: Vec<_> = chain
                    .ops
                    .iter()
                    .map(|link| (comparison(link.op), &link.expr))
                    .collect();
                self.comparison(&chain.expr, &links)
            }
            Ast::IfExpr(choice) => self.choice(choice, need, span.clone()),
            Ast::Filter(filter) => self.filter(filter, span.clone()),
            Ast::Test(test) => self.test(test),
            Ast::Call(call) => return self.call(call, None, need),
        };
        Expr { kind, span, need }
    }

    /// An expression that is evaluated only sometimes.
    pub(super) fn conditional_expr(&mut self, expr: &Ast, need: Need) -> Expr {
        let outer = std::mem::replace(&mut self.nesting.conditional, true);
        let expr = self.expr(expr, need);
        self.nesting.conditional = outer;
        expr
    }

    fn boxed(&mut self, expr: &Ast, need: Need) -> Box<Expr> {
        Box::new(self.expr(expr, need))
    }

    fn pair(
        &mut self,
        left: &Ast,
        left_need: Need,
        right: &Ast,
        right_need: Need,
    ) -> Box<[Expr; 2]> {
        Box::new([self.expr(left, left_need), self.expr(right, right_need)])
    }

    /// Lowers `object.name`.
    pub(super) fn field(&mut self, object: &Ast, name: &str) -> ExprKind {
        ExprKind::Field(self.boxed(object, Need::Object), self.catalog.name(name))
    }

    fn constant(&self, value: &Value) -> ExprKind {
        if let Some(text) = value.as_str() {
            return ExprKind::Constant(HostValue::Text(self.catalog.constant(text)));
        }
        ExprKind::of_scalar(value::as_integer(value).map_or_else(|| value.into(), Operand::integer))
    }

    fn items<'e, 'a: 'e>(&mut self, items: &mut dyn Iterator<Item = &'e Ast<'a>>) -> Box<[Expr]> {
        let need = if self.is_jinja2 {
            Need::Anything
        } else {
            Need::Value
        };
        items.map(|item| self.expr(item, need)).collect()
    }

    fn unary(&mut self, operation: &ast::UnaryOp) -> ExprKind {
        match (&operation.op, &operation.expr) {
            (UnaryOpKind::Not, operand) => ExprKind::Not(self.boxed(operand, Need::Truth)),
            (_, Ast::Const(number))
                if let Ok(negative) = operators::negate(&Operand::from(&number.value)) =>
            {
                ExprKind::of_scalar(negative)
            }
            (_, operand) => ExprKind::Negate(self.boxed(operand, Need::Operand)),
        }
    }

    fn binary(&mut self, operation: &ast::BinOp, need: Need) -> ExprKind {
        let (left, right) = (&operation.left, &operation.right);
        let arithmetic = match operation.op {
            BinOpKind::ScAnd => return ExprKind::And(self.short_circuit(operation, need)),
            BinOpKind::ScOr => return ExprKind::Or(self.short_circuit(operation, need)),
            BinOpKind::Concat => return ExprKind::Concat(self.chain(operation, Need::Data)),
            BinOpKind::Add => return ExprKind::Sum(self.chain(operation, Need::Operand)),
            BinOpKind::Eq => return self.comparison(left, &[(Comparison::Equal, right)]),
            BinOpKind::Ne => return self.comparison(left, &[(Comparison::NotEqual, right)]),
            BinOpKind::Lt => return self.comparison(left, &[(Comparison::Less, right)]),
            BinOpKind::Lte => return self.comparison(left, &[(Comparison::LessOrEqual, right)]),
            BinOpKind::Gt => return self.comparison(left, &[(Comparison::Greater, right)]),
            BinOpKind::Gte => return self.comparison(left, &[(Comparison::GreaterOrEqual, right)]),
            BinOpKind::In => return self.comparison(left, &[(Comparison::In, right)]),
            BinOpKind::Sub => Arithmetic::Subtract,
            BinOpKind::Mul => Arithmetic::Multiply,
            BinOpKind::Div => Arithmetic::Divide,
            BinOpKind::FloorDiv => Arithmetic::FloorDivide,
            BinOpKind::Rem => Arithmetic::Remainder,
            BinOpKind::Pow => Arithmetic::Power,
        };
        // `"%s" % value` prints its right side.
        let right_need = if arithmetic == Arithmetic::Remainder {
            Need::Data
        } else {
            Need::Operand
        };
        ExprKind::Arithmetic(
            arithmetic,
            self.pair(left, Need::Operand, right, right_need),
        )
    }

    fn short_circuit(&mut self, operation: &ast::BinOp, need: Need) -> Box<[Expr; 2]> {
        let right_need = if need == Need::Truth {
            need
        } else {
            Need::Anything
        };
        Box::new([
            self.expr(&operation.left, Need::Truth),
            self.conditional_expr(&operation.right, right_need),
        ])
    }

    /// The operands of a chain of one operator, so that its texts are joined once.
    fn chain(
        &mut self,
        mut operation: &ast::BinOp,
        need: Need,
    ) -> Box<[(Expr, crate::host::Origin)]> {
        let mut operands = vec![&operation.right];
        while let Ast::BinOp(inner) = &operation.left
            && inner.op as u8 == operation.op as u8
        {
            operation = inner;
            operands.push(&operation.right);
        }
        operands.push(&operation.left);
        let part = |operand| {
            let operand = self.expr(operand, need);
            let origin = self.catalog.origin(self.unit, operand.span.clone(), false);
            (operand, origin)
        };
        operands.into_iter().rev().map(part).collect()
    }

    fn comparison(&mut self, first: &Ast, links: &[(Comparison, &Ast)]) -> ExprKind {
        let need = |comparison: Comparison| {
            if comparison.orders() {
                Need::Operand
            } else {
                Need::Data
            }
        };
        let first = self.boxed(first, need(links[0].0));
        ExprKind::Compare(
            first,
            links
                .iter()
                .map(|&(link, operand)| (link, self.expr(operand, need(link))))
                .collect(),
        )
    }

    fn choice(&mut self, choice: &ast::IfExpr, need: Need, span: Range<usize>) -> ExprKind {
        let test = self.expr(&choice.test_expr, Need::Truth);
        let then = self.conditional_expr(&choice.true_expr, need);
        // With no `else`, the result prints as nothing and takes a `default`, but it is not a
        // mistake.
        let otherwise = match &choice.false_expr {
            Some(otherwise) => self.conditional_expr(otherwise, need),
            None if !self.is_jinja2 => Expr::constant(HostValue::Null, span),
            None if self.catalog.options.dialect.is_lenient() || need == Need::Anything => {
                Expr::constant(HostValue::Missing, span)
            }
            None => Expr::constant(HostValue::Text(Text::EMPTY), span),
        };
        ExprKind::Choice(Box::new([test, then, otherwise]))
    }
}

impl ExprKind {
    fn of_scalar(scalar: Operand) -> Self {
        match scalar {
            Operand::Host(value) => Self::Constant(value),
            other => Self::Number(Box::new(other.own().cloned().unwrap_or_default())),
        }
    }
}

fn comparison(operator: CompareOpKind) -> Comparison {
    match operator {
        CompareOpKind::Eq => Comparison::Equal,
        CompareOpKind::Ne => Comparison::NotEqual,
        CompareOpKind::Lt => Comparison::Less,
        CompareOpKind::Lte => Comparison::LessOrEqual,
        CompareOpKind::Gt => Comparison::Greater,
        CompareOpKind::Gte => Comparison::GreaterOrEqual,
        CompareOpKind::In => Comparison::In,
        CompareOpKind::NotIn => Comparison::NotIn,
    }
}
