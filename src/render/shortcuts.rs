//! Builtins on values that can stay with the host. Each gives what the builtin would, or declines.

use super::read::Found;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::host::{Origin, Piece, Slot, Text};
use crate::prepare::{Operation, Shortcut, Site};

#[inline(always)]
pub fn take(boundary: &Boundary, shortcut: Shortcut, subject: &Found) -> Result<Option<Found>> {
    let Found::Host(subject) = *subject else { return Ok(None) };
    let slot = match (shortcut, subject) {
        (Shortcut::Equals { text: other, units, wanted }, Slot::Text(text)) => {
            Some(Slot::Bool((text.units == units && boundary.host.equals(text.handle, other)) == wanted))
        }
        (Shortcut::Default, Slot::Text(_) | Slot::Array { .. } | Slot::Mapping(_)) => Some(subject),
        (Shortcut::Length, Slot::Array { length, .. }) => Some(Slot::Number(length.into())),
        (Shortcut::Trim, Slot::Text(text)) => trim(boundary, text).map(Slot::Text),
        (Shortcut::Json { indent }, Slot::Array { handle, .. } | Slot::Mapping(handle)) => {
            boundary.json(handle, indent)?.map(Slot::Text)
        }
        _ => None,
    };
    Ok(slot.map(Found::Host))
}

/// Puts a failure where the builtin's own would be.
#[cold]
pub fn place(error: Error, site: &Site) -> Error {
    match &site.operation {
        Operation::Builtin(builtin, span) => error.about(builtin.name).at(&site.source, span.clone()),
        _ => error,
    }
}

/// Handles spaces and newlines, and declines if either end may be whitespace of a rarer kind.
#[inline(never)]
fn trim(boundary: &Boundary, text: Text) -> Option<Text> {
    /// Past this many, copying the text is quicker than asking for each.
    const MOST_SPACES: u32 = 64;
    let is_space = |at| match char::from_u32(boundary.host.code_unit(text.handle.into(), at).into()) {
        Some(' ' | '\n') => Some(true),
        Some(rare) if rare.is_whitespace() || rare.is_control() => None,
        _ => Some(false),
    };
    let (mut start, mut end) = (0, text.units);
    while start < end && is_space(start)? {
        start = Some(start + 1).filter(|&start| start < MOST_SPACES)?;
    }
    while start < end && is_space(end - 1)? {
        end = Some(end - 1).filter(|&end| text.units - end < MOST_SPACES)?;
    }
    if end - start == text.units {
        return Some(text);
    }
    let handle = boundary.take_row();
    boundary.host.join(&[Piece { string: text.handle.into(), start, end, origin: Origin::NONE }], handle);
    Some(Text { handle, units: end - start })
}
