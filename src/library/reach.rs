//! Every text that the renders of a name can depend on, whatever the inputs.

use super::plan::{Plan, Winner};
use crate::builtins::RENDER;
use crate::header;
use crate::lower::{Catalog, Parent, Unit, UnitId, UnitSet};
use crate::resolve::computed::ComputedName;
use crate::resolve::unread;
use crate::syntax::Ending;
use crate::tree::File;

/// A file with none of these words names no other, and so need not be lowered.
const NAMING_WORDS: [&str; 4] = ["include", "import", "extends", RENDER];

/// Visits each file that a plan can reach, and then the headers of the files that those replace.
///
/// The order is part of every hash that has been logged. A broken file counts by its text alone.
pub(super) fn visit(plan: &Plan, visitor: &mut dyn FnMut(&File, &str)) {
    let mut reach = Reach {
        catalog: &plan.catalog,
        units: Vec::new(),
        visited: 0,
        seen: UnitSet::default(),
        computed: Vec::new(),
        is_everything: false,
    };
    for winner in [system_of(plan), &plan.prompt] {
        if let Ok(Some(unit)) = *winner {
            reach.add(unit);
        }
    }
    reach.visit_files(visitor);
    reach.visit_headers(visitor);
}

/// The template that gives the system message, unless the prompt always does.
fn system_of(plan: &Plan) -> &Winner {
    let always_writes_system = |prompt| {
        let template = plan.catalog.unit(prompt).template(&plan.catalog).ok()?;
        let role = template.system_role.as_ref()?;
        Some(template.body.nodes.iter().any(|node| node.span == *role))
    };
    match (&plan.system, &plan.prompt) {
        (Ok(None), &Ok(Some(prompt))) if always_writes_system(prompt) == Some(true) => &plan.system,
        (Ok(None), _) => &plan.default_system,
        _ => &plan.system,
    }
}

/// The state of the search for a plan's files.
struct Reach<'a> {
    catalog: &'a Catalog,
    units: Vec<UnitId>,
    /// How many of `units` have been visited.
    visited: usize,
    seen: UnitSet,
    computed: Vec<ComputedName<'a>>,
    /// Whether it holds the whole tree, so that no link can add to it.
    is_everything: bool,
}

impl<'a> Reach<'a> {
    fn visit_files(&mut self, visitor: &mut dyn FnMut(&File, &str)) {
        for looked_up in 0.. {
            while let Some(unit) = self.take() {
                let text = &unit.source_for_now().text;
                visitor(&unit.file, text);
                if !self.is_everything && NAMING_WORDS.iter().any(|word| text.contains(word)) {
                    self.follow_links(unit);
                }
            }
            match self.computed.get(looked_up) {
                Some(&name) if !self.is_everything => self.look_up(name),
                _ => break,
            }
        }
    }

    /// Visits the headers of the files that variants and overrides replace, and of their parents.
    fn visit_headers(&mut self, visitor: &mut dyn FnMut(&File, &str)) {
        for index in 0..self.units.len() {
            self.add_original_of(self.catalog.unit(self.units[index]));
        }
        while let Some(unit) = self.take() {
            let source = unit.source_for_now();
            if let Ok(Some((_, body_start))) = header::bounds(&source) {
                visitor(&unit.file, &source.text[..body_start]);
            }
            self.add_original_of(unit);
            if let Ok(template) = unit.template(self.catalog)
                && let Parent::Literal(parent) = template.inheritance.parent
            {
                self.add(parent);
            }
        }
    }

    fn take(&mut self) -> Option<&'a Unit> {
        let &unit = self.units.get(self.visited)?;
        self.visited += 1;
        Some(self.catalog.unit(unit))
    }

    fn add(&mut self, unit: UnitId) {
        if self.seen.insert(unit) {
            self.units.push(unit);
        }
    }

    fn add_file(&mut self, file: &File) {
        // A reader of folders may add these, and they would set a folder apart from its bundle.
        let is_placeholder = *file.path == *unread::LIST || file.erb().is_some();
        let id = |ending| self.catalog.unit_for(file, ending).id;
        if !is_placeholder && !self.seen.contains(id(Ending::WholeLines)) {
            self.add(id(Ending::Inline));
        }
    }

    fn add_original_of(&mut self, unit: &Unit) {
        if let Some(original) = self.catalog.tree.original_of(&unit.file) {
            self.add_file(original);
        }
    }

    fn follow_links(&mut self, unit: &'a Unit) {
        let Ok(template) = unit.template(self.catalog) else {
            return;
        };
        for link in &template.links {
            if let Some(named) = link.unit {
                self.add(named);
            } else if let Some(name) = link.computed_name(&unit.file)
                && !self.computed.contains(&name)
            {
                self.computed.push(name);
            }
        }
    }

    fn look_up(&mut self, name: ComputedName) {
        self.is_everything = name.is_blank();
        for file in name.files(&self.catalog.tree) {
            self.add_file(&file);
        }
    }
}
