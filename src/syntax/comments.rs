//! Comments that were opened by accident, as by `${#list[@]}` or `{#anchor}` in prose.

use super::tags::Tag;

/// Where the first comment that holds another `{#` starts, and where that second one is.
pub fn nested_opener(text: &str, tags: &[Tag]) -> Option<(usize, usize)> {
    // Comments and `raw` tags that touch each other come as one tag.
    for tag in tags.iter().filter(|tag| !tag.prints) {
        let written = &text[tag.span.clone()];
        if !written.starts_with("{#") && !written.ends_with("#}") {
            continue;
        }
        let mut at = tag.span.start;
        while let Some(start) = text[at..tag.span.end].find("{#") {
            let inside = at + start + 2;
            let length = text[inside..tag.span.end].find("#}")?;
            if let Some(second) = text[inside..inside + length].find("{#") {
                return Some((inside - 2, inside + second));
            }
            at = inside + length + 2;
        }
    }
    None
}
