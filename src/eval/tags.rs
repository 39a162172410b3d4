//! The message tags. Each leaves a mark beside the text, which no data can imitate.

use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Evaluator, Purpose};
use crate::collect::TryVec;
use crate::context::Context;
use crate::error::{Error, Result, bail};
use crate::host::{Handle, HostQuery, HostValue, StringId, StringPlace};
use crate::lower::{Expr, ExprKind};
use crate::output::{Mark, Media, Role, Speaker, Turn};
use crate::syntax::{self, Lifetime, MessageTag};
use crate::value::{Operand, describe};

impl<'a> Evaluator<'a> {
    /// Carries out a `role`, `history`, `media` or `cache`.
    pub(super) fn message_tag(
        &mut self,
        tag: MessageTag,
        written: &'a [Expr],
        span: &Range<usize>,
    ) -> Result<()> {
        let (context, arguments) = (self.context, self.evaluate_all(written)?);
        let mark = match (tag, self.purpose) {
            (MessageTag::Cache, _) => Mark::Cache(match arguments.first() {
                Some(name) => Lifetime::named(name.to_value()?.as_str())?,
                None => Lifetime::Short,
            }),
            (_, Purpose::Text) => {
                bail!("`{}` makes messages, which a string cannot hold", tag.keyword(); "use `renderMessages`")
            }
            (_, Purpose::SystemMessage) => return Err(tag.in_system_prompt()),
            (MessageTag::Role, _) => Mark::Role(role(
                &arguments[0].to_value()?,
                matches!(written[0].kind, ExprKind::Constant(_)),
            )?),
            (MessageTag::History, _) => Mark::History(history(
                context,
                &arguments[0],
                self.catalog.name("role").id,
            )?),
            (MessageTag::Media, _) => Mark::Media(media(context, &arguments[0], arguments.get(1))?),
        };
        match mark {
            _ if self.output.captures > 0 => return Err(syntax::captured(tag.keyword())),
            Mark::Role(Role::System) if !self.output.is_blank(context) => {
                return Err(MessageTag::late_system_role());
            }
            Mark::Media(_) if self.output.is_in_system_role() => {
                bail!("a system message cannot hold media")
            }
            _ if self.purpose == Purpose::Text => {}
            _ => self
                .output
                .mark(mark, (self.frames.unit().id, span.clone())),
        }
        Ok(())
    }
}

fn role(name: &Value, is_literal: bool) -> Result<Role> {
    match name.as_str() {
        Some("user") => Ok(Role::User),
        Some("assistant") => Ok(Role::Assistant),
        Some("system") if is_literal => Ok(Role::System),
        _ => {
            bail!("a computed role must be \"user\" or \"assistant\""; "\"system\" has to be written in the template")
        }
    }
}

/// The row of a value, which is put in one if it has none.
fn row_of(context: &Context, operand: &Operand) -> Result<Handle> {
    Ok(context.table.store(&operand.outgoing()?))
}

fn history(context: &Context, entries: &Operand, role_name: StringId) -> Result<Vec<Turn>> {
    if !entries.is_list() && !entries.is_null() {
        bail!("`history` needs a list, not {}", entries.describe());
    }
    let mut is_reply = false;
    let mut turn = |entry: &Operand| {
        if entry.kind() != ValueKind::Map {
            bail!("an entry must be an object, not {}", entry.describe());
        }
        let raw = entry.handle().map_or_else(|| row_of(context, entry), Ok)?;
        let given = context.table.field(raw, role_name)?;
        let own_role = Operand::Host(given).to_value()?;
        let role = turn_role(entry, &own_role)?;
        // An item such as `reasoning` or `compaction` is nobody's message, so whose turn it is
        // stays as it was.
        if own_role.as_str().is_some() || role != "assistant" {
            is_reply = matches!(role, "assistant" | "model");
        }
        Ok(Turn {
            role: match given {
                HostValue::Text(text) if let StringPlace::Given(row) = text.string.place() => row,
                _ => row_of(context, &Value::from(role).into())?,
            },
            raw,
            speaker: match role {
                "user" => Speaker::User,
                "tool" | "function" => Speaker::Tool,
                _ => Speaker::Model,
            },
            is_reply,
        })
    };
    let numbered = |(index, entry)| {
        turn(entry).map_err(|error: Error| error.about(&format!("history[{index}]")))
    };
    entries.items()?.iter().enumerate().map(numbered).try_vec()
}

/// An entry's own role, or whose it is taken to be if it has none. Entries that could instruct the
/// model as a system prompt does are refused, and the SDK judges the rest.
fn turn_role<'a>(entry: &Operand, own_role: &'a Value) -> Result<&'a str> {
    if let Some(name) = own_role.as_str() {
        refuse_system(name)?;
        return Ok(name);
    }
    if !own_role.is_undefined() && !own_role.is_none() {
        bail!("a `role` must be a string, not {}", describe(own_role));
    }
    // The items of OpenAI's Responses API have a type in its place. Gemini takes an entry with
    // neither as the user's.
    let kind = entry.attribute(&"type".into())?.to_value()?;
    Ok(match kind.as_str() {
        None | Some("message") => "user",
        Some(kind) if kind.ends_with("_output") || kind.ends_with("_response") => "tool",
        Some(kind) => {
            refuse_system(kind)?;
            "assistant"
        }
    })
}

fn refuse_system(role: &str) -> Result<()> {
    let role = role.trim();
    if role.eq_ignore_ascii_case("system") || role.eq_ignore_ascii_case("developer") {
        bail!("a history cannot hold a system or developer message"; "put that in the system prompt");
    }
    Ok(())
}

fn media(context: &Context, given: &Operand, media_type: Option<&Operand>) -> Result<Media> {
    let base64 = given.ask(HostQuery::Base64)?;
    let is_bytes = !base64.is_missing();
    let source = if is_bytes { base64 } else { url(given)? };
    if !source.truth()? {
        bail!("`media` needs a URL or bytes, and this is empty");
    }
    let media_type = media_type.filter(|given| !given.is_null());
    if let Some(given) = media_type
        && given.kind() != ValueKind::String
    {
        bail!("a media type must be a string, not {}", given.describe());
    }
    if is_bytes && !media_type.map_or(Ok(false), Operand::truth)? {
        bail!("bytes need a type"; "write it like {{% media bytes, \"image/png\" %}}");
    }
    let row = |string: &Operand| context.row_of_text(string.to_text(context)?);
    Ok(Media {
        source: row(&source)?,
        is_bytes,
        media_type: media_type.map(row).transpose()?,
    })
}

fn url(given: &Operand) -> Result<Operand> {
    // A URL object prints as its address.
    match given.ask(HostQuery::OwnText)? {
        address if address.kind() == ValueKind::String => Ok(address),
        _ if given.kind() == ValueKind::String => Ok(given.clone()),
        _ => {
            bail!("`media` needs a URL or bytes, not {}", given.describe(); "pass a string, a Uint8Array or an ArrayBuffer")
        }
    }
}
