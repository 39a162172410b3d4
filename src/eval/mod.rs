//! The evaluator: the one place where a lowered template is run.
//!
//! It walks the tree and appends to an [`Output`]. What a macro, a `set` block or `render()` prints
//! is taken back from there and joined by the host, so text that is only passed along never enters
//! the wasm.

mod arguments;
mod calls;
mod expressions;
mod failure;
mod files;
mod inputs;
mod loops;
mod macros;
mod priority;
mod statements;
mod tags;

use std::rc::Rc;

#[cfg(feature = "tools")]
pub use failure::NO_NULL;
pub use failure::last_place;

use crate::context::Context;
use crate::error::{Limit, Result};
use crate::frames::{Frames, Outside};
use crate::host::Text;
use crate::limits::{CALL_DEPTH, EVALUATION_DEPTH};
use crate::lower::{Catalog, Unit, UnitId};
use crate::output::{Capture, Output};
use crate::value::Operand;
use failure::Progress;

/// What the output is for, which decides what the message tags may do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// `render` and `renderSystem`.
    Text,
    /// The prompt in `renderMessages`.
    Messages,
    /// The system prompt in `renderMessages`.
    SystemMessage,
}

/// The state of one template's render, with all that it includes. Its methods are spread over this
/// module's files.
struct Evaluator<'a> {
    context: &'a Context,
    catalog: &'a Catalog,
    progress: &'a Progress,
    purpose: Purpose,
    output: &'a mut Output,
    frames: Frames<'a, Operand>,
    /// The arguments of the calls that are under way.
    stack: Vec<Operand>,
    /// What [`Internal::Loop`](crate::value::Internal::Loop) indexes. This many outlive their
    /// loops.
    loops: Vec<loops::Running<'a>>,
    kept_loops: usize,
    /// What [`Internal::Macro`](crate::value::Internal::Macro) indexes.
    closures: Vec<macros::Closure<'a>>,
    /// The files that were imported without context, which run once.
    modules: Vec<(UnitId, Operand)>,
    /// The declared inputs that schemas have worked on, outermost first.
    parsed: Vec<inputs::Parsed<'a>>,
    /// Set while the rest of a file is run for its assignments only, after its `extends`.
    after_extends: Option<Capture>,
    /// The text of the `set` or `filter` block that has just ended.
    captured: Text,
    /// How deep the evaluator has recursed.
    depth: usize,
}

/// How a body ended.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Finished,
    Break,
    Continue,
}

/// Renders a file into `output`.
#[inline(always)]
pub fn render(
    context: &Context,
    catalog: &Rc<Catalog>,
    unit: &Unit,
    purpose: Purpose,
    output: &mut Output,
) -> Result<()> {
    Progress::track(catalog, unit, |progress| {
        let mut evaluator = Evaluator {
            context,
            catalog,
            progress,
            purpose,
            output,
            frames: Frames::new(),
            stack: Vec::new(),
            loops: Vec::new(),
            kept_loops: 0,
            closures: Vec::new(),
            modules: Vec::new(),
            parsed: Vec::new(),
            after_extends: None,
            captured: Text::EMPTY,
            depth: 0,
        };
        let _ = evaluator
            .frames
            .enter_file(unit, unit.template(catalog)?, Outside::INPUTS);
        evaluator.run_file()
    })
}

impl Evaluator<'_> {
    /// Runs a macro, a block or a file, unless too much is under way already. The parser bounds the
    /// depth between two such calls.
    #[inline(always)]
    fn descend<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > EVALUATION_DEPTH {
            return Err(Limit::Nesting.exceeded());
        }
        self.depth += CALL_DEPTH;
        let result = run(self);
        self.depth -= CALL_DEPTH;
        result
    }

    /// Keeps the frames and loops that there are now, because a value that refers to them may
    /// outlive them.
    fn keep_alive(&mut self) {
        self.frames.keep();
        self.kept_loops = self.loops.len();
    }
}
