//! Comments that were opened by accident, as by `${#list[@]}` or `{#anchor}` in prose.

use super::scan::Tag;
use crate::error::Error;
use crate::source::Source;

/// The error for the first comment that holds another `{#`. `body` starts at `offset` in the file.
pub fn stray(source: &Source, offset: usize, body: &str, tags: &[Tag]) -> Option<Error> {
    let (start, second) = nested_opener(body, tags)?;
    let (line, _) = source.position(offset + second);
    let error = Error::new(format!(
        "this `{{#` opens a comment, which hides everything up to the end of the one on line {line}"
    ))
    .help("to print it, write {{ \"{#\" }} or use {% raw %}; comments do not nest");
    Some(error.at(source, offset + start..offset + start + 2))
}

/// Where the first comment that holds another `{#` starts, and where that second one is.
fn nested_opener(text: &str, tags: &[Tag]) -> Option<(usize, usize)> {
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
