//! Filters on lists and mappings.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::{Tuple, ValueKind};

use super::{Args, Builtin, builtin};
use crate::boundary::boundary;
use crate::error::{Error, Result, bail};
use crate::host::Slot;
use crate::inputs;
use crate::value::{self, Iterable, Sort, items, list};

pub const FILTERS: &[Builtin] = &[
    builtin("length", &["value"], length),
    builtin("count", &["value"], length),
    builtin("list", &["value"], |args| list(items(args.subject()?)?)),
    builtin("first", &["value"], |args| end(args, 0)),
    builtin("last", &["value"], |args| end(args, -1)),
    builtin("reverse", &["value"], reverse),
    builtin("items", &["value"], |args| list(pair_tuples(args.subject()?)?)),
    builtin("attr", &["value", "name"], |args| value::item(args.subject()?, &args.required("name")?)),
    builtin("sort", &["value", "reverse", "case_sensitive", "attribute"], sort),
    builtin("dictsort", &["value", "case_sensitive", "by", "reverse"], dictsort),
    builtin("unique", &["value", "case_sensitive", "attribute"], unique),
    builtin("min", &["value", "case_sensitive", "attribute"], |args| extreme(args, Ordering::Less)),
    builtin("max", &["value", "case_sensitive", "attribute"], |args| extreme(args, Ordering::Greater)),
    builtin("sum", &["value", "attribute", "start"], sum),
    builtin("groupby", &["value", "attribute", "default", "case_sensitive"], groupby),
    builtin("map", &["value", "*"], map),
    builtin("select", &["value", "*"], |args| select(args, None, args.rest(), true)),
    builtin("reject", &["value", "*"], |args| select(args, None, args.rest(), false)),
    builtin("selectattr", &["value", "attr", "*"], |args| {
        select(args, Some(args.required("attr")?), args.rest(), true)
    }),
    builtin("rejectattr", &["value", "attr", "*"], |args| {
        select(args, Some(args.required("attr")?), args.rest(), false)
    }),
    builtin("batch", &["value", "linecount", "fill_with"], batch),
    builtin("slice", &["value", "slices", "fill_with"], slice),
    builtin("chain", &["value", "*"], |args| list(each_listed(args)?.concat())),
    builtin("zip", &["value", "*"], zip),
];

fn length(args: &Args) -> Result<Value> {
    match args.subject()? {
        // MiniJinja would count its fields.
        subject if subject.kind() == ValueKind::Map && value::is_engine_object(subject) => {
            bail!("a loop, namespace or macro has no length; a loop has `loop.length`")
        }
        subject => value::length(subject).map(Value::from),
    }
}

fn end(args: &Args, index: i64) -> Result<Value> {
    match args.subject()? {
        subject if matches!(subject.kind(), ValueKind::Seq | ValueKind::String) => {
            value::item(subject, &index.into())
        }
        subject if index == 0 && Iterable::sort_of(subject).is_some() => {
            Ok(subject.try_iter()?.next().unwrap_or_default())
        }
        subject => value::item(&items(subject)?.into(), &index.into()),
    }
}

fn reverse(args: &Args) -> Result<Value> {
    match args.subject()? {
        text if text.as_str().is_some() => Ok(text.reverse()?),
        subject => {
            let reversed = items(subject)?.into_iter().rev().collect();
            if Iterable::sort_of(subject) == Some(Sort::Generator) {
                list(reversed)
            } else {
                yielded(reversed)
            }
        }
    }
}

pub fn pair_tuples(mapping: &Value) -> Result<Vec<Value>> {
    Ok(value::pairs(mapping)?.into_iter().map(|(key, value)| Tuple::from([key, value]).into()).collect())
}

/// A list, or in `jinja2` mode the sort of iterable that Python has in its place.
pub fn list_or(sort: Sort, items: Vec<Value>) -> Result<Value> {
    let (length, list) = (items.len(), list(items)?);
    Ok(if boundary(|boundary| boundary.dialect.is_jinja2()) {
        Iterable::make(sort, list, length)
    } else {
        list
    })
}

pub fn yielded(items: Vec<Value>) -> Result<Value> {
    list_or(Sort::Generator, items)
}

/// What `map` and `select` go through. Jinja2 takes anything false, such as `None`, for an empty list.
fn candidates(args: &Args) -> Result<Vec<Value>> {
    let subject = args.subject()?;
    if args.dialect().is_jinja2() && !value::truth(subject)? { Ok(Vec::new()) } else { items(subject) }
}

/// What the `attribute` argument picks from an item, or else the item.
fn pick(item: &Value, attribute: Option<&Value>, default: Option<&Value>) -> Result<Value> {
    let Some(path) = attribute else { return value::present(item).cloned() };
    let picked = match (default.filter(|default| !default.is_undefined()), path.as_str()) {
        // A default stands in for any step of the path.
        (Some(_), Some(steps)) => steps.split('.').try_fold(item.clone(), |found, step| {
            if found.is_undefined() { Ok(found) } else { value::path(&found, &step.into()) }
        })?,
        _ => value::path(item, path)?,
    };
    match default {
        Some(default) if picked.is_undefined() => Ok(default.clone()),
        _ => value::present(&picked).cloned().map_err(|_| missing_attribute(path)),
    }
}

fn missing_attribute(path: &Value) -> Error {
    match path.as_object() {
        Some(_) => Error::new(format!("an attribute is a name or a number, not {}", value::describe(path))),
        None => Error::new(format!("an item is missing `{path}`")),
    }
}

/// The subject's items, or what `attribute` picks from each.
pub fn picked(args: &Args) -> Result<Vec<Value>> {
    let attribute = args.optional("attribute");
    items(args.subject()?)?.iter().map(|item| pick(item, attribute.as_ref(), None)).collect()
}

fn folded(args: &Args, key: Value) -> Result<Value> {
    Ok(match key.as_str() {
        Some(text) if args.flag("case_sensitive")? != Some(true) => super::jinja2::case::lower(text).into(),
        _ => key,
    })
}

/// Each of the subject's items, after the key that orders it.
fn keyed(args: &Args) -> Result<Vec<(Value, Value)>> {
    let (attribute, default) = (args.optional("attribute"), args.optional("default"));
    let key =
        |item: &Value, attribute: Option<&Value>| folded(args, pick(item, attribute, default.as_ref())?);
    let several = attribute.as_ref().and_then(Value::as_str).filter(|paths| paths.contains(','));
    let with_key = |item: Value| match several {
        Some(paths) => {
            let keys = paths.split(',').map(|path| key(&item, Some(&path.trim().into())));
            Ok((keys.collect::<Result<Vec<_>>>()?.into(), item))
        }
        None => Ok((key(&item, attribute.as_ref())?, item)),
    };
    items(args.subject()?)?.into_iter().map(with_key).collect()
}

fn in_order(args: &Args, mut keyed: Vec<(Value, Value)>) -> Result<Value> {
    value::sort_by_key(&mut keyed, args.flag("reverse")? == Some(true))?;
    list(keyed.into_iter().map(|(_, item)| item).collect())
}

fn sort(args: &Args) -> Result<Value> {
    in_order(args, keyed(args)?)
}

fn dictsort(args: &Args) -> Result<Value> {
    if args.subject()?.is_undefined() {
        bail!("a value is missing");
    }
    let by_value = match args.text("by")?.as_deref() {
        None | Some("key") => false,
        Some("value") => true,
        _ => bail!("`by` must be \"key\" or \"value\""),
    };
    let with_key = |(key, value): (Value, Value)| {
        Ok((
            folded(args, if by_value { value.clone() } else { key.clone() })?,
            Tuple::from([key, value]).into(),
        ))
    };
    in_order(args, value::pairs(args.subject()?)?.into_iter().map(with_key).collect::<Result<_>>()?)
}

fn unique(args: &Args) -> Result<Value> {
    let mut firsts = indexmap::IndexMap::<Value, Value>::new();
    for (key, item) in keyed(args)? {
        firsts.entry(key).or_insert(item);
    }
    yielded(firsts.into_values().collect())
}

fn extreme(args: &Args, wanted: Ordering) -> Result<Value> {
    let mut best: Option<(Value, Value)> = None;
    for (key, item) in keyed(args)? {
        if best.as_ref().map_or(Ok(wanted), |(best, _)| value::compare(&key, best))? == wanted {
            best = Some((key, item));
        }
    }
    Ok(best.map(|(_, item)| item).unwrap_or_default())
}

fn sum(args: &Args) -> Result<Value> {
    let start = args.optional("start").unwrap_or(0.into());
    super::operators::add(&[vec![start], picked(args)?].concat())
}

fn groupby(args: &Args) -> Result<Value> {
    let (attribute, default) = (args.required("attribute")?, args.optional("default"));
    let mut keyed = keyed(args)?;
    value::sort_by_key(&mut keyed, false)?;
    let group = |members: &[(Value, Value)]| {
        let grouper = pick(&members[0].1, Some(&attribute), default.as_ref())?;
        Ok(value::group(grouper, list(members.iter().map(|(_, item)| item.clone()).collect())?))
    };
    list(keyed.chunk_by(|(left, _), (right, _)| left == right).map(group).collect::<Result<_>>()?)
}

fn map(args: &Args) -> Result<Value> {
    let items = candidates(args)?.into_iter();
    let Some((name, arguments)) = args.rest().split_first() else {
        let attribute = args.required("attribute")?;
        // Even a strict Jinja2 lets a missing attribute through, for a later `select("defined")`.
        let default = match args.dialect().is_jinja2() {
            true => args.optional("default").or(Some(Value::UNDEFINED)),
            false => args.given("default"),
        };
        return yielded(
            items.map(|item| pick(&item, Some(&attribute), default.as_ref())).collect::<Result<_>>()?,
        );
    };
    let name = value::text(name)?;
    let custom = boundary(|boundary| inputs::configured(boundary, "filters", &name))?;
    let builtin = super::filters(args.dialect()).find(|filter| filter.name == name);
    let apply = |item: Value| {
        if !builtin.is_some_and(|filter| filter.takes_missing) {
            value::present(&item)?;
        }
        let mut arguments = [&[item], arguments].concat();
        let result = match (custom, builtin) {
            (Slot::Function(filter), _) => {
                arguments.extend(args.keywords.cloned());
                boundary(|boundary| value::from_slot(boundary, boundary.call(filter, &arguments)?))?
            }
            (_, Some(filter)) => {
                filter.call(args.state, &arguments, args.keywords).map_err(|error| error.about(&name))?
            }
            _ => bail!("its first argument must name a filter, or be `attribute=`"),
        };
        args.afford(arguments[0].as_str().map_or(0, str::len) + result.as_str().map_or(0, str::len), 1)?;
        Ok(result)
    };
    yielded(items.map(apply).collect::<Result<_>>()?)
}

/// `test` is the name of a test and its arguments, or empty to ask for truth.
fn select(args: &Args, attribute: Option<Value>, test: &[Value], keep: bool) -> Result<Value> {
    let named = test.first().map(|name| super::test(name.as_str().unwrap_or("…"))).transpose()?;
    let mut arguments = test.to_vec();
    let mut kept = Vec::new();
    for item in candidates(args)? {
        let tested = attribute.as_ref().map_or_else(|| Ok(item.clone()), |path| value::path(&item, path))?;
        let passes = match named {
            Some(test) => {
                if !test.takes_missing && !args.dialect().is_jinja2() {
                    value::present(&tested)
                        .map_err(|error| attribute.as_ref().map_or(error, missing_attribute))?;
                }
                arguments[0] = tested;
                test.call(args.state, &arguments, None)?.is_true()
            }
            None => value::truth(&tested)?,
        };
        if passes == keep {
            kept.push(item);
        }
    }
    yielded(kept)
}

fn at_least_one(args: &Args, name: &str) -> Result<usize> {
    match args.count(name)? {
        Some(count @ 1..) => Ok(count),
        _ => bail!("`{name}` must be at least 1"),
    }
}

/// Lists of `items`, each filled up to `size` if there is a `fill_with`.
fn filled(args: &Args, items: &[Value], size: usize) -> Result<Value> {
    let mut items = items.to_vec();
    if let Some(filler) = args.optional("fill_with") {
        boundary(|boundary| boundary.spend(size))?;
        items.resize(size, filler);
    }
    list(items)
}

fn batch(args: &Args) -> Result<Value> {
    let size = at_least_one(args, "linecount")?;
    yielded(
        items(args.subject()?)?.chunks(size).map(|batch| filled(args, batch, size)).collect::<Result<_>>()?,
    )
}

fn slice(args: &Args) -> Result<Value> {
    let (items, count) = (items(args.subject()?)?, at_least_one(args, "slices")?);
    boundary(|boundary| boundary.spend(count.saturating_mul(4)))?;
    let (size, longer) = (items.len() / count, items.len() % count);
    let start = |index: usize| index * size + index.min(longer);
    yielded(
        (0..count)
            .map(|index| filled(args, &items[start(index)..start(index + 1)], size + 1))
            .collect::<Result<_>>()?,
    )
}

fn each_listed(args: &Args) -> Result<Vec<Vec<Value>>> {
    args.positional.iter().map(items).collect()
}

fn zip(args: &Args) -> Result<Value> {
    let lists = each_listed(args)?;
    let row = |index: usize| value::tuple(lists.iter().map(|list| list[index].clone()).collect());
    list((0..lists.iter().map(Vec::len).min().unwrap_or(0)).map(row).collect::<Result<_>>()?)
}
