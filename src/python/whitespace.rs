//! Python's idea of a space and of a line.

/// `str.isspace`, which unlike Rust counts U+001C to U+001F.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1c}'..='\u{1f}')
}

/// `str.split` with no separator.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// `str.splitlines`.
pub fn lines(mut text: &str, keep_ends: bool) -> impl Iterator<Item = &str> {
    let ends_line =
        |c| matches!(c, '\n'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    std::iter::from_fn(move || {
        let (content, ending) = text.split_at(text.find(ends_line).unwrap_or(text.len()));
        let ending = if ending.starts_with("\r\n") {
            2
        } else {
            ending.chars().next().map_or(0, char::len_utf8)
        };
        let (line, rest) = text.split_at(content.len() + ending);
        text = rest;
        (!line.is_empty()).then_some(if keep_ends { line } else { content })
    })
}
