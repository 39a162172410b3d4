//! What a filter, test, function or method is made of.

use minijinja::Value;

use super::args::{Args, Arguments};
use crate::context::budget::{charge, charge_text};
use crate::error::Result;
use crate::limits::BYTES_PER_STEP;
use crate::value::Operand;

/// Gives the builtin's result without loading its subject, or declines.
pub type Shortcut = fn(&Args) -> Result<Option<Operand>>;

/// One row of a table of builtins.
pub struct Builtin {
    /// What templates call it.
    pub name: &'static str,
    /// The first is a filter's subject. A final `*` takes any further arguments.
    pub parameters: &'static [&'static str],
    /// Whether it can be given a missing value.
    pub takes_missing: bool,
    /// What inference knows of it.
    #[cfg(feature = "tools")]
    pub effect: Effect,
    run: Run,
    /// The steps that it takes for each [`BYTES_PER_STEP`] of a subject that it loads, beyond
    /// copying that in and out.
    weight: u8,
    shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy)]
enum Run {
    Loaded(fn(&Args) -> Result<Value>),
    InPlace(fn(&Args) -> Result<Operand>),
}

/// What a builtin does with its subject, as far as that says something about the inputs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// Nothing is known.
    #[cfg(feature = "tools")]
    Unknown,
    /// It reads the subject as text.
    ReadsText,
    /// It reads the subject as a number.
    ReadsNumber,
    /// It reads the subject as a whole number.
    ReadsInteger,
    /// It reads the subject as a date.
    ReadsDate,
    /// It gives the argument at this position, whatever its type, as text.
    Shows(usize),
    /// It asks for the subject's length.
    Counts,
    /// It gives the subject or, if that is absent, its first argument.
    FallsBack,
    /// It goes through the subject's items, reading each one's `attribute`, and gives this.
    Iterates(Gives),
    /// It gives the items that pass a test.
    Selects,
    /// It gives the first or the last item.
    TakesEnd,
    /// It gives a mapping's keys and values in pairs.
    ListsPairs,
    /// It makes a mapping of its keyword arguments.
    MakesMapping,
    /// It is a test that a subject which is there passes.
    Finds(Presence),
    /// It is a test that a subject which is there fails.
    Misses(Presence),
}

/// What a builtin makes of the items that it goes through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gives {
    AllItems,
    SomeItems,
    OneItem,
    Attributes,
    Groups,
    Batches,
    Sum,
    Text,
}

/// What a test takes to mean that its subject is there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Presence {
    /// It is not missing.
    Defined,
    /// It is not null or empty either.
    Filled,
}

/// A builtin that loads its arguments and makes a new value.
pub const fn builtin(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Value>,
) -> Builtin {
    Builtin::new(name, parameters, Run::Loaded(run))
}

/// A [`builtin`] whose subject is text.
pub const fn on_text(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Value>,
) -> Builtin {
    builtin(name, parameters, run).effect(Effect::ReadsText)
}

/// A [`builtin`] whose subject is a number.
pub const fn on_number(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Value>,
) -> Builtin {
    builtin(name, parameters, run).effect(Effect::ReadsNumber)
}

/// A builtin that works on operands, and so leaves text with the host.
pub const fn in_place(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Operand>,
) -> Builtin {
    Builtin::new(name, parameters, Run::InPlace(run))
}

impl Builtin {
    const fn new(name: &'static str, parameters: &'static [&'static str], run: Run) -> Self {
        Self {
            name,
            parameters,
            takes_missing: false,
            #[cfg(feature = "tools")]
            effect: Effect::Unknown,
            run,
            weight: 2,
            shortcut: None,
        }
    }

    /// Lets it be given a missing value.
    pub const fn taking_missing(self) -> Self {
        Self {
            takes_missing: true,
            ..self
        }
    }

    /// Sets its `weight`. `npm run bench -- runaways` shows whether that is high enough.
    pub const fn weighing(self, weight: u8) -> Self {
        Self { weight, ..self }
    }

    /// Gives it a way to leave a text with the host.
    pub const fn shortcut(self, shortcut: Shortcut) -> Self {
        Self {
            shortcut: Some(shortcut),
            ..self
        }
    }

    /// Declares what inference knows of it. The wasm that only renders leaves that out.
    pub const fn effect(self, _effect: Effect) -> Self {
        Self {
            #[cfg(feature = "tools")]
            effect: _effect,
            ..self
        }
    }

    /// Checks the arguments, tries the shortcut, and otherwise runs it and counts its steps.
    pub fn call(&self, arguments: &Arguments) -> Result<Operand> {
        let args = Args::new(self.parameters, arguments);
        if !arguments.names.is_empty() || arguments.positional.len() > self.parameters.len() {
            args.validate()?;
        }
        if let Some(shortcut) = self.shortcut
            && let Some(result) = shortcut(&args)?
        {
            return Ok(result);
        }
        match self.run {
            Run::InPlace(run) => run(&args),
            Run::Loaded(run) => {
                let size = arguments.positional.first().map_or(0, Operand::text_size);
                charge(usize::from(self.weight) * (1 + size / BYTES_PER_STEP))?;
                let result = run(&args)?;
                charge_text(result.as_str().map_or(0, str::len)).map(|()| result.into())
            }
        }
    }
}
