//! The `striptags` and `xmlattr` filters.

use minijinja::Value;

use super::args::Args;
use crate::context::budget::charge;
use crate::error::{Result, bail};
use crate::python::format::append;
use crate::python::{markup, whitespace};
use crate::{rails, value};

/// A mapping as escaped `name="value"` pairs, without its null and missing values.
pub fn xmlattr(args: &Args) -> Result<Value> {
    let starts_spaced = args.flag("autospace")? != Some(false);
    let (mut out, mut space) = (String::new(), if starts_spaced { " " } else { "" });
    for (name, value) in value::pairs(args.subject()?)? {
        if value.is_none() || value.is_undefined() {
            continue;
        }
        if value::text(&name)?.contains(|c| matches!(c, '\t'..='\r' | ' ' | '/' | '>' | '=')) {
            bail!("an attribute's name cannot hold a space, `/`, `>` or `=`");
        }
        let (name, value) = (markup::escape(&name)?, markup::escape(&value)?);
        let (name, value) = (value::spelling(&name), value::spelling(&value));
        append(&mut out, &format!("{space}{name}=\"{value}\""))?;
        space = " ";
    }
    Ok(out.into())
}

/// Unlike `strip_tags`, it takes any `<…>` for a tag, and leaves one space between words.
pub fn striptags(args: &Args) -> Result<Value> {
    let (html, mut text) = (args.subject_text()?, String::new());
    let mut rest = &*html;
    while let Some((before, tag)) = rest.split_once('<')
        && let Some((_, after)) = tag
            .strip_prefix("!--")
            .map_or_else(|| tag.split_once(">"), |comment| comment.split_once("-->"))
    {
        text.push_str(before);
        rest = after;
    }
    text.push_str(rest);

    let mut out = String::new();
    for (index, word) in whitespace::words(&text).enumerate() {
        let mut pieces = word.split('&');
        out.push_str(if index > 0 { " " } else { "" });
        out.push_str(pieces.next().unwrap_or_default());
        for piece in pieces {
            out.push_str(&decode(piece)?);
        }
    }
    Ok(out.into())
}

/// Decodes the reference at the start of `piece`, which follows an `&` and holds no other.
fn decode(piece: &str) -> Result<String> {
    charge(8)?;
    let name_length = piece
        .bytes()
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#')
        .count();
    let (name, rest) = piece.split_at(name_length);
    let decoded = |name: &str| {
        rails::strip_tags(&["&", name, ";"].concat())
            .parse::<char>()
            .ok()
    };
    if name.starts_with('#') {
        let (reference, rest) = piece.split_at(name_length + usize::from(rest.starts_with(';')));
        let mut text = rails::strip_tags(&["&", reference].concat());
        text.retain(|c| !matches!(c, '\u{1}'..='\u{8}' | '\u{b}' | '\u{e}'..='\u{1f}' | '\u{7f}'));
        return Ok(text + rest);
    }
    let may_be_entity =
        name_length > 1 && name.starts_with(char::is_alphabetic) && !name.contains('#');
    if let Some(rest) = rest.strip_prefix(';').filter(|_| may_be_entity) {
        // HTML has over 2,000 names, too many to carry. An unknown one stays as it is written.
        return Ok(decoded(name).map_or_else(|| ["&", piece].concat(), |c| format!("{c}{rest}")));
    }
    // The names of Latin-1 characters, which have six letters at most, need no semicolon.
    let bare = (2..=name_length.min(6)).rev().find_map(|length| {
        let c = decoded(&name[..length])
            .filter(|&c| matches!(c, '"' | '&' | '<' | '>' | '\u{a0}'..='ÿ'))?;
        Some(format!("{c}{}", &piece[length..]))
    });
    Ok(bare.unwrap_or_else(|| ["&", piece].concat()))
}
