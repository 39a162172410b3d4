//! A template's syntax tree, from MiniJinja's own tokenizer and parser.
//!
//! That parser has no custom tags, so [`Syntax::scan`] first respells promptree's tags as
//! statements that it knows. The other methods lead from its spans back to the file as it was
//! written.

mod chains;
mod comments;
mod jinja2;
mod lines;
mod message_tags;
mod mistakes;
mod priority;
mod respelling;
#[cfg(feature = "tools")]
mod runaway;
mod scan;
mod spans;

use std::ops::Range;

use minijinja::machinery::ast::{self, Expr, Spanned, Stmt};
use minijinja::machinery::{self, Span};
use minijinja::syntax::SyntaxConfig;

pub use message_tags::{Lifetime, MessageTag, captured};
pub use priority::priority_behind;

use crate::dialect::Dialect;
use crate::error::{Error, Result};
use crate::source::Source;
use lines::TagLines;
use respelling::{Shifts, respell};
use spans::{leftmost_operand, range_of};

/// How the end of a file is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Its one final newline is dropped.
    Inline,
    /// Unless it is empty, it ends in a newline.
    WholeLines,
}

impl Ending {
    /// The text with its end read in this way.
    pub fn apply(self, text: &str) -> String {
        let mut text = text.to_owned();
        match self {
            Self::Inline if text.ends_with('\n') => drop(text.pop()),
            Self::WholeLines if !text.is_empty() && !text.ends_with('\n') => text.push('\n'),
            _ => {}
        }
        text
    }
}

/// A template's body, ready for MiniJinja's parser, and the way back from that one's spans to the
/// file's.
pub struct Syntax<'a> {
    pub source: &'a Source,
    config: SyntaxConfig,
    /// What the parser reads: the body, with promptree's own tags spelt as statements that it
    /// knows.
    text: String,
    shifts: Shifts,
    lines: TagLines,
    /// The error for a comment that holds a `{#`, and so was probably opened by accident.
    pub stray_comment: Option<Error>,
}

impl<'a> Syntax<'a> {
    /// Finds the tags of the body that starts at `body_start`, and respells what the parser would
    /// not read.
    pub fn scan(
        source: &'a Source,
        body_start: usize,
        ending: Ending,
        dialect: Dialect,
    ) -> Result<Self> {
        let body = &source.text[body_start..];
        let mut config = SyntaxConfig::builder();
        let body = match dialect {
            Dialect::Promptree => {
                config.keep_trailing_newline(true);
                ending.apply(body)
            }
            Dialect::Jinja2(settings) => {
                config
                    .trim_blocks(settings.trim_blocks)
                    .lstrip_blocks(settings.lstrip_blocks);
                config.keep_trailing_newline(settings.keep_trailing_newline);
                body.replace('\r', "\n")
            }
        };
        let config = config.build()?;
        let in_file = |span: Range<usize>| span.start + body_start..span.end + body_start;
        let scan = scan::scan(&body, config.clone(), dialect)
            .map_err(|(error, span)| error.at(source, in_file(span)))?;
        let lines = if dialect.is_jinja2() {
            TagLines::default()
        } else {
            TagLines::find(&body, &scan.tags, body_start)
        };

        let stray_comment = comments::stray(source, body_start, &body, &scan.tags);
        let (text, shifts) = respell(&body, body_start, scan.respellings);
        Ok(Self {
            source,
            config,
            text,
            shifts,
            lines,
            stray_comment,
        })
    }

    /// The syntax tree of the body.
    pub fn parse(&self) -> Result<Stmt<'_>> {
        machinery::parse(&self.text, "", self.config.clone()).map_err(|error| {
            let (error, span) = self.explain(&error);
            error.at(self.source, self.offset(span.start)..self.offset(span.end))
        })
    }

    fn offset(&self, parsed: usize) -> usize {
        self.shifts.in_file(parsed)
    }

    /// Where a span of the parser's is in the file.
    pub fn span(&self, span: Span) -> Range<usize> {
        self.offset(span.start_offset as usize)..self.offset(span.end_offset as usize)
    }

    /// The whole of an expression. MiniJinja's spans end in the right place, but most start
    /// somewhere else.
    pub fn extent(&self, expr: &Expr) -> Range<usize> {
        let mut first = expr;
        while let Some(further_left) = leftmost_operand(first) {
            first = further_left;
        }
        self.span(first.span()).start..self.span(expr.span()).end
    }

    /// What a stretch of text prints, and where that is: all of it but what belongs to tag-only
    /// lines.
    pub fn printed<'t>(&self, raw: &Spanned<ast::EmitRaw<'t>>) -> (&'t str, Range<usize>) {
        let start = self.span(raw.span()).start;
        let kept = self.lines.keep(start..start + raw.raw.len());
        (&raw.raw[kept.start - start..kept.end - start], kept)
    }

    /// A statement that has a body, as far as its first tag goes.
    pub fn opening_tag(&self, statement: Span) -> Range<usize> {
        let start = statement.start_offset as usize;
        let tag = self.text[start..].split("%}").next().unwrap_or_default();
        self.offset(start)..self.offset(start + tag.trim_end_matches(['-', '+']).trim_end().len())
    }

    /// Whether a statement is on a line that holds only tags.
    pub fn is_on_tag_only_line(&self, statement: Span) -> bool {
        self.lines.holds(self.span(statement).start)
    }

    /// Whether a `block` tag says `scoped`, which the parser reads and forgets.
    pub fn is_scoped(&self, block: Span) -> bool {
        let after_name = self.text[block.start_offset as usize..]
            .split_ascii_whitespace()
            .nth(2);
        after_name.is_some_and(|word| word.starts_with("scoped"))
    }

    /// What `with context` or `without context` says, which the parser reads and forgets.
    pub fn context_marker(&self, statement: Span) -> Option<bool> {
        let mut words = self.text[range_of(statement)]
            .split_ascii_whitespace()
            .rev();
        // `ignore missing` may come after it.
        words.by_ref().take(3).find(|&word| word == "context")?;
        match words.next()? {
            "with" => Some(true),
            "without" => Some(false),
            _ => None,
        }
    }
}

/// The text of a string literal.
pub fn literal<'e>(expr: &'e Expr) -> Option<&'e str> {
    match expr {
        Expr::Const(constant) => constant.value.as_str(),
        _ => None,
    }
}

/// The expression in an argument of any form.
pub fn argument_value<'e, 'a>(argument: &'e ast::CallArg<'a>) -> &'e Expr<'a> {
    use ast::CallArg::{Kwarg, KwargSplat, Pos, PosSplat};
    let (Pos(expr) | Kwarg(_, expr) | PosSplat(expr) | KwargSplat(expr)) = argument;
    expr
}
