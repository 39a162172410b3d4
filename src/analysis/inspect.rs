//! `inspect`: what a name resolves to, and what its templates need.

use indexmap::IndexSet;
use serde::Serialize;

use super::FileRef;
use super::infer::infer;
use super::message_tags::message_tags;
use super::shape::Shape;
use super::typing::{Types, describe};
use crate::context::budget;
use crate::error::Result;
use crate::host::{HostValue, Outgoing};
use crate::lower::Unit;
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
    inputs: Shape,
    prompt_inputs: Shape,
    system_inputs: Shape,
    makes_messages: bool,
    meta: Outgoing,
    hash: String,
}

#[derive(Serialize)]
struct Candidate {
    #[serde(flatten)]
    file: FileRef,
    row: &'static str,
    wins: bool,
}

/// What a name resolves to, and what its templates need.
///
/// # Errors
/// If the name is not known, or two files claim it.
pub fn inspect(library: &Library, requested: &str, options: HostValue) -> Result<Inspection> {
    let view = library.choose(&library.enter(|_| CallOptions::read(options))?.variants);
    let library = view.as_deref().unwrap_or(library);
    let (catalog, plan) = (&library.catalog, library.plan(requested));
    let (tree, name) = (&catalog.tree, &plan.name);
    if !name.known {
        return Err(naming::not_found(tree, requested, name, Kind::Prompt));
    }
    library.enter(|_| {
        budget::unmetered(|| {
            let prompt = plan.prompt.clone()?.map(|id| catalog.unit(id));
            let system = match plan.system.clone()? {
                None if plan.system_role(catalog).is_none() => plan.default_system.clone()?,
                own => own,
            };
            let system = system.map(|id| catalog.unit(id));
            let winners: Vec<_> = system.iter().chain(&prompt).cloned().collect();
            let candidates = |files: Vec<File>, of_system: bool| {
                let row = |file: &File| match file.kind() {
                    Kind::System if file.is_default_system() => "default",
                    Kind::Prompt if of_system => "instructions",
                    _ => "template",
                };
                let wins = |file: &File| winners.iter().any(|unit| unit.file == *file);
                files
                    .iter()
                    .map(|file| Candidate {
                        file: file.into(),
                        row: row(file),
                        wins: wins(file),
                    })
                    .collect()
            };

            let units = catalog.reachable(winners.clone(), &|_| true);
            let files: IndexSet<_> = units.iter().map(|unit| &unit.file).collect();
            let mut meta = Vec::new();
            for unit in &winners {
                for (key, value) in &catalog.meta(unit, &[]).unwrap_or_default() {
                    meta.push((key.into(), value.into()));
                }
            }
            let mut types = Types::given();
            let mut shape = |units: &[&Unit]| {
                let mut nodes = infer(catalog, units).nodes;
                describe(&mut nodes, &mut types);
                nodes.shape(super::shape::ROOT)
            };
            Ok(Inspection {
                name: name.text.clone(),
                prompt: candidates(precedence::prompts(tree, name), false),
                system: candidates(
                    [
                        precedence::system_prompts(tree, name),
                        precedence::defaults(tree, name),
                    ]
                    .concat(),
                    true,
                ),
                partials: files
                    .iter()
                    .filter(|&&file| winners.iter().all(|unit| unit.file != *file))
                    .map(|&file| file.into())
                    .collect(),
                inputs: shape(&winners.iter().rev().copied().collect::<Vec<_>>()),
                prompt_inputs: shape(prompt.as_slice()),
                system_inputs: shape(system.as_slice()),
                makes_messages: message_tags(catalog, prompt.iter().cloned().collect())
                    .iter()
                    .any(|&(tag, ..)| tag != MessageTag::Cache),
                meta: value::dict(meta)?.outgoing()?,
                hash: plan.version().hash.clone(),
            })
        })
    })
}
