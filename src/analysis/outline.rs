//! `outline`: the files of a tree and the links between them, for an editor.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::choices::meanings;
use super::files::{
    FileRef, contest_for, is_also_plain, is_entry, is_overridden, links_of, twins, unit_of,
};
use crate::Library;
use crate::error::Result;
use crate::resolve::unread;
use crate::source::Span;
use crate::tree::{File, Kind, Tree};

/// One file of the tree, with the files that it refers to.
#[derive(Serialize)]
pub struct OutlineFile {
    #[serde(flatten)]
    file: FileRef,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    kind: &'static str,
    overridden: bool,
    links: Vec<Link>,
    computed: Vec<ComputedName>,
}

/// A name that is written out, and the file that it leads to.
#[derive(Serialize)]
struct Link {
    at: Span,
    name: String,
    to: FileRef,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hides: Vec<FileRef>,
    /// All that it leads to under any choice of variants, if that is not just `to`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<FileRef>,
}

/// What is written of a name before and after its computed parts.
#[derive(Serialize)]
struct ComputedName {
    at: Span,
    start: String,
    end: String,
}

/// Every file of the tree, with the files that it names.
pub fn outline(library: &Library) -> Result<Vec<OutlineFile>> {
    let tree = &library.catalog.tree;
    // A path with a `+` may be both a variant and a plain file. It is listed once: as a variant
    // if it has a file to stand in for.
    let variants: Vec<_> = tree
        .variant_files()
        .filter(|file| !twins(tree, file).is_empty() || !is_also_plain(tree, file))
        .collect();
    let listed: FxHashSet<_> = variants.iter().map(|it| (it.root, &it.path)).collect();
    let mut files: Vec<_> = tree
        .files()
        .filter(|file| *file.path != *unread::LIST && !listed.contains(&(file.root, &file.path)))
        .chain(variants)
        .collect();
    files.sort_by_key(|file| (&file.plain, file.root));
    let all_chosen = tree.choosing_all();
    let described = files
        .iter()
        .map(|file| describe(library, &all_chosen, file));
    library.enter(|_| Ok(described.collect()))
}

/// A variant's links are followed as in a call that chooses it.
fn describe(library: &Library, all_chosen: &Tree, file: &File) -> OutlineFile {
    let view = library.choose(&Vec::from_iter(file.variant().map(str::to_owned)));
    let catalog = &view.as_deref().unwrap_or(library).catalog;
    let unit = unit_of(catalog, file);
    let links = links_of(catalog, unit).iter().filter_map(|link| {
        let choices = meanings(all_chosen, file, link);
        let (to, hidden) =
            contest_for(catalog, unit, link).or_else(|| Some((choices.first()?, Vec::new())))?;
        Some(Link {
            at: unit.source().span(link.span.clone()),
            name: link.written.as_ref()?.to_string(),
            to: to.into(),
            hides: hidden.iter().map(FileRef::from).collect(),
            choices: match &choices[..] {
                [only] if only == to => Vec::new(),
                all => all.iter().map(FileRef::from).collect(),
            },
        })
    });
    let computed = links_of(catalog, unit).iter().filter_map(|link| {
        let pattern = link.pattern.as_ref()?;
        Some(ComputedName {
            at: unit.source().span(link.span.clone()),
            start: pattern.start.clone(),
            end: pattern.end.clone()?,
        })
    });
    OutlineFile {
        file: file.into(),
        name: file.name().map(str::to_owned),
        kind: kind_of(file),
        overridden: is_overridden(catalog, file),
        links: links.collect(),
        computed: computed.collect(),
    }
}

fn kind_of(file: &File) -> &'static str {
    match file.template() {
        None => "other",
        Some(_) if !is_entry(file) => "partial",
        Some((name, kind)) if kind == Kind::System || name.ends_with("/instructions") => "system",
        Some(_) => "prompt",
    }
}
