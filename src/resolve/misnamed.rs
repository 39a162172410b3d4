//! Files that were meant as a system prompt, but are not named as one.
//!
//! Without these errors a default would take their place, and nothing would show it.

use super::language;
use crate::error::Error;
use crate::suggest;
use crate::tree::{File, Kind, Tree, path};

/// What people call a system prompt, in lower case and without separators.
const SYSTEM_WORDS: &str = "system systemprompt systemmessage sysprompt";

/// The endings of a text or a template, apart from those that are one slip from `jinja`.
const ENDINGS: &str = "txt text md markdown prompt j2 jnj njk tmpl";

/// What a suspect is to the prompt, from the strongest sign of a mistake to the weakest.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// Its name is a misspelling, such as `a.system.jinja`.
    Misspelt,
    /// It is the prompt itself, with a name such as `system`. An app may well `render` it.
    Itself,
    /// It is such a prompt, or a partial, in the same folder.
    InFolder,
    /// It is the prompt itself, with a name such as `a.fr`, and `a` has a system prompt.
    Variant,
}

/// A file that stands in the way of a default system prompt.
pub struct Suspect<'t> {
    pub file: &'t File,
    pub sign: Sign,
    /// The name whose system prompt it seems to be.
    owner: String,
}

impl Suspect<'_> {
    /// Whether it is a variant that, named right, would win over `own`, `name`'s system prompt.
    pub fn would_hide(&self, own: &File, name: &str) -> bool {
        self.file.variant().is_some()
            && own.variant().is_none()
            && self.file.root <= own.root
            && self.owner == name
    }

    /// The error for using a default in its place.
    pub fn error(&self) -> Error {
        let (path, owner) = (&self.file.path, &self.owner);
        if let (Sign::Variant, Some((name, variant))) = (self.sign, owner.rsplit_once('.')) {
            return Error::new(format!(
                "'{path}' looks like a variant of '{name}', but is not named as one, and so has no system prompt"
            ))
            .help(&format!(
                "rename it to '{name}.prompt+{variant}.jinja', or add '{owner}.system_prompt.jinja', which may be empty"
            ));
        }
        let plus_variant = match self.file.variant() {
            Some(variant) => ["+", variant].concat(),
            None => String::new(),
        };
        Error::new(format!(
            "'{path}' looks like a system prompt, but is not named as one"
        ))
        .help(&format!(
            "rename it to '{owner}.system_prompt{plus_variant}.jinja', or add that file, which may be empty"
        ))
    }
}

/// The files that seem meant as the system prompt of `name`, likeliest first.
pub fn suspects<'t>(tree: &'t Tree, name: &str) -> Vec<Suspect<'t>> {
    let mut found = Vec::new();
    let mut add = |file: &'t File, sign, owner: &str| {
        // The variant of another file is whatever that file is.
        let mut others = tree.starting_with(file.name().unwrap_or(&file.plain));
        if file.variant().is_none() || !others.any(|other| other.is_twin_of(file)) {
            let owner = owner.to_owned();
            found.push(Suspect { file, sign, owner });
        }
    };
    for file in tree.in_play(name) {
        if is_beside(tree, file, name) {
            add(file, Sign::Misspelt, name);
        }
    }
    let (own_folder, last) = path::split(name);
    let neighbour = |stem: &str, kind| first_named(tree, own_folder, stem, kind);
    let only =
        |stem: &str, kind, not| neighbour(stem, kind).filter(|_| neighbour(stem, not).is_none());
    // Trying these few spellings saves going through the folder.
    let mut try_spelling = |stem: &str| {
        if let Some(file) = only(stem, Kind::System, Kind::Prompt) {
            add(file, Sign::Misspelt, name);
        }
    };
    try_spelling(&format!("_{last}"));
    let mut spelling = last.to_ascii_lowercase();
    try_spelling(&spelling);
    for end in [1, last.len()] {
        if let Some(start) = spelling.get_mut(..end) {
            start.make_ascii_uppercase();
        }
        try_spelling(&spelling);
    }
    let mut folder = own_folder;
    loop {
        let default = format!("{folder}_default");
        if has(tree, &default, Kind::System) {
            break;
        }
        // Only these starts are tried, since searching the whole folder is slow in a large tree.
        for start in ["_d", "_D", "__d", "def", "Def"] {
            for file in tree.in_play(&[folder, start].concat()) {
                if is_beside(tree, file, &default) || is_misspelt_default(tree, file, folder) {
                    add(file, Sign::Misspelt, &default);
                }
            }
        }
        match folder.strip_suffix('/') {
            Some(inner) => folder = path::split(inner).0,
            None => break,
        }
    }
    let (owner, word) = last.rsplit_once('.').unwrap_or((last, last));
    // At the top of a root, `instructions` belongs to no prompt.
    if (is_like(word, SYSTEM_WORDS) || name == "instructions")
        && let Some(file) = neighbour(last, Kind::Prompt)
    {
        let sign = if word == last {
            Sign::Itself
        } else {
            Sign::Misspelt
        };
        add(file, sign, &[own_folder, owner].concat());
    }
    let is_variant = |file: &File| file.variant() == Some(word);
    if word != last
        && neighbour(owner, Kind::Prompt).is_some()
        && neighbour(owner, Kind::System).is_some()
        && (language::is_surely_code(word) || tree.variant_files().any(is_variant))
        && let Some(file) = neighbour(last, Kind::Prompt)
    {
        add(file, Sign::Variant, name);
    }
    for word in "system system_prompt _system _system_prompt".split(' ') {
        if let Some(file) = only(word, Kind::Prompt, Kind::System)
            && !is_marked_as_prompt(file)
            && neighbour("_default", Kind::System).is_none()
        {
            add(file, Sign::InFolder, name);
        }
    }
    found
}

/// Whether a prompt is called `system`, and its folder has no other that an app could pair it with.
#[cfg(feature = "tools")]
pub fn is_lone_system(tree: &Tree, name: &str) -> bool {
    let (folder, last) = path::split(name);
    let files = tree.starting_with(folder);
    let mut names = files
        .filter(|file| !file.is_partial())
        .filter_map(File::name);
    last == "system" && names.all(|other| other == name)
}

/// Whether a prompt's file has `.prompt` after its name.
fn is_marked_as_prompt(file: &File) -> bool {
    file.name()
        .is_some_and(|name| file.plain[name.len()..].starts_with(".prompt."))
}

/// Whether it is a file like `default.system_prompt.jinja` in `folder`, with no such prompt.
fn is_misspelt_default(tree: &Tree, file: &File, folder: &str) -> bool {
    let Some((word, _)) = file.plain[folder.len()..].split_once('.') else {
        return false;
    };
    let stem = &file.plain[..folder.len() + word.len()];
    path::split(&file.path).0 == folder
        && is_like(word, "default")
        && (file.template() == Some((stem, Kind::System)) || is_beside(tree, file, stem))
        && !has(tree, stem, Kind::Prompt)
}

/// Whether it is like `<stem>.system.jinja`, `<stem>_system_prompt.jnja` or
/// `<stem>/instructions.md`.
fn is_beside(tree: &Tree, file: &File, stem: &str) -> bool {
    let after_stem = file.plain.strip_prefix(stem);
    let Some((separator, rest)) = after_stem.and_then(|rest| rest.split_at_checked(1)) else {
        return false;
    };
    if !matches!(separator, "." | "/" | "_" | "-") || rest.contains('/') || rest.starts_with('_') {
        return false;
    }
    let mut parts = rest.split('.');
    let word = parts.find(|part| !matches!(*part, "prompt" | "txt" | "md"));
    let word = word.unwrap_or_default();
    // `file_system` may well be a name of its own, which `file.system` is not.
    let is_attached = matches!(separator, "." | "/");
    let may_be_meant = match file.template() {
        // `a.system.prompt.jinja` is one slip from `a.system_prompt.jinja`.
        Some((_, Kind::Prompt)) => separator == "." || !is_marked_as_prompt(file),
        Some((name, Kind::System)) => is_attached && name != stem && !has(tree, name, Kind::Prompt),
        // Any other ending, such as `.bak`, sets a file aside on purpose.
        None => (is_attached || word.len() > "systems".len()) && parts.all(is_ending),
    };
    may_be_meant
        && (is_like(word, SYSTEM_WORDS)
            || (is_attached && word == "sys")
            || ((is_attached || file.name().is_some()) && is_like(word, "instructions")))
}

fn is_ending(part: &str) -> bool {
    ENDINGS.split(' ').any(|it| it.eq_ignore_ascii_case(part))
        || (part.bytes().all(|byte| byte.is_ascii_alphanumeric()) && is_like(part, "jinja jinja2"))
}

fn has(tree: &Tree, name: &str, kind: Kind) -> bool {
    first_named(tree, "", name, kind).is_some()
}

#[inline(never)]
fn first_named<'t>(tree: &'t Tree, folder: &str, stem: &str, kind: Kind) -> Option<&'t File> {
    let files = tree.named(&[folder, stem].concat(), kind);
    let plain = files.iter().find(|file| file.variant().is_none());
    plain.or(files.first()).copied()
}

/// Whether `word` is at most one slip away from one of `words`.
fn is_like(word: &str, words: &str) -> bool {
    let word = word.replace('-', "_");
    crate::words::contains(words, &word)
        || suggest::nearest(&word, words.split(' ')).is_some_and(|(edits, _)| edits <= 1)
}
