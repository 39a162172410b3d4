//! `trace`: where each piece of the output was printed.

use serde::Serialize;

use crate::Library;
use crate::host::Piece;
use crate::prepare::{Operation, Segment};
use crate::source::Span;

#[derive(Serialize)]
pub struct Traced {
    text: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Span>,
}

/// `text_of` reads a piece from the host.
pub fn traced(library: &Library, pieces: &[Piece], text_of: &dyn Fn(&Piece) -> String) -> Vec<Traced> {
    let describe = |piece: &Piece| {
        let Some(site) = library.program().catalog.site(piece.origin.site as usize) else {
            return Traced { text: text_of(piece), kind: "code", source: None };
        };
        let (kind, span) = match &site.operation {
            Operation::Run(segments) => match &segments[piece.origin.segment as usize] {
                // Trimming takes only ASCII, whose bytes are as many as its code units.
                Segment::Text { span, units, .. } if piece.end == *units || piece.start == 0 => {
                    let (before, after) = (piece.start as usize, (units - piece.end) as usize);
                    let is_trimmed =
                        site.source.text.get(span.start..span.start + before).is_some_and(str::is_ascii);
                    (
                        "template",
                        if is_trimmed {
                            span.start + before..span.end.saturating_sub(after)
                        } else {
                            span.clone()
                        },
                    )
                }
                text @ Segment::Text { .. } => ("template", text.span()),
                print => ("data", print.span()),
            },
            _ => ("data", site.span.clone()),
        };
        Traced { text: text_of(piece), kind, source: Some(site.source.span(span)) }
    };
    pieces.iter().filter(|piece| piece.start < piece.end).map(describe).collect()
}
