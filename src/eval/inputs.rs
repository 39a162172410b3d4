//! Applying what a file's header says of the inputs.
//!
//! One prompt may extend or include another, and both may name schemas. A schema always runs on
//! what the caller gave, since it may refuse its own output, or transform it again.

use std::ops::Range;

use minijinja::value::ValueKind;

use super::Evaluator;
use crate::context::budget::charge;
use crate::error::{Error, Result, bail};
use crate::header::{self, Elsewhere, Input};
use crate::host::{HostQuery, HostValue};
use crate::lower::{Name, Parent, Unit};
use crate::value::{self, Operand};

/// A declared input that a schema has worked on, in a file that is still running.
pub(super) struct Parsed<'a> {
    name: &'a Name,
    given: Operand,
    output: Operand,
}

impl<'a> Evaluator<'a> {
    /// Validates the inputs that the current file declares, and makes it see their defaults.
    #[inline(never)]
    pub(super) fn declare_inputs(&mut self) -> Result<()> {
        let template = self.frames.template();
        let header = &template.header;
        charge(2 * template.declared.len())?;
        for (input, binding) in header.inputs.iter().zip(&template.declared) {
            let (unit, input) = match input.origin {
                Some(_) => self.inherited(input),
                None => (self.frames.unit(), input),
            };
            let value = self
                .declare(input, &binding.name)
                .map_err(|error| self.place_declared(error, unit, &input.span, &input.origin))?;
            self.frames.set(binding.slot, value);
        }
        match (&header.schema, &header.inputs_key) {
            (Some(schema), Some(span)) => self.parse_all(schema).map_err(|error| {
                self.place_declared(error, self.frames.unit(), span, &header.schema_origin)
            }),
            _ => Ok(()),
        }
    }

    /// The declaration that holds for an input which the current file has from the plain one, and
    /// whose it is.
    ///
    /// A file that extends a variant gets that variant's, which was written for the text that will
    /// be printed.
    fn inherited(&self, mut input: &'a Input) -> (&'a Unit, &'a Input) {
        let (mut unit, mut template) = (self.frames.unit(), self.frames.template());
        while input.origin.is_some()
            && let Parent::Literal(parent) = template.inheritance.parent
            && let parent = self.catalog.unit(parent)
            && parent.file.stands_in()
            && self.catalog.tree.hidden_by(&unit.file) == Some(&parent.file)
            && let Ok(hidden) = parent.template(self.catalog)
            && let Some(theirs) = hidden.header.inputs.iter().find(|it| it.name == input.name)
        {
            (unit, template, input) = (parent, hidden, theirs);
        }
        (unit, input)
    }

    /// Puts an error at its declaration, which an override or a variant may have from another file.
    #[cold]
    fn place_declared(
        &self,
        error: Error,
        unit: &Unit,
        span: &Range<usize>,
        origin: &Option<Elsewhere>,
    ) -> Error {
        let (unit, span) = match origin {
            Some((file, span)) => (self.catalog.unit_for(file, unit.ending), span),
            None => (unit, span),
        };
        error.at(unit.source(), span.clone())
    }

    fn declare(&mut self, input: &Input, name: &'a Name) -> Result<Operand> {
        let seen = self
            .look_up(None, name)
            .map_err(|error| error.about_input(&input.name))?;
        if !input.declaration.has_schema() {
            return input.declaration.validate(&input.name, seen);
        }
        let given = self.before_schemas(name, seen)?;
        let output = input.declaration.validate(&input.name, given.clone())?;
        self.parsed.push(Parsed {
            name,
            given,
            output: output.clone(),
        });
        Ok(output)
    }

    /// What the caller gave for `name`, if `seen` is what the schema of a file around this one made
    /// of it.
    fn before_schemas(&self, name: &Name, seen: Operand) -> Result<Operand> {
        charge(self.parsed.len())?;
        for parsed in &self.parsed {
            if parsed.name.id == name.id && is_same(&parsed.output, &seen)? {
                return Ok(parsed.given.clone());
            }
        }
        if self.context.parsed_inputs().is_some()
            && is_same(&Operand::Host(self.context.input(name.id)?), &seen)?
            && let given = self.context.given_input(name.id)?
            && given != HostValue::Missing
        {
            return Ok(Operand::Host(given));
        }
        Ok(seen)
    }

    /// Runs a schema on all that the current file can see, and puts its output in the place of the
    /// inputs.
    fn parse_all(&mut self, schema: &str) -> Result<()> {
        let object = |row| Operand::Host(HostValue::Mapping(row));
        let (mut layers, mut variables) = (Vec::new(), Vec::new());
        for (name, value) in self.frames.variables_outside().iter() {
            let value = self.before_schemas(
                &self.catalog.name(name.as_str().unwrap_or_default()),
                value.clone(),
            )?;
            // Macros and loops are no data.
            if value.outgoing().is_ok() {
                variables.push((name.into(), value));
            }
        }
        if !variables.is_empty() {
            layers.push(value::dict(variables.clone())?);
        }
        if self.frames.sees_inputs() {
            for &row in self.context.given_inputs() {
                layers.push(object(row));
            }
        }
        let given = Operand::ask_about(HostQuery::Layered, &layers)?;
        let mut output = header::run_schema(schema, &given, &String::new)?;
        if output.handle().is_none() || output.kind() != ValueKind::Map {
            bail!(
                "the schema `{schema}` gave {}, but the inputs must be an object", output.describe();
                "to use it for one input, write `name: {schema}` under `inputs`"
            );
        }
        for (name, _) in variables {
            let parsed = output.item(&name)?;
            if !parsed.is_missing() {
                self.frames.shadow(name.to_value()?, parsed);
            }
        }
        // The blocks of a file that extends this one run from here, and need their own schema's
        // output.
        if let Some(outer) = self.context.parsed_inputs()
            && self.frames.sees_inputs()
        {
            output = Operand::ask_about(HostQuery::Layered, &[output, object(outer)])?;
        }
        self.frames.show_inputs();
        self.context.sole_inputs.set(output.handle());
        Ok(())
    }
}

/// Whether two values are one object, or equal scalars.
fn is_same(left: &Operand, right: &Operand) -> Result<bool> {
    match left.handle() {
        Some(_) => value::same(left, right),
        None => Ok(left.kind() == right.kind() && value::equal(left, right)?),
    }
}
