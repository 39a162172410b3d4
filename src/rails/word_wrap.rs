//! Breaking long lines at whitespace.

use super::ArgumentError;
use super::whitespace::is_ascii_space;

/// The options of [`word_wrap`].
#[derive(Clone, Copy, Debug)]
pub struct WrapOptions<'a> {
    pub line_width: usize,
    /// Ends each line but the last, and so replaces the text's own newlines too.
    pub break_sequence: &'a str,
}

impl Default for WrapOptions<'_> {
    fn default() -> Self {
        Self {
            line_width: 80,
            break_sequence: "\n",
        }
    }
}

/// Wraps `text` without splitting a word, and drops its final newlines. A width of 0 is refused.
///
/// The result holds up to one break sequence per whitespace character, so it can dwarf the
/// arguments.
pub fn word_wrap(text: &str, options: &WrapOptions) -> Result<String, ArgumentError> {
    if options.line_width == 0 {
        return Err(ArgumentError::LineWidth);
    }
    let mut wrapped = String::with_capacity(text.len());
    for (index, mut line) in text.trim_end_matches('\n').split('\n').enumerate() {
        if index > 0 {
            wrapped.push_str(options.break_sequence);
        }
        while let Some(end) = break_point(line, options.line_width) {
            wrapped.push_str(&line[..end]);
            line = line[end..].trim_start_matches(is_ascii_space);
            if !line.is_empty() {
                wrapped.push_str(options.break_sequence);
            }
        }
        wrapped.push_str(line);
    }
    // Rails ends with `chomp(break_sequence)`, for which "\n" stands for "\r\n" too.
    if options.break_sequence == "\n" && wrapped.ends_with('\r') {
        wrapped.pop();
    }
    Ok(wrapped)
}

/// Where to break a line that is too long: at the last space that fits, or else at the first.
fn break_point(line: &str, width: usize) -> Option<usize> {
    let mut last_space = None;
    for (column, (offset, c)) in line.char_indices().enumerate().skip(1) {
        if is_ascii_space(c) {
            last_space = Some(offset);
        }
        if column >= width && last_space.is_some() {
            return last_space;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_a_width_of_zero() {
        let options = WrapOptions {
            line_width: 0,
            ..Default::default()
        };
        assert_eq!(word_wrap("a b", &options), Err(ArgumentError::LineWidth));
    }

    #[test]
    fn keeps_backslashes_in_the_break_sequence() {
        let options = WrapOptions {
            line_width: 1,
            break_sequence: r"\1",
        };
        assert_eq!(word_wrap("a b", &options).unwrap(), r"a\1b");
    }
}
