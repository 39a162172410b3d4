//! Front matter: the YAML between two `---` lines at the top of a template.

mod brackets;
mod declaration;
mod fences;
mod scalars;
mod schema;
mod surrogates;
mod validation;
mod yaml;

use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

pub use declaration::{Declaration, Type};
pub use fences::{body_start, bounds, misplaced};
pub use schema::run as run_schema;

use crate::error::{Error, Result};
use crate::source::Source;
use crate::tree::File;
use crate::value;
use fences::RULE_ADVICE;
use yaml::Document;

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
    /// Where it is written, if that is in a file which this one stands in for. `span` is then
    /// empty.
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
            if key.as_str() == Some("inputs") {
                header.read_inputs(&value, &document, source, schemas)?;
            } else {
                header.meta.push((key, value));
            }
        }
        Ok(header)
    }

    /// Reads the value of the key `inputs`: a schema's name, a mapping of declarations, or nothing.
    fn read_inputs(
        &mut self,
        inputs: &Value,
        document: &Document,
        source: &Source,
        schemas: &[String],
    ) -> Result<()> {
        let key = &document.inputs_key;
        self.inputs_key = Some(key.clone());
        if inputs.is_none() {
            return Ok(());
        }
        if inputs.kind() != ValueKind::Map {
            let name = inputs.as_str();
            self.schema = schemas.iter().find(|it| Some(it.as_str()) == name).cloned();
            if self.schema.is_some() {
                return Ok(());
            }
            let reason = "`inputs` must map each name to its declaration, or be a name in the option `schemas`";
            return Err(Error::new(reason)
                .suggest(name.unwrap_or_default(), schemas.iter().map(String::as_str))
                .at(source, key.clone()));
        }
        for (index, (name, written)) in value::pairs(inputs)?.into_iter().enumerate() {
            let name = value::spelling(&name).into_owned();
            let span = document.input_keys.get(index).unwrap_or(key).clone();
            let declaration = Declaration::read(&written, schemas)
                .map_err(|error| error.about(&name).at(source, span.clone()))?;
            self.inputs.push(Input {
                name,
                span,
                declaration,
                origin: None,
            });
        }
        Ok(())
    }

    /// Takes over the schema and the other inputs of `under`, which is the header of `file`. A
    /// header with a schema of its own takes over nothing.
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
