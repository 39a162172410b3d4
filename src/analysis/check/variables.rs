//! What a file's variables are certain to hold.
//!
//! A variable is known only if the file binds its name once, by any means.

use rustc_hash::FxHashMap;

use crate::analysis::visit::{Part, parts, parts_of};
use crate::header::Declaration;
use crate::lower::{
    Callee, Catalog, Expr, ExprKind, Macro, Name, NodeKind, Parent, Scope, Target, Template,
    Variable,
};

/// Where a variable's value comes from.
#[derive(Clone, Copy)]
enum Definition<'a> {
    Declared(&'a Declaration),
    /// A `set`, a `macro` or an `import … as`.
    Value(&'a Expr),
    /// `from … import`: the module, and the name in it.
    Imported(&'a Expr, &'a Name),
}

/// The known variables of one file.
pub struct Variables<'a> {
    catalog: &'a Catalog,
    pub template: &'a Template,
    definitions: FxHashMap<&'a str, Definition<'a>>,
}

impl<'a> Variables<'a> {
    /// Finds the declared inputs, and what the file's top level sets with no condition.
    pub fn of(catalog: &'a Catalog, template: &'a Template) -> Self {
        let mut by_slot = FxHashMap::default();
        for (input, binding) in template.header.inputs.iter().zip(&template.declared) {
            by_slot.insert(binding.slot, Definition::Declared(&input.declaration));
        }
        for node in &template.body.nodes {
            by_slot.extend(assigned(&node.kind));
        }
        // A slot of another frame may have the same number, which only leaves one more variable
        // unknown.
        let mut writes = FxHashMap::<usize, usize>::default();
        for part in parts_of(&template.body) {
            if let Part::Node(node) = part {
                for (slot, _) in assigned(&node.kind) {
                    *writes.entry(slot).or_default() += 1;
                }
            }
        }
        let mut scopes = FxHashMap::<&str, usize>::default();
        for binding in template.scopes.iter().flat_map(|scope| &scope.bindings) {
            *scopes.entry(binding.name.text()).or_default() += 1;
        }
        let outermost = template.scopes[..=Scope::TOP]
            .iter()
            .flat_map(|scope| &scope.bindings);
        let definitions = outermost
            .filter(|binding| scopes[binding.name.text()] == 1)
            .filter_map(|binding| {
                let definition = *by_slot.get(&binding.slot)?;
                let is_declared = matches!(definition, Definition::Declared(_));
                (is_declared || writes[&binding.slot] == 1)
                    .then_some((binding.name.text(), definition))
            })
            .collect();
        Self {
            catalog,
            template,
            definitions,
        }
    }

    /// Every expression of the file.
    pub fn expressions(&self) -> impl Iterator<Item = &'a Expr> {
        parts(self.template).filter_map(Part::expr)
    }

    /// Where a variable's value comes from, if that is certain.
    fn definition(&self, variable: &Variable) -> Option<Definition<'a>> {
        self.definitions.get(variable.name.text()).copied()
    }

    /// The declaration of the input that `expr` is, if it is one.
    pub fn declaration(&self, expr: &Expr) -> Option<&'a Declaration> {
        if let ExprKind::Variable(variable) = &expr.kind
            && let Definition::Declared(declaration) = self.definition(variable)?
        {
            return Some(declaration);
        }
        None
    }

    /// The expression that a variable was set to, or else `expr` itself.
    pub fn value(&self, expr: &'a Expr) -> &'a Expr {
        match &expr.kind {
            ExprKind::Variable(variable)
                if let Some(Definition::Value(value)) = self.definition(variable)
                    && value.span.end <= expr.span.start =>
            {
                value
            }
            _ => expr,
        }
    }

    /// The file that an import names by a literal, unless it extends another, whose variables it
    /// would export too.
    pub fn module(&self, import: &Expr) -> Option<&'a Template> {
        let ExprKind::Import(reference) = &import.kind else {
            return None;
        };
        let link = self.template.links.get(reference.links.start)?;
        let unit = self.catalog.unit(link.unit.filter(|_| link.is_literal)?);
        let module = unit.template(self.catalog).ok()?;
        (module.inheritance.parent == Parent::None).then_some(module)
    }

    /// The macro that is called, in this file or an imported one.
    pub fn called_macro(&self, callee: &'a Callee) -> Option<&'a Macro> {
        let exported = |import, name: &Name| {
            let module = Self::of(self.catalog, self.module(import)?);
            module.definitions.get(name.text()).copied()
        };
        let definition = match callee {
            Callee::Named(variable, ..) => match self.definition(variable)? {
                Definition::Imported(import, name) => exported(import, name)?,
                own => own,
            },
            Callee::Method(object, name, _) => exported(self.value(object), name)?,
            _ => return None,
        };
        match definition {
            Definition::Value(Expr {
                kind: ExprKind::Macro(definition),
                ..
            }) => Some(definition),
            _ => None,
        }
    }
}

/// The slots that a statement stores a value in.
fn assigned(statement: &NodeKind) -> Vec<(usize, Definition<'_>)> {
    match statement {
        NodeKind::Set(assignment) => match &**assignment {
            (Target::Slot(slot), value) => vec![(*slot, Definition::Value(value))],
            (Target::Imports(names), module) => names
                .iter()
                .map(|(name, slot)| (*slot, Definition::Imported(module, name)))
                .collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
