//! The text of an HTML fragment.

use super::entities::push_decoded;

/// Elements that start a new line in a browser.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "address", "article",
    "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "dl", "dt", "fieldset",
    "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "main", "menu", "nav",
    "option", "pre", "section", "summary", "table", "title",
];

/// Removes tags, comments, scripts and styles, and decodes entities.
///
/// Words that only a block's tags kept apart get a newline between them, and table cells a space. As in a
/// browser, a `<` that starts no tag is text, and a tag or comment that never ends takes the rest.
pub fn strip_tags(html: &str) -> String {
    let mut text = Text::default();
    let mut rest = html;
    while let Some((before, after)) = rest.split_once('<') {
        text.push(before);
        rest = match after.as_bytes() {
            [b'!', b'-', b'-', ..] => skip_comment(after),
            [first, ..] | [b'/', first, ..] if first.is_ascii_alphabetic() => {
                let tag = Tag::read(after);
                text.separate_at(&tag);
                if tag.opens_code() {
                    skip_code(tag.rest, tag.name)
                } else {
                    tag.rest
                }
            }
            [b'!' | b'?', ..] | [b'/', _, ..] if !after.starts_with("![CDATA[") => {
                skip_past(after, ">")
            }
            _ => {
                text.push("<");
                after
            }
        };
    }
    text.push(rest);
    text.content
}

#[derive(Default)]
struct Text {
    content: String,
    /// Owed to the next piece of text, unless there is whitespace on either side already.
    gap: Option<char>,
}

impl Text {
    fn push(&mut self, html: &str) {
        if html.is_empty() {
            return;
        }
        if let Some(gap) = self.gap.take()
            && self
                .content
                .chars()
                .next_back()
                .is_some_and(|c| !c.is_whitespace())
            && !html.starts_with(char::is_whitespace)
        {
            self.content.push(gap);
        }
        push_decoded(&mut self.content, html);
    }

    fn separate_at(&mut self, tag: &Tag) {
        if tag.is("td") || tag.is("th") {
            self.gap.get_or_insert(' ');
        } else if BLOCKS.iter().any(|block| tag.is(block)) {
            self.gap = Some('\n');
        }
    }
}

struct Tag<'a> {
    name: &'a str,
    /// Neither `</a>` nor `<a/>`.
    opens: bool,
    /// What follows the `>`.
    rest: &'a str,
}

impl<'a> Tag<'a> {
    /// Reads a tag from just after its `<`.
    fn read(html: &'a str) -> Self {
        let named = html.strip_prefix('/').unwrap_or(html);
        let (name, attributes) =
            named.split_at(named.bytes().position(ends_name).unwrap_or(named.len()));
        let rest = skip_attributes(attributes).unwrap_or("");
        let opens = !html.starts_with('/') && !html[..html.len() - rest.len()].ends_with("/>");
        Self { name, opens, rest }
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn opens_code(&self) -> bool {
        self.opens && (self.is("script") || self.is("style"))
    }
}

fn ends_name(byte: u8) -> bool {
    byte == b'/' || ends_value(byte)
}

fn ends_value(byte: u8) -> bool {
    byte == b'>' || byte.is_ascii_whitespace()
}

/// What follows the `>` that ends a tag. A quote hides a `>` only if it opens a value.
fn skip_attributes(mut html: &str) -> Option<&str> {
    loop {
        let (mark, rest) =
            html[html.bytes().position(|byte| matches!(byte, b'=' | b'>'))?..].split_at(1);
        if mark == ">" {
            return Some(rest);
        }
        let value = rest.trim_ascii_start();
        html = match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split_once(quote)?.1,
            _ => &value[value.bytes().position(ends_value)?..],
        };
    }
}

/// What follows the closing tag of a script or style, inside which nothing else is a tag.
fn skip_code<'a>(mut html: &'a str, name: &str) -> &'a str {
    while !html.is_empty() {
        html = skip_past(html, "</");
        if let Some((found, rest)) = html.split_at_checked(name.len())
            && found.eq_ignore_ascii_case(name)
            && rest.bytes().next().is_some_and(ends_name)
        {
            return skip_past(rest, ">");
        }
    }
    html
}

fn skip_comment(mut html: &str) -> &str {
    while let Some((inside, rest)) = html.split_once('>') {
        if inside.ends_with("--") || inside.ends_with("--!") {
            return rest;
        }
        html = rest;
    }
    ""
}

fn skip_past<'a>(html: &'a str, end: &str) -> &'a str {
    html.split_once(end).map_or("", |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_words_apart() {
        assert_eq!(
            strip_tags("<P>one</P><p>t<b>w</b>o<br/>three</p>"),
            "one\ntwo\nthree"
        );
        assert_eq!(
            strip_tags("<tr><th>a</th><td>b</td></tr><tr><td>c</td></tr>"),
            "a b\nc"
        );
    }

    #[test]
    fn blocks_add_nothing_beside_whitespace() {
        assert_eq!(
            strip_tags("<p>one</p>\n<p>two </p><p>three</p>"),
            "one\ntwo three"
        );
    }

    #[test]
    fn drops_scripts_and_styles() {
        assert_eq!(
            strip_tags("a<script>if (x<y) '</b></scripts>'</SCRIPT >b<style>p>i{}</style>c"),
            "abc"
        );
        assert_eq!(
            strip_tags("a<script src='x'/>b</script>c<style>unclosed"),
            "abc"
        );
    }

    #[test]
    fn a_quoted_value_does_not_end_its_tag() {
        assert_eq!(strip_tags(r#"<a title="1 > 0" alt = '">'>x</a>"#), "x");
        assert_eq!(strip_tags("<a title=it's href=?q='>x</a> isn't"), "x isn't");
    }

    #[test]
    fn decoded_text_is_not_read_again() {
        assert_eq!(
            strip_tags("&lt;b&gt;&amp;lt; &am<i></i>p;"),
            "<b>&lt; &amp;"
        );
    }
}
