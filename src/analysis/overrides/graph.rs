//! Which files depend on which, under any choice of variants.

use rustc_hash::FxHashMap;

use crate::analysis::extent::Families;
use crate::analysis::files::{is_entry, unit_of};
use crate::library::{Family, family};
use crate::lower::{Catalog, Link};
use crate::resolve::partials;
use crate::tree::File;

type Edges = FxHashMap<Family, Vec<Family>>;

/// What some files of a tree depend on. An edge leads to every place where a name is looked up,
/// with a file there or not, so it still holds when an override adds one.
#[derive(Default)]
pub struct Graph {
    needs: Edges,
    users: Edges,
    /// The files that compute a name or are broken, so that any partial may be in use.
    pub opaque: Families,
}

impl Graph {
    /// The graph of `files`, which are in the tree of `catalog`.
    pub fn of<'f>(catalog: &Catalog, files: impl Iterator<Item = &'f File>) -> Self {
        let (mut graph, tree) = (Self::default(), &catalog.tree);
        let all_chosen = tree.choosing_all();
        let is_jinja2 = catalog.options.dialect.is_jinja2();
        for file in files.filter(|file| is_jinja2 || file.template().is_some()) {
            let (user, mut needed) = (family(&file.path), Families::default());
            if let Some(name) = file.name().filter(|_| is_entry(file)) {
                needed.extend(system_prompts(name));
            }
            for link in graph.links(catalog, file) {
                if let Some(name) = &link.written {
                    let places = partials::places(file, name).unwrap_or_default();
                    needed.extend(places.iter().map(|place| family(place)));
                } else if let Some(name) = link.computed_name(file) {
                    graph.opaque.insert(user);
                    let matches = [tree, &all_chosen].map(|tree| name.files(tree)).concat();
                    needed.extend(matches.iter().map(|file| family(&file.path)));
                }
            }
            for needed in needed {
                graph.needs.entry(user).or_default().push(needed);
                graph.users.entry(needed).or_default().push(user);
            }
        }
        graph
    }

    /// The links that `check` follows, which looks past a bad header. Notes a file that is broken.
    fn links<'a>(&mut self, catalog: &'a Catalog, file: &File) -> &'a [Link] {
        let unit = unit_of(catalog, file);
        let template = unit.template(catalog).or_else(|_| {
            self.opaque.insert(family(&file.path));
            catalog.without_header(unit).template(catalog)
        });
        template.map_or(&[], |template| &template.links)
    }

    /// These files, and all that lead to one of them.
    pub fn with_users(&self, files: Families) -> Families {
        closure(files, &[&self.users])
    }

    /// These files, and all that they lead to in this graph and `other` together.
    pub fn with_needs(&self, other: &Self, files: Families) -> Families {
        closure(files, &[&self.needs, &other.needs])
    }
}

/// Where the system prompt of `name` is looked up, apart from its own family.
pub fn system_prompts(name: &str) -> impl Iterator<Item = Family> {
    let folders = name.match_indices('/').map(|(at, _)| &name[..=at]);
    let defaults = folders.chain([""]).map(|it| format!("{it}_default"));
    (defaults.chain([format!("{name}/instructions")])).map(|place| family(&place))
}

fn closure(mut found: Families, edges: &[&Edges]) -> Families {
    let mut pending: Vec<_> = found.iter().copied().collect();
    while let Some(from) = pending.pop() {
        let next = edges.iter().filter_map(|edges| edges.get(&from)).flatten();
        pending.extend(next.filter(|&&family| found.insert(family)));
    }
    found
}
