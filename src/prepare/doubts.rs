//! Mistakes that only `check` looks for. A render meets them in its own way, if it gets that far.

use std::ops::Range;

use minijinja::machinery::ast::{self, CallArg, Expr};

use super::{Demand, Mistake, Operation, Writer};
use crate::builtins::{self, Builtin};
use crate::error::Error;
use crate::resolve::partials;
use crate::syntax::{self, Syntax};

pub const NO_NULL: &str = "; Jinja has no `null`, so write `none`";

impl Writer<'_> {
    /// Adds a site that fails, and that no code leads to.
    fn doubt(&mut self, mistake: Mistake, span: Range<usize>, error: Error) {
        let operation = Operation::Fail(mistake, error.at(self.source, span.clone()));
        self.site(span, operation, Demand::Maybe);
    }

    /// Whether a global, or a variable that is set before this point, has the name.
    fn is_defined(&self, name: &str) -> bool {
        self.catalog.key(name).is_global || self.assigned.iter().any(|set| set == name)
    }

    pub(super) fn doubt_variable(&mut self, name: &str, span: Range<usize>, demand: Demand) {
        let must_exist = matches!(demand, Demand::Present | Demand::Data | Demand::Print);
        let is_native = !self.catalog.options.dialect.is_jinja2();
        if cfg!(feature = "tools") && name == "null" && must_exist && is_native && !self.is_defined(name) {
            self.doubt(Mistake::UnknownName, span, Error::new(format!("`null` is missing{NO_NULL}")));
        }
    }

    /// The first argument of `render()`, unless that is the caller's own function.
    pub(super) fn doubt_render(&mut self, syntax: &Syntax, name: &Expr) {
        if cfg!(feature = "tools") && !self.is_defined("render") {
            self.doubt_name(syntax, name);
        }
    }

    /// Options that a filter lacks, and the filters and tests that it is given by name.
    pub(super) fn doubt_arguments(&mut self, syntax: &Syntax, builtin: &Builtin, filter: &ast::Filter) {
        if !cfg!(feature = "tools") {
            return;
        }
        let options = &self.catalog.options;
        for (index, argument) in filter.args.iter().enumerate() {
            let value = syntax::argument_value(argument);
            let unknown = match (argument, syntax::literal(value), builtin.name, index) {
                (CallArg::Kwarg(name, _), ..) => {
                    builtins::unknown_option(name, builtin.parameters).map(|error| error.about(builtin.name))
                }
                (CallArg::Pos(_), Some(name), "map", 0) if !options.filters.iter().any(|own| own == name) => {
                    builtins::filter(name, options).err()
                }
                (CallArg::Pos(_), Some(name), "select" | "reject", 0)
                | (CallArg::Pos(_), Some(name), "selectattr" | "rejectattr", 1) => builtins::test(name).err(),
                _ => None,
            };
            if let Some(error) = unknown {
                self.doubt(Mistake::UnknownName, syntax.extent(value), error);
            }
        }
    }

    /// A template's name that is written out and has no file: each side of a choice, or a whole list.
    pub(super) fn doubt_name(&mut self, syntax: &Syntax, name: &Expr) {
        if !cfg!(feature = "tools") {
            return;
        }
        if let Expr::IfExpr(choice) = name {
            let sides = [&choice.true_expr].into_iter().chain(&choice.false_expr);
            return sides.for_each(|side| self.doubt_name(syntax, side));
        }
        let (tree, from, names) = (&self.catalog.tree, &self.unit.file, syntax::literal_names(name));
        let has_file = |name: &String| matches!(partials::find(tree, from, name), Ok(Some(_)));
        if let Some(first) =
            names.first().filter(|_| syntax::is_written_out(name) && !names.iter().any(has_file))
        {
            let error = partials::find(tree, from, first)
                .err()
                .unwrap_or_else(|| partials::not_found(tree, from, first));
            self.doubt(Mistake::MissingPartial, syntax.extent(name), error);
        }
    }
}
