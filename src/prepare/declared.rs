//! The declared inputs of a prompt that another one includes, extends or renders.

use minijinja::machinery::ast::Expr;

use super::{Demand, Operation, Term, Writer};
use crate::header::Input;

/// The variable that carries them to `render()`, which sees no other. It holds a mapping of the innermost such
/// prompt's inputs, and what the variable held outside that prompt.
pub const DECLARED: &str = "__declared";

impl Writer<'_> {
    /// Checks each input, and sets a variable of its name to its default if it was not given.
    pub(super) fn admit_all(&mut self, inputs: &[Input]) {
        let mut pairs = String::new();
        for input in inputs.iter().filter(|input| is_variable(&input.name)) {
            let variable = Term::Variable(self.catalog.key(&input.name));
            let admit = Operation::Admit(Box::new(input.clone()));
            let admitted = self.apply(input.span.clone(), admit, Demand::Maybe, variable, Vec::new());
            self.write(&format!("{{% set {} = ", input.name));
            self.write_term(admitted);
            self.write(" %}");
            self.assigned.push(input.name.clone());
            pairs += &format!("'{0}': {0}, ", input.name);
        }
        if !pairs.is_empty() {
            self.write(&format!("{{% set {DECLARED} = [{{{pairs}}}, {DECLARED}] %}}"));
            self.assigned.push(DECLARED.to_owned());
        }
    }
}

fn is_variable(name: &str) -> bool {
    minijinja::machinery::parse_expr(name)
        .is_ok_and(|parsed| matches!(parsed, Expr::Var(variable) if variable.id == name))
}
