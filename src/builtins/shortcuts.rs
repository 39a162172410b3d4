//! Builtins on a text that can stay with the host. Each gives what the builtin would, or declines.
//!
//! They decline a string that is already on this side, so the tests can compare the two ways.

use super::args::Args;
use crate::context::{self, Context};
use crate::error::Result;
use crate::host::{HostValue, Piece, Text};
use crate::operators::concatenate;
use crate::python::whitespace::is_space;
use crate::value::Operand;

/// The arguments, if they are exactly `N` texts of the host's, given by position.
fn texts<const N: usize>(args: &Args) -> Option<[Text; N]> {
    let mut texts = [Text::EMPTY; N];
    if args.all.positional.len() != N || !args.all.names.is_empty() {
        return None;
    }
    for (text, argument) in texts.iter_mut().zip(args.all.positional) {
        let Operand::Host(HostValue::Text(given)) = *argument else {
            return None;
        };
        *text = given;
    }
    Some(texts)
}

/// `trim`, and the `strip` methods with no characters given.
pub fn strip(args: &Args, ends: [bool; 2]) -> Result<Option<Operand>> {
    let Some([text]) = texts(args) else {
        return Ok(None);
    };
    context::with(|context| context.trim(text, ends, is_space)).map(|trimmed| Some(trimmed.into()))
}

/// `replace`, with no count.
pub fn replace(args: &Args) -> Result<Option<Operand>> {
    let Some([text, old, new]) = texts(args) else {
        return Ok(None);
    };
    if old.is_empty() || !Context::searches_quickly_for(old) {
        return Ok(None);
    }
    context::with(|context| {
        let (mut pieces, mut rest) = (Vec::<Piece>::new(), text);
        while let Some(found) = context.find(rest, old)? {
            pieces.extend([rest.up_to(found.start).into(), Piece::from(new)]);
            rest.start = found.end;
        }
        if pieces.is_empty() {
            return Ok(Some(text.into()));
        }
        pieces.push(rest.into());
        Ok(Some(context.join(&pieces)?.into()))
    })
}

/// `indent` with a small width and no other option, where only a newline ends a line.
pub fn indent(args: &Args) -> Result<Option<Operand>> {
    use HostValue::{Integer, Text as String};
    let (text, width) = match *args.all.positional {
        _ if !args.all.names.is_empty() || context::dialect().is_jinja2() => return Ok(None),
        [Operand::Host(String(text))] => (text, 4),
        [
            Operand::Host(String(text)),
            Operand::Host(Integer(width @ 0..=64)),
        ] => (text, width),
        _ => return Ok(None),
    };
    context::with(|context| {
        let both = context.make(&["\n", &" ".repeat(width as usize)].concat())?;
        let newline = both.up_to(both.start + 1);
        let margin = both.starting_at(newline.end);
        let (mut pieces, mut rest) = (Vec::<Piece>::new(), text);
        let mut copied = text.start;
        while let Some(found) = context.find(rest, newline)? {
            rest.start = found.end;
            let ends_line = |at| at == text.end || context.code_unit(text.string, at) == 0x0a;
            let is_blank = ends_line(rest.start)
                || (context.code_unit(text.string, rest.start) == 0x0d
                    && ends_line(rest.start + 1));
            if !is_blank {
                pieces.extend([found.starting_at(copied).into(), Piece::from(margin)]);
                copied = found.end;
            }
        }
        pieces.push(text.starting_at(copied).into());
        Ok(Some(context.join(&pieces)?.into()))
    })
}

/// The method `join`.
pub fn join(args: &Args) -> Result<Option<Operand>> {
    let [Operand::Host(HostValue::Text(separator)), items] = args.all.positional else {
        return Ok(None);
    };
    concatenate(&items.items()?, *separator).map(Some)
}

/// `startswith` or `endswith`, with one affix.
pub fn has_affix(args: &Args, at_end: bool) -> Result<Option<Operand>> {
    let Some([text, affix]) = texts(args) else {
        return Ok(None);
    };
    let Some(spare) = text.units().checked_sub(affix.units()) else {
        return Ok(Some(false.into()));
    };
    let part = if at_end {
        text.starting_at(text.start + spare)
    } else {
        text.up_to(text.end - spare)
    };
    context::with(|context| {
        let has_it = context.equals(part, affix)? && !context.splits_a_pair(part, text);
        Ok(Some(has_it.into()))
    })
}

/// Rails' `truncate`, with no separator.
pub fn truncate(args: &Args, length: i64, omission: &str) -> Result<Option<Operand>> {
    let Some(&Operand::Host(HostValue::Text(text))) = args.given("text") else {
        return Ok(None);
    };
    let Ok(length) = usize::try_from(length) else {
        return Ok(None);
    };
    context::with(|context| {
        if context.split_at(text, length)?.1.is_empty() {
            return Ok(Some(text.into()));
        }
        let (kept, _) = context.split_at(text, length.saturating_sub(omission.chars().count()))?;
        let pieces = [kept.into(), context.make(omission)?.into()];
        Ok(Some(context.join(&pieces)?.into()))
    })
}

/// The first `count` characters of a long string. Any other value stays whole.
pub fn leading(operand: &Operand, count: usize) -> Result<Operand> {
    match operand.host_text()? {
        Some(text) => context::with(|context| Ok(context.split_at(text, count)?.0.into())),
        None => Ok(operand.clone()),
    }
}
