//! A key of some overrides that stands for no file.

use crate::analysis::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Error;
use crate::source::Source;

/// The finding for the `error` that refuses `key`. It is placed as if the key were a file of
/// `root`.
pub fn refused_key(key: &str, root: i32, error: Error) -> Option<Diagnostic> {
    let error = match error.advice() {
        Some(_) => error,
        None => error.help("use the name of a prompt, or the path of a file"),
    };
    let error = error.at(&Source::new(key.into(), root, String::new()), 0..0);
    Some(Diagnostic {
        excerpt: String::new(),
        ..Diagnostic::new(Severity::Error, Code::UnknownName, &error)?
    })
}
