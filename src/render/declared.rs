//! Holding the inputs to what the front matter declares.

use minijinja::{State, Value};

use crate::boundary::{Boundary, boundary};
use crate::error::Result;
use crate::header::Input;
use crate::host::Slot;
use crate::prepare::{Catalog, DECLARED, Prepared};
use crate::value;

/// Checks each declared input, and returns the values for those that were not given.
#[inline(always)]
pub fn admit_all(catalog: &Catalog, prepared: &Prepared) -> Result<Vec<(Value, Value)>> {
    if prepared.header.inputs.is_empty() { Ok(Vec::new()) } else { admit_each(catalog, prepared) }
}

fn admit_each(catalog: &Catalog, prepared: &Prepared) -> Result<Vec<(Value, Value)>> {
    let mut defaults = Vec::new();
    for input in &prepared.header.inputs {
        let default = boundary(|boundary| input.admit(&given(boundary, catalog, input)?));
        let default = default.map_err(|error| error.at(&prepared.source, input.span.clone()))?;
        defaults.extend(default.map(|default| (input.name.as_str().into(), default)));
    }
    Ok(defaults)
}

/// The value given for `input`, as far as its declaration needs to see it.
pub fn given(boundary: &Boundary, catalog: &Catalog, input: &Input) -> Result<Value> {
    match super::read::input(boundary, &catalog.key(&input.name), true)
        .map_err(|error| error.about(&input.name))?
    {
        // A long document should not be copied just to show that it is a string.
        Slot::Text(_) if input.choices.is_none() => Ok("".into()),
        slot => value::from_slot(boundary, slot),
    }
}

/// The defaults of the included and extended prompts that the machine is in, innermost first.
pub fn in_scope(state: &State) -> Result<Vec<(Value, Value)>> {
    let (mut found, mut next) = (Vec::new(), state.lookup(DECLARED));
    while let Some(link) = next.filter(value::is_list) {
        let mut parts = value::items(&link)?.into_iter();
        found.extend(value::pairs(&parts.next().unwrap_or_default())?);
        next = parts.next();
    }
    found.retain(|(_, value)| !crate::inputs::is_unbound(value));
    Ok(found)
}
