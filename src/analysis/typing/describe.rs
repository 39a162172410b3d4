//! Adding what is declared to what was inferred, for `inspect`.

use indexmap::IndexMap;

use super::model::{Others, Type, TypeId, Types};
use crate::analysis::nodes::{Described, Edge, NodeId, Nodes, ROOT};
use crate::header;

/// Definitions that share others can describe a huge tree, which is cut off at this many values.
const MOST_VALUES: usize = 2_000;

/// Gives each declared input, and each part of it, its type.
pub fn describe(nodes: &mut Nodes, types: &mut Types) {
    let inputs = [ROOT]
        .into_iter()
        .chain(nodes.fields(ROOT).map(|(_, node)| node));
    let declared: Vec<_> = inputs
        .filter_map(|node| Some((node, types.of_declaration(nodes[node].declared.as_ref()?))))
        .collect();
    let mut describer = Describer {
        nodes,
        types,
        ancestors: Vec::new(),
        count: 0,
    };
    for (node, id) in declared {
        describer.value(node, &[id]);
    }
}

struct Describer<'a> {
    nodes: &'a mut Nodes,
    types: &'a Types,
    /// The members of the type of each value that holds the current one.
    ancestors: Vec<Vec<TypeId>>,
    count: usize,
}

impl Describer<'_> {
    fn value(&mut self, node: NodeId, ids: &[TypeId]) {
        self.count += 1;
        let (notes, present) = (self.types.notes(ids), self.types.present(ids));
        let mut members = self.types.members(ids);
        let may_be_absent = members.contains(&Types::ABSENT);
        self.nodes[node].guarded |= may_be_absent;
        self.nodes[node].required &= !notes.omittable || node == ROOT;
        members.retain(|&id| id != Types::ABSENT);
        let literal = |member: &&Type| match member {
            Type::Literal(value) => Some(value.clone()),
            _ => None,
        };
        let mut choices: Vec<_> = present
            .iter()
            .map(literal)
            .collect::<Option<_>>()
            .unwrap_or_default();
        if may_be_absent && !notes.is_optional && !choices.is_empty() {
            choices.push(().into());
        }
        if let Some(sample) = &notes.sample {
            self.nodes[node].examples = vec![sample.clone()];
        }
        self.nodes[node].described = Some(Described {
            of_type: notes.of_type.or(common_kind(&present)),
            choices,
            description: notes.description,
            default: notes.default,
            schema: notes.schema,
            omittable: notes.omittable,
        });
        if self.ancestors.contains(&members) {
            self.nodes[node].recursive = true;
        } else if self.count < MOST_VALUES {
            self.ancestors.push(members);
            self.parts(node, &present);
            self.ancestors.pop();
        }
    }

    fn parts(&mut self, node: NodeId, members: &[&Type]) {
        let mut parts: IndexMap<Edge, Vec<TypeId>> = IndexMap::new();
        for member in members {
            let mut add = |edge, id| parts.entry(edge).or_default().push(id);
            match member {
                Type::List(items) => items.iter().for_each(|&id| add(Edge::Items, id)),
                Type::Object(object) => {
                    for (name, &id) in &object.fields {
                        add(Edge::Field(name.clone()), id);
                    }
                    if let Others::Of(id) = object.others
                        && object.fields.is_empty()
                    {
                        add(Edge::Values, id);
                    }
                }
                _ => {}
            }
        }
        for (edge, ids) in parts.into_iter().filter(|(_, ids)| ids != &[Types::ANY]) {
            let is_field = matches!(edge, Edge::Field(_));
            let child = self.nodes.child(node, edge);
            if is_field {
                let is_optional = self.types.notes(&ids).is_optional;
                self.nodes[child].required = ids.len() == members.len() && !is_optional;
                self.nodes[child].guarded |= is_optional;
            }
            self.value(child, &ids);
        }
    }
}

fn common_kind(members: &[&Type]) -> Option<header::Type> {
    let first = members.first()?.kind()?;
    let is_common = members.iter().all(|member| member.kind() == Some(first));
    is_common.then_some(first)
}
