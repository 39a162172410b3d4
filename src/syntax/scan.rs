//! One pass over the tokens before parsing. It finds where the tags are, which the syntax tree does
//! not tell, and what must be respelled for the parser.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

use super::chains::Chains;
use super::jinja2::Speller;
use super::message_tags::MessageTag;
use super::priority;
use super::respelling::Respellings;
use super::spans::range_of;
use crate::dialect::Dialect;
use crate::error::Error;

/// A `{{ }}`, `{% %}` or `{# #}` in the source.
pub struct Tag {
    pub span: Range<usize>,
    /// Whether it is a `{{ }}`, and not a statement or a comment.
    pub prints: bool,
}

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
        let span = range_of(span);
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
                return Err((Error::syntax("unexpected `)`"), span));
            }
            Token::ParenClose => open_brackets -= 1,
            Token::Ident("endpriority") if at_keyword => {
                scan.respellings
                    .push((span.clone(), priority::CLOSING.into()));
            }
            Token::Ident(keyword) if at_keyword && let Some(disguise) = disguise_of(keyword) => {
                scan.respellings.push((span.clone(), disguise.into()));
                in_own_tag = true;
            }
            _ => {}
        }
        at_keyword = matches!(token, Token::BlockStart);
        last_end = span.end;
    }
    scan.note_gap(text, last_end..text.len());
    Ok(scan)
}

/// What the parser is shown for the keyword of one of promptree's own tags. It ends in a `(`.
fn disguise_of(keyword: &str) -> Option<&'static str> {
    match keyword {
        "priority" => Some(priority::OPENING),
        _ => MessageTag::named(keyword).map(MessageTag::disguise),
    }
}

impl Scan {
    /// Comments and `raw` tags make no tokens. They are what lies between tokens, apart from
    /// trimmed whitespace.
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
