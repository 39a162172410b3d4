//! Filters, tests and calls: deciding what is called, and calling it.

use super::Evaluator;
use super::arguments::Given;
use crate::builtins::{self, Builtin};
use crate::context::Registry;
use crate::error::{Error, Result, bail};
use crate::host::HostValue;
use crate::lower::{Application, Applied, Call, Callee, Expr, Function, Name, ScopeId};
use crate::resolve::language;
use crate::value::{self, Dict, Internal, Operand};

/// What a call gave, or `None` if it printed its text into the output.
pub(super) type Returned = Option<Operand>;

impl<'a> Evaluator<'a> {
    /// A filter or a test.
    #[inline(never)]
    pub(super) fn apply(&mut self, application: &'a Application, expr: &Expr) -> Result<Operand> {
        let given = self.arguments(&application.arguments)?;
        self.note_progress(&expr.span);
        let arguments = given.on(&self.stack);
        let result = match &application.function {
            Applied::Filter(builtin) | Applied::Test(builtin) => {
                builtin.call(&arguments).map_err(|error| {
                    self.builtin_failed(error, builtin, application, expr, &arguments)
                })
            }
            Applied::Custom(name) => match self.context.configured_as(Registry::Filters, name.id) {
                Ok(HostValue::Function(filter)) => {
                    value::call_host(filter, arguments.positional, arguments.keywords())
                }
                Ok(_) => Err(Error::new("the filter is no longer in `filters`")),
                Err(error) => Err(error),
            }
            .map_err(|error| self.place(error.about(name.text()), &application.span)),
            Applied::Unknown(mistake) => Err(mistake.error.clone()),
        };
        self.stack.truncate(given.start);
        result
    }

    /// Evaluates a callee and its arguments, and runs it.
    pub(super) fn call(&mut self, call: &'a Call, expr: &'a Expr) -> Result<Returned> {
        let bottom = self.stack.len();
        let callee = match &call.callee {
            Callee::Named(variable, _, span) => self.variable(variable, span)?,
            Callee::Value(callee) => self.evaluate(callee)?,
            Callee::Method(object, name, _) => {
                let object = self.evaluate(object)?;
                let method = self
                    .own_method(&object, name)
                    .map_err(|error| error.about(name.text()))?;
                self.stack.push(object);
                method
            }
            Callee::Block(_) | Callee::Super(_) if !call.arguments.values.is_empty() => {
                bail!("a block takes no arguments")
            }
            Callee::Block(block) => return self.block(block).map(|()| None),
            Callee::Super(scope) => return self.super_block(*scope).map(|()| None),
        };
        let given = self.arguments(&call.arguments)?;
        self.note_progress(&expr.span);
        let returned = match (&callee, &call.callee) {
            (&Operand::Internal(Internal::Macro(index)), _) => {
                self.call_macro(index, &given).map(|()| None)
            }
            (Operand::Host(HostValue::Function(_)), _) => {
                self.call_function(&callee, call, &given, expr).map(Some)
            }
            (_, Callee::Named(_, Function::Render(links), _)) => {
                self.render(links, call, &given).map(|()| None)
            }
            (&Operand::Internal(Internal::Loop(index)), _) => {
                self.recurse(index, &call.arguments, &given).map(|()| None)
            }
            _ => self.call_function(&callee, call, &given, expr).map(Some),
        };
        self.stack.truncate(bottom);
        returned
    }

    /// What `object` itself holds under a method's name: a function of the host, or an imported
    /// macro.
    fn own_method(&self, object: &Operand, name: &Name) -> Result<Operand> {
        if let Some(row) = object.handle() {
            return match self.context.table.field(row, name.id)? {
                function @ HostValue::Function(_) => Ok(Operand::Host(function)),
                _ => Ok(Operand::MISSING),
            };
        }
        Ok(object
            .downcast::<Dict>()
            .map(|dict| dict.get(&name.value))
            .unwrap_or_default())
    }

    /// Anything that is not a macro, a loop or `render()`. None of these can be given a missing
    /// value.
    #[inline(never)]
    fn call_function(
        &mut self,
        callee: &Operand,
        call: &'a Call,
        given: &Given,
        expr: &Expr,
    ) -> Result<Operand> {
        self.require_arguments(&call.arguments, given)?;
        let arguments = given.on(&self.stack);
        let call_builtin = |builtin: &Builtin| {
            builtin
                .call(&arguments)
                .map_err(|error| error.about(builtin.name))
        };
        if let Some(result) = builtins::call_joiner(callee) {
            return Ok(result);
        }
        match (callee, &call.callee) {
            (&Operand::Host(HostValue::Function(function)), _) => {
                let result = value::call_host(function, arguments.positional, arguments.keywords());
                result.map_err(|error| self.about(error, &expr.span))
            }
            (&Operand::Internal(Internal::Function(index)), _)
                if let Some(builtin) = builtins::functions().nth(index) =>
            {
                call_builtin(builtin)
            }
            (_, Callee::Method(_, name, methods)) => {
                let with_object = Given {
                    start: given.start - 1,
                    names: (*given.names).into(),
                };
                let result = match self.stack[with_object.start] {
                    Operand::Internal(Internal::Loop(index)) => {
                        self.loop_method(index, name.text(), given)
                    }
                    _ => methods.call(name.text(), &with_object.on(&self.stack)),
                };
                result.map_err(|error| error.about(name.text()))
            }
            (_, Callee::Named(_, Function::Builtin(builtin), _)) => call_builtin(builtin),
            (_, Callee::Named(variable, Function::LanguagePreference(scope), _)) => self
                .language_preference(*scope, given)
                .map_err(|error| error.about(variable.name.text())),
            (_, Callee::Named(variable, ..)) if callee.is_missing() => match variable.name.text() {
                "caller" => bail!("`caller` is missing"; "call this macro with {{% call %}}"),
                name => Err(builtins::unknown_function(name, &self.catalog.options)),
            },
            _ => bail!("{} cannot be called", callee.describe()),
        }
    }

    fn language_preference(&self, scope: ScopeId, given: &Given) -> Result<Operand> {
        if self.stack.len() > given.start {
            bail!("it takes no arguments");
        }
        crate::context::budget::charge(32)?;
        let sentence = language::sentence(&|name| {
            let name = self.catalog.name(name);
            match self.look_up(Some(scope), &name)? {
                // A schema that knows nothing of the language has stripped it.
                key if key.is_missing() && self.context.parsed_inputs().is_some() => {
                    Operand::Host(self.context.given_input(name.id)?)
                }
                key => key,
            }
            .to_value()
        })?;
        Ok(sentence.as_deref().unwrap_or_default().into())
    }
}
