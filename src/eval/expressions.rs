//! Variables, fields and operators.

use std::ops::Range;

use minijinja::value::ValueKind;

use super::Evaluator;
use super::calls::Returned;
use crate::builtins;
use crate::context::Registry;
use crate::error::{Error, Result, bail};
use crate::host::{Description, Handle, HostValue, Origin, Tag};
use crate::lower::{Expr, ExprKind, LoopField, Name, Need, ScopeId, Variable};
use crate::operators::{self, Arithmetic, Comparison};
use crate::value::{self, Internal, Operand};

impl<'a> Evaluator<'a> {
    /// The value of an expression, which meets its need.
    #[inline(never)]
    pub(super) fn evaluate(&mut self, expr: &'a Expr) -> Result<Operand> {
        match &expr.kind {
            ExprKind::Constant(constant) => Ok(Operand::Host(*constant)),
            ExprKind::Field(object, name) => self.field(object, name, expr),
            ExprKind::Variable(variable) => self.checked_variable(variable, expr),
            _ => self.checked_compound(expr),
        }
    }

    #[inline(never)]
    fn checked_compound(&mut self, expr: &'a Expr) -> Result<Operand> {
        let result = self.compound(expr);
        match &result {
            Ok(
                Operand::Host(HostValue::Missing | HostValue::Function(_)) | Operand::Internal(_),
            ) => self.validate(result?, expr),
            _ => result,
        }
    }

    /// A variable or an input that holds plain data meets every need.
    #[inline(always)]
    fn checked_variable(&mut self, variable: &Variable, expr: &Expr) -> Result<Operand> {
        match self.local(variable) {
            Some(&Operand::Host(value))
                if !matches!(value, HostValue::Missing | HostValue::Function(_)) =>
            {
                Ok(Operand::Host(value))
            }
            None if let Some(inputs) = self.sole_inputs(variable) => {
                let description = self.context.table.describe_field(inputs, variable.name.id);
                if !description.is(Tag::Missing)
                    && let Some(value) = self.context.table.receive_data(description)
                {
                    return Ok(Operand::Host(value));
                }
                self.rare_input(description, variable, expr)
            }
            _ => self.rare_variable(variable, expr),
        }
    }

    #[inline(never)]
    fn rare_input(
        &mut self,
        description: Description,
        variable: &Variable,
        expr: &Expr,
    ) -> Result<Operand> {
        let found = match self.context.table.receive(description) {
            Ok(HostValue::Missing) => self.global(&variable.name),
            input => input.map(Operand::Host),
        };
        let operand = found.map_err(|error| self.about(error, &expr.span))?;
        self.validate(operand, expr)
    }

    #[inline(never)]
    fn rare_variable(&mut self, variable: &Variable, expr: &Expr) -> Result<Operand> {
        let operand = self.variable(variable, &expr.span)?;
        self.validate(operand, expr)
    }

    /// The one object that can hold a name which no variable has, as in most renders.
    #[inline(always)]
    fn sole_inputs(&self, variable: &Variable) -> Option<Handle> {
        match self.context.sole_inputs.get() {
            Some(inputs)
                if variable.resolution.get()?.is_free && self.frames.sees_only_inputs() =>
            {
                Some(inputs)
            }
            _ => None,
        }
    }

    /// Holds a value to what its expression's surroundings need.
    #[inline(never)]
    pub(super) fn validate(&mut self, operand: Operand, expr: &Expr) -> Result<Operand> {
        match operand {
            Operand::Host(HostValue::Missing) if !self.allows_missing(expr.need) => {
                Err(self.missing(expr))
            }
            Operand::Host(HostValue::Function(_))
                if matches!(expr.need, Need::Truth | Need::Data | Need::Operand)
                    && !operand.is_schema() =>
            {
                Err(self.uncalled(expr))
            }
            Operand::Internal(Internal::Loop(_)) if expr.need != Need::Object => {
                self.keep_alive();
                Ok(operand)
            }
            _ => Ok(operand),
        }
    }

    #[inline(always)]
    fn allows_missing(&self, need: Need) -> bool {
        match need {
            Need::Anything => true,
            Need::Truth => !self.context.dialect.is_strict_about_truth(),
            Need::Value | Need::Data => self.context.dialect.is_lenient(),
            Need::Object | Need::Operand => false,
        }
    }

    /// Whether a condition holds.
    #[inline(never)]
    pub(super) fn truth(&mut self, expr: &'a Expr) -> Result<bool> {
        match &expr.kind {
            ExprKind::Constant(HostValue::Bool(truth)) => Ok(*truth),
            ExprKind::Compare(first, links) => self.compare(first, links, expr),
            _ => self.with_value(expr, |this, operand| this.truth_of(operand, expr)),
        }
    }

    /// Uses a value where it was returned. Moving one that has just been written stalls the
    /// processor.
    #[inline(always)]
    pub(super) fn with_value<T>(
        &mut self,
        expr: &'a Expr,
        work: impl FnOnce(&mut Self, &Operand) -> Result<T>,
    ) -> Result<T> {
        let result = self.evaluate(expr);
        let outcome = match result {
            Ok(ref operand) => work(self, operand),
            Err(error) => return Err(error),
        };
        // Built for size, even dropping nothing is a call.
        if let Ok(Operand::Host(_)) = result {
            std::mem::forget(result);
        }
        outcome
    }

    #[inline(always)]
    fn truth_of(&self, operand: &Operand, expr: &Expr) -> Result<bool> {
        match *operand {
            Operand::Host(HostValue::Bool(truth)) => Ok(truth),
            Operand::Host(HostValue::Missing | HostValue::Null) => Ok(false),
            Operand::Host(HostValue::Text(text)) => Ok(!text.is_empty()),
            Operand::Host(HostValue::Array(_, length)) => Ok(length > 0),
            _ => operand
                .truth()
                .map_err(|error| self.about(error, &expr.span)),
        }
    }

    /// The value of a name, if a variable of the current file has it.
    #[inline(always)]
    fn local(&self, variable: &Variable) -> Option<&Operand> {
        for &slot in &variable.resolution.get()?.slots {
            if let Some(operand) = self.frames.get(slot) {
                return Some(operand);
            }
        }
        None
    }

    /// What a name means, which may be missing.
    #[inline(never)]
    pub(super) fn variable(&self, variable: &Variable, span: &Range<usize>) -> Result<Operand> {
        match (self.local(variable), variable.resolution.get()) {
            (Some(operand), _) => Ok(operand.clone()),
            (None, Some(resolution)) if resolution.is_free => self
                .look_up(None, &variable.name)
                .map_err(|error| self.about(error, span)),
            _ => Ok(Operand::MISSING),
        }
    }

    /// What a name means in `scope`, or with no scope, outside the current file: a variable, an
    /// input or a global.
    #[inline(never)]
    pub(super) fn look_up(&self, scope: Option<ScopeId>, name: &Name) -> Result<Operand> {
        if scope.is_some() || !self.frames.is_alone() {
            let mut found = None;
            self.frames.search(
                scope,
                name,
                self.context.dialect.is_jinja2(),
                &mut |operand| {
                    found = Some(operand.clone());
                    true
                },
            );
            if let Some(operand) = found {
                return Ok(operand);
            }
        }
        match if self.frames.sees_inputs() {
            self.context.input(name.id)?
        } else {
            HostValue::Missing
        } {
            HostValue::Missing => self.global(name),
            input => Ok(Operand::Host(input)),
        }
    }

    #[inline(never)]
    fn global(&self, name: &Name) -> Result<Operand> {
        if name.is_global {
            return self
                .context
                .configured_as(Registry::Globals, name.id)
                .map(Operand::Host);
        }
        let function = if self.context.dialect.is_jinja2() {
            builtins::jinja2_global(name.text())
        } else {
            None
        };
        Ok(function.map_or(Operand::MISSING, |index| {
            Operand::Internal(Internal::Function(index))
        }))
    }

    /// `object.name`.
    #[inline(never)]
    fn field(&mut self, object: &'a Expr, name: &Name, expr: &Expr) -> Result<Operand> {
        use HostValue::{Instance, Mapping};
        let row = match &object.kind {
            ExprKind::Variable(variable) if let Some(operand) = self.local(variable) => {
                match *operand {
                    Operand::Host(Mapping(row) | Instance(row)) => row,
                    Operand::Internal(Internal::Loop(index))
                        if let Some(field) = name.loop_field
                            && let Some(position) = self.loop_position(index, field) =>
                    {
                        return Ok(Operand::Host(position));
                    }
                    _ => return self.rare_field(Ok(operand.clone()), None, object, name, expr),
                }
            }
            _ => {
                let result = self.evaluate(object);
                match result {
                    Ok(Operand::Host(Mapping(row) | Instance(row))) => row,
                    _ => return self.rare_field(result, None, object, name, expr),
                }
            }
        };
        let description = self.context.table.describe_field(row, name.id);
        if (!description.is(Tag::Missing) || (self.allows_missing(expr.need) && !name.is_size))
            && let Some(value) = self.context.table.receive_data(description)
        {
            return Ok(Operand::Host(value));
        }
        self.rare_field(
            Ok(Operand::Host(Mapping(row))),
            Some(description),
            object,
            name,
            expr,
        )
    }

    #[inline(never)]
    fn rare_field(
        &mut self,
        object: Result<Operand>,
        description: Option<Description>,
        object_expr: &Expr,
        name: &Name,
        expr: &Expr,
    ) -> Result<Operand> {
        let object = object?;
        let found = match description {
            Some(description) if description.is(Tag::Missing) && name.is_size => object.size(),
            Some(description) => self.context.table.receive(description).map(Operand::Host),
            None if object.is_missing() && object_expr.need != Need::Anything => {
                return Err(self.missing(object_expr));
            }
            None => self.attribute(&object, &name.value, name.loop_field),
        };
        match found {
            Ok(Operand::Host(HostValue::Missing)) if !self.allows_missing(expr.need) => {
                Err(self.missing_field(expr, object_expr, &object, name))
            }
            Ok(found) => self.validate(found, expr),
            Err(error) => Err(self.about(error, &expr.span)),
        }
    }

    /// A field of any value, a loop or a macro too.
    #[inline(never)]
    fn attribute(
        &mut self,
        object: &Operand,
        name: &minijinja::Value,
        field: Option<LoopField>,
    ) -> Result<Operand> {
        match *object {
            Operand::Internal(Internal::Loop(index)) => self.loop_field(index, name, field),
            Operand::Internal(Internal::Macro(index)) => {
                self.macro_field(index, name.as_str().unwrap_or_default())
            }
            Operand::Internal(Internal::Function(_)) => Ok(Operand::MISSING),
            _ => object.attribute(name),
        }
    }

    /// Any expression, before its need is checked.
    #[inline(never)]
    fn compound(&mut self, expr: &'a Expr) -> Result<Operand> {
        self.depth += 1;
        let result = self.operate(expr);
        self.depth -= 1;
        result.map_err(|error| self.place(error, &expr.span))
    }

    #[inline(always)]
    fn operate(&mut self, expr: &'a Expr) -> Result<Operand> {
        match &expr.kind {
            ExprKind::Apply(application) => self.apply(application, expr),
            ExprKind::Call(_) | ExprKind::Concat(_) | ExprKind::Sum(_) => self.gathered(expr),
            ExprKind::Compare(first, links) => self.compare(first, links, expr).map(Operand::from),
            ExprKind::Not(operand) => Ok((!self.truth(operand)?).into()),
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                let left = self.evaluate(&sides[0])?;
                let is_settled =
                    self.truth_of(&left, &sides[0])? == matches!(expr.kind, ExprKind::Or(_));
                if is_settled {
                    Ok(left)
                } else {
                    self.evaluate(&sides[1])
                }
            }
            ExprKind::Choice(parts) => {
                let chosen = if self.truth(&parts[0])? {
                    &parts[1]
                } else {
                    &parts[2]
                };
                self.evaluate(chosen)
            }
            ExprKind::Arithmetic(operator, sides) => self.with_value(&sides[0], |this, left| {
                this.with_value(&sides[1], |_, right| {
                    operators::calculate(*operator, left, right)
                })
            }),
            _ => self.operate_rarely(expr),
        }
    }

    #[inline(never)]
    fn operate_rarely(&mut self, expr: &'a Expr) -> Result<Operand> {
        self.note_progress(&expr.span);
        match &expr.kind {
            ExprKind::Number(number) => Ok(Operand::Own((**number).clone())),
            ExprKind::MethodOrField(object, name) => match self.evaluate(object)? {
                mapping if mapping.is_dict() => mapping.python_attribute(name.text()),
                other => self.attribute(&other, &name.value, None),
            },
            ExprKind::Item(parts) => {
                let (object, key) = (self.evaluate(&parts[0])?, self.evaluate(&parts[1])?);
                if let Operand::Internal(_) = object {
                    let name = key.to_value()?;
                    return self.attribute(
                        &object,
                        &name,
                        name.as_str().and_then(LoopField::named),
                    );
                }
                object.subscript(&key)
            }
            ExprKind::Slice(parts) => {
                let parts = self.evaluate_all(&**parts)?;
                operators::slice(&parts[0], [&parts[1], &parts[2], &parts[3]])
            }
            ExprKind::List(items) => value::list(self.evaluate_all(items)?),
            ExprKind::Tuple(items) => value::tuple(&self.evaluate_all(items)?),
            ExprKind::Dict(entries) => {
                let mut pairs = Vec::with_capacity(entries.len() / 2);
                for [key, value] in entries.as_chunks().0 {
                    pairs.push((self.key(key)?, self.evaluate(value)?));
                }
                value::dict(pairs)
            }
            ExprKind::Negate(operand) => operators::negate(&self.evaluate(operand)?),
            ExprKind::Macro(definition) => Ok(self.define(definition)),
            ExprKind::Import(reference) => self.import(reference),
            ExprKind::Captured => Ok(self.captured.into()),
            ExprKind::Fail(mistake) => Err(mistake.error.clone()),
            ExprKind::Spread(_) => bail!("`*` works only among the arguments of a call"),
            _ => self.evaluate(expr),
        }
    }

    /// A record as a key would print whole, and is what `{user: user.name}` gives.
    fn key(&mut self, expr: &'a Expr) -> Result<Operand> {
        let key = self.evaluate(expr)?;
        if key.kind() == ValueKind::Map
            && key.meaning()?.is_none()
            && !self.context.dialect.is_jinja2()
        {
            let error = Error::new("an object cannot be a key").help("write the key in quotes");
            return Err(self.about(error, &expr.span));
        }
        Ok(key)
    }

    /// The value of each expression, in order.
    pub(super) fn evaluate_all(&mut self, exprs: &'a [Expr]) -> Result<Vec<Operand>> {
        let mut operands = Vec::with_capacity(exprs.len());
        for expr in exprs {
            operands.push(self.evaluate(expr)?);
        }
        Ok(operands)
    }

    #[inline(never)]
    fn compare(
        &mut self,
        left: &'a Expr,
        links: &'a [(Comparison, Expr)],
        expr: &Expr,
    ) -> Result<bool> {
        self.with_value(left, |this, left| this.compare_on(left, links, expr))
    }

    /// The rest of a chain of comparisons.
    fn compare_on(
        &mut self,
        left: &Operand,
        links: &'a [(Comparison, Expr)],
        expr: &Expr,
    ) -> Result<bool> {
        let [(comparison, right), rest @ ..] = links else {
            return Ok(true);
        };
        self.with_value(right, |this, right| {
            match comparison.holds(this.context, left, right) {
                Ok(true) if !rest.is_empty() => this.compare_on(right, rest, expr),
                Ok(holds) => Ok(holds),
                Err(error) => Err(this.place(error, &expr.span)),
            }
        })
    }

    /// A call, `a ~ b` or `a + b`. The pieces of a text are gathered at the end of the output, and
    /// taken back from there.
    #[inline(never)]
    fn gathered(&mut self, expr: &'a Expr) -> Result<Operand> {
        let capture = self.output.begin_capture(self.context);
        match self.gather(expr)? {
            Some(result) => {
                self.output.discard(capture);
                Ok(result)
            }
            None => self
                .output
                .end_capture(self.context, capture)
                .map(Operand::from),
        }
    }

    /// Prints an expression that builds a text, piece by piece so that each keeps its origin.
    /// Returns the value of any other.
    #[inline(always)]
    pub(super) fn gather(&mut self, expr: &'a Expr) -> Result<Returned> {
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, expr),
            ExprKind::Sum(parts) => self.sum(parts),
            ExprKind::Concat(parts) => self.concatenate(parts).map(|()| None),
            _ => self.evaluate(expr).map(Some),
        }
    }

    #[inline(never)]
    fn concatenate(&mut self, parts: &'a [(Expr, Origin)]) -> Result<()> {
        for (part, origin) in parts {
            self.with_value(part, |this, operand| this.push(operand, part, *origin))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn sum(&mut self, parts: &'a [(Expr, Origin)]) -> Result<Returned> {
        let start = self.output.pieces.len();
        let mut are_numerals = true;
        for (index, (part, origin)) in parts.iter().enumerate() {
            match self.evaluate(part) {
                Ok(ref string) if string.is_plain_string() => {
                    are_numerals = are_numerals && string.is_given_numeral()?;
                    self.push(string, part, *origin)?;
                }
                other => return self.add_up(start, other?, parts, index).map(Some),
            }
        }
        if are_numerals {
            bail!("numbers in strings would be joined, not added"; "add `| float` to each, or join them with `~`");
        }
        Ok(None)
    }

    /// The rest of a sum whose part `index` is no string. The strings before it are in the output
    /// from `start` on.
    #[inline(never)]
    fn add_up(
        &mut self,
        start: usize,
        mut total: Operand,
        parts: &'a [(Expr, Origin)],
        index: usize,
    ) -> Result<Operand> {
        if index > 0 {
            let strings = self.output.take_back(self.context, start)?.into();
            total = operators::calculate_any(Arithmetic::Add, &strings, &total)?;
        }
        for (part, _) in &parts[index + 1..] {
            total = self.with_value(part, |_, next| {
                operators::calculate(Arithmetic::Add, &total, next)
            })?;
        }
        Ok(total)
    }
}
