//! MiniJinja, set up to run prepared source.

use std::cell::Cell;
use std::io;

use minijinja::value::{Rest, ValueOrKwargs};
use minijinja::{Environment, State, Value};

use super::Render;
use super::walk::{Sink, Walk};
use crate::boundary::{Boundary, boundary};
use crate::error::{Error, Result};
use crate::inputs::Scope;
use crate::limits::{ENGINE_DEPTH, Limit, NESTED_RENDERS};
use crate::prepare::{Body, Catalog, FILTER, FILTER_WITH_KEYWORDS, Needs, Prepared, Unit};

// For the same reason as the boundary's: MiniJinja's callbacks can borrow nothing.
scoped_tls::scoped_thread_local!(static CURRENT: Render);

/// One version of a tree, as far as it has been prepared and compiled.
pub struct Program {
    pub catalog: Catalog,
    environment: Environment<'static>,
}

impl Program {
    pub fn new(catalog: Catalog) -> Self {
        let mut environment = Environment::empty();
        // Debug mode would look up inputs to print them in its reports.
        environment.set_debug(false);
        environment.set_fuel(Some(catalog.options.limits.steps));
        environment.set_recursion_limit(ENGINE_DEPTH);
        environment.set_auto_reload(false);
        environment.set_loader(|name| Ok(CURRENT.with(|render| render.program.code(name))?));
        environment
            .set_formatter(|out, state, value| Ok(CURRENT.with(|render| render.emit(out, state, value))?));
        environment.add_filter(FILTER, |state: &mut State, arguments: &[Value]| {
            CURRENT.with(|render| render.operate(state, arguments, None)).map_err(minijinja::Error::from)
        });
        environment.add_filter(FILTER_WITH_KEYWORDS, |state: &mut State, arguments: Rest<ValueOrKwargs>| {
            let mut arguments = arguments.into_values();
            let keywords = arguments.pop();
            CURRENT
                .with(|render| render.operate(state, &arguments, keywords.as_ref()))
                .map_err(minijinja::Error::from)
        });
        Self { catalog, environment }
    }

    fn code(&self, name: &str) -> Result<Option<String>> {
        let Some(unit) = self.catalog.unit_named(name) else { return Ok(None) };
        Ok(Some(unit.prepared(&self.catalog)?.code.text.clone()))
    }
}

impl Render {
    #[inline(always)]
    pub(super) fn run(&self, boundary: &Boundary, unit: &Unit, prepared: &Prepared) -> Result<()> {
        CURRENT.set(self, || match &prepared.sole_run {
            Some(run) => self.run_alone(
                boundary,
                run,
                prepared.needs,
                &self.defaults,
                Sink::Direct(&mut self.output.borrow_mut()),
            ),
            None => self.evaluate(unit, self.defaults.clone(), &mut Probe(&self.reached_writer)).map(drop),
        })
    }

    /// Prints a unit that is a single run, in a scope that holds only `bound`.
    #[inline(always)]
    fn run_alone(
        &self,
        boundary: &Boundary,
        run: &Body,
        needs: Needs,
        bound: &[(Value, Value)],
        sink: Sink,
    ) -> Result<()> {
        let Some(run) = run else { return Ok(()) };
        if !needs.state {
            return Walk::alone(self, boundary, None, bound, sink).run(run);
        }
        Walk::alone(self, boundary, Some(&mut self.program.environment.empty_state()), bound, sink).run(run)
    }

    /// `render()`: a unit's text, in a scope of its own.
    pub(super) fn capture(
        &self,
        boundary: &Boundary,
        unit: &Unit,
        mut bound: Vec<(Value, Value)>,
    ) -> Result<Value> {
        if self.nested.replace(self.nested.get() + 1) >= NESTED_RENDERS {
            return Err(Limit::Nesting.exceeded());
        }
        bound.extend(self.inherited.borrow().iter().rev().chain(&self.defaults).cloned());
        let prepared = unit.prepared(&self.program.catalog)?;
        let mut text = String::new();
        let fuel = match &prepared.sole_run {
            Some(run) => self
                .run_alone(boundary, run, prepared.needs, &bound, Sink::Captured(&mut text))
                .map(|()| 0)?,
            None => {
                let mut bytes = Vec::new();
                let fuel = self.evaluate(unit, bound, &mut bytes)?;
                text = String::from_utf8(bytes).unwrap_or_default();
                fuel
            }
        };
        self.nested.set(self.nested.get() - 1);
        // Each evaluation starts with a full tank, so together they must draw on the call's own budget.
        boundary.spend(usize::try_from(fuel).unwrap_or(usize::MAX / 2) + 16).map(|()| text.into())
    }

    /// Returns the fuel that was used.
    fn evaluate(&self, unit: &Unit, bound: Vec<(Value, Value)>, out: &mut dyn io::Write) -> Result<u64> {
        let template = self.program.environment.get_template(unit.name.as_str().unwrap_or_default());
        let finished = template.and_then(|template| template.render_captured_to(Scope::with(bound), out));
        let outcome = finished.map_err(|error| self.explain(&error)).and_then(|finished| {
            boundary(|boundary| boundary.spend(0))?;
            Ok(finished.state().fuel_levels().map_or(0, |(used, _)| used))
        });
        outcome.map_err(|error| self.place(error).at(unit.source(), 0..0).reached_from(&unit.file.path))
    }

    /// Whether what is printed now goes to the output, and not into a string. MiniJinja does not tell, but it
    /// passes on even an empty write.
    pub(super) fn is_direct(&self, out: &mut minijinja::Output) -> bool {
        self.reached_writer.set(false);
        out.write_str("").is_ok() && self.reached_writer.get()
    }
}

/// The writer under MiniJinja's output. No text reaches it, since direct output is collected as pieces.
struct Probe<'a>(&'a Cell<bool>);

impl io::Write for Probe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, _: &[u8]) -> io::Result<()> {
        self.0.set(true);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Puts `error` where the current render has got to, if one is under way. This is for after a trap, when the
/// thread-local has not been unset.
pub fn last_place(error: Error) -> Error {
    if CURRENT.is_set() { CURRENT.with(|render| render.place(error)) } else { error }
}
