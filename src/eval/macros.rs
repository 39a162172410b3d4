//! Defining and calling macros.

use super::Evaluator;
use super::arguments::Given;
use crate::context::budget::charge;
use crate::error::{Result, bail};
use crate::frames::FrameId;
use crate::lower::Macro;
use crate::value::{self, Internal, Operand};

/// A macro, and the frame whose variables it sees.
#[derive(Clone, Copy)]
pub(super) struct Closure<'a> {
    definition: &'a Macro,
    frame: FrameId,
}

impl<'a> Evaluator<'a> {
    /// A macro as a value, which keeps the variables around it alive.
    pub(super) fn define(&mut self, definition: &'a Macro) -> Operand {
        self.keep_alive();
        self.closures.push(Closure {
            definition,
            frame: self.frames.current(),
        });
        Operand::Internal(Internal::Macro(self.closures.len() - 1))
    }

    /// The fields that a macro has in Jinja2.
    pub(super) fn macro_field(&self, index: usize, field: &str) -> Result<Operand> {
        let definition = self.closures[index].definition;
        let names = || {
            definition
                .parameters
                .iter()
                .map(|parameter| Operand::from(&parameter.name.value))
        };
        let has_caller_parameter = definition
            .parameters
            .iter()
            .any(|parameter| parameter.name.text() == "caller");
        Ok(match field {
            "name" => definition
                .name
                .as_ref()
                .map_or(Operand::NULL, |name| Operand::from(&name.value)),
            "arguments" => value::tuple(&names().collect::<Vec<_>>())?,
            "caller" => (definition.caller.is_some() || has_caller_parameter).into(),
            "explicit_caller" => has_caller_parameter.into(),
            "catch_varargs" => definition.varargs.is_some().into(),
            "catch_kwargs" => definition.kwargs.is_some().into(),
            _ => Operand::MISSING,
        })
    }

    /// Prints what a macro gives.
    #[inline(never)]
    pub(super) fn call_macro(&mut self, index: usize, given: &Given) -> Result<()> {
        let Closure { definition, frame } = self.closures[index];
        charge(definition.slots)?;
        let entered = self.frames.enter_function(frame, definition.slots);
        // A macro's text is a string even where it is printed at once.
        self.output.captures += 1;
        let outcome = self.descend(|this| {
            this.bind(definition, given)?;
            this.run(&definition.body)
        });
        self.output.captures -= 1;
        self.frames.leave(entered);
        outcome.map(drop).map_err(|error| self.reached_here(error))
    }

    /// Moves the arguments from the stack into the macro's frame, and works out the defaults.
    #[inline(always)]
    fn bind(&mut self, definition: &'a Macro, given: &Given) -> Result<()> {
        let count = self.stack.len() - given.start - given.names.len();
        for (parameter, argument) in definition
            .parameters
            .iter()
            .zip(&mut self.stack[given.start..given.start + count])
        {
            *self.frames.slot(parameter.slot) = Some(std::mem::replace(argument, Operand::MISSING));
        }
        let takes_more = definition.caller.is_some()
            || definition.varargs.is_some()
            || definition.kwargs.is_some();
        if takes_more || count > definition.parameters.len() || !given.names.is_empty() {
            self.bind_others(definition, given)?;
        }
        let is_jinja2 = self.context.dialect.is_jinja2();
        for parameter in &definition.parameters {
            let value = match (&*self.frames.slot(parameter.slot), &parameter.default) {
                // In promptree's own dialect, a missing argument counts as one that was left out.
                (Some(argument), Some(default)) if argument.is_missing() && !is_jinja2 => {
                    self.evaluate(default)?
                }
                (Some(_), _) => continue,
                (None, Some(default)) => self.evaluate(default)?,
                (None, None) => Operand::MISSING,
            };
            *self.frames.slot(parameter.slot) = Some(value);
        }
        Ok(())
    }

    /// Binds the keyword arguments, and `caller`, `varargs` and `kwargs`.
    #[inline(never)]
    fn bind_others(&mut self, definition: &'a Macro, given: &Given) -> Result<()> {
        let arguments = given.on(&self.stack);
        let surplus = arguments
            .positional
            .get(definition.parameters.len()..)
            .unwrap_or_default();
        match definition.varargs {
            Some(slot) => *self.frames.slot(slot) = Some(value::tuple(surplus)?),
            None if !surplus.is_empty() => bail!("too many arguments"),
            None => {}
        }
        if let Some(slot) = definition.caller {
            *self.frames.slot(slot) = Some(Operand::MISSING);
        }
        charge(arguments.names.len() * definition.parameters.len() / 8)?;
        let mut others = Vec::new();
        for (name, argument) in arguments.names.iter().zip(arguments.named) {
            let position = definition
                .parameters
                .iter()
                .position(|parameter| parameter.name.value.as_str() == name.as_str());
            let slot = match position {
                Some(position) if position >= arguments.positional.len() => {
                    Some(definition.parameters[position].slot)
                }
                None if name.as_str() == Some("caller") => definition.caller,
                _ => None,
            };
            match slot {
                Some(slot) => *self.frames.slot(slot) = Some(argument.clone()),
                None if definition.kwargs.is_some() => others.push((name.into(), argument.clone())),
                None if position.is_some() => {
                    bail!("duplicate argument `{}`", value::spelling(name))
                }
                None => bail!("unknown keyword argument `{}`", value::spelling(name)),
            }
        }
        if let Some(slot) = definition.kwargs {
            *self.frames.slot(slot) = Some(value::dict(others)?);
        }
        Ok(())
    }
}
