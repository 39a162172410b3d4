//! Front matter: the YAML between two `---` lines at the top of a template.

mod brackets;
mod declaration;
mod schema;
mod surrogates;
mod validation;
mod yaml;

use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

pub use declaration::{Declaration, Type};
pub use schema::run as run_schema;

use crate::error::{Error, Result};
use crate::source::Source;
use crate::tree::File;
use crate::value;

/// A template's front matter. It is empty if there is none.
#[derive(Debug, Default)]
pub struct Header {
    /// The entries that are handed to the caller.
    pub meta: Vec<(Value, Value)>,
    pub inputs: Vec<Input>,
    /// The name of the schema that covers all inputs, in place of `inputs`' entries.
    pub schema: Option<String>,
    /// Where the `inputs` key is, if there is one.
    pub inputs_key: Option<Range<usize>>,
    /// Where `schema` is written, if that is in a file which this one stands in for.
    pub schema_origin: Option<Elsewhere>,
    /// Where the template itself starts.
    pub body_start: usize,
}

/// A place in another file.
pub type Elsewhere = (File, Range<usize>);

/// One entry under a header's `inputs`.
#[derive(Debug, Clone)]
pub struct Input {
    pub name: String,
    pub span: Range<usize>,
    pub declaration: Declaration,
    /// Where it is written, if that is in a file which this one stands in for. `span` is then empty.
    pub origin: Option<Elsewhere>,
}

impl Header {
    /// Parses and validates the front matter of `source`. `schemas` are the names in that option.
    pub fn read(source: &Source, schemas: &[String]) -> Result<Self> {
        let Some((yaml, body_start)) = bounds(source)? else {
            return Ok(Self::default());
        };
        let document = yaml::parse(source, yaml.clone())?;
        let mut header = Self {
            body_start,
            ..Self::default()
        };
        let Some(root) = &document.root else {
            return Ok(header);
        };
        if root.kind() != ValueKind::Map {
            return Err(Error::new("the front matter must be a mapping")
                .help(RULE_ADVICE)
                .at(source, yaml));
        }
        for (key, value) in value::pairs(root)? {
            if key.as_str() != Some("inputs") {
                header.meta.push((key, value));
                continue;
            }
            let inputs_key = document.inputs_key.clone().unwrap_or(yaml.clone());
            header.inputs_key = Some(inputs_key.clone());
            if let Some(name) = value
                .as_str()
                .filter(|&name| schemas.iter().any(|schema| schema == name))
            {
                header.schema = Some(name.to_owned());
                continue;
            }
            if !matches!(value.kind(), ValueKind::Map | ValueKind::None) {
                let reason = "`inputs` must map each name to its declaration, or be a name in the option `schemas`";
                return Err(Error::new(reason)
                    .suggest(
                        value.as_str().unwrap_or_default(),
                        schemas.iter().map(String::as_str),
                    )
                    .at(source, inputs_key));
            }
            let declarations = if value.is_none() {
                Vec::new()
            } else {
                value::pairs(&value)?
            };
            for (index, (name, declaration)) in declarations.into_iter().enumerate() {
                let name = value::spelling(&name).into_owned();
                let span = document
                    .input_keys
                    .get(index)
                    .cloned()
                    .unwrap_or(inputs_key.clone());
                let declaration = Declaration::read(&declaration, schemas)
                    .map_err(|error| error.about(&name).at(source, span.clone()))?;
                header.inputs.push(Input {
                    name,
                    span,
                    declaration,
                    origin: None,
                });
            }
        }
        Ok(header)
    }

    /// Takes over each input that only `under` declares, which is the header of `file`. A schema covers them all.
    pub fn inherit(&mut self, under: Self, file: &File) {
        let (Some(key), None) = (under.inputs_key, &self.schema) else {
            return;
        };
        self.inputs_key.get_or_insert(0..0);
        self.schema_origin = under.schema.is_some().then(|| (file.clone(), key));
        self.schema = under.schema;
        for mut input in under.inputs {
            if self.inputs.iter().all(|own| own.name != input.name) {
                input.origin = Some((file.clone(), std::mem::take(&mut input.span)));
                self.inputs.push(input);
            }
        }
    }
}

const RULE_ADVICE: &str = "to print `---` as the first line, write {{ \"---\" }}";

/// The keys that are plainly those of a prompt's front matter.
const SETTINGS: &str = "inputs: model: temperature: max_tokens: maxTokens:";

/// The opening `---` of front matter that only blank lines and comments keep from being the first line.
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
    // Between two rules there may as well be prose, or a part of the template. Settings start with a lowercase key.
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
