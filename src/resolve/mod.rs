//! From a name to the files that answer to it.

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
/// If another file in its root has the same name and kind.
pub fn winner(candidates: &[File]) -> Result<Option<File>> {
    if let [first, second, ..] = candidates
        && first.root == second.root
        && first.template() == second.template()
    {
        bail!("'{}' and '{}' have the same name", first.path, second.path; "rename or remove one");
    }
    Ok(candidates.first().cloned())
}

/// Orders files that are listed rule by rule so that an earlier root comes before an earlier rule.
fn by_root(mut files: Vec<File>) -> Vec<File> {
    let mut ordered = Vec::with_capacity(files.len());
    while let Some(root) = files.iter().map(|file| file.root).min() {
        ordered.extend(files.extract_if(.., |file| file.root == root));
    }
    ordered
}
