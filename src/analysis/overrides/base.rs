//! What is worked out once for a version of a tree, and then serves all tenants' overrides.

use std::cell::OnceCell;

use super::graph::Graph;
use super::{CheckOptions, Checked};
use crate::analysis::analyze;
use crate::analysis::check::misnamed_variant;
use crate::analysis::choices::{Choice, Chooser};
use crate::analysis::extent::{Extent, Families};
use crate::analysis::files::is_entry;
use crate::error::Result;
use crate::host::HostValue;
use crate::library::{Library, family};
use crate::lower::Catalog;
use crate::resolve::misnamed;
use crate::tree::{File, Kind};

/// The facts of a library that has no overrides.
pub struct Base {
    pub graph: Graph,
    /// What [`Self::misnamed_in`] finds without overrides.
    pub misnamed: Families,
    /// Each choice of variants that is checked, with its prompts.
    choices: Vec<(Choice, Vec<File>)>,
    /// Without `strict`, and with it.
    checked: [OnceCell<Checked>; 2],
}

impl Base {
    /// Those of `library`, which keeps them.
    pub fn of(library: &Library) -> Result<&Self> {
        if library.analyzed.get().is_none() {
            let base = analyze(library, || Ok(Self::new(library)))?;
            library.analyzed.get_or_init(|| Box::new(base));
        }
        let kept = library.analyzed.get().and_then(|it| it.downcast_ref());
        Ok(kept.expect("nothing else is kept there"))
    }

    fn new(library: &Library) -> Self {
        let (catalog, tree) = (&library.catalog, &library.catalog.tree);
        let plain = tree.files().filter(|file| is_entry(file)).cloned();
        let views = Chooser::new(library, false).views(&is_entry);
        let mut choices = vec![(Choice::new(), plain.collect())];
        choices.extend(views.into_iter().map(|view| (view.choice, view.files)));
        let mut base = Self {
            graph: Graph::of(catalog, tree.files().chain(tree.variant_files())),
            misnamed: Families::default(),
            choices,
            checked: Default::default(),
        };
        base.misnamed = base.misnamed_in(catalog);
        base
    }

    /// The prompts that seem misnamed among the files of `catalog`, or whose system prompt does.
    /// Whether they are reported can depend on any other file.
    pub fn misnamed_in(&self, catalog: &Catalog) -> Families {
        let mut found = Families::default();
        for (choice, files) in &self.choices {
            let tree = catalog.tree.choosing(choice.clone());
            let has_suspect =
                |(name, kind)| kind == Kind::Prompt && !misnamed::suspects(&tree, name).is_empty();
            for file in files {
                if file.template().is_some_and(has_suspect)
                    || misnamed_variant(catalog, file).is_some()
                {
                    found.insert(family(&file.path));
                }
            }
        }
        found
    }

    /// What is wrong in all of `library`, without examples.
    pub(super) fn checked(&self, library: &Library, is_strict: bool) -> Result<&Checked> {
        let kept = &self.checked[usize::from(is_strict)];
        if let Some(checked) = kept.get() {
            return Ok(checked);
        }
        let options = CheckOptions {
            examples: HostValue::Missing,
            exemplified: &[],
            is_strict,
        };
        let checked = Checked::of(library, Extent::Whole, options)?;
        Ok(kept.get_or_init(|| checked))
    }
}
