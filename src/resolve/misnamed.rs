//! Files that were meant as a system prompt, but are not named as one.
//!
//! Without these errors a default would take their place, and nothing would show it.

use crate::error::Error;
use crate::suggest;
use crate::tree::{File, Kind, Tree, path};

/// What people call a system prompt, in lower case and without separators.
const SYSTEM_WORDS: &str = "system systemprompt systemmessage sysprompt";

/// The file that stands in the way of giving `name` a default system prompt, and the error for it.
pub fn system_prompt<'t>(tree: &'t Tree, name: &str) -> Option<(&'t File, Error)> {
    let refusal = |file: &'t File, stem: &str| {
        let error = Error::new(format!(
            "'{}' looks like a system prompt, but is not named as one",
            file.path
        ));
        let help = format!(
            "rename it to '{stem}.system_prompt.jinja', or add that file, which may be empty"
        );
        Some((file, error.help(&help)))
    };
    let (mut folder, last) = path::split(name);
    if let Some(file) = beside(tree, name) {
        return refusal(file, name);
    }
    let (owner, word) = last.rsplit_once('.').unwrap_or((last, last));
    // At the top of a root, `instructions` belongs to no prompt.
    if (is_like(word, SYSTEM_WORDS) || name == "instructions")
        && let Some(file) = tree.named(name, Kind::Prompt).next()
    {
        return refusal(file, &[folder, owner].concat());
    }
    loop {
        let stem = format!("{folder}_default");
        if tree.named(&stem, Kind::System).next().is_some() {
            return None;
        }
        if let Some(file) = beside(tree, &stem) {
            return refusal(file, &stem);
        }
        folder = path::split(folder.strip_suffix('/')?).0;
    }
}

/// A file such as `<stem>.system.jinja`, `<stem>_system_prompt.jinja` or `<stem>/system.jinja`.
fn beside<'t>(tree: &'t Tree, stem: &str) -> Option<&'t File> {
    tree.starting_with(stem).iter().find(|file| {
        let Some((separator, rest)) = file.path[stem.len()..].split_at_checked(1) else {
            return false;
        };
        let word = rest
            .split('.')
            .find(|part| !matches!(*part, "prompt" | "txt" | "md"));
        let word = word.unwrap_or_default();
        let may_be_meant = match file.template() {
            Some((_, kind)) => kind == Kind::Prompt,
            // Any other ending, such as `.bak`, sets a file aside on purpose.
            None => {
                separator == "." && matches!(rest.strip_prefix(word), Some("" | ".txt" | ".md"))
            }
        };
        may_be_meant
            && !rest.contains('/')
            && !rest.starts_with('_')
            && match separator {
                "." | "/" => {
                    word == "sys" || is_like(word, SYSTEM_WORDS) || is_like(word, "instructions")
                }
                "_" | "-" => is_like(word, SYSTEM_WORDS),
                _ => false,
            }
    })
}

/// Whether `word` is at most one slip away from one of `words`.
fn is_like(word: &str, words: &str) -> bool {
    let word = word.replace('-', "_");
    words.split(' ').any(|known| known == word)
        || suggest::nearest(&word, &mut words.split(' ')).is_some_and(|(edits, _)| edits <= 1)
}
