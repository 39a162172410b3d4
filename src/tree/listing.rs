//! The files of one layer of a tree: its roots, or the overrides over them.

use super::{File, Kind};

/// Two lists of files, each sorted by [`File::plain`] and then by root.
///
/// Every file that can carry a name starts with that name, so one binary search finds them all.
#[derive(Debug, Default)]
pub struct Listing {
    /// The files that count in every call.
    pub plain: Vec<File>,
    /// Those that count where their variant is chosen.
    pub variants: Vec<File>,
}

impl Listing {
    /// Sorts out `files`, which may be variants of those that are `under` them.
    ///
    /// `a+b.jinja` and `a+b.md` are good names of their own too, so such a file can be in both
    /// lists.
    pub fn new(mut files: Vec<File>, under: &[File]) -> Self {
        sort(&mut files);
        let (mut plain, mut variants) = (Vec::with_capacity(files.len()), Vec::new());
        for file in &files {
            let variant = file.as_variant();
            let is_only_variant = variant.as_ref().is_some_and(|variant| {
                variant.follows_infix()
                    || variant
                        .name()
                        .is_some_and(|name| has_name(&files, name) || has_name(under, name))
            });
            if !is_only_variant {
                plain.push(file.clone());
            }
            variants.extend(variant);
        }
        sort(&mut variants);
        Self { plain, variants }
    }

    /// The files that it was made of, sorted.
    pub fn files(&self) -> Vec<File> {
        let mut files = self.plain.clone();
        for variant in &self.variants {
            let file = File::new(&variant.path, variant.root);
            if self.plain.binary_search(&file).is_err() {
                files.push(file);
            }
        }
        sort(&mut files);
        files
    }
}

/// The files of a bundle are sorted already. Built for size, the standard sort does not notice
/// that.
fn sort(files: &mut [File]) {
    if !files.is_sorted() {
        files.sort_unstable();
    }
}

/// Those of a sorted list whose plain path starts with `prefix`.
pub fn starting_with<'f>(files: &'f [File], prefix: &str) -> &'f [File] {
    let rest = &files[files.partition_point(|file| *file.plain < *prefix)..];
    &rest[..rest.partition_point(|file| file.plain.starts_with(prefix))]
}

/// Whether a sorted list has a template of this name, or its `instructions`.
fn has_name(files: &[File], name: &str) -> bool {
    let is_named = |file: &File| match file.template() {
        Some((other, Kind::Prompt)) if other.strip_suffix("/instructions") == Some(name) => true,
        template => template.is_some_and(|(other, _)| other == name),
    };
    starting_with(files, name).iter().any(is_named)
}
