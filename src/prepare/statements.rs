//! Statements, and the text between them.

use std::ops::Range;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr, Spanned, Stmt};

use super::{Demand, Mistake, Operation, Segment, Site, SiteId, Writer};
use crate::boundary::boundary;
use crate::error::Error;
use crate::header::Input;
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
    pub(super) fn finish(&mut self) -> Option<SiteId> {
        let is_sole = self.code.text.is_empty();
        let run = self.flush().filter(|_| is_sole);
        if !self.unit.usage.sees_inputs {
            self.hide_outer_variables();
        }
        run.filter(|_| self.unit.usage.sees_inputs)
    }

    pub(super) fn site(&self, span: Range<usize>, operation: Operation, demand: Demand) -> SiteId {
        self.catalog.add_site(Site { source: self.source.clone(), span, operation, demand })
    }

    pub(super) fn text(&mut self, text: &str, span: Range<usize>) {
        if !text.is_empty() {
            let is_certain = !self.nesting.conditional && !self.nesting.captured && self.links.is_empty();
            self.has_printed |= is_certain && !text.trim_ascii().is_empty();
            let units = if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
            let kept = boundary(|boundary| boundary.host.keep(text));
            self.run.push(Segment::Text { text: text.into(), kept, units: units as u32, span });
        }
    }

    fn flush(&mut self) -> Option<SiteId> {
        let span = self.run.first()?.span();
        let segments = std::mem::take(&mut self.run);
        let site = self.site(span, Operation::Run(segments), Demand::Print);
        self.code.push("{{ ");
        self.code.number(site);
        self.code.push(" }}");
        Some(site)
    }

    /// Writes anything that is not part of a run.
    pub(super) fn write(&mut self, text: &str) {
        self.flush();
        self.code.push(text);
    }

    pub(super) fn body(&mut self, syntax: &Syntax, nesting: Nesting, statements: &[Stmt]) {
        let outer = std::mem::replace(&mut self.nesting, nesting);
        self.template(syntax, statements);
        self.flush();
        self.nesting = outer;
    }

    /// A body that keeps what it sets in Jinja2, and not in MiniJinja. No jump may leave a `with`.
    fn scope(&mut self, syntax: &Syntax, nesting: Nesting, statements: &[Stmt]) {
        let may_jump = nesting.directly_in_loop && syntax.has_break;
        let wraps = self.catalog.options.dialect.is_jinja2() && !statements.is_empty() && !may_jump;
        self.write(if wraps { "{% with %}" } else { "" });
        self.body(syntax, nesting, statements);
        self.write(if wraps { "{% endwith %}" } else { "" });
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
        if let Some(path) = self.variable_path(syntax, expr) {
            return self.run.push(Segment::Print(path));
        }
        self.write("{{ ");
        match expr {
            // Printed directly, these write to the output and not to a string, so message tags work in them.
            Expr::Call(call) if super::calls::is_engine_call(call) => self.engine_call(syntax, call),
            _ => self.expression(syntax, expr, Demand::Print),
        }
        self.write(" }}");
    }

    fn condition(&mut self, syntax: &Syntax, mut branch: &Spanned<ast::IfCond>) {
        let nesting = Nesting { conditional: true, ..self.nesting };
        self.write("{% if ");
        loop {
            self.operand(syntax, &branch.expr, Demand::Truth);
            self.write(" %}");
            self.body(syntax, nesting, &branch.true_body);
            match &branch.false_body[..] {
                [] => break,
                [Stmt::IfCond(next)] => branch = next,
                otherwise => {
                    self.write("{% else %}");
                    self.body(syntax, nesting, otherwise);
                    break;
                }
            }
            self.write("{% elif ");
        }
        self.write("{% endif %}");
    }

    fn for_loop(&mut self, syntax: &Syntax, each: &Spanned<ast::ForLoop>) {
        // MiniJinja also runs `else` after a `break` in the first round. With a flag it runs if no round began or,
        // as in Jinja2, if none reached its end.
        let needs_flag = syntax.has_break && !each.else_body.is_empty();
        let flag = needs_flag.then(|| format!("__loop{}", each.span().start_offset));
        let span = syntax.extent(&each.iter);
        // MiniJinja applies both to the outermost level only.
        if each.recursive
            && (each.filter_expr.is_some() || !each.else_body.is_empty())
            && self.catalog.options.dialect.is_jinja2()
        {
            let reason = "a recursive loop cannot have `if` or `else`; put the condition in its body";
            self.fail(Mistake::Unsupported, span.clone(), Error::new(reason));
        }
        if let Some(flag) = &flag {
            self.write(&format!("{{% set {flag} = {{}}"));
            self.operator("namespace", span.clone(), Demand::Maybe, &mut |_| {});
            self.write(" %}");
        }
        self.write("{% for ");
        self.target(syntax, &each.target);
        self.write(" in ");
        self.operand(syntax, &each.iter, Demand::Loop);
        if let Some(filter) = &each.filter_expr {
            self.write(" if ");
            self.operand(syntax, filter, Demand::Truth);
        }
        self.write(if each.recursive { " recursive %}" } else { " %}" });
        let raise_flag =
            flag.as_ref().map(|flag| format!("{{% set {flag}.ran = true %}}")).unwrap_or_default();
        let (at_start, at_end) =
            if self.catalog.options.dialect.is_jinja2() { ("", &*raise_flag) } else { (&*raise_flag, "") };
        self.write(at_start);
        self.body(
            syntax,
            Nesting { directly_in_loop: true, has_locals: true, conditional: true, ..self.nesting },
            &each.body,
        );
        self.write(at_end);

        let (before, after) = match flag {
            Some(flag) => (format!("{{% endfor %}}{{% if not {flag}.ran %}}"), "{% endif %}"),
            None => ("{% else %}".to_owned(), "{% endfor %}"),
        };
        self.write(&before);
        self.scope(syntax, Nesting { conditional: true, ..self.nesting }, &each.else_body);
        self.write(after);
    }

    fn jump(&mut self, syntax: &Syntax, keyword: &str, span: Span) {
        if self.nesting.directly_in_loop {
            return self.write(&format!("{{% {keyword} %}}"));
        }
        let reason = format!(
            "`{keyword}` works only in a loop's body, and not inside `with`, `set` or `filter` blocks"
        );
        self.fail(Mistake::MisplacedTag, syntax.span(span), Error::new(reason));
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
        self.body(syntax, Nesting { directly_in_loop: false, has_locals: true, ..self.nesting }, &with.body);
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
            self.body(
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

    /// Checks a declared input of a prompt that another one includes or extends.
    pub(super) fn admit(&mut self, input: &Input) {
        if minijinja::machinery::parse_expr(&input.name).is_ok_and(|name| matches!(name, Expr::Var(_))) {
            self.write(&format!("{{% set {0} = {0}", input.name));
            self.apply(input.span.clone(), Operation::Admit(Box::new(input.clone())), Demand::Maybe);
            self.write(" %}");
        }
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
                    Error::new("a role is \"user\", \"assistant\" or \"system\""),
                );
            }
        }
        self.has_printed |= !self.nesting.conditional;
        // The subject says whether the role was written out, which `system` has to be.
        self.write(if literal_role.is_some() { "{{ true" } else { "{{ false" });
        self.apply_to(span, Operation::Message(tag), Demand::Maybe, syntax, &call.args, Demand::Data);
        self.write(" }}");
    }

    /// Writes a statement that fails when it is reached.
    pub(super) fn fail(&mut self, mistake: Mistake, span: Range<usize>, error: Error) {
        self.write("{{ none");
        self.apply(span.clone(), Operation::Fail(mistake, error.at(self.source, span)), Demand::Maybe);
        self.write(" }}");
    }

    /// `do`. MiniJinja's own leaves the result on its stack.
    fn discard(&mut self, syntax: &Syntax, call: &Spanned<ast::Call>) {
        self.write("{% if ");
        self.call(syntax, call, Demand::Maybe);
        self.write(" %}{% endif %}");
    }
}
