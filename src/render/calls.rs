//! Deciding what a call calls: a macro, the caller's own code, or a builtin.

use std::ops::Range;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{State, Value};

use super::Render;
use super::operations::charged;
use super::read::{self, Found};
use crate::boundary::Boundary;
use crate::builtins::{self, methods};
use crate::error::{Error, Result, bail};
use crate::host::{Handle, Slot};
use crate::prepare::{Callee, Demand, Key, Path, Site, UnitId, Usage};
use crate::tree::File;
use crate::value::{self, Foreign, Shape};

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub site: &'a Site,
    pub callee: &'a Callee,
    pub spans: &'a [Range<usize>],
    /// What is called, or called on, and then the positional arguments.
    pub arguments: &'a [Value],
    pub keywords: Option<&'a Value>,
}

impl Call<'_> {
    fn positional(&self) -> &[Value] {
        &self.arguments[1..]
    }

    /// Only a macro and `render()` can be given a missing value, to deal with in their own text.
    fn require_arguments(&self, boundary: &Boundary) -> Result<()> {
        if boundary.dialect.is_lenient() {
            return Ok(());
        }
        let named = self.keywords.map(value::pairs).transpose()?.unwrap_or_default();
        let all = || self.positional().iter().chain(named.iter().map(|(_, value)| value));
        match all().position(Value::is_undefined) {
            Some(index) if all().count() == self.spans.len() => {
                Err(read::missing(&self.site.source, self.spans[index].clone(), ""))
            }
            Some(_) => bail!("an argument is missing"),
            None => Ok(()),
        }
    }
}

impl Render {
    pub(super) fn call(&self, boundary: &Boundary, state: &mut State, call: Call) -> Result<Found> {
        let subject = &call.arguments[0];
        let named = |path: &Path| {
            read::follow_variable(boundary, call.site, path, subject, Demand::Maybe)?.into_value(boundary)
        };
        let callee = match call.callee {
            Callee::Named(path, _) | Callee::Render { hidden_by: path, .. } => named(path)?,
            Callee::Method(name) => {
                method(boundary, subject, name).map_err(|error| error.about(&name.name))?
            }
            Callee::Value => subject.clone(),
        };
        if value::is_macro(&callee) {
            return self.call_macro(boundary, state, &callee, call).map(Found::Here);
        }
        let function = Foreign::of(&callee).filter(|foreign| foreign.shape == Shape::Function);
        if let (None, Callee::Render { from, unit, .. }) = (function, call.callee) {
            return self.call_render(boundary, state, from, *unit, call).map(Found::Here);
        }
        call.require_arguments(boundary)?;
        let result = match (function, call.callee) {
            (Some(function), _) => {
                let span = call.site.span.clone();
                let result = call_host(boundary, function.handle, call.positional(), call.keywords);
                return result.map_err(|error| read::about(error, &call.site.source, span));
            }
            (_, Callee::Method(name)) if subject.is_undefined() => {
                bail!("the value before `.{}` is missing", name.name)
            }
            (_, Callee::Method(name)) => methods::call(state, &name.name, call.arguments, call.keywords)
                .map_err(|error| error.about(&name.name)),
            (_, Callee::Named(_, Some(builtin))) => {
                builtin.call(state, call.positional(), call.keywords).map_err(|error| {
                    if builtin.name == "raise_exception" { error } else { error.about(builtin.name) }
                })
            }
            _ if callee.kind() == ValueKind::Plain => Ok(callee.call(state, call.positional())?),
            (_, Callee::Named(Path { variable: Some(key), .. }, _)) if callee.is_undefined() => {
                Err(builtins::unknown_function(&key.name, &self.program.catalog.options))
            }
            _ => Err(Error::new(format!("{} cannot be called", value::describe(&callee)))),
        };
        charged(boundary, call.arguments, result?).map(Found::Here)
    }

    fn call_macro(
        &self,
        boundary: &Boundary,
        state: &mut State,
        callee: &Value,
        call: Call,
    ) -> Result<Value> {
        boundary.spend(8)?;
        let result = match (call.keywords, self.program.catalog.has_variadic_macro.get()) {
            (None, false) => callee.call(state, call.positional()),
            _ => callee.call(state, &macro_arguments(callee, call)?),
        };
        result.map_err(|error| match error.name() {
            Some(_) => self.explain(&error).reached_from(&call.site.source.file.path),
            None => error.into(),
        })
    }

    fn call_render(
        &self,
        boundary: &Boundary,
        state: &State,
        from: &File,
        known: Option<UnitId>,
        call: Call,
    ) -> Result<Value> {
        let (name, mapping) = match call.positional() {
            [name] => (name, None),
            [name, mapping] => (name, Some(mapping)),
            _ => bail!("`render` is written like render(\"shared/item\", item=value)"),
        };
        if name.is_undefined() {
            return Err(read::missing(&call.site.source, call.spans[0].clone(), ""));
        }
        let unit = match known {
            Some(id) => Some(self.program.catalog.unit(id)),
            None => self.find_unit(from, std::slice::from_ref(name), Usage::INLINE, false)?,
        };
        let arguments =
            call.keywords.into_iter().chain(mapping).map(value::pairs).collect::<Result<Vec<_>>>()?;
        let Some(unit) = unit else { return Ok(Value::UNDEFINED) };
        let outer = self.inherited.borrow().len();
        self.inherited.borrow_mut().extend(super::declared::in_scope(state)?.into_iter().rev());
        let text = self.capture(boundary, &unit, arguments.concat());
        self.inherited.borrow_mut().truncate(outer);
        text.map_err(|error| error.at(&call.site.source, call.site.span.clone()).reached_from(&from.path))
    }
}

pub fn call_host(
    boundary: &Boundary,
    function: Handle,
    positional: &[Value],
    keywords: Option<&Value>,
) -> Result<Found> {
    let arguments: Vec<_> = positional.iter().chain(keywords).cloned().collect();
    boundary.call(function, &arguments).map(Found::Host)
}

/// What `subject` itself holds under a method's name: a function of the host, or an imported macro.
fn method(boundary: &Boundary, subject: &Value, name: &Key) -> Result<Value> {
    let Some(foreign) = Foreign::of(subject) else { return value::attribute(subject, &name.name) };
    match boundary.field(foreign.handle, name.kept)? {
        function @ Slot::Function(_) => value::from_slot(boundary, function),
        _ => Ok(Value::UNDEFINED),
    }
}

/// The arguments as MiniJinja takes them, with any surplus in the hidden parameters for `varargs` and `kwargs`.
fn macro_arguments(callee: &Value, call: Call) -> Result<Vec<Value>> {
    let parameters = value::items(&value::attribute(callee, "arguments")?)?;
    let has = |name: &str| parameters.iter().any(|parameter| parameter.as_str() == Some(name));
    let (varargs, kwargs) = (has("__varargs"), has("__kwargs"));
    if !varargs && !kwargs {
        return Ok(call.positional().iter().chain(call.keywords).cloned().collect());
    }
    let declared = parameters.len() - usize::from(varargs) - usize::from(kwargs);
    let (positional, surplus) = call.positional().split_at(declared.min(call.positional().len()));
    let mut named = call.keywords.map(value::pairs).transpose()?.unwrap_or_default();
    if kwargs {
        let surplus = named.extract_if(.., |(name, _)| !parameters.contains(name)).collect();
        named.push(("__kwargs".into(), value::dict(surplus)?));
    }
    if varargs {
        named.push(("__varargs".into(), value::tuple(surplus.to_vec())?));
    } else if !surplus.is_empty() {
        bail!("too many arguments");
    }
    let named: Kwargs = named.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
    Ok([positional, &[named.into()]].concat())
}
