//! Calls: macros are walked with their arguments, and anything unknown is a callable input.

use std::ops::Range;

use super::arguments::Arguments;
use super::{CalledInput, Routine, Symbol, Walker};
use crate::analysis::nodes::{Edge, NodeId, ROOT};
use crate::builtins::methods::Methods;
use crate::header::Type;
use crate::lower::{Body, Call, Callee, Function, Macro, Parameter, Variable};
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
                if let Some(list) = arguments.positional.first() {
                    let item = self.iterate(list);
                    self.mark(&item, |node| node.recursive = true);
                }
                return Symbol::Unknown;
            }
            Callee::Named(variable, function, span) if !self.may_be_set(variable) => {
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
        self.call_value(&callee, &arguments)
    }

    fn call_value(&mut self, callee: &Symbol, arguments: &Arguments) -> Symbol {
        if callee.nodes().next().is_some() {
            self.need(callee);
            self.consume_all(arguments);
            let result = self.along(callee, &Edge::Returns);
            self.need(&result);
            return result;
        }
        if let Symbol::Macro(index) = *callee {
            self.call_macro(index, arguments);
        } else {
            for option in callee.options() {
                if let Symbol::Macro(index) = *option {
                    self.perhaps(|this| this.call_macro(index, arguments));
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
            _ if variable.name.is_global => self.consume_all(arguments),
            Function::Render(links) => self.render_call(links, arguments),
            Function::LanguagePreference(_) => {
                for key in language::INPUT_NAMES {
                    if self.is_declared(key) {
                        self.input(&self.catalog.name(key), span);
                    }
                }
            }
            Function::Builtin(builtin) => {
                self.consume_all(arguments);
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
            .field(ROOT, name)
            .is_some_and(|node| nodes[node].declared.is_some())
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
            (methods.of_string, Type::String),
            (methods.of_mapping, Type::Object),
            (methods.of_list, Type::Array),
        ];
        let (_, likely) = owners.into_iter().find(|(method, _)| method.is_some())?;
        self.suggest_type(object, likely);
        self.consume_all(arguments);
        Some(match name {
            "items" => self.entries(object),
            "values" => Symbol::list(self.along(object, &Edge::Values)),
            "get" => {
                let key = arguments.positional.first().and_then(Symbol::text);
                let edge = key.map_or(Edge::Values, |key| Edge::Field(key.to_owned()));
                let found = self.along(object, &edge).filtered();
                let fallback = arguments.positional.get(1).cloned();
                Symbol::any_of([found].into_iter().chain(fallback))
            }
            _ => Symbol::Unknown,
        })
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
            for node in arguments.all().flat_map(Symbol::nodes) {
                self.mark_recursive(node);
            }
            return;
        }
        let entered = self.frames.enter_function(frame, definition.slots);
        self.scoped(|this| {
            if let Some(slot) = definition.caller {
                let caller = arguments.get(None, "caller");
                this.assign(slot, caller.cloned().unwrap_or_default());
            }
            for slot in definition.varargs.into_iter().chain(definition.kwargs) {
                this.assign(slot, Symbol::Unknown);
            }
            for (position, parameter) in definition.parameters.iter().enumerate() {
                let given = arguments.get(Some(position), parameter.name.text());
                let value = this.parameter(parameter, given.filter(|_| !arguments.spread));
                this.assign(parameter.slot, value);
            }
            this.enter(Routine::Body(&definition.body), &definition.body);
        });
        self.frames.leave(entered);
    }

    /// What a macro's parameter holds, given the argument for it.
    fn parameter(&mut self, parameter: &'a Parameter, given: Option<&Symbol>) -> Symbol {
        let Some(default) = &parameter.default else {
            return given.cloned().unwrap_or_default();
        };
        let default = self.perhaps(|this| this.expression(default));
        let prints_like_null =
            matches!(&default, Symbol::Constant(it) if it.is_none() || it.as_str() == Some(""));
        match given {
            None => Symbol::any_of([default]),
            // The macro is written to do without the value, so null does no harm.
            Some(given) if prints_like_null => Symbol::either([given.clone(), default]),
            // A default stands in for a missing argument, but null gets past it.
            Some(given) => Symbol::any_of([given.clone(), default.filtered()]),
        }
    }

    /// Whether `routine` is already being walked, or the calls are too deep to follow.
    pub(super) fn is_recursion(&self, routine: Routine) -> bool {
        self.active.len() > DEEPEST_CALL || self.active.iter().any(|&(active, _)| active == routine)
    }

    /// Notes that the walk stopped short of what is done with this node. The inputs themselves
    /// cannot recur.
    pub(super) fn mark_recursive(&mut self, node: NodeId) {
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
