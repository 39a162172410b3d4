//! Unknown filters, missing partials and wrong options: what fails any render that reaches it.

use std::ops::Range;

use crate::analysis::diagnostic::Code;
use crate::analysis::visit::{Part, parts};
use crate::analysis::written::{is_undefined, keywords, literal, positional};
use crate::builtins::{self, Builtin, Effect, Gives};
use crate::context;
use crate::error::Error;
use crate::eval::NO_NULL;
use crate::host::HostValue;
use crate::lower::{
    Applied, ArgumentList, Callee, Catalog, Expr, ExprKind, Function, Mistake, Need, NodeKind,
    Template, Unit,
};
use crate::resolve::partials;

/// Each mistake in a file, with its code.
pub fn lints(catalog: &Catalog, unit: &Unit, template: &Template) -> Vec<(Code, Error)> {
    let mut linter = Linter {
        catalog,
        unit,
        found: Vec::new(),
    };
    for part in parts(template) {
        match part {
            Part::Node(node) => match &node.kind {
                NodeKind::Include(reference) | NodeKind::Extends(reference)
                    if !reference.is_optional =>
                {
                    linter.file_name(&reference.name)
                }
                _ => {}
            },
            Part::Expr(expr) => linter.expr(expr),
        }
    }
    linter.found
}

struct Linter<'a> {
    catalog: &'a Catalog,
    unit: &'a Unit,
    found: Vec<(Code, Error)>,
}

impl Linter<'_> {
    fn report(&mut self, code: Code, error: Error, span: &Range<usize>) {
        self.found
            .push((code, error.at(self.unit.source(), span.clone())));
    }

    fn mistake(&mut self, mistake: &Mistake) {
        self.found
            .push((mistake.kind.into(), mistake.error.clone()));
    }

    /// `truncate_tokens` needs the option `countTokens`, and is reported like an unknown filter.
    fn missing_counter(&mut self, builtin: &Builtin, span: &Range<usize>) {
        if builtin.name == "truncate_tokens"
            && let Err(error) =
                context::with(|context| context.token_counter(builtin.name).map(drop))
        {
            self.report(Code::UnknownName, error, span);
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Fail(mistake) => self.mistake(mistake),
            ExprKind::Variable(variable)
                if variable.name.text() == "null" && is_undefined(variable) =>
            {
                let must_exist = matches!(expr.need, Need::Value | Need::Data | Need::Operand);
                if must_exist && !self.catalog.options.dialect.is_jinja2() {
                    self.report(
                        Code::UnknownName,
                        Error::new("`null` is missing").help(NO_NULL),
                        &expr.span,
                    );
                }
            }
            ExprKind::Apply(application) => match &application.function {
                Applied::Unknown(mistake) => self.mistake(mistake),
                Applied::Filter(builtin) => {
                    self.unknown_options(builtin, &application.arguments);
                    self.named_builtin(builtin, &application.arguments);
                    self.literal_options(builtin, &application.arguments);
                    self.missing_counter(builtin, &expr.span);
                }
                Applied::Test(_) | Applied::Custom(_) => {}
            },
            ExprKind::Call(call) => match &call.callee {
                Callee::Named(variable, function, _) if is_undefined(variable) => {
                    match (function, &*call.arguments.values) {
                        (Function::Render(_), [name, ..]) => self.file_name(name),
                        (Function::Builtin(builtin), _) => {
                            self.literal_options(builtin, &call.arguments);
                            self.missing_counter(builtin, &expr.span);
                        }
                        _ => {}
                    }
                }
                _ => {}
            },
            ExprKind::Import(reference) => self.file_name(&reference.name),
            _ => {}
        }
    }

    /// A flag where a helper that truncates takes a string, and a format or a zone that `date`
    /// refuses.
    fn literal_options(&mut self, builtin: &Builtin, arguments: &ArgumentList) {
        if arguments.has_spread {
            return;
        }
        let parameters = builtin.parameters.iter().copied().map(Some);
        let by_position = parameters.zip(positional(arguments));
        for (parameter, value) in by_position.chain(keywords(arguments)) {
            let error = match (builtin.name, parameter) {
                (
                    "truncate" | "truncate_words" | "truncate_tokens",
                    Some(name @ ("omission" | "separator")),
                ) => matches!(value.kind, ExprKind::Constant(HostValue::Bool(_)))
                    .then(|| builtins::flag_as_cut_option(name)),
                ("date", Some(name)) => {
                    literal(value).and_then(|text| builtins::wrong_date_option(name, &text))
                }
                _ => None,
            };
            if let Some(error) = error {
                self.report(Code::LikelyMistake, error.about(builtin.name), &value.span);
            }
        }
    }

    /// The keywords that a filter does not take.
    fn unknown_options(&mut self, filter: &Builtin, arguments: &ArgumentList) {
        for (name, value) in keywords(arguments) {
            if let Some(error) = name.and_then(|it| builtins::unknown_option(it, filter.parameters))
            {
                self.report(Code::UnknownName, error.about(filter.name), &value.span);
            }
        }
    }

    /// The filter that `map` is given by name, or the test that `select` and its kin are.
    fn named_builtin(&mut self, builtin: &Builtin, arguments: &ArgumentList) {
        // The name is the first argument that the final `*` takes.
        let Some(argument) = positional(arguments).get(builtin.parameters.len() - 1) else {
            return;
        };
        let Some(name) = literal(argument) else {
            return;
        };
        let unknown = match builtin.effect {
            Effect::Iterates(Gives::Attributes) => {
                builtins::filter_unless_custom(&name, &self.catalog.options).and_then(Result::err)
            }
            Effect::Selects => builtins::test(&name).err(),
            _ => None,
        };
        if let Some(error) = unknown {
            self.report(Code::UnknownName, error, &argument.span);
        }
    }

    /// A file's name that is written out and has no file: each side of a choice, or a whole list.
    fn file_name(&mut self, name: &Expr) {
        let (candidates, is_choice) = match &name.kind {
            ExprKind::Choice(parts) => {
                return parts[1..].iter().for_each(|side| self.file_name(side));
            }
            ExprKind::List(items) | ExprKind::Tuple(items) => (&**items, true),
            _ => (std::slice::from_ref(name), false),
        };
        let Some(names) = candidates.iter().map(literal).collect::<Option<Vec<_>>>() else {
            return;
        };
        let (tree, from) = (&self.catalog.tree, &self.unit.file);
        let find = |name: &str| partials::find(tree, from, name, is_choice);
        let exists = |name: &String| matches!(find(name), Ok(Some(_)));
        if let Some(first) = names.first()
            && !names.iter().any(exists)
        {
            let error = find(first)
                .err()
                .unwrap_or_else(|| partials::not_found(tree, from, first));
            self.report(Code::MissingPartial, error, &name.span);
        }
    }
}
