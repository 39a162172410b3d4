//! From one file to another: includes, imports, `render()` and inheritance.

use std::ops::Range;

use super::filters::Arguments;
use super::{Record, Routine, Symbol, Walker};
use crate::analysis::shape::{Edge, NodeId, ROOT};
use crate::frames::{Entered, Outside};
use crate::header::Declaration;
use crate::lower::{Block, BlockCall, Link, Reference, ScopeId, Template, Unit};
use crate::value::Fields;

impl<'a> Walker<'a> {
    /// Walks a file, with those that it extends, and returns what it exports.
    pub(super) fn file(&mut self, unit: &'a Unit, outside: Outside<Symbol>) -> Record {
        let Some(template) = self.template_of(unit) else {
            return Record::default();
        };
        if self.is_recursion(Routine::File(&unit.file.path)) {
            self.stop_recursion(unit);
            return Record::default();
        }
        let (entered, outer) = (
            self.frames.enter_file(unit, template, outside),
            std::mem::take(&mut self.may_not_extend),
        );
        let (mut declared, outer_schema) = (Vec::new(), self.schema);
        let (mut needed, ()) = self.branch(|this| {
            loop {
                this.declare_schema();
                declared.append(&mut this.declare_inputs());
                let file = Routine::File(&this.frames.unit().file.path);
                let body = &this.frames.template().body;
                match this.may_not_extend {
                    true => this.guarded(None, |this| this.enter(file, body)),
                    false => this.enter(file, body),
                }
                if !this.frames.enter_parent() {
                    break;
                }
            }
        });
        // The child's declarations come first, and so are applied last.
        for (node, is_required) in declared.into_iter().rev() {
            if is_required {
                needed.insert(node)
            } else {
                needed.remove(&node)
            };
        }
        self.needed.extend(needed);
        let exports = self
            .frames
            .exports(entered)
            .into_iter()
            .map(|(name, value)| (name.text().to_owned(), value))
            .collect();
        self.frames.leave(entered);
        self.may_not_extend = outer;
        self.schema = outer_schema;
        exports
    }

    /// Behind a file with an error, any input may be in use.
    fn template_of(&mut self, unit: &'a Unit) -> Option<&'a Template> {
        let template = unit.template(self.catalog).ok();
        self.nodes().open |= template.is_none();
        template
    }

    /// A file's schema covers what it includes, but says nothing of the inputs of a file that includes it.
    fn declare_schema(&mut self) {
        let Some(schema) = &self.frames.template().header.schema else {
            return;
        };
        self.schema = Some(schema);
        if self.active.is_empty() {
            self.nodes()[ROOT]
                .declared
                .get_or_insert_with(|| Declaration {
                    schema: Some(schema.clone()),
                    ..Declaration::default()
                });
        }
    }

    /// A declaration wins over what is inferred, unless a variable stands in for the input. Returns the node of each,
    /// and whether it is required.
    fn declare_inputs(&mut self) -> Vec<(NodeId, bool)> {
        let (template, mut declared) = (self.frames.template(), Vec::new());
        for (input, binding) in template.header.inputs.iter().zip(&template.declared) {
            if self
                .frames
                .search(None, &binding.name, false, &mut |_| true)
            {
                continue;
            }
            let node = self.nodes().child(ROOT, Edge::Field(input.name.clone()));
            let is_required = input.declaration.is_required() && !binding.name.is_global;
            self.nodes()[node].guarded |= !is_required;
            self.nodes()[node].declared = Some(input.declaration.clone());
            declared.push((node, is_required));
        }
        declared
    }

    /// The variables that were bound since the file was first entered are what the next round would work on.
    fn stop_recursion(&mut self, unit: &Unit) {
        let entered = self
            .active
            .iter()
            .find(|&&(active, _)| active == Routine::File(&unit.file.path));
        let since = entered
            .map_or(0, |&(_, scopes)| scopes)
            .min(self.bound.len().saturating_sub(1));
        self.bound[since..]
            .concat()
            .into_iter()
            .for_each(|node| self.mark_recursive(node));
    }

    /// The current file's links in this range. Behind a computed name, any input may be in use.
    fn links(&mut self, range: &Range<usize>) -> &'a [Link] {
        let links = &self.frames.template().links[range.clone()];
        self.nodes().open |= links.iter().any(|link| link.computed);
        links
    }

    /// Walks each file that a name may mean, and returns what the last one exports.
    fn each_file(
        &mut self,
        links: &Range<usize>,
        outside: &dyn Fn(&Self) -> Outside<Symbol>,
    ) -> Record {
        let mut exports = Record::default();
        for link in self.links(links) {
            let Some(unit) = link.unit.map(|id| self.catalog.unit(id)) else {
                continue;
            };
            let outside = outside(self);
            exports = match link.is_literal {
                true => self.file(unit, outside),
                false => self.guarded(None, |this| this.file(unit, outside)),
            };
        }
        exports
    }

    /// An `include`, or with `is_import` an `import`.
    pub(super) fn follow(&mut self, reference: &'a Reference, is_import: bool) -> Record {
        self.expression(&reference.name);
        self.each_file(&reference.links, &|this| match is_import {
            true => this.frames.copy_around(reference.scope).0,
            false => this.frames.around(reference.scope),
        })
    }

    /// Walks the files that a `render()` may reach, with its arguments as their variables.
    pub(super) fn render_call(&mut self, links: &Range<usize>, arguments: &Arguments) {
        arguments
            .positional
            .iter()
            .take(1)
            .for_each(|name| self.consume(name));
        let mut given = Fields::default();
        match arguments.positional.get(1) {
            None if !arguments.spread => {}
            Some(Symbol::Record(fields)) => {
                for (name, value) in fields.borrow().iter() {
                    given.insert(name.as_str().into(), value.clone());
                }
            }
            // Any of its variables may be an argument.
            _ => return self.nodes().open = true,
        }
        for &(name, ref value) in &arguments.named {
            given.insert(name.into(), value.clone());
        }
        // It sees no other variables, so only these can lead a recursion on.
        let outer = std::mem::replace(
            &mut self.bound,
            vec![
                given
                    .iter()
                    .map(|(_, value)| value)
                    .flat_map(Symbol::nodes)
                    .collect(),
            ],
        );
        let outer_active: Vec<_> = self
            .active
            .iter_mut()
            .map(|(_, scopes)| std::mem::take(scopes))
            .collect();
        self.each_file(links, &|this| this.frames.with_arguments(given.clone()));
        self.active
            .iter_mut()
            .zip(outer_active)
            .for_each(|((_, scopes), before)| *scopes = before);
        self.bound = outer;
    }

    /// Of several files that may be extended, only the first is followed.
    pub(super) fn extend(&mut self, reference: &'a Reference) {
        self.expression(&reference.name);
        let links = self.links(&reference.links);
        self.may_not_extend |= links.iter().any(|link| link.conditional);
        self.nodes().open |= links.len() > 1 || self.frames.has_parent();
        if let Some(unit) = links
            .iter()
            .find_map(|link| link.unit)
            .map(|id| self.catalog.unit(id))
            && let Some(template) = self.template_of(unit).filter(|_| !self.frames.has_parent())
        {
            self.frames.extend(unit, template);
        }
    }

    /// Walks the definition of a block that wins.
    pub(super) fn block(&mut self, call: &BlockCall) {
        let entered = self.frames.enter_block(&call.name, call.scope);
        self.enter_block(entered);
    }

    /// Walks the definition that the current block overrides.
    pub(super) fn super_block(&mut self, scope: Option<ScopeId>) {
        let entered = self.frames.enter_super(scope);
        self.enter_block(entered);
    }

    fn enter_block(&mut self, entered: Option<(&'a Block, Entered)>) {
        let Some((block, entered)) = entered else {
            return;
        };
        if !self.is_recursion(Routine::Body(&block.body)) {
            self.enter(Routine::Body(&block.body), &block.body);
        }
        self.frames.leave(entered);
    }
}
