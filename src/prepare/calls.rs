//! Filters, tests, functions and methods. Their names are looked up here, once.

use std::ops::Range;

use minijinja::machinery::ast::{self, CallArg, CallType, Expr, Spanned};

use super::{Callee, Demand, FILTER, FILTER_WITH_KEYWORDS, Mistake, Operation, Usage, Writer};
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
    ) {
        let (options, own_span) = (&self.catalog.options, syntax.span(filter.span()));
        let (operation, subject, arguments) = if options.filters.iter().any(|name| name == filter.name) {
            (
                Operation::CustomFilter(self.catalog.key(filter.name), own_span),
                Demand::Present,
                Demand::Present,
            )
        } else {
            match builtins::filter(filter.name, options) {
                Ok(builtin) if builtin.takes_missing => {
                    (Operation::Builtin(builtin, own_span), Demand::Maybe, Demand::Maybe)
                }
                Ok(builtin) => (Operation::Builtin(builtin, own_span), Demand::Data, Demand::Data),
                Err(unknown) => (
                    Operation::Fail(Mistake::UnknownName, unknown.at(self.source, own_span)),
                    Demand::Maybe,
                    Demand::Maybe,
                ),
            }
        };
        // In a `filter` or `set` block, the first filter has no subject and so no pipe.
        if let Some(expr) = &filter.expr {
            self.operand(syntax, expr, subject);
            self.write("|");
        }
        self.invoke(span, operation, demand, syntax, &filter.args, arguments);
    }

    pub(super) fn test(
        &mut self,
        syntax: &Syntax,
        test: &Spanned<ast::Test>,
        span: Range<usize>,
        demand: Demand,
    ) {
        let own_span = syntax.span(test.span());
        let (operation, subject) = match builtins::test(test.name) {
            Ok(builtin) if builtin.takes_missing => (Operation::Builtin(builtin, own_span), Demand::Maybe),
            // In Jinja2, even a strict undefined can be asked what it is.
            Ok(builtin) if self.catalog.options.dialect.is_jinja2() => {
                (Operation::Builtin(builtin, own_span), Demand::Maybe)
            }
            Ok(builtin) => (Operation::Builtin(builtin, own_span), Demand::Present),
            Err(unknown) => {
                (Operation::Fail(Mistake::UnknownName, unknown.at(self.source, own_span)), Demand::Maybe)
            }
        };
        self.operand(syntax, &test.expr, subject);
        self.apply_to(span, operation, demand, syntax, &test.args, Demand::Present);
    }

    pub(super) fn call(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>, demand: Demand) {
        let span = syntax.extent(&call.expr).start..syntax.span(call.span()).end;
        if is_engine_call(call) {
            self.engine_call(syntax, call);
            return self.apply(span, Operation::Pass, demand);
        }
        let callee = match &call.expr {
            Expr::Var(function) => {
                self.write(function.id);
                let (_, path) = self.path(syntax, &call.expr);
                if function.id == "render" {
                    let name = call.args.first().map(syntax::argument_value);
                    let unit = name.and_then(|name| self.link_render(syntax, name, Usage::INLINE));
                    Callee::Render { hidden_by: path, from: self.unit.file.clone(), unit }
                } else {
                    Callee::Named(path, builtins::function(function.id))
                }
            }
            Expr::GetAttr(method) => {
                self.operand(syntax, &method.expr, Demand::Present);
                Callee::Method(self.catalog.key(method.name))
            }
            other => {
                self.operand(syntax, other, Demand::Present);
                Callee::Value
            }
        };
        // A macro may be given a missing value and a function may not, and which this is shows only at run time.
        let spans =
            call.args.iter().map(|argument| syntax.extent(syntax::argument_value(argument))).collect();
        self.apply_to(span, Operation::Call(callee, spans), demand, syntax, &call.args, Demand::Maybe);
    }

    pub(super) fn engine_call(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>) {
        let start = self.code.position();
        match call.identify_call() {
            CallType::Block(name) => self.write(&format!("self.{name}(")),
            CallType::Function(name) => self.write(&format!("{name}(")),
            _ => {}
        }
        self.arguments(syntax, &call.args, Demand::Loop, None);
        self.write(")");
        self.code.map(start, syntax.extent(&call.expr).start..syntax.span(call.span()).end);
    }

    /// Passes what was just written through a site, with the arguments of a call.
    pub(super) fn apply_to(
        &mut self,
        span: Range<usize>,
        operation: Operation,
        demand: Demand,
        syntax: &Syntax,
        arguments: &[CallArg],
        of_arguments: Demand,
    ) {
        self.write("|");
        self.invoke(span, operation, demand, syntax, arguments, of_arguments);
    }

    fn invoke(
        &mut self,
        span: Range<usize>,
        operation: Operation,
        demand: Demand,
        syntax: &Syntax,
        arguments: &[CallArg],
        of_arguments: Demand,
    ) {
        let start = self.code.position();
        self.write(if arguments.iter().any(is_keyword) { FILTER_WITH_KEYWORDS } else { FILTER });
        self.write("(");
        let site = self.site(span.clone(), operation, demand);
        self.arguments(syntax, arguments, of_arguments, Some(site));
        self.write(")");
        if arguments.iter().any(|argument| matches!(argument, CallArg::PosSplat(_) | CallArg::KwargSplat(_)))
        {
            self.code.map(start, span);
        }
    }

    /// Writes the positional arguments, then the site's number, then the keyword arguments.
    pub(super) fn arguments(
        &mut self,
        syntax: &Syntax,
        arguments: &[CallArg],
        demand: Demand,
        site: Option<usize>,
    ) {
        for keywords in [false, true] {
            for argument in arguments.iter().filter(|argument| is_keyword(argument) == keywords) {
                let (prefix, demand) = match argument {
                    CallArg::Pos(_) => (String::new(), demand),
                    CallArg::Kwarg(name, _) => (format!("{name}="), demand),
                    CallArg::PosSplat(_) => ("*".to_owned(), Demand::Loop),
                    CallArg::KwargSplat(_) => ("**".to_owned(), Demand::Data),
                };
                self.write(&prefix);
                self.expression(syntax, syntax::argument_value(argument), demand);
                self.write(", ");
            }
            if let Some(site) = site.filter(|_| !keywords) {
                self.code.number(site);
                self.write(", ");
            }
        }
    }
}

fn is_keyword(argument: &CallArg) -> bool {
    matches!(argument, CallArg::Kwarg(..) | CallArg::KwargSplat(_))
}
