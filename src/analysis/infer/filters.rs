//! Filters: which of them look into the items of a list, and which pass those on.

use super::arguments::Arguments;
use super::{Symbol, Walker};
use crate::analysis::nodes::{Edge, FilterArgument};
use crate::builtins::{self, Builtin, Effect, Gives};
use crate::header::Type;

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

impl Walker<'_> {
    /// Notes where each argument of one of the caller's filters arrives.
    pub(super) fn custom_filter(&mut self, filter: &str, arguments: &Arguments) {
        let positional = arguments.positional.iter().enumerate();
        let keywords = arguments.named.iter();
        let places = positional
            .map(|(position, value)| (value, position, None))
            .chain(keywords.map(|(name, value)| (value, arguments.positional.len(), Some(*name))));
        // A spread may move all but the subject.
        let known = if arguments.spread { 1 } else { usize::MAX };
        for (value, position, keyword) in places.take(known) {
            let argument = FilterArgument {
                filter: filter.to_owned(),
                position,
                keyword: keyword.map(str::to_owned),
            };
            if let Some(node) = value.certain_node().filter(|_| self.limits_callers()) {
                let place = self.nodes().filter_place(node, argument);
                self.nodes()[place].required |= !self.may_be_narrowed(node);
                // A narrowed value still reaches the filter if every branch sends it there.
                self.needed.insert(place);
            }
        }
    }

    /// A builtin filter or function, by the effect that it declares. The subject is its first
    /// argument.
    pub(super) fn builtin(&mut self, builtin: &Builtin, arguments: &Arguments) -> Symbol {
        let subject = &arguments.positional.first().cloned().unwrap_or_default();
        let argument = |name| {
            let position = builtin.parameters.iter().position(|&it| it == name);
            arguments.get(position, name)
        };
        for count in COUNTS.into_iter().filter_map(argument) {
            self.suggest_type(count, Type::Integer);
        }
        for flag in FLAGS.into_iter().filter_map(argument) {
            self.suggest_type(flag, Type::Boolean);
        }
        let attribute = argument("attribute")
            .or(argument("attr"))
            .and_then(Symbol::text);
        match builtin.effect {
            Effect::FallsBack => {
                self.mark(subject, |node| node.guarded = true);
                let fallback = arguments.all().nth(1).cloned();
                return Symbol::any_of([subject.filtered()].into_iter().chain(fallback));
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
            Effect::TakesEnd => return Symbol::either([self.along(subject, &Edge::Items)]),
            Effect::ListsPairs => return self.entries(subject),
            Effect::MakesMapping => {
                let field = |(name, value): &(&str, Symbol)| (name.to_string(), value.clone());
                return Symbol::record(arguments.named.iter().map(field).collect());
            }
            Effect::Counts => self.mark(subject, |node| node.fallback = Some(Type::Array)),
            Effect::ReadsText => self.suggest_type(subject, Type::String),
            Effect::ReadsNumber => self.suggest_type(subject, Type::Number),
            Effect::ReadsDate => self.suggest_type(subject, Type::Date),
            Effect::ReadsInteger => self.suggest_type(subject, Type::Integer),
            Effect::Shows(position) => {
                if let Some(shown) = arguments.positional.get(position) {
                    self.suggest_fallback(shown, Type::String);
                }
            }
            Effect::Unknown | Effect::Finds(_) | Effect::Misses(_) => {}
        }
        Symbol::Unknown
    }

    /// A filter that goes through the items of a list. `is_needed` says whether each must have the
    /// `attribute`.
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
            Gives::SomeItems => Symbol::list(item.filtered()),
            Gives::OneItem => item.filtered(),
            Gives::Attributes if attribute.is_some() => Symbol::list(picked),
            Gives::Groups => Symbol::list(Symbol::Tuple(
                [Symbol::Unknown, Symbol::list(item.filtered())].into(),
            )),
            Gives::Batches => Symbol::list(Symbol::list(item.filtered())),
            Gives::Sum => {
                self.suggest_type(&picked, Type::Number);
                Symbol::Unknown
            }
            Gives::Text => {
                self.mark(&picked, |node| node.is_data = true);
                self.mark_printed(self.printing(&picked));
                Symbol::Unknown
            }
            Gives::Attributes => Symbol::Unknown,
        }
    }

    /// `select` and its kin. `test` is the name of a test and its arguments, or empty to ask for
    /// truth.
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
            [] => _ = self.perhaps(|this| this.truth_of(&tested)),
            [_, other, ..] => self.compare(&tested, other),
            [_] => {}
        }
        Symbol::list(Symbol::either([item]))
    }

    /// What a filter's `attribute` picks from each item. Of several paths, it gives the last.
    fn pick(&mut self, item: &Symbol, attribute: Option<&str>, is_needed: bool) -> Symbol {
        let mut picked = item.clone();
        self.guarded(item.certain_node(), |this| {
            for path in attribute.into_iter().flat_map(|paths| paths.split(',')) {
                picked = this.follow_path(item.clone(), path.trim());
                if is_needed {
                    this.consume(&picked);
                } else {
                    picked = picked.filtered();
                }
            }
        });
        picked
    }

    /// Follows a path such as `authors.0.name`.
    fn follow_path(&mut self, start: Symbol, path: &str) -> Symbol {
        path.split('.')
            .fold(start, |value, step| match step.parse::<u32>() {
                Ok(_) => self.along(&value, &Edge::Items).filtered(),
                Err(_) => self.field(&value, step),
            })
    }

    /// The pairs of a mapping.
    pub(super) fn entries(&mut self, mapping: &Symbol) -> Symbol {
        self.suggest_type(mapping, Type::Object);
        Symbol::list(Symbol::Tuple(
            [Symbol::Unknown, self.along(mapping, &Edge::Values)].into(),
        ))
    }
}
