//! Lines that hold only `{% tags %}` and `{# comments #}`. They disappear, indentation and newline included.

use std::ops::Range;

use super::tags::Tag;

/// Those lines, in order, as offsets in the file. A tag that spans lines joins them into one.
#[derive(Default)]
pub struct TagLines(Vec<Range<usize>>);

impl TagLines {
    /// `text` starts at `offset` in the file.
    pub fn find(text: &str, tags: &[Tag], offset: usize) -> Self {
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t');
        let bytes = text.as_bytes();
        let same_line =
            |left: &Tag, right: &Tag| bytes[left.span.end..right.span.start].iter().all(is_space);

        let lines = tags
            .chunk_by(same_line)
            .filter(|row| !row.iter().any(|tag| tag.prints))
            .filter_map(|row| {
                let (first, last) = (row[0].span.start, row[row.len() - 1].span.end);
                let start = first
                    - bytes[..first]
                        .iter()
                        .rev()
                        .take_while(|byte| is_space(byte))
                        .count();
                let end = last
                    + bytes[last..]
                        .iter()
                        .take_while(|byte| is_space(byte))
                        .count();
                let alone = (start == 0 || bytes[start - 1] == b'\n')
                    && bytes.get(end).is_none_or(|&byte| byte == b'\n');
                // As in Jinja, `{%+` and `+%}` ask to keep the whitespace beside them.
                let start = if bytes[first + 2] == b'+' {
                    first
                } else {
                    start
                };
                let end = if bytes[last - 3] == b'+' {
                    last
                } else {
                    end + 1
                };
                alone.then_some(offset + start..offset + end)
            });
        Self(lines.collect())
    }

    fn line_at(&self, offset: usize) -> Option<&Range<usize>> {
        self.0
            .get(self.0.partition_point(|line| line.end <= offset))
            .filter(|line| line.contains(&offset))
    }

    /// Whether `offset` is on one of these lines.
    pub fn holds(&self, offset: usize) -> bool {
        self.line_at(offset).is_some()
    }

    /// What remains of the text between two tags. Only its two ends can share a line with a tag.
    pub fn keep(&self, text: Range<usize>) -> Range<usize> {
        let start = self
            .line_at(text.start)
            .map_or(text.start, |line| line.end.min(text.end));
        let last = text.end.checked_sub(1).and_then(|last| self.line_at(last));
        start..last.map_or(text.end, |line| line.start.max(start))
    }
}
