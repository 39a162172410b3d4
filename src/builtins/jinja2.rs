//! The filters that come from Python's Jinja2, and that MiniJinja lacks or does differently.

use super::args::Args;
use super::builtin::{Builtin, Effect, builtin, in_place, on_number, on_text};
use super::{html, lists, pprint, python_numbers as numbers, shortcuts, strings, url, wordwrap};
use crate::error::{Result, bail};
use crate::operators::{Arithmetic, calculate};
use crate::python::markup;
use crate::value::{Operand, View};

/// Filters that mean something else in promptree's own dialect.
pub const REPLACING_FILTERS: &[Builtin] = &[
    // minijinja-contrib's reads the whole text, however little of it is kept.
    in_place(
        "truncate",
        &["value", "length", "killwords", "end", "leeway"],
        truncate,
    )
    .effect(Effect::ReadsText),
    // MiniJinja's gives `5` for `5 | round(0, "ceil")`, where Jinja2's gives `5.0`.
    on_number("round", &["value", "precision", "method"], numbers::round).weighing(24),
    // MiniJinja's do not read `1_000`, and its `int` makes its largest integer of `"inf"`.
    on_number("int", &["value", "default", "base"], numbers::int).weighing(5),
    on_number("float", &["value", "default"], numbers::float),
    // MiniJinja's finds a mapping's keys, which Jinja2's does not.
    in_place("attr", &["value", "name"], attr),
    // MiniJinja's can be gone through twice, where Jinja2's is a generator.
    in_place("items", &["value"], items)
        .taking_missing()
        .effect(Effect::ListsPairs),
];

/// Filters that are the same in both dialects.
pub const FILTERS: &[Builtin] = &[
    // Neither MiniJinja nor minijinja-contrib has `center`, `xmlattr` or `forceescape`.
    on_text("center", &["value", "width"], |args| {
        strings::pad(args, '^', args.integer("width")?.unwrap_or(80))
    }),
    // minijinja-contrib's needs the `textwrap` crate, and ends no line at a lone `\r`.
    on_text(
        "wordwrap",
        &[
            "value",
            "width",
            "break_long_words",
            "wrapstring",
            "break_on_hyphens",
        ],
        wordwrap::wordwrap,
    )
    .weighing(3),
    // minijinja-contrib's brings Unicode tables of its own, and finds no word in a number.
    on_text("wordcount", &["value"], wordwrap::wordcount).weighing(10),
    // minijinja-contrib's drops all that follows a `<` which is never closed.
    on_text("striptags", &["value"], html::striptags).weighing(7),
    builtin("xmlattr", &["value", "autospace"], html::xmlattr).weighing(10),
    on_text("forceescape", &["value"], |args| {
        markup::escape(&args.subject_text()?.into())
    })
    .weighing(7),
    // MiniJinja's writes a query's spaces as `%20` and not `+`, and drops its nulls.
    on_text("urlencode", &["value"], url::urlencode).weighing(5),
    // minijinja-contrib's gives `-2.0 kB` where Jinja2's gives `-2000 Bytes`.
    on_number(
        "filesizeformat",
        &["value", "binary"],
        numbers::filesizeformat,
    ),
    // MiniJinja's is Rust's `{:#?}`, and not Python's layout.
    builtin("pprint", &["value"], pprint::pprint).weighing(20),
];

/// Python's `getattr`, which does not see a mapping's keys.
fn attr(args: &Args) -> Result<Operand> {
    match args.first()? {
        mapping if mapping.is_dict() => mapping.python_attribute(&args.required_text("name")?),
        other => other.attribute(&args.required_text("name")?.into()),
    }
}

fn items(args: &Args) -> Result<Operand> {
    let subject = args.first()?;
    if subject.is_missing() {
        return lists::yielded(args, Vec::new());
    }
    lists::yielded(args, View::Items.items_of(subject)?)
}

fn truncate(args: &Args) -> Result<Operand> {
    let subject = args.first()?;
    let length = args.count("length")?.unwrap_or(255);
    let leeway = args.count("leeway")?.unwrap_or(5);
    let end = args
        .optional("end")
        .cloned()
        .unwrap_or_else(|| "...".into());
    let Some(room) = length.checked_sub(end.length()?) else {
        bail!("`end` is longer than `length`")
    };
    let longest = length.saturating_add(leeway);
    if shortcuts::leading(subject, longest.saturating_add(1))?.length()? <= longest {
        return Ok(subject.clone());
    }
    let start = shortcuts::leading(subject, room)?.to_value()?;
    let text = strings::string(&start)?;
    let mut kept = &text[..crate::python::letters::offset(text, room)];
    if !args.is_set("killwords")? {
        kept = kept.rsplit_once(' ').map_or(kept, |(words, _)| words);
    }
    calculate(Arithmetic::Add, &markup::like(&start, kept).into(), &end)
}
