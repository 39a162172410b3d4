//! Filters, tests, functions and methods: one table for each topic, and looking a name up in them.
//!
//! A row calls MiniJinja's own builtin where that gives the documented result, or says why not.

mod args;
mod builtin;
mod content_tag;
mod cycler;
mod date;
mod functions;
mod helpers;
mod html;
mod jinja2;
mod lists;
pub mod methods;
mod numbers;
mod pprint;
mod python_numbers;
mod shortcuts;
mod strftime;
mod strings;
mod tests;
mod text;
mod tokens;
mod url;
mod wordwrap;

pub use args::Arguments;
#[cfg(feature = "tools")]
pub use args::unknown_option;
pub use builtin::Builtin;
#[cfg(feature = "tools")]
pub use builtin::{Effect, Gives, Presence};
pub use cycler::call_joiner;
#[cfg(feature = "tools")]
pub use date::wrong_date_option;
#[cfg(feature = "tools")]
pub use helpers::flag_as_cut_option;

use crate::dialect::Dialect;
use crate::error::{Error, Result};
use crate::options::Options;

/// The function that renders another file. It needs the evaluator, and so is in no table.
pub const RENDER: &str = "render";
/// The function that asks for a language. It reads variables, and so is in no table either.
pub const LANGUAGE_PREFERENCE: &str = "system_prompt_language_preference";

/// Every filter. Where two have a name, the earlier one wins.
pub fn filters(dialect: Dialect) -> impl Iterator<Item = &'static Builtin> {
    let replacing = if dialect.is_jinja2() {
        jinja2::REPLACING_FILTERS
    } else {
        &[]
    };
    [
        replacing,
        text::FILTERS,
        lists::FILTERS,
        numbers::FILTERS,
        content_tag::FILTERS,
        helpers::BOTH,
        jinja2::FILTERS,
        date::FILTERS,
    ]
    .into_iter()
    .flatten()
}

/// Every function. Those that Jinja2 has too come first.
pub fn functions() -> impl Iterator<Item = &'static Builtin> {
    [
        functions::JINJA,
        functions::OWN,
        content_tag::FUNCTIONS,
        helpers::BOTH,
    ]
    .into_iter()
    .flatten()
}

/// Every test.
pub fn tests() -> impl Iterator<Item = &'static Builtin> {
    tests::TESTS.iter()
}

/// The filter of this name. `options` is for suggesting the caller's own filters too.
pub fn filter(name: &str, options: &Options) -> Result<&'static Builtin> {
    let builtins = || filters(options.dialect);
    builtins()
        .find(|filter| filter.name == name)
        .ok_or_else(|| {
            let custom = options.filters.iter().map(String::as_str);
            unknown(
                "filter",
                name,
                builtins().map(|filter| filter.name).chain(custom),
            )
        })
}

/// [`filter`], unless one of the caller's own filters has the name.
pub fn filter_unless_custom(name: &str, options: &Options) -> Option<Result<&'static Builtin>> {
    (!options.filters.iter().any(|custom| custom == name)).then(|| filter(name, options))
}

/// The test of this name.
pub fn test(name: &str) -> Result<&'static Builtin> {
    tests()
        .find(|test| test.name == name)
        .ok_or_else(|| unknown("test", name, tests().map(|test| test.name)))
}

/// The function of this name.
pub fn function(name: &str) -> Option<&'static Builtin> {
    functions().find(|function| function.name == name)
}

/// The index in [`functions`] of a global of Jinja2's, which is a value even if it is not called.
pub fn jinja2_global(name: &str) -> Option<usize> {
    functions::JINJA
        .iter()
        .position(|function| function.name == name)
}

/// The error for calling a name that nothing has.
pub fn unknown_function(name: &str, options: &Options) -> Error {
    if name == "len" {
        return Error::new("no function is named `len`").help("write `value | length`");
    }
    let builtins = functions().map(|function| function.name);
    let globals = options.globals.iter().map(String::as_str);
    let known = builtins.chain([RENDER, LANGUAGE_PREFERENCE]).chain(globals);
    unknown("function", name, known)
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::new(format!("no {what} is named `{name}`")).suggest(name, known)
}
