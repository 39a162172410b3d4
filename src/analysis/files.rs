//! The questions that every analysis asks about the files of a tree.

use serde::Serialize;

use crate::error::Result;
use crate::library::{Library, Plan};
use crate::lower::{Catalog, Link, Unit, UnitId};
use crate::resolve::partials;
use crate::syntax::Ending;
use crate::tree::{File, Tree};

/// A file, as the results name it.
#[derive(Serialize)]
pub struct FileRef {
    path: String,
    root: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

impl From<&File> for FileRef {
    fn from(file: &File) -> Self {
        Self {
            path: file.path.to_string(),
            root: file.root,
            variant: file.variant().map(str::to_owned),
        }
    }
}

/// Whether a file is one that a call can render directly.
pub fn is_entry(file: &File) -> bool {
    file.template().is_some() && (!file.is_partial() || file.is_default_system())
}

/// The unit that stands for a file, where it does not matter how its end is read.
pub fn unit_of<'a>(catalog: &'a Catalog, file: &File) -> &'a Unit {
    catalog.unit_for(file, Ending::Inline)
}

/// The places where a unit names other files. One with a syntax error has none.
pub fn links_of<'a>(catalog: &'a Catalog, unit: &'a Unit) -> &'a [Link] {
    unit.template(catalog)
        .map_or(&[], |template| &template.links)
}

/// The file that a link of `unit` leads to, and the others that its name could mean, in order.
pub fn contest_for<'a>(
    catalog: &'a Catalog,
    unit: &Unit,
    link: &Link,
) -> Option<(&'a File, Vec<File>)> {
    let (to, name) = (&catalog.unit(link.unit?).file, link.written.as_ref()?);
    let hidden = partials::hidden_by(&catalog.tree, &unit.file, name, link.is_choice, to);
    Some((to, hidden))
}

/// The files that compete for the place of `file`, the one that wins first.
pub fn twins<'t>(tree: &'t Tree, file: &File) -> Vec<&'t File> {
    match file.template() {
        Some((name, kind)) => tree.named(name, kind),
        None => tree.at(&file.plain),
    }
}

/// Whether a file of an earlier root stands in this one's place.
pub fn is_overridden(catalog: &Catalog, file: &File) -> bool {
    let twins = twins(&catalog.tree, file);
    twins.iter().any(|other| other.root < file.root)
}

/// Whether a variant is a plain file too, as `a+b.jinja` is the prompt `a+b` while there is no `a`.
pub fn is_also_plain(tree: &Tree, variant: &File) -> bool {
    tree.starting_with(&variant.path)
        .any(|plain| plain.path == variant.path)
}

/// The template that supplies a name's system prompt. A prompt that writes its own system message
/// takes no default.
pub fn system_of(plan: &Plan) -> Result<Option<UnitId>> {
    match &plan.system {
        Ok(None) if plan.system_role(&plan.catalog).is_none() => plan.default_system.clone(),
        own => own.clone(),
    }
}

/// The prompt and then the system prompt of a name, as far as templates give them.
pub fn winners<'a>(library: &'a Library, name: &str) -> Vec<&'a Unit> {
    let plan = library.plan(name);
    [plan.prompt.clone(), system_of(&plan)]
        .into_iter()
        .filter_map(|winner| Some(library.catalog.unit(winner.ok()??)))
        .collect()
}
