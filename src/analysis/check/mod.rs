//! `check`: what would fail, found without inputs.
//!
//! This file goes through the templates, first with no variant chosen and then under each choice
//! that matters. `file` checks a template on its own, and `entry` checks it as a prompt.

mod arguments;
mod cycles;
mod entry;
mod example;
mod file;
mod lints;
mod names;
mod unrendered;
mod unused;
mod variables;
mod variant_names;

pub use example::try_example;
pub use variant_names::misnamed_variant;

use super::analyze;
use super::choices::{Chooser, View, under};
use super::diagnostic::{Code, Diagnostic, Severity};
use super::extent::Extent;
use super::files::{is_entry, twins, unit_of};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::lower::{Catalog, Unit};
use crate::resolve::{erb_refusal, winner};
use crate::tree::File;
use cycles::endless_cycles;
use unrendered::unrendered;
use unused::unused_partials;

/// The diagnostics of the whole tree, or only of the files at `paths`, in order. If `is_strict`, a
/// header that declares some inputs must declare them all.
pub fn check(
    library: &Library,
    paths: Option<&[String]>,
    is_strict: bool,
) -> Result<Vec<Diagnostic>> {
    check_within(library, Extent::Whole, paths, is_strict)
}

/// [`check`], of the files in `extent` and those that they lead to.
pub fn check_within(
    library: &Library,
    extent: Extent,
    paths: Option<&[String]>,
    is_strict: bool,
) -> Result<Vec<Diagnostic>> {
    let is_wanted = |path: &str| paths.is_none_or(|paths| paths.iter().any(|it| it == path));
    let mut checker = Checker {
        library,
        chooser: Chooser::new(library, false),
        is_wanted: &is_wanted,
        is_strict,
        found: Vec::new(),
    };
    let mut found = analyze(library, || {
        let catalog = &library.catalog;
        let is_checked = |file: &File| {
            extent.has(&file.path) && is_wanted(&file.path) && !is_under_override(catalog, file)
        };
        let views = checker.chooser.views(&is_checked);
        let files = catalog.tree.files().filter(|file| is_checked(file));
        let variants = catalog.tree.variant_files().filter(|file| is_checked(file));
        checker.templates(files.clone());
        if paths.is_some() {
            checker.included_files(files.clone().chain(variants.clone()));
        }
        for file in files.chain(variants) {
            checker.file_name(file);
        }
        if paths.is_none() {
            for warning in unused_partials(catalog, extent, &views) {
                checker.warning(Code::UnusedPartial, &warning);
            }
        }
        checker.found.sort();
        Ok(checker.with_views(&views))
    })?;
    found.retain(|diagnostic| is_wanted(&diagnostic.span.path));
    // The sort is stable, so of equal findings the one that needs the fewest variants stays.
    found.sort_by(|a, b| (&a.span, a.severity, a.code).cmp(&(&b.span, b.severity, b.code)));
    found.dedup_by(|later, earlier| later.span == earlier.span && later.code == earlier.code);
    Ok(found)
}

/// A file that an override hides is checked only where that one extends it, since the other
/// overrides need not suit it.
fn is_under_override(catalog: &Catalog, file: &File) -> bool {
    let is_over = |other: &&File| other.is_override() && other.root < file.root;
    catalog.tree.overrides().next().is_some() && twins(&catalog.tree, file).iter().any(is_over)
}

struct Checker<'a> {
    /// The library under the choice of variants that is being checked.
    library: &'a Library,
    chooser: Chooser<'a>,
    /// Whether the caller asks about the file at a path.
    is_wanted: &'a dyn Fn(&str) -> bool,
    is_strict: bool,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn catalog(&self) -> &'a Catalog {
        &self.library.catalog
    }

    fn report(&mut self, severity: Severity, code: Code, error: &Error) {
        self.found.extend(Diagnostic::new(severity, code, error));
    }

    fn error(&mut self, code: Code, error: &Error) {
        self.report(Severity::Error, code, error);
    }

    fn warning(&mut self, code: Code, error: &Error) {
        self.report(Severity::Warning, code, error);
    }

    /// An error, but only a warning in `jinja2` mode, where Python may render the template.
    fn error_unless_jinja2(&mut self, code: Code, error: &Error) {
        let is_jinja2 = self.catalog().options.dialect.is_jinja2();
        self.report(Severity::error_if(!is_jinja2), code, error);
    }

    /// Checks the templates among `files`, and the wanted files that they lead to.
    fn templates<'f>(&mut self, files: impl Iterator<Item = &'f File>) {
        let catalog = self.catalog();
        let templates: Vec<_> = files
            .filter(|file| file.template().is_some())
            .map(|file| unit_of(catalog, file))
            .collect();
        let units = catalog.reachable(templates.clone(), &|_| true);
        for unit in &units {
            if (self.is_wanted)(&unit.file.path) {
                self.file(unit);
            }
        }
        for cycle in endless_cycles(catalog, &units) {
            self.error(Code::IncludeCycle, &cycle);
        }
        for unit in templates {
            self.name_clash(unit);
            if is_entry(&unit.file) {
                self.entry(unit);
            }
        }
    }

    /// Checks those of `files` that a template includes verbatim, though that one is not wanted.
    fn included_files<'f>(&mut self, files: impl Iterator<Item = &'f File>) {
        let catalog = self.catalog();
        for file in files.filter(|file| file.template().is_none()) {
            let unit = unit_of(catalog, file);
            // Looking for the include parses the whole tree, so that comes last.
            if !unrendered(unit).is_empty() && self.chooser.is_named(file) {
                self.file(unit);
            }
        }
    }

    /// Checks the templates of each view too, and gives all findings. A message names its choice
    /// of variants, unless the path of its file shows that.
    fn with_views(mut self, views: &'a [View]) -> Vec<Diagnostic> {
        for view in views {
            self.library = &view.library;
            let start = self.found.len();
            self.templates(view.files.iter());
            for found in &mut self.found[start..] {
                let is_in_path = |variant| found.span.path.contains(&format!("+{variant}."));
                if !matches!(&view.choice[..], [only] if is_in_path(only)) {
                    found.append(&under(&view.choice));
                }
            }
        }
        self.found
    }

    /// Warns of a file whose name keeps it from being what it was meant to be.
    fn file_name(&mut self, file: &File) {
        if file.erb_name().is_some() && file.variant().is_none() {
            let source = unit_of(self.catalog(), file).source();
            self.warning(Code::Unsupported, &erb_refusal(file).at(source, 0..0));
        }
        if let Some(warning) = misnamed_variant(self.catalog(), file) {
            self.warning(Code::LikelyMistake, &warning);
        }
    }

    /// Reports a template that claims the same name as one before it in its root.
    fn name_clash(&mut self, unit: &Unit) {
        let file = &unit.file;
        let is_rival = |other: &&File| {
            other.root == file.root && other.path < file.path && other.variant() == file.variant()
        };
        if let Some(rival) = twins(&self.catalog().tree, file).into_iter().find(is_rival)
            && let Err(clash) = winner(&[rival.clone(), file.clone()])
        {
            self.error(Code::NameClash, &clash.at(unit.source(), 0..0));
        }
    }
}
