//! Constructs that are valid Jinja, but give a prompt that their author cannot have meant.
//!
//! A file that has one does not render. In `jinja2` mode it does, as in Python, and `check` warns.

use std::ops::Range;

use minijinja::machinery::ast::{self, BinOpKind, CallType, Expr as Ast};

use super::{Lowering, Parent};
use crate::dialect::Dialect;
use crate::error::Error;
use crate::header;
use crate::syntax::{self, Syntax};

/// Finding an error's place and suggestion takes time, so a file reports no more than this many of
/// a sort.
pub(super) const MOST_ERRORS: usize = 50;

/// Those that show before a template is parsed.
pub(super) fn in_text(syntax: &Syntax, dialect: Dialect) -> Vec<Error> {
    let (source, mut found) = (syntax.source, Vec::new());
    // UTF-16 has a NUL beside each ASCII character, so none of its tags would be seen.
    if let Some(at) = source.text.find('\0') {
        let error = Error::new("the file holds a NUL, so it is probably UTF-16");
        found.push(error.help("save it as UTF-8").at(source, at..at + 1));
    }
    if let Some(rule) = header::misplaced(source) {
        let error = if dialect.is_jinja2() {
            Error::new("Jinja2 has no front matter, so this is printed")
        } else {
            Error::new("front matter must start on the first line, or it is printed")
                .help("remove what is above it, or write {{ \"---\" }} to print it")
        };
        found.push(error.at(source, rule));
    }
    found.extend(syntax.stray_comment.clone());
    found
}

impl Lowering<'_> {
    fn pitfall(&mut self, reason: &str, help: &str, span: Range<usize>) {
        if self.pitfalls.len() < MOST_ERRORS {
            let error = Error::new(reason).help(help);
            self.pitfalls.push(error.at(self.source, span));
        }
    }

    /// Notes output at `span`, which is dropped if it is outside the blocks of a child template.
    pub(super) fn note_output(&mut self, span: Range<usize>) {
        if matches!(self.inheritance.parent, Parent::Literal(_)) && !self.nesting.always_prints {
            self.pitfall(
                "this is outside every block of a template that extends another, so it is never printed",
                "move it into a block, or make it a {# comment #}",
                span,
            );
        }
    }

    /// Notes the keys that are written as in JavaScript, where a bare word is the key itself.
    pub(super) fn note_keys(&mut self, map: &ast::Map) {
        for (key, value) in map.keys.iter().zip(&map.values) {
            let (Ast::Var(key), span) = (key, self.syntax.extent(key)) else {
                continue;
            };
            let (name, before) = (key.id, &self.source.text[..span.start]);
            if !before.trim_ascii_end().ends_with('(') && self.means_word(name, value, map) {
                self.pitfall(
                    &format!("the key here is the value of `{name}`, and not that word"),
                    &format!("write \"{name}\" in quotes, or ({name}) if its value is meant"),
                    span,
                );
            }
        }
    }

    /// Whether a bare key of `map` was meant as the word itself.
    fn means_word(&self, key: &str, value: &Ast, map: &ast::Map) -> bool {
        let name = self.catalog.name(key);
        let names_a_key = matches!(key, "k" | "key");
        if self.scopes.is_own(&name) {
            // `{c: c | upper}` is a fair way to make a table.
            let is_index = names_a_key || key.len() == 1;
            return if is_index {
                last_name(value) == Some(key)
            } else {
                restates(value, key)
            };
        }
        let is_one_pair = map.keys.len() == 1
            && matches!(value, Ast::Var(it) if key.len() == 1 || matches!(it.id, "v" | "val" | "value"));
        restates(value, key) || !(name.is_global || names_a_key || is_one_pair)
    }
}

/// Whether `value` is what goes by `name`, perhaps tidied. A measure of it is not, nor is what it
/// looks up.
fn restates(value: &Ast, name: &str) -> bool {
    match value {
        Ast::Filter(filter) if let Some(subject) = &filter.expr => {
            !matches!(filter.name, "length" | "count") && restates(subject, name)
        }
        Ast::Call(call) if let Ast::GetAttr(method) = &call.expr => restates(&method.expr, name),
        Ast::Slice(slice) => restates(&slice.expr, name),
        Ast::IfExpr(choice) => restates(&choice.true_expr, name),
        Ast::BinOp(it) if matches!(it.op, BinOpKind::Concat | BinOpKind::ScOr) => {
            restates(&it.left, name) || restates(&it.right, name)
        }
        _ => last_name(value) == Some(name),
    }
}

/// The name that a variable or a path ends in.
fn last_name<'e>(expr: &'e Ast) -> Option<&'e str> {
    match expr {
        Ast::Var(variable) => Some(variable.id),
        Ast::GetAttr(access) => Some(access.name),
        Ast::GetItem(access) => syntax::literal(&access.subscript_expr),
        _ => None,
    }
}

/// Whether a `{{ }}` may be there for what it does, as in `{{ names.append(name) }}`, and not for
/// its text.
pub(super) fn is_for_effect(expr: &Ast) -> bool {
    match expr {
        Ast::IfExpr(choice) => is_for_effect(&choice.true_expr),
        Ast::Call(call) => matches!(
            call.identify_call(),
            CallType::Function("raise_exception")
                | CallType::Method(
                    _,
                    "append" | "extend" | "insert" | "update" | "setdefault" | "pop" | "remove"
                )
        ),
        _ => false,
    }
}
