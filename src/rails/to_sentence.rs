//! A list as an English phrase.

/// What [`to_sentence`] puts between items.
#[derive(Clone, Copy, Debug)]
pub struct Connectors<'a> {
    /// Between items, but for the last two.
    pub words_connector: &'a str,
    /// Between the items of a list of two.
    pub two_words_connector: &'a str,
    /// Before the last of three or more.
    pub last_word_connector: &'a str,
}

impl Default for Connectors<'_> {
    fn default() -> Self {
        Self {
            words_connector: ", ",
            two_words_connector: " and ",
            last_word_connector: ", and ",
        }
    }
}

/// Joins `items` as `a, b, and c`. The result holds a connector per item, so it can dwarf the
/// arguments.
pub fn to_sentence(items: &[&str], connectors: &Connectors) -> String {
    let mut sentence = String::new();
    for (index, item) in items.iter().enumerate() {
        sentence.push_str(match index {
            0 => "",
            _ if items.len() == 2 => connectors.two_words_connector,
            _ if index + 1 == items.len() => connectors.last_word_connector,
            _ => connectors.words_connector,
        });
        sentence.push_str(item);
    }
    sentence
}
