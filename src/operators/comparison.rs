//! `==`, `<`, `in` and their kin.

use minijinja::value::ValueKind;

use crate::context::budget::charge_text;
use crate::context::{self, Context};
use crate::error::{Result, bail};
use crate::host::HostValue;
use crate::value::{self, Operand, Role};

/// An operator that gives true or false.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Comparison {
    /// Whether it holds between `left` and `right`.
    #[inline(always)]
    pub fn holds(self, context: &Context, left: &Operand, right: &Operand) -> Result<bool> {
        use HostValue::{Integer, Text};
        match (left, right, self) {
            (
                &Operand::Host(Text(left)),
                &Operand::Host(Text(right)),
                Self::Equal | Self::NotEqual,
            ) => Ok(context.equals(left, right)? == (self == Self::Equal)),
            (&Operand::Host(Integer(left)), &Operand::Host(Integer(right)), _)
                if !self.searches() =>
            {
                Ok(self.accepts(left.cmp(&right)))
            }
            _ => self.holds_for_any(left, right),
        }
    }

    /// [`Self::holds`] without its fast paths, out of line.
    #[inline(never)]
    pub fn holds_for_any(self, left: &Operand, right: &Operand) -> Result<bool> {
        Ok(match self {
            Self::Equal => value::equal(left, right)?,
            Self::NotEqual => !value::equal(left, right)?,
            Self::In => contains(right, left)?,
            Self::NotIn => !contains(right, left)?,
            _ => value::compare(left, right)?.is_some_and(|order| self.accepts(order)),
        })
    }

    /// Whether it asks which side comes first, which no dialect allows for a missing value.
    #[inline(always)]
    pub fn orders(self) -> bool {
        matches!(
            self,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual
        )
    }

    /// Whether it is `in` or `not in`.
    #[inline(always)]
    pub fn searches(self) -> bool {
        matches!(self, Self::In | Self::NotIn)
    }

    #[inline(always)]
    fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            _ => order.is_ne(),
        }
    }
}

fn contains(container: &Operand, wanted: &Operand) -> Result<bool> {
    let is_python = context::dialect().is_jinja2();
    match container.kind() {
        ValueKind::Undefined => container.present().map(|_| false),
        ValueKind::String if is_python && wanted.kind() != ValueKind::String => {
            bail!("expected a string, got {}", wanted.describe())
        }
        ValueKind::String => has_text(container, wanted),
        ValueKind::Seq | ValueKind::Iterable => container.has_item(wanted),
        ValueKind::Map if !is_python || container.role() == Role::Data => container.has_key(wanted),
        _ => bail!(
            "`in` needs a list, a mapping or a string after it, not {}",
            container.describe_role()
        ),
    }
}

fn has_text(text: &Operand, wanted: &Operand) -> Result<bool> {
    wanted.refuse_regexp()?;
    context::with(|context| {
        let needle = wanted.to_text(context)?;
        if let Some(text) = text.host_text()?
            && Context::searches_quickly_for(needle)
        {
            return Ok(context.find(text, needle)?.is_some());
        }
        let (text, needle) = (text.to_value()?, context.load(needle)?);
        let text = text.as_str().unwrap_or_default();
        charge_text(text.len())?;
        Ok(text.contains(needle.as_str().unwrap_or_default()))
    })
}
