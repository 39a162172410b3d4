//! Following a path such as `user.address.city`, and meeting the demand on what it leads to.

use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::host::{Handle, Question, Slot, Text};
use crate::inputs;
use crate::prepare::{Demand, Key, NO_NULL, Path, Site};
use crate::source::Source;
use crate::suggest;
use crate::value::{self, Foreign, Shape};

/// A value that may not have been brought in from the host yet, and often never has to be.
#[derive(Clone)]
pub enum Found {
    Host(Slot),
    Here(Value),
    /// No variable has the name, so it means an input.
    Unbound,
}

impl Found {
    /// What MiniJinja found under a name.
    pub fn variable(value: Value) -> Self {
        if inputs::is_unbound(&value) { Self::Unbound } else { Self::Here(value) }
    }

    pub fn into_value(self, boundary: &Boundary) -> Result<Value> {
        match self {
            Self::Host(slot) => value::from_slot(boundary, slot),
            Self::Here(value) => Ok(value),
            Self::Unbound => Ok(Value::from_object(inputs::Unbound)),
        }
    }

    #[inline(always)]
    fn is_missing(&self) -> bool {
        match self {
            Self::Host(slot) => matches!(slot, Slot::Missing),
            Self::Here(value) => value.is_undefined(),
            Self::Unbound => false,
        }
    }

    /// The host's object whose fields can be read directly.
    #[inline(always)]
    fn object(&self) -> Option<Handle> {
        match self {
            Self::Host(Slot::Mapping(handle) | Slot::Instance(handle)) => Some(*handle),
            Self::Here(value) => Foreign::of(value)
                .filter(|foreign| foreign.shape != Shape::List)
                .map(|foreign| foreign.handle),
            _ => None,
        }
    }

    /// Its truth, as far as that shows without asking the host.
    #[inline(always)]
    pub fn evident_truth(&self) -> Option<bool> {
        match *self {
            Self::Host(Slot::Missing | Slot::Null) => Some(false),
            Self::Host(Slot::Bool(truth)) => Some(truth),
            Self::Host(Slot::Text(Text { units: length, .. }) | Slot::Array { length, .. }) => {
                Some(length > 0)
            }
            Self::Host(Slot::Instance(_)) => Some(true),
            _ => None,
        }
    }
}

/// The input of this name, or else the global.
#[inline(always)]
pub fn input(boundary: &Boundary, key: &Key, sees_inputs: bool) -> Result<Slot> {
    match if sees_inputs { inputs::read(boundary, key.kept)? } else { Slot::Missing } {
        Slot::Missing if key.is_global => inputs::configured(boundary, "globals", &key.name),
        slot => Ok(slot),
    }
}

/// Follows `path` from `head`, which is what the scope holds for its first part.
///
/// Nearly every path leads through the host's objects to something that is there, and this is all that those take.
#[inline(always)]
pub fn follow(boundary: &Boundary, site: &Site, path: &Path, head: Found, demand: Demand) -> Result<Found> {
    let mut read = match (head, &path.variable) {
        (Found::Host(slot), _) => Ok(slot),
        (Found::Unbound, Some(key)) => input(boundary, key, path.sees_inputs),
        (head, _) => return follow_from(boundary, &site.source, path, demand, (0, head, None)),
    };
    let (mut taken, mut parent) = (0, None);
    loop {
        let slot = match read {
            Ok(slot) => slot,
            Err(error) => return Err(about(error, &site.source, path.span_after(taken))),
        };
        match (slot, path.steps.get(taken)) {
            (Slot::Mapping(object) | Slot::Instance(object), Some(step)) => {
                read = boundary.field(object, step.key.kept);
                (taken, parent) = (taken + 1, Some(object));
            }
            (Slot::Missing, None) if demand == Demand::Maybe => return Ok(Found::Host(slot)),
            (Slot::Missing, _) | (_, Some(_)) => {
                return follow_from(boundary, &site.source, path, demand, (taken, Found::Host(slot), parent));
            }
            (_, None) => return Ok(Found::Host(slot)),
        }
    }
}

/// Follows `path` from what MiniJinja found for its first part.
#[inline(never)]
pub fn follow_variable(
    boundary: &Boundary,
    site: &Site,
    path: &Path,
    head: &Value,
    demand: Demand,
) -> Result<Found> {
    let head = match (&path.variable, Found::variable(head.clone())) {
        (Some(key), Found::Unbound) => {
            let read = input(boundary, key, path.sees_inputs);
            Found::Host(read.map_err(|error| about(error, &site.source, path.span_after(0)))?)
        }
        (_, head) => head,
    };
    follow_from(boundary, &site.source, path, demand, (0, head, None))
}

/// Goes on from what was found after some steps, and the object that held it.
#[inline(never)]
pub fn follow_from(
    boundary: &Boundary,
    source: &Source,
    path: &Path,
    demand: Demand,
    (taken, mut found, parent): (usize, Found, Option<Handle>),
) -> Result<Found> {
    let failed = |error: Error, steps| about(error, source, path.span_after(steps));
    let mut parent = parent.map(|object| Found::Host(Slot::Mapping(object)));
    for (index, step) in path.steps.iter().enumerate().skip(taken) {
        let next = match found.object() {
            Some(object) => boundary.field(object, step.key.kept).map(Found::Host),
            None if found.is_missing() => return Err(missing_step(boundary, source, path, index, parent)),
            None => {
                found = Found::Here(found.into_value(boundary).map_err(|error| failed(error, index))?);
                let Found::Here(value) = &found else { unreachable!() };
                value::attribute(value, &step.key.name).map(Found::Here)
            }
        };
        parent = Some(std::mem::replace(&mut found, next.map_err(|error| failed(error, index + 1))?));
    }
    if found.is_missing() && !allows_missing(boundary, demand) {
        return Err(missing_step(boundary, source, path, path.steps.len(), parent));
    }
    Ok(found)
}

fn allows_missing(boundary: &Boundary, demand: Demand) -> bool {
    match demand {
        Demand::Maybe => true,
        Demand::Truth | Demand::Choice => !boundary.dialect.is_strict_about_truth(),
        _ => boundary.dialect.is_lenient(),
    }
}

/// Checks or converts a site's result, as its surroundings demand. What already will do stays with the host.
#[inline(always)]
pub fn meet(boundary: &Boundary, site: &Site, found: Found) -> Result<Found> {
    match (&found, site.demand) {
        (_, Demand::Maybe) | (Found::Host(Slot::Array { .. }), Demand::Loop) => Ok(found),
        (Found::Host(Slot::Text(_)), demand) if demand != Demand::Loop => Ok(found),
        (Found::Host(Slot::Bool(_) | Slot::Array { .. } | Slot::Instance(_)), Demand::Truth) => Ok(found),
        (Found::Host(Slot::Array { .. } | Slot::Mapping(_)), Demand::Data | Demand::Present) => Ok(found),
        _ => convert(boundary, site, found),
    }
}

#[inline(never)]
fn convert(boundary: &Boundary, site: &Site, found: Found) -> Result<Found> {
    if found.is_missing() && !allows_missing(boundary, site.demand) {
        return Err(missing(&site.source, site.span.clone(), ""));
    }
    match (&found, site.demand) {
        (Found::Host(Slot::Missing | Slot::Null), Demand::Truth) => return Ok(found),
        (Found::Here(value), Demand::Print | Demand::Data) if value.as_str().is_some() => return Ok(found),
        _ => {}
    }
    let converted = found.into_value(boundary).and_then(|value| converted(value, site.demand));
    converted.map(Found::Here).map_err(|error| about(error, &site.source, site.span.clone()))
}

fn converted(value: Value, demand: Demand) -> Result<Value> {
    match (demand, value.kind()) {
        (Demand::Truth, _) => value::truth(&value).map(Value::from),
        (Demand::Choice | Demand::Data, ValueKind::Plain) => value::truth(&value).map(|_| value),
        (Demand::Print, kind) if kind != ValueKind::String => value::printed(&value),
        (Demand::Loop, ValueKind::Seq | ValueKind::Iterable | ValueKind::Map) => Ok(value),
        // MiniJinja does not know the length of a string that it loops over, so `loop.last` would never be true.
        (Demand::Loop, _) => value::items(&value).map(Value::from),
        _ => Ok(value),
    }
}

/// Names the expression at `span` in an error, and puts the error there.
#[cold]
#[inline(never)]
pub fn about(error: Error, source: &Source, span: Range<usize>) -> Error {
    error.about(&source.quote_expression(span.clone())).at(source, span)
}

#[cold]
pub fn missing(source: &Source, span: Range<usize>, why: &str) -> Error {
    Error::new(format!("`{}` is missing{why}", source.quote_expression(span.clone()))).at(source, span)
}

/// The error for a path that gives nothing after this many steps.
#[cold]
fn missing_step(
    boundary: &Boundary,
    source: &Source,
    path: &Path,
    steps: usize,
    parent: Option<Found>,
) -> Error {
    let why = match (steps.checked_sub(1), parent) {
        (Some(last), Some(parent)) => match (parent.object(), parent.into_value(boundary)) {
            (Some(object), _) => hint(boundary, &path.steps[last].key.name, &[object]),
            (_, Ok(value)) if value.kind() != ValueKind::Map => {
                format!(
                    ", because `{}` is {}",
                    source.quote_expression(path.span_after(last)),
                    value::describe(&value)
                )
            }
            _ => String::new(),
        },
        _ if path.variable.as_ref().is_some_and(|key| &*key.name == "null") => NO_NULL.to_owned(),
        _ => path
            .variable
            .as_ref()
            .map(|key| hint(boundary, &key.name, boundary.inputs.get()))
            .unwrap_or_default(),
    };
    missing(source, path.span_after(steps), &why)
}

/// Suggests a key of one of the objects.
fn hint(boundary: &Boundary, name: &str, objects: &[Handle]) -> String {
    /// Beyond this many, the keys are data and not fields.
    const MOST_KEYS: u32 = 200;
    let arrays = objects.iter().filter_map(|&object| boundary.ask_array(object, Question::Keys).ok());
    let keys = arrays.filter(|&(_, length)| length <= MOST_KEYS).flat_map(|(array, length)| {
        (0..length)
            .filter_map(move |index| value::from_slot(boundary, boundary.item(array, index).ok()?).ok())
    });
    suggest::hint(name, &mut keys.collect::<Vec<_>>().iter().filter_map(Value::as_str))
}
