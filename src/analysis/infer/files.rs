//! From one file to another: includes, imports, `render()` and inheritance.

use std::rc::Rc;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr, Spanned, Stmt};

use super::filters::Arguments;
use super::{Blocks, Scope, Symbol, Template, Walker};
use crate::analysis::shape::{Edge, ROOT};
use crate::analysis::unit_of;
use crate::header::Input;
use crate::resolve::partials;
use crate::syntax::{self, Ending, Syntax};
use crate::tree::File;

/// The variable that says which block is being walked, for `super()`. No template can spell its name.
const CURRENT_BLOCK: &str = "<block>";

impl<'a> Walker<'a, '_, '_> {
    /// Walks a file in the current scope, with the files that it extends.
    pub(super) fn render_file(&mut self, file: &File) {
        let (mut chain, mut declared) = (Vec::<Template>::new(), Vec::new());
        let mut next = Some(file.clone());
        while let Some(file) = next.take().filter(|file| !chain.iter().any(|seen| seen.source.file == *file))
        {
            let Some(template) = self.parse(&file, &mut declared) else { break };
            if self.is_recursion(template.statements) {
                return self.stop_recursion(template);
            }
            chain.push(template);
            next = self.parent_of(template);
        }
        let mut blocks = Blocks::default();
        chain.iter().for_each(|&template| collect_blocks(template, template.statements, &mut blocks));
        let declared: Vec<_> = declared.into_iter().filter_map(|input| self.declare(input)).collect();

        let (mut needs, ()) = self.branch(|this| {
            for (index, &template) in chain.iter().enumerate() {
                // Only the base's blocks are printed where they stand.
                this.blocks.push(if index + 1 == chain.len() { blocks.clone() } else { Blocks::default() });
                this.enter(template, template.statements);
                this.blocks.pop();
            }
        });
        for (node, is_required) in declared {
            if is_required {
                needs.insert(node)
            } else {
                needs.remove(&node)
            };
        }
        self.needs.extend(needs);
    }

    /// A declaration wins over what is inferred, unless a variable stands in for the input.
    fn declare(&mut self, input: Input) -> Option<(usize, bool)> {
        if self.variable(&input.name).is_some() {
            return None;
        }
        let node = self.nodes().child(ROOT, Edge::Field(input.name.clone()));
        let is_required = input.is_required() && !self.catalog.options.globals.contains(&input.name);
        self.nodes()[node].guarded |= !is_required;
        self.nodes()[node].declared = Some(input);
        Some((node, is_required))
    }

    fn parse(&mut self, file: &File, declared: &mut Vec<Input>) -> Option<Template<'a>> {
        let (unit, dialect) = (unit_of(self.catalog, file), self.catalog.options.dialect);
        if file.template().is_none() && !dialect.is_jinja2() {
            return None;
        }
        let Ok(prepared) = unit.prepared(self.catalog) else {
            self.nodes().open = true;
            return None;
        };
        declared.extend(prepared.header.inputs.iter().cloned());
        *self.parsed.entry(file.clone()).or_insert_with(|| {
            let source = &*self.arenas.sources.alloc(prepared.source.clone());
            let syntax = &*self
                .arenas
                .syntaxes
                .alloc(Syntax::scan(source, prepared.header.body_start, Ending::Inline, dialect).ok()?);
            Some(Template { source, syntax, statements: self.arenas.trees.alloc(syntax.parse().ok()?) })
        })
    }

    fn parent_of(&mut self, template: Template<'a>) -> Option<File> {
        let [Stmt::Template(root)] = template.statements else { return None };
        let name = root.children.iter().find_map(|statement| match statement {
            Stmt::Extends(tag) => Some(&tag.name),
            _ => None,
        })?;
        self.files_for(template, name).into_iter().next()
    }

    /// The variables that were bound since the file was first entered are what the next round would work on.
    fn stop_recursion(&mut self, template: Template<'a>) {
        let entered = self.active.iter().find(|&&(active, _)| active == template.statements.as_ptr());
        let since = entered.map_or(0, |&(_, scopes)| scopes).min(self.scopes.len().saturating_sub(1));
        let nodes: Vec<_> =
            self.scopes[since..].iter().flat_map(Scope::values).flat_map(Symbol::nodes).collect();
        nodes.into_iter().for_each(|node| self.mark_recursive(node));
    }

    /// The files that a name may mean.
    fn files_for(&mut self, template: Template<'a>, name: &'a Expr<'a>) -> Vec<File> {
        self.data(template, name);
        self.nodes().open |= !syntax::is_written_out(name);
        let find =
            |name: &String| partials::find(&self.catalog.tree, &template.source.file, name).ok().flatten();
        syntax::literal_names(name).iter().filter_map(find).collect()
    }

    /// Walks each file that a name may mean, in a scope of its own, and returns the last one's variables.
    fn follow(
        &mut self,
        template: Template<'a>,
        files: &[File],
        name: &Expr,
        tag: Option<Span>,
        with_context: bool,
    ) -> Scope {
        let with_context = tag.and_then(|tag| template.syntax.context_marker(tag)).unwrap_or(with_context);
        let outer = (!with_context)
            .then(|| (std::mem::take(&mut self.scopes), std::mem::replace(&mut self.sees_inputs, false)));
        let mut variables = Scope::default();
        for file in files {
            self.scopes.push(Scope::default());
            match syntax::literal(name) {
                Some(_) => self.render_file(file),
                None => self.guarded(None, |this| this.render_file(file)),
            }
            variables = self.scopes.pop().unwrap_or_default();
        }
        if let Some(outer) = outer {
            (self.scopes, self.sees_inputs) = outer;
        }
        variables
    }

    pub(super) fn include(&mut self, template: Template<'a>, tag: &'a Spanned<ast::Include<'a>>) {
        let files = self.files_for(template, &tag.name);
        self.follow(template, &files, &tag.name, Some(tag.span()), true);
    }

    pub(super) fn import(&mut self, template: Template<'a>, name: &'a Expr<'a>, tag: Span) -> Symbol {
        let (files, first_macro) = (self.files_for(template, name), self.macros.len());
        let exported =
            self.follow(template, &files, name, Some(tag), !self.catalog.options.dialect.is_jinja2());
        let around = self.scopes.iter().flatten().chain(&exported);
        let module: Rc<Scope> = Rc::new(around.map(|(name, value)| (name.clone(), value.clone())).collect());
        for definition in &mut self.macros[first_macro..] {
            definition.module.get_or_insert(module.clone());
        }
        Symbol::record(exported)
    }

    pub(super) fn render_call(
        &mut self,
        template: Template<'a>,
        call: &'a ast::Call<'a>,
        arguments: &Arguments,
    ) {
        let Some(name) = call.args.first().map(syntax::argument_value) else { return };
        let files = self.files_for(template, name);
        let mut scope = match arguments.positional.get(1) {
            None if !arguments.spread => Scope::default(),
            Some(Symbol::Record(fields)) => fields.borrow().clone(),
            // Any of its variables may be an argument.
            _ => return self.nodes().open = true,
        };
        scope.extend(arguments.named.iter().map(|(name, value)| (name.to_string(), value.clone())));
        let outer = std::mem::replace(&mut self.scopes, vec![scope]);
        let outer_active: Vec<_> = self.active.iter_mut().map(|(_, scopes)| std::mem::take(scopes)).collect();
        self.follow(template, &files, name, None, true);
        self.active.iter_mut().zip(outer_active).for_each(|((_, scopes), before)| *scopes = before);
        self.scopes = outer;
    }

    /// Walks the body that a block has `level` steps up from the child.
    pub(super) fn block(&mut self, name: &str, level: usize) {
        let body = self.blocks.last().and_then(|blocks| blocks.get(name)?.get(level)).copied();
        let Some((template, body)) = body.filter(|&(_, body)| !self.is_recursion(body)) else { return };
        let current = Symbol::Tuple([Symbol::Constant(name.into()), Symbol::Constant(level.into())].into());
        self.scoped(Scope::from_iter([(CURRENT_BLOCK.to_owned(), current)]), |this| {
            this.enter(template, body)
        });
    }

    pub(super) fn parent_block(&mut self) {
        if let Some(Symbol::Tuple(current)) = self.variable(CURRENT_BLOCK).cloned()
            && let [name, Symbol::Constant(level)] = &*current
        {
            self.block(name.text().unwrap_or_default(), level.as_usize().unwrap_or(0) + 1);
        }
    }
}

fn collect_blocks<'a>(template: Template<'a>, statements: &'a [Stmt<'a>], blocks: &mut Blocks<'a>) {
    for statement in statements {
        let bodies: [&[Stmt]; 2] = match statement {
            Stmt::Template(root) => [&root.children, &[]],
            Stmt::IfCond(condition) => [&condition.true_body, &condition.false_body],
            Stmt::ForLoop(each) => [&each.body, &each.else_body],
            Stmt::WithBlock(with) => [&with.body, &[]],
            Stmt::SetBlock(set) => [&set.body, &[]],
            Stmt::FilterBlock(filter) => [&filter.body, &[]],
            Stmt::Block(block) => {
                blocks.entry(block.name).or_default().push((template, &block.body));
                [&block.body, &[]]
            }
            _ => continue,
        };
        bodies.into_iter().for_each(|body| collect_blocks(template, body, blocks));
    }
}
