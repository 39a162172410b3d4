//! What the caller's class instances stand for. A class says so through `toString`, `toJSON`,
//! `toNumber` and `valueOf`.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::date::timestamp_in;
use super::instant::Instant;
use super::loaded::alike;
use super::{Operand, from_javascript, number, numeral};
use crate::error::{Result, bail};
use crate::host::{HostQuery, HostValue};

/// The scalar that an instance or a Date compares, sorts and converts as.
pub enum Meaning {
    /// A decimal, a 64-bit integer or a duration.
    Number(Value),
    /// A Date, or the like from dayjs, Luxon or Temporal.
    Instant(Instant),
    /// An id or a URL.
    Text(Value),
}

impl Meaning {
    /// The number or the string.
    pub fn into_value(self) -> Value {
        match self {
            Self::Number(value) | Self::Text(value) => value,
            Self::Instant(instant) => instant.to_iso().into(),
        }
    }
}

impl Operand {
    /// Whether it is an instance of one of the caller's classes.
    #[inline(always)]
    pub fn is_instance(&self) -> bool {
        matches!(self, Self::Host(HostValue::Instance(_)))
    }

    /// What a Date or an instance stands for, if that is clear.
    pub fn meaning(&self) -> Result<Option<Meaning>> {
        if self.is_date() {
            return Ok(self.timestamp()?.map(|it| Meaning::Instant(it.instant)));
        }
        if !self.is_instance() {
            return Ok(None);
        }
        let json = self.ask(HostQuery::OwnJson)?;
        let json_value = json.to_value()?;
        if let Some(timestamp) = timestamp_in(&json_value) {
            return Ok(Some(Meaning::Instant(timestamp.instant)));
        }
        let text = self.own_text()?.unwrap_or_default();
        let primitive = self.ask(HostQuery::OwnValue)?;
        let is_text = text.as_str().is_some()
            && (alike(&text, &json_value) || alike(&text, &primitive.to_value()?));
        let is_numeric = json.kind() == ValueKind::Number
            || !self.ask(HostQuery::OwnNumber)?.is_missing()
            || (json.kind() == ValueKind::Map
                && !json.item(&"$numberDecimal".into())?.is_missing());
        // Its digits are exact, where the number that it offers may not be.
        let exact = match text.as_str() {
            Some(digits) if is_numeric => number::parse(digits),
            Some(digits) if is_text => numeral::parse(digits),
            _ => None,
        };
        Ok(match (exact, primitive.kind()) {
            (Some(number), _) => Some(Meaning::Number(number)),
            _ if is_numeric && text.as_str() == Some("NaN") => {
                Some(Meaning::Number(f64::NAN.into()))
            }
            (_, ValueKind::Number) => Some(Meaning::Number(primitive.to_value()?)),
            // A `valueOf` that throws says that it has no order.
            (_, ValueKind::None) => None,
            _ => is_text.then_some(Meaning::Text(text)),
        })
    }

    /// [`Self::ask`], loaded.
    fn answer(&self, query: HostQuery) -> Result<Value> {
        self.ask(query)?.to_value()
    }

    /// Whether it is an instance that stands for the number zero.
    pub(super) fn stands_for_zero(&self) -> Result<bool> {
        // Every `if` asks this, and an ORM's `toJSON` is slow, so quicker signs come first.
        let zero = from_javascript(0.0);
        let may_be_zero = alike(&self.answer(HostQuery::OwnNumber)?, &zero)
            || alike(&self.answer(HostQuery::OwnValue)?, &zero)
            || !self.attribute(&"_bsontype".into())?.is_missing();
        Ok(may_be_zero
            && matches!(self.meaning()?, Some(Meaning::Number(number)) if alike(&number, &zero)))
    }

    /// What its own `toString` gives, unless that is a debug dump, which may show hidden fields.
    pub(super) fn own_text(&self) -> Result<Option<Value>> {
        if self.is_instance()
            && self.ask(HostQuery::OwnValue)?.is_nan()
            && self.ask(HostQuery::OwnJson)?.is_null()
        {
            bail!("got an invalid date, which a template cannot use");
        }
        let text = self.answer(HostQuery::OwnText)?;
        let is_for_people = match text.as_str() {
            Some(text) if text.starts_with("[object ") => false,
            Some(text) => !is_dump(text) || self.ask(HostQuery::OwnJson)?.is_missing(),
            None if text.is_undefined() => false,
            None => bail!("its `toString` did not return a string"),
        };
        Ok(is_for_people.then_some(text))
    }

    /// The object whose fields it lists: what its `toJSON` gives, or else itself.
    pub(super) fn listed_as(&self) -> Result<Self> {
        self.refuse_opaque()?;
        match self.ask(HostQuery::OwnJson)? {
            json if json.kind() == ValueKind::Map => Ok(json),
            json if json.is_missing() || !self.is_instance() => Ok(self.clone()),
            _ => {
                bail!(
                    "the instance stands for one value, and has no fields to list";
                    "add `| string` for its text"
                )
            }
        }
    }

    /// Fails for an object of the runtime's whose content a template cannot read.
    pub(super) fn refuse_opaque(&self) -> Result<()> {
        let Self::Host(HostValue::Instance(_) | HostValue::Iterable(_)) = self else {
            return Ok(());
        };
        match self.answer(HostQuery::Opaque)?.as_str() {
            None => Ok(()),
            Some(class @ ("Buffer" | "ArrayBuffer" | "SharedArrayBuffer" | "DataView")) => {
                bail!(
                    "got bytes ({class}), not text";
                    "decode them before rendering, as with `new TextDecoder().decode(bytes)`"
                )
            }
            Some(class @ ("Blob" | "File" | "Response" | "Request")) => {
                bail!("got a {class}, not its text"; "pass `await value.text()`")
            }
            Some("RegExp") => {
                bail!(
                    "got a RegExp, which a template cannot use";
                    "pass a string, or use it in one of your `filters`"
                )
            }
            Some(class) => {
                bail!("got a {class}, which a template cannot read"; "read it before rendering")
            }
        }
    }

    /// Fails for a RegExp, whose text would be searched for letter by letter.
    pub fn refuse_regexp(&self) -> Result<()> {
        if self.is_instance() {
            self.refuse_opaque()
        } else {
            Ok(())
        }
    }

    /// The value for a filter on numbers. An instance that stands for no scalar is an error.
    pub fn to_scalar(&self) -> Result<Value> {
        if !self.is_instance() {
            return self.to_value();
        }
        match self.meaning()? {
            Some(meaning) => Ok(meaning.into_value()),
            None => {
                bail!("the class instance does not stand for a number"; "use one of its fields")
            }
        }
    }
}

/// Whether it looks like JSON, or like `User { a: 1 }`, as Node's `inspect` writes objects.
fn is_dump(text: &str) -> bool {
    text.split_once('{').is_some_and(|(class, fields)| {
        let is_named =
            class.starts_with(['[', '<']) || class.contains('[') || !class.trim_end().contains(' ');
        is_named && fields.starts_with([' ', '\n', '"', '}']) && fields.ends_with('}')
    })
}
