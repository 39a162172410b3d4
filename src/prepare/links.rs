//! The tags that name another file. A literal name is resolved here, and any other at each render.

use std::ops::Range;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr, Spanned};

use super::{Demand, Mistake, Operation, UnitId, Usage, Writer};
use crate::error::Result;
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
        self.write("{% with %}");
        let start = self.open_link("include");
        self.link(syntax, &tag.name, usage, tag.ignore_missing, self.nesting.captured);
        self.close_link(start, syntax.span(tag.span()));
        self.write("{% endwith %}");
    }

    pub(super) fn extends(&mut self, syntax: &Syntax, tag: &Spanned<ast::Extends>) {
        let start = self.open_link("extends");
        self.link(
            syntax,
            &tag.name,
            Usage { is_entry: false, ..self.unit.usage },
            false,
            self.nesting.captured,
        );
        self.close_link(start, syntax.span(tag.span()));
    }

    pub(super) fn import(&mut self, syntax: &Syntax, tag: &Spanned<ast::Import>) {
        let start = self.open_link("import");
        self.link(syntax, &tag.expr, self.usage_of_import(syntax, tag.span()), false, true);
        self.write(" as ");
        match &tag.name {
            Expr::Var(_) => self.target(syntax, &tag.name),
            _ => self.write(")"),
        }
        self.close_link(start, syntax.span(tag.span()));
        self.keep_exports(syntax, &tag.name);
    }

    pub(super) fn import_names(&mut self, syntax: &Syntax, tag: &Spanned<ast::FromImport>) {
        let start = self.open_link("from");
        self.link(syntax, &tag.expr, self.usage_of_import(syntax, tag.span()), false, true);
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
            self.write(&format!("{{% set {0} = {0}", variable.id));
            self.operator("exports", syntax.extent(imported), Demand::Maybe, &mut |_| {});
            self.write(" %}");
        }
    }

    /// The unit for `render(name)`, if the name is a literal that has a file.
    pub(super) fn link_render(&mut self, syntax: &Syntax, name: &Expr, usage: Usage) -> Option<UnitId> {
        self.note_links(syntax, name, usage, true)?.ok()?
    }

    fn usage_of_import(&self, syntax: &Syntax, tag: Span) -> Usage {
        self.usage_of(syntax, tag, !self.catalog.options.dialect.is_jinja2())
    }

    fn usage_of(&self, syntax: &Syntax, tag: Span, context_by_default: bool) -> Usage {
        let with_context = syntax.context_marker(tag).unwrap_or(context_by_default);
        Usage { sees_inputs: self.unit.usage.sees_inputs && with_context, ..Usage::INLINE }
    }

    fn open_link(&mut self, keyword: &str) -> usize {
        self.write("{% ");
        let start = self.code.position();
        self.write(keyword);
        self.write(" ");
        start
    }

    fn close_link(&mut self, start: usize, span: Range<usize>) {
        self.code.map(start, span);
        self.write(" %}");
    }

    /// Writes an expression that gives the name of the unit that `name` means.
    fn link(&mut self, syntax: &Syntax, name: &Expr, usage: Usage, optional: bool, captured: bool) {
        let (span, from) = (syntax.extent(name), &self.unit.file);
        let error = match (self.note_links(syntax, name, usage, captured), syntax::literal(name)) {
            (Some(Ok(Some(unit))), _) => return self.code.constant(&self.catalog.unit(unit).name),
            (Some(Ok(None)), _) if optional => return self.write("[]"),
            (Some(Err(error)), _) => error,
            (_, Some(name)) => partials::not_found(&self.catalog.tree, from, name),
            _ => {
                self.operand(syntax, name, Demand::Data);
                return self.apply(
                    span,
                    Operation::Link { from: from.clone(), usage, optional },
                    Demand::Maybe,
                );
            }
        };
        self.write("none");
        self.apply(
            span.clone(),
            Operation::Fail(Mistake::MissingPartial, error.at(self.source, span)),
            Demand::Maybe,
        );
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
