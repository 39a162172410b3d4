//! Refuses the chains that MiniJinja's parser follows by unbounded recursion.

use minijinja::machinery::Token;

use crate::error::{Limit, Result};
use crate::limits::CHAIN_LENGTH;

/// The lengths of the runs of operators and of `elif`s that are open.
#[derive(Default)]
pub struct Chains {
    operators: Nested,
    elifs: Nested,
}

/// A count that goes back to what it was when a bracket or block closes.
#[derive(Default)]
struct Nested {
    count: usize,
    outer: Vec<usize>,
}

impl Nested {
    fn open(&mut self) {
        self.count += 1;
        self.outer.push(self.count);
    }

    fn restart(&mut self) {
        self.count = self.outer.last().copied().unwrap_or(0);
    }

    fn close(&mut self) {
        self.restart();
        self.outer.pop();
    }
}

impl Chains {
    /// Counts the next token, and refuses a run that is too long.
    pub fn see(&mut self, token: &Token, is_keyword: bool) -> Result<()> {
        use Token::*;
        match token {
            Ident("if") if is_keyword => self.elifs.open(),
            Ident("elif") if is_keyword => self.elifs.count += 1,
            Ident("endif") if is_keyword => {
                self.elifs.close();
                self.elifs.count = self.elifs.count.saturating_sub(1);
            }
            BlockStart | VariableStart => self.operators.count = 0,
            ParenOpen | BracketOpen | BraceOpen => self.operators.open(),
            ParenClose | BracketClose | BraceClose => self.operators.close(),
            Comma => self.operators.restart(),
            Plus | Minus | Mul | Div | FloorDiv | Pow | Mod | Dot | Tilde | Pipe => {
                self.operators.count += 1
            }
            Ident("and" | "or" | "not" | "if" | "is") => self.operators.count += 1,
            _ => {}
        }
        if self.operators.count + self.elifs.count > CHAIN_LENGTH {
            Err(Limit::Nesting.exceeded())
        } else {
            Ok(())
        }
    }
}
