//! Statements, and the text between them.

use std::ops::Range;
use std::rc::Rc;

use minijinja::machinery::ast::{self, Expr, Spanned, Stmt};

use super::{Body, Demand, Mistake, Operation, Site, Term, Writer};
use crate::error::Error;
use crate::syntax::{self, MessageTag, Syntax};

/// What surrounds the statement being written.
#[derive(Default, Clone, Copy)]
pub struct Nesting {
    /// Whether `break` and `continue` can reach a loop. MiniJinja jumps out of `with`, `set` and `filter` blocks
    /// without closing them, which loses text or crashes.
    pub directly_in_loop: bool,
    /// Inside a `for` or `with`, whose variables Jinja2 hides from a block that is not `scoped`.
    pub has_locals: bool,
    pub captured: bool,
    pub conditional: bool,
}

impl Writer<'_> {
    pub(super) fn template(&mut self, syntax: &Syntax, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(syntax, statement));
    }

    /// Ends the unit, and returns its run if that is all there is.
    pub(super) fn finish(&mut self) -> Option<Body> {
        let is_sole = self.code.text.is_empty() && self.unit.usage.sees_inputs;
        let run = self.flush();
        if !self.unit.usage.sees_inputs {
            self.hide_outer_variables();
        }
        is_sole.then_some(run)
    }

    pub(super) fn site(&mut self, span: Range<usize>, operation: Operation, demand: Demand) -> Rc<Site> {
        let site =
            self.catalog.add_site(|id| Site { id, source: self.source.clone(), span, operation, demand });
        self.sites.push(site.clone());
        site
    }

    pub(super) fn nested(&mut self, syntax: &Syntax, nesting: Nesting, statements: &[Stmt]) {
        let outer = std::mem::replace(&mut self.nesting, nesting);
        self.template(syntax, statements);
        self.nesting = outer;
    }

    /// A body that keeps what it sets in Jinja2, and not in MiniJinja. No jump may leave a `with`.
    pub(super) fn scope(&mut self, syntax: &Syntax, nesting: Nesting, statements: &[Stmt]) {
        let body = self.fragment(&mut |this| this.nested(syntax, nesting, statements));
        let may_jump = nesting.directly_in_loop && syntax.has_break;
        if body.is_run() || may_jump || !self.catalog.options.dialect.is_jinja2() {
            return self.write_fragment(body);
        }
        self.write("{% with %}");
        self.write_fragment(body);
        self.write("{% endwith %}");
    }

    fn statement(&mut self, syntax: &Syntax, statement: &Stmt) {
        let apart = Nesting { directly_in_loop: false, ..self.nesting };
        match statement {
            Stmt::Template(template) => self.template(syntax, &template.children),
            Stmt::EmitRaw(raw) => {
                let (text, span) = syntax.printed(raw);
                self.text(text, span);
            }
            Stmt::EmitExpr(print) => self.print(syntax, &print.expr),
            Stmt::IfCond(condition) => self.condition(syntax, condition),
            Stmt::ForLoop(each) => self.for_loop(syntax, each),
            Stmt::Break(tag) => self.jump(syntax, "break", tag.span()),
            Stmt::Continue(tag) => self.jump(syntax, "continue", tag.span()),
            Stmt::Set(set) => {
                self.write("{% set ");
                self.assignment(syntax, &set.target, &set.expr);
                self.write(" %}");
            }
            Stmt::WithBlock(with) => self.with(syntax, with),
            Stmt::SetBlock(set) => {
                self.write("{% set ");
                self.target(syntax, &set.target);
                if let Some(filter) = &set.filter {
                    self.write("|");
                    self.expression(syntax, filter, Demand::Maybe);
                }
                self.write(" %}");
                self.scope(syntax, Nesting { captured: true, ..apart }, &set.body);
                self.write("{% endset %}");
            }
            Stmt::FilterBlock(block) => {
                self.write("{% filter ");
                self.expression(syntax, &block.filter, Demand::Print);
                self.write(" %}");
                self.scope(syntax, Nesting { captured: true, ..apart }, &block.body);
                self.write("{% endfilter %}");
            }
            Stmt::AutoEscape(block) => {
                if block.enabled.as_const().is_none_or(|enabled| enabled.is_true()) {
                    let reason =
                        "`autoescape` is not supported, as nothing is escaped; use the `escape` filter";
                    self.fail(Mistake::Unsupported, syntax.extent(&block.enabled), Error::new(reason));
                }
                self.template(syntax, &block.body);
            }
            Stmt::Block(block) => self.block(syntax, block),
            Stmt::Do(tag) => match MessageTag::behind(&tag.call) {
                Some(message) => self.message_tag(syntax, message, &tag.call, syntax.span(tag.span())),
                None => self.discard(syntax, &tag.call),
            },
            Stmt::Macro(definition) => self.define_macro(syntax, definition),
            Stmt::CallBlock(block) => self.call_block(syntax, block),
            Stmt::Include(tag) => self.include(syntax, tag),
            Stmt::Extends(tag) => self.extends(syntax, tag),
            Stmt::Import(tag) => self.import(syntax, tag),
            Stmt::FromImport(tag) => self.import_names(syntax, tag),
        }
    }

    fn print(&mut self, syntax: &Syntax, expr: &Expr) {
        match expr {
            // Printed directly, these write to the output and not to a string, so message tags work in them.
            Expr::Call(call) if super::calls::is_engine_call(call) => {
                self.write("{{ ");
                self.engine_call(syntax, call);
                self.write(" }}");
            }
            _ => {
                let term = self.term(syntax, expr, Demand::Print);
                self.print_term(term, syntax.extent(expr));
            }
        }
    }

    pub(super) fn separated(&mut self, count: usize, write: &mut dyn FnMut(&mut Self, usize)) {
        for index in 0..count {
            self.write(if index > 0 { ", " } else { "" });
            write(self, index);
        }
    }

    fn with(&mut self, syntax: &Syntax, with: &ast::WithBlock) {
        self.write("{% with ");
        // In Jinja2 no value sees the names beside it, so all are read before any is assigned.
        let together = with.assignments.len() > 1 && self.catalog.options.dialect.is_jinja2();
        if together {
            self.write("(");
            self.separated(with.assignments.len(), &mut |this, index| {
                this.target(syntax, &with.assignments[index].0)
            });
            self.write(") = [");
        }
        self.separated(with.assignments.len(), &mut |this, index| match &with.assignments[index] {
            (_, value) if together => this.expression(syntax, value, Demand::Maybe),
            (target, value) => this.assignment(syntax, target, value),
        });
        self.write(if together { "] %}" } else { " %}" });
        self.nested(
            syntax,
            Nesting { directly_in_loop: false, has_locals: true, ..self.nesting },
            &with.body,
        );
        self.write("{% endwith %}");
    }

    fn block(&mut self, syntax: &Syntax, block: &Spanned<ast::Block>) {
        if self.nesting.has_locals
            && self.catalog.options.dialect.is_jinja2()
            && !syntax.is_scoped(block.span())
        {
            let reason = "a block inside `for` or `with` must be `scoped`";
            self.fail(Mistake::Unsupported, syntax.span(block.span()), Error::new(reason));
        }
        self.write(&format!("{{% block {}{} %}}", block.name, if block.required { " required" } else { "" }));
        if !block.required {
            // A child may replace the block, so what it holds is not certain to run.
            self.nested(
                syntax,
                Nesting { directly_in_loop: false, has_locals: false, conditional: true, ..self.nesting },
                &block.body,
            );
        }
        self.write("{% endblock %}");
    }

    fn assignment(&mut self, syntax: &Syntax, target: &Expr, value: &Expr) {
        self.target(syntax, target);
        self.write(" = ");
        self.expression(
            syntax,
            value,
            if matches!(target, Expr::List(_)) { Demand::Loop } else { Demand::Maybe },
        );
    }

    pub(super) fn target(&mut self, syntax: &Syntax, target: &Expr) {
        self.write("");
        let start = self.code.position();
        match target {
            Expr::Var(variable) => {
                self.assigned.push(variable.id.to_owned());
                return self.write(variable.id);
            }
            Expr::GetAttr(field) => {
                if let Expr::Var(namespace) = &field.expr {
                    self.mentioned.push(namespace.id.to_owned());
                }
                self.target(syntax, &field.expr);
                self.write(&format!(".{}", field.name));
            }
            Expr::List(list) => {
                self.write("(");
                self.separated(list.items.len(), &mut |this, index| this.target(syntax, &list.items[index]));
                self.write(if list.items.is_empty() { ")" } else { ",)" });
            }
            // Only `import … as` lets the parser put anything else here. This makes it a syntax error.
            _ => self.write("0"),
        }
        self.code.map(start, syntax.extent(target));
    }

    fn message_tag(&mut self, syntax: &Syntax, tag: MessageTag, call: &ast::Call, span: Range<usize>) {
        let keyword = tag.keyword();
        let (counts, example) = match tag {
            MessageTag::Role => (1..=1, " \"user\""),
            MessageTag::History => (1..=1, " turns"),
            MessageTag::Media => (1..=2, " url, \"image/png\""),
            MessageTag::Cache => (0..=0, ""),
        };
        if !counts.contains(&call.args.len())
            || !call.args.iter().all(|arg| matches!(arg, ast::CallArg::Pos(_)))
        {
            return self.fail(
                Mistake::MisplacedTag,
                span,
                Error::new(format!("`{keyword}` is written like {{% {keyword}{example} %}}")),
            );
        }
        if self.nesting.captured {
            return self.fail(Mistake::MisplacedTag, span, tag.captured());
        }
        let first = call.args.first().map(syntax::argument_value);
        let literal_role = first.and_then(syntax::literal).filter(|_| tag == MessageTag::Role);
        match literal_role {
            Some("system") if self.has_printed => {
                return self.fail(Mistake::MisplacedTag, span, MessageTag::late_system_role());
            }
            Some("system") => drop(self.system_role.get_or_insert(span.clone())),
            Some("user" | "assistant") | None => {}
            Some(_) => {
                return self.fail(
                    Mistake::MisplacedTag,
                    span,
                    Error::new("there is no such role; write \"user\", \"assistant\" or \"system\""),
                );
            }
        }
        self.has_printed |= !self.nesting.conditional;
        // The subject says whether the role was written out, which `system` has to be.
        let subject = Term::Constant(literal_role.is_some().into());
        let arguments = self.arguments(syntax, &call.args, Demand::Data);
        let term = self.apply(span.clone(), Operation::Message(tag), Demand::Maybe, subject, arguments);
        self.print_term(term, span);
    }

    /// Writes a statement that fails when it is reached.
    pub(super) fn fail(&mut self, mistake: Mistake, span: Range<usize>, error: Error) {
        let term = self.failure(mistake, span.clone(), error);
        self.print_term(term, span);
    }

    pub(super) fn failure(&mut self, mistake: Mistake, span: Range<usize>, error: Error) -> Term {
        let operation = Operation::Fail(mistake, error.at(self.source, span.clone()));
        self.apply(span, operation, Demand::Maybe, Term::Constant(().into()), Vec::new())
    }

    /// `do`. MiniJinja's own leaves the result on its stack.
    fn discard(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>) {
        let term = self.call(syntax, call, Demand::Maybe);
        self.write("{% if ");
        self.write_term(term);
        self.write(" %}{% endif %}");
    }
}
