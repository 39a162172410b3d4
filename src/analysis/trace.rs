//! `trace`: where each piece of the output was printed.

use std::ops::Range;

use serde::Serialize;

use crate::Library;
use crate::context::{Context, budget};
use crate::host::{Origin, Piece, Text};
use crate::source::Span;

/// A stretch of the output, and the part of a template that it comes from.
#[derive(Serialize)]
pub struct Traced {
    text: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Span>,
    /// The place in the report's `dropped` of the block that takes it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<usize>,
}

/// Describes the pieces of a render that has just ended.
///
/// A string that a template joined is taken apart again. Those of its parts that have no origin
/// belong to the expression that printed the whole, and neighbours among them are merged.
pub fn traced(library: &Library, context: &Context, pieces: &[Piece]) -> Vec<Traced> {
    let mut traced = Vec::<Traced>::new();
    // Each piece has a number, and shares it with the parts that it may be merged with.
    let mut pending: Vec<_> = pieces.iter().copied().enumerate().rev().collect();
    let (mut highest_group, mut latest_group) = (pieces.len(), None);
    while let Some((group, piece)) = pending.pop() {
        if let Some(inner) = context.pieces_of(piece.text.string) {
            for mut part in clipped(&inner, piece.text).into_iter().rev() {
                if part.origin == Origin::NONE {
                    part.origin = piece.origin;
                    pending.push((group, part));
                } else {
                    highest_group += 1;
                    pending.push((highest_group, part));
                }
            }
        } else if !piece.text.is_empty() {
            let text = budget::unmetered(|| context.load(piece.text))
                .unwrap_or_default()
                .to_string();
            match traced.last_mut() {
                Some(last) if latest_group == Some(group) => last.text.push_str(&text),
                _ => traced.push(describe(library, piece, text)),
            }
            latest_group = Some(group);
        }
    }
    traced
}

/// The parts of the pieces of a joined string that lie in `wanted`.
fn clipped(pieces: &[Piece], wanted: Text) -> Vec<Piece> {
    let (mut parts, mut offset) = (Vec::new(), 0);
    for piece in pieces {
        let within = |at: u32| piece.text.start + at.saturating_sub(offset).min(piece.text.units());
        let text = Text {
            start: within(wanted.start),
            end: within(wanted.end),
            ..piece.text
        };
        parts.extend((!text.is_empty()).then_some(Piece { text, ..*piece }));
        offset += piece.text.units();
    }
    parts
}

fn describe(library: &Library, piece: Piece, text: String) -> Traced {
    let Some(printer) = library.catalog.printer(piece.origin) else {
        return Traced {
            text,
            kind: "code",
            source: None,
            dropped: None,
        };
    };
    let source = printer.source;
    let (kind, span) = if printer.is_text {
        let whole = source.clamp(printer.span);
        ("template", part_of(&source.text, whole, piece.text))
    } else {
        ("data", printer.span)
    };
    Traced {
        text,
        kind,
        source: Some(source.span(span)),
        dropped: None,
    }
}

/// The bytes of the template text at `span` that `part` covers. `part` counts UTF-16 code units.
fn part_of(source: &str, span: Range<usize>, part: Text) -> Range<usize> {
    let offset = |wanted: u32| {
        let mut units = 0;
        let is_reached = |&(_, c): &(usize, char)| {
            units += c.len_utf16() as u32;
            units > wanted
        };
        source[span.clone()]
            .char_indices()
            .find(is_reached)
            .map_or(span.end, |(at, _)| span.start + at)
    };
    offset(part.start)..offset(part.end)
}
