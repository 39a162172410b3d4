//! Going through every statement and expression of a lowered template.

use crate::lower::{ArgumentList, Body, Callee, Expr, ExprKind, Node, NodeKind, Target, Template};

/// Part of a template.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Node(&'a Node),
    Expr(&'a Expr),
}

impl<'a> Part<'a> {
    /// The expression, if it is one.
    pub fn expr(self) -> Option<&'a Expr> {
        match self {
            Self::Expr(expr) => Some(expr),
            Self::Node(_) => None,
        }
    }
}

/// Every part of a template, its macros and blocks too, each before those inside it.
pub fn parts(template: &Template) -> impl Iterator<Item = Part<'_>> {
    let blocks = template.blocks.iter().map(|block| &block.body);
    blocks.chain([&template.body]).flat_map(parts_of)
}

/// Every part of one body. The blocks that it prints have bodies of their own.
pub fn parts_of(body: &Body) -> impl Iterator<Item = Part<'_>> {
    let mut pending = Pending(Vec::new());
    pending.body(body);
    pending.0.reverse();
    std::iter::from_fn(move || {
        let part = pending.0.pop()?;
        let first_inner = pending.0.len();
        match part {
            Part::Node(node) => pending.inside_node(node),
            Part::Expr(expr) => pending.inside_expr(expr),
        }
        pending.0[first_inner..].reverse();
        Some(part)
    })
}

/// The parts that are still to be visited, the next one last.
struct Pending<'a>(Vec<Part<'a>>);

impl<'a> Pending<'a> {
    fn body(&mut self, body: &'a Body) {
        self.0.extend(body.nodes.iter().map(Part::Node));
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.0.push(Part::Expr(expr));
    }

    fn exprs(&mut self, exprs: &'a [Expr]) {
        self.0.extend(exprs.iter().map(Part::Expr));
    }

    fn arguments(&mut self, arguments: &'a ArgumentList) {
        self.exprs(&arguments.values);
    }

    fn target(&mut self, target: &'a Target) {
        match target {
            Target::Field(namespace, ..) => self.expr(namespace),
            Target::Unpack(targets, _) => targets.iter().for_each(|target| self.target(target)),
            Target::Slot(_) | Target::Imports(_) => {}
        }
    }

    fn inside_node(&mut self, node: &'a Node) {
        match &node.kind {
            NodeKind::Text(_) | NodeKind::Break | NodeKind::Continue | NodeKind::Block(_) => {}
            NodeKind::Print(expr, _) | NodeKind::Do(expr) => self.expr(expr),
            NodeKind::If(arms) => {
                for (test, body) in arms {
                    self.expr(test);
                    self.body(body);
                }
            }
            NodeKind::For(each) => {
                self.expr(&each.items);
                each.filter.iter().for_each(|(_, test)| self.expr(test));
                self.body(&each.body);
                self.body(&each.otherwise);
            }
            NodeKind::Set(assignment) => {
                self.expr(&assignment.1);
                self.target(&assignment.0);
            }
            NodeKind::Scoped(_, body) => self.body(body),
            NodeKind::Priority(parts) => {
                self.expr(&parts.0);
                self.body(&parts.1);
            }
            NodeKind::Capture(parts) => {
                self.body(&parts.0);
                self.0.push(Part::Node(&parts.1));
            }
            NodeKind::Include(reference) | NodeKind::Extends(reference) => {
                self.expr(&reference.name)
            }
            NodeKind::UnlessExtended(node) => self.0.push(Part::Node(node)),
            NodeKind::Message(_, arguments) => self.exprs(arguments),
        }
    }

    fn inside_expr(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        match &expr.kind {
            Constant(_) | Number(_) | Variable(_) | Captured | Fail(_) => {}
            Field(inner, _)
            | MethodOrField(inner, _)
            | Not(inner)
            | Negate(inner)
            | Spread(inner) => self.expr(inner),
            Item(pair) | And(pair) | Or(pair) | Arithmetic(_, pair) => self.exprs(&**pair),
            Choice(parts) => self.exprs(&**parts),
            Slice(parts) => self.exprs(&**parts),
            List(items) | Tuple(items) | Dict(items) => self.exprs(items),
            Concat(parts) | Sum(parts) => parts.iter().for_each(|(part, _)| self.expr(part)),
            Compare(first, links) => {
                self.expr(first);
                links.iter().for_each(|(_, operand)| self.expr(operand));
            }
            Apply(application) => self.arguments(&application.arguments),
            Call(call) => {
                if let Callee::Method(object, ..) | Callee::Value(object) = &call.callee {
                    self.expr(object);
                }
                self.arguments(&call.arguments);
            }
            Macro(definition) => {
                let defaults = definition
                    .parameters
                    .iter()
                    .filter_map(|parameter| parameter.default.as_ref());
                self.0.extend(defaults.map(Part::Expr));
                self.body(&definition.body);
            }
            Import(reference) => self.expr(&reference.name),
        }
    }
}
