//! The places where a prepared template hands over to promptree.

use std::ops::Range;
use std::rc::Rc;

use super::{Segment, Term, UnitId, Usage};
use crate::builtins::Builtin;
use crate::error::Error;
use crate::header::Input;
use crate::host::Kept;
use crate::source::Source;
use crate::syntax::MessageTag;
use crate::tree::File;

pub type SiteId = usize;

pub struct Site {
    pub id: SiteId,
    pub source: Rc<Source>,
    /// The whole expression or tag.
    pub span: Range<usize>,
    pub operation: Operation,
    pub demand: Demand,
}

/// What the surrounding expression needs from a value. This is how a missing value is refused exactly where it
/// would shape the text, with its name in the message.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Demand {
    /// Anything, or nothing: `set`, a macro's argument, `default`, `is defined`.
    Maybe,
    /// Only its truth.
    Truth,
    /// Its truth, and then perhaps itself: the left of `or`.
    Choice,
    /// Any value, even a function.
    Present,
    /// Data, so not a function that was meant to be called.
    Data,
    Loop,
    Print,
}

pub enum Operation {
    /// The formatter does this one, and the filter does all the others.
    Run(Vec<Segment>),
    /// A whole [plain](Term::is_plain) term.
    Evaluate(Term),
    Read(Path),
    /// Only meets the demand.
    Pass,
    /// A filter, test or operator. Failures are reported at the span.
    Builtin(&'static Builtin, Range<usize>),
    CustomFilter(Rc<Key>, Range<usize>),
    /// The spans are those of the arguments, to name one that is missing.
    Call(Callee, Vec<Range<usize>>),
    /// Turns the name in an `include`, `import` or `extends` into a unit's.
    Link {
        from: File,
        usage: Usage,
        optional: bool,
    },
    Message(MessageTag),
    Admit(Box<Input>),
    /// A mistake that is certain as soon as it is reached. `check` lists these.
    Fail(Mistake, Error),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mistake {
    UnknownName,
    MissingPartial,
    MisplacedTag,
    Unsupported,
}

pub enum Callee {
    /// A macro or callable input of that name, or else the builtin.
    Named(Path, Option<&'static Builtin>),
    /// `render()`, unless an input hides it. The unit is known if the name is a literal.
    Render {
        hidden_by: Path,
        from: File,
        unit: Option<UnitId>,
    },
    Method(Rc<Key>),
    Value,
}

/// A name that both sides of the boundary know.
pub struct Key {
    pub name: Box<str>,
    pub kept: Kept,
    pub is_global: bool,
}

/// `user.address.city`, or the `.city` of `addresses[0].city`.
pub struct Path {
    /// Where the expression starts.
    pub start: usize,
    pub variable: Option<Rc<Key>>,
    /// Where the variable, or the expression in its place, ends.
    pub head_end: usize,
    pub steps: Vec<Step>,
    /// False in a file that is imported without context.
    pub sees_inputs: bool,
}

pub struct Step {
    pub key: Rc<Key>,
    pub end: usize,
}

impl Path {
    /// The span of the head and its first `steps` steps.
    pub fn span_after(&self, steps: usize) -> Range<usize> {
        self.start..steps.checked_sub(1).map_or(self.head_end, |last| self.steps[last].end)
    }
}
