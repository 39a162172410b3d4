//! Which version of a prompt a call rendered.

use std::rc::Rc;

use super::{Plan, Spending};
use crate::lower::{Catalog, Unit};

/// What `renderMessages` and `onRender` say of a render, apart from its text.
pub struct Report {
    /// The prompt's name, however the caller spelled it.
    pub name: String,
    /// A hash of every file that the prompt can reach.
    pub hash: Rc<str>,
    /// The call's variants that chose one of those files, in the call's order.
    pub variants: Vec<String>,
    /// What `maxTokens` came to, if the call has it.
    pub spending: Option<Spending>,
}

/// The system prompt and the prompt, as far as a template gives them.
pub(super) fn winners<'a>(plan: &Plan, catalog: &'a Catalog) -> Vec<&'a Unit> {
    let system = match plan.system {
        Ok(None) if plan.system_role(catalog).is_none() => &plan.default_system,
        _ => &plan.system,
    };
    [system, &plan.prompt]
        .into_iter()
        .filter_map(|winner| Some(catalog.unit(winner.clone().ok()??)))
        .collect()
}

/// A hash of the path and the text of each file that a plan can reach.
pub(super) fn hash(plan: &Plan, catalog: &Catalog) -> Rc<str> {
    let mut hash = sha1_smol::Sha1::new();
    for unit in catalog.reachable_or_under(winners(plan, catalog)) {
        let source = unit.source();
        hash.update(format!("{}\0{}\0", source.path, source.text.len()).as_bytes());
        hash.update(source.text.as_bytes());
    }
    hash.digest().to_string().into()
}
