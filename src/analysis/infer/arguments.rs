//! The arguments of a call, a filter or a test, as symbols.

use super::{Symbol, Walker};
use crate::analysis::written::{keywords, positional};
use crate::lower::{ArgumentList, ExprKind};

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
        for value in positional(list) {
            let symbol = self.expression(value);
            if !matches!(value.kind, ExprKind::Spread(_)) {
                arguments.positional.push(symbol);
            }
        }
        for (name, value) in keywords(list) {
            let symbol = self.expression(value);
            arguments.named.extend(name.map(|name| (name, symbol)));
        }
        arguments
    }

    /// Notes that each argument shapes the text.
    pub(super) fn consume_all(&mut self, arguments: &Arguments) {
        for argument in arguments.all() {
            self.consume(argument);
        }
    }
}
