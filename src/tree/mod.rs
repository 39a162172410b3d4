//! The in-memory filesystem: which files exist, in which root. Their text stays with the host.

mod file;
pub mod path;

pub use file::{File, Kind};

/// Files of all roots, sorted by path and then by root.
///
/// Every file that can carry a name starts with that name, so one binary search finds them all.
#[derive(Debug, Default, Clone)]
pub struct Tree {
    files: Vec<File>,
}

impl Tree {
    /// The paths must be [clean](path::clean).
    pub fn new(mut files: Vec<File>) -> Self {
        // A bundle's are sorted already, and the sort that is built for size does not notice.
        if !files.is_sorted() {
            files.sort_unstable();
        }
        Self { files }
    }

    /// Adds or removes a file.
    pub fn set(&mut self, file: File, exists: bool) {
        match (self.files.binary_search(&file), exists) {
            (Err(gap), true) => self.files.insert(gap, file),
            (Ok(found), false) => drop(self.files.remove(found)),
            _ => {}
        }
    }

    /// All of them, sorted.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The files whose path starts with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> &[File] {
        let rest = &self.files[self.files.partition_point(|file| *file.path < *prefix)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(prefix))]
    }

    /// The files with exactly this path, earliest root first.
    pub fn at(&self, path: &str) -> &[File] {
        let files = self.starting_with(path);
        &files[..files.partition_point(|file| file.path.len() == path.len())]
    }

    /// The templates of this name and kind, in no useful order.
    pub fn named(&self, name: &str, kind: Kind) -> impl Iterator<Item = &File> {
        let files = self.starting_with(&format!("{name}."));
        files
            .iter()
            .filter(move |file| file.template() == Some((name, kind)))
    }

    /// The names of prompts and system prompts, sorted, without partials.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self
            .files
            .iter()
            .filter(|file| !file.is_partial())
            .filter_map(File::name)
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
