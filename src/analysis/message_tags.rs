//! The message tags and the `priority` tags that a file can reach.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::visit::{Part, parts_of};
use crate::lower::{Body, Callee, Catalog, ExprKind, Name, Node, NodeKind, Parent, Template, Unit};
use crate::syntax::MessageTag;

/// A file and those that it is certain to extend, the child first.
type Chain<'a> = [(&'a Unit, &'a Template)];

/// The message tags in these units, and in those that they print directly.
pub fn message_tags<'a>(
    catalog: &'a Catalog,
    units: Vec<&'a Unit>,
) -> Vec<(MessageTag, &'a Unit, Range<usize>)> {
    let tag = |(unit, node): (&'a Unit, &Node)| match node.kind {
        NodeKind::Message(tag, _) => Some((tag, unit, node.span.clone())),
        _ => None,
    };
    let nodes = printed_nodes(catalog, units);
    nodes.into_iter().filter_map(tag).collect()
}

/// The keywords of the tags that cannot be captured, in these units and those that they print.
pub fn marking_tags<'a>(
    catalog: &'a Catalog,
    units: Vec<&'a Unit>,
) -> Vec<(&'static str, &'a Unit, Range<usize>)> {
    let tag = |(unit, node): (&'a Unit, &Node)| match node.kind {
        NodeKind::Message(tag, _) => Some((tag.keyword(), unit, node.span.clone())),
        NodeKind::Priority(_) => Some(("priority", unit, node.span.clone())),
        _ => None,
    };
    let nodes = printed_nodes(catalog, units);
    nodes.into_iter().filter_map(tag).collect()
}

/// The statements of these units, and of those that they print directly. A block that a child
/// replaces is left out.
fn printed_nodes<'a>(catalog: &'a Catalog, mut units: Vec<&'a Unit>) -> Vec<(&'a Unit, &'a Node)> {
    let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(unit) = units.pop() {
        if !seen.insert(unit.id) {
            continue;
        }
        let chain = chain(catalog, unit);
        for (level, body) in printed_bodies(&chain) {
            let (unit, template) = chain[level];
            for part in parts_of(body) {
                let Part::Node(node) = part else { continue };
                nodes.push((unit, node));
                match &node.kind {
                    NodeKind::Extends(_) if template.inheritance.parent != Parent::Unknown => {}
                    NodeKind::Include(reference) | NodeKind::Extends(reference) => {
                        let links = &template.links[reference.links.clone()];
                        let printed = links.iter().filter(|link| !link.captured);
                        units.extend(printed.filter_map(|link| Some(catalog.unit(link.unit?))));
                    }
                    _ => {}
                }
            }
        }
    }
    nodes
}

/// A cycle or a file with an error ends the chain.
fn chain<'a>(catalog: &'a Catalog, unit: &'a Unit) -> Vec<(&'a Unit, &'a Template)> {
    let (mut chain, mut seen, mut next) = (Vec::new(), FxHashSet::default(), Some(unit));
    while let Some(unit) = next.filter(|unit| seen.insert(unit.id))
        && let Ok(template) = unit.template(catalog)
    {
        chain.push((unit, template));
        next = match template.inheritance.parent {
            Parent::Literal(id) => Some(catalog.unit(id)),
            Parent::None | Parent::Unknown => None,
        };
    }
    chain
}

/// Each file's own body, and the definitions of blocks that win or that `super()` reaches, with
/// their place in `chain`.
fn printed_bodies<'a>(chain: &Chain<'a>) -> Vec<(usize, &'a Body)> {
    let definition = |name: &'a Name, from: usize| {
        (from..chain.len()).find_map(|level| {
            let (_, template) = chain[level];
            let block = template.blocks.iter().find(|it| it.name.id == name.id)?;
            Some((level, &block.body, Some(name)))
        })
    };
    let mut pending: Vec<_> = (0..chain.len())
        .map(|level| (level, &chain[level].1.body, None))
        .collect();
    let (mut bodies, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some((level, body, block)) = pending.pop() {
        if !seen.insert(std::ptr::from_ref(body)) {
            continue;
        }
        bodies.push((level, body));
        pending.extend(parts_of(body).filter_map(|part| match part {
            Part::Node(node) => match &node.kind {
                NodeKind::Block(call) => definition(&call.name, 0),
                _ => None,
            },
            Part::Expr(expr) => match &expr.kind {
                ExprKind::Call(call) => match &call.callee {
                    Callee::Block(call) => definition(&call.name, 0),
                    Callee::Super(_) => definition(block?, level + 1),
                    _ => None,
                },
                _ => None,
            },
        }));
    }
    bodies
}
