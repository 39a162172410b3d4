//! The message tags. Each leaves a mark beside the text, which no data can imitate.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Evaluator, Purpose};
use crate::context::Context;
use crate::error::{Error, Result, bail};
use crate::host::{Handle, HostQuery, HostValue, StringId, StringPlace};
use crate::lower::{Expr, ExprKind};
use crate::output::{Mark, Role, Turn};
use crate::syntax::MessageTag;
use crate::value::Operand;

impl<'a> Evaluator<'a> {
    /// Carries out a `role`, `history`, `media` or `cache`.
    pub(super) fn message_tag(&mut self, tag: MessageTag, written: &'a [Expr]) -> Result<()> {
        let (context, arguments) = (self.context, self.evaluate_all(written)?);
        let mark = match (tag, self.purpose) {
            (MessageTag::Cache, _) => Mark::Cache,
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
            (MessageTag::Media, _) => media(context, &arguments[0], arguments.get(1))?,
        };
        match mark {
            _ if self.output.captures > 0 => return Err(tag.captured()),
            Mark::Role(Role::System) if !self.output.is_blank(context) => {
                return Err(MessageTag::late_system_role());
            }
            Mark::Media { .. } if self.output.is_in_system_role() => {
                bail!("a system message cannot hold media")
            }
            _ if self.purpose == Purpose::Text => {}
            _ => self.output.mark(mark),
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
    let turn = |entry: &Operand| {
        let raw = entry.handle().map_or_else(|| row_of(context, entry), Ok)?;
        let given = if entry.kind() == ValueKind::Map {
            context.table.field(raw, role_name)?
        } else {
            HostValue::Missing
        };
        let role = turn_role(entry, Operand::Host(given).to_value()?)?;
        let role = match given {
            HostValue::Text(text) if let StringPlace::Given(row) = text.string.place() => row,
            _ => row_of(context, &role.into())?,
        };
        Ok(Turn { role, raw })
    };
    let numbered = |(index, entry)| {
        turn(entry).map_err(|error: Error| error.about(&format!("history[{index}]")))
    };
    entries.items()?.iter().enumerate().map(numbered).collect()
}

fn turn_role(entry: &Operand, role: Value) -> Result<Value> {
    if let Some(name) = role.as_str() {
        if ["system", "developer"]
            .iter()
            .any(|forbidden| name.trim().eq_ignore_ascii_case(forbidden))
        {
            bail!("a history cannot hold a system or developer message"; "put that in the system prompt");
        }
        return Ok(role);
    }
    // The items of OpenAI's Responses API that are not messages have a type and no role.
    let kind = entry.attribute(&"type".into())?.to_value()?;
    match kind
        .as_str()
        .filter(|&kind| role.is_undefined() && kind != "message")
    {
        Some(kind) if kind.ends_with("_output") => Ok("tool".into()),
        Some(kind)
            if kind.ends_with("_call")
                || matches!(kind, "reasoning" | "item_reference")
                || kind.starts_with("mcp_") =>
        {
            Ok("assistant".into())
        }
        _ => bail!("an entry must be an object with a `role`"),
    }
}

fn media(context: &Context, url: &Operand, media_type: Option<&Operand>) -> Result<Mark> {
    // A URL object prints as its address.
    let url = match url.ask(HostQuery::OwnText)? {
        address if address.kind() == ValueKind::String => address,
        _ if url.kind() != ValueKind::String => {
            bail!("`media` needs a URL, not {}", url.describe())
        }
        _ if !url.truth()? => bail!("`media` needs a URL, not an empty string"),
        _ => url.clone(),
    };
    let row = |string: &Operand| context.row_of_text(string.to_text(context)?);
    let media_type = match media_type.filter(|given| !given.is_null()) {
        Some(given) if given.kind() != ValueKind::String => {
            bail!("a media type must be a string, not {}", given.describe())
        }
        given => given.map(row).transpose()?,
    };
    Ok(Mark::Media {
        url: row(&url)?,
        media_type,
    })
}
