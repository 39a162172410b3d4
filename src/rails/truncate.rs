//! Shortening text to a number of characters or words.

use super::whitespace::is_ascii_space;

/// The `length` that Rails gives [`truncate`] when the caller names none.
pub const DEFAULT_TRUNCATE_LENGTH: i64 = 30;

/// The options of [`truncate`] and [`truncate_words`].
#[derive(Clone, Copy, Debug)]
pub struct TruncateOptions<'a> {
    /// Ends a text that was cut.
    pub omission: &'a str,
    /// Where to cut. Without one, `truncate` cuts anywhere and `truncate_words` at whitespace.
    pub separator: Option<&'a str>,
}

impl Default for TruncateOptions<'_> {
    fn default() -> Self {
        Self {
            omission: "...",
            separator: None,
        }
    }
}

/// Cuts `text` to `length` characters, the omission included. The omission itself is never cut.
pub fn truncate(text: &str, length: i64, options: &TruncateOptions) -> String {
    if length >= 0 && offset_of(text, length).is_none() {
        return text.to_owned();
    }
    let room = length.saturating_sub(char_count(options.omission));
    let at_separator = options
        .separator
        .and_then(|separator| last_separator(text, separator, room));
    let end = at_separator.or_else(|| offset_of(text, room)).unwrap_or(0);
    [&text[..end], options.omission].concat()
}

/// Keeps the first `count` words of `text`. A count below 1 keeps none.
pub fn truncate_words(text: &str, count: i64, options: &TruncateOptions) -> String {
    if count < 1 && !text.is_empty() {
        return options.omission.to_owned();
    }
    let mut rest = text;
    for words_left in (0..count).rev() {
        let Some((at_separator, next_word)) = skip_word(rest, options.separator) else {
            break;
        };
        if words_left == 0 {
            return [&text[..text.len() - at_separator.len()], options.omission].concat();
        }
        rest = next_word;
    }
    text.to_owned()
}

/// The last separator that starts at or before the character at `index`.
fn last_separator(text: &str, separator: &str, index: i64) -> Option<usize> {
    let end = text.floor_char_boundary(offset_of(text, index)? + separator.len());
    text[..end].rfind(separator)
}

/// What follows the first word of `text`, with and without its separator. The first character
/// always belongs to the word, even if it is a separator.
fn skip_word<'a>(text: &'a str, separator: Option<&str>) -> Option<(&'a str, &'a str)> {
    let text = &text[text.chars().next()?.len_utf8()..];
    Some(match separator {
        Some(separator) => {
            let rest = &text[text.find(separator)?..];
            (rest, &rest[separator.len()..])
        }
        None => {
            let rest = &text[text.find(is_ascii_space)?..];
            (rest, rest.trim_start_matches(is_ascii_space))
        }
    })
}

/// The byte offset of the character at `index`, if there is one.
fn offset_of(text: &str, index: i64) -> Option<usize> {
    text.char_indices()
        .nth(usize::try_from(index).ok()?)
        .map(|(offset, _)| offset)
}

fn char_count(text: &str) -> i64 {
    text.chars().count() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extreme_lengths_do_not_overflow() {
        let options = TruncateOptions {
            separator: Some(" "),
            ..Default::default()
        };
        assert_eq!(truncate("a b", i64::MIN, &options), "...");
        assert_eq!(truncate("a b", i64::MAX, &options), "a b");
        assert_eq!(truncate_words("a b", i64::MIN, &options), "...");
        assert_eq!(truncate_words("a b", i64::MAX, &options), "a b");
    }
}
