//! What Python and its Jinja2 have, and MiniJinja lacks or does differently.

pub mod case;
mod cycler;
pub mod format;
mod format_spec;
mod html;
pub mod markup;
mod numbers;
mod pprint;
pub mod strings;
mod url;
pub mod whitespace;
mod wordwrap;

use minijinja::Value;

use super::{Args, Builtin, builtin, lists};
use crate::error::{Result, bail};
use crate::value;

/// Filters that mean something else in promptree's own dialect.
pub const REPLACING_FILTERS: &[Builtin] = &[
    builtin("truncate", &["value", "length", "killwords", "end", "leeway"], truncate),
    builtin("round", &["value", "precision", "method"], numbers::round),
    builtin("int", &["value", "default", "base"], numbers::int),
    builtin("float", &["value", "default"], numbers::float),
    builtin("attr", &["value", "name"], |args| {
        value::own_attribute(args.subject()?, &args.required_text("name")?)
    }),
    builtin("items", &["value"], items).taking_missing(),
];

pub const FILTERS: &[Builtin] = &[
    builtin("center", &["value", "width"], |args| {
        strings::pad(args, '^', args.integer("width")?.unwrap_or(80))
    }),
    builtin(
        "wordwrap",
        &["value", "width", "break_long_words", "wrapstring", "break_on_hyphens"],
        wordwrap::wordwrap,
    ),
    builtin("wordcount", &["value"], wordwrap::wordcount),
    builtin("striptags", &["value"], html::striptags),
    builtin("xmlattr", &["value", "autospace"], html::xmlattr),
    builtin("forceescape", &["value"], |args| markup::escape(&Value::from(&*args.subject_text()?))),
    builtin("urlencode", &["value"], url::urlencode),
    builtin("filesizeformat", &["value", "binary"], numbers::filesizeformat),
    builtin("pprint", &["value"], pprint::pprint),
];

pub const FUNCTIONS: &[Builtin] =
    &[builtin("cycler", &["*"], cycler::cycler), builtin("joiner", &["sep"], cycler::joiner)];

fn items(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
    lists::yielded(if subject.is_undefined() { Vec::new() } else { lists::pair_tuples(subject)? })
}

fn truncate(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
    let (length, leeway) = (args.count("length")?.unwrap_or(255), args.count("leeway")?.unwrap_or(5));
    let end = args.optional("end").unwrap_or_else(|| "...".into());
    let Some(room) = length.checked_sub(value::length(&end)?) else { bail!("`end` is longer than `length`") };
    if value::length(subject)? <= length.saturating_add(leeway) {
        return Ok(subject.clone());
    }
    let text = strings::string(subject)?;
    let mut kept = &text[..strings::offset(text, room)];
    if args.flag("killwords")? != Some(true) {
        kept = kept.rsplit_once(' ').map_or(kept, |(words, _)| words);
    }
    super::operators::add(&[markup::like(subject, kept), end])
}
