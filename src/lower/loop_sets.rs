//! Finding a `set` in a loop that was meant to outlast its round.
//!
//! Each round starts from the variables outside the loop, so a counter or a flag there never changes. Lowering writes
//! what happens to names into a [`Log`], which is replayed for each name that is set inside a loop.
//!
//! A name that nothing set before the loop may be an input that a round only borrows, so it takes more to refuse that.

use std::ops::Range;
use std::rc::Rc;

use super::Name;
use super::changes::Change;

/// Each name costs a pass over the log, and no real template comes near this many.
const MOST_NAMES: usize = 256;

/// One thing that a template does, in the order in which it is written.
pub enum Event {
    Read(Rc<Name>),
    /// The next read is of a name that no variable has, and is no error if no input has it either.
    TestInput(Rc<Name>),
    Set(Set),
    /// The condition of the open [`Region::Arms`] compares it with something that varies.
    Compare(Rc<Name>),
    /// A loop's variable, a parameter or an import.
    Bind(Rc<Name>),
    /// A block runs, and may read any variable.
    ReadAny,
    /// The file of the link with this index may run, and sees the variables.
    RunFile(usize),
    /// A call inside a macro or a recursive loop, which may be of that itself.
    Recursion,
    /// `break` or `continue`.
    Jump,
    Open(Region),
    /// One arm of the open [`Region::Arms`] ends, and the next starts.
    NextArm,
    Close,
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

/// Finds what the files of a link do with a name. Those of a computed name are many, so they count only on request.
pub type Search<'a> = &'a mut dyn FnMut(usize, Follow) -> Usage;

/// Which names of other files a [`Search`] follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Follow {
    Literal,
    Computed,
}

/// What other files do with a variable of the one that runs them.
pub struct Usage {
    pub reads: Reads,
    /// Whether one has a variable of that name, as each level of a recursion does.
    pub sets: bool,
}

/// Whether another file reads a variable.
pub enum Reads {
    Never,
    Maybe,
    Surely,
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

/// What is known of one name at one place. Each `usize` is an index into the log.
#[derive(Clone, Copy, Default)]
struct State {
    /// Whether a `set` may have given it a value.
    is_set: bool,
    /// What the latest `set` did.
    change: Change,
    hides: Hidden,
    /// Whether the current round is certain to have given it a value.
    is_fresh: bool,
    /// The latest read in this round that may have seen the value from before the loop.
    stale_read: Option<usize>,
    /// The first such read.
    first_stale_read: Option<usize>,
    /// The latest `set` in this round that hides the outer variable.
    hidden_by: Option<usize>,
    /// The latest such `set` that reads the value from before the loop, to extend it or add to it.
    grown_by: Option<usize>,
    /// A `set` in a loop that has ended, which was meant to outlast it.
    lost: Option<usize>,
    /// A `set` in a loop that has ended, which may have been meant for its round alone.
    borrowed: Option<usize>,
}

/// What setting the name at some place would hide until the round ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Hidden {
    /// The place is in no loop, or the name is the loop's own.
    #[default]
    Nothing,
    /// An input or a parameter, if there is one of this name.
    Input,
    /// A variable that was set before the loop.
    Variable,
}

impl State {
    /// The state after one of two arms.
    fn either(self, other: Self) -> Self {
        Self {
            is_set: self.is_set || other.is_set,
            change: self.change.min(other.change),
            hides: self.hides.min(other.hides),
            is_fresh: self.is_fresh && other.is_fresh,
            stale_read: self.stale_read.max(other.stale_read),
            first_stale_read: self.first_stale_read.or(other.first_stale_read),
            hidden_by: self.hidden_by.max(other.hidden_by),
            grown_by: self.grown_by.max(other.grown_by),
            lost: self.lost.or(other.lost),
            borrowed: self.borrowed.or(other.borrowed),
        }
    }

    /// The lost `set` that a read here looks for, unless the current round has a later one.
    fn missed(self) -> Option<usize> {
        self.lost.filter(|_| self.lost > self.hidden_by)
    }

    /// The files of a computed name are searched only where one of them could show a mistake.
    fn names_to_follow(self) -> Follow {
        match self.missed().or(self.grown_by) {
            Some(_) => Follow::Computed,
            None => Follow::Literal,
        }
    }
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

    /// The first `set` of a name whose value is looked for after its round has ended.
    pub fn lost_set(&self, name: &Name, search: Search) -> Option<&Set> {
        self.set_at(self.replay(name, search))
    }

    fn set_at(&self, index: Option<usize>) -> Option<&Set> {
        match &self.events[index?] {
            Event::Set(set) => Some(set),
            _ => None,
        }
    }

    fn change_at(&self, index: Option<usize>) -> Change {
        self.set_at(index)
            .map_or(Change::Replaces, |set| set.change)
    }

    fn replay(&self, wanted: &Name, search: Search) -> Option<usize> {
        let (mut state, mut last_read, mut last_recursion) = (State::default(), None, None);
        // A read before any `set` shows that an input has the name.
        let mut is_input = false;
        // Until a round sets the name, no other file is worth lowering.
        let mut was_hidden = false;
        // How many regions were open at the outermost condition that compares the value from before the loop.
        let mut guard_depth = None;
        // Each open region, with the state before it and after its finished arms.
        let mut open: Vec<(Region, State, Option<State>)> = Vec::new();
        for (index, event) in self.events.iter().enumerate() {
            let here = Some(index);
            match event {
                Event::Read(name)
                | Event::TestInput(name)
                | Event::Set(Set { name, .. })
                | Event::Bind(name)
                | Event::Compare(name)
                    if name.id != wanted.id => {}
                Event::Read(_) if state.missed().is_some() => return state.lost,
                Event::Read(_) => {
                    last_read = here;
                    is_input |= !(state.is_set || state.is_fresh);
                    if !state.is_fresh {
                        state.stale_read = here;
                        state.first_stale_read.get_or_insert(index);
                    }
                }
                Event::TestInput(_) if state.borrowed.is_some() && !is_input => {
                    return state.borrowed;
                }
                Event::TestInput(_) => {}
                Event::Compare(_) => {
                    if state.hides == Hidden::Variable && !state.is_fresh {
                        guard_depth.get_or_insert(open.len());
                    }
                }
                Event::Set(set) => {
                    let reads_itself = state.stale_read >= Some(set.value_start);
                    match state.hides {
                        // A value that reads nothing is a correction, and not something to remember.
                        Hidden::Variable if guard_depth.is_some() && set.value_start < index => {
                            return here;
                        }
                        Hidden::Variable
                            if reads_itself && !set.change.falls_back_on(state.change) =>
                        {
                            return here;
                        }
                        Hidden::Input if reads_itself && set.change >= Change::Extends => {
                            state.grown_by = here;
                        }
                        _ => {}
                    }
                    if state.hides != Hidden::Nothing {
                        (state.hidden_by, was_hidden) = (here, true);
                    }
                    state.change = set.change;
                    (state.is_set, state.is_fresh, state.lost) = (true, true, None);
                }
                Event::Bind(_) => {
                    state = State {
                        is_fresh: true,
                        ..State::default()
                    }
                }
                Event::ReadAny => last_read = here,
                Event::RunFile(_) if !was_hidden => {}
                Event::RunFile(link) => {
                    let usage = search(*link, state.names_to_follow());
                    match usage.reads {
                        Reads::Never => {}
                        Reads::Surely if state.missed().is_some() => return state.lost,
                        _ => last_read = here,
                    }
                    if usage.sets {
                        last_recursion = here;
                    }
                }
                Event::Recursion => last_recursion = here,
                Event::Jump => state.is_fresh = true,
                Event::Open(region) => {
                    open.push((*region, state, None));
                    if *region != Region::Arms {
                        state = State {
                            is_set: state.is_set,
                            change: state.change,
                            hides: match region {
                                Region::Round if state.is_set => Hidden::Variable,
                                Region::Round => Hidden::Input,
                                _ => Hidden::Nothing,
                            },
                            lost: state.missed(),
                            borrowed: state.borrowed,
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
                    guard_depth = guard_depth.filter(|&depth| depth < open.len());
                    let (region, before, arms) = open.pop()?;
                    let inner = std::mem::replace(&mut state, before);
                    match region {
                        Region::Arms => state = arms.map_or(inner, |arms| arms.either(inner)),
                        Region::Scope => {}
                        Region::Round if self.is_for_next_round(inner, last_read) => {
                            return inner.hidden_by;
                        }
                        // A running total, unless it is handed to a recursion, as `depth + 1` is.
                        Region::Round
                            if self.change_at(inner.grown_by) == Change::Sums
                                && inner.grown_by > last_recursion =>
                        {
                            return inner.grown_by;
                        }
                        Region::Round => {
                            state.lost = before.missed().or(self.lasting_set(inner, last_read));
                            state.borrowed = inner.hidden_by.or(inner.borrowed);
                        }
                    }
                }
            }
        }
        None
    }

    /// Whether a round reads the name, and then sets it for no later reader.
    fn is_for_next_round(&self, round: State, last_read: Option<usize>) -> bool {
        match (round.first_stale_read, self.set_at(round.hidden_by)) {
            (Some(read), Some(set)) => read < set.value_start && round.hidden_by > last_read,
            _ => false,
        }
    }

    /// The `set` that a read after the loop would be looking for, given the state at the end of a round.
    fn lasting_set(&self, round: State, last_read: Option<usize>) -> Option<usize> {
        let set = round.hidden_by.or(round.lost);
        let is_flag = self.change_at(set) == Change::Flags && !round.is_fresh;
        match round.hides {
            Hidden::Nothing => None,
            // The round uses the value itself, so a later read may well mean an input.
            Hidden::Input if round.hidden_by.is_some() && set < last_read && !is_flag => {
                round.grown_by
            }
            Hidden::Input | Hidden::Variable => set,
        }
    }
}
