//! The tags that name another file. A literal name is resolved here, and any other at each render.

use std::ops::Range;
use std::rc::Rc;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr as Ast, Spanned};

use super::loop_sets::Event;
use super::statements::Assigned;
use super::{
    Expr, ExprKind, Link, Lowering, MistakeKind, Need, Node, NodeKind, Parent, Reference, Target,
};
use crate::error::Error;
use crate::resolve::partials;
use crate::resolve::pattern::{self, Pattern};
use crate::syntax::{self, Ending};

/// What a template does with a file that it names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Include,
    /// `include … ignore missing`.
    IncludeIfFound,
    Extend,
    /// `import` and `render()`.
    Capture,
}

impl Lowering<'_> {
    /// Lowers the tag. On a line of its own it yields whole lines.
    pub(super) fn include(&mut self, tag: &Spanned<ast::Include>) {
        let ending = if self.syntax.is_on_tag_only_line(tag.span()) {
            Ending::WholeLines
        } else {
            Ending::Inline
        };
        let with_context = self.syntax.context_marker(tag.span()).unwrap_or(true);
        let usage = if tag.ignore_missing {
            Use::IncludeIfFound
        } else {
            Use::Include
        };
        let reference = self.reference(&tag.name, ending, usage, with_context);
        self.push(NodeKind::Include(reference), self.syntax.span(tag.span()));
    }

    /// Lowers the tag that names a parent template.
    pub(super) fn extends(&mut self, tag: &Spanned<ast::Extends>) {
        let span = self.syntax.span(tag.span());
        if self.nesting.in_function || self.nesting.captured {
            let error = Error::new("`extends` works only at the top level of a file");
            return self.fail(MistakeKind::MisplacedTag, span, error);
        }
        let reference = self.reference(&tag.name, self.unit.ending, Use::Extend, true);
        let link = reference.links.end - 1;
        let parent = self.links[link].unit.map(|id| self.catalog.unit(id));
        if parent.is_some_and(|parent| parent.file.template().is_none()) && !self.is_jinja2 {
            let error = Error::new("only a template can be extended")
                .help("end the file's name in `.jinja`");
            self.fail(MistakeKind::Unsupported, reference.name.span.clone(), error);
        }
        let is_certain = !self.nesting.conditional && self.links[link].is_literal;
        self.inheritance.parent = match parent {
            Some(parent) if is_certain => Parent::Literal(parent.id),
            _ => Parent::Unknown,
        };
        self.inheritance.link = link;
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
                Error::syntax("`as` needs a name"),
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
            ExprKind::Import(self.reference(name, Ending::Inline, Use::Capture, with_context));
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
        usage: Use,
        with_context: bool,
    ) -> Box<Reference> {
        let (links, refusal) = self.note_links(name, ending, usage);
        let is_optional = usage == Use::IncludeIfFound;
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
        self.links[links.start].is_mistake = refusal.is_some();
        let name = match refusal {
            Some(error) => {
                self.mistake(MistakeKind::MissingPartial, self.syntax.extent(name), error)
            }
            None => self.expr(name, Need::Data),
        };
        if with_context {
            for link in links.clone() {
                self.log.push(Event::RunFile(link));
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

    /// Records every file that `name` may mean. Returns those links, and why a name could not be
    /// looked up.
    pub(super) fn note_links(
        &mut self,
        name: &Ast,
        ending: Ending,
        usage: Use,
    ) -> (Range<usize>, Option<Error>) {
        let (first, is_literal) = (self.links.len(), syntax::literal(name).is_some());
        let is_choice = usage == Use::IncludeIfFound || pattern::is_list(name);
        let mut refusal = None;
        for pattern in Pattern::all_of(name) {
            let mut link = Link {
                #[cfg(feature = "tools")]
                span: self.syntax.extent(name),
                unit: None,
                written: pattern.end.is_none().then(|| pattern.start.as_str().into()),
                ending,
                is_parent: usage == Use::Extend,
                is_mistake: false,
                is_literal,
                is_choice,
                #[cfg(feature = "tools")]
                computed: pattern.end.is_some(),
                pattern: (!is_literal).then(|| Rc::new(pattern)),
                captured: usage == Use::Capture || self.nesting.captured,
                #[cfg(feature = "tools")]
                conditional: self.nesting.conditional || !is_literal,
            };
            if let Some(name) = &link.written {
                match link.find(&self.catalog.tree, &self.unit.file, name) {
                    Ok(file) => {
                        link.unit = file.map(|file| self.catalog.unit_for(&file, ending).id)
                    }
                    Err(error) => refusal = Some(error),
                }
            }
            self.links.push(link);
        }
        (first..self.links.len(), refusal)
    }
}
