//! Files that were meant as variants of a prompt, and are not.

use crate::analysis::files::{is_also_plain, is_entry, twins, unit_of};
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
        Some(variant) => without_plain_file(catalog, file, name, variant),
        None => with_dot(catalog, file, name),
    });
    Some(error?.at(unit_of(catalog, file).source(), 0..0))
}

/// The warning for `reply+fr.system.jinja`, `reply.system_prompt.fr.jinja` or
/// `reply.fr.system_prompt.jinja`, which no call for `reply` uses.
fn of_system_prompt(tree: &Tree, file: &File, name: &str) -> Option<Error> {
    let has = |name, kind| !tree.named(name, kind).is_empty();
    let (owner, variant) = match (file.variant(), file.kind()) {
        (Some(variant), Kind::Prompt) => (name, variant.strip_suffix(".system")?),
        // If the owner has no system prompt, `resolve::misnamed` reports the file instead.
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

/// Whether the end of a name is a language code, or the variant of some file.
fn looks_like_variant(tree: &Tree, ending: &str) -> bool {
    language::is_surely_code(ending) || tree.variants().contains(&ending)
}

/// The warning for a variant of a prompt that does not exist, such as `rply.prompt+fr.jinja`.
fn without_plain_file(catalog: &Catalog, file: &File, name: &str, variant: &str) -> Option<Error> {
    let tree = &catalog.tree;
    if file.is_default_system() || Name::find(tree, name, false, catalog.host).known {
        return None;
    }
    let error = Error::new(format!(
        "this is a variant of '{name}', which has no plain file"
    ));
    if let Some(meant) = suggest::likely(name, tree.names().into_iter()) {
        return Some(error.suggesting(Some(meant)));
    }
    // `pros+cons.jinja` is a prompt of its own, but `promo+fr.jinja` is hardly meant as one.
    let is_meant = !is_also_plain(tree, file) || is_known_variant(tree, variant);
    is_meant.then(|| error.help(&format!("add '{}', for calls without it", file.plain)))
}

/// Whether what follows a `+` is a language code, or the variant of a file that has a plain twin.
fn is_known_variant(tree: &Tree, variant: &str) -> bool {
    let shows_it = |file: &File| file.variant() == Some(variant) && !twins(tree, file).is_empty();
    language::is_surely_code(variant) || tree.variant_files().any(shows_it)
}

/// The warning for a `reply.fr.prompt.jinja` that loses the front matter of `reply`. If it loses a
/// system prompt, `resolve::misnamed` reports it instead.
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
