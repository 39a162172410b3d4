//! Reading an entry of a history, in any SDK's format, for what the model will read of it.

use minijinja::value::ValueKind;

use super::counter::Counter;
use crate::context::budget::charge;
use crate::error::{Limit, Result};
use crate::host::{HostQuery, HostValue};
use crate::limits::VALUE_DEPTH;
use crate::output::{Speaker, Turn};
use crate::value::{Notation, Operand};

/// A field whose name has one of these endings holds a label, a setting, media or encrypted data.
/// Any other is counted, so that a kind of part that an SDK adds later cannot pass the budget
/// unseen.
const UNREAD: &str = "role type id status phase detail options control citations annotations logprobs \
    signature encrypted_content encrypted_index encrypted_stdout data url uri image audio file filename";

/// The fields that hold a tool's own data, which the model reads as JSON, keys and all.
const TOOL_DATA: &str = "input args arguments response result value";

/// What a budget needs to know of an entry.
pub struct Reading {
    /// The count of its text and tool data.
    pub tokens: usize,
    /// Whose it is. Anthropic's and Gemini's tool results are the tool's, though their role is the
    /// user's.
    pub speaker: Speaker,
}

impl Reading {
    /// Reads an entry.
    pub fn of(turn: Turn, counter: &mut Counter) -> Result<Self> {
        let mut reading = Self {
            tokens: 0,
            speaker: turn.speaker,
        };
        reading.add(&Operand::Host(HostValue::Mapping(turn.raw)), 0, counter)?;
        Ok(reading)
    }

    fn add(&mut self, value: &Operand, depth: usize, counter: &mut Counter) -> Result<()> {
        if depth > VALUE_DEPTH {
            return Err(Limit::Nesting.exceeded());
        }
        charge(1)?;
        // An SDK sends what `toJSON` gives.
        let json = value.ask(HostQuery::OwnJson)?;
        let value = if json.is_missing() { value } else { &json };
        match value.kind() {
            ValueKind::String if !value.is_date() => {
                let tokens = counter.count(&[value.to_text(counter.context)?.into()])?;
                self.tokens = self.tokens.saturating_add(tokens);
            }
            ValueKind::Seq => {
                for item in value.items()? {
                    self.add(&item, depth + 1, counter)?;
                }
            }
            ValueKind::Map => self.add_fields(value, depth + 1, counter)?,
            _ => {}
        }
        Ok(())
    }

    fn add_fields(&mut self, object: &Operand, depth: usize, counter: &mut Counter) -> Result<()> {
        let kind = object.attribute(&"type".into())?.to_value()?;
        let kind = kind.as_str().unwrap_or_default();
        for (key, value) in object.pairs()? {
            let key = key.to_value()?;
            let key = key.as_str().unwrap_or_default().to_ascii_lowercase();
            if value.is_missing() || value.is_null() {
                continue;
            }
            if kind == "tool_result" || matches!(&*key, "functionresponse" | "function_response") {
                self.speaker = Speaker::Tool;
            }
            match (kind, &*key) {
                ("image_generation_call", "result") => {}
                // Anthropic's plain-text document, and the AI SDK's list of a result's parts.
                ("text", "data") | ("content", "value") => self.add(&value, depth, counter)?,
                _ if UNREAD.split(' ').any(|ending| key.ends_with(ending)) => {}
                _ if value.kind() != ValueKind::String
                    && TOOL_DATA.split(' ').any(|name| key == name) =>
                {
                    let mut json = String::new();
                    Notation::javascript().write(&mut json, &value.to_value()?)?;
                    self.add(&counter.context.make(&json)?.into(), depth, counter)?;
                }
                _ => self.add(&value, depth, counter)?,
            }
        }
        Ok(())
    }
}
