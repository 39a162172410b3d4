//! The message tags. Each leaves a mark beside the text, which no data can imitate.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Output, Purpose, Render};
use crate::boundary::Boundary;
use crate::error::{Error, Result, bail};
use crate::host::{Handle, Kept, Question, Slot};
use crate::syntax::MessageTag;
use crate::value::{self, Foreign, describe};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    System,
    User,
    Assistant,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["system", "user", "assistant"][self as usize]
    }
}

#[derive(Debug)]
pub enum Mark {
    Role(Role),
    History(Vec<Turn>),
    Media { url: Handle, media_type: Option<Handle> },
    Cache,
}

/// An entry of a history, and its role.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub role: Handle,
    pub raw: Handle,
}

impl Mark {
    fn tag(&self) -> MessageTag {
        match self {
            Self::Role(_) => MessageTag::Role,
            Self::History(_) => MessageTag::History,
            Self::Media { .. } => MessageTag::Media,
            Self::Cache => MessageTag::Cache,
        }
    }
}

impl Render {
    pub(super) fn message_tag(
        &self,
        boundary: &Boundary,
        tag: MessageTag,
        literal: bool,
        arguments: &[Value],
    ) -> Result<Value> {
        let keyword = tag.keyword();
        let mark = match (tag, self.purpose) {
            (MessageTag::Cache, _) => Mark::Cache,
            (_, Purpose::Text) => {
                bail!("`{keyword}` makes messages, which a string cannot hold; use `renderMessages`")
            }
            (_, Purpose::SystemMessage) => return Err(tag.in_system_prompt()),
            (MessageTag::Role, _) => Mark::Role(role(&arguments[0], literal)?),
            (MessageTag::History, _) => {
                Mark::History(history(boundary, &arguments[0], self.program.catalog.key("role").kept)?)
            }
            (MessageTag::Media, _) => media(boundary, &arguments[0], arguments.get(1))?,
        };
        self.pending_mark.replace(Some(mark));
        Ok(().into())
    }

    /// Puts the latest tag's mark in the output, which is `None` while that is being captured.
    pub(super) fn commit_mark(&self, output: Option<&mut Output>) -> Result<()> {
        let Some(mark) = self.pending_mark.take() else { return Ok(()) };
        let Some(output) = output else { return Err(mark.tag().captured()) };
        match mark {
            Mark::Role(Role::System) if !output.marks.is_empty() || !output.is_blank() => {
                return Err(MessageTag::late_system_role());
            }
            Mark::Media { .. } if output.is_in_system_role() => bail!("a system message cannot hold media"),
            _ if self.purpose == Purpose::Text => {}
            _ => output.mark(mark),
        }
        Ok(())
    }
}

fn role(name: &Value, literal: bool) -> Result<Role> {
    match name.as_str() {
        Some("user") => Ok(Role::User),
        Some("assistant") => Ok(Role::Assistant),
        Some("system") if literal => Ok(Role::System),
        _ => bail!(
            "a computed role must be \"user\" or \"assistant\"; \"system\" has to be written in the template"
        ),
    }
}

fn history(boundary: &Boundary, entries: &Value, role_key: Kept) -> Result<Vec<Turn>> {
    if !value::is_list(entries) && !entries.is_none() {
        bail!("`history` needs a list, not {}", describe(entries));
    }
    let turn = |entry: &Value| {
        let raw = Foreign::of(entry).map_or_else(|| boundary.store(entry), |foreign| Ok(foreign.handle))?;
        let given =
            if entry.kind() == ValueKind::Map { boundary.field(raw, role_key)? } else { Slot::Missing };
        let role = turn_role(entry, value::from_slot(boundary, given)?)?;
        Ok(Turn {
            role: if let Slot::Text(text) = given { text.handle } else { boundary.store(&role)? },
            raw,
        })
    };
    let numbered =
        |(index, entry)| turn(entry).map_err(|error: Error| error.about(&format!("history[{index}]")));
    value::items(entries)?.iter().enumerate().map(numbered).collect()
}

fn turn_role(entry: &Value, role: Value) -> Result<Value> {
    if let Some(name) = role.as_str() {
        if ["system", "developer"].iter().any(|forbidden| name.trim().eq_ignore_ascii_case(forbidden)) {
            bail!("a history cannot hold a system or developer message; put that in the system prompt");
        }
        return Ok(role);
    }
    // The items of OpenAI's Responses API that are not messages have a type and no role.
    match value::attribute(entry, "type")?.as_str().filter(|&kind| role.is_undefined() && kind != "message") {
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

fn media(boundary: &Boundary, url: &Value, media_type: Option<&Value>) -> Result<Mark> {
    // A URL object prints as its address.
    let own_text =
        Foreign::of(url).map(|object| boundary.ask(object.handle, Question::OwnText)).transpose()?;
    let url = match own_text {
        Some(Slot::Text(text)) => text.handle,
        _ if url.as_str().is_some_and(|url| !url.is_empty()) => boundary.store(url)?,
        _ => bail!("`media` needs a URL, not {}", describe(url).replace("a string", "an empty string")),
    };
    let media_type = match media_type.filter(|given| !given.is_none()) {
        Some(given) if given.as_str().is_none() => {
            bail!("a media type must be a string, not {}", describe(given))
        }
        given => given.map(|given| boundary.store(given)).transpose()?,
    };
    Ok(Mark::Media { url, media_type })
}
