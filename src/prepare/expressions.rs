//! From expressions to terms. Each one that can be missing, or that promptree defines, ends in a site.

use std::ops::Range;

use minijinja::Value;
use minijinja::machinery::ast::{self, BinOpKind, CompareOpKind, Expr, UnaryOpKind};

use super::{Application, Argument, Demand, Operation, Path, Step, Term, Writer};
use crate::syntax::{self, Syntax};
use crate::{builtins, value};

impl Writer<'_> {
    /// Writes an expression where a comma or a bracket ends it.
    pub(super) fn expression(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let term = self.term(syntax, expr, demand);
        self.write_term(term);
    }

    /// Writes an expression where an operator or a filter follows it.
    pub(super) fn operand(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) {
        let term = self.term(syntax, expr, demand);
        self.write_operand(term);
    }

    pub(super) fn term(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) -> Term {
        let span = syntax.extent(expr);
        let unchecked = match expr {
            Expr::Var(_) | Expr::GetAttr(_) | Expr::GetItem(_) => {
                if let Expr::Var(variable) = expr {
                    self.doubt_variable(variable.id, span.clone(), demand);
                }
                return self.access(syntax, expr, span, demand);
            }
            Expr::Slice(slice) => {
                let mut operands = vec![self.term(syntax, &slice.expr, Demand::Data)];
                for bound in [&slice.start, &slice.stop, &slice.step] {
                    operands.push(
                        bound.as_ref().map_or(Term::Constant(().into()), |bound| {
                            self.term(syntax, bound, Demand::Data)
                        }),
                    );
                }
                return self.operator("[:]", span, demand, operands);
            }
            Expr::Filter(filter) => return self.filter(syntax, filter, span, demand),
            Expr::Test(test) => return self.test(syntax, test, span, demand),
            Expr::Call(call) => return self.call(syntax, call, demand),
            Expr::List(list) => return self.collection(syntax, "list", &mut list.items.iter(), span, demand),
            Expr::Tuple(tuple) => {
                return self.collection(syntax, "tuple", &mut tuple.items.iter(), span, demand);
            }
            Expr::Map(map) => {
                let mut entries = map.keys.iter().zip(&map.values).flat_map(<[_; 2]>::from);
                return self.collection(syntax, "dict", &mut entries, span, demand);
            }
            Expr::IfExpr(choice) => return self.choice(syntax, choice, demand),
            Expr::BinOp(operation) if self.operator_name(operation).is_some() => {
                return self.binary(syntax, expr, span, demand);
            }
            Expr::BinOp(operation) if matches!(operation.op, BinOpKind::ScAnd | BinOpKind::ScOr) => {
                self.short_circuit(syntax, operation, demand)
            }
            Expr::Const(constant) => Term::Constant(constant.value.clone()),
            Expr::UnaryOp(operation) if matches!(operation.op, UnaryOpKind::Not) => {
                Term::Not(Box::new(self.term(syntax, &operation.expr, Demand::Truth)))
            }
            // A negative number.
            Expr::UnaryOp(operation)
                if let (Expr::Const(_), Some(number)) = (&operation.expr, expr.as_const()) =>
            {
                Term::Constant(number)
            }
            _ => self.engine_term(&mut |this| this.arithmetic(syntax, expr)),
        };
        let is_enough = match (&unchecked, demand) {
            (Term::Constant(constant), Demand::Print) => constant.as_str().is_some(),
            (_, Demand::Print | Demand::Loop)
            | (Term::And(_) | Term::Or(_), Demand::Present | Demand::Data) => false,
            _ => true,
        };
        if is_enough { unchecked } else { self.apply(span, Operation::Pass, demand, unchecked, Vec::new()) }
    }

    /// Passes `subject` through a new site.
    pub(super) fn apply(
        &mut self,
        span: Range<usize>,
        operation: Operation,
        demand: Demand,
        subject: Term,
        arguments: Vec<Argument>,
    ) -> Term {
        self.needs.state |= !matches!(operation, Operation::Read(_) | Operation::Pass);
        let shortcut = self.shortcut(&operation, &arguments);
        Term::Apply(Box::new(Application {
            site: self.site(span, operation, demand),
            subject,
            arguments,
            shortcut,
        }))
    }

    /// Applies one of the [`builtins::operator`]s.
    pub(super) fn operator(
        &mut self,
        name: &str,
        span: Range<usize>,
        demand: Demand,
        operands: Vec<Term>,
    ) -> Term {
        let mut operands = operands.into_iter();
        let subject = operands.next().unwrap_or(Term::Captured);
        let operation = Operation::Builtin(builtins::operator(name), span.clone());
        self.apply(span, operation, demand, subject, operands.map(Argument::from).collect())
    }

    /// Writes an operator on what the scope holds under a name, with no input looked up in its place.
    pub(super) fn write_operator_on(&mut self, variable: &str, name: &str, span: Range<usize>) {
        let term = self.operator(name, span, Demand::Maybe, vec![Term::Variable(self.catalog.key(variable))]);
        self.write_term(term);
    }

    /// A term for what `write` writes.
    pub(super) fn engine_term(&mut self, write: &mut dyn FnMut(&mut Self)) -> Term {
        Term::Engine(self.fragment(write).code)
    }

    /// `a.b["c"]` is one path. Any other access is an operator.
    fn access(&mut self, syntax: &Syntax, expr: &Expr, span: Range<usize>, demand: Demand) -> Term {
        let (head, path) = self.path(syntax, expr);
        let subject = match (&path.variable, head) {
            (Some(variable), _) => Term::Variable(variable.clone()),
            (_, Expr::GetItem(access)) if path.steps.is_empty() => {
                let operands = [&access.expr, &access.subscript_expr]
                    .map(|operand| self.term(syntax, operand, Demand::Data));
                return self.operator("[]", span, demand, operands.into());
            }
            (_, Expr::GetAttr(access)) if path.steps.is_empty() => {
                let operands =
                    vec![self.term(syntax, &access.expr, Demand::Data), Term::Constant(access.name.into())];
                return self.operator(".", span, demand, operands);
            }
            _ => self.term(syntax, head, Demand::Maybe),
        };
        self.apply(span, Operation::Read(path), demand, subject, Vec::new())
    }

    /// The start of a chain of field accesses, and the path from there.
    pub(super) fn path<'e, 'a>(&mut self, syntax: &Syntax, mut head: &'e Expr<'a>) -> (&'e Expr<'a>, Path) {
        let mut steps = Vec::new();
        loop {
            let (name, inner) = match head {
                Expr::GetAttr(access) => (Some(access.name), &access.expr),
                Expr::GetItem(access) => (syntax::literal(&access.subscript_expr), &access.expr),
                _ => break,
            };
            // In Python, a field such as `items` competes with the method of that name.
            let may_be_method =
                |name: &str| self.catalog.options.dialect.is_jinja2() && value::is_dict_method(name);
            let Some(name) = name.filter(|name| !may_be_method(name)) else { break };
            steps.push(Step { key: self.catalog.key(name), end: syntax.span(head.span()).end });
            head = inner;
        }
        steps.reverse();
        let variable =
            if let Expr::Var(variable) = head { Some(self.catalog.key(variable.id)) } else { None };
        if let Some(variable) = &variable {
            self.mentioned.push(variable.name.to_string());
            self.needs.note_read(&variable.name, steps.first().map(|step| &*step.key.name));
        }
        let Range { start, end: head_end } = syntax.extent(head);
        (head, Path { start, variable, head_end, steps, sees_inputs: self.unit.usage.sees_inputs })
    }

    fn collection<'e, 'a: 'e>(
        &mut self,
        syntax: &Syntax,
        kind: &str,
        items: &mut dyn Iterator<Item = &'e Expr<'a>>,
        span: Range<usize>,
        demand: Demand,
    ) -> Term {
        let of_items = if self.catalog.options.dialect.is_jinja2() { Demand::Maybe } else { Demand::Present };
        let list = Term::List(items.map(|item| self.term(syntax, item, of_items)).collect());
        // A list that is only looked through need not become one that can be changed.
        if kind == "list" && matches!(demand, Demand::Loop | Demand::Truth) {
            list
        } else {
            self.operator(kind, span, demand, vec![list])
        }
    }

    /// A term that is evaluated only sometimes.
    fn conditional_term(&mut self, syntax: &Syntax, expr: &Expr, demand: Demand) -> Term {
        let outer = std::mem::replace(&mut self.nesting.conditional, true);
        let term = self.term(syntax, expr, demand);
        self.nesting.conditional = outer;
        term
    }

    fn choice(&mut self, syntax: &Syntax, choice: &ast::IfExpr, demand: Demand) -> Term {
        let dialect = self.catalog.options.dialect;
        let then = self.conditional_term(syntax, &choice.true_expr, demand);
        let test = self.term(syntax, &choice.test_expr, Demand::Truth);
        let otherwise = match &choice.false_expr {
            Some(otherwise) => self.conditional_term(syntax, otherwise, demand),
            // With no `else`, the result prints as nothing and takes a `default`, but it is not a mistake.
            None if demand == Demand::Print => Term::Constant("".into()),
            None if !dialect.is_jinja2() => Term::Constant(().into()),
            None if dialect.is_lenient() || demand == Demand::Maybe => Term::Constant(Value::UNDEFINED),
            None => Term::Constant("".into()),
        };
        Term::Choice(Box::new([test, then, otherwise]))
    }

    fn short_circuit(&mut self, syntax: &Syntax, operation: &ast::BinOp, demand: Demand) -> Term {
        let (left, right) = match demand {
            Demand::Truth => (demand, demand),
            Demand::Choice => (Demand::Choice, demand),
            _ => (Demand::Choice, Demand::Maybe),
        };
        let sides = Box::new([
            self.term(syntax, &operation.left, left),
            self.conditional_term(syntax, &operation.right, right),
        ]);
        if matches!(operation.op, BinOpKind::ScAnd) { Term::And(sides) } else { Term::Or(sides) }
    }

    /// The builtin that stands in for MiniJinja's operator.
    fn operator_name(&self, operation: &ast::BinOp) -> Option<&'static str> {
        use BinOpKind::{Div, FloorDiv, Mul, Pow, ScAnd, ScOr, Sub};
        Some(symbol(operation.op))
            .filter(|_| !matches!(operation.op, ScAnd | ScOr | Sub | Mul | Div | FloorDiv | Pow))
    }

    /// A chain of `~` or of `+` becomes one call, so that it copies its text once.
    fn binary(&mut self, syntax: &Syntax, expr: &Expr, span: Range<usize>, demand: Demand) -> Term {
        let (mut first, mut others, mut name) = (expr, Vec::new(), "");
        while let Expr::BinOp(operation) = first
            && let Some(next) = self.operator_name(operation)
            && (others.is_empty() || (next == name && matches!(name, "~" | "+")))
        {
            others.push(&operation.right);
            (first, name) = (&operation.left, next);
        }
        let mut operands = vec![self.term(syntax, first, Demand::Data)];
        for other in others.into_iter().rev() {
            let is_searched = name == "in" && matches!(other, Expr::List(_));
            operands.push(self.term(syntax, other, if is_searched { Demand::Loop } else { Demand::Data }));
        }
        self.operator(name, span, demand, operands)
    }

    /// Writes what MiniJinja calculates itself.
    fn arithmetic(&mut self, syntax: &Syntax, expr: &Expr) {
        // The span of a comparison starts at the token before it.
        let start = self.code.position();
        let is_comparison = matches!(expr, Expr::Compare(_));
        match expr {
            Expr::UnaryOp(negation) => {
                self.write("-(");
                self.expression(syntax, &negation.expr, Demand::Data);
                self.write(")");
            }
            Expr::Compare(chain) => {
                self.write("(");
                self.operand(syntax, &chain.expr, Demand::Data);
                for link in &chain.ops {
                    self.write(&format!(" {} ", comparison_symbol(link.op)));
                    self.operand(syntax, &link.expr, Demand::Data);
                }
            }
            Expr::BinOp(operation) => {
                match &operation.left {
                    // Brackets around each link of a long chain would nest deeper than the parser allows.
                    Expr::BinOp(inner) if symbol(inner.op) == symbol(operation.op) => {
                        self.arithmetic(syntax, &operation.left)
                    }
                    other => self.operand(syntax, other, Demand::Data),
                }
                self.write(&format!(" {} ", symbol(operation.op)));
                self.operand(syntax, &operation.right, Demand::Data);
            }
            _ => {}
        }
        self.write(if is_comparison { ")" } else { "" });
        self.code.map(start, syntax.extent(expr));
    }
}

fn symbol(operator: BinOpKind) -> &'static str {
    use BinOpKind::*;
    match operator {
        Eq => "==",
        Ne => "!=",
        Lt => "<",
        Lte => "<=",
        Gt => ">",
        Gte => ">=",
        ScAnd => "and",
        ScOr => "or",
        Add => "+",
        Sub => "-",
        Mul => "*",
        Div => "/",
        FloorDiv => "//",
        Rem => "%",
        Pow => "**",
        Concat => "~",
        In => "in",
    }
}

fn comparison_symbol(operator: CompareOpKind) -> &'static str {
    symbol(match operator {
        CompareOpKind::Eq => BinOpKind::Eq,
        CompareOpKind::Ne => BinOpKind::Ne,
        CompareOpKind::Lt => BinOpKind::Lt,
        CompareOpKind::Lte => BinOpKind::Lte,
        CompareOpKind::Gt => BinOpKind::Gt,
        CompareOpKind::Gte => BinOpKind::Gte,
        CompareOpKind::In => BinOpKind::In,
        CompareOpKind::NotIn => return "not in",
    })
}
