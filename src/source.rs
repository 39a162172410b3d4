//! A file's text, and places in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

/// How many characters an excerpt shows on each side of the fault.
const EXCERPT_REACH: usize = 60;

/// The text of one file.
#[derive(Debug)]
pub struct Source {
    pub path: Rc<str>,
    /// Which of the library's roots holds it.
    pub root: i32,
    pub text: String,
    line_starts: OnceCell<Vec<usize>>,
}

/// A place in a file. Lines and columns count from 1, columns in UTF-16 code units as editors do.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    pub path: String,
    /// Which of the library's roots holds the file.
    pub root: i32,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// Where an error is.
#[derive(Debug, Clone, PartialEq)]
pub struct Location {
    pub span: Span,
    /// The source line, and a line of carets under it.
    pub excerpt: String,
}

impl Source {
    /// Takes a file as it was saved: its BOM goes and CRLF becomes LF.
    pub fn new(path: Rc<str>, root: i32, mut text: String) -> Self {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n");
        }
        Self {
            path,
            root,
            text,
            line_starts: OnceCell::new(),
        }
    }

    /// The text of `span`, shortened to fit in one line of a message.
    pub fn quote(&self, span: Range<usize>) -> String {
        let text = &self.text[self.clamp(span)];
        let shown: String = text
            .chars()
            .take_while(|&c| c != '\n')
            .take(EXCERPT_REACH)
            .collect();
        if shown.len() < text.len() {
            shown + "…"
        } else {
            shown
        }
    }

    /// [`Self::quote`] with an expression's opening brackets, which MiniJinja's spans leave out.
    pub fn quote_expression(&self, span: Range<usize>) -> String {
        let Range { mut start, end } = self.clamp(span);
        let count = |bracket| {
            self.text[start..end]
                .bytes()
                .filter(|&byte| byte == bracket)
                .count()
        };
        for _ in count(b'(')..count(b')') {
            start = self.text[..start]
                .trim_ascii_end()
                .strip_suffix('(')
                .map_or(start, str::len);
        }
        self.quote(start..end)
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let (line, start) = self.line_at(offset);
        (line, self.text[start..offset].encode_utf16().count() + 1)
    }

    /// The lines and columns of a range of bytes.
    pub fn span(&self, range: Range<usize>) -> Span {
        let range = self.clamp(range);
        let (line, column) = self.position(range.start);
        let (end_line, end_column) = self.position(range.end);
        Span {
            path: self.path.to_string(),
            root: self.root,
            line,
            column,
            end_line,
            end_column,
        }
    }

    /// The [span](Self::span) of a range of bytes, with an excerpt.
    pub fn locate(&self, range: Range<usize>) -> Location {
        Location {
            span: self.span(range.clone()),
            excerpt: self.excerpt(self.clamp(range)),
        }
    }

    /// Makes a span safe to slice with. MiniJinja's can end past the text, or inside a character.
    pub fn clamp(&self, span: Range<usize>) -> Range<usize> {
        let start = self.text.floor_char_boundary(span.start);
        let end = span.end.clamp(start, self.text.len());
        start..self.text.ceil_char_boundary(end)
    }

    /// The byte offset that is `chars` characters into a line.
    pub fn offset_of(&self, line: usize, chars: usize) -> usize {
        let start = self.line_starts().get(line - 1).copied();
        self.skip_characters(start.unwrap_or(self.text.len()), chars)
    }

    /// The byte offset that is `chars` characters after `start`.
    pub fn skip_characters(&self, start: usize, chars: usize) -> usize {
        self.text[start..]
            .char_indices()
            .nth(chars)
            .map_or(self.text.len(), |(at, _)| start + at)
    }

    fn line_starts(&self) -> &[usize] {
        let after_newlines = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts
            .get_or_init(|| [0].into_iter().chain(after_newlines()).collect())
    }

    /// The number of the line that holds `offset`, and where that line starts.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        (line, self.line_starts()[line - 1])
    }

    fn excerpt(&self, span: Range<usize>) -> String {
        let (line, line_start) = self.line_at(span.start);
        let before = &self.text[line_start..span.start];
        let before = match before.char_indices().nth_back(EXCERPT_REACH) {
            Some((cut, _)) => format!("…{}", &before[cut..]),
            None => before.to_owned(),
        };
        let line_end = self.text[span.start..]
            .find('\n')
            .map_or(self.text.len(), |at| span.start + at);
        let after = self.quote(span.start..line_end);
        let marked = self.quote(span.start..span.end.min(line_end));
        let carets = "^".repeat(marked.chars().count().max(1));
        let indent: String = before
            .chars()
            .map(|c| if c == '\t' { c } else { ' ' })
            .collect();
        let gutter = " ".repeat(line.to_string().len());
        format!("  {line} | {before}{after}\n  {gutter} | {indent}{carets}")
    }
}
