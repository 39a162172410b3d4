//! Python's methods on lists and mappings, and finding a method by its name.
//!
//! minijinja-contrib has no method that changes a value, and its others would copy each text in.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::{Args, Arguments};
use super::builtin::{Builtin, in_place};
use super::{cycler, functions, strings};
use crate::context::budget::charge;
use crate::error::{Error, Result, bail};
use crate::value::{self, Dict, Fields, List, Operand, Owned, Role, View};

const SELF: &[&str] = &["self"];
const ITEM: &[&str] = &["self", "item"];
const KEY: &[&str] = &["self", "key", "default"];

const LISTS: &[Builtin] = &[
    in_place("append", ITEM, |args| {
        extend(args, vec![args.required("item")?.clone()])
    }),
    in_place("extend", &["self", "items"], |args| {
        extend(args, args.required("items")?.items()?)
    }),
    in_place("insert", &["self", "index", "item"], insert),
    in_place("pop", &["self", "index"], |args| {
        take(args, args.integer("index")?.unwrap_or(-1))
    }),
    in_place("remove", ITEM, |args| {
        take(args, index(args)? as i64).map(|_| Operand::NULL)
    }),
    in_place("clear", SELF, |args| refill(args, Vec::new())),
    in_place("reverse", SELF, |args| {
        refill(args, args.first()?.items()?.into_iter().rev().collect())
    }),
    in_place("sort", &["self", "reverse"], sort),
    in_place("copy", SELF, |args| value::list(args.first()?.items()?)),
    in_place("count", ITEM, |args| Ok(positions(args)?.len().into())),
    in_place("index", ITEM, |args| index(args).map(Operand::from)),
];

const MAPPINGS: &[Builtin] = &[
    in_place("items", SELF, |args| View::Items.of(args.first()?)),
    in_place("keys", SELF, |args| View::Keys.of(args.first()?)),
    in_place("values", SELF, |args| View::Values.of(args.first()?)),
    in_place("copy", SELF, |args| value::dict(args.first()?.pairs()?)),
    in_place("pop", KEY, pop_key),
    in_place("setdefault", KEY, setdefault),
    in_place("clear", SELF, |args| {
        *changeable(args)?.edit() = <Fields>::default();
        Ok(Operand::NULL)
    }),
    in_place("get", KEY, get),
    in_place("update", &["self", "*"], update),
];

/// The methods of one name, which are looked up once for each call in a template.
#[derive(Clone, Copy)]
pub struct Methods {
    pub of_string: Option<&'static Builtin>,
    pub of_list: Option<&'static Builtin>,
    pub of_mapping: Option<&'static Builtin>,
}

impl Methods {
    /// The methods that have this name.
    pub fn named(name: &str) -> Self {
        let find = |table: &'static [Builtin]| table.iter().find(|method| method.name == name);
        Self {
            of_string: find(strings::METHODS),
            of_list: find(LISTS),
            of_mapping: find(MAPPINGS),
        }
    }

    /// Calls the one that suits the first of the `arguments`.
    pub fn call(&self, name: &str, arguments: &Arguments) -> Result<Operand> {
        let subject = &arguments.positional[0];
        let method = match subject.kind() {
            ValueKind::String => self.of_string,
            ValueKind::Seq | ValueKind::Iterable => self.of_list,
            ValueKind::Map => self.of_mapping,
            _ => None,
        };
        if let Some(method) = method {
            return method.call(arguments);
        }
        cycler::call_cycler(subject, name).ok_or_else(|| {
            let error = Error::new(format!("{} has no such method", subject.describe()));
            let is_date = matches!(subject.timestamp(), Ok(Some(_)));
            match instead_of(name).or(is_date.then_some(INSTEAD_OF_DATE_METHODS)) {
                Some(instead) => error.help(&format!("use {instead}")),
                None => error,
            }
        })
    }
}

/// What does the work of a Date's methods, JavaScript's or Python's.
pub const INSTEAD_OF_DATE_METHODS: &str = "the `date` filter, as in `| date(\"%Y-%m-%d %H:%M\")`";

/// What to write in place of JavaScript's method of this name.
pub fn instead_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "toUpperCase" => "`| upper`",
        "toLowerCase" => "`| lower`",
        "trim" => "`| trim`",
        "join" => "`| join(\", \")`",
        "includes" | "has" => "`item in value`",
        "slice" | "substring" => "`value[start:stop]`",
        "startsWith" => "`.startswith()`",
        "endsWith" => "`.endswith()`",
        "toFixed" => "`\"%.2f\" | format(value | float)`",
        "push" => "`.append()`",
        _ => return None,
    })
}

/// The subject as a collection that may be changed, which only one that the template made is.
fn changeable<T: 'static>(args: &Args) -> Result<Arc<Owned<T>>> {
    let subject = args.first()?;
    match subject.own().and_then(Value::downcast_object) {
        Some(collection) if subject.role() == Role::Data => Ok(collection),
        _ => bail!(
            "a template can change only what it made itself";
            "copy it first, as in {{% set copy = items | list %}}"
        ),
    }
}

fn extend(args: &Args, mut items: Vec<Operand>) -> Result<Operand> {
    let list: Arc<List> = changeable(args)?;
    items.iter().try_for_each(|item| list.accept(item))?;
    list.edit().append(&mut items);
    Ok(Operand::NULL)
}

fn refill(args: &Args, items: Vec<Operand>) -> Result<Operand> {
    *changeable(args)?.edit() = items;
    Ok(Operand::NULL)
}

fn sort(args: &Args) -> Result<Operand> {
    let items = args.first()?.items()?.into_iter();
    let keyed = items.map(|item| (item, Operand::MISSING)).collect();
    let sorted = value::sort_by_key(keyed, args.is_set("reverse")?)?;
    refill(args, sorted.into_iter().map(|(item, _)| item).collect())
}

/// An index that counts from the end if it is negative, as one that counts from the start.
fn from_start(index: i64, length: usize) -> i64 {
    if index < 0 {
        index + length as i64
    } else {
        index
    }
}

fn insert(args: &Args) -> Result<Operand> {
    let (list, item): (Arc<List>, _) = (changeable(args)?, args.required("item")?);
    let (index, length) = (args.integer("index")?.unwrap_or(0), list.read().len());
    let index = from_start(index, length).clamp(0, length as i64) as usize;
    charge((length - index) / 64)?;
    list.accept(item)?;
    list.edit().insert(index, item.clone());
    Ok(Operand::NULL)
}

fn take(args: &Args, index: i64) -> Result<Operand> {
    let list: Arc<List> = changeable(args)?;
    let mut items = list.edit();
    match usize::try_from(from_start(index, items.len())) {
        Ok(index) if index < items.len() => {
            charge((items.len() - index) / 64).map(|()| items.remove(index))
        }
        _ => bail!("the list has no item there"),
    }
}

fn positions(args: &Args) -> Result<Vec<usize>> {
    let (wanted, mut positions) = (args.required("item")?, Vec::new());
    for (index, item) in args.first()?.items()?.iter().enumerate() {
        if value::equal(item, wanted)? {
            positions.push(index);
        }
    }
    Ok(positions)
}

fn index(args: &Args) -> Result<usize> {
    match positions(args)?.first() {
        Some(&index) => Ok(index),
        None => bail!("the item is not in the list"),
    }
}

fn pop_key(args: &Args) -> Result<Operand> {
    let (dict, key): (Arc<Dict>, _) = (changeable(args)?, plain_key(args.required("key")?)?);
    let mut fields = dict.edit();
    charge(fields.len() / 16)?;
    match fields.remove(&key).or(args.given("default").cloned()) {
        Some(value) => Ok(value),
        None => bail!("the key is not in the mapping"),
    }
}

fn setdefault(args: &Args) -> Result<Operand> {
    let (dict, key): (Arc<Dict>, _) = (changeable(args)?, plain_key(args.required("key")?)?);
    let default = default_or_null(args);
    dict.accept(&default)?;
    Ok(dict.edit().get_or_insert(key, default).clone())
}

/// Hashing a list or mapping would read it, and it may hold the mapping that is being changed.
fn plain_key(key: &Operand) -> Result<Value> {
    match key.as_key()? {
        loaded if loaded.as_object().is_some() => bail!("{} cannot be a key", key.describe()),
        loaded => Ok(loaded),
    }
}

fn get(args: &Args) -> Result<Operand> {
    let found = args.first()?.item(args.required("key")?)?;
    if found.is_missing() {
        return Ok(default_or_null(args));
    }
    Ok(found)
}

fn default_or_null(args: &Args) -> Operand {
    args.given("default").cloned().unwrap_or(Operand::NULL)
}

fn update(args: &Args) -> Result<Operand> {
    let dict: Arc<Dict> = changeable(args)?;
    for (key, value) in functions::fields(args)? {
        dict.accept(&key)?;
        dict.accept(&value)?;
        let key = key.as_key()?;
        dict.edit().insert(key, value);
    }
    Ok(Operand::NULL)
}
