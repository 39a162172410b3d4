//! The tags that name another file. A literal name is resolved here, and any other at each render.

use std::ops::Range;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr as Ast, Spanned};

use super::loop_sets::Event;
use super::statements::Assigned;
use super::{Expr, ExprKind, Link, Lowering, MistakeKind, Need, Node, NodeKind, Reference, Target};
use crate::error::Error;
use crate::resolve::partials;
use crate::resolve::pattern::Pattern;
use crate::syntax::{self, Ending};

impl Lowering<'_> {
    /// Lowers the tag. On a line of its own it yields whole lines.
    pub(super) fn include(&mut self, tag: &Spanned<ast::Include>) {
        let ending = if self.syntax.is_on_tag_only_line(tag.span()) {
            Ending::WholeLines
        } else {
            Ending::Inline
        };
        let with_context = self.syntax.context_marker(tag.span()).unwrap_or(true);
        let reference = self.reference(
            &tag.name,
            ending,
            tag.ignore_missing,
            self.nesting.captured,
            with_context,
        );
        self.push(NodeKind::Include(reference), self.syntax.span(tag.span()));
    }

    /// Lowers the tag that names a parent template.
    pub(super) fn extends(&mut self, tag: &Spanned<ast::Extends>) {
        let span = self.syntax.span(tag.span());
        if self.nesting.in_function || self.nesting.captured {
            let error = Error::new("`extends` works only at the top level of a file");
            return self.fail(MistakeKind::MisplacedTag, span, error);
        }
        let reference = self.reference(&tag.name, self.unit.ending, false, false, true);
        let parent = self
            .links
            .last()
            .and_then(|link| link.unit)
            .map(|id| self.catalog.unit(id));
        if parent.is_some_and(|parent| parent.file.template().is_none()) && !self.is_jinja2 {
            let error = Error::new("only a template can be extended")
                .help("end the file's name in `.jinja`");
            self.fail(MistakeKind::Unsupported, reference.name.span.clone(), error);
        }
        self.has_extends = true;
        self.push(NodeKind::Extends(reference), span);
    }

    /// Lowers `import … as name` to an assignment.
    pub(super) fn import(&mut self, tag: &Spanned<ast::Import>) {
        let module = self.module(&tag.expr, tag.span());
        match &tag.name {
            Ast::Var(_) => self.assign(&tag.name, module, Assigned::ByImport),
            other => self.fail(
                MistakeKind::Syntax,
                self.syntax.extent(other),
                Error::new("syntax error: `as` needs a name"),
            ),
        }
    }

    /// Lowers `from … import a, b`.
    pub(super) fn import_names(&mut self, tag: &Spanned<ast::FromImport>) {
        let (module, mut imports) = (self.module(&tag.expr, tag.span()), Vec::new());
        for (name, alias) in &tag.names {
            if let (Ast::Var(name), Ast::Var(alias)) = (name, alias.as_ref().unwrap_or(name)) {
                imports.push((
                    self.catalog.name(name.id),
                    self.slot(alias.id, Assigned::ByImport),
                ));
            }
        }
        self.nodes
            .push(Node::set(Target::Imports(imports.into()), module));
    }

    fn module(&mut self, name: &Ast, tag: Span) -> Expr {
        let with_context = self.syntax.context_marker(tag).unwrap_or(!self.is_jinja2);
        let kind =
            ExprKind::Import(self.reference(name, Ending::Inline, false, true, with_context));
        Expr {
            kind,
            span: self.syntax.span(tag),
            need: Need::Anything,
        }
    }

    fn reference(
        &mut self,
        name: &Ast,
        ending: Ending,
        is_optional: bool,
        captured: bool,
        with_context: bool,
    ) -> Box<Reference> {
        let (links, refusal) = self.note_links(name, ending, is_optional, captured);
        let refusal = match syntax::literal(name) {
            Some(name) if self.links[links.start].unit.is_none() && !is_optional => refusal
                .or_else(|| {
                    Some(partials::not_found(
                        &self.catalog.tree,
                        &self.unit.file,
                        name,
                    ))
                }),
            literal => literal.and(refusal),
        };
        let name = match refusal {
            Some(error) => {
                self.mistake(MistakeKind::MissingPartial, self.syntax.extent(name), error)
            }
            None => self.expr(name, Need::Data),
        };
        if with_context {
            for link in &self.links[links.clone()] {
                self.log
                    .push(link.unit.map_or(Event::ReadAny, Event::RunFile));
            }
        }
        Box::new(Reference {
            name,
            links,
            ending,
            is_optional,
            scope: with_context.then_some(self.scopes.current),
        })
    }

    /// Records every file that `name` may mean. Returns those links, and why a name could not be looked up.
    pub(super) fn note_links(
        &mut self,
        name: &Ast,
        ending: Ending,
        is_optional: bool,
        captured: bool,
    ) -> (Range<usize>, Option<Error>) {
        let (first, is_literal) = (self.links.len(), syntax::literal(name).is_some());
        let is_choice = is_optional || matches!(name, Ast::List(_) | Ast::Tuple(_));
        let mut refusal = None;
        for pattern in Pattern::all_of(name) {
            let file = match pattern.end {
                None => partials::find(
                    &self.catalog.tree,
                    &self.unit.file,
                    &pattern.start,
                    is_choice,
                ),
                Some(_) => Ok(None),
            };
            let file = file.unwrap_or_else(|error| refusal.replace(error).and(None));
            self.links.push(Link {
                #[cfg(feature = "tools")]
                span: self.syntax.extent(name),
                unit: file.map(|file| self.catalog.unit_for(&file, ending).id),
                is_literal,
                is_choice,
                #[cfg(feature = "tools")]
                computed: pattern.end.is_some(),
                pattern: (!is_literal).then(|| Box::new(pattern)),
                captured,
                #[cfg(feature = "tools")]
                conditional: self.nesting.conditional || !is_literal,
            });
        }
        (first..self.links.len(), refusal)
    }
}
