//! Filters, tests, functions and methods. Their names are looked up here, once.

use std::ops::Range;

use minijinja::Value;
use minijinja::machinery::ast::{self, CallArg, CallType, Expr as Ast, Spanned};

use super::links::Use;
use super::loop_sets::Event;
use super::{
    Application, Applied, ArgumentList, BlockCall, Call, Callee, Expr, ExprKind, Function,
    Lowering, Mistake, MistakeKind, Need,
};
use crate::builtins::methods::Methods;
use crate::builtins::{self, LANGUAGE_PREFERENCE, RENDER};
use crate::error::Error;
use crate::syntax::{self, Ending};

impl Lowering<'_> {
    /// `whole` includes the subject, which a `filter` or `set` block does not write.
    pub(super) fn filter(
        &mut self,
        filter: &Spanned<ast::Filter>,
        whole: Range<usize>,
    ) -> ExprKind {
        let (options, span) = (&self.catalog.options, self.syntax.span(filter.span()));
        let (function, need) = match builtins::filter_unless_custom(filter.name, options) {
            None => (Applied::Custom(self.catalog.name(filter.name)), Need::Value),
            Some(Ok(builtin)) if builtin.takes_missing => {
                (Applied::Filter(builtin), Need::Anything)
            }
            Some(Ok(builtin)) => (Applied::Filter(builtin), Need::Data),
            Some(Err(error)) => (self.unknown(error, span.clone()), Need::Anything),
        };
        let takes_missing = matches!(function, Applied::Filter(builtin) if builtin.takes_missing);
        if let (true, Some(subject)) = (takes_missing, &filter.expr) {
            self.note_test(subject);
        }
        let mut subject = match &filter.expr {
            // Only the evaluator can count a loop's items.
            Some(subject @ Ast::Var(variable))
                if variable.id == "loop"
                    && self.nesting.in_loop
                    && need == Need::Data
                    && matches!(filter.name, "length" | "count") =>
            {
                return self.field(subject, "length");
            }
            Some(subject) => self.expr(subject, need),
            None => Expr {
                kind: ExprKind::Captured,
                span: whole,
                need,
            },
        };
        if takes_missing && !self.is_jinja2 {
            subject.make_optional();
        }
        let arguments = self.arguments(Some(subject), &filter.args, need, None);
        ExprKind::Apply(Box::new(Application {
            function,
            arguments,
            span,
        }))
    }

    /// Lowers `value is name(…)`.
    pub(super) fn test(&mut self, test: &Spanned<ast::Test>) -> ExprKind {
        let span = self.syntax.span(test.span());
        let (function, need) = match builtins::test(test.name) {
            // In Jinja2, even a strict undefined can be asked what it is.
            Ok(builtin) if builtin.takes_missing || self.is_jinja2 => {
                (Applied::Test(builtin), Need::Anything)
            }
            Ok(builtin) => (Applied::Test(builtin), Need::Value),
            Err(error) => (self.unknown(error, span.clone()), Need::Anything),
        };
        if let (Need::Anything, Ast::Var(_)) = (need, &test.expr) {
            self.note_test(&test.expr);
        }
        let subject = self.expr(&test.expr, need);
        let arguments = self.arguments(Some(subject), &test.args, Need::Value, None);
        ExprKind::Apply(Box::new(Application {
            function,
            arguments,
            span,
        }))
    }

    fn unknown(&self, error: Error, span: Range<usize>) -> Applied {
        Applied::Unknown(Mistake {
            kind: MistakeKind::UnknownName,
            error: error.at(self.source, span),
        })
    }

    /// `caller` is the body of a `call` block.
    pub(super) fn call(
        &mut self,
        call: &Spanned<ast::Call>,
        caller: Option<&Spanned<ast::Macro>>,
        need: Need,
    ) -> Expr {
        let callee_span = self.syntax.extent(&call.expr);
        let span = callee_span.start..self.syntax.span(call.span()).end;
        let block_scope = (!self.is_jinja2).then_some(self.scopes.current);
        // A block that is called sees the variables here, `loop` among them.
        if block_scope.is_some()
            && matches!(
                call.identify_call(),
                CallType::Function("super") | CallType::Block(_)
            )
        {
            self.scopes.note_read("loop");
            self.log.push(Event::ReadAny);
        }
        if let CallType::Block(name) = call.identify_call() {
            self.inheritance.called.push(self.catalog.name(name));
        }
        let callee = match call.identify_call() {
            CallType::Function("super") => Callee::Super(block_scope),
            CallType::Block(name) => Callee::Block(BlockCall {
                name: self.catalog.name(name),
                scope: block_scope,
                is_required: false,
            }),
            CallType::Function(name) => {
                Callee::Named(self.read(name), self.function(name, call), callee_span)
            }
            CallType::Method(object, name) => Callee::Method(
                self.expr(object, Need::Object),
                self.catalog.name(name),
                Methods::named(name),
            ),
            CallType::Object(callee) => Callee::Value(self.expr(callee, Need::Object)),
        };
        let arguments_start = self.log.events.len();
        // A macro may be given a missing value and a function may not, and which this is shows only
        // in a render.
        let arguments = self.arguments(None, &call.args, Need::Anything, caller);
        if self.is_recursion(&callee) {
            self.log.push(Event::Recursion { arguments_start });
        }
        self.expressions += 4;
        Expr {
            kind: ExprKind::Call(Box::new(Call { callee, arguments })),
            span,
            need,
        }
    }

    /// Whether a call is of the macro that it is in, or may be of its own file.
    fn is_recursion(&self, callee: &Callee) -> bool {
        match callee {
            Callee::Named(_, Function::Render(links), _) => {
                self.links[links.clone()].iter().any(|link| {
                    link.unit
                        .is_none_or(|id| self.catalog.unit(id).file == self.unit.file)
                })
            }
            Callee::Named(variable, ..) => self.nesting.macro_name == Some(variable.name.id),
            _ => false,
        }
    }

    fn function(&mut self, name: &str, call: &ast::Call) -> Function {
        match (name, call.args.first().map(syntax::argument_value)) {
            (RENDER, Some(file)) => {
                Function::Render(self.note_links(file, Ending::Inline, Use::Capture).0)
            }
            (RENDER, None) => Function::Render(0..0),
            (LANGUAGE_PREFERENCE, _) => {
                self.log.push(Event::ReadAny);
                Function::LanguagePreference(self.scopes.current)
            }
            _ => builtins::function(name).map_or(Function::None, Function::Builtin),
        }
    }

    fn arguments(
        &mut self,
        subject: Option<Expr>,
        written: &[CallArg],
        need: Need,
        caller: Option<&Spanned<ast::Macro>>,
    ) -> ArgumentList {
        let (mut values, mut named, mut names) = (Vec::from_iter(subject), Vec::new(), Vec::new());
        let mut has_spread = false;
        for argument in written {
            match argument {
                CallArg::Pos(value) => values.push(self.expr(value, need)),
                CallArg::PosSplat(items) => {
                    let items = Box::new(self.expr(items, Need::Data));
                    values.push(Expr {
                        span: items.span.clone(),
                        kind: ExprKind::Spread(items),
                        need: Need::Anything,
                    });
                }
                CallArg::Kwarg(name, value) => {
                    names.push(Value::from(*name));
                    named.push(self.expr(value, need));
                }
                CallArg::KwargSplat(mapping) => {
                    names.push(Value::UNDEFINED);
                    named.push(self.expr(mapping, Need::Data));
                }
            }
            has_spread |= matches!(argument, CallArg::PosSplat(_) | CallArg::KwargSplat(_));
        }
        if let Some(caller) = caller {
            names.push(Value::from("caller"));
            named.push(self.macro_of(caller, None));
        }
        values.append(&mut named);
        ArgumentList {
            values: values.into(),
            names: names.into(),
            has_spread,
        }
    }
}
