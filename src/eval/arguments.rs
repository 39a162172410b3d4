//! Evaluating the arguments of a call onto the evaluator's stack.

use std::borrow::Cow;

use minijinja::Value;

use super::Evaluator;
use crate::builtins::Arguments;
use crate::error::{Result, bail};
use crate::lower::{ArgumentList, ExprKind};
use crate::value::Operand;

/// Arguments that are on the stack, from `start` to its top. The last ones go with the `names`.
pub(super) struct Given<'a> {
    /// Where they begin on the stack.
    pub start: usize,
    /// The keywords among them.
    pub names: Cow<'a, [Value]>,
}

impl Given<'_> {
    /// The arguments themselves.
    #[inline(always)]
    pub fn on<'s>(&'s self, stack: &'s [Operand]) -> Arguments<'s> {
        let (positional, named) =
            stack[self.start..].split_at(stack.len() - self.start - self.names.len());
        Arguments {
            positional,
            names: &self.names,
            named,
        }
    }
}

impl<'a> Evaluator<'a> {
    /// Evaluates arguments. Whoever uses them truncates the stack afterwards.
    #[inline(always)]
    pub(super) fn arguments(&mut self, list: &'a ArgumentList) -> Result<Given<'a>> {
        let start = self.stack.len();
        if list.has_spread {
            return Ok(Given {
                start,
                names: self.spread_arguments(list)?.into(),
            });
        }
        self.push_arguments(list)?;
        Ok(Given {
            start,
            names: Cow::Borrowed(&list.names),
        })
    }

    #[inline(never)]
    fn push_arguments(&mut self, list: &'a ArgumentList) -> Result<()> {
        for value in &list.values {
            let operand = self.evaluate(value)?;
            self.stack.push(operand);
        }
        Ok(())
    }

    /// The same where a `*` or `**` is among them. Returns the names.
    #[inline(never)]
    fn spread_arguments(&mut self, list: &'a ArgumentList) -> Result<Vec<Value>> {
        let (positional, named) = list.values.split_at(list.values.len() - list.names.len());
        for value in positional {
            let mut items = match &value.kind {
                ExprKind::Spread(items) => self
                    .evaluate(items)?
                    .items()
                    .map_err(|error| self.about(error, &items.span))?,
                _ => vec![self.evaluate(value)?],
            };
            self.stack.append(&mut items);
        }
        let mut keywords = crate::value::Fields::default();
        for (name, value) in list.names.iter().zip(named) {
            let operand = self.evaluate(value)?;
            let pairs = match name.is_undefined() {
                true => operand
                    .pairs()
                    .map_err(|error| self.about(error, &value.span))?,
                false => vec![(name.into(), operand)],
            };
            for (name, operand) in pairs {
                if name.kind() != minijinja::value::ValueKind::String {
                    bail!(
                        "the name of a keyword argument must be a string, not {}",
                        name.describe()
                    );
                }
                if keywords.insert(name.as_key()?, operand).is_some()
                    && self.context.dialect.is_jinja2()
                {
                    bail!("a keyword argument is given twice");
                }
            }
        }
        let names = keywords.keys();
        self.stack.extend(keywords.into_values());
        Ok(names)
    }
}
