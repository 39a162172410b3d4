//! Inputs that an override reads, and that the callers are not known to pass.
//!
//! The callers were written for the prompts without the overrides, so what those prompts read or
//! declare is taken to be what they pass.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::model::{Type, Types};
use super::scope::{Declared, Scope, is_size};
use super::verdict::meant;
use crate::analysis::analyze;
use crate::analysis::choices::{Chooser, under};
use crate::analysis::diagnostic::{Code, Diagnostic, Severity};
use crate::analysis::extent::Extent;
use crate::analysis::files::{is_entry, unit_of, winners};
use crate::analysis::infer::{Action, Inference, Site, infer};
use crate::analysis::nodes::{Edge, NodeId, Nodes, ROOT};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::lower::Unit;
use crate::resolve::language;
use crate::source::Source;
use crate::tree::File;

/// A finding for each input or field that is not passed, at the first place where it matters most.
/// `extent` must have every prompt that leads to an override.
pub fn unpassed_inputs(library: &Library, extent: Extent) -> Result<Vec<Diagnostic>> {
    if library.catalog.tree.overrides().next().is_none() {
        return Ok(Vec::new());
    }
    let mut search = Search {
        with_overrides: Chooser::new(library, true),
        without: Chooser::new(library.base(), true),
        types: Types::validated(),
        reached: FxHashSet::default(),
        found: Vec::new(),
    };
    analyze(library, || {
        for name in library.base().list() {
            if extent.has(name) {
                search.prompt(name);
            }
        }
        for file in library.catalog.tree.overrides() {
            if !is_entry(file) && !search.reached.contains(file) {
                search.unreached_partial(file);
            }
        }
        Ok(())
    })?;
    // Many prompts can lead to one place in a partial.
    let mut found = search.found;
    found.sort();
    found.dedup_by(|later, earlier| later.span == earlier.span);
    Ok(found)
}

struct Search<'a> {
    with_overrides: Chooser<'a>,
    without: Chooser<'a>,
    types: Types,
    /// The overrides that some prompt has led to.
    reached: FxHashSet<File>,
    found: Vec<Diagnostic>,
}

impl Search<'_> {
    /// Compares a name under each choice of variants in which it uses an override.
    fn prompt(&mut self, name: &str) {
        let (library, mut passed) = (self.with_overrides.library, None);
        for choice in self.with_overrides.for_name(name) {
            let view = library.choose(&choice);
            let view = view.as_deref().unwrap_or(library);
            let units = winners(view, name);
            let mut overrides = view.catalog.reachable(units.clone(), &|_| true);
            overrides.retain(|unit| unit.file.is_override());
            let Some(first) = overrides.first() else {
                continue;
            };
            self.reached
                .extend(overrides.iter().map(|unit| unit.file.clone()));
            let passed = &*passed.get_or_insert_with(|| self.passed_to(name));
            let comparison = Comparison {
                callers: format!("the callers of '{name}'{}", under(&choice)),
                read: &infer(&view.catalog, &units),
                passed,
                types: &self.types,
                first,
                is_certain: !passed.iter().any(|it| it.nodes.open),
            };
            comparison.below(ROOT, &mut self.found);
        }
    }

    /// What a name reads without the overrides, under each choice of variants.
    fn passed_to(&mut self, name: &str) -> Vec<Passed> {
        let (base, mut passed) = (self.without.library, Vec::new());
        for choice in self.without.for_name(name) {
            let view = base.choose(&choice);
            let view = view.as_deref().unwrap_or(base);
            let inference = infer(&view.catalog, &winners(view, name));
            passed.push(Passed::of(inference, &mut self.types));
        }
        passed
    }

    /// Inference does not follow a computed name, so a partial that no prompt has led to is
    /// compared with the one that it stands in for.
    fn unreached_partial(&mut self, file: &File) {
        let catalog = &self.with_overrides.library.catalog;
        let Some(original) = catalog.tree.original_of(file) else {
            return;
        };
        let first = unit_of(catalog, file);
        let inference = infer(catalog, &[unit_of(catalog, original)]);
        let comparison = Comparison {
            callers: format!("the users of '{}'", original.path),
            read: &infer(catalog, &[first]),
            passed: &[Passed::of(inference, &mut self.types)],
            types: &self.types,
            first,
            is_certain: false,
        };
        comparison.below(ROOT, &mut self.found);
    }
}

/// What the templates without the overrides read and declare, under one choice of variants.
struct Passed {
    nodes: Nodes,
    declared: Declared,
}

impl Passed {
    fn of(inference: Inference, types: &mut Types) -> Self {
        Self {
            declared: Declared::of(&inference.nodes, types),
            nodes: inference.nodes,
        }
    }

    /// Its own node for the value that `node` stands for in `other`.
    fn counterpart(&self, other: &Nodes, node: NodeId) -> Option<NodeId> {
        let Some((parent, edge)) = other.origin(node) else {
            return Some(ROOT);
        };
        let children = &self.nodes[self.counterpart(other, parent)?].children;
        // Neither an index nor a computed key shows which part it picks.
        let alike = match edge {
            Edge::Values => &Edge::Items,
            _ => &Edge::Values,
        };
        children.get(edge).or(children.get(alike)).copied()
    }

    fn scope<'a>(&'a self, nodes: &'a Nodes, types: &'a Types) -> Scope<'a> {
        Scope {
            types,
            nodes,
            inputs: &self.declared.inputs,
            whole: self.declared.whole.unwrap_or(Types::ANY),
        }
    }
}

/// Compares what the templates read with the overrides, and what they read without.
struct Comparison<'a> {
    /// How a message names the callers.
    callers: String,
    read: &'a Inference<'a>,
    passed: &'a [Passed],
    types: &'a Types,
    /// The override to point at where there is no better place.
    first: &'a Unit,
    /// Whether all that the templates without the overrides read is known.
    is_certain: bool,
}

impl Comparison<'_> {
    /// Adds the findings for the parts of a value, and for their parts in turn.
    fn below(&self, parent: NodeId, found: &mut Vec<Diagnostic>) {
        for (edge, &node) in &self.read.nodes[parent].children {
            match edge {
                Edge::Field(name) if is_always_there(parent, name) => {}
                Edge::Field(name) if !self.is_passed(parent, edge, node) => {
                    found.extend(self.unpassed(parent, name, node));
                }
                _ => {
                    found.extend(self.newly_needed(parent, node));
                    self.below(node, found);
                }
            }
        }
    }

    /// The nodes for the same value without the overrides, under each choice that reads it.
    fn counterparts(&self, node: NodeId) -> impl Iterator<Item = (&Nodes, NodeId)> {
        (self.passed.iter())
            .filter_map(move |it| Some((&it.nodes, it.counterpart(&self.read.nodes, node)?)))
    }

    fn is_passed(&self, parent: NodeId, edge: &Edge, node: NodeId) -> bool {
        let is_declared = |passed: &Passed| {
            let scope = passed.scope(&self.read.nodes, self.types);
            let is_typed = |member: &&Type| !matches!(member, Type::Any);
            scope.present(&[parent]).iter().all(is_typed) && !scope.along(parent, edge).is_empty()
        };
        self.counterparts(node).next().is_some() || self.passed.iter().any(is_declared)
    }

    fn unpassed(&self, parent: NodeId, name: &str, node: NodeId) -> Option<Diagnostic> {
        let (nodes, value) = (&self.read.nodes, &self.read.nodes[node]);
        let failing = self.reads(parent, name).find(|site| self.fails(site, node));
        let is_needed = match &value.declared {
            Some(declaration) if !declaration.is_required() => return None,
            Some(_) => true,
            None => failing.is_some() || (parent == ROOT && value.required),
        };
        let known = self.fields_of(parent);
        // Nothing shows what is in a value that is only printed or passed on, or in an opaque
        // schema.
        let has_opaque_schema = |it: &Passed| it.declared.whole == Some(Types::ANY);
        let is_opaque =
            (known.is_empty() && parent != ROOT) || self.passed.iter().any(has_opaque_schema);
        let path = nodes.path(node);
        let error = Error::new(format!("{} are not known to pass `{path}`", self.callers));
        let error = match meant(name, &known) {
            None if !is_needed => error.help("it will count as missing until they do"),
            None => error.help("remove it, or give it a fallback with `| default(…)`"),
            meant => error.suggesting(meant),
        };
        let (source, span) = self.place(failing.or(self.reads(parent, name).next()), node);
        let severity = Severity::error_if(is_needed && self.is_certain && !is_opaque);
        Diagnostic::new(severity, Code::UnpassedInput, &error.at(&source, span))
    }

    /// The warning for an input that callers could leave out so far, and that is now required.
    fn newly_needed(&self, parent: NodeId, node: NodeId) -> Option<Diagnostic> {
        let mut before = self.counterparts(node).peekable();
        before.peek()?;
        let was_optional = before.all(|(nodes, id)| nodes[id].guarded && !nodes[id].required);
        if parent != ROOT || !self.read.nodes[node].required || !was_optional {
            return None;
        }
        let name = self.read.nodes.path(node);
        let failing = self.reads(ROOT, &name).find(|site| self.fails(site, node));
        let (source, span) = self.place(failing, node);
        let error = Error::new(format!("{} may leave out `{name}`", self.callers))
            .help("guard it with `if`, or give it a fallback with `| default(…)`");
        Diagnostic::new(
            Severity::Warning,
            Code::UnpassedInput,
            &error.at(&source, span),
        )
    }

    fn fields_of(&self, node: NodeId) -> Vec<&str> {
        let read = self
            .counterparts(node)
            .flat_map(|(nodes, id)| nodes.fields(id));
        read.map(|(name, _)| name).collect()
    }

    fn reads(&self, parent: NodeId, field: &str) -> impl Iterator<Item = &Site<'_>> {
        self.read.sites.iter().filter(move |site| {
            matches!(&site.action, Action::Read { name, .. } if name == field)
                && site.nodes.contains(&parent)
        })
    }

    /// Whether a render can get to this read without the value, and then fails.
    fn fails(&self, site: &Site, node: NodeId) -> bool {
        let nodes = &self.read.nodes;
        let keeps_out = |&guard: &NodeId| {
            let is_passed = |(parent, edge)| self.is_passed(parent, edge, guard);
            guard == node || !nodes.origin(guard).is_none_or(is_passed)
        };
        matches!(site.action, Action::Read { is_needed, .. } if is_needed)
            && !site.guards.iter().any(keeps_out)
    }

    fn place(&self, site: Option<&Site>, node: NodeId) -> (Rc<Source>, Range<usize>) {
        let nodes = &self.read.nodes;
        let of_site = site.map(|site| (site.unit.source().clone(), site.span.clone()));
        let first_use = nodes[nodes.input_of(node)].first_use.clone();
        (of_site.or(first_use)).unwrap_or_else(|| (self.first.source().clone(), 0..0))
    }
}

/// Whether a field needs no passing: the language key, or the size of a value.
fn is_always_there(parent: NodeId, name: &str) -> bool {
    match parent {
        ROOT => language::INPUT_NAMES.contains(&name),
        _ => is_size(name),
    }
}
