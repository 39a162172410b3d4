//! The in-memory filesystem: which files exist, in which root. Their text stays with the host.

mod file;
mod listing;
pub mod path;

use std::rc::Rc;

pub use file::{File, Kind};
use listing::{Listing, starting_with};

/// The files of all roots as one call sees them: under some overrides, and with some variants
/// chosen.
///
/// Views share the list of the roots' files, so making one takes no longer in a large tree.
#[derive(Debug, Clone)]
pub struct Tree {
    roots: Rc<Listing>,
    overrides: Rc<Listing>,
    /// The chosen variants, the one that wins first.
    chosen: Vec<String>,
}

/// Files of the overrides, and then files of the roots.
#[derive(Clone, Copy)]
pub struct Files<'t>(&'t [File], &'t [File]);

impl<'t> Iterator for Files<'t> {
    type Item = &'t File;

    #[inline(never)]
    fn next(&mut self) -> Option<&'t File> {
        self.0
            .split_off_first()
            .or_else(|| self.1.split_off_first())
    }
}

impl Tree {
    /// A tree with no overrides and no variant chosen. The paths must be [clean](path::clean).
    pub fn new(files: Vec<File>) -> Self {
        Self {
            roots: Rc::new(Listing::new(files, &[])),
            overrides: Rc::default(),
            chosen: Vec::new(),
        }
    }

    /// The tree after files of the first root were written (`true`) or deleted (`false`).
    pub fn changed(&self, changes: &[(&str, bool)]) -> Self {
        let mut files = self.roots.files();
        for &(path, exists) in changes {
            let file = File::new(path, 0);
            match (files.binary_search(&file), exists) {
                (Err(gap), true) => files.insert(gap, file),
                (Ok(found), false) => drop(files.remove(found)),
                _ => {}
            }
        }
        Self::new(files)
    }

    /// The same roots under these overrides.
    pub fn overridden(&self, files: Vec<File>) -> Self {
        Self {
            overrides: Rc::new(Listing::new(files, &self.roots.plain)),
            ..self.clone()
        }
    }

    /// The same files, with these variants chosen.
    pub fn choosing(&self, chosen: Vec<String>) -> Self {
        Self {
            chosen,
            ..self.clone()
        }
    }

    /// The same files, with every variant chosen.
    pub fn choosing_all(&self) -> Self {
        self.choosing(self.variants().into_iter().map(str::to_owned).collect())
    }

    /// The plain files, sorted by path within the overrides and within the roots.
    pub fn files(&self) -> Files<'_> {
        Files(&self.overrides.plain, &self.roots.plain)
    }

    /// The files of every variant, chosen or not.
    pub fn variant_files(&self) -> Files<'_> {
        Files(&self.overrides.variants, &self.roots.variants)
    }

    /// All overrides.
    pub fn overrides(&self) -> Files<'_> {
        Files(&self.overrides.plain, &self.overrides.variants)
    }

    /// Every variant that a file has, sorted.
    pub fn variants(&self) -> Vec<&str> {
        sorted(self.variant_files().filter_map(File::variant).collect())
    }

    /// Those of [`Self::files`] whose path starts with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> Files<'_> {
        Files(
            starting_with(&self.overrides.plain, prefix),
            starting_with(&self.roots.plain, prefix),
        )
    }

    /// Those of [`Self::variant_files`] whose plain path starts with `prefix`.
    pub fn variants_starting_with(&self, prefix: &str) -> Files<'_> {
        Files(
            starting_with(&self.overrides.variants, prefix),
            starting_with(&self.roots.variants, prefix),
        )
    }

    /// The files with exactly this path and their chosen variants, the one that wins first.
    pub fn at(&self, path: &str) -> Vec<&File> {
        let mut files = self.competing(path, &|file| *file.plain == *path);
        // A variant's own path names it whatever is chosen.
        if files.is_empty()
            && let Some(variant) = File::new(path, 0).as_variant()
        {
            let variants = self.variants_starting_with(&variant.plain);
            files.extend(variants.filter(|file| *file.path == *path));
        }
        files
    }

    /// The templates of this name and kind, plain or of a chosen variant, the one that wins first.
    pub fn named(&self, name: &str, kind: Kind) -> Vec<&File> {
        self.competing(&[name, "."].concat(), &|file| {
            file.template() == Some((name, kind))
        })
    }

    /// Whether it has a [twin](File::is_twin_of) of `file` with the same variant, or with none if
    /// `file` has none.
    pub fn has_twin_of(&self, file: &File) -> bool {
        let prefix = file.name().unwrap_or(&file.plain);
        let mut rivals = match file.variant() {
            Some(_) => self.variants_starting_with(prefix),
            None => self.starting_with(prefix),
        };
        rivals.any(|other| other.is_twin_of(file) && other.variant() == file.variant())
    }

    /// The file that `file` hides: the next of its twins in the order of precedence.
    pub fn hidden_by(&self, file: &File) -> Option<&File> {
        let twins = self.competing(file.name().unwrap_or(&file.plain), &|other| {
            other.is_twin_of(file)
        });
        let place = self.place(file);
        twins.into_iter().find(|twin| self.place(twin) > place)
    }

    /// The file that an override or a variant stands in for, whatever is chosen. Its header is laid
    /// over that one's.
    ///
    /// An override of a variant stands in for that variant, and any other for a plain file.
    pub fn original_of(&self, file: &File) -> Option<&File> {
        let name = file.name().filter(|_| file.stands_in())?;
        let variants = self
            .variants_starting_with(name)
            .filter(|other| file.is_override() && other.variant() == file.variant());
        // The same variant in the nearest of the later roots.
        let mut found: Option<&File> = None;
        for other in variants {
            if other.is_twin_of(file)
                && other.root > file.root
                && found.is_none_or(|found| other.root < found.root)
            {
                found = Some(other);
            }
        }
        let mut plain = self.named(name, file.kind()).into_iter();
        found.or_else(|| {
            plain.find(|other| other.variant().is_none() && self.place(other) > self.place(file))
        })
    }

    /// The names of prompts and system prompts, sorted, without partials.
    pub fn names(&self) -> Vec<&str> {
        let prompts = self.files().filter(|file| !file.is_partial());
        sorted(prompts.filter_map(File::name).collect())
    }

    /// The chosen variants, the one that wins first.
    pub fn chosen(&self) -> &[String] {
        &self.chosen
    }

    /// The plain files whose path starts with `prefix`, and then such files of the chosen variants.
    pub fn in_play(&self, prefix: &str) -> impl Iterator<Item = &File> {
        let variants = self.variants_starting_with(prefix);
        let chosen = variants.filter(|file| self.rank(file).is_some());
        self.starting_with(prefix).chain(chosen)
    }

    /// The wanted files among those [in play](Self::in_play), the one that wins first.
    fn competing(&self, prefix: &str, is_wanted: &dyn Fn(&File) -> bool) -> Vec<&File> {
        let mut found: Vec<&File> = Vec::new();
        for file in self.in_play(prefix) {
            if is_wanted(file) {
                let place = self.place(file);
                let earlier = found.iter().filter(|other| self.place(other) <= place);
                found.insert(earlier.count(), file);
            }
        }
        found
    }

    /// Orders twins: the earlier root, then the earlier variant, then the plain file.
    fn place(&self, file: &File) -> (i32, usize) {
        let rank = file.variant().map(|_| self.rank(file).unwrap_or(0));
        (file.root, rank.unwrap_or(usize::MAX))
    }

    /// Where the variant of `file` is among the chosen ones.
    pub fn rank(&self, file: &File) -> Option<usize> {
        let variant = file.variant()?;
        self.chosen.iter().position(|chosen| chosen == variant)
    }
}

fn sorted(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names.dedup();
    names
}
