//! Respelling what MiniJinja's parser refuses or misreads in a Jinja2 template: tuples without
//! brackets, a unary `+`, some statements, escapes, and the whitespace around `raw`.

use std::ops::Range;

use minijinja::machinery::Token;

use super::respelling::Respellings;
use crate::error::{Error, Result, bail};

/// Follows the tokens, to respell what Jinja2 accepts and MiniJinja's parser does not.
#[derive(Default)]
pub struct Speller<'a> {
    /// The word that opens the current tag, or `{{`.
    keyword: &'a str,
    /// The text of the previous token.
    previous: &'a str,
    previous_span: Range<usize>,
    /// How many brackets are open.
    depth: usize,
    /// Whether the previous token ends an operand, so that a `+` after it adds.
    after_operand: bool,
    /// Where an expression starts that may be a tuple without brackets, and which respelling would
    /// open it.
    tuple_start: Option<(usize, usize)>,
    in_tuple: bool,
}

impl<'a> Speller<'a> {
    /// Takes the next token, and adds any respelling that it calls for to `out`.
    pub fn see(
        &mut self,
        text: &'a str,
        token: &Token,
        span: Range<usize>,
        out: &mut Respellings,
    ) -> Result<()> {
        let word = &text[span.clone()];
        let before = self.previous_span.end..self.previous_span.end;
        if matches!(token, Token::BlockEnd | Token::VariableEnd) || self.ends_loop_items(word) {
            // Jinja2 allows Python's colon, as in `{% if a: %}`.
            if self.previous == ":" && matches!(token, Token::BlockEnd) {
                out.push((self.previous_span.clone(), "".into()));
            }
            self.tuple_start = None;
            if std::mem::take(&mut self.in_tuple) {
                out.push((before.clone(), ")".into()));
            }
        }
        match token {
            Token::TemplateData(raw) => {
                refuse_separators(text, raw, &span)?;
                keep_raw_whitespace(text, before.start, raw, span.clone(), out)
            }
            Token::String(_) => escapes(word, span.start, out)?,
            Token::BlockStart => self.keyword = "",
            Token::VariableStart => {
                (self.keyword, self.tuple_start) = ("{{", Some((span.end, out.len())))
            }
            Token::BlockEnd if self.keyword == "print" => out.push((before, " }}{% endif".into())),
            Token::Ident(_) if self.keyword.is_empty() => {
                self.keyword = word;
                out.extend(statement(word).map(|spelling| (span.clone(), spelling.into())));
            }
            Token::Ident("in")
                if self.keyword == "for" && self.tuple_start.is_none() && self.depth == 0 =>
            {
                self.tuple_start = Some((span.end, out.len()));
            }
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => self.depth += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => {
                self.depth = self.depth.saturating_sub(1)
            }
            Token::Comma if self.depth == 0 && self.keyword == "print" => {
                out.push((span.clone(), " }}{{ ".into()))
            }
            Token::Comma
                if self.depth == 0
                    && !self.in_tuple
                    && let Some((at, index)) = self.tuple_start =>
            {
                out.insert(index, (at..at, " (".into()));
                self.in_tuple = true;
            }
            // Two negations stand in for the unary `+`.
            Token::Plus if !self.after_operand => out.push((span.clone(), " --".into())),
            _ => {}
        }
        self.after_operand = self.ends_operand(token, word);
        (self.previous, self.previous_span) = (word, span);
        Ok(())
    }

    /// Whether `word` is the first after the items of a `for`.
    fn ends_loop_items(&self, word: &str) -> bool {
        self.keyword == "for"
            && self.depth == 0
            && self.after_operand
            && matches!(word, "if" | "recursive")
    }

    fn ends_operand(&self, token: &Token, word: &str) -> bool {
        match token {
            Token::Ident(_) if self.previous == "." => true,
            Token::Ident(_) if self.previous.starts_with("{%") => false,
            Token::Ident("and" | "or" | "not" | "in" | "if" | "elif" | "else") => false,
            Token::Ident(_)
            | Token::Str(_)
            | Token::String(_)
            | Token::Int(_)
            | Token::Int128(_)
            | Token::Float(_) => true,
            _ => matches!(word, ")" | "]" | "}"),
        }
    }
}

/// What the parser is shown for a keyword that it lacks or reads differently.
fn statement(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "print" => "if true %}{{ ",
        // MiniJinja's `do` takes only a call.
        "do" => "set __done =",
        // Hugging Face marks the assistant's text with these, for training.
        "generation" => "with",
        "endgeneration" => "endwith",
        _ => return None,
    })
}

/// A `-` in a tag strips U+001C to U+001F in Jinja2, and MiniJinja's lexer would leave them in the
/// prompt.
fn refuse_separators(text: &str, raw: &str, span: &Range<usize>) -> Result<()> {
    let is_separator = |c| matches!(c, '\u{1c}'..='\u{1f}');
    let follows_a_dash = || {
        matches!(
            text[..span.start].trim_end().as_bytes(),
            [.., b'-', b'%' | b'}' | b'#', b'}']
        )
    };
    let precedes_a_dash = || {
        matches!(
            text[span.end..].trim_start().as_bytes(),
            [b'{', b'%' | b'{' | b'#', b'-', ..]
        )
    };
    if (raw.starts_with(is_separator) && follows_a_dash())
        || (raw.ends_with(is_separator) && precedes_a_dash())
    {
        bail!("a tag's `-` cannot strip U+001C to U+001F"; "remove that character");
    }
    Ok(())
}

/// Jinja2 keeps the newline after `{% raw %}`, and the spaces before an `{% endraw %}` on the same
/// line. These tags make no tokens, so the first shows only at the end of the gap before the text.
fn keep_raw_whitespace(
    text: &str,
    gap_start: usize,
    raw: &str,
    span: Range<usize>,
    out: &mut Respellings,
) {
    let Some(tag) = text[gap_start..span.start]
        .trim_end_matches('\n')
        .strip_suffix("%}")
    else {
        return;
    };
    if !tag.trim_end().ends_with("raw") || tag.trim_end().ends_with("endraw") {
        return;
    }
    let tag_end = gap_start + tag.len();
    out.push((tag_end..tag_end, "+".into()));
    let end_tag = text[span.end..]
        .trim_start()
        .strip_prefix("{%")
        .filter(|rest| !rest.starts_with(['+', '-']));
    if let Some(rest) = end_tag.filter(|_| raw.is_empty() && span.start == tag_end + 2) {
        let at = text.len() - rest.len();
        out.push((at..at, "+".into()));
    }
}

/// Respells the escapes that MiniJinja and Python read differently, in the string literal at
/// `offset`.
fn escapes(literal: &str, offset: usize, out: &mut Respellings) -> Result<()> {
    let mut chars = literal.char_indices();
    while let Some((at, _)) = chars.find(|&(_, c)| c == '\\') {
        let (length, spelling) = match chars.next().map(|(_, c)| c) {
            Some('/') => (2, r"\\/".into()),
            Some('a') => (2, r"\x07".into()),
            Some('v') => (2, r"\x0b".into()),
            Some('\n') => (2, "".into()),
            Some('U') => {
                let code = literal
                    .get(at + 2..at + 10)
                    .and_then(|digits| u32::from_str_radix(digits, 16).ok());
                match code.and_then(char::from_u32) {
                    Some(c) if c.is_ascii() => (8, r"\x".into()),
                    Some(c) => (10, c.to_string().into()),
                    None => {
                        return Err(Error::syntax(
                            "`\\U` needs the eight hexadecimal digits of a character",
                        ));
                    }
                }
            }
            Some('N') => bail!("`\\N{{name}}` is not supported"; "write the character itself"),
            // Jinja2 first rewrites a character beyond ASCII as an escape. A backslash before it
            // then escapes the new backslash, so `\é` gives the text `\xe9`.
            Some(c @ '\u{80}'..='\u{ff}') => {
                (1 + c.len_utf8(), format!(r"\\x{:02x}", c as u32).into())
            }
            Some(c @ '\u{100}'..='\u{ffff}') => {
                (1 + c.len_utf8(), format!(r"\\u{:04x}", c as u32).into())
            }
            Some(c @ '\u{10000}'..) => (1 + c.len_utf8(), format!(r"\\U{:08x}", c as u32).into()),
            _ => continue,
        };
        out.push((offset + at..offset + at + length, spelling));
    }
    Ok(())
}
