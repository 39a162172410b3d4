//! The tags `role`, `history`, `media` and `cache`, and the errors for putting them in a wrong
//! place.

use minijinja::machinery::ast::{Call, Expr};

use crate::error::{Error, bail};

/// The tags that shape a prompt into messages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MessageTag {
    Role,
    History,
    Media,
    Cache,
}

impl MessageTag {
    const ALL: [Self; 4] = [Self::Role, Self::History, Self::Media, Self::Cache];

    /// As a template writes it.
    pub fn keyword(self) -> &'static str {
        ["role", "history", "media", "cache"][self as usize]
    }

    /// MiniJinja has no custom tags, so its parser is shown `{% do __role("user") %}`.
    pub(super) fn disguise(self) -> &'static str {
        ["do __role(", "do __history(", "do __media(", "do __cache("][self as usize]
    }

    /// The tag behind the call in a `do` statement.
    pub fn behind(call: &Call) -> Option<Self> {
        let Expr::Var(function) = &call.expr else {
            return None;
        };
        Self::named(function.id.strip_prefix("__")?)
    }

    /// The error for a system message that is not the first.
    pub fn late_system_role() -> Error {
        Error::new("`role \"system\"` must open the prompt")
            .help("move it before all text and other message tags")
    }

    /// The error for a blank last turn of the user's, without which the messages end on the
    /// assistant's.
    pub fn blank_question() -> Error {
        Error::new(
            "the user's last turn is blank, so the model would continue the assistant's message",
        )
        .help("give it text, or put the whole turn inside an `if`")
    }

    /// The error for this tag where there can be no messages.
    pub fn in_system_prompt(self) -> Error {
        Error::new(format!(
            "`{}` cannot be used in a system prompt",
            self.keyword()
        ))
        .help("move it to the prompt")
    }

    /// The one that `keyword` opens, if any.
    pub(super) fn named(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tag| tag.keyword() == keyword)
    }
}

/// The error for a tag that leaves a mark, in a place whose output becomes a string.
pub fn captured(keyword: &str) -> Error {
    let places =
        "a macro, a `set` or `filter` block, `render()`, or outside the blocks of a child template";
    Error::new(format!(
        "`{keyword}` cannot be used where the output is captured: {places}"
    ))
}

/// How long a `cache` tag asks a provider to keep what comes before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lifetime {
    /// The provider's default, which is five minutes at Anthropic.
    Short = 1,
    /// One hour.
    Hour,
}

impl Lifetime {
    /// The one that a `cache` tag's argument names.
    pub(crate) fn named(name: Option<&str>) -> Result<Self, Error> {
        match name {
            Some("5m") => Ok(Self::Short),
            Some("1h") => Ok(Self::Hour),
            _ => bail!("there is no such cache lifetime"; "write \"5m\" or \"1h\""),
        }
    }
}
