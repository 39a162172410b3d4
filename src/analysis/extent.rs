//! How much of a tree an analysis goes through.

use rustc_hash::FxHashSet;

use crate::library::{Family, family};

/// Some files, each with all that can compete with it.
pub type Families = FxHashSet<Family>;

/// The files that an analysis starts from. It still follows their links to any others.
#[derive(Clone, Copy)]
pub enum Extent<'a> {
    Whole,
    Only(&'a Families),
}

impl Extent<'_> {
    /// Whether it has the files of this path or name.
    pub fn has(self, path: &str) -> bool {
        match self {
            Self::Whole => true,
            Self::Only(families) => families.contains(&family(path)),
        }
    }
}
