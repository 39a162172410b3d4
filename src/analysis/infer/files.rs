//! From one file to another: includes, imports, `render()` and inheritance.

use std::ops::Range;

use super::arguments::Arguments;
use super::{Record, Routine, Symbol, Walker};
use crate::analysis::nodes::{Edge, NodeId, ROOT};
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
        let entered = self.frames.enter_file(unit, template, outside);
        let outer_may_not_extend = std::mem::take(&mut self.may_not_extend);
        let (mut declared, outer_schema) = (Vec::new(), self.schema);
        let (mut needed, ()) = self.branch(|this| {
            loop {
                this.declare_schema();
                declared.append(&mut this.declare_inputs());
                let file = Routine::File(&this.frames.unit().file.path);
                let body = &this.frames.template().body;
                if this.may_not_extend {
                    this.perhaps(|this| this.enter(file, body));
                } else {
                    this.enter(file, body);
                }
                if !this.frames.enter_parent() {
                    break;
                }
            }
        });
        // The child's declarations come first, and so are applied last.
        for (node, is_required) in declared.into_iter().rev() {
            if is_required {
                needed.insert(node);
            } else {
                needed.remove(&node);
            }
        }
        self.needed.extend(needed);
        let exports = self
            .frames
            .exports(entered)
            .into_iter()
            .map(|(name, value)| (name.text().to_owned(), value))
            .collect();
        self.frames.leave(entered);
        self.may_not_extend = outer_may_not_extend;
        self.schema = outer_schema;
        exports
    }

    /// A unit's template. If it has an error, any input may be in use behind it.
    fn template_of(&mut self, unit: &'a Unit) -> Option<&'a Template> {
        let template = unit.template(self.catalog).ok();
        self.nodes().open |= template.is_none();
        template
    }

    /// A file's schema covers what it includes, but says nothing of the inputs of a file that
    /// includes it.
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

    /// A declaration wins over what is inferred, unless a variable stands in for the input. Returns
    /// the node of each, and whether it is required.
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

    /// Stops at a file that includes itself. The next round would work on the variables that were
    /// bound since the file was first entered, so their values are marked as recursive.
    fn stop_recursion(&mut self, unit: &Unit) {
        let entered = self
            .active
            .iter()
            .find(|&&(active, _)| active == Routine::File(&unit.file.path));
        let since = entered
            .map_or(0, |&(_, scopes)| scopes)
            .min(self.bound.len().saturating_sub(1));
        for node in self.bound[since..].concat() {
            self.mark_recursive(node);
        }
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
            exports = if link.is_literal {
                self.file(unit, outside)
            } else {
                self.perhaps(|this| this.file(unit, outside))
            };
        }
        exports
    }

    /// Walks the files that an `include` may reach.
    pub(super) fn include(&mut self, reference: &'a Reference) {
        self.expression(&reference.name);
        self.each_file(&reference.links, &|this| {
            this.frames.around(reference.scope)
        });
    }

    /// Walks the files that an `import` may reach, and returns the module.
    pub(super) fn import(&mut self, reference: &'a Reference) -> Symbol {
        self.expression(&reference.name);
        let outside = |this: &Self| this.frames.copy_around(reference.scope).0;
        Symbol::record(self.each_file(&reference.links, &outside))
    }

    /// Walks the files that a `render()` may reach, with its arguments as their variables.
    pub(super) fn render_call(&mut self, links: &Range<usize>, arguments: &Arguments) {
        if let Some(name) = arguments.positional.first() {
            self.consume(name);
        }
        let mut given = Fields::default();
        match arguments.positional.get(1) {
            None if !arguments.spread => {}
            Some(Symbol::Record(fields)) => {
                for (name, value) in fields.borrow().iter() {
                    given.insert(name.as_str().into(), value.clone());
                }
            }
            // Any of its variables may be an argument.
            _ => {
                self.nodes().open = true;
                return;
            }
        }
        for &(name, ref value) in &arguments.named {
            given.insert(name.into(), value.clone());
        }
        // The file sees no other variables, so only these can lead a recursion on. The scopes that
        // are open now are put aside, and so are the counts of them.
        let values = given.iter().flat_map(|(_, value)| value.nodes()).collect();
        let outer_scopes = std::mem::replace(&mut self.bound, vec![values]);
        let outer_active = self.active.clone();
        for (_, scopes) in &mut self.active {
            *scopes = 0;
        }
        self.each_file(links, &|this| this.frames.with_arguments(given.clone()));
        (self.bound, self.active) = (outer_scopes, outer_active);
    }

    /// An `extends`. Of several files that it may name, only the first is followed.
    pub(super) fn extend(&mut self, reference: &'a Reference) {
        self.expression(&reference.name);
        let links = self.links(&reference.links);
        self.may_not_extend |= links.iter().any(|link| link.conditional);
        self.nodes().open |= links.len() > 1 || self.frames.has_parent();
        if let Some(unit) = links
            .iter()
            .find_map(|link| Some(self.catalog.unit(link.unit?)))
            && let Some(template) = self.template_of(unit)
            && !self.frames.has_parent()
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
