//! Values on their way to the host: arguments for the caller's functions, and `meta`.

use minijinja::value::ValueKind;

use super::{HugeInteger, Operand, as_float, as_integer, from_javascript};
use crate::collect::TryVec;
use crate::context;
use crate::context::budget::{charge, charge_text};
use crate::error::{Limit, Result, bail};
use crate::host::{Handle, HostValue, Outgoing};
use crate::limits::VALUE_DEPTH;

/// Calls one of the caller's functions. Keyword arguments arrive as one trailing object.
pub fn call_host(
    function: Handle,
    positional: &[Operand],
    keywords: Vec<(Operand, Operand)>,
) -> Result<Operand> {
    let mut arguments = positional.iter().map(Operand::outgoing).try_vec()?;
    if !keywords.is_empty() {
        arguments.push(object(&keywords, 0)?);
    }
    context::with(|context| context.table.call(function, arguments)).map(Operand::Host)
}

fn object(pairs: &[(Operand, Operand)], depth: usize) -> Result<Outgoing> {
    let field = |(key, value): &(Operand, Operand)| {
        let name = super::text(&key.to_value()?)?.into_owned();
        Ok((name, value.outgoing_at(depth + 1)?))
    };
    pairs.iter().map(field).try_vec().map(Outgoing::Object)
}

impl Operand {
    /// The value in the host's terms. What came from the host goes back as the very same object.
    pub fn outgoing(&self) -> Result<Outgoing> {
        self.outgoing_at(0)
    }

    fn outgoing_at(&self, depth: usize) -> Result<Outgoing> {
        if depth > VALUE_DEPTH {
            return Err(Limit::Nesting.exceeded());
        }
        charge(3)?;
        let returning = match *self {
            Self::Host(HostValue::Integer(number)) => return Ok(Outgoing::Number(number.into())),
            Self::Host(HostValue::Text(text)) => {
                Some(context::with(|context| context.row_of_text(text))?)
            }
            _ => self.date().or(self.handle()),
        };
        if let Some(row) = returning {
            return Ok(Outgoing::Returning(row));
        }
        let value = self.to_value()?;
        Ok(match (value.kind(), as_float(&value)) {
            (ValueKind::Undefined, _) => Outgoing::Undefined,
            (ValueKind::None, _) => Outgoing::Null,
            (ValueKind::Bool, _) => Outgoing::Bool(value.is_true()),
            (ValueKind::String, _) => {
                charge_text(value.as_str().map_or(0, str::len))?;
                Outgoing::Text(value)
            }
            (_, Some(number)) if as_integer(&value).is_none() => Outgoing::Number(number),
            (_, Some(number)) if from_javascript(number).is_integer() => {
                Outgoing::SafeInteger(value)
            }
            (ValueKind::Number, _) => Outgoing::BigInt(super::spelling(&value).into_owned()),
            (ValueKind::Seq | ValueKind::Iterable, _) => {
                let outgoing = |item: &Self| item.outgoing_at(depth + 1);
                Outgoing::Array(self.items()?.iter().map(outgoing).try_vec()?)
            }
            (ValueKind::Map, _) => object(&self.pairs()?, depth)?,
            _ if value.downcast_object_ref::<HugeInteger>().is_some() => {
                Outgoing::BigInt(super::spelling(&value).into_owned())
            }
            _ => {
                bail!(
                    "a macro or a loop cannot be passed to JavaScript";
                    "pass what it returns, or one of its fields"
                )
            }
        })
    }
}
