//! Printing a run. Unless the output is being captured, a string from the host stays there.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use minijinja::value::Object;
use minijinja::{State, Value};

use super::read::Found;
use super::{Output, Render};
use crate::boundary::Boundary;
use crate::error::{CANNOT_UNPACK, Error, Result, bail};
use crate::host::{Kept, Origin, Piece, Slot};
use crate::prepare::{Body, Key, LOOP_FIELDS, Loop, Operation, Segment, Site};
use crate::value;

pub struct Walk<'a, 'o, 't, 'e> {
    pub(super) render: &'a Render,
    pub(super) boundary: &'a Boundary,
    /// `None` only for a run that [needs](crate::prepare::Needs::state) none.
    pub(super) state: Option<&'a mut State<'t, 'e>>,
    /// All the variables, if there is no machine to ask.
    bound: Option<&'a [(Value, Value)]>,
    /// The variables of the loops inside the run, innermost last.
    locals: Vec<(Kept, Found)>,
    sink: Sink<'o>,
}

pub enum Sink<'o> {
    Direct(&'o mut Output),
    Captured(&'o mut dyn fmt::Write),
    /// For a walk that only evaluates a term.
    None,
}

impl<'a, 'o, 't, 'e> Walk<'a, 'o, 't, 'e> {
    pub fn in_machine(
        render: &'a Render,
        boundary: &'a Boundary,
        state: &'a mut State<'t, 'e>,
        sink: Sink<'o>,
    ) -> Self {
        Self { render, boundary, state: Some(state), bound: None, locals: Vec::new(), sink }
    }

    #[inline(always)]
    pub fn alone(
        render: &'a Render,
        boundary: &'a Boundary,
        state: Option<&'a mut State<'t, 'e>>,
        bound: &'a [(Value, Value)],
        sink: Sink<'o>,
    ) -> Self {
        Self { render, boundary, state, bound: Some(bound), locals: Vec::new(), sink }
    }

    #[inline(always)]
    pub(super) fn variable(&self, key: &Key) -> Found {
        let mut locals = self.locals.as_slice();
        while let [outer @ .., (name, found)] = locals {
            locals = outer;
            if *name == key.kept {
                return if let Found::Host(slot) = found { Found::Host(*slot) } else { found.clone() };
            }
        }
        if let Some([]) = self.bound { Found::Unbound } else { self.outer_variable(key) }
    }

    #[inline(never)]
    fn outer_variable(&self, key: &Key) -> Found {
        let value = match (self.bound, &self.state) {
            (Some(bound), _) => bound
                .iter()
                .find(|(name, _)| name.as_str() == Some(&key.name))
                .map(|(_, value)| value.clone()),
            (None, state) => state.as_ref().and_then(|state| state.lookup(&key.name)),
        };
        value.map_or(Found::Unbound, Found::variable)
    }

    pub fn run(&mut self, site: &Site) -> Result<()> {
        let Operation::Run(segments) = &site.operation else { bail!("not a run") };
        if let Err(error) = self.boundary.spend(segments.len()) {
            return Err(self.render.place(error).at(&site.source, site.span.clone()));
        }
        for (index, segment) in segments.iter().enumerate() {
            let origin = Origin::at(site.id, index);
            let done = match segment {
                Segment::Text { text, kept, units, .. } => match &mut self.sink {
                    Sink::Direct(output) => output.push(Piece::whole(*kept, *units, origin)),
                    _ => self.write(text, origin),
                },
                Segment::Print { term, .. } => match (self.evaluate_in_place(term), &mut self.sink) {
                    (Ok(Found::Host(Slot::Text(text))), Sink::Direct(output)) => {
                        output.push(Piece::whole(text.handle, text.units, origin))
                    }
                    (Ok(found), _) => self.print(found, origin),
                    (Err(error), _) => Err(error),
                },
                Segment::Condition(arms) => self.condition(arms),
                Segment::Loop(each) => self.each(each),
                Segment::Include(included) => self.run(included),
            };
            if let Err(error) = done {
                return Err(error.at(&site.source, segment.span()).reached_from(&site.source.file.path));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn body(&mut self, body: &Body) -> Result<()> {
        match body {
            Some(site) => self.run(site),
            None => Ok(()),
        }
    }

    /// Prints a string, or else commits the message tag that gave nothing.
    #[inline(never)]
    pub fn print(&mut self, found: Found, origin: Origin) -> Result<()> {
        match (found.into_value(self.boundary)?.as_str(), &mut self.sink) {
            (Some(text), _) => self.write(text, origin),
            (None, Sink::Direct(output)) => self.render.commit_mark(Some(output)),
            (None, _) => self.render.commit_mark(None),
        }
    }

    fn write(&mut self, text: &str, origin: Origin) -> Result<()> {
        match &mut self.sink {
            Sink::Direct(output) => output.push_text(text, origin),
            Sink::Captured(out) => {
                self.boundary.afford_text(text.len())?;
                out.write_str(text).map_err(|_| Error::new("the text could not be written"))
            }
            Sink::None => Ok(()),
        }
    }

    #[inline(always)]
    fn condition(&mut self, arms: &[(crate::prepare::Term, Body)]) -> Result<()> {
        for (test, body) in arms {
            if self.truth(test)? {
                return self.body(body);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn each(&mut self, each: &Loop) -> Result<()> {
        let (array, listed, length) = match self.evaluate(&each.items)? {
            Found::Host(Slot::Array { handle, length }) => (Some(handle), Vec::new(), length as usize),
            other => {
                let listed = other.into_value(self.boundary).and_then(|list| value::items(&list));
                let listed = listed.map_err(|error| self.render.place(error))?;
                let length = listed.len();
                (None, listed, length)
            }
        };
        let outer = self.locals.len();
        let position = each.position.as_ref().map(|name| {
            let position = Arc::new(Position { index: AtomicUsize::new(0), length });
            self.locals.push((name.kept, Found::Here(Value::from_dyn_object(position.clone()))));
            position
        });
        let first = self.locals.len();
        self.locals.extend(each.targets.iter().map(|name| (name.kept, Found::Unbound)));

        let mut listed = listed.into_iter();
        for index in 0..length {
            let item = match array {
                Some(array) => Found::Host(self.boundary.item(array, index as u32)?),
                None => Found::Here(listed.next().unwrap_or_default()),
            };
            match &mut self.locals[first..] {
                [(_, only)] => *only = item,
                several => unpack(item.into_value(self.boundary)?, several)?,
            }
            if let Some(position) = &position {
                position.index.store(index, Relaxed);
            }
            self.body(&each.body)?;
        }
        self.locals.truncate(outer);
        if length == 0 { self.body(&each.otherwise) } else { Ok(()) }
    }
}

/// Fails in the same words as a loop in the machine.
fn unpack(item: Value, targets: &mut [(Kept, Found)]) -> Result<()> {
    if item.as_object().is_none() {
        bail!("{CANNOT_UNPACK}");
    }
    let parts = value::items(&item)?;
    if parts.len() != targets.len() {
        bail!("sequence of wrong length (expected {}, got {})", targets.len(), parts.len());
    }
    targets.iter_mut().zip(parts).for_each(|((_, target), part)| *target = Found::Here(part));
    Ok(())
}

/// `loop`, inside a run.
#[derive(Debug)]
struct Position {
    index: AtomicUsize,
    length: usize,
}

impl Object for Position {
    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let (before, length) = (self.index.load(Relaxed), self.length);
        let after = length - before - 1;
        Some(match LOOP_FIELDS.iter().position(|&field| field == name)? {
            0 => (before + 1).into(),
            1 => before.into(),
            2 => (after + 1).into(),
            3 => after.into(),
            4 => (before == 0).into(),
            5 => (after == 0).into(),
            _ => length.into(),
        })
    }
}
