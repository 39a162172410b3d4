//! Following a computed name back through a file's variables, to find more files to read.
//!
//! This is a guess: it ignores scopes and what most filters do. A render never relies on it, and
//! [`unread`](super::unread) covers the files that it misses.

use std::cell::Cell;

use minijinja::machinery::ast::{Call, CallArg, Expr, Macro, Stmt};

use super::pattern::Pattern;
use crate::syntax::{argument_value, literal};

/// How many variables one name is followed through.
const LONGEST_CHAIN: usize = 8;
/// How many values are looked at for one file, since variables that use each other multiply them.
const MOST_VALUES: usize = 1 << 12;

/// The variable that every name of another file counts as a value of. No template can spell it.
const FILE_NAME: &str = "";

/// The forms that the names of other files can take in a template.
pub fn patterns(template: &Stmt) -> Vec<Pattern> {
    let mut flow = Flow::default();
    flow.statements(std::slice::from_ref(template));
    flow.variable(FILE_NAME, 0)
}

#[derive(Default)]
struct Flow<'a> {
    /// Each variable with each of its values. A value is taken out while it is being followed.
    values: Vec<(&'a str, Cell<Option<&'a Expr<'a>>>)>,
    macros: Vec<&'a Macro<'a>>,
    followed: Cell<usize>,
}

impl<'a> Flow<'a> {
    fn statements(&mut self, statements: &'a [Stmt<'a>]) {
        for statement in statements {
            match statement {
                Stmt::Include(tag) => self.note(FILE_NAME, &tag.name),
                Stmt::Extends(tag) => self.note(FILE_NAME, &tag.name),
                Stmt::Import(tag) => self.note(FILE_NAME, &tag.expr),
                Stmt::FromImport(tag) => self.note(FILE_NAME, &tag.expr),
                Stmt::EmitExpr(tag) => self.calls_in(&tag.expr),
                Stmt::Do(tag) => self.call(&tag.call),
                Stmt::Set(tag) => self.assign(&tag.target, &tag.expr),
                Stmt::WithBlock(tag) => {
                    for (target, value) in &tag.assignments {
                        self.assign(target, value);
                    }
                    self.statements(&tag.body);
                }
                Stmt::ForLoop(tag) => {
                    self.assign(&tag.target, &tag.iter);
                    self.statements(&tag.body);
                    self.statements(&tag.else_body);
                }
                Stmt::IfCond(tag) => {
                    self.statements(&tag.true_body);
                    self.statements(&tag.false_body);
                }
                Stmt::Macro(tag) => {
                    self.macros.push(tag);
                    for (parameter, value) in tag.args.iter().rev().zip(tag.defaults.iter().rev()) {
                        self.assign(parameter, value);
                    }
                    self.statements(&tag.body);
                }
                Stmt::CallBlock(tag) => {
                    self.call(&tag.call);
                    self.statements(&tag.macro_decl.body);
                }
                Stmt::Template(tag) => self.statements(&tag.children),
                Stmt::Block(tag) => self.statements(&tag.body),
                Stmt::SetBlock(tag) => self.statements(&tag.body),
                Stmt::FilterBlock(tag) => self.statements(&tag.body),
                Stmt::AutoEscape(tag) => self.statements(&tag.body),
                _ => {}
            }
        }
    }

    fn note(&mut self, variable: &'a str, value: &'a Expr<'a>) {
        self.values.push((variable, Cell::new(Some(value))));
    }

    fn assign(&mut self, target: &'a Expr<'a>, value: &'a Expr<'a>) {
        if let Expr::Var(variable) = target {
            self.note(variable.id, value);
        }
        self.calls_in(value);
    }

    fn calls_in(&mut self, expr: &'a Expr<'a>) {
        match expr {
            Expr::Call(call) => self.call(call),
            Expr::Filter(filter) if let Some(subject) = &filter.expr => self.calls_in(subject),
            _ => {}
        }
    }

    fn call(&mut self, call: &'a Call<'a>) {
        if let Expr::GetAttr(method) = &call.expr
            && let ("append" | "extend" | "insert", [.., added]) = (method.name, &*call.args)
        {
            return self.assign(&method.expr, argument_value(added));
        }
        let Expr::Var(callee) = &call.expr else {
            return;
        };
        if let Some(&called) = self.macros.iter().rfind(|it| it.name == callee.id) {
            for (parameter, argument) in called.args.iter().zip(&call.args) {
                match argument {
                    CallArg::Kwarg(name, value) => self.note(name, value),
                    _ => self.assign(parameter, argument_value(argument)),
                }
            }
        } else if let ("render", [name, ..]) = (callee.id, &*call.args) {
            self.note(FILE_NAME, argument_value(name));
        }
    }

    fn variable(&self, name: &str, depth: usize) -> Vec<Pattern> {
        let mut found = Vec::new();
        for (variable, slot) in &self.values {
            if depth > LONGEST_CHAIN || self.followed.get() > MOST_VALUES {
                break;
            }
            if *variable == name
                && let Some(value) = slot.take()
            {
                self.followed.update(|count| count + 1);
                found.extend(self.forms(value, depth + 1));
                slot.set(Some(value));
            }
        }
        found
    }

    fn forms(&self, expr: &Expr, depth: usize) -> Vec<Pattern> {
        Pattern::guessing(expr, &|part| self.guess(part, depth))
    }

    /// An item has the forms of the list or mapping that holds it, which are those of all items.
    fn guess(&self, expr: &Expr, depth: usize) -> Vec<Pattern> {
        let forms = |expr| self.forms(expr, depth);
        let mut found = Vec::new();
        match expr {
            Expr::Var(variable) => found = self.variable(variable.id, depth),
            Expr::GetAttr(field) => found = forms(&field.expr),
            Expr::GetItem(item) => found = forms(&item.expr),
            Expr::Call(call) => found = forms(&call.expr),
            Expr::Map(mapping) => {
                for value in &mapping.values {
                    found.extend(forms(value));
                }
            }
            Expr::Filter(filter) if let Some(subject) = &filter.expr => {
                let argument = filter.args.first().map(argument_value);
                match (filter.name, subject, argument) {
                    ("join", Expr::List(list), _) if let [first, rest @ ..] = &*list.items => {
                        let separator = [Pattern::whole(argument.and_then(literal).unwrap_or(""))];
                        found = forms(first);
                        for item in rest {
                            found = Pattern::joined(&found, &separator);
                            found = Pattern::joined(&found, &forms(item));
                        }
                    }
                    ("default" | "d", _, Some(fallback)) => {
                        found = forms(subject);
                        found.extend(forms(fallback));
                    }
                    _ => found = forms(subject),
                }
            }
            _ => {}
        }
        found
    }
}
