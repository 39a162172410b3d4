//! `checkOverrides`: checking only as much of a tree as its overrides can affect.
//!
//! The caller compares the findings with the overrides and without them. The difference must be the
//! same as for the whole tree, so the extent has two parts:
//!
//! - The files that lead to an override. All others raise what they raised before.
//! - All users of each faulty file that those lead to. A finding in a shared file is weighed over
//!   its users, and one user's finding can hide another's.

mod base;
mod graph;
mod keys;

use serde::Serialize;

pub use keys::refused_key;

use super::analyze;
use super::check::check_within;
use super::diagnostic::{Code, Diagnostic};
use super::extent::{Extent, Families};
use super::typing::{check_types_within, unpassed_inputs};
use crate::error::Result;
use crate::host::HostValue;
use crate::library::{Family, Library, family};
use crate::tree::File;
use base::Base;
use graph::{Graph, system_prompts};

/// The options of a check.
#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// By name and then by label.
    pub examples: HostValue,
    /// The names in `examples`.
    pub exemplified: &'a [String],
    /// Whether a header that declares some inputs must declare them all.
    pub is_strict: bool,
}

/// What is found in some part of a tree.
#[derive(Serialize)]
pub struct Findings {
    /// Those of `check`, and then those of `check_types`.
    checked: Vec<Diagnostic>,
    unpassed: Vec<Diagnostic>,
}

/// The files that the overrides of `library` can affect, and what is found in them. The prompts
/// that have examples are always among them.
pub fn check_affected(library: &Library, options: CheckOptions) -> Result<(Families, Findings)> {
    let base = Base::of(library.base())?;
    let faulty_before = &base.checked(library.base(), options.is_strict)?.faulty;
    let (affected, reached) =
        analyze(library, || Ok(affected(library, base, options.exemplified)))?;
    let mut checked = Checked::of(library, Extent::Only(&affected), options)?;

    let is_faulty = |file: &Family| checked.faulty.contains(file) || faulty_before.contains(file);
    let mut disputed: Families = reached.into_iter().filter(is_faulty).collect();
    let is_unused = |it: &Diagnostic| it.code == Code::UnusedPartial && it.span.root < 0;
    if checked.diagnostics.iter().any(is_unused) {
        disputed.extend(&base.graph.opaque);
    }
    let files = &base.graph.with_users(disputed) | &affected;
    if files.len() > affected.len() {
        checked = Checked::of(library, Extent::Only(&files), options)?;
    }
    let found = findings(library, &checked, &files)?;
    Ok((files, found))
}

/// What is found in the `files` that [`check_affected`] gave for a library with more overrides.
pub fn check_before(
    library: &Library,
    files: &Families,
    options: CheckOptions,
) -> Result<Findings> {
    let checked = if std::ptr::eq(library, library.base()) && options.exemplified.is_empty() {
        Base::of(library)?.checked(library, options.is_strict)?
    } else {
        &Checked::of(library, Extent::Only(files), options)?
    };
    findings(library, checked, files)
}

/// The findings in `files`. Of any other file, not every user may have been checked.
fn findings(library: &Library, checked: &Checked, files: &Families) -> Result<Findings> {
    let extent = Extent::Only(files);
    let is_within = |found: &&Diagnostic| extent.has(&found.span.path);
    Ok(Findings {
        checked: checked
            .diagnostics
            .iter()
            .filter(is_within)
            .cloned()
            .collect(),
        unpassed: unpassed_inputs(library, extent)?,
    })
}

/// The files that may raise something new, and the files in which they may raise it.
fn affected(library: &Library, base: &Base, exemplified: &[String]) -> (Families, Families) {
    let (catalog, tree) = (&library.catalog, &library.catalog.tree);
    let mut changed = base.misnamed.clone();
    changed.extend(tree.overrides().map(|file| family(&file.path)));
    let is_new = |file: &File| {
        let mut replaced = library.base().catalog.tree.at(&file.path).into_iter();
        replaced.all(|other| other.path != file.path)
    };
    if tree.overrides().any(is_new) {
        // A new path may match a computed name, or look like another prompt's system prompt.
        changed.extend(&base.graph.opaque);
        changed.extend(base.misnamed_in(catalog));
    }
    let mut rendered = Families::default();
    for name in exemplified {
        for plan in [library.plan(name), library.base().plan(name)] {
            changed.insert(family(&plan.name.text));
            rendered.extend(system_prompts(&plan.name.text));
        }
    }
    let affected = base.graph.with_users(changed);
    let overrides = Graph::of(catalog, tree.overrides());
    let reached = base.graph.with_needs(&overrides, &affected | &rendered);
    (affected, reached)
}

/// What `check` and `check_types` find, starting from some files.
struct Checked {
    diagnostics: Vec<Diagnostic>,
    /// The files with a finding, or with a use of an input that is wrong for some prompt.
    faulty: Families,
}

impl Checked {
    fn of(library: &Library, extent: Extent, options: CheckOptions) -> Result<Self> {
        let mut diagnostics = check_within(library, extent, None, options.is_strict)?;
        let (mistyped, mut faulty) = check_types_within(library, extent, options.examples)?;
        faulty.extend(diagnostics.iter().map(|found| family(&found.span.path)));
        diagnostics.extend(mistyped);
        Ok(Self {
            diagnostics,
            faulty,
        })
    }
}
