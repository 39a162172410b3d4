//! `squish`, `blank?`, and the two things that Ruby means by whitespace.

/// Whether `text` is empty or all Unicode whitespace.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(char::is_whitespace)
}

/// Trims `text` and turns each run of Unicode whitespace into one space.
pub fn squish(text: &str) -> String {
    let mut squished = String::new();
    for word in text.trim_matches(is_padding).split_whitespace() {
        if !squished.is_empty() {
            squished.push(' ');
        }
        squished.push_str(word);
    }
    squished
}

/// Ruby's `strip` takes NUL along with whitespace.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\0'
}

/// Ruby's `\s`, which unlike `char::is_ascii_whitespace` includes the vertical tab.
pub(super) fn is_ascii_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
}
