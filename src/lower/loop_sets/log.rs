//! What happens to the names of one file, as lowering writes it down.

use std::ops::Range;
use std::rc::Rc;

use super::Change;
use super::changes::Against;
use crate::lower::Name;

/// Each name costs a pass over the log, and no real template comes near this many.
const MOST_NAMES: usize = 256;

/// One thing that a template does, in the order in which it is written.
pub enum Event {
    Read(Rc<Name>),
    /// A condition, a test or `default` asks for a name that no variable has.
    TestInput(Rc<Name>),
    Set(Set),
    /// The condition of the open [`Region::Arms`] depends on it.
    Compare(Rc<Name>, Against),
    /// A loop's variable, a parameter or an import.
    Bind(Rc<Name>),
    /// A block runs, and may read any variable.
    ReadAny,
    /// The file of the link with this index may run, and sees the variables.
    RunFile(usize),
    /// A macro or a file calls itself, with the values that are read from this index on.
    Recursion {
        arguments_start: usize,
    },
    /// A partial ends, and the file that imports it may read any variable.
    Export,
    /// `break` or `continue`.
    Jump,
    Open(Region),
    /// One arm of the open [`Region::Arms`] ends, and the next starts.
    NextArm,
    Close,
}

impl Event {
    /// The name that it is about, if that is a single one.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Read(name)
            | Self::TestInput(name)
            | Self::Set(Set { name, .. })
            | Self::Compare(name, _)
            | Self::Bind(name) => Some(name),
            _ => None,
        }
    }
}

/// A `set` of one variable.
pub struct Set {
    pub name: Rc<Name>,
    /// Where the name is written.
    pub span: Range<usize>,
    /// The index of the first event of its value.
    pub value_start: usize,
    pub change: Change,
}

/// What lies between [`Event::Open`] and [`Event::Close`].
#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    /// Bodies of which exactly one runs.
    Arms,
    /// A loop's body.
    Round,
    /// A body whose variables are plainly its own, such as a macro's.
    Scope,
}

/// The events of one file.
#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    /// Where the value of the `set` that is being lowered starts.
    pub value_start: usize,
    /// What that `set` does.
    pub change: Change,
    /// The names that are worth a replay.
    pub suspects: Vec<Rc<Name>>,
}

impl Log {
    /// Adds an event.
    #[inline(never)]
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Notes a name that is set in a loop.
    pub fn suspect(&mut self, name: &Rc<Name>) {
        if self.suspects.len() < MOST_NAMES && !self.suspects.iter().any(|it| it.id == name.id) {
            self.suspects.push(name.clone());
        }
    }
}
