//! Calls: macros are walked with their arguments, and anything unknown is a callable input.

use minijinja::machinery::ast::{self, CallType, Expr, Stmt};
use minijinja::value::ValueKind;

use super::filters::Arguments;
use super::{Scope, Symbol, Template, Walker};
use crate::analysis::shape::Edge;
use crate::builtins::{self, methods};
use crate::resolve::language;

/// Bodies inside each other, beyond which no render gets.
const DEEPEST_CALL: usize = 50;

impl<'a> Walker<'a, '_, '_> {
    /// `caller` is the body of a `call` block.
    pub(super) fn call(
        &mut self,
        template: Template<'a>,
        call: &'a ast::Call<'a>,
        caller: Option<Symbol>,
    ) -> Symbol {
        let mut arguments = self.arguments(template, &call.args);
        arguments.named.extend(caller.map(|caller| ("caller", caller)));
        let callee = match call.identify_call() {
            CallType::Block(name) => {
                self.block(name, 0);
                return Symbol::Unknown;
            }
            CallType::Function("loop") => {
                let items = arguments.positional.first().map(|list| self.iterate(list));
                items.iter().flat_map(Symbol::nodes).for_each(|node| self.nodes()[node].recursive = true);
                return Symbol::Unknown;
            }
            CallType::Function("super") => {
                self.parent_block();
                return Symbol::Unknown;
            }
            CallType::Function(name) if self.variable(name).is_none() => {
                match self.function(template, name, call, &arguments) {
                    Ok(result) => return result,
                    Err(input) => input,
                }
            }
            CallType::Method(object, name) => {
                let object = self.expression(template, object);
                match self.method(&object, name, &arguments) {
                    Some(result) => return result,
                    None => self.field(&object, name),
                }
            }
            _ => self.expression(template, &call.expr),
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

    /// The result of a builtin function, or else the callable that an input or a global supplies.
    fn function(
        &mut self,
        template: Template<'a>,
        name: &str,
        call: &'a ast::Call<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Symbol, Symbol> {
        let span = template.syntax.extent(&call.expr);
        let is_global = self.catalog.options.globals.iter().any(|global| global == name);
        match (name, builtins::function(name)) {
            _ if is_global => arguments.all().for_each(|argument| self.consume(argument)),
            ("caller", _) => {}
            ("render", _) => self.render_call(template, call, arguments),
            ("system_prompt_language_preference", _) => {
                for key in
                    language::INPUT_NAMES.into_iter().filter(|key| self.is_declared(key)).collect::<Vec<_>>()
                {
                    self.input(key, template.source, span.clone());
                }
            }
            (_, Some(builtin)) => return Ok(self.builtin(builtin, arguments)),
            (_, None) => {
                self.result.called_inputs.push((name.to_owned(), template.source.clone(), span.clone()));
                return Err(self.input(name, template.source, span));
            }
        }
        Ok(Symbol::Unknown)
    }

    fn is_declared(&self, name: &str) -> bool {
        let nodes = &self.result.nodes;
        nodes
            .fields(crate::analysis::shape::ROOT)
            .any(|(field, node)| field == name && nodes[node].declared.is_some())
    }

    /// The result of one of Python's methods, or `None` if the name is not one.
    fn method(&mut self, object: &Symbol, name: &str, arguments: &Arguments) -> Option<Symbol> {
        if matches!(object, Symbol::Record(fields) if fields.borrow().contains_key(name)) {
            return None;
        }
        let belongs_to = |kind| methods::builtin_for(kind, name).is_some();
        let likely = match name {
            _ if belongs_to(ValueKind::String) => "string",
            _ if belongs_to(ValueKind::Map) => "object",
            _ if belongs_to(ValueKind::Seq) => "array",
            _ => return None,
        };
        self.need(object);
        self.suggest_type(object, likely);
        arguments.all().for_each(|argument| self.consume(argument));
        Some(match (name, arguments.positional.first().and_then(Symbol::text)) {
            ("items", _) => self.entries(object),
            ("values", _) => Symbol::list(self.along(object, &Edge::Values)),
            ("get", key) => {
                let edge = key.map_or(Edge::Values, |key| Edge::Field(key.to_owned()));
                Symbol::either(
                    [self.along(object, &edge)]
                        .into_iter()
                        .chain(arguments.positional.get(1).cloned())
                        .collect(),
                )
            }
            _ => Symbol::Unknown,
        })
    }

    fn call_macro(&mut self, index: usize, arguments: &Arguments) {
        let definition = self.macros[index].clone();
        let (template, body) = (definition.template, definition.body);
        let around = match &definition.module {
            Some(module) => vec![(**module).clone()],
            None => self.scopes[..definition.visible_scopes.min(self.scopes.len())].to_vec(),
        };
        if self.is_recursion(&body.body) {
            return arguments.all().flat_map(Symbol::nodes).for_each(|node| self.mark_recursive(node));
        }
        let outer = (
            std::mem::replace(&mut self.scopes, around),
            std::mem::replace(&mut self.sees_inputs, definition.sees_inputs),
        );
        // The body of a `call` block sees the scopes where it stands, which this macro is about to leave behind.
        let caller = arguments.get(None, "caller").cloned().unwrap_or_default();
        if let Symbol::Macro(block) = caller {
            self.macros[block].module = Some(
                outer
                    .0
                    .iter()
                    .flatten()
                    .map(|(name, value)| (name.clone(), value.clone()))
                    .collect::<Scope>()
                    .into(),
            );
        }
        self.scoped(Scope::from_iter([("caller".to_owned(), caller)]), |this| {
            let first_default = body.args.len() - body.defaults.len();
            for (position, parameter) in body.args.iter().enumerate() {
                let Expr::Var(name) = parameter else { continue };
                let given = arguments.get(Some(position), name.id).filter(|_| !arguments.spread).cloned();
                let value = match (given, position.checked_sub(first_default)) {
                    (given, None) => given.unwrap_or_default(),
                    (given, Some(default)) => {
                        let default =
                            this.guarded(None, |this| this.expression(template, &body.defaults[default]));
                        Symbol::either(given.into_iter().chain([default]).collect())
                    }
                };
                this.assign(name.id, value);
            }
            this.enter(template, &body.body);
        });
        (self.scopes, self.sees_inputs) = outer;
    }

    pub(super) fn is_recursion(&self, body: &'a [Stmt<'a>]) -> bool {
        self.active.len() > DEEPEST_CALL || self.active.iter().any(|&(active, _)| active == body.as_ptr())
    }

    /// Notes that the walk stopped short of what is done with this node. The inputs themselves cannot recur.
    pub(super) fn mark_recursive(&mut self, node: usize) {
        self.nodes()[node].recursive |= self.result.nodes[node].depth > 1;
    }

    /// Walks the body of a file, a macro or a block.
    pub(super) fn enter(&mut self, template: Template<'a>, body: &'a [Stmt<'a>]) {
        self.active.push((body.as_ptr(), self.scopes.len()));
        self.statements(template, body);
        self.active.pop();
    }
}
