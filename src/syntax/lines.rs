//! Lines that hold only `{% tags %}` and `{# comments #}`. They disappear, indentation and newline
//! included.

use std::ops::Range;

use super::scan::Tag;

/// Those lines, in order, as offsets in the file. A tag that spans lines joins them into one.
#[derive(Default)]
pub struct TagLines(Vec<Range<usize>>);

impl TagLines {
    /// Finds them in `text`, which starts at `offset` in the file.
    pub fn find(text: &str, tags: &[Tag], offset: usize) -> Self {
        let bytes = text.as_bytes();
        let are_adjacent =
            |left: &Tag, right: &Tag| bytes[left.span.end..right.span.start].iter().all(is_space);
        let lines = tags
            .chunk_by(are_adjacent)
            .filter(|row| !row.iter().any(|tag| tag.prints))
            .filter_map(|row| line_around(bytes, row[0].span.start, row[row.len() - 1].span.end))
            .map(|line| offset + line.start..offset + line.end);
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

/// What disappears with the tags from `first` to `last`, if their line holds nothing else.
fn line_around(text: &[u8], first: usize, last: usize) -> Option<Range<usize>> {
    let start = first
        - text[..first]
            .iter()
            .rev()
            .take_while(|it| is_space(it))
            .count();
    let end = last + text[last..].iter().take_while(|it| is_space(it)).count();
    let starts_line = start == 0 || text[start - 1] == b'\n';
    let ends_line = text.get(end).is_none_or(|&byte| byte == b'\n');
    // As in Jinja, `{%+` and `+%}` ask to keep the whitespace beside them.
    let start = if text[first + 2] == b'+' {
        first
    } else {
        start
    };
    let end = if text[last - 3] == b'+' {
        last
    } else {
        end + 1
    };
    (starts_line && ends_line).then_some(start..end)
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
