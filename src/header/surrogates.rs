//! Escaped surrogate pairs, such as `"\ud83d\ude00"`. JSON writes an emoji so, and the YAML parser refuses each half.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::source::Source;

const PAIR_LENGTH: usize = r"\ud83d\ude00".len();

/// The YAML at `span`, with each pair in a double-quoted string replaced by its character.
pub fn join_pairs(source: &Source, span: Range<usize>) -> String {
    let yaml = &source.text[span.clone()];
    let pairs: Vec<_> = (0..yaml.len())
        .filter_map(|at| Some((at, pair(yaml.get(at..at + PAIR_LENGTH)?)?)))
        .collect();
    let mut joined = yaml.to_owned();
    if pairs.is_empty() {
        return joined;
    }
    // Only the parser knows which of them are in double quotes, so it first reads a copy with harmless escapes.
    for &(at, _) in &pairs {
        joined.replace_range(at..at + PAIR_LENGTH, r"\u0041\u0041");
    }
    let masked = std::mem::take(&mut joined);
    let (mut parser, mut copied) = (Parser::new_from_str(&masked), 0);
    let (first_line, _) = source.position(span.start);
    let mut pairs = pairs.into_iter().peekable();
    while let Some(Ok((event, place))) = parser.next_event()
        && pairs.peek().is_some()
    {
        if !matches!(event, Event::Scalar(_, ScalarStyle::DoubleQuoted, ..)) {
            continue;
        }
        let [start, end] = [place.start, place.end].map(|marker| {
            source
                .offset_of(first_line + marker.line() - 1, marker.col())
                .saturating_sub(span.start)
        });
        while let Some((at, character)) = pairs.next_if(|&(at, _)| at < end) {
            if at > start {
                joined.push_str(&yaml[copied..at]);
                joined.push(character);
                copied = at + PAIR_LENGTH;
            }
        }
    }
    joined + &yaml[copied..]
}

/// The character that `text` stands for, if it is such a pair.
fn pair(text: &str) -> Option<char> {
    let (high, low) = text.strip_prefix(r"\u")?.split_once(r"\u")?;
    let (high, low) = (
        u32::from_str_radix(high, 16).ok()?,
        u32::from_str_radix(low, 16).ok()?,
    );
    if high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10 {
        return None;
    }
    char::from_u32(0x10000 + ((high & 0x3ff) << 10 | low & 0x3ff))
}
