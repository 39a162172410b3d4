//! Running a prepared template.

mod calls;
mod declared;
mod engine;
mod failure;
pub mod messages;
mod operations;
mod output;
mod read;
mod shortcuts;
mod tags;
mod terms;
mod walk;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minijinja::Value;

pub use engine::{Program, last_place};
pub use output::{Output, trim};

use crate::boundary::Boundary;
use crate::error::Result;
use crate::prepare::{SiteId, Unit};
use tags::Mark;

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

/// The state of one template's render, with all that it includes.
pub struct Render {
    program: Rc<Program>,
    purpose: Purpose,
    output: RefCell<Box<Output>>,
    /// What stands in for declared inputs that were not given.
    defaults: Vec<(Value, Value)>,
    /// The same for the other prompts that the `render()` calls under way are in, innermost last.
    inherited: RefCell<Vec<(Value, Value)>>,
    /// The latest site, which is the best place known for a failure that has none of its own.
    last_site: Cell<Option<SiteId>>,
    /// A message tag on its way from its site to the formatter.
    pending_mark: RefCell<Option<Mark>>,
    /// How many `render()` calls are under way.
    nested: Cell<usize>,
    /// Set by the writer under MiniJinja's output, and so left unset while that is being captured.
    reached_writer: Cell<bool>,
}

#[inline(always)]
pub fn render(
    boundary: &Boundary,
    program: &Rc<Program>,
    unit: &Unit,
    purpose: Purpose,
) -> Result<Box<Output>> {
    let prepared = unit.prepared(&program.catalog)?;
    let defaults = declared::admit_all(&program.catalog, prepared)?;
    let render = Render {
        program: program.clone(),
        purpose,
        output: RefCell::new(Output::new(boundary)),
        defaults,
        inherited: RefCell::default(),
        last_site: Cell::new(None),
        pending_mark: RefCell::new(None),
        nested: Cell::new(0),
        reached_writer: Cell::new(false),
    };
    render.run(boundary, unit, prepared)?;
    // A failure that MiniJinja could not pass on may still be waiting.
    boundary.spend(0).map_err(|error| render.place(error))?;
    Ok(render.output.into_inner())
}
