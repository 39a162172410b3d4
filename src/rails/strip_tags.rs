//! The text of an HTML fragment.

use rustc_hash::FxHashSet;

use super::entities::push_decoded;

/// Elements that start a new line in a browser.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "address", "article",
    "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "dl", "dt", "fieldset",
    "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "main", "menu", "nav",
    "option", "pre", "section", "summary", "table", "title",
];

/// The other elements that a fragment may hold with no closing tag and no attribute.
#[rustfmt::skip]
const INLINE: &[&str] = &[
    "a", "b", "i", "s", "u", "em", "strong", "span", "code", "font", "small", "sub", "sup", "img", "input",
    "wbr", "td", "th", "tbody", "thead", "html", "head", "video", "audio", "iframe",
];

/// Removes tags, comments, scripts and styles, and decodes entities.
///
/// Words that only a block's tags kept apart get a newline between them, and table cells a space. A
/// `<` is text unless it starts a tag or a comment that also ends, so `a<b` loses nothing. A tag
/// that is never closed must be surely HTML, so `List<String>`, `a<b and c>d` and `my <script> tag`
/// stay too.
pub fn strip_tags(html: &str) -> String {
    let mut text = Text::default();
    let mut rest = html;
    // How far from the end the last `>` and the last end of a comment are. Searching anew from each
    // `<` for an end that never comes would take quadratic time.
    let from_end = |end| html.rfind(end).map_or(usize::MAX, |at| html.len() - at);
    let (last_tag_end, last_comment_end) = (from_end(">"), from_end("-->").min(from_end("--!>")));
    let mut closed = FxHashSet::default();
    for tag in html.split("</").skip(1) {
        closed.insert(name_at(tag).to_ascii_lowercase());
    }
    while let Some((before, after)) = rest.split_once('<') {
        text.push(before);
        let skipped = match after.as_bytes() {
            [b'!', b'-', b'-', ..] if after.len() >= last_comment_end => Ok(skip_comment(after)),
            [first, ..] | [b'/', first, ..] if first.is_ascii_alphabetic() => {
                skip_tag(after, &closed, &mut text)
            }
            [b'!' | b'?', b'a'..=b'z' | b'A'..=b'Z' | b'[', ..]
                if after.len() >= last_tag_end && !after.starts_with("![CDATA[") =>
            {
                Ok(skip_past(after, ">"))
            }
            _ => Err(after),
        };
        rest = skipped.unwrap_or_else(|unread| {
            // It was no markup, so the `<` and what has been read after it are text.
            text.push(&rest[before.len()..rest.len() - unread.len()]);
            unread
        });
    }
    text.push(rest);
    text.content
}

/// What follows the tag whose `<` comes just before `html`. If it is no tag, the error holds what
/// has not been read. `closed` are the names of all closing tags, in lower case.
fn skip_tag<'a>(
    html: &'a str,
    closed: &FxHashSet<String>,
    text: &mut Text,
) -> Result<&'a str, &'a str> {
    let tag = Tag::read(html)?;
    // In a text that has markup, a script with no end was cut off. In prose it is a word.
    if tag.opens_code() && !closed.is_empty() {
        return Ok(skip_code(tag.rest, tag.name));
    }
    if !tag.is_surely_html() && !closed.contains(&tag.name.to_ascii_lowercase()) {
        return Err(tag.rest);
    }
    text.separate_at(&tag);
    Ok(tag.rest)
}

/// The text that has been found so far.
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
    /// What stands between the name and the `>`.
    attributes: &'a str,
    /// What follows the `>`.
    rest: &'a str,
}

impl<'a> Tag<'a> {
    /// Reads a tag from just after its `<`. If it is none, the error holds what has not been read.
    fn read(html: &'a str) -> Result<Self, &'a str> {
        let named = html.strip_prefix('/').unwrap_or(html);
        let (name, attributes) = named.split_at(name_at(named).len());
        // As in `a<b, c>d`, `<bo@example.com>` and `<https://example.com>`.
        if !attributes.bytes().next().is_some_and(ends_name) || attributes.starts_with("//") {
            return Err(attributes);
        }
        let rest = skip_attributes(attributes)?;
        let opens = !html.starts_with('/') && !html[..html.len() - rest.len()].ends_with("/>");
        Ok(Self {
            name,
            opens,
            attributes: attributes[..attributes.len() - rest.len() - 1].trim_ascii(),
            rest,
        })
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn is_surely_html(&self) -> bool {
        let is_element = BLOCKS.iter().chain(INLINE).any(|name| self.is(name));
        let first_word = self.attributes.split(' ').next().unwrap_or_default();
        // Names in code and in formulas look like `<Title>`, `<U>` and `a<b and c>d`.
        let is_like_code = match self.name.as_bytes() {
            b"P" => false,
            [letter] => letter.is_ascii_uppercase() || !self.attributes.is_empty(),
            [first, second, ..] => first.is_ascii_uppercase() && second.is_ascii_lowercase(),
            [] => false,
        };
        !self.opens || first_word.contains('=') || (is_element && !is_like_code)
    }

    fn opens_code(&self) -> bool {
        self.opens && (self.is("script") || self.is("style"))
    }
}

/// The name that `html` starts with.
fn name_at(html: &str) -> &str {
    let rest = html
        .trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ':' | '.'));
    &html[..html.len() - rest.len()]
}

fn ends_name(byte: u8) -> bool {
    matches!(byte, b'/' | b'>') || byte.is_ascii_whitespace()
}

/// What follows the `>` that ends a tag. A quote hides a `>` only if it opens a value.
///
/// If a `<` or the end of the text comes first, the error holds what has not been read.
fn skip_attributes(mut html: &str) -> Result<&str, &str> {
    loop {
        html = html.trim_start_matches(|c| !matches!(c, '=' | '>' | '<'));
        if let Some(rest) = html.strip_prefix('>') {
            return Ok(rest);
        }
        let value = html.strip_prefix('=').ok_or(html)?.trim_ascii_start();
        html = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split_once(quote).ok_or(value)?.1,
            _ => value
                .trim_start_matches(|c: char| !matches!(c, '>' | '<') && !c.is_ascii_whitespace()),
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
    fn prose_keeps_what_only_looks_like_a_tag() {
        for prose in [
            "a<b and c>d",
            "List<String>",
            "fn f<U>(x: Vec<u8>)",
            "Map<Option>",
        ] {
            assert_eq!(strip_tags(prose), prose);
            assert_eq!(strip_tags(&format!("<p>{prose}</p>")), prose);
        }
        let question = "My <script> tag does not load. Why?";
        assert_eq!(strip_tags(question), question);
        assert_eq!(
            strip_tags("a<BR>b<i>c<img src=x><o:p/><hr noshade>d<x-y id='1'>"),
            "a\nbc\nd"
        );
    }

    #[test]
    fn decoded_text_is_not_read_again() {
        assert_eq!(
            strip_tags("&lt;b&gt;&amp;lt; &am<i></i>p;"),
            "<b>&lt; &amp;"
        );
    }
}
