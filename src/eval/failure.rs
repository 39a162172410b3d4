//! The evaluator's errors: where they are, and what a missing value was probably meant to be.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::Evaluator;
use super::arguments::Given;
use crate::builtins::{Arguments, Builtin};
use crate::error::{Error, Result, bail};
use crate::host::{Handle, HostValue};
use crate::lower::{Application, ArgumentList, Catalog, Expr, ExprKind, Name, Unit, UnitId};
use crate::value::Operand;

/// The help for a template that says `null`.
pub const NO_NULL: &str = "Jinja has no `null`, so write `none`";

scoped_tls::scoped_thread_local!(static PROGRESS: Progress);

/// The latest call of a render. If the wasm traps, its stack is gone, and only this says where it
/// was.
pub(super) struct Progress {
    catalog: Rc<Catalog>,
    place: Cell<(UnitId, usize, usize)>,
}

impl Progress {
    /// Runs `render` with a record that [`last_place`] can find.
    #[inline(always)]
    pub fn track<T>(catalog: &Rc<Catalog>, unit: &Unit, render: impl FnOnce(&Self) -> T) -> T {
        let progress = Self {
            catalog: catalog.clone(),
            place: Cell::new((unit.id, 0, 0)),
        };
        PROGRESS.set(&progress, || render(&progress))
    }
}

/// Puts `error` where the current render has got to, if one is under way. This is for after a trap,
/// when the thread-local has not been unset.
pub fn last_place(error: Error) -> Error {
    if !PROGRESS.is_set() {
        return error;
    }
    PROGRESS.with(|progress| {
        let (unit, start, end) = progress.place.get();
        error.at(progress.catalog.unit(unit).source(), start..end)
    })
}

impl Evaluator<'_> {
    /// Records how far the render has got, in case it traps.
    #[inline(always)]
    pub(super) fn note_progress(&self, span: &Range<usize>) {
        self.progress
            .place
            .set((self.frames.unit().id, span.start, span.end));
    }

    /// Puts an error at `span` in the current file, unless it has a place already.
    #[cold]
    #[inline(never)]
    pub(super) fn place(&self, error: Error, span: &Range<usize>) -> Error {
        error.at(self.frames.unit().source(), span.clone())
    }

    /// The same, and names the expression there.
    #[cold]
    #[inline(never)]
    pub(super) fn about(&self, error: Error, span: &Range<usize>) -> Error {
        self.place(error.about(&self.quote(span)), span)
    }

    /// Notes that the way to an error in another file led through the current one.
    #[cold]
    #[inline(never)]
    pub(super) fn reached_here(&self, error: Error) -> Error {
        if error.location.is_some() {
            error.reached_from(&self.frames.unit().file.path)
        } else {
            error
        }
    }

    fn quote(&self, span: &Range<usize>) -> String {
        self.frames.unit().source().quote_expression(span.clone())
    }

    /// The error for a function where data is needed.
    #[cold]
    #[inline(never)]
    pub(super) fn uncalled(&self, expr: &Expr) -> Error {
        self.about(
            Error::new("got a function").help("call it with ()"),
            &expr.span,
        )
    }

    /// The error for an expression that has no value, quoting it.
    #[cold]
    #[inline(never)]
    pub(super) fn missing(&self, expr: &Expr) -> Error {
        let error = Error::new(format!("`{}` is missing", self.quote(&expr.span)));
        let error = match &expr.kind {
            ExprKind::Variable(variable) if variable.name.text() == "null" => error.help(NO_NULL),
            ExprKind::Variable(variable) => match self.context.sole_inputs.get() {
                Some(inputs) => suggest_key(error, &variable.name, &[inputs]),
                None => suggest_key(error, &variable.name, self.context.given_inputs()),
            },
            _ => error,
        };
        self.place(error, &expr.span)
    }

    /// The error for `expr`, which is the field `name` of what `object_expr` gave.
    #[cold]
    #[inline(never)]
    pub(super) fn missing_field(
        &self,
        expr: &Expr,
        object_expr: &Expr,
        object: &Operand,
        name: &Name,
    ) -> Error {
        let mut reason = format!("`{}` is missing", self.quote(&expr.span));
        let has_fields = matches!(object, Operand::Internal(_)) || object.kind() == ValueKind::Map;
        let row = object.handle().filter(|_| !object.is_list());
        if !has_fields && row.is_none() {
            reason += &format!(
                ", because `{}` is {}",
                self.quote(&object_expr.span),
                object.describe()
            );
        }
        self.place(
            suggest_key(Error::new(reason), name, row.as_slice()),
            &expr.span,
        )
    }

    /// Only a macro and `render()` can be given a missing value, to deal with in their own text.
    pub(super) fn require_arguments(&self, written: &ArgumentList, given: &Given) -> Result<()> {
        match self.stack[given.start..]
            .iter()
            .position(Operand::is_missing)
        {
            Some(_) if self.context.dialect.is_lenient() => Ok(()),
            Some(index) if !written.has_spread => Err(self.missing(&written.values[index])),
            Some(_) => bail!("an argument is missing"),
            None => Ok(()),
        }
    }

    /// A builtin names the attribute, filter or test that it could not find. Unless the template
    /// spells that name out, it came from an input, and is taken out of the message.
    #[cold]
    #[inline(never)]
    pub(super) fn builtin_failed(
        &self,
        mut error: Error,
        builtin: &Builtin,
        application: &Application,
        expr: &Expr,
        arguments: &Arguments,
    ) -> Error {
        let written = self
            .frames
            .unit()
            .source()
            .text
            .get(application.span.clone())
            .unwrap_or_default();
        for argument in arguments.positional.iter().skip(1).chain(arguments.named) {
            let text =
                crate::context::budget::unmetered(|| argument.to_value()).unwrap_or_default();
            if text.as_object().is_none()
                && let text = crate::value::spelling(&text)
                && !written.contains(&*text)
            {
                error = error.without(&text);
            }
        }
        let is_named =
            builtin.name.starts_with(char::is_alphabetic) && application.span != expr.span;
        self.place(
            if is_named {
                error.about(builtin.name)
            } else {
                error
            },
            &application.span,
        )
    }
}

/// Suggests a key of one of the objects.
fn suggest_key(error: Error, name: &Name, objects: &[Handle]) -> Error {
    /// Beyond this many, the keys are data and not fields.
    const MOST_KEYS: usize = 200;
    let mut keys = Vec::new();
    for &row in objects {
        let object = Operand::Host(HostValue::Mapping(row));
        if object.length().is_ok_and(|length| length <= MOST_KEYS) {
            keys.append(&mut object.loaded_items().unwrap_or_default());
        }
    }
    error.suggest(name.text(), keys.iter().filter_map(Value::as_str))
}
