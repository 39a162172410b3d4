//! Every file that a computed name can mean, which a prompt's hash must cover.

use super::partials::{self, includable, places, respell};
use super::pattern::Pattern;
use crate::tree::{File, Tree, path};

/// What a file writes of a name that it computes. Two are equal if they can mean the same files.
#[derive(Clone, Copy)]
pub struct ComputedName<'a> {
    from: &'a File,
    start: &'a str,
    end: &'a str,
}

impl PartialEq for ComputedName<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.end == other.end
            && self.from.kind() == other.from.kind()
            && path::split(&self.from.path).0 == path::split(&other.from.path).0
    }
}

impl<'a> ComputedName<'a> {
    /// `None` if the whole name is written out.
    pub fn new(from: &'a File, pattern: &'a Pattern) -> Option<Self> {
        Some(Self {
            from,
            start: &pattern.start,
            end: pattern.end.as_ref()?,
        })
    }

    /// Whether it can mean any file.
    pub fn is_blank(self) -> bool {
        self.start.is_empty() && self.end.is_empty()
    }

    /// The files that it can mean, some more than once.
    ///
    /// Unless it is blank, each name is looked up as a render would, so a file that another hides
    /// is not among them.
    pub fn files(self, tree: &Tree) -> Vec<File> {
        // With no written start, or only its dots, a name may climb to the root.
        let start = match self.start {
            "" | "." | ".." => "../".repeat(self.from.path.matches('/').count()),
            start => start.to_owned(),
        };
        let (end, mut files) = (respell(self.end), Vec::new());
        // The `*` stands for the computed part, and keeps a folder's final slash.
        for place in places(self.from, &[&start, "*"].concat()).unwrap_or_default() {
            let place = &place[..place.len() - 1];
            for file in tree.in_play(path::split(place).0) {
                if self.is_blank() {
                    files.push(file.clone());
                    continue;
                }
                let name = file.name().unwrap_or(&file.plain);
                for spelling in [&file.plain, name, &includable(name)] {
                    if let Some(rest) = spelling.strip_prefix(place)
                        // A computed `.` or `..` leaves nothing before an end that starts with `/`.
                        && (rest.ends_with(&end) || end.strip_prefix('/') == Some(rest))
                        && let Ok(Some(found)) =
                            partials::find(tree, self.from, &[&start, rest].concat(), false)
                    {
                        files.push(found);
                    }
                }
            }
        }
        files
    }
}
