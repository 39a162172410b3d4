//! Finding a `set` in a loop that was meant to outlast its round.
//!
//! Each round starts from the variables outside the loop, so a counter or a flag there never changes. Lowering writes
//! what happens to names into a [`Log`], which is replayed for each name that is set both before a loop and inside it.

use std::ops::Range;
use std::rc::Rc;

use super::Name;

/// Each name costs a pass over the log, and no real template comes near this many.
const MOST_NAMES: usize = 256;

/// One thing that a template does, in the order in which it is written.
pub enum Event {
    Read(Rc<Name>),
    /// A `set`: the variable, where it is written, and the index of the first event of its value.
    Set(Rc<Name>, Range<usize>, usize),
    /// A loop's variable, a parameter or an import.
    Bind(Rc<Name>),
    /// Another file or a block runs, and may read any variable.
    ReadAny,
    /// `break` or `continue`.
    Jump,
    Open(Region),
    /// One arm of the open [`Region::Arms`] ends, and the next starts.
    NextArm,
    Close,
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
    /// The names that are worth a replay.
    suspects: Vec<Rc<Name>>,
}

/// What is known of one name at one place. Each number is an index into the log.
#[derive(Clone, Copy, Default)]
struct State {
    /// Whether a `set` may have given it a value.
    is_set: bool,
    /// Whether setting it here hides a variable that was set before the loop.
    hides: bool,
    /// Whether the current round is certain to have given it a value.
    is_fresh: bool,
    /// The latest read in this round that may have seen the value from before the loop.
    stale_read: Option<usize>,
    /// The latest `set` in this round that hides the outer variable.
    hidden_by: Option<usize>,
    /// Such a `set` in a loop that has ended.
    lost: Option<usize>,
}

impl State {
    /// The state after one of two arms.
    fn either(self, other: Self) -> Self {
        Self {
            is_set: self.is_set || other.is_set,
            hides: self.hides && other.hides,
            is_fresh: self.is_fresh && other.is_fresh,
            stale_read: self.stale_read.max(other.stale_read),
            hidden_by: self.hidden_by.max(other.hidden_by),
            lost: self.lost.or(other.lost),
        }
    }
}

impl Log {
    /// Adds an event.
    #[inline(never)]
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Notes a name that is set where a scope further out has it too.
    pub fn suspect(&mut self, name: &Rc<Name>) {
        if self.suspects.len() < MOST_NAMES && !self.suspects.iter().any(|it| it.id == name.id) {
            self.suspects.push(name.clone());
        }
    }

    /// For each variable, the first `set` whose value is looked for after its round has ended.
    pub fn lost_sets(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.suspects
            .iter()
            .filter_map(|name| match &self.events[self.lost_set(name)?] {
                Event::Set(_, span, _) => Some((name.text(), span.clone())),
                _ => None,
            })
    }

    fn lost_set(&self, wanted: &Name) -> Option<usize> {
        let (mut state, mut last_read) = (State::default(), 0);
        // Each open region, with the state before it and after its finished arms.
        let mut open: Vec<(Region, State, Option<State>)> = Vec::new();
        for (index, event) in self.events.iter().enumerate() {
            match event {
                Event::Read(name) | Event::Set(name, ..) | Event::Bind(name)
                    if name.id != wanted.id => {}
                Event::Read(_) if state.lost.is_some() => return state.lost,
                Event::Read(_) => {
                    last_read = index;
                    if !state.is_fresh {
                        state.stale_read = Some(index);
                    }
                }
                Event::Set(_, _, value_start) => {
                    if state.hides {
                        if state.stale_read >= Some(*value_start) {
                            return Some(index);
                        }
                        state.hidden_by = Some(index);
                    }
                    (state.is_set, state.is_fresh, state.lost) = (true, true, None);
                }
                Event::Bind(_) => {
                    state = State {
                        is_fresh: true,
                        ..State::default()
                    }
                }
                Event::ReadAny => last_read = index,
                Event::Jump => state.is_fresh = true,
                Event::Open(region) => {
                    open.push((*region, state, None));
                    if *region != Region::Arms {
                        state = State {
                            is_set: state.is_set,
                            hides: state.is_set && *region == Region::Round,
                            lost: state.lost,
                            ..State::default()
                        };
                    }
                }
                Event::NextArm => {
                    let (_, before, arms) = open.last_mut()?;
                    *arms = Some(arms.map_or(state, |arms| arms.either(state)));
                    state = *before;
                }
                Event::Close => {
                    let (region, before, arms) = open.pop()?;
                    let inner = std::mem::replace(&mut state, before);
                    match region {
                        Region::Arms => state = arms.map_or(inner, |arms| arms.either(inner)),
                        Region::Scope => {}
                        // Read and then set for no later reader, so it was set for the next round.
                        Region::Round
                            if inner.stale_read.is_some() && inner.hidden_by > Some(last_read) =>
                        {
                            return inner.hidden_by;
                        }
                        Region::Round => {
                            let from_inner_loop = inner.lost.filter(|_| inner.hides);
                            state.lost = before.lost.or(inner.hidden_by).or(from_inner_loop);
                        }
                    }
                }
            }
        }
        None
    }
}
