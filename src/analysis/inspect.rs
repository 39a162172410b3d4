//! `inspect`: what a name resolves to, and what its templates need.

use indexmap::IndexSet;
use serde::Serialize;

use super::analyze;
use super::files::{FileRef, contest_for, links_of, system_of};
use super::infer::infer;
use super::message_tags::message_tags;
use super::nodes::ROOT;
use super::shape::Shape;
use super::typing::{Types, describe};
use crate::error::Result;
use crate::host::{HostValue, Outgoing};
use crate::library::Plan;
use crate::lower::{Catalog, Unit};
use crate::resolve::{naming, precedence};
use crate::syntax::MessageTag;
use crate::tree::{File, Kind};
use crate::value;
use crate::{CallOptions, Library};

/// What a name resolves to, and what rendering it needs.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    name: String,
    prompt: Vec<Candidate>,
    system: Vec<Candidate>,
    partials: Vec<FileRef>,
    hidden_partials: Vec<HiddenPartial>,
    inputs: Shape,
    prompt_inputs: Shape,
    system_inputs: Shape,
    makes_messages: bool,
    meta: Outgoing,
    hash: String,
}

/// A file that competes for a name.
#[derive(Serialize)]
struct Candidate {
    #[serde(flatten)]
    file: FileRef,
    /// Its row in the table of precedence.
    row: &'static str,
    wins: bool,
}

/// A file that the name of a partial would mean if that partial were not there.
#[derive(Serialize)]
struct HiddenPartial {
    #[serde(flatten)]
    file: FileRef,
    by: FileRef,
}

/// What a name resolves to, and what its templates need.
///
/// # Errors
/// If the name is not known, or two files claim it.
pub fn inspect(library: &Library, requested: &str, options: HostValue) -> Result<Inspection> {
    let view = library.choose(&library.enter(|_| CallOptions::read(options))?.variants);
    let library = view.as_deref().unwrap_or(library);
    let plan = library.plan(requested);
    if !plan.name.known {
        let tree = &library.catalog.tree;
        return Err(naming::not_found(tree, requested, &plan.name, Kind::Prompt));
    }
    analyze(library, || Inspection::of(&plan))
}

impl Inspection {
    fn of(plan: &Plan) -> Result<Self> {
        let (catalog, name) = (&*plan.catalog, &plan.name);
        let prompt = plan.prompt.clone()?.map(|id| catalog.unit(id));
        let system = system_of(plan)?.map(|id| catalog.unit(id));
        let winners: Vec<_> = system.into_iter().chain(prompt).collect();
        let wins = |file: &File| winners.iter().any(|unit| unit.file == *file);

        let candidates = |files: &[File], role: Kind| {
            let candidate = |file: &File| Candidate {
                file: file.into(),
                row: row_of(file, role),
                wins: wins(file),
            };
            files.iter().map(candidate).collect()
        };
        let mut system_files = precedence::system_prompts(&catalog.tree, name);
        system_files.extend(precedence::defaults(&catalog.tree, name));

        let used = catalog.reachable(winners.clone(), &|_| true);
        let mut partials: IndexSet<_> = used.iter().map(|unit| &unit.file).collect();
        partials.retain(|file| !wins(file));

        let mut types = Types::given();
        let mut shape = |units: &[&Unit]| {
            let mut nodes = infer(catalog, units).nodes;
            describe(&mut nodes, &mut types);
            Shape::of(&nodes, ROOT)
        };
        let tags = message_tags(catalog, Vec::from_iter(prompt));
        Ok(Self {
            name: name.text.clone(),
            prompt: candidates(&precedence::prompts(&catalog.tree, name), Kind::Prompt),
            system: candidates(&system_files, Kind::System),
            hidden_partials: hidden_by(&partials, catalog, &used),
            partials: partials.into_iter().map(FileRef::from).collect(),
            inputs: shape(&Vec::from_iter(prompt.into_iter().chain(system))),
            prompt_inputs: shape(prompt.as_slice()),
            system_inputs: shape(system.as_slice()),
            makes_messages: tags.iter().any(|&(tag, ..)| tag != MessageTag::Cache),
            meta: meta_of(catalog, &winners)?,
            hash: plan.version().hash.clone(),
        })
    }
}

/// The files that each of `partials` hides, under any name that one of `units` gives it. A file
/// that is in use all the same, as a parent is, is not hidden.
fn hidden_by(partials: &IndexSet<&File>, catalog: &Catalog, units: &[&Unit]) -> Vec<HiddenPartial> {
    let mut hidden = IndexSet::new();
    for unit in units {
        for link in links_of(catalog, unit) {
            if let Some((winner, files)) = contest_for(catalog, unit, link)
                && partials.contains(winner)
            {
                hidden.extend(files.into_iter().map(|file| (file, winner)));
            }
        }
    }
    hidden.retain(|(file, _)| units.iter().all(|unit| unit.file != *file));
    let describe = |(file, by): (File, &File)| HiddenPartial {
        file: (&file).into(),
        by: by.into(),
    };
    hidden.into_iter().map(describe).collect()
}

/// The row of a file that competes to be the prompt or the system prompt, as `role` says.
fn row_of(file: &File, role: Kind) -> &'static str {
    if file.is_default_system() {
        "default"
    } else if role == Kind::System && file.kind() == Kind::Prompt {
        "instructions"
    } else {
        "template"
    }
}

/// The front matter of these units, each laid over those before it.
fn meta_of(catalog: &Catalog, units: &[&Unit]) -> Result<Outgoing> {
    let mut meta = Vec::new();
    for unit in units {
        for (key, value) in &catalog.meta(unit, &[]).unwrap_or_default() {
            meta.push((key.into(), value.into()));
        }
    }
    value::dict(meta)?.outgoing()
}
