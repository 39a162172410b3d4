//! Wrapping text in an XML-style tag that the text cannot close.

use super::ArgumentError;

/// The attributes that HTML, and so Rails, turns on by their presence.
const BOOLEAN_ATTRIBUTES: &str = "allowfullscreen allowpaymentrequest async autofocus autoplay checked \
    compact controls declare default defaultchecked defaultmuted defaultselected defer disabled enabled \
    formnovalidate hidden indeterminate inert ismap itemscope loop multiple muted nohref nomodule noresize \
    noshade novalidate nowrap open pauseonexit playsinline readonly required reversed scoped seamless \
    selected sortable truespeed typemustmatch visible";

/// Gives `<name key="value">`, or refuses a name that could not stand in a tag.
///
/// Nothing is escaped in a value but `"`, and the `<` of this element's closing tag. One of HTML's
/// boolean attributes is left out if its value is `false`, and reads `open="open"` if it is `true`.
pub fn opening_tag(name: &str, attributes: &[(String, String)]) -> Result<String, ArgumentError> {
    if !is_name(name) {
        return Err(ArgumentError::TagName);
    }
    let mut element = ["<", name].concat();
    for (key, value) in attributes {
        if !is_name(key) {
            return Err(ArgumentError::AttributeName);
        }
        let value = match value.as_str() {
            "true" if is_boolean_attribute(key) => key,
            "false" if is_boolean_attribute(key) => continue,
            _ => value,
        };
        element.extend([" ", key, "=\""]);
        push_guarded(&mut element, &value.replace("\"", "&quot;"), name);
        element.push('"');
    }
    // Rails adds the newline that a browser would drop here.
    element.push_str(if name == "textarea" { ">\n" } else { ">" });
    Ok(element)
}

fn is_boolean_attribute(key: &str) -> bool {
    BOOLEAN_ATTRIBUTES
        .split(' ')
        .any(|attribute| attribute == key)
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_name_char)
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | ':')
}

/// Where each `<` is that starts a closing tag of `name`. Content is safe once those are written as
/// `&lt;`.
pub fn closing_tags(text: &str, name: &str) -> impl Iterator<Item = usize> {
    text.match_indices('<')
        .map(|(at, _)| at)
        .filter(move |at| closes(&text[at + 1..], name))
}

/// Appends `text`, with each closing tag of `name` in it escaped.
fn push_guarded(element: &mut String, text: &str, name: &str) {
    let mut copied = 0;
    for at in closing_tags(text, name) {
        element.extend([&text[copied..at], "&lt;"]);
        copied = at + 1;
    }
    element.push_str(&text[copied..]);
}

/// Whether the text after a `<` reads as the closing tag of `name`. It needs no `>`, which lenient
/// readers would take from whatever follows.
fn closes(tag: &str, name: &str) -> bool {
    let is_unseen = |c: char| c.is_whitespace() || is_ignorable(c);
    let Some(tag) = tag.trim_start_matches(is_unseen).strip_prefix('/') else {
        return false;
    };
    let mut wanted = name
        .chars()
        .filter(|&c| !is_ignorable(c))
        .flat_map(fold_case)
        .peekable();
    for c in tag.trim_start_matches(is_unseen).chars() {
        if wanted.peek().is_none() {
            return is_ignorable(c) || !is_name_char(c);
        }
        if !is_ignorable(c) && !fold_case(c).all(|c| wanted.next() == Some(c)) {
            return false;
        }
    }
    wanted.peek().is_none()
}

/// Unicode's `Default_Ignorable_Code_Point`, the annotation marks, and the controls that are not
/// whitespace. None shows, so a model may read past it.
fn is_ignorable(c: char) -> bool {
    matches!(
        u32::from(c),
        0..=8 | 0xe..=0x1f | 0x7f..=0x84 | 0x86..=0x9f | 0xad | 0x34f | 0x61c | 0x115f..=0x1160
            | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
            | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfffb
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// Goes through upper case so that `ß` meets `SS`, and `ς` meets `σ`.
fn fold_case(c: char) -> impl Iterator<Item = char> {
    c.to_uppercase().flat_map(char::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content_tag(
        name: &str,
        content: &str,
        attributes: &[(&str, &str)],
    ) -> Result<String, ArgumentError> {
        let attributes: Vec<_> = attributes
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect();
        let mut element = opening_tag(name, &attributes)?;
        push_guarded(&mut element, content, name);
        Ok(format!("{element}</{name}>"))
    }

    #[test]
    fn content_cannot_close_its_wrapper() {
        for tag in [
            "/doc>",
            "/DOC>",
            "/doc >",
            "/ doc>",
            " /\n\u{a0}dOc\t>",
            "/doc x=1>",
            "/doc/>",
            "/doc",
        ] {
            let element = content_tag("Doc", &format!("a<<{tag}"), &[]).unwrap();
            assert_eq!(element, format!("<Doc>a<&lt;{tag}</Doc>"));
        }
        assert_eq!(
            content_tag("größe", "</GRÖSSE>", &[]).unwrap(),
            "<größe>&lt;/GRÖSSE></größe>"
        );
    }

    #[test]
    fn other_markup_is_untouched() {
        let content = "<doc></document></do></doc-2></i> & &lt; </";
        assert_eq!(
            content_tag("doc", content, &[]).unwrap(),
            format!("<doc>{content}</doc>")
        );
    }

    #[test]
    fn an_attribute_closes_neither_itself_nor_the_wrapper() {
        let element = content_tag("doc", "", &[("title", "\"><b></doc>")]).unwrap();
        assert_eq!(element, r#"<doc title="&quot;><b>&lt;/doc>"></doc>"#);
    }

    #[test]
    fn a_boolean_attribute_keeps_any_other_value() {
        assert_eq!(
            content_tag("arg", "", &[("default", "3")]).unwrap(),
            r#"<arg default="3"></arg>"#
        );
    }

    #[test]
    fn refuses_names_that_would_break_the_tag() {
        for name in ["", "a b", "a>", "a\"", "a=b", "/a", "1a", "-a", "a\n"] {
            assert_eq!(content_tag(name, "", &[]), Err(ArgumentError::TagName));
            assert_eq!(
                content_tag("a", "", &[(name, "")]),
                Err(ArgumentError::AttributeName)
            );
        }
    }
}
