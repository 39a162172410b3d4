//! Python's methods on strings, lists and mappings.

use minijinja::formatting::FormatStyle;
use minijinja::value::ValueKind;
use minijinja::{ErrorKind, State, Value};
use minijinja_contrib::pycompat;

use super::{Args, Builtin, builtin, functions, lists, text};
use crate::boundary::boundary;
use crate::error::{Error, Result, bail};
use crate::value::{self, Dict, List, describe};

const STRINGS: &[Builtin] = &[
    builtin("split", &["self", "sep", "maxsplit"], text::split),
    builtin("replace", &["self", "old", "new", "count"], text::replace),
    builtin("join", &["self", "items"], |args| {
        text::concatenate(&value::items(&args.required("items")?)?, &args.subject_text()?)
    }),
    builtin("format", &["self", "*"], |args| {
        text::format(args, FormatStyle::StrFormat, &args.subject_text()?, args.rest(), args.rest_keywords()?)
    }),
];

const LISTS: &[Builtin] = &[
    builtin("append", &["self", "item"], |args| extend(args, vec![args.required("item")?])),
    builtin("extend", &["self", "items"], |args| extend(args, value::items(&args.required("items")?)?)),
    builtin("pop", &["self", "index"], pop),
    builtin("count", &["self", "item"], |args| Ok(positions(args)?.len().into())),
    builtin("index", &["self", "item"], |args| match positions(args)?.first() {
        Some(&index) => Ok(index.into()),
        None => bail!("the item is not in the list"),
    }),
];

const MAPPINGS: &[Builtin] = &[
    builtin("items", &["self"], |args| lists::pair_list(value::pairs(args.subject()?)?)),
    builtin("keys", &["self"], |args| value::list(value::items(args.subject()?)?)),
    builtin("values", &["self"], |args| {
        value::list(value::pairs(args.subject()?)?.into_iter().map(|(_, value)| value).collect())
    }),
    builtin("get", &["self", "key", "default"], get),
    builtin("update", &["self", "*"], update),
];

/// The method of that name which promptree gives a value of this sort.
pub fn builtin_for(kind: ValueKind, name: &str) -> Option<&'static Builtin> {
    let table = match kind {
        ValueKind::String => STRINGS,
        ValueKind::Seq | ValueKind::Iterable => LISTS,
        ValueKind::Map => MAPPINGS,
        _ => &[],
    };
    table.iter().find(|method| method.name == name)
}

/// Calls a method that the host did not supply. `arguments` starts with the value that it is called on.
pub fn call(state: &mut State, name: &str, arguments: &[Value], keywords: Option<&Value>) -> Result<Value> {
    let (subject, rest) = (&arguments[0], &arguments[1..]);
    if let Some(method) = builtin_for(subject.kind(), name) {
        return method.call(state, arguments, keywords);
    }
    if name == "cycle" && rest.is_empty() {
        // MiniJinja would divide by the number of arguments.
        bail!("it needs something to cycle through");
    }
    let result = match subject.as_object() {
        Some(object) => object.call_method(state, name, rest),
        None if keywords.is_some() => bail!("it takes no keyword arguments"),
        None => pycompat::unknown_method_callback(state, subject, name, rest),
    };
    result.map_err(|error| match error.kind() {
        ErrorKind::UnknownMethod => {
            Error::new(format!("{} has no such method{}", describe(subject), advice(name)))
        }
        _ => error.into(),
    })
}

/// For those who reach for JavaScript's method.
fn advice(name: &str) -> String {
    let instead = match name {
        "toUpperCase" => "`| upper`",
        "toLowerCase" => "`| lower`",
        "trim" => "`| trim`",
        "join" => "`| join(\", \")`",
        "includes" | "has" => "`item in value`",
        "slice" | "substring" => "`value[start:stop]`",
        "startsWith" => "`.startswith()`",
        "endsWith" => "`.endswith()`",
        "toFixed" => "`| round(2)`",
        "push" => "`.append()`",
        _ => return String::new(),
    };
    format!("; use {instead}")
}

/// The subject, if the template made it.
pub fn own<'a, T: 'static>(args: &Args<'a>) -> Result<&'a T> {
    match args.subject()?.downcast_object_ref() {
        Some(own) => Ok(own),
        None => bail!(
            "a template can change only what it made itself; copy it first, as in {{% set copy = items | list %}}"
        ),
    }
}

fn extend(args: &Args, items: Vec<Value>) -> Result<Value> {
    let list = own::<List>(args)?;
    items.iter().try_for_each(|item| list.admit(item))?;
    list.lock().extend(items);
    Ok(().into())
}

fn pop(args: &Args) -> Result<Value> {
    let index = args.integer("index")?.unwrap_or(-1);
    let mut items = own::<List>(args)?.lock();
    match usize::try_from(if index < 0 { index + items.len() as i64 } else { index }) {
        Ok(index) if index < items.len() => {
            boundary(|boundary| boundary.spend((items.len() - index) / 64))?;
            Ok(items.remove(index))
        }
        _ => bail!("the list has no item there"),
    }
}

fn positions(args: &Args) -> Result<Vec<usize>> {
    let (items, wanted) = (value::items(args.subject()?)?, args.required("item")?);
    Ok((0..items.len()).filter(|&index| items[index] == wanted).collect())
}

fn get(args: &Args) -> Result<Value> {
    let found = value::item(args.subject()?, &args.required("key")?)?;
    Ok(if found.is_undefined() { args.given("default").unwrap_or(().into()) } else { found })
}

fn update(args: &Args) -> Result<Value> {
    let (dict, fields) = (own::<Dict>(args)?, functions::fields(args)?);
    fields.iter().try_for_each(|(_, value)| dict.admit(value))?;
    dict.lock().extend(fields);
    Ok(().into())
}
