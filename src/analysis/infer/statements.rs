//! Statements: scopes, branches and loops.

use minijinja::machinery::ast::{self, Expr, Stmt};

use super::expressions::Guards;
use super::{Definition, Scope, Symbol, Template, Walker};
use crate::analysis::shape::Edge;
use crate::syntax::{self, MessageTag};

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn statements(&mut self, template: Template<'a>, statements: &'a [Stmt<'a>]) {
        for statement in statements {
            if self.step() {
                self.statement(template, statement);
            }
        }
    }

    fn statement(&mut self, template: Template<'a>, statement: &'a Stmt<'a>) {
        match statement {
            Stmt::Template(root) => self.statements(template, &root.children),
            Stmt::EmitRaw(_) => {}
            Stmt::EmitExpr(print) => {
                for node in self.data(template, &print.expr).nodes() {
                    self.nodes()[node].fallback = Some("string");
                }
            }
            Stmt::IfCond(condition) => self.condition(template, condition),
            Stmt::ForLoop(each) => self.for_loop(template, each),
            Stmt::Break(_) | Stmt::Continue(_) => self.may_have_left = true,
            Stmt::Set(set) => {
                let value = self.expression(template, &set.expr);
                self.bind(template, &set.target, value);
            }
            Stmt::WithBlock(with) => self.scoped(Scope::default(), |this| {
                for (target, value) in &with.assignments {
                    let value = this.expression(template, value);
                    this.bind(template, target, value);
                }
                this.statements(template, &with.body);
            }),
            Stmt::SetBlock(set) => {
                self.statements(template, &set.body);
                set.filter.iter().for_each(|filter| drop(self.expression(template, filter)));
                self.bind(template, &set.target, Symbol::Unknown);
            }
            Stmt::FilterBlock(block) => {
                self.statements(template, &block.body);
                self.expression(template, &block.filter);
            }
            Stmt::AutoEscape(block) => self.statements(template, &block.body),
            Stmt::Do(tag) => match MessageTag::behind(&tag.call) {
                Some(message) => self.message_tag(template, message, &tag.call),
                None => drop(self.call(template, &tag.call, None)),
            },
            Stmt::Macro(definition) => {
                let symbol = self.define(template, definition);
                self.assign(definition.name, symbol);
            }
            Stmt::CallBlock(block) => {
                let caller = self.define(template, &block.macro_decl);
                self.call(template, &block.call, Some(caller));
            }
            Stmt::Block(block) => self.block(block.name, 0),
            Stmt::Include(tag) => self.include(template, tag),
            Stmt::Import(tag) => {
                let module = self.import(template, &tag.expr, tag.span());
                self.bind(template, &tag.name, module);
            }
            Stmt::FromImport(tag) => {
                let module = self.import(template, &tag.expr, tag.span());
                for (name, alias) in &tag.names {
                    let Expr::Var(exported) = name else { continue };
                    let symbol = self.along(&module, &Edge::Field(exported.id.to_owned()));
                    self.bind(template, alias.as_ref().unwrap_or(name), symbol);
                }
            }
            // `render_file` has dealt with it.
            Stmt::Extends(_) => {}
        }
    }

    fn define(&mut self, template: Template<'a>, body: &'a ast::Macro<'a>) -> Symbol {
        let (visible_scopes, sees_inputs) = (self.scopes.len(), self.sees_inputs);
        self.macros.push(Definition { template, body, module: None, visible_scopes, sees_inputs });
        Symbol::Macro(self.macros.len() - 1)
    }

    pub(super) fn bind(&mut self, template: Template<'a>, target: &'a Expr<'a>, value: Symbol) {
        match target {
            Expr::Var(variable) => self.assign(variable.id, value),
            Expr::List(targets) => {
                for (index, target) in targets.items.iter().enumerate() {
                    let part = match &value {
                        Symbol::Tuple(parts) => parts.get(index).cloned().unwrap_or_default(),
                        other => self.along(other, &Edge::Items).uncertain(),
                    };
                    self.bind(template, target, part);
                }
            }
            // A namespace outlives the branch or the round, so it may hold what it held before.
            Expr::GetAttr(field) => {
                if let Symbol::Record(fields) = self.expression(template, &field.expr) {
                    let before = fields.borrow().get(field.name).cloned().unwrap_or_default();
                    fields.borrow_mut().insert(field.name.to_owned(), Symbol::either(vec![before, value]));
                }
            }
            _ => {}
        }
    }

    fn condition(&mut self, template: Template<'a>, condition: &'a ast::IfCond<'a>) {
        let guards = self.test(template, &condition.expr);
        let before = self.scopes.last().cloned().unwrap_or_default();
        let (left_before, mut left_after) = (self.may_have_left, false);
        let [taken, otherwise] = self.either_way(guards, |this, truth| {
            this.statements(template, if truth { &condition.true_body } else { &condition.false_body });
            left_after |= std::mem::replace(&mut this.may_have_left, left_before);
            this.scopes.last_mut().map(|scope| std::mem::replace(scope, before.clone())).unwrap_or_default()
        });
        self.may_have_left = left_after;
        for name in taken.keys().chain(otherwise.keys()) {
            let outer = self.variable(name).cloned().unwrap_or(Symbol::Unassigned);
            let [left, right] = [&taken, &otherwise].map(|scope| scope.get(name).unwrap_or(&outer).clone());
            self.assign(name, if left.is(&right) { left } else { Symbol::either(vec![left, right]) });
        }
    }

    /// Walks the two sides of a choice, the true one first.
    pub(super) fn either_way<T>(
        &mut self,
        guards: Guards,
        mut walk: impl FnMut(&mut Self, bool) -> T,
    ) -> [T; 2] {
        let (when_true, taken) = self.branch(|this| walk(this, true));
        let (when_false, otherwise) = self.branch(|this| walk(this, false));
        self.keep_below(guards.when_true, &when_true);
        self.keep_below(guards.when_false, &when_false);
        self.needs.extend(when_true.intersection(&when_false));
        [taken, otherwise]
    }

    fn for_loop(&mut self, template: Template<'a>, each: &'a ast::ForLoop<'a>) {
        let list = self.expression(template, &each.iter);
        let item = self.iterate(&list);
        let guard = match &item {
            Symbol::Tuple(pair) => pair.last().and_then(Symbol::certain_node),
            other => other.certain_node(),
        };
        let left_before = self.may_have_left;
        let scope = Scope::from_iter([("loop".to_owned(), Symbol::Unknown)]);
        self.guarded(guard.filter(|_| !breaks(&each.body)), |this| {
            this.scoped(scope, |this| {
                this.bind(template, &each.target, item);
                match &each.filter_expr {
                    Some(filter) => {
                        let guards = this.test(template, filter);
                        this.guarded(guards.when_true, |this| this.statements(template, &each.body));
                    }
                    None => this.statements(template, &each.body),
                }
            });
        });
        self.may_have_left = left_before;
        self.guarded(None, |this| {
            this.scoped(Scope::default(), |this| this.statements(template, &each.else_body))
        });
    }

    fn message_tag(&mut self, template: Template<'a>, tag: MessageTag, call: &'a ast::Call<'a>) {
        for argument in call.args.iter().map(syntax::argument_value) {
            let value = self.data(template, argument);
            let (described, example) = match tag {
                MessageTag::History => {
                    let entry = self.iterate(&value);
                    // Not needed, because some SDKs' entries have a type in its place.
                    (self.along(&entry, &Edge::Field("role".to_owned())), "user")
                }
                MessageTag::Role => (value, "user"),
                _ if std::ptr::eq(argument, syntax::argument_value(&call.args[0])) => {
                    (value, "https://example.com/image.png")
                }
                _ => (value, "image/png"),
            };
            self.compare(&described, &Symbol::Constant(example.into()));
        }
    }
}

/// Whether a loop with this body may stop early, so that later items are never read.
fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match statement {
        Stmt::Break(_) => true,
        Stmt::IfCond(condition) => breaks(&condition.true_body) || breaks(&condition.false_body),
        Stmt::ForLoop(inner) => breaks(&inner.else_body),
        _ => false,
    })
}
