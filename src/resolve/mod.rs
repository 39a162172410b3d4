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

/// The error for a name that only a Ruby template answers to.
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
/// An override counts as being in the root of the file that it replaces. Otherwise an override of
/// the prompt `a` would also win over the partial `_a`.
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
