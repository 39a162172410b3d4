//! The files that compete for a name. Each list is in order of precedence, so its first file wins.

use super::by_root;
use super::naming::Name;
use crate::tree::{File, Kind, Tree, path};

/// The templates that can be the name's prompt.
pub fn prompts(tree: &Tree, name: &Name) -> Vec<File> {
    match &name.exact {
        Some(file) if file.kind() == Kind::System => Vec::new(),
        Some(file) => exactly(tree, file),
        None => without_partials(tree.named(&name.text, Kind::Prompt)),
    }
}

/// The name's system prompt templates, and then its `instructions`, which may be the name itself.
pub fn system_prompts(tree: &Tree, name: &Name) -> Vec<File> {
    let is_system =
        |file: &&File| file.kind() == Kind::System || name.text.ends_with("/instructions");
    if let Some(file) = name.exact.as_ref().filter(is_system) {
        return exactly(tree, file);
    }
    let owner = name
        .text
        .strip_suffix("/instructions")
        .unwrap_or(&name.text);
    let mut files = tree.named(&name.text, Kind::System);
    files.extend(tree.named(&format!("{owner}/instructions"), Kind::Prompt));
    without_partials(files)
}

/// The `_default` system prompts, from the name's folder up to the root.
pub fn defaults(tree: &Tree, name: &Name) -> Vec<File> {
    let mut files = Vec::new();
    let mut folder = path::split(&name.text).0;
    loop {
        files.extend(by_root(
            tree.named(&format!("{folder}_default"), Kind::System),
        ));
        match folder.strip_suffix('/') {
            Some(inner) => folder = path::split(inner).0,
            None => return files,
        }
    }
}

/// The files that answer to the path by which `file` was found.
fn exactly(tree: &Tree, file: &File) -> Vec<File> {
    by_root(tree.at(&file.path))
}

fn without_partials(files: Vec<&File>) -> Vec<File> {
    let mut files = by_root(files);
    files.retain(|file| !file.is_partial());
    files
}
