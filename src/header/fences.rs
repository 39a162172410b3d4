//! Finding front matter by the `---` lines around it.

use std::ops::Range;

use minijinja::value::ValueKind;

use super::yaml;
use crate::error::{Error, Result};
use crate::source::Source;

/// For a file whose first line was meant as a Markdown rule.
pub const RULE_ADVICE: &str = "to print `---` as the first line, write {{ \"---\" }}";

/// The keys that are plainly those of a prompt's front matter.
const SETTINGS: &str = "inputs: model: temperature: max_tokens: maxTokens:";

/// The opening `---` of front matter that is not read, because blank lines or comments come first.
pub fn misplaced(source: &Source) -> Option<Range<usize>> {
    const COMMENTS: [(&str, &str); 3] = [("{#", "#}"), ("<!--", "-->"), ("#", "\n")];
    let mut rest = source.text.trim_start();
    let mut follows_heading = false;
    while let Some((opener, closer)) = COMMENTS.iter().find(|(opener, _)| rest.starts_with(opener))
    {
        follows_heading |= *opener == "#";
        rest = rest.split_once(closer)?.1.trim_start();
    }
    let start = source.text.len() - rest.len();
    let (yaml, _) = rest.strip_prefix("---")?.split_once("\n---")?;
    // Between two rules there may as well be prose, or a part of the template. Settings start with
    // a lowercase key.
    let mut lines = yaml.split('\n').map(str::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let key = first.split_once(':')?.0;
    let is_key = key.starts_with(|c: char| c.is_ascii_lowercase()) && !key.contains(' ');
    // A `#` line is as likely a Markdown heading, above a sample of what the model should write.
    let is_setting = |line: &str| SETTINGS.split(' ').any(|key| line.starts_with(key));
    let span = start + 3..start + 3 + yaml.len();
    let is_header = start > 0
        && is_key
        && (!follows_heading || yaml.split('\n').any(is_setting))
        && !first.contains("{{")
        && yaml::parse(source, span).ok()?.root?.kind() == ValueKind::Map;
    is_header.then_some(start..start + 3)
}

/// Where the YAML is, and where the line after its closing `---` starts.
pub fn bounds(source: &Source) -> Result<Option<(Range<usize>, usize)>> {
    let is_rule = |line: &str| line.trim_ascii_end() == "---";
    if source.text.starts_with("---\r") {
        return Err(Error::new("the lines end in CR alone")
            .help("save the file with LF or CRLF")
            .at(source, 0..3));
    }
    let mut lines = source.text.split_inclusive('\n');
    let Some(start) = lines.next().filter(|first| is_rule(first)).map(str::len) else {
        return Ok(None);
    };
    let mut end = start;
    for line in lines {
        if is_rule(line) {
            return Ok(Some((start..end, end + line.len())));
        }
        end += line.len();
    }
    Err(
        Error::new("the front matter is never closed by a `---` line")
            .help(RULE_ADVICE)
            .at(source, 0..3),
    )
}

/// Where the template itself starts, whether or not the YAML above it is valid.
pub fn body_start(source: &Source) -> Result<usize> {
    Ok(bounds(source)?.map_or(0, |(_, body_start)| body_start))
}
