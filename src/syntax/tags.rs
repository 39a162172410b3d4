//! One pass over the tokens, for what the syntax tree does not tell: where the tags are.

use std::borrow::Cow;
use std::ops::Range;

use minijinja::machinery::ast::{Call, Expr};
use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

use super::chains::Chains;
use super::jinja2::Speller;
use super::priority;
use crate::dialect::Dialect;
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
    fn disguise(self) -> &'static str {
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

    /// The error for a blank last turn of the user's, without which the messages end on the assistant's.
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

/// A `{{ }}`, `{% %}` or `{# #}` in the source.
pub struct Tag {
    pub span: Range<usize>,
    /// Whether it is a `{{ }}`, and not a statement or a comment.
    pub prints: bool,
}

/// What to replace before parsing, in order.
pub type Respellings = Vec<(Range<usize>, Cow<'static, str>)>;

/// What one pass of the lexer finds.
#[derive(Default)]
pub struct Scan {
    pub tags: Vec<Tag>,
    pub respellings: Respellings,
}

/// Lexes a template for its tags, and for what must be respelled before it is parsed.
pub fn scan(
    text: &str,
    config: SyntaxConfig,
    dialect: Dialect,
) -> Result<Scan, (Error, Range<usize>)> {
    let mut scan = Scan::default();
    let mut chains = Chains::default();
    let mut speller = dialect.is_jinja2().then(Speller::default);
    let (mut open_tag, mut last_end) = (None, 0);
    let (mut at_keyword, mut in_own_tag) = (false, false);
    let mut open_brackets = 0;

    for token in tokenize(text, false, config) {
        // The parser will meet the same error, unless it finds an earlier one.
        let Ok((token, span)) = token else {
            return Ok(scan);
        };
        let span = span.start_offset as usize..span.end_offset as usize;
        chains
            .see(&token, at_keyword)
            .map_err(|error| (error, span.clone()))?;
        if let Some(speller) = &mut speller {
            speller
                .see(text, &token, span.clone(), &mut scan.respellings)
                .map_err(|error| (error, span.clone()))?;
        }
        if open_tag.is_none() {
            scan.note_gap(text, last_end..span.start);
        }
        match token {
            Token::BlockStart | Token::VariableStart => open_tag = Some(span.start),
            Token::BlockEnd | Token::VariableEnd => {
                let prints = matches!(token, Token::VariableEnd);
                scan.tags.push(Tag {
                    span: open_tag.take().unwrap_or(span.start)..span.end,
                    prints,
                });
                if std::mem::take(&mut in_own_tag) {
                    scan.respellings.push((last_end..last_end, ")".into()));
                }
            }
            Token::ParenOpen => open_brackets += 1,
            // It would close the bracket of the disguise, and the parser would find nothing wrong.
            Token::ParenClose if in_own_tag && open_brackets == 0 => {
                return Err((Error::new("syntax error: unexpected `)`"), span));
            }
            Token::ParenClose => open_brackets -= 1,
            Token::Ident("priority") if at_keyword => {
                scan.respellings
                    .push((span.clone(), priority::OPENING.into()));
                in_own_tag = true;
            }
            Token::Ident("endpriority") if at_keyword => {
                scan.respellings
                    .push((span.clone(), priority::CLOSING.into()));
            }
            Token::Ident(keyword) if at_keyword => {
                if let Some(tag) = MessageTag::named(keyword) {
                    scan.respellings.push((span.clone(), tag.disguise().into()));
                    in_own_tag = true;
                }
            }
            _ => {}
        }
        at_keyword = matches!(token, Token::BlockStart);
        last_end = span.end;
    }
    scan.note_gap(text, last_end..text.len());
    Ok(scan)
}

impl Scan {
    /// Comments and `raw` tags make no tokens. They are what lies between tokens, apart from trimmed whitespace.
    fn note_gap(&mut self, text: &str, gap: Range<usize>) {
        let skipped = text[gap.clone()].trim_start();
        if !skipped.is_empty() {
            let start = gap.end - skipped.len();
            self.tags.push(Tag {
                span: start..start + skipped.trim_end().len(),
                prints: false,
            });
        }
    }
}
