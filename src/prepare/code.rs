//! Prepared source as it is written, with the way back from its spans to the template's.

use std::fmt::Write;
use std::ops::Range;

use minijinja::Value;

/// The filter that runs a site. The site's number is its last positional argument.
pub const FILTER: &str = "_";
/// The same for calls with keyword arguments, which MiniJinja passes at a higher price.
pub const FILTER_WITH_KEYWORDS: &str = "__";

/// All on one line, because MiniJinja keeps an instruction's span only if it is on the line where it started.
#[derive(Default)]
pub struct Code {
    pub text: String,
    /// For what MiniJinja evaluates itself: a span here and the span in the file. Inner ones come first.
    origins: Vec<(Range<usize>, Range<usize>)>,
}

impl Code {
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn number(&mut self, number: usize) {
        write!(self.text, "{number}").ok();
    }

    pub(super) fn constant(&mut self, value: &Value) {
        match (value.as_str(), crate::value::as_float(value)) {
            (Some(text), _) => {
                self.text.push('"');
                for c in text.chars() {
                    match c {
                        '"' | '\\' | '\n' | '\r' => self.text.extend(c.escape_default()),
                        _ => self.text.push(c),
                    }
                }
                self.text.push('"');
            }
            (_, Some(f64::INFINITY)) => self.push("1e999"),
            (_, Some(f64::NEG_INFINITY)) => self.push("(-1e999)"),
            (_, Some(number)) if number.is_sign_negative() => _ = write!(self.text, "({value:?})"),
            _ => _ = write!(self.text, "{value:?}"),
        }
    }

    pub(super) fn append(&mut self, more: Self) {
        let shift = self.text.len();
        self.text.push_str(&more.text);
        self.origins.extend(
            more.origins.into_iter().map(|(span, origin)| (span.start + shift..span.end + shift, origin)),
        );
    }

    pub(super) fn position(&self) -> usize {
        self.text.len()
    }

    /// Notes that what was written since `start` stands for `origin`.
    pub(super) fn map(&mut self, start: usize, origin: Range<usize>) {
        self.origins.push((start..self.text.len(), origin));
    }

    /// Adds text at an earlier position, for what is known only once a body has been written.
    pub(super) fn insert(&mut self, at: usize, text: &str) {
        self.text.insert_str(at, text);
        for (span, _) in self.origins.iter_mut().rev().take_while(|(span, _)| span.end > at) {
            span.start += if span.start >= at { text.len() } else { 0 };
            span.end += text.len();
        }
    }

    /// The innermost part of the file that `span` came from.
    pub fn origin(&self, span: Range<usize>) -> Option<Range<usize>> {
        let holds = |outer: &Range<usize>| outer.start <= span.start && span.end <= outer.end;
        self.origins.iter().find(|(written, _)| holds(written)).map(|(_, origin)| origin.clone())
    }
}
