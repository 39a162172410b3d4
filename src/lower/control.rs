//! `if`, `for`, macros and blocks.

use std::ops::Range;

use minijinja::machinery::ast::{self, Expr as Ast, Spanned, Stmt};

use super::loop_sets::{Event, Region, each_compared};
use super::statements::Assigned;
use super::{
    Block, BlockCall, Expr, ExprKind, Loop, Lowering, Macro, MistakeKind, Need, Nesting, Node,
    NodeKind, Parameter, Parent, Scope, Target,
};
use crate::error::Error;
use crate::host::HostValue;

impl Lowering<'_> {
    /// Lowers an `if` and its `elif`s to one list of arms.
    pub(super) fn condition(&mut self, mut branch: &Spanned<ast::IfCond>) {
        let (outer, mut arms) = (self.nesting, Vec::new());
        let mut test = self.expr(&branch.expr, Need::Truth);
        let span = test.span.clone();
        self.nesting.conditional = true;
        self.scopes.branch(true);
        self.log.push(Event::Open(Region::Arms));
        loop {
            if self.nesting.in_loop {
                each_compared(&branch.expr, &mut |name, against| {
                    self.log
                        .push(Event::Compare(self.catalog.name(name), against));
                });
            }
            arms.push((test, self.body(self.nesting, &branch.true_body)));
            self.log.push(Event::NextArm);
            let [Stmt::IfCond(next)] = &branch.false_body[..] else {
                break;
            };
            (branch, test) = (next, self.expr(&next.expr, Need::Truth));
        }
        if !branch.false_body.is_empty() {
            arms.push((
                Expr::constant(HostValue::Bool(true), span.clone()),
                self.body(self.nesting, &branch.false_body),
            ));
        }
        self.log.push(Event::Close);
        self.scopes.branch(false);
        self.nesting = outer;
        self.push(NodeKind::If(arms.into()), span);
    }

    /// Lowers a `for`, with its filter and its `else`.
    pub(super) fn for_loop(&mut self, each: &ast::ForLoop) {
        let items = self.expr(&each.iter, Need::Data);
        let span = items.span.clone();
        let frame = each.recursive.then(|| self.scopes.open_frame(true));
        let around = Nesting {
            conditional: true,
            in_function: self.nesting.in_function || each.recursive,
            in_loop: self.nesting.in_loop && !each.recursive,
            ..self.nesting
        };

        let expressions_before = self.expressions;
        let filter = each.filter_expr.as_ref().map(|filter| {
            let outer = self.scopes.open();
            self.log.push(Event::Open(Region::Scope));
            let filter = (
                self.target(&each.target, Assigned::AsParameter),
                self.conditional_expr(filter, Need::Truth),
            );
            self.log.push(Event::Close);
            self.scopes.current = outer;
            filter
        });
        let filter_steps = 1 + (self.expressions - expressions_before) / 2;

        let (outer, [loop_reads, ..]) = (self.scopes.open(), self.scopes.special_reads());
        let others_before = (self.links.len(), self.blocks.len());
        // Either the body runs, or the `else`.
        self.log.push(Event::Open(Region::Arms));
        self.log.push(Event::Open(Region::Round));
        let target = self.target(&each.target, Assigned::AsParameter);
        let body = self.body(
            Nesting {
                in_loop: true,
                ..around
            },
            &each.body,
        );
        self.log.push(Event::Close);
        self.log.push(Event::NextArm);
        // Jinja2 makes `loop` only for a body that reads it, so only then can an included file see
        // it.
        let is_read = self.scopes.special_reads()[0] > loop_reads;
        let is_shared = !self.is_jinja2 || each.recursive || is_read;
        let may_look_back = is_read || (self.links.len(), self.blocks.len()) != others_before;
        let loop_slot = self.scopes.parameter(self.catalog.name("loop"), is_shared);
        let round_slots = self.scopes.set_slots();
        self.scopes.current = outer;

        let outer = std::mem::replace(&mut self.nesting, around);
        let otherwise = self.body_of(&mut |this| match &each.else_body[..] {
            body @ [_, ..] if this.is_jinja2 => {
                this.scoped(span.clone(), &mut |this| this.statements(body))
            }
            body => this.statements(body),
        });
        self.nesting = outer;
        self.log.push(Event::Close);
        let recursive_slots = frame.map(|frame| self.scopes.close_frame(frame));
        let each = Loop {
            items,
            target,
            loop_slot,
            round_slots,
            filter,
            filter_steps,
            may_look_back,
            body,
            otherwise,
            recursive_slots,
        };
        self.push(NodeKind::For(Box::new(each)), span);
    }

    /// Lowers `break` or `continue`, which is a mistake outside a loop.
    pub(super) fn jump(&mut self, keyword: &str, jump: NodeKind, span: Range<usize>) {
        if self.nesting.in_loop {
            self.log.push(Event::Jump);
            return self.push(jump, span);
        }
        self.fail(
            MistakeKind::MisplacedTag,
            span,
            Error::new(format!("`{keyword}` works only in a loop's body")),
        );
    }

    /// Lowers a `macro` tag to an assignment to its name.
    pub(super) fn define_macro(&mut self, definition: &Spanned<ast::Macro>) {
        let value = self.macro_of(definition, Some(definition.name));
        let slot = self.slot(definition.name, Assigned::BySet);
        self.nodes.push(Node::set(Target::Slot(slot), value));
    }

    /// A macro, or with no name the body of a `call` block.
    pub(super) fn macro_of(
        &mut self,
        definition: &Spanned<ast::Macro>,
        name: Option<&str>,
    ) -> Expr {
        let frame = self.scopes.open_frame(true);
        self.log.push(Event::Open(Region::Scope));
        let nesting = Nesting {
            in_loop: false,
            in_function: true,
            always_prints: true,
            captured: true,
            conditional: true,
            macro_name: name.map_or(self.nesting.macro_name, |name| {
                Some(self.catalog.name(name).id)
            }),
        };
        let outer = std::mem::replace(&mut self.nesting, nesting);
        let mut parameters = Vec::new();
        for parameter in &definition.args {
            let Ast::Var(variable) = parameter else {
                continue;
            };
            let slot = self.slot(variable.id, Assigned::AsParameter);
            parameters.push(Parameter {
                name: self.catalog.name(variable.id),
                slot,
                default: None,
            });
        }
        let mut reads_before = self.scopes.special_reads();
        let body = self.body_of(&mut |this| {
            let first_default = parameters.len() - definition.defaults.len();
            for (parameter, default) in parameters[first_default..]
                .iter_mut()
                .zip(&definition.defaults)
            {
                parameter.default = Some(this.expr(default, Need::Anything));
            }
            reads_before = this.scopes.special_reads();
            this.statements(&definition.body);
        });
        let reads = self.scopes.special_reads();
        let mut supplied = |index: usize, name: &str| {
            let is_parameter = parameters
                .iter()
                .any(|parameter| parameter.name.text() == name);
            (reads[index] > reads_before[index] && !is_parameter)
                .then(|| self.slot(name, Assigned::AsParameter))
        };
        let (caller, varargs, kwargs) = (
            supplied(1, "caller"),
            supplied(2, "varargs"),
            supplied(3, "kwargs"),
        );
        self.log.push(Event::Close);
        self.nesting = outer;
        let (name, slots) = (
            name.map(|name| self.catalog.name(name)),
            self.scopes.close_frame(frame),
        );
        let start = self.syntax.span(definition.span()).start;
        let definition = Macro {
            name,
            parameters: parameters.into(),
            caller,
            varargs,
            kwargs,
            body,
            slots,
        };
        Expr {
            kind: ExprKind::Macro(Box::new(definition)),
            span: start..start,
            need: Need::Anything,
        }
    }

    /// Lowers a `block` tag to its definition and a call of it.
    pub(super) fn block(&mut self, block: &Spanned<ast::Block>) {
        let (name, is_scoped) = (
            self.catalog.name(block.name),
            self.syntax.is_scoped(block.span()),
        );
        let (frame, reads) = (self.scopes.open_frame(false), self.scopes.special_reads());
        // A child may replace the block, so what it holds is not certain to run.
        let nesting = Nesting {
            in_loop: false,
            in_function: true,
            always_prints: true,
            conditional: true,
            ..self.nesting
        };
        self.log.push(Event::Open(Region::Scope));
        let body = self.body(nesting, &block.body);
        self.log.push(Event::Close);
        self.log.push(Event::ReadAny);
        let slots = self.scopes.close_frame(frame);
        self.scopes.forget_reads_since(reads);
        if is_scoped {
            self.scopes.note_read("loop");
        }
        let index = self.blocks.partition_point(|other| other.name.id < name.id);
        self.blocks.insert(
            index,
            Block {
                name: name.clone(),
                is_required: block.required,
                body,
                slots,
            },
        );

        let span = self.syntax.opening_tag(block.span());
        if matches!(self.inheritance.parent, Parent::Literal(_)) && !self.nesting.always_prints {
            self.inheritance
                .overrides
                .push((name.clone(), span.clone()));
        }
        let scope = (is_scoped || !self.is_jinja2).then_some(self.scopes.current);
        let call = NodeKind::Block(BlockCall {
            name,
            scope,
            is_required: block.required,
        });
        let is_outermost = if self.is_jinja2 {
            self.scopes.current == Scope::TOP
        } else {
            !self.nesting.in_function
        };
        self.push_unless_extended(Node { kind: call, span }, is_outermost);
    }
}
