//! Variables, fields and operators.

use super::Evaluator;
use crate::builtins;
use crate::error::{Result, bail};
use crate::host::{HostValue, Origin};
use crate::lower::{Expr, ExprKind, LoopField, Name, Need, ScopeId, Variable};
use crate::operators::{self, Arithmetic, Comparison};
use crate::value::{self, Internal, Operand};

impl<'a> Evaluator<'a> {
    /// The value of an expression, which meets its need.
    #[inline(never)]
    pub(super) fn evaluate(&mut self, expr: &'a Expr) -> Result<Operand> {
        self.evaluate_inline(expr)
    }

    /// The same, for the few places where most renders spend their time.
    #[inline(always)]
    pub(super) fn evaluate_inline(&mut self, expr: &'a Expr) -> Result<Operand> {
        let operand = match &expr.kind {
            ExprKind::Constant(constant) => return Ok(Operand::Host(*constant)),
            ExprKind::Variable(variable) => self.variable(variable, &expr.span)?,
            ExprKind::Field(object, name) => return self.field(object, name, expr),
            _ => self.compound(expr)?,
        };
        self.validate(operand, expr)
    }

    /// Holds a value to what its expression's surroundings need.
    #[inline(always)]
    pub(super) fn validate(&mut self, operand: Operand, expr: &Expr) -> Result<Operand> {
        match operand {
            Operand::Host(HostValue::Missing) if !self.allows_missing(expr.need) => {
                Err(self.missing(expr))
            }
            Operand::Host(HostValue::Function(_))
                if matches!(expr.need, Need::Truth | Need::Data | Need::Operand) =>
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
        let operand = match &expr.kind {
            ExprKind::Constant(HostValue::Bool(truth)) => return Ok(*truth),
            ExprKind::Compare(first, links) => return self.compare(first, links, expr),
            _ => self.evaluate(expr)?,
        };
        self.truth_of(&operand, expr)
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

    /// What a name means, which may be missing.
    #[inline(always)]
    pub(super) fn variable(
        &self,
        variable: &Variable,
        span: &std::ops::Range<usize>,
    ) -> Result<Operand> {
        let Some(resolution) = variable.resolution.get() else {
            return Ok(Operand::MISSING);
        };
        for &slot in &resolution.slots {
            if let Some(operand) = self.frames.get(slot) {
                return Ok(operand.clone());
            }
        }
        if !resolution.is_free {
            return Ok(Operand::MISSING);
        }
        self.look_up(None, &variable.name)
            .map_err(|error| self.about(error, span))
    }

    /// What a name means in `scope`, or with no scope, outside the current file: a variable, an input or a global.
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
                .configured("globals", name.text())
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
    fn field(&mut self, object_expr: &'a Expr, name: &Name, expr: &Expr) -> Result<Operand> {
        let object = match &object_expr.kind {
            ExprKind::Variable(variable) => self.variable(variable, &object_expr.span)?,
            _ => self.compound(object_expr)?,
        };
        let found = match object {
            Operand::Host(HostValue::Mapping(row) | HostValue::Instance(row)) => {
                self.context.table.field(row, name.id).map(Operand::Host)
            }
            Operand::Host(HostValue::Missing) => return Err(self.missing(object_expr)),
            _ => self.attribute(&object, &name.value, name.loop_field),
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
            ExprKind::Field(object, name) => self.field(object, name, expr),
            ExprKind::Apply(application) => self.apply(application, expr),
            ExprKind::Call(call) => self.call_for_value(call, expr),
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
            ExprKind::Concat(parts) => self.concatenate(parts),
            ExprKind::Sum(parts) => self.sum(parts),
            ExprKind::Arithmetic(operator, sides) => {
                let (left, right) = (self.evaluate(&sides[0])?, self.evaluate(&sides[1])?);
                operators::calculate(*operator, &left, &right)
            }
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
                let [subject, start, stop, step] = &**parts;
                let subject = self.evaluate(subject)?;
                operators::slice(
                    &subject,
                    &[
                        self.evaluate(start)?,
                        self.evaluate(stop)?,
                        self.evaluate(step)?,
                    ],
                )
            }
            ExprKind::List(items) => value::list(self.evaluate_all(items)?),
            ExprKind::Tuple(items) => value::tuple(&self.evaluate_all(items)?),
            ExprKind::Dict(entries) => {
                let mut entries = self.evaluate_all(entries)?.into_iter();
                value::dict(std::iter::from_fn(|| entries.next().zip(entries.next())).collect())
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
        first: &'a Expr,
        links: &'a [(Comparison, Expr)],
        expr: &Expr,
    ) -> Result<bool> {
        let mut left = self.evaluate(first)?;
        for (comparison, right) in links {
            let right = match right.kind {
                ExprKind::Constant(constant) => Operand::Host(constant),
                _ => self.evaluate(right)?,
            };
            match comparison.holds(self.context, &left, &right) {
                Ok(true) => left = right,
                Ok(false) => return Ok(false),
                Err(error) => return Err(self.place(error, &expr.span)),
            }
        }
        Ok(true)
    }

    /// `a ~ b`. The pieces are gathered at the end of the output, and taken back from there.
    #[inline(never)]
    fn concatenate(&mut self, parts: &'a [(Expr, Origin)]) -> Result<Operand> {
        let capture = self.output.begin_capture(self.context);
        for (part, origin) in parts {
            let operand = self.evaluate(part)?;
            self.push(&operand, part, *origin)?;
        }
        self.output
            .end_capture(self.context, capture)
            .map(Operand::from)
    }

    /// `a + b`. Strings at its start are gathered as `~` gathers them, so that each keeps its origin.
    #[inline(never)]
    fn sum(&mut self, parts: &'a [(Expr, Origin)]) -> Result<Operand> {
        let (mut total, mut rest) = (self.evaluate(&parts[0].0)?, &parts[1..]);
        if total.is_plain_string() {
            let capture = self.output.begin_capture(self.context);
            self.push(&total, &parts[0].0, parts[0].1)?;
            let mut other = None;
            while let ([(part, origin), after @ ..], None) = (rest, &other) {
                rest = after;
                match self.evaluate(part)? {
                    string if string.is_plain_string() => self.push(&string, part, *origin)?,
                    operand => other = Some(operand),
                }
            }
            total = self.output.end_capture(self.context, capture)?.into();
            if let Some(other) = other {
                total = operators::calculate_any(Arithmetic::Add, &total, &other)?;
            }
        }
        for (part, _) in rest {
            total = operators::calculate(Arithmetic::Add, &total, &self.evaluate(part)?)?;
        }
        Ok(total)
    }
}
