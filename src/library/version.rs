//! Which version of a prompt a call rendered.

use std::rc::Rc;

use super::{Plan, TokenUsage, reach};
use crate::sha1::Sha1;

/// What `renderMessages` and `onRender` say of a render, apart from its text.
pub struct Report {
    /// The prompt's name, however the caller spelled it.
    pub name: String,
    /// The version of the prompt's files.
    pub version: Rc<Version>,
    /// The token counts, if the call has `maxTokens`.
    pub usage: Option<TokenUsage>,
}

/// Identifies all the files that a prompt can reach.
pub struct Version {
    /// The SHA-1 of their paths and texts.
    pub hash: String,
    /// The call's variants that chose one of them, in the call's order.
    pub variants: Vec<String>,
}

impl Version {
    pub(super) fn of(plan: &Plan) -> Self {
        let chosen = plan.catalog.tree.chosen();
        let (mut hash, mut is_used) = (Sha1::new(), vec![false; chosen.len()]);
        reach::visit(plan, &mut |file, text| {
            hash.update(format!("{}\0{}\0", file.path, text.len()).as_bytes());
            hash.update(text.as_bytes());
            if let Some(rank) = plan.catalog.tree.rank(file) {
                is_used[rank] = true;
            }
        });
        let mut variants = Vec::new();
        for (variant, is_used) in chosen.iter().zip(is_used) {
            if is_used {
                variants.push(variant.clone());
            }
        }
        Self {
            hash: hash.finish(),
            variants,
        }
    }
}
