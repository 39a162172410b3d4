//! The common syntax errors, reworded. MiniJinja says what token it met, which is often far from
//! the mistake.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};

use super::spans::range_of;
use super::{MessageTag, Syntax};
use crate::error::{Error, Limit};

/// The statements that have an `end…` tag.
const BLOCKS: [&str; 11] = [
    "if",
    "for",
    "set",
    "macro",
    "call",
    "filter",
    "with",
    "block",
    "raw",
    "autoescape",
    "priority",
];
const OTHER_STATEMENTS: [&str; 13] = [
    "elif", "else", "include", "import", "from", "extends", "do", "break", "continue", "role",
    "history", "media", "cache",
];

/// JavaScript's operators and what Jinja writes, the longer of two that overlap first.
const OPERATORS: [(&str, &str); 8] = [
    ("&&", "and"),
    ("||", "or"),
    ("===", "=="),
    ("!==", "!="),
    ("??", "a | default(b)"),
    ("?.", "a.b | default(c)"),
    ("?", "a if condition else b"),
    ("!", "not"),
];

/// What was open when the parser gave up.
#[derive(Default)]
struct Open<'a> {
    blocks: Vec<(&'a str, Range<usize>)>,
    tag: Option<Range<usize>>,
    last_token_end: usize,
}

/// The error for a tag, a string or a comment that has no end.
pub(super) fn never_closed(subject: &str, closer: &str) -> Error {
    Error::syntax(&format!("{subject} is never closed by {closer}"))
}

/// The error for a character that a word processor puts in, and that is hard to see.
fn pasted(character: char) -> Option<Error> {
    let (reason, help) = match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("unexpected no-break space", "write a plain space"),
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => ("unexpected zero-width character", "remove it"),
        '\u{2018}'..='\u{201f}' => ("unexpected curly quote", "write a straight quote"),
        _ => return None,
    };
    Some(Error::syntax(reason).help(help))
}

impl Syntax<'_> {
    /// The parser's error in our words, and its span in the parsed text.
    #[cold]
    pub(super) fn explain(&self, error: &minijinja::Error) -> (Error, Range<usize>) {
        let (detail, span) = (
            error.detail().unwrap_or_default(),
            error.range().unwrap_or_default(),
        );
        #[cfg(feature = "tools")]
        if detail.starts_with("unexpected")
            && let Some(found) = self.runaway(span.start)
        {
            return found;
        }
        // The parser has one kind for all its errors, so only their text tells them apart.
        match self.reword(detail, span.clone()) {
            Some(reworded) => reworded,
            None if detail == "template exceeds maximum recursion limits" => {
                (Limit::Nesting.exceeded(), span)
            }
            None if detail.is_empty() => (Error::new(error.kind().to_string()), span),
            None => (Error::syntax(detail), span),
        }
    }

    /// A better reason and place for the parser's `detail` at `span`.
    fn reword(&self, detail: &str, span: Range<usize>) -> Option<(Error, Range<usize>)> {
        if let Some(keyword) = detail.strip_prefix("unknown statement ") {
            let keyword = self.as_written(keyword, span.start);
            return Some((self.misplaced(keyword, &self.open_before(span.start)), span));
        }
        match detail.strip_prefix("unexpected end of ") {
            Some(what) => self.unclosed(what, self.open_before(usize::MAX)),
            None if detail.starts_with("unexpected") => self.foreign(span),
            None => None,
        }
    }

    /// The blocks and the tag that are open at an offset.
    fn open_before(&self, end: usize) -> Open<'_> {
        let mut open = Open::default();
        let (mut at_keyword, mut may_assign) = (false, false);
        for (token, span) in tokenize(&self.text, false, self.config.clone()).map_while(Result::ok)
        {
            let span = range_of(span);
            match token {
                _ if span.start >= end => break,
                Token::BlockStart | Token::VariableStart => open.tag = Some(span.clone()),
                Token::BlockEnd | Token::VariableEnd => (open.tag, may_assign) = (None, false),
                Token::Ident(keyword) if at_keyword && BLOCKS.contains(&keyword) => {
                    let keyword = self.as_written(keyword, span.start);
                    open.blocks
                        .push((keyword, span.start..span.start + keyword.len()));
                    may_assign = keyword == "set";
                }
                Token::Ident(keyword) if at_keyword && keyword.starts_with("end") => {
                    open.blocks.pop();
                }
                // `set a = b` is no block, but `set a | f(b=c)` is.
                Token::Assign if std::mem::take(&mut may_assign) => drop(open.blocks.pop()),
                Token::Pipe => may_assign = false,
                _ => {}
            }
            at_keyword = matches!(token, Token::BlockStart);
            open.last_token_end = span.end;
        }
        open
    }

    /// The error for a keyword that the parser has no statement for at that place.
    fn misplaced(&self, keyword: &str, open: &Open) -> Error {
        let closed = keyword.strip_prefix("end").unwrap_or_default();
        let belongs_to_block = BLOCKS.contains(&closed) || matches!(keyword, "else" | "elif");
        match open.blocks.last() {
            Some((block, span)) if belongs_to_block => {
                let (line, _) = self.source.position(self.offset(span.start));
                Error::syntax(&format!(
                    "`{keyword}` does not fit the `{block}` on line {line}, which needs its {{% end{block} %}}"
                ))
            }
            None if belongs_to_block => Error::syntax(&format!("`{keyword}` is outside any block")),
            _ if MessageTag::named(closed).is_some() => {
                Error::syntax(&format!("`{closed}` has no end tag"))
                    .help(&format!("remove `{keyword}`"))
            }
            _ => {
                let ends = BLOCKS.map(|block| format!("end{block}"));
                let known = ends
                    .iter()
                    .map(String::as_str)
                    .chain(BLOCKS)
                    .chain(OTHER_STATEMENTS);
                Error::syntax(&format!("no tag is named `{keyword}`")).suggest(keyword, known)
            }
        }
    }

    /// The file ended inside `what`, so the mistake is where that starts.
    fn unclosed(&self, what: &str, mut open: Open) -> Option<(Error, Range<usize>)> {
        let unread = &self.text[open.last_token_end..];
        let at = |offset: usize, width: usize| {
            open.last_token_end + offset..open.last_token_end + offset + width
        };
        let (subject, closer, span) = match (what, open.tag) {
            ("string", _) => ("the string", "a quote", at(unread.find(['"', '\''])?, 1)),
            ("raw block", _) => ("`raw`", "{% endraw %}", at(unread.find("raw")?, 3)),
            ("comment", _) => {
                let comments_end = unread.rfind("#}").unwrap_or(0);
                (
                    "the comment",
                    "`#}`",
                    at(comments_end + unread[comments_end..].find("{#")?, 2),
                )
            }
            _ if !what.starts_with("input") => return None,
            (_, Some(tag)) if self.text[tag.clone()].starts_with("{{") => ("`{{`", "`}}`", tag),
            (_, Some(tag)) => ("`{%`", "`%}`", tag),
            (_, None) => {
                let (block, span) = open.blocks.pop()?;
                return Some((
                    Error::syntax(&format!("`{block}` is never closed by {{% end{block} %}}")),
                    span,
                ));
            }
        };
        Some((never_closed(subject, closer), span))
    }

    /// The error for syntax from another language, such as JavaScript's `&&`, or for a
    /// [`pasted`] character, if that is at `span`.
    fn foreign(&self, span: Range<usize>) -> Option<(Error, Range<usize>)> {
        let (before, after) = self.text.split_at_checked(span.start)?;
        if let Some(error) = pasted(after.chars().next()?) {
            return Some((error, span));
        }
        if before.trim_end().ends_with("else") && after.starts_with("if") {
            return Some((
                Error::syntax("Jinja has no `else if`").help("write `elif`"),
                span,
            ));
        }
        OPERATORS.iter().find_map(|(operator, jinja)| {
            let mut starts = span.start.saturating_sub(operator.len() - 1)..=span.start;
            let start = starts
                .find(|&start| self.text.as_bytes()[start..].starts_with(operator.as_bytes()))?;
            let is_not_equal = *operator == "!" && after.starts_with("!=");
            (!is_not_equal).then(|| {
                let note = match *operator {
                    "?." => ", as `default` covers the whole path",
                    _ => "",
                };
                (
                    Error::syntax(&format!("Jinja has no `{operator}`"))
                        .help(&format!("write `{jinja}`{note}")),
                    start..start + operator.len(),
                )
            })
        })
    }
}
