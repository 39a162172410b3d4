//! The files that compete for a name. Each list is in order of precedence, so its first file wins.

use super::by_root;
use super::naming::Name;
use crate::tree::{File, Kind, Tree, path};

/// The templates that can be the name's prompt.
pub fn prompts(tree: &Tree, name: &Name) -> Vec<File> {
    match &name.exact {
        Some(file) if file.kind() == Kind::System => Vec::new(),
        Some(file) => tree.at(&file.path).to_vec(),
        None => by_root(
            tree.named(&name.text, Kind::Prompt)
                .filter(|file| !file.is_partial())
                .cloned()
                .collect(),
        ),
    }
}

/// The name's own system prompt templates, and then its `instructions`, which may be the name itself.
pub fn system_prompts(tree: &Tree, name: &Name) -> Vec<File> {
    let is_system =
        |file: &&File| file.kind() == Kind::System || name.text.ends_with("/instructions");
    if let Some(file) = name.exact.as_ref().filter(is_system) {
        return tree.at(&file.path).to_vec();
    }
    let owner = name
        .text
        .strip_suffix("/instructions")
        .unwrap_or(&name.text);
    let instructions = format!("{owner}/instructions");
    let files = tree
        .named(&name.text, Kind::System)
        .chain(tree.named(&instructions, Kind::Prompt));
    by_root(files.filter(|file| !file.is_partial()).cloned().collect())
}

/// The `_default` system prompts, from the name's folder up to the root.
pub fn defaults(tree: &Tree, name: &Name) -> Vec<File> {
    let mut files = Vec::new();
    let mut folder = path::split(&name.text).0;
    loop {
        files.extend(by_root(
            tree.named(&format!("{folder}_default"), Kind::System)
                .cloned()
                .collect(),
        ));
        match folder.strip_suffix('/') {
            Some(inner) => folder = path::split(inner).0,
            None => return files,
        }
    }
}
