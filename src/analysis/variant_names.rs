//! Files that were meant as variants of a prompt, and are not.

use super::{is_entry, unit_of};
use crate::error::Error;
use crate::lower::Catalog;
use crate::resolve::language;
use crate::resolve::naming::Name;
use crate::suggest;
use crate::tree::{File, Kind, Tree};

/// The warning for a file's name, if it needs one.
pub fn misnamed_variant(catalog: &Catalog, file: &File) -> Option<Error> {
    let name = file.name().filter(|_| is_entry(file))?;
    let error = of_system_prompt(&catalog.tree, file, name).or_else(|| match file.variant() {
        Some(_) => of_nothing(catalog, file, name),
        None => with_dot(catalog, file, name),
    });
    Some(error?.at(unit_of(catalog, file).source(), 0..0))
}

/// `reply+fr.system.jinja`, `reply.system_prompt.fr.jinja` and `reply.fr.system_prompt.jinja`, which no call for `reply` uses.
fn of_system_prompt(tree: &Tree, file: &File, name: &str) -> Option<Error> {
    let has = |name, kind| !tree.named(name, kind).is_empty();
    let (owner, variant) = match (file.variant(), file.kind()) {
        (Some(variant), Kind::Prompt) => (name, variant.strip_suffix(".system")?),
        // Where the owner has no system prompt, this is an error of its own.
        (None, Kind::Prompt) => name
            .split_once(".system_prompt.")
            .filter(|&(owner, _)| has(owner, Kind::System))?,
        (None, Kind::System) if !has(name, Kind::Prompt) => name.rsplit_once('.')?,
        _ => return None,
    };
    let is_meant = file.variant().is_some() || looks_like_variant(tree, variant);
    (is_meant && has(owner, Kind::Prompt)).then(|| {
        Error::new(format!(
            "this looks like a variant of the system prompt of '{owner}', but is not named as one"
        ))
        .help(&format!(
            "rename it to '{owner}.system_prompt+{variant}.jinja'"
        ))
    })
}

/// Whether it is a language, or the variant of some file.
fn looks_like_variant(tree: &Tree, ending: &str) -> bool {
    language::is_surely_code(ending) || tree.variants().contains(&ending)
}

/// `rply.prompt+fr.jinja`.
fn of_nothing(catalog: &Catalog, file: &File, name: &str) -> Option<Error> {
    let tree = &catalog.tree;
    if file.is_default_system() || Name::find(tree, name, false, catalog.host).known {
        return None;
    }
    let meant = suggest::likely(name, tree.names().into_iter());
    let has_own_name = tree.starting_with(&file.path).next().is_some();
    let error = Error::new(format!(
        "this is a variant of '{name}', which has no plain file"
    ));
    match meant {
        Some(_) => Some(error.suggesting(meant)),
        None if has_own_name => None,
        None => Some(error.help(&format!("add '{}', for calls without it", file.plain))),
    }
}

/// `reply.fr.prompt.jinja`, where it loses the front matter of `reply`. To lose a system prompt is an error of its own.
fn with_dot(catalog: &Catalog, file: &File, name: &str) -> Option<Error> {
    let tree = &catalog.tree;
    let (owner, ending) = name.rsplit_once('.')?;
    let owner = owner.strip_suffix(".prompt").unwrap_or(owner);
    let plain = *tree.named(owner, file.kind()).first()?;
    let is_variant = looks_like_variant(tree, ending);
    let has_meta = |file| {
        let meta = catalog.meta(unit_of(catalog, file), &[]);
        meta.is_ok_and(|meta| !meta.is_empty())
    };
    let has_system = |name| !tree.named(name, Kind::System).is_empty();
    if !is_variant || has_system(owner) || has_system(name) || !has_meta(plain) || has_meta(file) {
        return None;
    }
    let (stem, extension) = plain.plain.rsplit_once('.')?;
    let error = Error::new(format!(
        "'{name}' is a name of its own, so it does not get the front matter of '{owner}'"
    ));
    Some(error.help(&format!(
        "to make it a variant, rename it to '{stem}+{ending}.{extension}'"
    )))
}
