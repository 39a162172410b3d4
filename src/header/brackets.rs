//! Letting a type end in `[]` inside YAML's braces, as in `{ type: string[] }`. YAML would end the
//! word at the `[`.
//!
//! The parser reads the YAML with those brackets masked. No valid YAML has a list right after a
//! word, so none changes meaning.

/// Two noncharacters, which no text holds, so that no column moves.
const MASK: &str = "\u{fdd1}\u{fdd1}";

/// The YAML with each `[]` that ends a word masked.
pub fn mask(yaml: &str) -> String {
    let (mut masked, mut rest) = (String::new(), yaml);
    while let Some((before, after)) = rest.split_once("[]") {
        masked.push_str(before);
        let ends_word =
            masked.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii());
        masked.push_str(if ends_word { MASK } else { "[]" });
        rest = after;
    }
    masked + rest
}

/// A scalar of masked YAML, as it was meant.
pub fn unmask(scalar: &str) -> String {
    scalar.replace(MASK, "[]")
}
