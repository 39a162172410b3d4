//! Python's methods on strings, lists and mappings.

use minijinja::value::ValueKind;
use minijinja::{ErrorKind, State, Value};

use super::jinja2::strings;
use super::{Args, Builtin, builtin, functions, lists};
use crate::boundary::boundary;
use crate::error::{Error, Result, bail};
use crate::value::{self, Dict, List, Sort, describe};

const LISTS: &[Builtin] = &[
    builtin("append", &["self", "item"], |args| extend(args, vec![args.required("item")?])),
    builtin("extend", &["self", "items"], |args| extend(args, value::items(&args.required("items")?)?)),
    builtin("insert", &["self", "index", "item"], insert),
    builtin("pop", &["self", "index"], |args| take(args, args.integer("index")?.unwrap_or(-1))),
    builtin("remove", &["self", "item"], |args| take(args, index(args)? as i64).map(|_| ().into())),
    builtin("clear", &["self"], |args| refill(args, Vec::new())),
    builtin("reverse", &["self"], |args| {
        refill(args, value::items(args.subject()?)?.into_iter().rev().collect())
    }),
    builtin("sort", &["self", "reverse"], sort),
    builtin("copy", &["self"], |args| value::list(value::items(args.subject()?)?)),
    builtin("count", &["self", "item"], |args| Ok(positions(args)?.len().into())),
    builtin("index", &["self", "item"], |args| index(args).map(Value::from)),
];

const MAPPINGS: &[Builtin] = &[
    builtin("items", &["self"], |args| {
        lists::list_or(Sort::View("dict_items"), lists::pair_tuples(args.subject()?)?)
    }),
    builtin("keys", &["self"], |args| {
        lists::list_or(Sort::View("dict_keys"), value::items(args.subject()?)?)
    }),
    builtin("values", &["self"], |args| {
        let values = value::pairs(args.subject()?)?.into_iter().map(|(_, value)| value);
        lists::list_or(Sort::View("dict_values"), values.collect())
    }),
    builtin("copy", &["self"], |args| value::dict(value::pairs(args.subject()?)?)),
    builtin("pop", &["self", "key", "default"], pop_key),
    builtin("setdefault", &["self", "key", "default"], setdefault),
    builtin("clear", &["self"], |args| own::<Dict>(args).map(|dict| dict.lock().clear()).map(Value::from)),
    builtin("get", &["self", "key", "default"], get),
    builtin("update", &["self", "*"], update),
];

/// The method of that name which promptree gives a value of this sort.
pub fn builtin_for(kind: ValueKind, name: &str) -> Option<&'static Builtin> {
    let table = match kind {
        ValueKind::String => strings::METHODS,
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
        None => Err(ErrorKind::UnknownMethod.into()),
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

fn refill(args: &Args, items: Vec<Value>) -> Result<Value> {
    *own::<List>(args)?.lock() = items;
    Ok(().into())
}

fn sort(args: &Args) -> Result<Value> {
    let mut keyed: Vec<_> =
        value::items(args.subject()?)?.into_iter().map(|item| (item, Value::UNDEFINED)).collect();
    value::sort_by_key(&mut keyed, args.flag("reverse")? == Some(true))?;
    refill(args, keyed.into_iter().map(|(item, _)| item).collect())
}

fn insert(args: &Args) -> Result<Value> {
    let (list, item) = (own::<List>(args)?, args.required("item")?);
    let (index, length) = (args.integer("index")?.unwrap_or(0), list.lock().len());
    let index = if index < 0 { index + length as i64 } else { index }.clamp(0, length as i64) as usize;
    boundary(|boundary| boundary.spend((length - index) / 64))?;
    list.admit(&item)?;
    list.lock().insert(index, item);
    Ok(().into())
}

fn take(args: &Args, index: i64) -> Result<Value> {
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

fn index(args: &Args) -> Result<usize> {
    match positions(args)?.first() {
        Some(&index) => Ok(index),
        None => bail!("the item is not in the list"),
    }
}

fn pop_key(args: &Args) -> Result<Value> {
    let (dict, key) = (own::<Dict>(args)?, plain_key(args)?);
    let mut fields = dict.lock();
    boundary(|boundary| boundary.spend(fields.len() / 16))?;
    match fields.shift_remove(&key).or(args.given("default")) {
        Some(value) => Ok(value),
        None => bail!("the key is not in the mapping"),
    }
}

fn setdefault(args: &Args) -> Result<Value> {
    let (dict, key, default) =
        (own::<Dict>(args)?, plain_key(args)?, args.given("default").unwrap_or(().into()));
    dict.admit(&default)?;
    Ok(dict.lock().entry(key).or_insert(default).clone())
}

/// Hashing a list or mapping would read it, and it may hold the mapping that is being changed.
fn plain_key(args: &Args) -> Result<Value> {
    match args.required("key")? {
        key if key.as_object().is_some() => bail!("{} cannot be a key", describe(&key)),
        key => Ok(key),
    }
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
