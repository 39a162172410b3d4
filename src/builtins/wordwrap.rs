//! The `wordwrap` filter, which breaks lines where Python's `textwrap` does, and `wordcount`.

use minijinja::Value;

use super::args::Args;
use crate::context::budget::{charge, charge_growth};
use crate::error::{Result, bail};
use crate::limits::BYTES_PER_STEP;
use crate::python::format::append;
use crate::python::letters::is_letter_or_number;
use crate::python::whitespace::{self, is_space};

fn is_word(c: char) -> bool {
    is_letter_or_number(c) || c == '_'
}

/// Whether a chunk is all spaces. It counts steps, as a long chunk is tested for each of its lines.
fn is_blank(chunk: &[char]) -> Result<bool> {
    let spaces = chunk.iter().take_while(|&&c| is_space(c)).count();
    charge(spaces / BYTES_PER_STEP).map(|()| spaces == chunk.len())
}

/// A word is a run of letters, numbers and underscores.
pub fn wordcount(args: &Args) -> Result<Value> {
    let text = args.subject_text()?;
    let words = text.split(|c| !is_word(c)).filter(|word| !word.is_empty());
    Ok(words.count().into())
}

/// Fills each of the subject's lines to `width`.
pub fn wordwrap(args: &Args) -> Result<Value> {
    let text = super::strings::string(args.subject()?)?;
    let newline = args.text("wrapstring")?;
    let wrapper = Wrapper {
        width: args.count("width")?.unwrap_or(79),
        breaks_words: args.flag("break_long_words")? != Some(false),
        breaks_hyphens: args.flag("break_on_hyphens")? != Some(false),
        newline: newline.as_deref().unwrap_or("\n"),
    };
    if wrapper.width == 0 {
        bail!("`width` must be at least 1");
    }
    charge_growth(text.len(), text.len() * size_of::<char>())?;
    let mut out = String::new();
    for (index, paragraph) in whitespace::lines(text, false).enumerate() {
        append(&mut out, if index > 0 { wrapper.newline } else { "" })?;
        wrapper.wrap(&mut out, &paragraph.chars().collect::<Vec<_>>())?;
    }
    Ok(out.into())
}

struct Wrapper<'a> {
    width: usize,
    breaks_words: bool,
    breaks_hyphens: bool,
    newline: &'a str,
}

impl Wrapper<'_> {
    /// Lines are filled with chunks: runs of spaces, words, and the parts of hyphenated words.
    fn wrap(&self, out: &mut String, text: &[char]) -> Result<()> {
        let chunk_at = |start| start..self.chunk_end(text, start);
        let (mut chunk, mut is_first) = (chunk_at(0), true);
        while chunk.start < text.len() {
            if !is_first && is_blank(&text[chunk.clone()])? {
                chunk = chunk_at(chunk.end);
            }
            let start = chunk.start;
            let mut last = start..start;
            while !chunk.is_empty() && chunk.end - start <= self.width {
                (last, chunk) = (chunk.clone(), chunk_at(chunk.end));
            }
            if chunk.len() > self.width && self.breaks_words {
                let taken = self.break_in(&text[chunk.start..start + self.width]);
                last = chunk.start..chunk.start + taken;
                chunk.start = last.end;
            } else if chunk.len() > self.width && last.is_empty() {
                (last, chunk) = (chunk.clone(), chunk_at(chunk.end));
            }
            let ends_blank = is_blank(&text[last.clone()])?;
            let line = &text[start..if ends_blank { last.start } else { last.end }];
            if !line.is_empty() {
                append(out, if is_first { "" } else { self.newline })?;
                is_first = false;
                line.iter().for_each(|&c| out.push(c));
            }
        }
        Ok(())
    }

    /// How much to take of the start of a long word, which fills the rest of a line.
    fn break_in(&self, start: &[char]) -> usize {
        let hyphen = start.iter().rposition(|&c| c == '-');
        let useful = |&at: &usize| self.breaks_hyphens && start[..at].iter().any(|&c| c != '-');
        hyphen.filter(useful).map_or(start.len(), |at| at + 1)
    }

    /// Where the chunk that begins at `start` ends.
    fn chunk_end(&self, text: &[char], start: usize) -> usize {
        let is = |at: usize, test: fn(char) -> bool| text.get(at).is_some_and(|&c| test(c));
        let space = |at| is(at, |c| c == ' ' || c == '\t');
        let hyphen = |at| is(at, |c| c == '-');
        let letter = |at| is(at, |c| is_word(c) && !c.is_numeric());
        // Two or more hyphens between words.
        let dash_end = |at: usize| {
            let after_word = is(at.wrapping_sub(1), |c| is_word(c) || "!\"'&.,?".contains(c));
            let end = (at..).find(|&end| !(after_word && hyphen(end)))?;
            (end >= at + 2 && is(end, is_word)).then_some(end)
        };
        // A hyphen with two letters on each side, which may have another hyphen between them.
        let after_hyphen = |at: usize| {
            let back = |count| at.wrapping_sub(count);
            at >= start + 2
                && hyphen(back(1))
                && letter(back(2))
                && (letter(back(3)) || (hyphen(back(3)) && letter(back(4))))
                && letter(at)
                && letter(at + 1 + usize::from(hyphen(at + 1)))
        };
        let splits = self.breaks_hyphens && !space(start);
        let ends = |&at: &usize| {
            space(at) != space(start) || (splits && (after_hyphen(at) || dash_end(at).is_some()))
        };
        dash_end(start)
            .filter(|_| splits)
            .or_else(|| (start + 1..text.len()).find(ends))
            .unwrap_or(text.len())
    }
}
