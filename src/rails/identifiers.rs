//! From `CamelCase` to `snake_case`, and from there to words.

use super::whitespace::is_ascii_space;

/// Turns a class name into a path: `Docs::SummarizeHTML` is `docs/summarize_html`.
pub fn underscore(name: &str) -> String {
    // Rails leaves such a name alone, capitals outside ASCII included.
    if !name.contains("::")
        && !name
            .bytes()
            .any(|byte| byte.is_ascii_uppercase() || byte == b'-')
    {
        return name.to_owned();
    }
    let name = name.replace("::", "/");
    let mut path = String::with_capacity(name.len());
    for (offset, c) in name.char_indices() {
        path.extend(if c == '-' { '_' } else { c }.to_lowercase());
        if let [b'a'..=b'z' | b'0'..=b'9', b'A'..=b'Z', ..]
        | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', ..] = name.as_bytes()[offset..]
        {
            path.push('_');
        }
    }
    path
}

/// The options of [`humanize`].
#[derive(Clone, Copy, Debug)]
pub struct HumanizeOptions {
    /// Whether the first letter becomes a capital.
    pub capitalize: bool,
    /// Whether a final `_id` stays.
    pub keep_id_suffix: bool,
}

impl Default for HumanizeOptions {
    fn default() -> Self {
        Self {
            capitalize: true,
            keep_id_suffix: false,
        }
    }
}

/// Turns an identifier into words: `first_author_id` is `First author`.
pub fn humanize(identifier: &str, options: &HumanizeOptions) -> String {
    let mut identifier = identifier.trim_start_matches(|c| c == '_' || is_ascii_space(c));
    if !options.keep_id_suffix {
        identifier = identifier.strip_suffix("_id").unwrap_or(identifier);
    }
    let mut words = String::with_capacity(identifier.len());
    for c in identifier.chars() {
        match c {
            '_' => words.push(' '),
            _ if options.capitalize && words.is_empty() => words.extend(c.to_uppercase()),
            _ => words.extend(c.to_lowercase()),
        }
    }
    words
}
