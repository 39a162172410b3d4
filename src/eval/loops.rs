//! `for`, and the variable `loop`.
//!
//! Items are taken and filtered one round at a time, so a loop's `if` sees what its body has done.
//! Only `loop.last`, `loop.length` and their kin look ahead.

use std::collections::VecDeque;

use minijinja::Value;

use super::arguments::Given;
use super::{Evaluator, Flow};
use crate::context::budget::charge;
use crate::error::{Result, bail};
use crate::frames::FrameId;
use crate::host::HostValue;
use crate::lower::{ArgumentList, Loop, LoopField, Target};
use crate::value::{self, Cursor, Internal, Method, Operand};

/// A loop that has started.
pub(super) struct Running<'a> {
    definition: &'a Loop,
    /// The frame that holds its variables, and the one that it is written in. They differ if it is
    /// recursive.
    frame: FrameId,
    enclosing: FrameId,
    items: Cursor,
    /// Items that have passed the filter, and whose rounds are still to come.
    ahead: VecDeque<Operand>,
    /// How many rounds have begun.
    rounds: usize,
    /// Once it has been asked for, it stays the same.
    length: Option<usize>,
    level: usize,
    previous: Operand,
    current: Operand,
    /// What `loop.changed` was last given.
    last_seen: Operand,
}

impl Running<'_> {
    #[inline(always)]
    fn begin(&mut self, item: impl FnOnce() -> Operand) {
        self.rounds += 1;
        if self.definition.may_look_back {
            self.previous = std::mem::replace(&mut self.current, item());
        }
    }
}

impl<'a> Evaluator<'a> {
    /// Runs the body for each item, or the `else` if there are none.
    #[inline(never)]
    pub(super) fn for_loop(&mut self, each: &'a Loop) -> Result<Flow> {
        let items = self
            .evaluate(&each.items)?
            .cursor()
            .map_err(|error| self.about(error, &each.items.span))?;
        self.run_level(each, items, self.frames.current(), 0)
    }

    /// `loop(items)`, which prints the loop again one level down.
    pub(super) fn recurse(
        &mut self,
        index: usize,
        written: &ArgumentList,
        given: &Given,
    ) -> Result<()> {
        self.require_arguments(written, given)?;
        let Running {
            definition,
            enclosing,
            level,
            ..
        } = *self.running(index)?;
        let ([items], Some(_)) = (&self.stack[given.start..], definition.recursive_slots) else {
            bail!("only a loop that is marked `recursive` can be called, and with one list")
        };
        let items = items
            .cursor()
            .map_err(|error| self.about(error, &written.values[0].span))?;
        self.descend(|this| this.run_level(definition, items, enclosing, level + 1))
            .map(drop)
    }

    /// Returns how the `else` ended, since a `break` in that is for the loop around this one.
    fn run_level(
        &mut self,
        each: &'a Loop,
        items: Cursor,
        enclosing: FrameId,
        level: usize,
    ) -> Result<Flow> {
        charge(2 + each.recursive_slots.unwrap_or(0))?;
        let entered = each
            .recursive_slots
            .map(|slots| self.frames.enter_function(enclosing, slots));
        let outcome = self.run_rounds(each, items, enclosing, level);
        if let Some(entered) = entered {
            self.frames.leave(entered);
        }
        outcome
    }

    #[inline(always)]
    fn run_rounds(
        &mut self,
        each: &'a Loop,
        items: Cursor,
        enclosing: FrameId,
        level: usize,
    ) -> Result<Flow> {
        let index = self.loops.len();
        self.loops.push(Running {
            definition: each,
            frame: self.frames.current(),
            enclosing,
            items,
            ahead: VecDeque::new(),
            rounds: 0,
            length: None,
            level,
            previous: Operand::MISSING,
            current: Operand::MISSING,
            last_seen: Operand::MISSING,
        });
        *self.frames.slot(each.loop_slot) = Some(Operand::Internal(Internal::Loop(index)));
        // `else` runs if no round began or, in Jinja2, if none reached its end.
        let mut has_run = false;
        while self.begin_round(each, index)? {
            let flow = self.run(&each.body)?;
            has_run |= flow == Flow::Finished || !self.context.dialect.is_jinja2();
            if flow == Flow::Break {
                break;
            }
        }
        self.loops.truncate(index.max(self.kept_loops));
        if has_run {
            Ok(Flow::Finished)
        } else {
            self.run(&each.otherwise)
        }
    }

    /// Gives the loop's variable the next item, if there is one.
    #[inline(always)]
    fn begin_round(&mut self, each: &'a Loop, index: usize) -> Result<bool> {
        let (running, table) = (&mut self.loops[index], &self.context.table);
        if let (None, Target::Slot(slot)) = (&each.filter, &each.target)
            && running.ahead.is_empty()
            && let Some(description) = running.items.describe_next(table)
        {
            let item = match table.receive_data(description) {
                Some(item) => item,
                None => table.receive(description)?,
            };
            running.begin(|| Operand::Host(item));
            self.frames.unset(&each.round_slots);
            self.frames.set(*slot, Operand::Host(item));
            return Ok(true);
        }
        self.begin_any_round(each, index)
    }

    #[inline(never)]
    fn begin_any_round(&mut self, each: &'a Loop, index: usize) -> Result<bool> {
        let running = &mut self.loops[index];
        let next = if running.ahead.is_empty() && each.filter.is_none() {
            running.items.next(&self.context.table)?
        } else {
            self.look_ahead(index, 1)?;
            self.loops[index].ahead.pop_front()
        };
        let Some(item) = next else { return Ok(false) };
        self.loops[index].begin(|| item.clone());
        self.frames.unset(&each.round_slots);
        self.assign(&each.target, item).map(|()| true)
    }

    /// Takes and filters items until `count` are ahead, or there are no more.
    fn look_ahead(&mut self, index: usize, count: usize) -> Result<()> {
        let outer = self.frames.switch_to(self.loops[index].frame);
        let outcome = self.descend(|this| {
            let definition = this.loops[index].definition;
            while this.loops[index].ahead.len() < count
                && let Some(item) = this.loops[index].items.next(&this.context.table)?
            {
                charge(definition.filter_steps)?;
                if let Some((target, test)) = &definition.filter {
                    this.assign(target, item.clone())?;
                    if !this.truth(test)? {
                        continue;
                    }
                }
                this.loops[index].ahead.push_back(item);
            }
            Ok(())
        });
        self.frames.switch_to(outer);
        outcome
    }

    #[inline(always)]
    fn running(&mut self, index: usize) -> Result<&mut Running<'a>> {
        match self.loops.get_mut(index) {
            Some(running) => Ok(running),
            None => bail!("the loop has ended"),
        }
    }

    /// The fields that say which round it is, and so need no look ahead.
    #[inline(always)]
    pub(super) fn loop_position(&self, index: usize, field: LoopField) -> Option<HostValue> {
        let rounds = self.loops.get(index)?.rounds as i32;
        match field {
            LoopField::Index => Some(HostValue::Integer(rounds)),
            LoopField::Index0 => Some(HostValue::Integer(rounds - 1)),
            LoopField::First => Some(HostValue::Bool(rounds == 1)),
            _ => None,
        }
    }

    /// `loop.name`, where `field` is what that name stands for.
    pub(super) fn loop_field(
        &mut self,
        index: usize,
        name: &Value,
        field: Option<LoopField>,
    ) -> Result<Operand> {
        let number = |number: usize| Operand::Host(HostValue::Integer(number as i32));
        let Running { rounds, level, .. } = *self.running(index)?;
        Ok(match field {
            Some(field @ (LoopField::Index | LoopField::Index0 | LoopField::First)) => self
                .loop_position(index, field)
                .map_or(Operand::MISSING, Operand::Host),
            Some(LoopField::Last) => (!self.has_next(index)?).into(),
            Some(LoopField::Length) => number(self.loop_length(index)?),
            Some(LoopField::RevIndex) => {
                number((self.loop_length(index)? + 1).wrapping_sub(rounds))
            }
            Some(LoopField::RevIndex0) => number(self.loop_length(index)?.wrapping_sub(rounds)),
            Some(LoopField::Depth) => number(level + 1),
            Some(LoopField::Depth0) => number(level),
            Some(LoopField::PrevItem) => self.loops[index].previous.clone(),
            Some(LoopField::NextItem) => {
                self.look_ahead(index, 1)?;
                self.loops[index].ahead.front().cloned().unwrap_or_default()
            }
            None if matches!(name.as_str(), Some("cycle" | "changed")) => {
                Operand::Own(Value::from_object(Method))
            }
            None => Operand::MISSING,
        })
    }

    fn has_next(&mut self, index: usize) -> Result<bool> {
        if self.loops[index].definition.filter.is_some() {
            self.look_ahead(index, 1)?;
            return Ok(!self.loops[index].ahead.is_empty());
        }
        Ok(self.loops[index].ahead.len() + self.loops[index].items.remaining() > 0)
    }

    fn loop_length(&mut self, index: usize) -> Result<usize> {
        if self.loops[index].length.is_none() && self.loops[index].definition.filter.is_some() {
            self.look_ahead(index, usize::MAX)?;
        }
        let Running {
            length,
            rounds,
            ahead,
            items,
            ..
        } = &mut self.loops[index];
        Ok(*length.get_or_insert(*rounds + ahead.len() + items.remaining()))
    }

    /// `loop.cycle(…)` and `loop.changed(…)`.
    pub(super) fn loop_method(
        &mut self,
        index: usize,
        name: &str,
        given: &Given,
    ) -> Result<Operand> {
        let rounds = self.running(index)?.rounds;
        match (name, given.on(&self.stack).positional) {
            ("cycle" | "changed", _) if !given.names.is_empty() => {
                bail!("it takes no keyword arguments")
            }
            ("cycle", []) => bail!("it needs something to cycle through"),
            ("cycle", choices) => Ok(choices[(rounds - 1) % choices.len()].clone()),
            ("changed", values) => {
                let values = value::list(values.to_vec())?;
                let has_changed = !value::equal(&values, &self.loops[index].last_seen)?;
                self.loops[index].last_seen = values;
                Ok(has_changed.into())
            }
            _ => bail!("a loop has no such method"),
        }
    }
}
