//! Lists of words that are written as one string, which takes less room in the wasm than an array.

/// Whether `word` is in `list`, which has one space between its words.
pub fn contains(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|known| known == word)
}
