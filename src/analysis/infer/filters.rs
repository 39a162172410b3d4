//! Filters: which of them look into the items of a list, and which pass those on.

use super::{Symbol, Walker};
use crate::analysis::shape::{Edge, FilterArgument};
use crate::builtins::{self, Builtin, Effect, Gives};
use crate::lower::{ArgumentList, ExprKind};

/// The parameters that take a whole number, in whichever builtin has them.
const COUNTS: [&str; 9] = [
    "length",
    "width",
    "precision",
    "words_count",
    "line_width",
    "linecount",
    "slices",
    "start",
    "stop",
];

/// The parameters that take true or false, in whichever builtin has them.
const FLAGS: [&str; 10] = [
    "binary",
    "blank",
    "boolean",
    "break_long_words",
    "break_on_hyphens",
    "case_sensitive",
    "first",
    "killwords",
    "reverse",
    "sort_keys",
];

/// The arguments of a call, as far as they are written out.
#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub positional: Vec<Symbol>,
    pub named: Vec<(&'a str, Symbol)>,
    /// Whether a `*` or `**` may supply more.
    pub spread: bool,
}

impl Arguments<'_> {
    /// The argument at `position`, or else the keyword `name`.
    pub fn get(&self, position: Option<usize>, name: &str) -> Option<&Symbol> {
        let named = || {
            self.named
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, symbol)| symbol)
        };
        position
            .and_then(|index| self.positional.get(index))
            .or_else(named)
    }

    /// The positional ones, and then the keywords' values.
    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.positional
            .iter()
            .chain(self.named.iter().map(|(_, symbol)| symbol))
    }
}

impl<'a> Walker<'a> {
    /// Walks each expression that a call is given.
    pub(super) fn arguments(&mut self, list: &'a ArgumentList) -> Arguments<'a> {
        let mut arguments = Arguments {
            spread: list.has_spread,
            ..Arguments::default()
        };
        let (positional, named) = list.values.split_at(list.values.len() - list.names.len());
        for value in positional {
            let symbol = self.expression(value);
            if !matches!(value.kind, ExprKind::Spread(_)) {
                arguments.positional.push(symbol);
            }
        }
        for (name, value) in list.names.iter().zip(named) {
            let symbol = self.expression(value);
            arguments
                .named
                .extend(name.as_str().map(|name| (name, symbol)));
        }
        arguments
    }

    /// Notes where each argument of one of the caller's filters arrives.
    pub(super) fn custom_filter(&mut self, filter: &str, arguments: &Arguments) {
        let positional = arguments.positional.iter().enumerate();
        let keywords = arguments.named.iter();
        let places = positional
            .map(|(position, value)| (value, position, None))
            .chain(keywords.map(|(name, value)| (value, arguments.positional.len(), Some(*name))));
        // A spread may move all but the subject.
        for (value, position, keyword) in places.take(if arguments.spread { 1 } else { usize::MAX })
        {
            let argument = FilterArgument {
                filter: filter.to_owned(),
                position,
                keyword: keyword.map(str::to_owned),
            };
            if let Some(node) = self.callers_value(value) {
                let place = self.nodes().filtered(node, argument);
                self.nodes()[place].required |= !self.may_be_narrowed(node);
                // Otherwise it holds if the branches pass it on, as they do a value that is needed.
                self.needed.insert(place);
            }
        }
    }

    /// A builtin filter or function, by the effect that it declares. The subject is its first argument.
    pub(super) fn builtin(&mut self, builtin: &Builtin, arguments: &Arguments) -> Symbol {
        let subject = &arguments.positional.first().cloned().unwrap_or_default();
        let argument = |name| {
            arguments.get(
                builtin
                    .parameters
                    .iter()
                    .position(|&parameter| parameter == name),
                name,
            )
        };
        for count in COUNTS.into_iter().filter_map(argument) {
            self.suggest_type(count, "integer");
        }
        for flag in FLAGS.into_iter().filter_map(argument) {
            self.suggest_type(flag, "boolean");
        }
        let attribute = argument("attribute")
            .or(argument("attr"))
            .and_then(Symbol::text);
        match builtin.effect {
            Effect::FallsBack => {
                subject
                    .nodes()
                    .for_each(|node| self.nodes()[node].guarded = true);
                return Symbol::either(arguments.all().take(2).cloned().collect());
            }
            Effect::Iterates(gives) => {
                return self.go_through(subject, gives, attribute, argument("default").is_none());
            }
            Effect::Selects => {
                let test = arguments
                    .positional
                    .get(builtin.parameters.len() - 1..)
                    .unwrap_or_default();
                return self.select(subject, attribute, test);
            }
            Effect::TakesEnd => return Symbol::either(vec![self.along(subject, &Edge::Items)]),
            Effect::ListsPairs => return self.entries(subject),
            Effect::MakesMapping => {
                return Symbol::record(
                    arguments
                        .named
                        .iter()
                        .map(|(name, value)| (name.to_string(), value.clone()))
                        .collect(),
                );
            }
            Effect::Counts => subject
                .nodes()
                .for_each(|node| self.nodes()[node].fallback = Some("array")),
            Effect::ReadsText => self.suggest_type(subject, "string"),
            Effect::ReadsNumber => self.suggest_type(subject, "number"),
            Effect::ReadsDate => self.suggest_type(subject, "date"),
            Effect::ReadsInteger => self.suggest_type(subject, "integer"),
            Effect::Shows(position) => {
                let shown = arguments.positional.get(position);
                for node in shown.into_iter().flat_map(Symbol::nodes) {
                    self.nodes()[node].fallback.get_or_insert("string");
                }
            }
            Effect::Unknown | Effect::Finds(_) | Effect::Misses(_) => {}
        }
        Symbol::Unknown
    }

    fn go_through(
        &mut self,
        list: &Symbol,
        gives: Gives,
        attribute: Option<&str>,
        is_needed: bool,
    ) -> Symbol {
        let item = self.iterate(list);
        let picked = self.pick(&item, attribute, is_needed);
        match gives {
            Gives::AllItems => Symbol::list(item),
            Gives::SomeItems => Symbol::list(item.uncertain()),
            Gives::OneItem => item.uncertain(),
            Gives::Attributes if attribute.is_some() => Symbol::list(picked),
            Gives::Groups => Symbol::list(Symbol::Tuple(
                [Symbol::Unknown, Symbol::list(item.uncertain())].into(),
            )),
            Gives::Batches => Symbol::list(Symbol::list(item.uncertain())),
            Gives::Sum => {
                self.suggest_type(&picked, "number");
                Symbol::Unknown
            }
            Gives::Text => {
                self.mark_data(&picked);
                self.mark_printed(self.printing(&picked));
                Symbol::Unknown
            }
            Gives::Attributes => Symbol::Unknown,
        }
    }

    /// `test` is the name of a test and its arguments, or empty to ask for truth.
    fn select(&mut self, list: &Symbol, attribute: Option<&str>, test: &[Symbol]) -> Symbol {
        let item = self.iterate(list);
        let named = test
            .first()
            .and_then(Symbol::text)
            .and_then(|name| builtins::test(name).ok());
        let is_needed = named.is_some_and(|test| !test.takes_missing)
            && !self.catalog.options.dialect.is_jinja2();
        let tested = self.pick(&item, attribute, is_needed);
        match test {
            [] => _ = self.guarded(None, |this| this.truth_of(&tested)),
            [_, other, ..] => self.compare(&tested, other),
            [_] => {}
        }
        Symbol::list(Symbol::either(vec![item]))
    }

    /// What a filter's `attribute` picks from each item.
    fn pick(&mut self, item: &Symbol, attribute: Option<&str>, is_needed: bool) -> Symbol {
        self.guarded(item.certain_node(), |this| {
            let picks = attribute
                .into_iter()
                .flat_map(|paths| paths.split(','))
                .map(|path| {
                    let picked =
                        path.trim().split('.').fold(item.clone(), |value, step| {
                            match step.parse::<u32>() {
                                Ok(_) => this.along(&value, &Edge::Items).uncertain(),
                                Err(_) => this.field(&value, step),
                            }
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
        Symbol::list(Symbol::Tuple(
            [Symbol::Unknown, self.along(mapping, &Edge::Values)].into(),
        ))
    }
}
