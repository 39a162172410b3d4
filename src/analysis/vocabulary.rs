//! `vocabulary`: the names that an editor can offer in a template.

use serde::Serialize;

use crate::Library;
use crate::builtins::{self, Builtin};

/// The filters, functions and tests that a template can name.
#[derive(Serialize)]
pub struct Vocabulary {
    filters: Vec<Word>,
    functions: Vec<Word>,
    tests: Vec<Word>,
    globals: Vec<Word>,
}

#[derive(Serialize)]
struct Word {
    name: String,
    parameters: &'static [&'static str],
}

/// The filters, functions, tests and globals that the tree's templates can use.
pub fn vocabulary(library: &Library) -> Vocabulary {
    let options = &library.catalog.options;
    let special_functions = [builtins::RENDER, builtins::LANGUAGE_PREFERENCE].map(str::to_owned);
    Vocabulary {
        filters: words(&options.filters, builtins::filters(options.dialect), 1),
        functions: words(&special_functions, builtins::functions(), 0),
        tests: words(&[], builtins::tests(), 1),
        globals: words(&options.globals, std::iter::empty(), 0),
    }
}

/// `names` and the builtins that those do not hide, sorted. The first `subjects` parameters of a
/// builtin are left out, since a template does not write them between the brackets.
fn words(
    names: &[String],
    builtins: impl Iterator<Item = &'static Builtin>,
    subjects: usize,
) -> Vec<Word> {
    let bare = names.iter().map(|name| Word {
        name: name.clone(),
        parameters: &[],
    });
    let described = builtins
        .filter(|builtin| builtin.name.starts_with(char::is_alphabetic))
        .map(|builtin| Word {
            name: builtin.name.to_owned(),
            parameters: builtin.parameters.get(subjects..).unwrap_or_default(),
        });
    let mut words: Vec<_> = bare.chain(described).collect();
    words.sort_by(|left, right| left.name.cmp(&right.name));
    words.dedup_by(|later, earlier| later.name == earlier.name);
    words
}
