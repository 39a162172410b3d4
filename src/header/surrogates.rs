//! Escaped surrogate pairs, such as `"\ud83d\ude00"`. JSON writes an emoji so, and the YAML parser
//! refuses each half.
//!
//! Only the parser knows whether a pair is in double quotes, so it reads the YAML with the pairs
//! masked.

/// A noncharacter, which no text holds. It stands for one backslash, so that no column moves.
const MASK: &str = "\u{fdd0}";

/// The YAML with the backslashes of each pair masked.
pub fn mask(yaml: &str) -> String {
    replace_pairs(yaml, r"\", &|pair, _| pair.replace(r"\", MASK))
}

/// A scalar of masked YAML, as it was meant.
pub fn unmask(scalar: &str, has_escapes: bool) -> String {
    if has_escapes {
        replace_pairs(scalar, MASK, &|_, character| character.into())
    } else {
        scalar.replace(MASK, r"\")
    }
}

/// Replaces each pair whose halves start with `escape`. `replacement` gets its text and its
/// character.
fn replace_pairs(text: &str, escape: &str, replacement: &dyn Fn(&str, char) -> String) -> String {
    let half = |text: &str, first: u32| {
        let digits = text.strip_prefix(escape)?.strip_prefix('u')?.get(..4)?;
        let bits = u32::from_str_radix(digits, 16).ok()?.checked_sub(first)?;
        (bits < 0x400).then_some(bits)
    };
    let half_length = escape.len() + "ud83d".len();
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        if let Some(high) = half(rest, 0xd800)
            && let Some(low) = half(&rest[half_length..], 0xdc00)
            && let Some(character) = char::from_u32(0x10000 + (high << 10 | low))
        {
            replaced.push_str(&replacement(&rest[..2 * half_length], character));
            rest = &rest[2 * half_length..];
        } else {
            replaced.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    replaced
}
