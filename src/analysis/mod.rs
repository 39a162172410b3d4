//! What can be known about a tree without rendering it. `pkg-template/tools/types.ts` describes
//! each result.
//!
//! `infer` finds what templates do with their inputs. `inspect` reports that, `typing` compares it
//! with the declarations and schemas, and `check` finds every other kind of mistake.

mod check;
mod choices;
mod diagnostic;
mod extent;
mod files;
mod infer;
mod inspect;
mod message_tags;
mod nodes;
mod outline;
mod overrides;
mod reach;
mod serialize;
mod shape;
mod trace;
mod typing;
mod visit;
mod vocabulary;
mod written;

pub use check::{check, try_example};
pub use choices::choices;
pub use diagnostic::Diagnostic;
pub use inspect::inspect;
pub use outline::outline;
pub use overrides::{CheckOptions, check_affected, check_before, refused_key};
pub use reach::possible_partials;
pub use trace::traced;
pub use typing::check_types;
pub use vocabulary::vocabulary;

use crate::context::budget;
use crate::error::Result;
use crate::library::Library;

/// Runs an analysis as one call. The limit on steps is meant for a render, so it does not apply.
fn analyze<T>(library: &Library, analysis: impl FnOnce() -> Result<T>) -> Result<T> {
    library.enter(|_| budget::unmetered(analysis))
}
