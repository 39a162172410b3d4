//! Following one name through a [`Log`], to find a `set` that was meant to outlast its round.
//!
//! A name that nothing set before the loop may be an input that a round only borrows, so it takes
//! more to refuse that.

use std::ops::ControlFlow::{self, Break, Continue};

use super::changes::Against;
use super::usage::{Follow, Reads, Usage};
use super::{Change, Event, Log, Region, Set};
use crate::lower::Name;

/// Says what the files of the link with this index do with the name.
pub type Search<'a> = &'a mut dyn FnMut(usize, Follow) -> Usage;

/// The first `set` of `name` whose value is looked for after its round has ended.
pub fn lost_set<'a>(log: &'a Log, name: &Name, search: Search) -> Option<&'a Set> {
    let mut replay = Replay {
        events: &log.events,
        ..Replay::default()
    };
    for (index, event) in log.events.iter().enumerate() {
        if event.name().is_none_or(|other| other.id == name.id)
            && let Break(lost) = replay.step(index, event, search)
        {
            return replay.set_at(lost);
        }
    }
    None
}

/// A replay stops at the first lost `set`, and gives its index.
type Outcome = ControlFlow<Option<usize>>;

/// How far a replay has got. Each `usize` but `guard_depth` is an index into `events`.
#[derive(Default)]
struct Replay<'a> {
    events: &'a [Event],
    state: State,
    /// Each open region, with the state before it and after its finished arms.
    open: Vec<(Region, State, Option<State>)>,
    last_read: Option<usize>,
    last_recursion: Option<usize>,
    /// Whether the name was read where no `set` had given it a value, so an input must have it.
    is_input: bool,
    /// Whether a round has set the name. Until then, no other file is worth lowering.
    was_hidden: bool,
    /// How many regions were open at the outermost condition that compares the value from before
    /// the loop.
    guard_depth: Option<usize>,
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
    /// The state after this arm or one of the `earlier` ones.
    fn or_after(self, earlier: Option<Self>) -> Self {
        let Some(other) = earlier else { return self };
        Self {
            is_set: self.is_set || other.is_set,
            change: self.change.min(other.change),
            hides: self.hides.min(other.hides),
            is_fresh: self.is_fresh && other.is_fresh,
            stale_read: self.stale_read.max(other.stale_read),
            first_stale_read: other.first_stale_read.or(self.first_stale_read),
            hidden_by: self.hidden_by.max(other.hidden_by),
            grown_by: self.grown_by.max(other.grown_by),
            lost: other.lost.or(self.lost),
            borrowed: other.borrowed.or(self.borrowed),
        }
    }

    /// The lost `set` that a read here looks for, unless the current round has a later one.
    fn missed(self) -> Option<usize> {
        self.lost.filter(|_| self.lost > self.hidden_by)
    }

    /// Whether a condition on the name makes sense only if an earlier round could have set it.
    fn depends_on_earlier_rounds(self, against: Against) -> bool {
        let starts_blank = self.hides == Hidden::Variable && self.change.is_blank();
        !self.is_fresh
            && self.hides != Hidden::Nothing
            && (against == Against::Varying || starts_blank)
    }

    /// The files of a computed name are searched only where one of them could show a mistake.
    fn names_to_follow(self) -> Follow {
        match self.missed().or(self.grown_by) {
            Some(_) => Follow::Computed,
            None => Follow::Literal,
        }
    }
}

impl<'a> Replay<'a> {
    fn step(&mut self, index: usize, event: &Event, search: Search) -> Outcome {
        let state = &mut self.state;
        match event {
            Event::Read(_) => return self.read(index),
            Event::TestInput(_) if state.borrowed.is_some() && !self.is_input => {
                return Break(state.borrowed);
            }
            Event::Compare(_, against) if state.depends_on_earlier_rounds(*against) => {
                self.guard_depth.get_or_insert(self.open.len());
            }
            Event::Set(set) => return self.set(index, set),
            Event::Bind(_) => {
                *state = State {
                    is_fresh: true,
                    ..State::default()
                }
            }
            Event::ReadAny => self.last_read = Some(index),
            Event::RunFile(link) if self.was_hidden => {
                let usage = search(*link, state.names_to_follow());
                return self.run_file(index, usage);
            }
            Event::Recursion { arguments_start } if self.last_read >= Some(*arguments_start) => {
                self.last_recursion = Some(index);
            }
            Event::Export if state.is_set && state.missed() > self.last_read => {
                return Break(state.lost);
            }
            Event::Jump => state.is_fresh = true,
            Event::Open(region) => self.open(*region),
            Event::NextArm => {
                if let Some((_, before, arms)) = self.open.last_mut() {
                    *arms = Some(state.or_after(*arms));
                    *state = *before;
                }
            }
            Event::Close => return self.close(),
            _ => {}
        }
        Continue(())
    }

    fn read(&mut self, index: usize) -> Outcome {
        let state = &mut self.state;
        if state.missed().is_some() {
            return Break(state.lost);
        }
        self.last_read = Some(index);
        if !state.is_fresh {
            self.is_input |= !state.is_set;
            state.stale_read = Some(index);
            state.first_stale_read.get_or_insert(index);
        }
        Continue(())
    }

    fn set(&mut self, index: usize, set: &Set) -> Outcome {
        let (state, here) = (&mut self.state, Some(index));
        let reads_itself = state.stale_read >= Some(set.value_start);
        // A value that reads nothing is a correction, and not something to remember.
        let is_remembered = self.guard_depth.is_some() && set.value_start < index;
        let builds_on_itself = reads_itself && !set.change.falls_back_on(state.change);
        match state.hides {
            Hidden::Variable | Hidden::Input if is_remembered => return Break(here),
            Hidden::Variable if builds_on_itself => state.grown_by = here,
            Hidden::Input if reads_itself && set.change >= Change::Extends => state.grown_by = here,
            _ => {}
        }
        if state.hides != Hidden::Nothing {
            (state.hidden_by, self.was_hidden) = (here, true);
        }
        state.change = set.change;
        (state.is_set, state.is_fresh, state.lost) = (true, true, None);
        Continue(())
    }

    fn run_file(&mut self, index: usize, usage: Usage) -> Outcome {
        match usage.reads {
            Reads::Never => {}
            Reads::Surely if self.state.missed().is_some() => return Break(self.state.lost),
            _ => self.last_read = Some(index),
        }
        if usage.recurses {
            self.last_recursion = Some(index);
        }
        Continue(())
    }

    fn open(&mut self, region: Region) {
        let outer = self.state;
        self.open.push((region, outer, None));
        let hides = match region {
            Region::Arms => return,
            Region::Round if outer.is_set => Hidden::Variable,
            Region::Round => Hidden::Input,
            Region::Scope => Hidden::Nothing,
        };
        self.state = State {
            is_set: outer.is_set,
            change: outer.change,
            hides,
            lost: outer.missed(),
            borrowed: outer.borrowed,
            ..State::default()
        };
    }

    fn close(&mut self) -> Outcome {
        self.guard_depth = self.guard_depth.filter(|&depth| depth < self.open.len());
        let Some((region, before, arms)) = self.open.pop() else {
            return Break(None);
        };
        let inner = std::mem::replace(&mut self.state, before);
        match region {
            Region::Arms => self.state = inner.or_after(arms),
            Region::Scope => {}
            Region::Round if self.is_for_next_round(inner) => return Break(inner.hidden_by),
            Region::Round if self.keeps_a_total(inner) => return Break(inner.grown_by),
            Region::Round => {
                self.state.lost = before.missed().or(self.lasting_set(inner));
                self.state.borrowed = inner.hidden_by.or(inner.borrowed);
            }
        }
        Continue(())
    }

    /// Whether a round reads the name, and then sets it for no later reader.
    fn is_for_next_round(&self, round: State) -> bool {
        match (round.first_stale_read, self.set_at(round.hidden_by)) {
            (Some(read), Some(set)) => read < set.value_start && round.hidden_by > self.last_read,
            _ => false,
        }
    }

    /// Whether a round builds on the name, and does not hand that to a recursion as its depth.
    fn keeps_a_total(&self, round: State) -> bool {
        let is_total =
            round.hides == Hidden::Variable || self.change_at(round.grown_by) == Change::Sums;
        is_total && round.grown_by > self.last_recursion
    }

    /// The `set` that a read after the loop would be looking for, given the state at a round's end.
    fn lasting_set(&self, round: State) -> Option<usize> {
        let set = round.hidden_by.or(round.lost);
        let is_flag = self.change_at(set) == Change::Flags && !round.is_fresh;
        match round.hides {
            Hidden::Nothing => None,
            // The round uses the value itself, so a later read may well mean an input.
            Hidden::Input if round.hidden_by.is_some() && set < self.last_read && !is_flag => {
                round.grown_by
            }
            Hidden::Input | Hidden::Variable => set,
        }
    }

    fn set_at(&self, index: Option<usize>) -> Option<&'a Set> {
        match &self.events[index?] {
            Event::Set(set) => Some(set),
            _ => None,
        }
    }

    fn change_at(&self, index: Option<usize>) -> Change {
        self.set_at(index)
            .map_or(Change::Replaces, |set| set.change)
    }
}
