//! A forgotten quote, `}}` or `%}`. The parser reads on into the text below, and gives up far from
//! the mistake.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};

use super::Syntax;
use super::mistakes::never_closed;
use super::spans::range_of;
use crate::error::Error;

impl Syntax<'_> {
    /// What was left open, and where, if that is why the parser gave up at `stop`.
    pub(super) fn runaway(&self, stop: usize) -> Option<(Error, Range<usize>)> {
        let (mut tag, mut strings, mut read) = (None, Vec::new(), 0);
        for (token, span) in tokenize(&self.text, false, self.config.clone()).map_while(Result::ok)
        {
            let span = range_of(span);
            read = span.end;
            match token {
                _ if span.start > stop => break,
                Token::BlockStart | Token::VariableStart => {
                    (tag, strings) = (Some(span), Vec::new());
                }
                Token::BlockEnd | Token::VariableEnd if span.start < stop => tag = None,
                Token::Str(_) | Token::String(_) => strings.push(span),
                _ => {}
            }
        }
        let tag = tag?;
        // A string with no end makes no token, and the parser's place for it is the end of the
        // file.
        let stop = stop.min(self.text.len() - self.text[read..].trim_start().len());
        let (opener, closer) = if self.text[tag.clone()].starts_with("{{") {
            ("{{", "}}")
        } else {
            ("{%", "%}")
        };
        let has_run_on = |string: &&Range<usize>| runs_past(&self.text[(*string).clone()], closer);
        if let Some(&Range { start, .. }) = strings.iter().find(has_run_on) {
            return Some((never_closed("the string", "a quote"), start..start + 1));
        }
        // On the tag's own line, the parser's place is near enough and says more.
        let is_below = self.text.get(tag.end..stop)?.contains('\n');
        (is_below && closer_in(&self.text[stop..], closer).is_none()).then(|| {
            let error = never_closed(&format!("`{opener}`"), &format!("`{closer}`"));
            (error, tag)
        })
    }
}

/// Whether a string holds the end of its own tag, and goes on to another line or tag.
fn runs_past(string: &str, closer: &str) -> bool {
    closer_in(string, closer).is_some_and(|at| string[at..].contains(['\n', '{']))
}

/// Where `closer` is, outside any braces and before the next tag opens.
fn closer_in(text: &str, closer: &str) -> Option<usize> {
    let (bytes, mut depth) = (text.as_bytes(), 0_usize);
    for at in 0..bytes.len() {
        match &bytes[at..] {
            rest if depth == 0 && rest.starts_with(closer.as_bytes()) => return Some(at),
            [b'{', b'{' | b'%', ..] => return None,
            [b'{', ..] => depth += 1,
            [b'}', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
