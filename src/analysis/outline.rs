//! What an editor needs: the files and their links, and the names that templates can use.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{FileRef, is_entry, is_overridden, twins, unit_of};
use crate::Library;
use crate::builtins::{self, Builtin};
use crate::error::Result;
use crate::resolve::{partials, unread};
use crate::source::Span;
use crate::tree::{File, Kind};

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

#[derive(Serialize)]
struct Link {
    at: Span,
    name: String,
    to: FileRef,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hides: Vec<FileRef>,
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
    let describe = |file: &File| {
        let view = library.choose(&Vec::from_iter(file.variant().map(str::to_owned)));
        let catalog = &view.as_deref().unwrap_or(library).catalog;
        let unit = unit_of(catalog, file);
        let names = unit
            .template(catalog)
            .map_or(&[][..], |template| &template.links);
        let links = names.iter().filter_map(|link| {
            let (to, name) = (&catalog.unit(link.unit?).file, link.written.as_ref()?);
            let hidden = partials::hidden_by(&catalog.tree, file, name, link.is_choice, to);
            Some(Link {
                at: unit.source().span(link.span.clone()),
                name: name.to_string(),
                to: to.into(),
                hides: hidden.iter().map(FileRef::from).collect(),
            })
        });
        let computed = names.iter().filter_map(|link| {
            let pattern = link.pattern.as_ref()?;
            Some(ComputedName {
                at: unit.source().span(link.span.clone()),
                start: pattern.start.clone(),
                end: pattern.end.clone()?,
            })
        });
        let kind = match file.template() {
            None => "other",
            Some(_) if !is_entry(file) => "partial",
            Some((name, kind)) if kind == Kind::System || name.ends_with("/instructions") => {
                "system"
            }
            Some(_) => "prompt",
        };
        let (name, overridden) = (file.name().map(str::to_owned), is_overridden(catalog, file));
        OutlineFile {
            file: file.into(),
            name,
            kind,
            overridden,
            links: links.collect(),
            computed: computed.collect(),
        }
    };
    // A path with a `+` may be both a variant and a name of its own. It is listed once, as what it most likely is.
    let tree = &library.catalog.tree;
    let is_variant = |file: &&File| {
        !twins(tree, file).is_empty() || tree.starting_with(&file.path).next().is_none()
    };
    let variants: Vec<_> = tree.variant_files().filter(is_variant).collect();
    let taken: FxHashSet<_> = variants.iter().map(|it| (it.root, &it.path)).collect();
    let plain = (tree.files())
        .filter(|file| *file.path != *unread::LIST && !taken.contains(&(file.root, &file.path)));
    let mut files: Vec<_> = plain.chain(variants).collect();
    files.sort_by_key(|file| (&file.plain, file.root));
    library.enter(|_| Ok(files.into_iter().map(describe).collect()))
}

/// The filters, functions and tests that a template can name.
#[derive(Serialize)]
pub struct Vocabulary {
    filters: Vec<Word>,
    functions: Vec<Word>,
    tests: Vec<Word>,
    globals: Vec<Word>,
}

#[derive(Serialize)]
struct Word {
    name: String,
    parameters: &'static [&'static str],
}

/// The filters, functions, tests and globals that the tree's templates can use.
pub fn vocabulary(library: &Library) -> Vocabulary {
    let options = &library.catalog.options;
    // The subject of a filter or a test is not written among its arguments.
    let words =
        |own: &[String], builtins: &mut dyn Iterator<Item = &'static Builtin>, subjects: usize| {
            let named = builtins
                .filter(|builtin| builtin.name.starts_with(char::is_alphabetic))
                .map(|builtin| Word {
                    name: builtin.name.to_owned(),
                    parameters: builtin.parameters.get(subjects..).unwrap_or_default(),
                });
            let mut words: Vec<_> = own
                .iter()
                .map(|name| Word {
                    name: name.clone(),
                    parameters: &[],
                })
                .chain(named)
                .collect();
            words.sort_by(|left, right| left.name.cmp(&right.name));
            words.dedup_by(|later, earlier| later.name == earlier.name);
            words
        };
    Vocabulary {
        filters: words(&options.filters, &mut builtins::filters(options.dialect), 1),
        functions: words(
            &[builtins::RENDER, builtins::LANGUAGE_PREFERENCE].map(str::to_owned),
            &mut builtins::functions(),
            0,
        ),
        tests: words(&[], &mut builtins::tests(), 1),
        globals: words(&options.globals, &mut std::iter::empty(), 0),
    }
}
