//! Text, printing, assignments and the message tags.

use std::ops::Range;
use std::rc::Rc;

use minijinja::machinery::ast::{self, Expr as Ast, Stmt};

use super::loop_sets::{Change, Event, Region, Set, root};
use super::pitfalls::is_for_effect;
use super::{
    Body, Expr, ExprKind, Lowering, MistakeKind, Need, Nesting, Node, NodeKind, Target, Variable,
};
use crate::error::Error;
use crate::host::Piece;
use crate::syntax::{self, Lifetime, MessageTag};

/// How the variables of a [`Target`] come to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Assigned {
    BySet,
    ByImport,
    AsParameter,
}

impl Lowering<'_> {
    /// Adds a statement to the body that is being built.
    pub(super) fn push(&mut self, kind: NodeKind, span: Range<usize>) {
        self.nodes.push(Node { kind, span });
    }

    /// The body that `fill` adds the nodes of.
    pub(super) fn body_of(&mut self, fill: &mut dyn FnMut(&mut Self)) -> Body {
        let outer = (
            std::mem::take(&mut self.nodes),
            std::mem::take(&mut self.expressions),
        );
        fill(self);
        let (nodes, expressions) = (
            std::mem::replace(&mut self.nodes, outer.0),
            self.expressions,
        );
        self.expressions = outer.1;
        Body {
            steps: 1 + nodes.len() + expressions / 2,
            nodes: nodes.into(),
        }
    }

    /// Lowers statements to a body of their own, under `nesting`.
    pub(super) fn body(&mut self, nesting: Nesting, statements: &[Stmt]) -> Body {
        let outer = std::mem::replace(&mut self.nesting, nesting);
        let body = self.body_of(&mut |this| this.statements(statements));
        self.nesting = outer;
        body
    }

    /// Adds what `fill` does, in a scope of its own.
    pub(super) fn scoped(&mut self, span: Range<usize>, fill: &mut dyn FnMut(&mut Self)) {
        let outer = self.scopes.open();
        self.log.push(Event::Open(Region::Scope));
        let body = self.body_of(fill);
        self.log.push(Event::Close);
        let scope = std::mem::replace(&mut self.scopes.current, outer);
        self.push(NodeKind::Scoped(scope, Box::new(body)), span);
    }

    /// Lowers each into the body that is being built.
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        statements
            .iter()
            .for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        let syntax = self.syntax;
        match statement {
            Stmt::Template(template) => self.statements(&template.children),
            Stmt::EmitRaw(raw) => {
                let (text, span) = syntax.printed(raw);
                let words = text.trim_start();
                if !words.is_empty() {
                    self.note_output(span.end - words.len()..span.end);
                }
                self.text(text, span);
            }
            Stmt::EmitExpr(print) => {
                let value = self.expr(&print.expr, Need::Data);
                if !is_for_effect(&print.expr) {
                    self.note_output(value.span.clone());
                }
                let node = self.print(value);
                self.output(node);
            }
            Stmt::IfCond(condition) => self.condition(condition),
            Stmt::ForLoop(each) => self.for_loop(each),
            Stmt::Break(tag) => self.jump("break", NodeKind::Break, syntax.span(tag.span())),
            Stmt::Continue(tag) => {
                self.jump("continue", NodeKind::Continue, syntax.span(tag.span()))
            }
            Stmt::Set(set) => {
                self.log.value_start = self.log.events.len();
                let value = self.assigned_value(&set.target, &set.expr);
                if let Ast::Var(variable) = &set.target {
                    self.log.change = Change::of(variable.id, &set.expr);
                }
                self.assign(&set.target, value, Assigned::BySet);
            }
            Stmt::WithBlock(with) => self.with(with, syntax.span(with.span())),
            Stmt::SetBlock(set) => self.set_block(set, syntax.extent(&set.target)),
            Stmt::FilterBlock(block) => self.filter_block(block, syntax.span(block.filter_span)),
            Stmt::AutoEscape(block) => self.priority_or_autoescape(block),
            Stmt::Block(block) => self.block(block),
            Stmt::Do(tag) => match MessageTag::behind(&tag.call) {
                Some(message) => self.message_tag(message, &tag.call, syntax.span(tag.span())),
                None => {
                    let call = self.call(&tag.call, None, Need::Anything);
                    self.push(NodeKind::Do(Box::new(call)), syntax.span(tag.span()));
                }
            },
            Stmt::Macro(definition) => self.define_macro(definition),
            Stmt::CallBlock(block) => {
                let call = self.call(&block.call, Some(&block.macro_decl), Need::Data);
                self.note_output(call.span.clone());
                let node = self.print(call);
                self.nodes.push(node);
            }
            Stmt::Include(tag) => {
                self.note_output(syntax.span(tag.span()));
                self.include(tag);
            }
            Stmt::Extends(tag) => self.extends(tag),
            Stmt::Import(tag) => self.import(tag),
            Stmt::FromImport(tag) => self.import_names(tag),
        }
    }

    /// Adds literal text, which the host keeps.
    pub(super) fn text(&mut self, text: &str, span: Range<usize>) {
        if text.is_empty() {
            return;
        }
        let is_certain =
            !self.nesting.conditional && !self.nesting.captured && self.links.is_empty();
        self.has_printed |= is_certain && !text.trim_ascii().is_empty();
        let piece = Piece {
            text: self.catalog.keep(text),
            origin: self.catalog.origin(self.unit, span.clone(), true),
        };
        self.output(Node {
            kind: NodeKind::Text(piece),
            span,
        });
    }

    fn print(&self, value: Expr) -> Node {
        let (span, origin) = (
            value.span.clone(),
            self.catalog.origin(self.unit, value.span.clone(), false),
        );
        Node {
            kind: NodeKind::Print(Box::new(value), origin),
            span,
        }
    }

    /// Adds text or a `{{ }}`. Jinja2 does not evaluate those outside the blocks of a template that
    /// extends another.
    fn output(&mut self, node: Node) {
        self.push_unless_extended(node, self.is_jinja2 && !self.nesting.always_prints);
    }

    /// Adds a node that, if `is_skipped`, does not run once the template has a parent.
    pub(super) fn push_unless_extended(&mut self, node: Node, is_skipped: bool) {
        if is_skipped && self.has_extends {
            let span = node.span.clone();
            self.push(NodeKind::UnlessExtended(Box::new(node)), span);
        } else {
            self.nodes.push(node);
        }
    }

    fn assigned_value(&mut self, target: &Ast, value: &Ast) -> Expr {
        self.expr(
            value,
            if matches!(target, Ast::List(_)) {
                Need::Data
            } else {
                Need::Anything
            },
        )
    }

    /// Adds a statement that stores `value` in `target`.
    pub(super) fn assign(&mut self, target: &Ast, value: Expr, how: Assigned) {
        let target = self.target(target, how);
        self.nodes.push(Node::set(target, value));
    }

    /// Lowers the left side of an assignment.
    pub(super) fn target(&mut self, target: &Ast, how: Assigned) -> Target {
        let span = self.syntax.extent(target);
        match target {
            Ast::Var(variable) => {
                if how == Assigned::BySet {
                    let name = self.catalog.name(variable.id);
                    // `{% set _ = names.append(name) %}` throws its value away on purpose.
                    if self.nesting.in_loop && variable.id != "_" {
                        self.log.suspect(&name);
                    }
                    let set = Set {
                        name,
                        span,
                        value_start: self.log.value_start,
                        change: std::mem::take(&mut self.log.change),
                    };
                    self.log.push(Event::Set(set));
                }
                Target::Slot(self.slot(variable.id, how))
            }
            Ast::GetAttr(field) => {
                let span = span.start.min(self.syntax.span(field.span()).start)..span.end;
                Target::Field(
                    Box::new(self.expr(&field.expr, Need::Anything)),
                    self.catalog.name(field.name),
                    span,
                )
            }
            Ast::List(list) => Target::Unpack(
                list.items
                    .iter()
                    .map(|item| self.target(item, how))
                    .collect(),
                span,
            ),
            _ => Target::Unpack(Box::default(), span),
        }
    }

    /// A name that is read here.
    pub(super) fn read(&mut self, name: &str) -> Rc<Variable> {
        let name = self.catalog.name(name);
        self.log.push(Event::Read(name.clone()));
        self.scopes.read(name)
    }

    /// Notes that the variable or path `subject` is about to be tested, and so may be missing.
    pub(super) fn note_test(&mut self, subject: &Ast) {
        if !self.log.suspects.is_empty()
            && !matches!(subject, Ast::Filter(_))
            && let Some(name) = root(subject).map(|name| self.catalog.name(name))
            && !(name.is_global || self.scopes.is_own(&name))
        {
            self.log.push(Event::TestInput(name));
        }
    }

    /// Where the current scope keeps a name that is being assigned.
    pub(super) fn slot(&mut self, name: &str, how: Assigned) -> usize {
        let is_private = self.is_jinja2 && (how == Assigned::ByImport || name.starts_with('_'));
        if how != Assigned::BySet {
            self.log.push(Event::Bind(self.catalog.name(name)));
        }
        match how {
            Assigned::AsParameter => self.scopes.parameter(self.catalog.name(name), true),
            _ => self.scopes.set(self.catalog.name(name), !is_private),
        }
    }

    fn with(&mut self, with: &ast::WithBlock, span: Range<usize>) {
        let outer = self.scopes.current;
        self.scoped(span, &mut |this| {
            let inner = this.scopes.current;
            for (target, value) in &with.assignments {
                // In Jinja2, no value sees the names beside it.
                this.scopes.current = if this.is_jinja2 { outer } else { inner };
                let value = this.assigned_value(target, value);
                this.scopes.current = inner;
                this.assign(target, value, Assigned::BySet);
            }
            this.statements(&with.body);
        });
    }

    fn set_block(&mut self, set: &ast::SetBlock, span: Range<usize>) {
        let nesting = Nesting {
            always_prints: true,
            ..self.nesting
        };
        let value_start = self.log.events.len();
        let (body, value) = self.captured(
            nesting,
            &set.body,
            set.filter.as_ref(),
            Need::Anything,
            span.clone(),
        );
        self.log.value_start = value_start;
        let target = self.target(&set.target, Assigned::BySet);
        self.push(
            NodeKind::Capture(Box::new((body, Node::set(target, value)))),
            span,
        );
    }

    fn filter_block(&mut self, block: &ast::FilterBlock, span: Range<usize>) {
        let (body, value) = self.captured(
            self.nesting,
            &block.body,
            Some(&block.filter),
            Need::Data,
            span.clone(),
        );
        self.push(NodeKind::Capture(Box::new((body, self.print(value)))), span);
    }

    /// A body whose output becomes a string, and what its filters make of that. In Jinja2 it keeps
    /// what it sets.
    fn captured(
        &mut self,
        nesting: Nesting,
        statements: &[Stmt],
        filter: Option<&Ast>,
        need: Need,
        span: Range<usize>,
    ) -> (Body, Expr) {
        let outer = std::mem::replace(
            &mut self.nesting,
            Nesting {
                captured: true,
                ..nesting
            },
        );
        let mut value = Expr {
            kind: ExprKind::Captured,
            span: span.clone(),
            need,
        };
        let mut fill = |this: &mut Self| {
            this.statements(statements);
            if let Some(filter) = filter {
                value = this.expr(filter, need);
            }
        };
        let body = self.body_of(&mut |this| {
            if this.is_jinja2 {
                this.scoped(span.clone(), &mut fill)
            } else {
                fill(this)
            }
        });
        self.nesting = outer;
        (body, value)
    }

    fn message_tag(&mut self, tag: MessageTag, call: &ast::Call, span: Range<usize>) {
        if let Some(error) = self.misuse_of(tag, call) {
            return self.fail(MistakeKind::MisplacedTag, span, error);
        }
        if tag == MessageTag::Role
            && syntax::literal(syntax::argument_value(&call.args[0])) == Some("system")
        {
            self.system_role.get_or_insert(span.clone());
        }
        self.has_printed |= !self.nesting.conditional;
        let arguments = call
            .args
            .iter()
            .map(|argument| self.expr(syntax::argument_value(argument), Need::Data))
            .collect();
        self.push(NodeKind::Message(tag, arguments), span);
    }

    fn misuse_of(&self, tag: MessageTag, call: &ast::Call) -> Option<Error> {
        let (counts, example) = match tag {
            MessageTag::Role => (1..=1, " \"user\""),
            MessageTag::History => (1..=1, " turns"),
            MessageTag::Media => (1..=2, " url, \"image/png\""),
            MessageTag::Cache => (0..=1, " %} or {% cache \"1h\""),
        };
        if !counts.contains(&call.args.len())
            || !call
                .args
                .iter()
                .all(|arg| matches!(arg, ast::CallArg::Pos(_)))
        {
            let keyword = tag.keyword();
            return Some(Error::new(format!(
                "`{keyword}` is written like {{% {keyword}{example} %}}"
            )));
        }
        if self.nesting.captured {
            return Some(syntax::captured(tag.keyword()));
        }
        if let (MessageTag::Cache, Some(argument)) = (tag, call.args.first())
            && let lifetime @ ast::Expr::Const(_) = syntax::argument_value(argument)
        {
            return Lifetime::named(syntax::literal(lifetime)).err();
        }
        match call
            .args
            .first()
            .map(syntax::argument_value)
            .and_then(syntax::literal)
            .filter(|_| tag == MessageTag::Role)
        {
            Some("system") if self.has_printed => Some(MessageTag::late_system_role()),
            Some("system" | "user" | "assistant") | None => None,
            Some(_) => Some(
                Error::new("there is no such role")
                    .help("write \"user\", \"assistant\" or \"system\""),
            ),
        }
    }
}

impl Node {
    /// An assignment, placed at its value.
    pub(super) fn set(target: Target, value: Expr) -> Self {
        Self {
            span: value.span.clone(),
            kind: NodeKind::Set(Box::new((target, value))),
        }
    }
}
