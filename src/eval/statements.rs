//! Running a body, and assigning.

use minijinja::value::ValueKind;

use super::{Evaluator, Flow};
use crate::context::budget::charge;
use crate::error::{Error, Result, bail};
use crate::host::{Origin, Piece};
use crate::lower::{Body, Expr, ExprKind, Name, Node, NodeKind, Target};
use crate::value::{self, Dict, Operand, Role};

impl<'a> Evaluator<'a> {
    /// Charges a body's steps, and then executes its statements in order.
    pub(super) fn run(&mut self, body: &'a Body) -> Result<Flow> {
        charge(body.steps)?;
        self.depth += 1;
        let mut flow = Flow::Finished;
        for node in &body.nodes {
            // Most nodes are one of these two, and a call costs wasm more than either.
            let outcome = match &node.kind {
                NodeKind::Text(piece) => self.output.push(*piece),
                NodeKind::Print(expr, origin) => self.print(expr, *origin),
                _ => self.statement(node).map(|ended| flow = ended),
            };
            if let Err(error) = outcome {
                return Err(self.place(error, &node.span));
            }
            if flow != Flow::Finished {
                break;
            }
        }
        self.depth -= 1;
        Ok(flow)
    }

    #[inline(never)]
    fn statement(&mut self, node: &'a Node) -> Result<Flow> {
        match &node.kind {
            NodeKind::If(arms) => {
                for (test, body) in arms {
                    if self.truth(test)? {
                        return self.run(body);
                    }
                }
            }
            NodeKind::For(each) => return self.for_loop(each),
            NodeKind::Set(assignment) => self.set(&assignment.0, &assignment.1)?,
            NodeKind::Include(reference) => self.include(reference)?,
            _ => return self.rare_statement(node),
        }
        Ok(Flow::Finished)
    }

    #[inline(never)]
    fn rare_statement(&mut self, node: &'a Node) -> Result<Flow> {
        match &node.kind {
            NodeKind::Break => return Ok(Flow::Break),
            NodeKind::Continue => return Ok(Flow::Continue),
            NodeKind::Scoped(scope, body) => {
                self.frames.clear(*scope);
                return self.run(body);
            }
            NodeKind::Capture(parts) => return self.capture(&parts.0, &parts.1),
            NodeKind::Priority(parts) => return self.prioritized(&parts.0, &parts.1, &node.span),
            NodeKind::UnlessExtended(_) if self.frames.has_parent() => {}
            NodeKind::UnlessExtended(node) => return self.statement(node),
            NodeKind::Do(expr) => drop(self.evaluate(expr)?),
            NodeKind::Extends(reference) => self.extend(reference)?,
            NodeKind::Block(call) => self.block(call)?,
            NodeKind::Message(tag, arguments) => self.message_tag(*tag, arguments, &node.span)?,
            NodeKind::Text(piece) => self.output.push(*piece)?,
            NodeKind::Print(expr, origin) => {
                self.output.printed_value = true;
                self.print_any(expr, *origin)?;
            }
            NodeKind::If(_) | NodeKind::For(_) | NodeKind::Set(_) | NodeKind::Include(_) => {
                return self.statement(node);
            }
        }
        Ok(Flow::Finished)
    }

    #[inline(always)]
    fn print(&mut self, expr: &'a Expr, origin: Origin) -> Result<()> {
        self.output.printed_value = true;
        match expr.kind {
            ExprKind::Call(_) | ExprKind::Concat(_) | ExprKind::Sum(_) => {
                self.print_any(expr, origin)
            }
            _ => self.with_value(expr, |this, operand| this.push(operand, expr, origin)),
        }
    }

    /// What builds a text prints straight into the output.
    #[inline(never)]
    fn print_any(&mut self, expr: &'a Expr, origin: Origin) -> Result<()> {
        let returned = self
            .gather(expr)
            .map_err(|error| self.place(error, &expr.span))?;
        let Some(result) = returned else {
            return Ok(());
        };
        let operand = self.validate(result, expr)?;
        self.push(&operand, expr, origin)
    }

    /// Appends the text of what `expr` gave.
    #[inline(always)]
    pub(super) fn push(&mut self, operand: &Operand, expr: &Expr, origin: Origin) -> Result<()> {
        match operand.to_text(self.context) {
            Ok(text) => self.output.push(Piece { text, origin }),
            Err(error) => Err(self.about(error, &expr.span)),
        }
    }

    /// A `break` or `continue` in the body drops its text, and the statement that would have used
    /// it.
    fn capture(&mut self, body: &'a Body, user: &'a Node) -> Result<Flow> {
        let capture = self.output.begin_capture(self.context);
        let flow = self.run(body)?;
        self.captured = self.output.end_capture(self.context, capture)?;
        if flow == Flow::Finished {
            self.statement(user)
        } else {
            Ok(flow)
        }
    }

    #[inline(always)]
    fn set(&mut self, target: &'a Target, expr: &'a Expr) -> Result<()> {
        let mut operand = self.evaluate(expr)?;
        if let Target::Unpack(..) = target {
            operand = operand
                .items()
                .and_then(value::list)
                .map_err(|error| self.about(error, &expr.span))?;
        }
        self.assign(target, operand)
    }

    /// Stores a value in what a `set`, `with` or `for` names.
    #[inline(always)]
    pub(super) fn assign(&mut self, target: &'a Target, operand: Operand) -> Result<()> {
        match target {
            Target::Slot(slot) => {
                *self.frames.slot(*slot) = Some(operand);
                Ok(())
            }
            _ => self.assign_parts(target, operand),
        }
    }

    #[inline(never)]
    fn assign_parts(&mut self, target: &'a Target, operand: Operand) -> Result<()> {
        match target {
            Target::Slot(slot) => *self.frames.slot(*slot) = Some(operand),
            Target::Field(namespace, name, span) => {
                let namespace = self.evaluate(namespace)?;
                set_field(&namespace, name, operand).map_err(|error| self.place(error, span))?;
            }
            Target::Unpack(targets, span) => {
                let parts = self
                    .unpack(&operand, targets.len())
                    .map_err(|error| self.place(error, span))?;
                for (target, part) in targets.iter().zip(parts) {
                    self.assign_parts(target, part)?;
                }
            }
            Target::Imports(names) => {
                charge(names.len())?;
                for (name, slot) in names {
                    *self.frames.slot(*slot) = operand
                        .downcast::<Dict>()
                        .map(|module| module.get(&name.value));
                }
            }
        }
        Ok(())
    }

    /// promptree's own dialect does not unpack a string, which is most likely a key that was taken
    /// for a pair.
    fn unpack(&self, operand: &Operand, count: usize) -> Result<Vec<Operand>> {
        let is_string = operand.kind() == ValueKind::String && self.context.dialect.is_jinja2();
        if !(is_string || operand.is_list() || operand.kind() == ValueKind::Map) {
            bail!("the value cannot be unpacked"; "for an object's keys and values, use `.items()`");
        }
        match operand.items()? {
            parts if parts.len() == count => Ok(parts),
            _ if is_string => {
                bail!("the string cannot be unpacked"; "for an object's keys and values, use `.items()`")
            }
            parts => bail!(
                "sequence of wrong length (expected {count}, got {})",
                parts.len()
            ),
        }
    }
}

fn set_field(namespace: &Operand, name: &Name, operand: Operand) -> Result<()> {
    let fields = namespace
        .own()
        .and_then(|value| value.downcast_object::<Dict>());
    let Some(fields) = fields.filter(|_| namespace.role() == Role::Namespace) else {
        return Err(Error::new("only a namespace's fields can be set")
            .help("make one with {% set ns = namespace() %}"));
    };
    fields.accept(&operand)?;
    fields.edit().insert(name.value.clone(), operand);
    Ok(())
}
