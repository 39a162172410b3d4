//! Filters, tests, functions and methods. Their names are looked up here, once.

use std::ops::Range;

use minijinja::machinery::ast::{self, CallArg, CallType, Expr, Spanned};

use super::{Argument, Callee, Demand, Form, Mistake, Operation, Shortcut, Term, Usage, Writer};
use crate::builtins;
use crate::syntax::{self, Syntax};

/// `super()`, `loop(…)` and `self.block()`, which only MiniJinja's own call instruction can make.
pub(super) fn is_engine_call(call: &ast::Call) -> bool {
    matches!(call.identify_call(), CallType::Function("super" | "loop") | CallType::Block(_))
}

impl Writer<'_> {
    pub(super) fn filter(
        &mut self,
        syntax: &Syntax,
        filter: &Spanned<ast::Filter>,
        span: Range<usize>,
        demand: Demand,
    ) -> Term {
        let (options, own_span) = (&self.catalog.options, syntax.span(filter.span()));
        let (operation, of_operands) = if options.filters.iter().any(|name| name == filter.name) {
            (Operation::CustomFilter(self.catalog.key(filter.name), own_span), Demand::Present)
        } else {
            match builtins::filter(filter.name, options) {
                Ok(builtin) if builtin.takes_missing => {
                    (Operation::Builtin(builtin, own_span), Demand::Maybe)
                }
                Ok(builtin) => (Operation::Builtin(builtin, own_span), Demand::Data),
                Err(unknown) => {
                    (Operation::Fail(Mistake::UnknownName, unknown.at(self.source, own_span)), Demand::Maybe)
                }
            }
        };
        if let Operation::Builtin(builtin, _) = operation {
            self.doubt_arguments(syntax, builtin, filter);
        }
        let subject =
            filter.expr.as_ref().map_or(Term::Captured, |expr| self.term(syntax, expr, of_operands));
        let arguments = self.arguments(syntax, &filter.args, of_operands);
        self.apply(span, operation, demand, subject, arguments)
    }

    pub(super) fn test(
        &mut self,
        syntax: &Syntax,
        test: &Spanned<ast::Test>,
        span: Range<usize>,
        demand: Demand,
    ) -> Term {
        let own_span = syntax.span(test.span());
        // In Jinja2, even a strict undefined can be asked what it is.
        let always_takes_missing = self.catalog.options.dialect.is_jinja2();
        let (operation, of_subject) = match builtins::test(test.name) {
            Ok(builtin) if builtin.takes_missing || always_takes_missing => {
                (Operation::Builtin(builtin, own_span), Demand::Maybe)
            }
            Ok(builtin) => (Operation::Builtin(builtin, own_span), Demand::Present),
            Err(unknown) => {
                (Operation::Fail(Mistake::UnknownName, unknown.at(self.source, own_span)), Demand::Maybe)
            }
        };
        let subject = self.term(syntax, &test.expr, of_subject);
        let arguments = self.arguments(syntax, &test.args, Demand::Present);
        self.apply(span, operation, demand, subject, arguments)
    }

    pub(super) fn call(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>, demand: Demand) -> Term {
        let span = syntax.extent(&call.expr).start..syntax.span(call.span()).end;
        if is_engine_call(call) {
            let result = self.engine_term(&mut |this| this.engine_call(syntax, call));
            return self.apply(span, Operation::Pass, demand, result, Vec::new());
        }
        let (callee, subject) = match &call.expr {
            Expr::Var(function) => {
                let (_, path) = self.path(syntax, &call.expr);
                let callee = if function.id == "render" {
                    let name = call.args.first().map(syntax::argument_value);
                    let unit = name.and_then(|name| self.link_render(syntax, name, Usage::INLINE));
                    Callee::Render { hidden_by: path, from: self.unit.file.clone(), unit }
                } else {
                    Callee::Named(path, builtins::function(function.id))
                };
                (callee, Term::Variable(self.catalog.key(function.id)))
            }
            Expr::GetAttr(method) => (
                Callee::Method(self.catalog.key(method.name)),
                self.term(syntax, &method.expr, Demand::Present),
            ),
            other => (Callee::Value, self.term(syntax, other, Demand::Present)),
        };
        // A macro may be given a missing value and a function may not, and which this is shows only at run time.
        let arguments = self.arguments(syntax, &call.args, Demand::Maybe);
        let spans =
            call.args.iter().map(|argument| syntax.extent(syntax::argument_value(argument))).collect();
        self.apply(span, Operation::Call(callee, spans), demand, subject, arguments)
    }

    pub(super) fn engine_call(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>) {
        let start = self.code.position();
        match call.identify_call() {
            CallType::Block(name) => self.write(&format!("self.{name}(")),
            CallType::Function(name) => self.write(&format!("{name}(")),
            _ => {}
        }
        let arguments = self.arguments(syntax, &call.args, Demand::Loop);
        self.write_arguments(arguments, None);
        self.write(")");
        self.code.map(start, syntax.extent(&call.expr).start..syntax.span(call.span()).end);
    }

    pub(super) fn arguments(
        &mut self,
        syntax: &Syntax,
        written: &[CallArg],
        demand: Demand,
    ) -> Vec<Argument> {
        let argument = |argument: &CallArg| {
            let (form, demand) = match *argument {
                CallArg::Pos(_) => (Form::Positional, demand),
                CallArg::Kwarg(name, _) => (Form::Keyword(name.into()), demand),
                CallArg::PosSplat(_) => (Form::Spread, Demand::Loop),
                CallArg::KwargSplat(_) => (Form::SpreadKeywords, Demand::Data),
            };
            Argument { form, term: self.term(syntax, syntax::argument_value(argument), demand) }
        };
        written.iter().map(argument).collect()
    }

    pub(super) fn shortcut(&self, operation: &Operation, arguments: &[Argument]) -> Option<Shortcut> {
        let Operation::Builtin(builtin, _) = operation else { return None };
        let (form, constant) = match arguments {
            [] => (&Form::Positional, None),
            [Argument { form, term: Term::Constant(constant) }] => (form, Some(constant)),
            _ => return None,
        };
        let is_javascript = !self.catalog.options.dialect.is_jinja2();
        Some(match (builtin.name, constant) {
            ("==" | "!=", Some(constant)) => {
                // Half a surrogate pair equals U+FFFD here, but not to the host.
                let text = constant.as_str().filter(|text| !text.contains('\u{fffd}'))?;
                Shortcut::Equals {
                    text: self.catalog.key(text).kept,
                    units: crate::host::units(text),
                    wanted: builtin.name == "==",
                }
            }
            ("default" | "d", _) => Shortcut::Default,
            ("trim", None) => Shortcut::Trim,
            ("length" | "count", None) => Shortcut::Length,
            ("tojson", None) if is_javascript => Shortcut::Json { indent: 0 },
            ("tojson", Some(indent))
                if is_javascript
                    && indent.is_integer()
                    && [Form::Positional, Form::Keyword("indent".into())].contains(form) =>
            {
                Shortcut::Json { indent: indent.as_usize()?.min(10) as u32 }
            }
            _ => return None,
        })
        .filter(|shortcut| *form == Form::Positional || matches!(shortcut, Shortcut::Json { .. }))
    }
}
