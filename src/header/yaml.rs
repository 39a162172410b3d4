//! Building values from the YAML parser's events, and noting where the inputs are declared.

use std::cell::Cell;
use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::scalars::{is_non_specific, scalar};
use super::{brackets, surrogates};
use crate::error::{Limit, Result, bail};
use crate::limits::VALUE_DEPTH;
use crate::source::Source;
use crate::value::{Constant, Fields, Operand, spelling};

/// What aliases may add to a header, in bytes of the text that they stand for. An alias is cheap
/// here, but each one is written out in full in `meta`.
const ALIAS_BUDGET: usize = 1 << 20;
/// The weight of a node apart from its text.
const NODE_BYTES: usize = 8;

/// A header's YAML.
pub struct Document {
    /// `None` if the header holds only comments.
    pub root: Option<Value>,
    /// Where the key `inputs` is, if there is one.
    pub inputs_key: Range<usize>,
    /// Where each name under `inputs` is written.
    pub input_keys: Vec<Range<usize>>,
}

/// Reads the YAML at `span`.
pub fn parse(source: &Source, span: Range<usize>) -> Result<Document> {
    let text = brackets::mask(&surrogates::mask(&source.text[span.clone()]));
    let mut reader = Reader {
        source,
        parser: Parser::new_from_str(&text),
        marker: Marker::new(0, 1, 0),
        anchors: Vec::new(),
        bytes: 0,
        aliased_bytes: 0,
        is_in_inputs: false,
        inputs_key: 0..0,
        input_keys: Vec::new(),
        last_place: Cell::default(),
    };
    match reader.document() {
        Ok(root) => Ok(Document {
            root,
            inputs_key: reader.inputs_key,
            input_keys: reader.input_keys,
        }),
        Err(error) => {
            let at = reader.offset().min(span.end.saturating_sub(1));
            Err(error.at(source, at..at))
        }
    }
}

struct Reader<'a> {
    source: &'a Source,
    parser: Parser<'a, StrInput<'a>>,
    /// Where the latest event starts.
    marker: Marker,
    /// By the parser's number for them: a finished node, its weight and its height.
    anchors: Vec<Option<(Value, usize, usize)>>,
    /// The weight of all nodes so far, with each alias written out.
    bytes: usize,
    /// The part of that weight which aliases have added.
    aliased_bytes: usize,
    /// Whether the latest key at the top is `inputs`.
    is_in_inputs: bool,
    inputs_key: Range<usize>,
    input_keys: Vec<Range<usize>>,
    /// The line, column and offset that were last worked out, so that a long line is not counted
    /// again for each key.
    last_place: Cell<(usize, usize, usize)>,
}

impl<'a> Reader<'a> {
    fn offset(&self) -> usize {
        // The YAML starts on the file's second line.
        let (line, column) = (self.marker.line() + 1, self.marker.col());
        let offset = match self.last_place.get() {
            (last_line, last_column, offset) if last_line == line && last_column <= column => {
                self.source.skip_characters(offset, column - last_column)
            }
            _ => self.source.offset_of(line, column),
        };
        self.last_place.set((line, column, offset));
        offset
    }

    fn next(&mut self) -> Result<Event<'a>> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                self.marker = span.start;
                Ok(event)
            }
            Some(Err(error)) => {
                self.marker = *error.marker();
                bail!("the front matter is not valid YAML: {}", error.info())
            }
            None => Ok(Event::StreamEnd),
        }
    }

    fn document(&mut self) -> Result<Option<Value>> {
        let mut root = None;
        loop {
            match self.next()? {
                Event::StreamEnd => return Ok(root),
                Event::StreamStart
                | Event::DocumentStart(_)
                | Event::DocumentEnd
                | Event::Nothing => {}
                _ if root.is_some() => bail!("the front matter holds more than one YAML document"),
                event => root = Some(self.node(event, 0)?.0),
            }
        }
    }

    /// The node that starts with `event`, and its height.
    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<(Value, usize)> {
        let bytes_before = self.bytes;
        self.bytes += NODE_BYTES;
        let ((value, height), anchor) = match event {
            _ if depth > VALUE_DEPTH / 2 => return Err(Limit::Nesting.exceeded()),
            Event::Scalar(.., Some(tag))
            | Event::SequenceStart(_, Some(tag))
            | Event::MappingStart(_, Some(tag))
                if !tag.is_yaml_core_schema() && !is_non_specific(&tag) =>
            {
                bail!("the YAML tag `!{}` has no meaning here", tag.suffix)
            }
            Event::Alias(anchor) => (self.alias(anchor, depth)?, 0),
            Event::Scalar(text, style, anchor, tag) => {
                let text = surrogates::unmask(
                    &brackets::unmask(&text),
                    style == ScalarStyle::DoubleQuoted,
                );
                self.bytes += text.len();
                ((scalar(&text, style, tag.as_deref()), 0), anchor)
            }
            Event::SequenceStart(anchor, _) => (self.sequence(depth)?, anchor),
            Event::MappingStart(anchor, _) => (self.mapping(depth)?, anchor),
            _ => bail!("the front matter is not valid YAML"),
        };
        if anchor > 0 {
            self.anchors
                .resize(self.anchors.len().max(anchor + 1), None);
            self.anchors[anchor] = Some((value.clone(), self.bytes - bytes_before, height));
        }
        Ok((value, height))
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<(Value, usize)> {
        let Some(Some((value, bytes, height))) = self.anchors.get(anchor).cloned() else {
            bail!("an alias in the front matter refers to a node that holds it");
        };
        self.bytes += bytes;
        self.aliased_bytes += bytes;
        if self.aliased_bytes > ALIAS_BUDGET || depth + height > VALUE_DEPTH / 2 {
            bail!("the aliases in the front matter expand to too much");
        }
        Ok((value, height))
    }

    fn sequence(&mut self, depth: usize) -> Result<(Value, usize)> {
        let (mut items, mut tallest) = (Vec::new(), 0);
        loop {
            let (item, height) = match self.next()? {
                Event::SequenceEnd => break,
                event => self.node(event, depth + 1)?,
            };
            items.push(item);
            tallest = tallest.max(height);
        }
        Ok((Value::from_object(Constant::List(items)), tallest + 1))
    }

    fn mapping(&mut self, depth: usize) -> Result<(Value, usize)> {
        let (mut pairs, mut tallest) = (Fields::default(), 0);
        let mut as_written = Fields::default();
        loop {
            let written = match self.next()? {
                Event::MappingEnd => break,
                Event::Scalar(text, ScalarStyle::Plain, ..) if text == "<<" => {
                    bail!("YAML 1.2 has no merge key `<<`"; "write the keys out")
                }
                event => self.node(event, depth + 1)?.0,
            };
            let key = self.key_for(&written)?;
            if pairs.get(&key).is_some() {
                bail!("the key `{}` is in the front matter twice", spelling(&key));
            }
            self.note_key(&key, depth);
            let event = self.next()?;
            let (value, height) = self.node(event, depth + 1)?;
            as_written.insert(written, Operand::Own(value.clone()));
            pairs.insert(key, Operand::Own(value));
            tallest = tallest.max(height);
        }
        // A template reads an input's default, so its keys keep their types unless two of them
        // would become one.
        if self.is_in_inputs && depth > 1 && as_written.len() == pairs.len() {
            pairs = as_written;
        }
        Ok((Value::from_object(Constant::Mapping(pairs)), tallest + 1))
    }

    /// A key as text, since `meta` is a JavaScript object, and MiniJinja would take `true` for the
    /// key `1`. Under `inputs` a number stays one, for templates that look it up in a default.
    fn key_for(&self, written: &Value) -> Result<Value> {
        if written.as_object().is_some() {
            bail!("a key in the front matter must be plain text"; "quote a value that starts with `{{{{`");
        }
        Ok(match written.kind() {
            ValueKind::None => "null".into(),
            ValueKind::Bool => if written.is_true() { "true" } else { "false" }.into(),
            ValueKind::Number if !self.is_in_inputs => {
                let number = written.as_i64().map_or(written.clone(), Value::from);
                Value::from(&*spelling(&number))
            }
            _ => written.clone(),
        })
    }

    /// Notes where the key that has just been read is, if it is `inputs` or the name of an input.
    fn note_key(&mut self, key: &Value, depth: usize) {
        if depth == 0 {
            self.is_in_inputs = key.as_str() == Some("inputs");
        }
        if self.is_in_inputs && depth < 2 {
            let start = self.offset();
            let span = start..start + spelling(key).len();
            if depth == 0 {
                self.inputs_key = span;
            } else {
                self.input_keys.push(span);
            }
        }
    }
}
