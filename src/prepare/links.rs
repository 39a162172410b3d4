//! The tags that name another file. A literal name is resolved here, and any other at each render.

use std::ops::Range;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr, Spanned};

use super::{Demand, Mistake, Operation, Segment, Term, UnitId, Usage, Writer};
use crate::error::{Error, Result};
use crate::resolve::partials;
use crate::syntax::{self, Ending, Syntax};

pub struct Link {
    /// The name, where it is written.
    pub span: Range<usize>,
    /// `None` if the name is computed, or has no file.
    pub unit: Option<UnitId>,
    /// Whether it may also mean a file that is not written out.
    pub computed: bool,
    /// Whether the file's text becomes a string, and not part of the output.
    pub captured: bool,
    /// Whether a render can go past it without following it.
    pub conditional: bool,
}

impl Writer<'_> {
    /// What the partial sets must stay in it, and MiniJinja runs it in the caller's own scope.
    pub(super) fn include(&mut self, syntax: &Syntax, tag: &Spanned<ast::Include>) {
        let ending = if syntax.is_on_tag_only_line(tag.span()) { Ending::WholeLines } else { Ending::Inline };
        let usage = Usage { ending, ..self.usage_of(syntax, tag.span(), true) };
        let name = self.link(syntax, &tag.name, usage, tag.ignore_missing, self.nesting.captured);
        let unit =
            self.links.last().and_then(|link| link.unit).filter(|_| syntax::literal(&tag.name).is_some());
        if let Some((body, needs)) = unit.and_then(|unit| self.catalog.inlinable(unit)) {
            self.needs.absorb(needs);
            return self.run.extend(body.map(Segment::Include));
        }
        self.write("{% with %}");
        let start = self.open_link("include", name);
        self.close_link(start, syntax.span(tag.span()));
        self.write("{% endwith %}");
    }

    pub(super) fn extends(&mut self, syntax: &Syntax, tag: &Spanned<ast::Extends>) {
        let name = self.link(
            syntax,
            &tag.name,
            Usage { is_entry: false, ..self.unit.usage },
            false,
            self.nesting.captured,
        );
        let parent = self.links.last().and_then(|link| link.unit).map(|id| self.catalog.unit(id));
        if parent.is_some_and(|parent| parent.file.template().is_none())
            && !self.catalog.options.dialect.is_jinja2()
        {
            let reason = "only a template can be extended; end the file's name in `.jinja`";
            self.fail(Mistake::Unsupported, syntax.extent(&tag.name), Error::new(reason));
        }
        let start = self.open_link("extends", name);
        self.close_link(start, syntax.span(tag.span()));
    }

    pub(super) fn import(&mut self, syntax: &Syntax, tag: &Spanned<ast::Import>) {
        let name = self.link(syntax, &tag.expr, self.usage_of_import(syntax, tag.span()), false, true);
        let start = self.open_link("import", name);
        self.write(" as ");
        match &tag.name {
            Expr::Var(_) => self.target(syntax, &tag.name),
            _ => self.write(")"),
        }
        self.close_link(start, syntax.span(tag.span()));
        self.keep_exports(syntax, &tag.name);
    }

    pub(super) fn import_names(&mut self, syntax: &Syntax, tag: &Spanned<ast::FromImport>) {
        let name = self.link(syntax, &tag.expr, self.usage_of_import(syntax, tag.span()), false, true);
        let start = self.open_link("from", name);
        self.write(" import ");
        self.separated(tag.names.len(), &mut |this, index| {
            let (name, alias) = &tag.names[index];
            this.target(syntax, name);
            if let Some(alias) = alias {
                this.write(" as ");
                this.target(syntax, alias);
            }
        });
        self.close_link(start, syntax.span(tag.span()));
        tag.names.iter().for_each(|(name, alias)| self.keep_exports(syntax, alias.as_ref().unwrap_or(name)));
    }

    /// In Jinja2, a name that the imported file does not define is missing.
    fn keep_exports(&mut self, syntax: &Syntax, imported: &Expr) {
        if let (Expr::Var(variable), true) = (imported, self.catalog.options.dialect.is_jinja2()) {
            self.write(&format!("{{% set {} = ", variable.id));
            self.write_operator_on(variable.id, "exports", syntax.extent(imported));
            self.write(" %}");
        }
    }

    /// The unit for `render(name)`, if the name is a literal that has a file.
    pub(super) fn link_render(&mut self, syntax: &Syntax, name: &Expr, usage: Usage) -> Option<UnitId> {
        self.doubt_render(syntax, name);
        self.note_links(syntax, name, usage, true)?.ok()?
    }

    fn usage_of_import(&self, syntax: &Syntax, tag: Span) -> Usage {
        self.usage_of(syntax, tag, !self.catalog.options.dialect.is_jinja2())
    }

    fn usage_of(&self, syntax: &Syntax, tag: Span, context_by_default: bool) -> Usage {
        let with_context = syntax.context_marker(tag).unwrap_or(context_by_default);
        Usage { sees_inputs: self.unit.usage.sees_inputs && with_context, ..Usage::INLINE }
    }

    fn open_link(&mut self, keyword: &str, name: Term) -> usize {
        self.write("{% ");
        let start = self.code.position();
        self.write(keyword);
        self.write(" ");
        self.write_operand(name);
        start
    }

    fn close_link(&mut self, start: usize, span: Range<usize>) {
        self.code.map(start, span);
        self.write(" %}");
    }

    /// A term that gives the name of the unit that `name` means.
    fn link(&mut self, syntax: &Syntax, name: &Expr, usage: Usage, optional: bool, captured: bool) -> Term {
        let (span, from) = (syntax.extent(name), &self.unit.file);
        let error = match (self.note_links(syntax, name, usage, captured), syntax::literal(name)) {
            (Some(Ok(Some(unit))), _) => return Term::Constant(self.catalog.unit(unit).name.clone()),
            (Some(Ok(None)), _) if optional => return Term::List(Vec::new()),
            (Some(Err(error)), _) => error,
            (_, Some(name)) => partials::not_found(&self.catalog.tree, from, name),
            _ => {
                if !optional {
                    self.doubt_name(syntax, name);
                }
                let (name, link) = (
                    self.term(syntax, name, Demand::Data),
                    Operation::Link { from: from.clone(), usage, optional },
                );
                return self.apply(span, link, Demand::Maybe, name, Vec::new());
            }
        };
        self.failure(Mistake::MissingPartial, span, error)
    }

    /// Records every file that `name` may mean. If it is one literal, returns what that resolves to.
    fn note_links(
        &mut self,
        syntax: &Syntax,
        name: &Expr,
        usage: Usage,
        captured: bool,
    ) -> Option<Result<Option<UnitId>>> {
        let is_literal = syntax::literal(name).is_some();
        let conditional = self.nesting.conditional || !is_literal;
        let computed = !syntax::is_written_out(name);
        let mut note =
            |unit| self.links.push(Link { span: syntax.extent(name), unit, computed, captured, conditional });
        let mut last = None;
        for candidate in syntax::literal_names(name) {
            let file = partials::find(&self.catalog.tree, &self.unit.file, &candidate);
            let unit = file.map(|file| file.map(|file| self.catalog.unit_for(&file, usage).id));
            note(unit.as_ref().ok().copied().flatten());
            last = Some(unit);
        }
        if last.is_none() {
            note(None);
        }
        last.filter(|_| is_literal)
    }
}
