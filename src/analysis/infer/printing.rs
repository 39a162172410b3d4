//! Which inputs are printed with no guard. Null would print as nothing there, so the generated
//! types refuse it.

use super::sites::Action;
use super::symbol::Reach;
use super::{Symbol, Walker};
use crate::analysis::nodes::{NodeId, Printed};
use crate::analysis::written::{is_undefined, positional};
use crate::builtins::{Builtin, Effect, Gives};
use crate::lower::{Applied, ArgumentList, Callee, Expr, ExprKind, Function};

/// The inputs that would be printed with no guard, if a value were printed where it was walked.
pub(super) type Printing = Vec<(NodeId, Printed)>;

impl Walker<'_> {
    /// Notes the values whose text a printed expression is made of. It has been walked.
    pub(super) fn note_print(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Choice(parts) => parts[1..].iter().for_each(|side| self.note_print(side)),
            ExprKind::Concat(parts) | ExprKind::Sum(parts) => {
                parts.iter().for_each(|(part, _)| self.note_print(part));
            }
            _ if let Some(subject) = shown_by(expr) => self.note_print(subject),
            _ => {
                self.note_unguarded(expr, Action::Print);
                let printing = self.last_walk(expr).map(|it| it.printing.clone());
                self.mark_printed(printing.unwrap_or_default());
            }
        }
    }

    /// What printing a value at the current place would say of the inputs.
    pub(super) fn printing(&self, value: &Symbol) -> Printing {
        // Jinja2 prints null as `None`, and the templates written for it count on that.
        if !self.limits_callers() || self.catalog.options.dialect.is_jinja2() {
            return Vec::new();
        }
        let printed = |(node, reach)| match reach {
            Reach::Filtered => None,
            _ if self.is_guarded(node) => None,
            _ if !self.may_be_narrowed(node) => Some((node, Printed::Freely)),
            Reach::Always => Some((node, Printed::WhenNarrowed)),
            Reach::Sometimes => None,
        };
        value.inputs().filter_map(printed).collect()
    }

    /// Records what [`Self::printing`] gave.
    pub(super) fn mark_printed(&mut self, printing: Printing) {
        for (node, printed) in printing {
            let known = &mut self.nodes()[node].printed;
            *known = printed.max(*known);
        }
    }
}

/// The argument that an expression gives as text in another form, if it calls a builtin that does.
fn shown_by(expr: &Expr) -> Option<&Expr> {
    let (builtin, arguments) = called_builtin(expr)?;
    let position = match builtin.effect {
        Effect::Shows(position) => position,
        Effect::ReadsText | Effect::ReadsNumber | Effect::ReadsDate => 0,
        Effect::Iterates(Gives::Text) => 0,
        _ => return None,
    };
    positional(arguments).get(position)
}

fn called_builtin(expr: &Expr) -> Option<(&'static Builtin, &ArgumentList)> {
    match &expr.kind {
        ExprKind::Apply(application) if let Applied::Filter(filter) = application.function => {
            Some((filter, &application.arguments))
        }
        ExprKind::Call(call)
            if let Callee::Named(variable, Function::Builtin(function), _) = &call.callee =>
        {
            is_undefined(variable).then_some((*function, &call.arguments))
        }
        _ => None,
    }
}
