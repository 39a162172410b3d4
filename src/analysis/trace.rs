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

/// Describes the pieces of a render that has just ended. A text that was joined is taken apart again.
pub fn traced(library: &Library, context: &Context, pieces: &[Piece]) -> Vec<Traced> {
    let mut traced = Vec::<Traced>::new();
    // Each piece has the number of the printing that it is part of. One with no origin continues the one around it.
    let mut pending: Vec<_> = pieces.iter().copied().enumerate().rev().collect();
    let (mut printings, mut latest) = (pieces.len(), None);
    while let Some((printing, piece)) = pending.pop() {
        if let Some(inner) = context.pieces_of(piece.text.string) {
            for part in clipped(&inner, piece.text).into_iter().rev() {
                printings += 1;
                pending.push(match part.origin {
                    Origin::NONE => (
                        printing,
                        Piece {
                            origin: piece.origin,
                            ..part
                        },
                    ),
                    _ => (printings, part),
                });
            }
        } else if !piece.text.is_empty() {
            let text = budget::unmetered(|| context.load(piece.text))
                .unwrap_or_default()
                .to_string();
            match traced.last_mut().filter(|_| latest == Some(printing)) {
                Some(last) => last.text.push_str(&text),
                None => traced.push(describe(library, piece, text)),
            }
            latest = Some(printing);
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
    let (kind, span) = match printer.is_text {
        true => (
            "template",
            part_of(&source.text, source.clamp(printer.span), piece.text),
        ),
        false => ("data", printer.span),
    };
    Traced {
        text,
        kind,
        source: Some(source.span(span)),
        dropped: None,
    }
}

/// The bytes of the template text at `span` that `part` has kept.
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
