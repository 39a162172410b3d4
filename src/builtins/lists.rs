//! Filters on lists and mappings.
//!
//! They move operands, so the texts in a list stay with the host. MiniJinja's would copy each one
//! in, count no steps, let a missing attribute pass, order a string against a number, and make
//! lists that `append` cannot change.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::{Args, Arguments};
use super::builtin::{Builtin, Effect, Gives, in_place};
use crate::collect::TryVec;
use crate::context::budget::{charge, charge_text};
use crate::context::{self, Registry, dialect};
use crate::error::{Error, Result, bail};
use crate::host::HostValue;
use crate::operators::{Arithmetic, calculate};
use crate::python::case;
use crate::value::{self, Fields, Iterable, Operand, Role, View, list};

const VALUE: &[&str] = &["value"];
const KEYED: &[&str] = &["value", "case_sensitive", "attribute"];

/// The rows for both dialects. `jinja2` mode replaces `items` and `attr`.
pub const FILTERS: &[Builtin] = &[
    // MiniJinja's `length`, `first`, `last` and `attr` would copy in a whole text.
    in_place("length", VALUE, length).effect(Effect::Counts),
    in_place("count", VALUE, length).effect(Effect::Counts),
    in_place("list", VALUE, |args| list(args.first()?.items()?))
        .effect(Effect::Iterates(Gives::AllItems)),
    in_place("first", VALUE, |args| end(args, 0)).effect(Effect::TakesEnd),
    in_place("last", VALUE, |args| end(args, -1)).effect(Effect::TakesEnd),
    in_place("reverse", VALUE, reverse).effect(Effect::Iterates(Gives::AllItems)),
    in_place("items", VALUE, |args| {
        list(View::Items.items_of(args.first()?)?)
    })
    .effect(Effect::ListsPairs),
    in_place("attr", &["value", "name"], |args| {
        args.first()?.item(args.required("name")?)
    }),
    in_place(
        "sort",
        &["value", "reverse", "case_sensitive", "attribute"],
        |args| in_order(args, keyed(args)?),
    )
    .effect(Effect::Iterates(Gives::AllItems)),
    in_place(
        "dictsort",
        &["value", "case_sensitive", "by", "reverse"],
        dictsort,
    )
    .effect(Effect::ListsPairs),
    in_place("unique", KEYED, unique).effect(Effect::Iterates(Gives::SomeItems)),
    in_place("min", KEYED, |args| extreme(args, Ordering::Less))
        .effect(Effect::Iterates(Gives::OneItem)),
    in_place("max", KEYED, |args| extreme(args, Ordering::Greater))
        .effect(Effect::Iterates(Gives::OneItem)),
    in_place("sum", &["value", "attribute", "start"], sum).effect(Effect::Iterates(Gives::Sum)),
    in_place(
        "groupby",
        &["value", "attribute", "default", "case_sensitive"],
        groupby,
    )
    .effect(Effect::Iterates(Gives::Groups)),
    in_place("map", &["value", "*"], map).effect(Effect::Iterates(Gives::Attributes)),
    in_place("select", &["value", "*"], |args| select(args, None, true)).effect(Effect::Selects),
    in_place("reject", &["value", "*"], |args| select(args, None, false)).effect(Effect::Selects),
    in_place("selectattr", &["value", "attr", "*"], |args| {
        select(args, Some(args.required_value("attr")?), true)
    })
    .effect(Effect::Selects),
    in_place("rejectattr", &["value", "attr", "*"], |args| {
        select(args, Some(args.required_value("attr")?), false)
    })
    .effect(Effect::Selects),
    in_place("batch", &["value", "linecount", "fill_with"], batch)
        .effect(Effect::Iterates(Gives::Batches)),
    in_place("slice", &["value", "slices", "fill_with"], slice)
        .effect(Effect::Iterates(Gives::Batches)),
    in_place("chain", &["value", "*"], |args| {
        list(each_listed(args)?.concat())
    }),
    in_place("zip", &["value", "*"], zip),
];

fn length(args: &Args) -> Result<Operand> {
    match args.first()? {
        subject if subject.role() != Role::Data => {
            bail!("{} has no length", subject.describe_role())
        }
        subject => subject.length().map(Operand::from),
    }
}

fn end(args: &Args, index: i64) -> Result<Operand> {
    match args.first()? {
        subject if matches!(subject.kind(), ValueKind::Seq | ValueKind::String) => {
            subject.item_at(index)
        }
        subject if index == 0 => {
            let mut items = subject.cursor()?;
            Ok(context::with(|context| items.next(&context.table))?.unwrap_or_default())
        }
        subject => Ok(subject.items()?.pop().unwrap_or_default()),
    }
}

fn reverse(args: &Args) -> Result<Operand> {
    let subject = args.first()?;
    if subject.kind() == ValueKind::String {
        charge(1 + subject.text_size() / 4)?;
        let reversed: String = args.subject_text()?.chars().rev().collect();
        return Ok(Operand::Own(reversed.into()));
    }
    let mut items = subject.items()?;
    items.reverse();
    if let Some(Iterable::Generator(_)) = subject.downcast() {
        list(items)
    } else {
        yielded(args, items)
    }
}

/// A list, or in `jinja2` mode a generator.
pub fn yielded(args: &Args, items: Vec<Operand>) -> Result<Operand> {
    Iterable::generator(items, args.all.positional)
}

/// The items for `map` and `select`. Jinja2 takes anything false for an empty list.
fn candidates(args: &Args) -> Result<Vec<Operand>> {
    let subject = args.first()?;
    if dialect().is_jinja2() && !subject.truth()? {
        Ok(Vec::new())
    } else {
        subject.items()
    }
}

/// The `attribute` argument, if there is one.
fn attribute(args: &Args) -> Result<Option<Value>> {
    args.optional("attribute")
        .map(Operand::to_value)
        .transpose()
}

/// What the `attribute` argument picks from an item, or else the item.
fn pick(item: &Operand, attribute: Option<&Value>, default: Option<&Operand>) -> Result<Operand> {
    let Some(path) = attribute else {
        return item.present().cloned();
    };
    let has_default = default.is_some_and(|default| !default.is_missing());
    let picked = match path.as_str() {
        // A default stands in for any step of the path.
        Some(steps) if has_default => {
            let mut found = item.clone();
            for step in steps.split('.') {
                if !found.is_missing() {
                    found = found.follow(&step.into())?;
                }
            }
            found
        }
        _ => item.follow(path)?,
    };
    match default {
        Some(default) if picked.is_missing() => Ok(default.clone()),
        _ => picked
            .present()
            .cloned()
            .map_err(|_| missing_attribute(path)),
    }
}

fn missing_attribute(path: &Value) -> Error {
    match path.as_object() {
        Some(_) => Error::new(format!(
            "an attribute is a name or a number, not {}",
            value::describe(path)
        )),
        None => Error::new(format!("an item is missing `{}`", value::spelling(path))),
    }
}

/// The subject's items, or what `attribute` picks from each.
pub fn picked(args: &Args) -> Result<Vec<Operand>> {
    let (attribute, mut items) = (attribute(args)?, args.first()?.items()?);
    for item in &mut items {
        *item = pick(item, attribute.as_ref(), None)?;
    }
    Ok(items)
}

/// A sort key in lower case, unless case matters or it is no text.
fn folded(key: Operand, is_case_sensitive: bool) -> Result<Operand> {
    if is_case_sensitive || key.kind() != ValueKind::String || key.is_date() {
        return Ok(key);
    }
    let lowered = case::lower(key.to_value()?.as_str().unwrap_or_default());
    charge_text(lowered.len()).map(|()| Operand::Own(lowered.into()))
}

/// Each of the subject's items, after the key that orders it.
fn keyed(args: &Args) -> Result<Vec<(Operand, Operand)>> {
    let (attribute, default) = (attribute(args)?, args.optional("default"));
    let is_case_sensitive = args.is_set("case_sensitive")?;
    let key = |item: &Operand, attribute: Option<&Value>| {
        folded(pick(item, attribute, default)?, is_case_sensitive)
    };
    let several = attribute
        .as_ref()
        .and_then(Value::as_str)
        .filter(|paths| paths.contains(','));
    let items = args.first()?.items()?;
    let mut keyed = Vec::with_capacity(items.len());
    for item in items {
        let key = match several {
            Some(paths) => {
                let keys = paths
                    .split(',')
                    .map(|path| key(&item, Some(&path.trim().into())));
                list(keys.try_vec()?)
            }
            None => key(&item, attribute.as_ref()),
        };
        keyed.push((key?, item));
    }
    Ok(keyed)
}

fn in_order(args: &Args, keyed: Vec<(Operand, Operand)>) -> Result<Operand> {
    let sorted = value::sort_by_key(keyed, args.is_set("reverse")?)?;
    list(sorted.into_iter().map(|(_, item)| item).collect())
}

fn dictsort(args: &Args) -> Result<Operand> {
    if args.first()?.is_missing() {
        bail!("a value is missing");
    }
    let by_value = match args.text("by")?.as_deref() {
        None | Some("key") => false,
        Some("value") => true,
        _ => bail!("`by` must be \"key\" or \"value\""),
    };
    let is_case_sensitive = args.is_set("case_sensitive")?;
    let mut pairs = args.first()?.pairs()?;
    for (key, value) in &mut pairs {
        let entry = [key.clone(), value.clone()];
        *key = folded(entry[usize::from(by_value)].clone(), is_case_sensitive)?;
        *value = value::tuple(&entry)?;
    }
    in_order(args, pairs)
}

fn unique(args: &Args) -> Result<Operand> {
    let mut firsts = Fields::default();
    for (key, item) in keyed(args)? {
        firsts.get_or_insert(key.fingerprint()?, item);
    }
    yielded(args, firsts.into_values())
}

fn extreme(args: &Args, wanted: Ordering) -> Result<Operand> {
    let mut best: Option<(Operand, Operand)> = None;
    for (key, item) in keyed(args)? {
        let is_better = match &best {
            Some((best, _)) if !best.is_unordered() || dialect().is_jinja2() => {
                value::compare(&key, best)? == Some(wanted)
            }
            Some(_) => !key.is_unordered(),
            None => true,
        };
        if is_better {
            best = Some((key, item));
        }
    }
    Ok(best.map(|(_, item)| item).unwrap_or_default())
}

fn sum(args: &Args) -> Result<Operand> {
    let start = args.optional("start").cloned().unwrap_or(0.into());
    let items = picked(args)?;
    // Adding lists one by one would copy the sum each time.
    if start.is_list() && !start.is_tuple() && items.iter().all(Operand::is_list) {
        let lists = [&start].into_iter().chain(&items).map(Operand::items);
        return list(lists.try_vec()?.concat());
    }
    items
        .iter()
        .try_fold(start, |sum, item| calculate(Arithmetic::Add, &sum, item))
}

fn groupby(args: &Args) -> Result<Operand> {
    let (attribute, default) = (args.required_value("attribute")?, args.optional("default"));
    let mut groups = Vec::new();
    let mut sorted = value::sort_by_key(keyed(args)?, false)?
        .into_iter()
        .peekable();
    while let Some((key, first)) = sorted.next() {
        charge(24)?;
        let grouper = pick(&first, Some(&attribute), default)?;
        let mut members = vec![first];
        while let Some((next_key, _)) = sorted.peek()
            && value::equal(&key, next_key)?
        {
            members.extend(sorted.next().map(|(_, member)| member));
        }
        groups.push(value::group(&grouper, &list(members)?)?);
    }
    list(groups)
}

/// `map(attribute=…)`.
fn map_attribute(args: &Args, mut items: Vec<Operand>) -> Result<Operand> {
    let attribute = args.required_value("attribute")?;
    // Even a strict Jinja2 lets a missing attribute through, for a later `select("defined")`.
    let missing = Operand::MISSING;
    let default = if dialect().is_jinja2() {
        args.optional("default").or(Some(&missing))
    } else {
        args.given("default")
    };
    for item in &mut items {
        *item = pick(item, Some(&attribute), default)?;
    }
    yielded(args, items)
}

fn map(args: &Args) -> Result<Operand> {
    let mut items = candidates(args)?;
    let Some(name) = args.rest().first() else {
        return map_attribute(args, items);
    };
    let name = value::text(&name.to_value()?)?.into_owned();
    let custom = context::with(|context| context.configured(Registry::Filters, &name))?;
    let builtin = super::filters(dialect()).find(|filter| filter.name == name);
    let mut positional = args.rest().to_vec();
    for item in &mut items {
        if !builtin.is_some_and(|filter| filter.takes_missing) {
            item.present()?;
        }
        charge(1)?;
        positional[0] = std::mem::take(item);
        *item = match (custom, builtin) {
            (HostValue::Function(filter), _) => {
                value::call_host(filter, &positional, args.all.keywords())?
            }
            (_, Some(filter)) => filter
                .call(&Arguments {
                    positional: &positional,
                    ..*args.all
                })
                .map_err(|error| error.about(&name))?,
            _ => bail!("its first argument must name a filter, or be `attribute=`"),
        };
    }
    yielded(args, items)
}

/// The rest of the arguments are the name of a test and its own, or none to ask for truth.
fn select(args: &Args, attribute: Option<Value>, keep: bool) -> Result<Operand> {
    let name = args.rest().first().map(Operand::to_value).transpose()?;
    let test = name
        .map(|name| super::test(name.as_str().unwrap_or("…")))
        .transpose()?;
    let (mut positional, mut kept) = (args.rest().to_vec(), Vec::new());
    for item in candidates(args)? {
        let tested = match &attribute {
            Some(path) => item.follow(path)?,
            None => item.clone(),
        };
        let passes = match test {
            Some(test) => {
                if !test.takes_missing && !dialect().is_jinja2() {
                    tested
                        .present()
                        .map_err(|error| attribute.as_ref().map_or(error, missing_attribute))?;
                }
                positional[0] = tested;
                test.call(&Arguments::by_position(&positional))?
            }
            None => tested,
        };
        if passes.truth()? == keep {
            kept.push(item);
        }
    }
    yielded(args, kept)
}

fn at_least_one(args: &Args, name: &str) -> Result<usize> {
    match args.count(name)? {
        Some(count @ 1..) => Ok(count),
        _ => bail!("`{name}` must be at least 1"),
    }
}

/// A list of `items`, filled up to `size` if there is a `fill_with`.
fn filled(args: &Args, items: &[Operand], size: usize) -> Result<Operand> {
    let mut items = items.to_vec();
    if let Some(filler) = args.optional("fill_with") {
        charge(size)?;
        items.resize(size, filler.clone());
    }
    list(items)
}

fn batch(args: &Args) -> Result<Operand> {
    let size = at_least_one(args, "linecount")?;
    let items = args.first()?.items()?;
    let batches = items.chunks(size).map(|batch| filled(args, batch, size));
    yielded(args, batches.try_vec()?)
}

fn slice(args: &Args) -> Result<Operand> {
    let (items, count) = (args.first()?.items()?, at_least_one(args, "slices")?);
    charge(count.saturating_mul(4))?;
    let (size, longer) = (items.len() / count, items.len() % count);
    let start = |index: usize| index * size + index.min(longer);
    let slices =
        (0..count).map(|index| filled(args, &items[start(index)..start(index + 1)], size + 1));
    yielded(args, slices.try_vec()?)
}

fn each_listed(args: &Args) -> Result<Vec<Vec<Operand>>> {
    args.all.positional.iter().map(Operand::items).try_vec()
}

fn zip(args: &Args) -> Result<Operand> {
    let lists = each_listed(args)?;
    let mut rows = Vec::new();
    for index in 0..lists.iter().map(Vec::len).min().unwrap_or(0) {
        let mut row = Vec::with_capacity(lists.len());
        for list in &lists {
            row.push(list[index].clone());
        }
        rows.push(value::tuple(&row)?);
    }
    list(rows)
}
