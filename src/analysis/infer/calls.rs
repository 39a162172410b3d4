//! Calls: macros are walked with their arguments, and anything unknown is a callable input.

use std::ops::Range;

use super::filters::Arguments;
use super::{CalledInput, Routine, Symbol, Walker};
use crate::analysis::shape::{Edge, ROOT};
use crate::builtins::methods::Methods;
use crate::lower::{Body, Call, Callee, Function, Macro, Variable};
use crate::resolve::language;

/// Bodies inside each other, beyond which the walk takes them for a recursion.
const DEEPEST_CALL: usize = 50;

impl<'a> Walker<'a> {
    /// Follows a call, and gives what is known of its result.
    pub(super) fn call(&mut self, call: &'a Call) -> Symbol {
        let arguments = self.arguments(&call.arguments);
        let callee = match &call.callee {
            Callee::Block(block) => {
                self.block(block);
                return Symbol::Unknown;
            }
            Callee::Super(scope) => {
                self.super_block(*scope);
                return Symbol::Unknown;
            }
            Callee::Named(variable, ..) if variable.name.text() == "loop" => {
                let items = arguments.positional.first().map(|list| self.iterate(list));
                items
                    .iter()
                    .flat_map(Symbol::nodes)
                    .for_each(|node| self.nodes()[node].recursive = true);
                return Symbol::Unknown;
            }
            Callee::Named(variable, function, span) if self.values_of(variable).0.is_empty() => {
                match self.function(variable, function, span, &arguments) {
                    Some(result) => return result,
                    None => self.read(variable, span),
                }
            }
            Callee::Named(variable, _, span) => self.read(variable, span),
            Callee::Method(object, name, methods) => {
                let object = self.expression(object);
                match self.method(&object, name.text(), methods, &arguments) {
                    Some(result) => return result,
                    None => self.field(&object, name.text()),
                }
            }
            Callee::Value(callee) => self.expression(callee),
        };
        match callee {
            Symbol::Macro(index) => self.call_macro(index, &arguments),
            _ if callee.nodes().next().is_some() => {
                self.need(&callee);
                arguments.all().for_each(|argument| self.consume(argument));
                let result = self.along(&callee, &Edge::Returns);
                self.need(&result);
                return result;
            }
            _ => {
                for option in callee.options() {
                    if let &Symbol::Macro(index) = option {
                        self.guarded(None, |this| this.call_macro(index, &arguments));
                    }
                }
            }
        }
        Symbol::Unknown
    }

    /// The result of a global or a builtin function, or `None` if an input has to supply the name.
    fn function(
        &mut self,
        variable: &Variable,
        function: &'a Function,
        span: &Range<usize>,
        arguments: &Arguments<'a>,
    ) -> Option<Symbol> {
        match function {
            _ if variable.name.is_global => {
                arguments.all().for_each(|argument| self.consume(argument))
            }
            Function::Render(links) => self.render_call(links, arguments),
            Function::LanguagePreference(_) => {
                for key in language::INPUT_NAMES {
                    if self.is_declared(key) {
                        self.input(&self.catalog.name(key), span);
                    }
                }
            }
            Function::Builtin(builtin) => {
                arguments.all().for_each(|argument| self.consume(argument));
                return Some(self.builtin(builtin, arguments));
            }
            Function::None if variable.name.text() == "caller" => {}
            Function::None => {
                let source = self.frames.unit().source().clone();
                self.result.called_inputs.push(CalledInput {
                    name: variable.name.text().to_owned(),
                    source,
                    span: span.clone(),
                    has_arguments: arguments.all().next().is_some(),
                });
                return None;
            }
        }
        Some(Symbol::Unknown)
    }

    fn is_declared(&self, name: &str) -> bool {
        let nodes = &self.result.nodes;
        nodes
            .fields(ROOT)
            .any(|(field, node)| field == name && nodes[node].declared.is_some())
    }

    /// The result of one of Python's methods, or `None` if the name is not one.
    fn method(
        &mut self,
        object: &Symbol,
        name: &str,
        methods: &Methods,
        arguments: &Arguments,
    ) -> Option<Symbol> {
        if matches!(object, Symbol::Record(fields) if fields.borrow().contains_key(name)) {
            return None;
        }
        let owners = [
            (methods.of_string, "string"),
            (methods.of_mapping, "object"),
            (methods.of_list, "array"),
        ];
        let (_, likely) = owners.into_iter().find(|(method, _)| method.is_some())?;
        self.suggest_type(object, likely);
        arguments.all().for_each(|argument| self.consume(argument));
        Some(
            match (name, arguments.positional.first().and_then(Symbol::text)) {
                ("items", _) => self.entries(object),
                ("values", _) => Symbol::list(self.along(object, &Edge::Values)),
                ("get", key) => {
                    let found = self.along(
                        object,
                        &key.map_or(Edge::Values, |key| Edge::Field(key.to_owned())),
                    );
                    Symbol::either(
                        [found]
                            .into_iter()
                            .chain(arguments.positional.get(1).cloned())
                            .collect(),
                    )
                }
                _ => Symbol::Unknown,
            },
        )
    }

    /// Notes a macro with the frame that it is written in, for walking when it is called.
    pub(super) fn define(&mut self, definition: &'a Macro) -> Symbol {
        self.frames.keep();
        self.macros.push((definition, self.frames.current()));
        Symbol::Macro(self.macros.len() - 1)
    }

    fn call_macro(&mut self, index: usize, arguments: &Arguments) {
        let (definition, frame) = self.macros[index];
        if self.is_recursion(Routine::Body(&definition.body)) {
            return arguments
                .all()
                .flat_map(Symbol::nodes)
                .for_each(|node| self.mark_recursive(node));
        }
        let entered = self.frames.enter_function(frame, definition.slots);
        self.scoped(|this| {
            for slot in [definition.caller, definition.varargs, definition.kwargs]
                .into_iter()
                .flatten()
            {
                let given = arguments
                    .get(None, "caller")
                    .filter(|_| Some(slot) == definition.caller);
                this.assign(slot, given.cloned().unwrap_or_default());
            }
            for (position, parameter) in definition.parameters.iter().enumerate() {
                let given = arguments
                    .get(Some(position), parameter.name.text())
                    .filter(|_| !arguments.spread)
                    .cloned();
                let value = match &parameter.default {
                    None => given.unwrap_or_default(),
                    Some(default) => {
                        let default = this.guarded(None, |this| this.expression(default));
                        Symbol::either(given.into_iter().chain([default]).collect())
                    }
                };
                this.assign(parameter.slot, value);
            }
            this.enter(Routine::Body(&definition.body), &definition.body);
        });
        self.frames.leave(entered);
    }

    /// Whether `routine` is already being walked, or the calls are too deep to follow.
    pub(super) fn is_recursion(&self, routine: Routine) -> bool {
        self.active.len() > DEEPEST_CALL || self.active.iter().any(|&(active, _)| active == routine)
    }

    /// Notes that the walk stopped short of what is done with this node. The inputs themselves cannot recur.
    pub(super) fn mark_recursive(&mut self, node: usize) {
        self.nodes()[node].recursive |= self.result.nodes[node].depth > 1;
    }

    /// Walks the body of a file, a macro or a block.
    pub(super) fn enter(&mut self, routine: Routine<'a>, body: &'a Body) {
        self.scoped(|this| {
            this.active.push((routine, this.bound.len()));
            this.body(body);
            this.active.pop();
        });
    }
}
