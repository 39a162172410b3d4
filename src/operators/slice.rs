//! `value[start:stop:step]`.

use minijinja::value::ValueKind;

use crate::collect::TryVec;
use crate::context;
use crate::context::budget::{charge, charge_text};
use crate::error::{Result, bail};
use crate::host::Text;
use crate::python::markup;
use crate::value::{self, Iterable, Operand, Range};

/// Part of a string or a list. A bound that was left out is null.
pub fn slice(subject: &Operand, [start, stop, step]: [&Operand; 3]) -> Result<Operand> {
    if subject.kind() != ValueKind::String && !subject.is_list() {
        bail!("cannot slice {}", subject.describe());
    }
    let (start, stop) = (bound(start, "start")?, bound(stop, "stop")?);
    let step = bound(step, "step")?.unwrap_or(1);
    if step == 0 {
        bail!("a slice's step cannot be zero");
    }
    if step == 1
        && let Some(text) = subject.host_text()?
    {
        return slice_text(text, start.unwrap_or(0), stop).map(Operand::from);
    }

    let length = subject.length()? as i64;
    // Going backwards, -1 is the place before the first item.
    let (low, high) = if step > 0 {
        (0, length)
    } else {
        (-1, length - 1)
    };
    let within = |index: i64| if index < 0 { index + length } else { index }.clamp(low, high);
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    let (start, stop) = (start.map_or(first, within), stop.map_or(last, within));
    if let Some(Iterable::Range(range)) = subject.downcast()
        && context::dialect().is_jinja2()
    {
        let at = |index: i64| range.start.saturating_add(index.saturating_mul(range.step));
        return Range::make(at(start), at(stop), range.step.saturating_mul(step));
    }

    let step = step.clamp(-length - 1, length + 1);
    let count = ((stop - start) * step.signum() + step.abs() - 1).max(0) / step.abs();
    let indexes = (0..count).map(|nth| start + nth * step);
    if subject.kind() == ValueKind::String {
        let string = subject.to_value()?;
        charge_text(length as usize * size_of::<char>())?;
        let chars: Vec<_> = string.as_str().unwrap_or_default().chars().collect();
        let sliced: String = indexes.map(|index| chars[index as usize]).collect();
        return Ok(Operand::Own(markup::like(&string, &sliced)));
    }
    charge(count as usize)?;
    let indexable = if subject.kind() == ValueKind::Seq {
        subject.clone()
    } else {
        value::list(subject.items()?)?
    };
    subject.list_like(indexes.map(|index| indexable.item_at(index)).try_vec()?)
}

fn bound(operand: &Operand, name: &str) -> Result<Option<i64>> {
    match operand.kind() {
        ValueKind::None | ValueKind::Undefined => Ok(None),
        _ => value::whole_number(&operand.to_value()?, name).map(Some),
    }
}

/// The text stays with the host, and only a bound that counts from its end needs its length.
fn slice_text(text: Text, start: i64, stop: Option<i64>) -> Result<Text> {
    context::with(|context| {
        let from_start = |index: i64| -> Result<usize> {
            let length = if index < 0 {
                context.count_characters(text)?
            } else {
                0
            };
            Ok((index + i64::from(length)).clamp(0, u32::MAX.into()) as usize)
        };
        let start = from_start(start)?;
        let (_, rest) = context.split_at(text, start)?;
        let Some(stop) = stop else { return Ok(rest) };
        let length = from_start(stop)?.saturating_sub(start);
        Ok(context.split_at(rest, length)?.0)
    })
}
