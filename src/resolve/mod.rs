//! From a name to the files that answer to it.

pub mod computed;
pub mod flow;
pub mod language;
pub mod misnamed;
pub mod naming;
pub mod partials;
pub mod pattern;
pub mod precedence;
pub mod unread;

use crate::error::{Error, Result, bail};
use crate::tree::File;

/// Why a Ruby template is no answer.
pub fn erb_refusal(file: &File) -> Error {
    Error::new(format!(
        "'{}' is an ERB template, and promptree renders Jinja",
        file.path
    ))
    .help("docs/from-ruby.md in the package translates it line for line")
}

/// The first of `candidates`, which are in order of precedence.
///
/// # Errors
/// If another file in its root has the same name, kind and variant.
pub fn winner(candidates: &[File]) -> Result<Option<File>> {
    if let [first, second, ..] = candidates
        && first.root == second.root
        && first.template() == second.template()
        && first.variant() == second.variant()
    {
        bail!("'{}' and '{}' have the same name", first.path, second.path; "rename or remove one");
    }
    Ok(candidates.first().cloned())
}

/// Orders files that are listed rule by rule so that an earlier root comes before an earlier rule.
///
/// An override keeps the place of the file that it stands in for, or that of the prompt `a` would take that of `_a` too.
fn by_root(mut files: Vec<&File>) -> Vec<File> {
    let all = files.clone();
    let root = |file: &File| {
        let is_original =
            |other: &&&File| file.is_override() && !other.is_override() && other.is_twin_of(file);
        all.iter().find(is_original).unwrap_or(&file).root
    };
    let mut ordered = Vec::with_capacity(files.len());
    while let Some(first) = files.iter().map(|file| root(file)).min() {
        ordered.extend(files.extract_if(.., |file| root(file) == first).cloned());
    }
    ordered
}
