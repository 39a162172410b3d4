//! Noting what each place does with the inputs, so that `typing` can compare it with their types.

use std::ops::Range;

use minijinja::Value;

use super::printing::Printing;
use super::{Symbol, Walker};
use crate::analysis::nodes::{Edge, NodeId, ROOT};
use crate::analysis::written::{argument, is_undefined, positional};
use crate::builtins::{Builtin, Effect};
use crate::lower::{Applied, ArgumentList, Callee, Expr, ExprKind, Need, Unit, Variable};
use crate::operators::Comparison;

/// The tests by which a template that takes several types tells them apart.
const TYPE_TESTS: [&str; 5] = ["iterable", "mapping", "number", "sequence", "string"];

/// One thing that a template does with a value, on one way to that place.
pub struct Site<'a> {
    pub unit: &'a Unit,
    pub span: Range<usize>,
    /// The parts of the inputs that the value may be. There are none if it may be anything else.
    pub nodes: Vec<NodeId>,
    pub action: Action,
    /// The parts of the inputs that the conditions around it have found to be there.
    pub guards: Vec<NodeId>,
    /// The schema that covers all inputs there.
    pub schema: Option<&'a str>,
}

/// What is done with a value.
pub enum Action {
    /// Reading a field, which `is_needed` unless it is only tested or passed on. An input is a
    /// field of the root.
    Read {
        name: String,
        is_needed: bool,
    },
    /// Reading a name that another file has set, where it could have been an input.
    ReadVariable(String),
    /// Asking whether it equals a literal.
    Compare(Value),
    /// Asking whether a literal is among its items.
    Search(Value),
    Loop,
    Print,
    /// Reading from it, which fails if it is not there.
    Enter,
    /// Any other use that takes null, but fails if it is missing.
    Use,
}

/// What an expression gave when it was last walked.
pub(super) struct Walked {
    value: Symbol,
    /// Whether the conditions around it have found each input that it may be.
    is_guarded: bool,
    pub printing: Printing,
}

impl<'a> Walker<'a> {
    /// Notes what an expression that has just been walked does with its operands.
    pub(super) fn observe(&mut self, expr: &'a Expr, value: &Symbol) {
        let is_guarded = value.nodes().all(|node| self.is_guarded(node));
        let walked = Walked {
            value: value.clone(),
            is_guarded,
            printing: self.printing(value),
        };
        self.walked.insert(expr, walked);
        match expr.need {
            Need::Value | Need::Data if self.catalog.options.dialect.is_lenient() => {}
            Need::Value | Need::Data | Need::Operand => self.note_unguarded(expr, Action::Use),
            Need::Anything | Need::Truth | Need::Object => {}
        }
        let is_needed = !matches!(expr.need, Need::Anything | Need::Truth);
        match &expr.kind {
            ExprKind::Variable(variable) => self.note_name(expr, variable, is_needed),
            ExprKind::Field(object, name) => self.note_read(expr, object, name.text(), is_needed),
            ExprKind::Item(parts) => self.note_unguarded(&parts[0], Action::Enter),
            ExprKind::Compare(first, links) => {
                let mut left = &**first;
                for (comparison, right) in links {
                    self.note_sides(left, *comparison, right);
                    left = right;
                }
            }
            ExprKind::Apply(application) => {
                match (&application.function, &*application.arguments.values) {
                    (Applied::Filter(filter), [_, ..]) => {
                        self.note_filter(filter, &application.arguments)
                    }
                    (Applied::Test(test), [subject]) if TYPE_TESTS.contains(&test.name) => {
                        self.mark(&self.walked(subject), |node| node.is_type_tested = true);
                    }
                    (Applied::Test(test), [subject, other]) => {
                        self.note_test(&self.walked(subject), test.name, other);
                    }
                    _ => {}
                }
            }
            ExprKind::Call(call) if let Callee::Method(object, name, _) = &call.callee => {
                let key = call.arguments.values.first().map(|key| self.walked(key));
                match key.as_ref().and_then(Symbol::text) {
                    Some(key) if name.text() == "get" => self.note_read(expr, object, key, false),
                    _ => self.note_unguarded(object, Action::Enter),
                }
            }
            _ => {}
        }
    }

    /// What an expression gave on the way to the current place.
    pub(super) fn walked(&self, expr: &Expr) -> Symbol {
        let walked = self.last_walk(expr);
        walked.map(|it| it.value.clone()).unwrap_or_default()
    }

    /// The same, with what was known there.
    pub(super) fn last_walk(&self, expr: &Expr) -> Option<&Walked> {
        self.walked.get(&std::ptr::from_ref(expr))
    }

    fn note(&mut self, span: &Range<usize>, nodes: Vec<NodeId>, action: Action) {
        self.result.sites.push(Site {
            unit: self.frames.unit(),
            span: span.clone(),
            nodes,
            action,
            guards: self.present.clone(),
            schema: self.schema,
        });
    }

    fn note_name(&mut self, expr: &Expr, variable: &Variable, is_needed: bool) {
        if !is_undefined(variable) {
            return;
        }
        let name = variable.name.text().to_owned();
        if self.may_be_set(variable) {
            self.note(&expr.span, Vec::new(), Action::ReadVariable(name));
        } else if self.frames.sees_inputs() {
            self.note(&expr.span, vec![ROOT], Action::Read { name, is_needed });
        }
    }

    fn note_read(&mut self, expr: &Expr, object: &Expr, name: &str, is_needed: bool) {
        self.note_unguarded(object, Action::Enter);
        let (nodes, name) = (inputs_only(self.walked(object).options()), name.to_owned());
        self.note(&expr.span, nodes, Action::Read { name, is_needed });
    }

    /// Notes the items of a `for`.
    pub(super) fn note_loop(&mut self, items: &Expr) {
        let nodes = inputs_only(self.walked(items).options());
        self.note(&items.span, nodes, Action::Loop);
    }

    /// Notes an action that needs a value to be there, unless a condition or a fallback sees to
    /// that.
    pub(super) fn note_unguarded(&mut self, expr: &Expr, action: Action) {
        if let Some(walked) = self.last_walk(expr)
            && !walked.is_guarded
            && let [Symbol::Input(node, _)] = *walked.value.options()
            // `default` covers each step of the path before it.
            && !matches!((&action, expr.need), (Action::Enter, Need::Anything))
        {
            self.note(&expr.span, vec![node], action);
        }
    }

    fn note_test(&mut self, subject: &Symbol, test: &str, other: &Expr) {
        match test {
            "==" | "eq" | "equalto" | "!=" | "ne" | "sameas" => {
                self.note_comparison(subject, Comparison::Equal, other);
            }
            "in" => self.note_comparison(subject, Comparison::In, other),
            _ => {}
        }
    }

    fn note_sides(&mut self, left: &Expr, comparison: Comparison, right: &Expr) {
        self.note_comparison(&self.walked(left), comparison, right);
        if comparison.searches() {
            self.note_search(right, left);
        } else {
            self.note_comparison(&self.walked(right), comparison, left);
        }
    }

    /// Notes the literals in `other` that `subject` may be found to equal.
    fn note_comparison(&mut self, subject: &Symbol, comparison: Comparison, other: &Expr) {
        match &other.kind {
            _ if comparison.orders() => {}
            _ if !comparison.searches() => self.note_literal(subject, other, Action::Compare),
            ExprKind::List(choices) | ExprKind::Tuple(choices) => {
                for choice in choices {
                    self.note_literal(subject, choice, Action::Compare);
                }
            }
            _ => {
                if let Symbol::Tuple(choices) = self.walked(other) {
                    for choice in choices.iter() {
                        self.note_constant(subject, choice, &other.span, Action::Compare);
                    }
                }
            }
        }
    }

    fn note_search(&mut self, collection: &Expr, sought: &Expr) {
        let (collection, key) = (self.walked(collection), self.walked(sought));
        self.note_literal(&collection, sought, Action::Search);
        if let Some(key) = key.text() {
            self.mark(&collection, |node| node.sought.push(key.to_owned()));
        }
    }

    fn note_literal(&mut self, subject: &Symbol, literal: &Expr, action: fn(Value) -> Action) {
        self.note_constant(subject, &self.walked(literal), &literal.span, action);
    }

    fn note_constant(
        &mut self,
        subject: &Symbol,
        other: &Symbol,
        span: &Range<usize>,
        action: fn(Value) -> Action,
    ) {
        let Symbol::Constant(literal) = other else {
            return;
        };
        // In `plan | default("none")`, the fallback matters only if it is the literal.
        let mut options = subject.options().to_vec();
        options.retain(|option| !matches!(option, Symbol::Constant(value) if value != literal));
        self.note(span, inputs_only(&options), action(literal.clone()));
    }

    /// Notes the `attribute` that a filter reads from each item, and what `select` and its kin
    /// compare.
    fn note_filter(&mut self, filter: &Builtin, arguments: &ArgumentList) {
        if !matches!(filter.effect, Effect::Iterates(_) | Effect::Selects) {
            return;
        }
        let argument = |name: &str| {
            let position = filter.parameters.iter().position(|&it| it == name);
            argument(arguments, position, name)
        };
        let item = self.along(&self.walked(&arguments.values[0]), &Edge::Items);
        let is_needed = filter.effect != Effect::Selects && argument("default").is_none();
        let picked = match argument("attribute").or(argument("attr")) {
            Some(attribute) => self.note_attribute(&item, attribute, is_needed),
            None => item,
        };
        if filter.effect == Effect::Selects
            && let Some([test, other]) = positional(arguments).get(filter.parameters.len() - 1..)
            && let Some(test) = self.walked(test).text()
        {
            self.note_test(&picked, test, other);
        }
        // The items that come out are not told apart from those that went in, so all count as
        // guarded from here on.
        if !is_needed {
            self.present.extend(picked.nodes());
        }
    }

    fn note_attribute(&mut self, item: &Symbol, attribute: &Expr, is_needed: bool) -> Symbol {
        let (paths, mut picked) = (self.walked(attribute), Symbol::Unknown);
        for path in paths.text().into_iter().flat_map(|paths| paths.split(',')) {
            picked = item.clone();
            for step in path.trim().split('.').take_while(|&step| step != "length") {
                if step.parse::<u32>().is_ok() {
                    picked = self.along(&picked, &Edge::Items);
                    continue;
                }
                let (nodes, name) = (inputs_only(picked.options()), step.to_owned());
                self.note(&attribute.span, nodes, Action::Read { name, is_needed });
                picked = self.along(&picked, &Edge::Field(step.to_owned()));
            }
        }
        picked
    }
}

/// The nodes of these options, or none if one of them is not an input.
fn inputs_only(options: &[Symbol]) -> Vec<NodeId> {
    let nodes: Option<_> = options.iter().map(|option| option.nodes().next()).collect();
    nodes.unwrap_or_default()
}
