//! Python's idea of a letter, and of a position in a string.

/// `str.isalpha`. Rust also counts the vowel signs of Indic scripts, which are marks and so start
/// no identifier.
pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || (c.is_alphabetic() && !c.is_numeric() && unicode_ident::is_xid_start(c))
}

/// `str.isalnum`.
pub fn is_letter_or_number(c: char) -> bool {
    is_letter(c) || c.is_numeric()
}

/// The length in bytes of the first `chars` characters.
pub fn offset(text: &str, chars: usize) -> usize {
    text.char_indices()
        .nth(chars)
        .map_or(text.len(), |(at, _)| at)
}
