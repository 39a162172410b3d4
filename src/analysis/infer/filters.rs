//! Filters: which of them look into the items of a list, and which pass those on.

use minijinja::machinery::ast::{self, CallArg};

use super::{Symbol, Template, Walker};
use crate::analysis::shape::Edge;
use crate::builtins;

/// The arguments of a call, as far as they are written out.
#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub positional: Vec<Symbol>,
    pub named: Vec<(&'a str, Symbol)>,
    /// Whether a `*` or `**` may supply more.
    pub spread: bool,
}

impl Arguments<'_> {
    pub fn get(&self, position: Option<usize>, name: &str) -> Option<&Symbol> {
        let named = || self.named.iter().find(|(key, _)| *key == name).map(|(_, symbol)| symbol);
        position.and_then(|index| self.positional.get(index)).or_else(named)
    }

    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.positional.iter().chain(self.named.iter().map(|(_, symbol)| symbol))
    }
}

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn arguments(&mut self, template: Template<'a>, written: &'a [CallArg<'a>]) -> Arguments<'a> {
        let mut arguments = Arguments::default();
        for argument in written {
            match argument {
                CallArg::Pos(expr) => arguments.positional.push(self.expression(template, expr)),
                CallArg::Kwarg(name, expr) => arguments.named.push((name, self.expression(template, expr))),
                CallArg::PosSplat(expr) | CallArg::KwargSplat(expr) => {
                    self.data(template, expr);
                    arguments.spread = true;
                }
            }
        }
        arguments
    }

    pub(super) fn filter(&mut self, template: Template<'a>, filter: &'a ast::Filter<'a>) -> Symbol {
        let subject = filter.expr.as_ref().map(|expr| self.expression(template, expr)).unwrap_or_default();
        let mut arguments = self.arguments(template, &filter.args);
        arguments.positional.insert(0, subject);
        let options = &self.catalog.options;
        match builtins::filter(filter.name, options) {
            Ok(builtin) if !options.filters.iter().any(|custom| custom == filter.name) => {
                self.builtin(builtin, &arguments)
            }
            _ => {
                arguments.all().for_each(|argument| self.consume(argument));
                Symbol::Unknown
            }
        }
    }

    /// A builtin filter or function. The subject is its first argument.
    pub(super) fn builtin(&mut self, builtin: &builtins::Builtin, arguments: &Arguments) -> Symbol {
        let subject = &arguments.positional.first().cloned().unwrap_or_default();
        let argument =
            |name| arguments.get(builtin.parameters.iter().position(|&parameter| parameter == name), name);
        if builtin.takes_missing {
            subject.nodes().for_each(|node| self.nodes()[node].guarded = true);
            return Symbol::either(arguments.all().take(2).cloned().collect());
        }
        arguments.all().for_each(|argument| self.consume(argument));
        for name in [
            "length",
            "width",
            "precision",
            "words_count",
            "line_width",
            "linecount",
            "slices",
            "start",
            "stop",
        ] {
            argument(name).into_iter().for_each(|count| self.suggest_type(count, "integer"));
        }
        let attribute = argument("attribute").or(argument("attr")).and_then(Symbol::text);
        match builtin.name {
            "list" | "reverse" | "sort" | "unique" | "min" | "max" | "sum" | "join" | "groupby" | "map"
            | "to_sentence" => {
                let item = self.iterate(subject);
                let picked = self.pick(&item, attribute, argument("default").is_none());
                match builtin.name {
                    "list" | "reverse" | "sort" => Symbol::list(item),
                    "map" if attribute.is_some() => Symbol::list(picked),
                    "unique" => Symbol::list(item.uncertain()),
                    "min" | "max" => item.uncertain(),
                    "groupby" => {
                        Symbol::list(Symbol::Tuple([Symbol::Unknown, Symbol::list(item.uncertain())].into()))
                    }
                    "sum" => {
                        self.suggest_type(&picked, "number");
                        Symbol::Unknown
                    }
                    _ => Symbol::Unknown,
                }
            }
            "select" | "reject" | "selectattr" | "rejectattr" => {
                let item = self.iterate(subject);
                let test = &arguments.positional
                    [(1 + usize::from(attribute.is_some())).min(arguments.positional.len())..];
                let named = test.first().and_then(Symbol::text).and_then(|name| builtins::test(name).ok());
                let is_needed = named.is_some_and(|test| !test.takes_missing)
                    && !self.catalog.options.dialect.is_jinja2();
                let tested = self.pick(&item, attribute, is_needed);
                match test.get(1) {
                    Some(other) => self.compare(&tested, other),
                    None if test.is_empty() => _ = self.guarded(None, |this| this.truth_of(&tested)),
                    None => {}
                }
                Symbol::list(Symbol::either(vec![item]))
            }
            "first" | "last" => Symbol::either(vec![self.along(subject, &Edge::Items)]),
            "batch" | "slice" => Symbol::list(Symbol::list(self.iterate(subject).uncertain())),
            "items" | "dictsort" => self.entries(subject),
            "length" | "count" => {
                subject.nodes().for_each(|node| _ = self.nodes()[node].fallback.insert("array"));
                Symbol::Unknown
            }
            "dict" | "namespace" => Symbol::record(
                arguments.named.iter().map(|(name, value)| (name.to_string(), value.clone())).collect(),
            ),
            "tojson" | "content_tag" | "pprint" | "string" | "format" => Symbol::Unknown,
            name => {
                let is_numeric = name.starts_with("number_")
                    || matches!(name, "round" | "abs" | "int" | "float" | "pluralize");
                self.suggest_type(subject, if is_numeric { "number" } else { "string" });
                Symbol::Unknown
            }
        }
    }

    /// What a filter's `attribute` picks from each item.
    fn pick(&mut self, item: &Symbol, attribute: Option<&str>, is_needed: bool) -> Symbol {
        self.guarded(item.certain_node(), |this| {
            let picks = attribute.into_iter().flat_map(|paths| paths.split(',')).map(|path| {
                let picked =
                    path.trim().split('.').fold(item.clone(), |value, step| match step.parse::<u32>() {
                        Ok(_) => this.along(&value, &Edge::Items).uncertain(),
                        Err(_) => this.field(&value, step),
                    });
                if is_needed {
                    this.consume(&picked);
                    return picked;
                }
                picked.uncertain()
            });
            picks.reduce(|_, last| last).unwrap_or_else(|| item.clone())
        })
    }

    /// The pairs of a mapping.
    pub(super) fn entries(&mut self, mapping: &Symbol) -> Symbol {
        self.suggest_type(mapping, "object");
        Symbol::list(Symbol::Tuple([Symbol::Unknown, self.along(mapping, &Edge::Values)].into()))
    }
}
