//! The sentence that asks the model for a language.

use minijinja::Value;

use crate::error::{Result, bail};
use crate::words;

/// The inputs that can hold the language, in the order that they are tried.
pub const INPUT_NAMES: [&str; 2] = ["requested_language_key", "requestedLanguageKey"];

/// A code and its English name on each line.
const LANGUAGES: &str = include_str!("iso_639_1.txt");

/// The sentence for the requested language, or `None` if `input` has no language.
pub fn sentence(input: &dyn Fn(&str) -> Result<Value>) -> Result<Option<String>> {
    for name in INPUT_NAMES {
        let key = input(name).map_err(|error| error.about(name))?;
        if key.is_undefined() || key.is_none() || key.as_str() == Some("") {
            continue;
        }
        let Some(sentence) = key.as_str().and_then(sentence_for) else {
            bail!("`{name}` must be an ISO 639-1 language code, such as `es` or `pt-BR`");
        };
        return Ok(Some(sentence));
    }
    Ok(None)
}

/// Whether `word` is a code such as `es` or `pt-BR`, and not also a word or a source file's ending,
/// as `to` and `ts` are.
pub fn is_surely_code(word: &str) -> bool {
    const CODES: &str = "ar da de el en es fi fr he hi it ja ko nl pt ru sv th tr uk vi zh";
    let code = word.split(['-', '_']).next().unwrap_or_default();
    words::contains(CODES, code) && sentence_for(word).is_some()
}

fn sentence_for(key: &str) -> Option<String> {
    let mut subtags = key.split(['-', '_']);
    let code = subtags.next()?;
    let (_, language) = LANGUAGES
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(known, _)| known.eq_ignore_ascii_case(code))?;
    if code == key {
        return Some(format!("Respond in {language}."));
    }
    // The key is repeated in a system prompt, so it must have no room for an instruction.
    let is_subtag = |subtag: &str| {
        (2..=8).contains(&subtag.len()) && subtag.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    (subtags.clone().count() <= 2 && subtags.all(is_subtag))
        .then(|| format!("Respond in {language} ({key})."))
}
