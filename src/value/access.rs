//! Reading from values. Unlike MiniJinja's accessors, these report failures and count steps.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Constant, Dict, HugeInteger, Internal, Iterable, List, Operand, Role};
use crate::collect::TryVec;
use crate::context::budget::{charge, charge_text};
use crate::context::{self, Table, dialect};
use crate::error::{Result, bail};
use crate::host::{Handle, HostQuery, HostValue, Outgoing};
use crate::python::markup;

impl Operand {
    /// What sort of value this is, for messages.
    pub fn describe(&self) -> &'static str {
        match self.kind() {
            ValueKind::Undefined => "a missing value",
            ValueKind::None => "null",
            ValueKind::Bool => "a boolean",
            ValueKind::Number => "a number",
            ValueKind::String => "a string",
            ValueKind::Seq | ValueKind::Iterable => "a list",
            ValueKind::Map => "an object",
            _ if matches!(self, Self::Internal(Internal::Loop(_))) => "a loop",
            _ if self.downcast::<HugeInteger>().is_some() => "a BigInt beyond 128 bits",
            _ => "a function",
        }
    }

    /// Refuses a missing value, unless the dialect lets it pass for an empty one.
    pub fn present(&self) -> Result<&Self> {
        if self.is_missing() && !dialect().is_lenient() {
            bail!("a value is missing");
        }
        Ok(self)
    }

    /// Whether it counts as true.
    pub fn truth(&self) -> Result<bool> {
        let value = match self {
            _ if self.is_nan() => return Ok(dialect().is_jinja2()),
            Self::Internal(_) => return Ok(true),
            Self::Own(value) => {
                return match value.downcast_object_ref::<Iterable>() {
                    Some(iterable) => iterable.truth(),
                    None => Ok(value.is_true()),
                };
            }
            Self::Host(value) => *value,
        };
        Ok(match value {
            HostValue::Missing if dialect().is_strict_about_truth() => bail!("a value is missing"),
            HostValue::Function(_) if self.is_schema() => true,
            HostValue::Function(_) => bail!("got a function"; "call it with ()"),
            HostValue::Text(text) => !text.is_empty(),
            HostValue::Instance(_) => !self.stands_for_zero()?,
            HostValue::Date(..) => true,
            HostValue::Array(..) | HostValue::Iterable(_) => self.length()? > 0,
            HostValue::Mapping(_) => self.ask(HostQuery::HasKeys)?.truth()?,
            _ => self.to_value()?.is_true(),
        })
    }

    /// The host's answer to a query about one of its objects. For any other value, it is missing.
    pub fn ask(&self, query: HostQuery) -> Result<Self> {
        let Some(handle) = self.handle() else {
            return Ok(Self::MISSING);
        };
        context::with(|context| context.table.ask(handle, query)).map(Self::Host)
    }

    /// The host's answer to a query about an array of these values.
    pub fn ask_about(query: HostQuery, values: &[Self]) -> Result<Self> {
        let values = Outgoing::Array(values.iter().map(Self::outgoing).try_vec()?);
        context::with(|context| context.table.ask(context.table.store(&values), query))
            .map(Self::Host)
    }

    /// Whether it is a Standard Schema. ArkType's are functions, and yet data.
    pub fn is_schema(&self) -> bool {
        self.ask(HostQuery::IsSchema)
            .is_ok_and(|answer| answer.is_true())
    }

    /// The host's array of a list's items or of an object's keys, and its length.
    pub(super) fn listed(&self) -> Result<Option<(Handle, u32)>> {
        let (handle, query) = match *self {
            Self::Host(HostValue::Array(array, length)) => return Ok(Some((array, length))),
            Self::Host(HostValue::Iterable(handle)) => (handle, HostQuery::Items),
            Self::Host(HostValue::Mapping(handle) | HostValue::Instance(handle)) => {
                let object = self.listed_as()?.handle().unwrap_or(handle);
                (object, HostQuery::Keys)
            }
            _ => return Ok(None),
        };
        context::with(|context| context.table.ask_array(handle, query)).map(Some)
    }

    /// How many items, keys or code points it has.
    pub fn length(&self) -> Result<usize> {
        if let Some((_, length)) = self.listed()? {
            return Ok(length as usize);
        }
        if let Some(text) = self.host_text()? {
            return Ok(context::with(|context| context.count_characters(text))? as usize);
        }
        if let Some(iterable) = self.downcast::<Iterable>() {
            return iterable.length();
        }
        let value = self.present()?.to_value()?;
        charge_text(value.as_str().map_or(0, str::len))?;
        match value.len() {
            _ if self.is_missing() => Ok(0),
            Some(length) => Ok(length),
            None => bail!("{} has no length", self.describe()),
        }
    }

    /// `value.name` or `value["name"]`, which may be missing. `name` is a string.
    pub fn attribute(&self, name: &Value) -> Result<Self> {
        if let Some(dict) = self.downcast::<Dict>() {
            return Ok(dict.get(name));
        }
        let text = name.as_str().unwrap_or_default();
        match (self.kind(), self.handle()) {
            (ValueKind::Plain, None) if matches!(self, Self::Internal(_)) => {
                bail!(
                    "the fields of a loop or a macro can be read only directly, as in `loop.index`"
                )
            }
            (ValueKind::String | ValueKind::Seq | ValueKind::Iterable, _)
                if text == "length" && !dialect().is_jinja2() =>
            {
                self.length().map(Self::from)
            }
            (ValueKind::Seq, Some(_)) if dialect().is_jinja2() => self.python_attribute(text),
            (_, Some(handle)) => {
                charge_text(text.len())?;
                match context::with(|context| context.table.field_named(handle, text))? {
                    HostValue::Missing if text == "size" => self.size(),
                    field => Ok(Self::Host(field)),
                }
            }
            _ => match self.own_object().and_then(|it| it.get_value_by_str(text)) {
                Some(found) => Ok(found.into()),
                None if dialect().is_jinja2() => self.python_attribute(text),
                None if text == "size" => self.size(),
                None => Ok(Self::MISSING),
            },
        }
    }

    /// `.size` of a list, a Set or a Map that has no field of that name. Anything else has none.
    pub fn size(&self) -> Result<Self> {
        if self.is_list() {
            self.length().map(Self::from)
        } else {
            self.ask(HostQuery::MapSize)
        }
    }

    /// What it holds under a key or at an index, which may be missing.
    pub fn item(&self, key: &Self) -> Result<Self> {
        let is_keyed = self.kind() == ValueKind::Map;
        if let Some(handle) = self.handle().filter(|_| is_keyed) {
            return match entry(handle, key)? {
                found if found.is_missing() => self.entry_by_meaning(handle, key),
                found => Ok(found),
            };
        }
        if is_keyed {
            let key = key.as_key()?;
            return Ok(match self.downcast::<Dict>() {
                Some(dict) => dict.get(&key),
                // A header's mapping holds `true` as text if it has the key `1` too.
                None if key.kind() == ValueKind::Bool
                    && let text = if key.is_true() { "true" } else { "false" }
                    && let found = self.item(&text.into())?
                    && !found.is_missing() =>
                {
                    found
                }
                None => self.held_under(&key),
            });
        }
        let index = match key {
            Self::Host(HostValue::Integer(index)) => Some(i64::from(*index)),
            _ if key.kind() == ValueKind::String => return self.attribute(&key.to_value()?),
            Self::Own(fraction) if !fraction.is_integer() && dialect().is_jinja2() => None,
            _ => key.to_value()?.as_i64(),
        };
        index.map_or(Ok(Self::MISSING), |index| self.item_at(index))
    }

    /// A mapping's entry under what an instance stands for, or under an equal instance.
    fn entry_by_meaning(&self, mapping: Handle, key: &Self) -> Result<Self> {
        let is_map = !self.ask(HostQuery::MapSize)?.is_missing();
        let is_keyed_by_instances = is_map && self.ask(HostQuery::Keys)?.item_at(0)?.is_instance();
        if !is_keyed_by_instances {
            return match key.meaning()?.filter(|_| key.is_instance()) {
                Some(meaning) => entry(mapping, &meaning.into_value().into()),
                None => Ok(Self::MISSING),
            };
        }
        for (other, value) in self.pairs()? {
            if other.meaning()?.is_some() && super::equal(key, &other)? {
                return Ok(value);
            }
        }
        Ok(Self::MISSING)
    }

    /// `value[key]`. In Jinja2, a key that is not there gives the method of that name.
    pub fn subscript(&self, key: &Self) -> Result<Self> {
        let found = self.item(key)?;
        if found.is_missing() && key.kind() == ValueKind::String && dialect().is_jinja2() {
            return self.python_attribute(key.to_value()?.as_str().unwrap_or_default());
        }
        Ok(found)
    }

    /// A list's item or a string's character. A negative index counts from the end.
    pub fn item_at(&self, index: i64) -> Result<Self> {
        if !self.is_list() && self.kind() != ValueKind::String {
            return Ok(Self::MISSING);
        }
        let index = if index < 0 {
            index + self.length()? as i64
        } else {
            index
        };
        let Ok(index) = u32::try_from(index) else {
            return Ok(Self::MISSING);
        };
        if let Some((array, length)) = self.listed()? {
            if index >= length {
                return Ok(Self::MISSING);
            }
            return context::with(|context| context.table.item(array, index)).map(Self::Host);
        }
        if let Some(text) = self.host_text()? {
            let (character, _) = context::with(|context| {
                context.split_at(context.split_at(text, index as usize)?.1, 1)
            })?;
            if character.is_empty() {
                return Ok(Self::MISSING);
            }
            return Ok(character.into());
        }
        if let Some(list) = self.downcast::<List>() {
            return Ok(list.read().get(index as usize).cloned().unwrap_or_default());
        }
        if let Some(iterable) = self.downcast::<Iterable>() {
            let item = iterable.range().and_then(|range| range.get(index));
            return Ok(item.unwrap_or_default());
        }
        let value = self.to_value()?;
        charge_text(value.as_str().map_or(0, str::len))?;
        let Some(text) = value.as_str() else {
            return Ok(self.held_under(&index.into()));
        };
        let Some(character) = text.chars().nth(index as usize) else {
            return Ok(Self::MISSING);
        };
        let character = markup::like(&value, character.encode_utf8(&mut [0; 4]));
        Ok(Self::Own(character))
    }

    /// What an object on this side holds under a key, which may be missing.
    fn held_under(&self, key: &Value) -> Self {
        let found = self.own_object().and_then(|object| object.get_value(key));
        found.map_or(Self::MISSING, Self::from)
    }

    /// Follows the `attribute` argument of a filter: an index, or names and indexes between dots.
    /// Only the last step may be missing.
    pub fn follow(&self, path: &Value) -> Result<Self> {
        let Some(steps) = path.as_str() else {
            return self.subscript(&path.into());
        };
        let mut found = self.clone();
        charge(1)?;
        for step in steps.split('.') {
            if found.is_missing() {
                bail!("an item is missing the start of `{steps}`");
            }
            found = match step.parse::<u32>() {
                Ok(index) => found.item(&(index as usize).into())?,
                Err(_) => match found.attribute(&step.into())? {
                    Self::Host(HostValue::Missing) if dialect().is_jinja2() => {
                        found.python_attribute(step)?
                    }
                    field => field,
                },
            };
        }
        Ok(found)
    }

    /// What a loop over it would give: a list's items, a mapping's keys, a string's characters.
    pub fn items(&self) -> Result<Vec<Self>> {
        let mut cursor = self.cursor()?;
        charge(cursor.remaining())?;
        let mut items = Vec::with_capacity(cursor.remaining());
        context::with(|context| {
            while let Some(item) = cursor.next(&context.table)? {
                items.push(item);
            }
            Ok(items)
        })
    }

    /// [`Self::items`], loaded.
    pub fn loaded_items(&self) -> Result<Vec<Value>> {
        self.items()?.iter().map(Self::to_value).try_vec()
    }

    /// A mapping's keys and values.
    pub fn pairs(&self) -> Result<Vec<(Self, Self)>> {
        if self.present()?.is_missing() {
            return Ok(Vec::new());
        }
        if self.kind() != ValueKind::Map || (self.role() != Role::Data && dialect().is_jinja2()) {
            bail!("expected an object, got {}", self.describe_role());
        }
        let listed = if self.handle().is_some() {
            &self.listed_as()?
        } else {
            self
        };
        if let Some(object) = listed.handle() {
            return context::with(|context| host_pairs(&context.table, object));
        }
        let pairs: Vec<_> = match (self.downcast::<Dict>(), self.downcast()) {
            (Some(dict), _) => dict.pairs()?,
            (_, Some(Constant::Mapping(fields))) => fields.pairs(),
            _ => Vec::new(),
        };
        charge(2 * pairs.len()).map(|()| pairs)
    }
}

fn host_pairs(table: &Table, object: Handle) -> Result<Vec<(Operand, Operand)>> {
    let (keys, length) = table.ask_array(object, HostQuery::Keys)?;
    charge(2 * length as usize)?;
    let pair = |index| {
        let (key, mut row) = table.item_with_row(keys, index)?;
        // The row of a Date or a BigInt holds its text, which is not the key.
        if let HostValue::Date(..) | HostValue::BigInt(_) = key {
            row = table.store(&Operand::Host(key).outgoing()?);
        }
        Ok((Operand::Host(key), Operand::Host(table.entry(object, row)?)))
    };
    (0..length).map(pair).try_vec()
}

fn entry(mapping: Handle, key: &Operand) -> Result<Operand> {
    let key = key.outgoing()?;
    context::with(|context| context.table.entry(mapping, context.table.store(&key)))
        .map(Operand::Host)
}

/// [`Operand::describe`].
pub fn describe(value: &Value) -> &'static str {
    Operand::from(value).describe()
}

/// [`Operand::attribute`].
pub fn attribute(value: &Value, name: &str) -> Result<Value> {
    Operand::from(value).attribute(&name.into())?.to_value()
}

/// [`Operand::follow`].
pub fn follow(value: &Value, path: &str) -> Result<Value> {
    Operand::from(value).follow(&path.into())?.to_value()
}

/// [`Operand::items`].
pub fn items(value: &Value) -> Result<Vec<Value>> {
    Operand::from(value).loaded_items()
}

/// [`Operand::pairs`].
pub fn pairs(value: &Value) -> Result<Vec<(Value, Value)>> {
    let load = |(key, value): &(Operand, Operand)| Ok((key.to_value()?, value.to_value()?));
    Operand::from(value).pairs()?.iter().map(load).try_vec()
}
