//! Filters, tests, functions, methods and operators: one table for each topic.
//!
//! MiniJinja's own are used where they fit. Most do not as they are, because they print `True` and `None`, let a
//! missing value pass, or lack Jinja2's arguments.

mod args;
mod functions;
mod helpers;
mod jinja2;
mod lists;
pub mod methods;
mod numbers;
mod operators;
mod tests;
mod text;

use minijinja::{State, Value};

pub use args::{Args, unknown_option};

use crate::error::{Error, Result};
use crate::options::{Dialect, Options};
use crate::suggest;

pub struct Builtin {
    pub name: &'static str,
    /// The first is a filter's subject. A final `*` takes any further arguments.
    pub parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Value>,
    /// Whether it can be given a missing value.
    pub takes_missing: bool,
    /// Whether it looks up variables itself, which only MiniJinja's scopes can answer.
    pub reads_scope: bool,
}

const fn builtin(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&Args) -> Result<Value>,
) -> Builtin {
    Builtin { name, parameters, run, takes_missing: false, reads_scope: false }
}

impl Builtin {
    const fn taking_missing(self) -> Self {
        Self { takes_missing: true, ..self }
    }

    const fn reading_scope(self) -> Self {
        Self { reads_scope: true, ..self }
    }

    #[inline]
    pub fn call(&self, state: &State, positional: &[Value], keywords: Option<&Value>) -> Result<Value> {
        (self.run)(&Args::bind(state, self.parameters, positional, keywords)?)
    }
}

/// Where two tables have a name, the earlier one wins.
pub fn filters(dialect: Dialect) -> impl Iterator<Item = &'static Builtin> {
    let jinja2_only = if dialect.is_jinja2() { jinja2::REPLACING_FILTERS } else { &[] };
    [
        jinja2_only,
        text::FILTERS,
        lists::FILTERS,
        numbers::FILTERS,
        helpers::FILTERS,
        helpers::BOTH,
        jinja2::FILTERS,
    ]
    .into_iter()
    .flatten()
}

pub fn functions() -> impl Iterator<Item = &'static Builtin> {
    [functions::FUNCTIONS, helpers::FUNCTIONS, helpers::BOTH, jinja2::FUNCTIONS].into_iter().flatten()
}

pub fn tests() -> impl Iterator<Item = &'static Builtin> {
    tests::TESTS.iter()
}

/// `options` is for suggesting the caller's own filters too.
pub fn filter(name: &str, options: &Options) -> Result<&'static Builtin> {
    filters(options.dialect).find(|filter| filter.name == name).ok_or_else(|| {
        let known = filters(options.dialect).map(|filter| filter.name);
        unknown("filter", name, &mut known.chain(options.filters.iter().map(String::as_str)))
    })
}

pub fn test(name: &str) -> Result<&'static Builtin> {
    tests()
        .find(|test| test.name == name)
        .ok_or_else(|| unknown("test", name, &mut tests().map(|test| test.name)))
}

pub fn function(name: &str) -> Option<&'static Builtin> {
    functions().find(|function| function.name == name)
}

/// The error for calling a name that nothing has.
pub fn unknown_function(name: &str, options: &Options) -> Error {
    let known = functions().map(|function| function.name).chain(["render"]);
    unknown("function", name, &mut known.chain(options.globals.iter().map(String::as_str)))
}

/// What prepared source uses in place of one of MiniJinja's operators or literals.
///
/// # Panics
/// If there is none of that name.
pub fn operator(name: &str) -> &'static Builtin {
    operators::OPERATORS
        .iter()
        .chain(tests::TESTS)
        .find(|operator| operator.name == name)
        .expect("a known operator")
}

fn unknown(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Error {
    Error::new(format!("no {what} is named `{name}`{}", suggest::hint(name, known)))
}
