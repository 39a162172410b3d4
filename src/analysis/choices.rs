//! Which choices of variants make a difference to a file or a name.
//!
//! There are too many combinations to try them all. The search starts from the empty choice, and
//! adds a variant wherever the files in use can reach a file of that variant.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analyze;
use super::files::{is_entry, links_of, twins, unit_of};
use crate::error::Result;
use crate::library::Library;
use crate::lower::{Catalog, Link, Unit};
use crate::resolve::naming::Name;
use crate::resolve::{partials, precedence};
use crate::tree::{File, Tree};

/// Past this many choices for a name, no more pairs are added.
const MOST_WITH_PAIRS: usize = 256;

/// The option `variants` of a call.
pub type Choice = Vec<String>;

/// Gives the lists of files that compete with each other in a tree, each in order of precedence.
type Contests<'a> = &'a dyn Fn(&Tree) -> Vec<Vec<File>>;

/// The choices for a name: the empty one, and then enough others for each variant's file to be used
/// once.
///
/// `with_pairs` adds those in which a variant's file leads to another variant's.
pub fn choices(library: &Library, name: &str, with_pairs: bool) -> Result<Vec<Choice>> {
    analyze(library, || {
        Ok(Chooser::new(library, with_pairs).for_name(name))
    })
}

/// The library under one choice, and the templates to look at there.
pub struct View {
    pub choice: Choice,
    pub library: Rc<Library>,
    pub files: Vec<File>,
}

/// Finds choices, and remembers what it has looked up.
pub struct Chooser<'a> {
    /// The library with no variant chosen.
    pub library: &'a Library,
    /// Its tree with every variant chosen.
    all_chosen: Tree,
    with_pairs: bool,
    /// What [`Self::for_name`] has found.
    names: FxHashMap<String, Vec<Choice>>,
    /// What the links of each file can lead to.
    linked: FxHashMap<File, Vec<File>>,
}

impl<'a> Chooser<'a> {
    pub fn new(library: &'a Library, with_pairs: bool) -> Self {
        Self {
            library,
            all_chosen: library.catalog.tree.choosing_all(),
            with_pairs,
            names: FxHashMap::default(),
            linked: FxHashMap::default(),
        }
    }

    /// See [`choices`].
    pub fn for_name(&mut self, name: &str) -> Vec<Choice> {
        if self.all_chosen.chosen().is_empty() {
            return vec![Choice::new()];
        }
        if !self.names.contains_key(name) {
            let Catalog { options, host, .. } = &*self.library.catalog;
            let found = self.search(&|tree| {
                let name = Name::find(tree, name, options.dialect.is_jinja2(), *host);
                let mut systems = precedence::system_prompts(tree, &name);
                systems.extend(precedence::defaults(tree, &name));
                vec![precedence::prompts(tree, &name), systems]
            });
            self.names.insert(name.to_owned(), found);
        }
        self.names[name].clone()
    }

    /// A view for each choice that matters to a wanted template, the shortest choices first. The
    /// empty choice has none.
    pub fn views(&mut self, is_wanted: &dyn Fn(&File) -> bool) -> Vec<View> {
        if self.all_chosen.chosen().is_empty() {
            return Vec::new();
        }
        let (library, tree) = (self.library, &self.library.catalog.tree);
        let mut files = BTreeMap::<Choice, Vec<File>>::new();
        for file in tree.files().chain(tree.variant_files()) {
            let Some(name) = file.name().filter(|_| is_wanted(file)) else {
                continue;
            };
            let own = file.variant().map(|variant| vec![variant.to_owned()]);
            let others = if is_entry(file) && !file.is_default_system() {
                self.for_name(name)
            } else {
                self.search(&|tree| vec![contest_of(tree, file)])
            };
            let wins = |choice: &Choice| {
                let view = library.choose(choice);
                view.is_some_and(|view| twins(&view.catalog.tree, file).first() == Some(&file))
            };
            let others = others.into_iter().filter(|it| Some(it) != own.as_ref());
            for choice in others.filter(wins).chain(own.clone()) {
                files.entry(choice).or_default().push(file.clone());
            }
        }
        let view = |(choice, files): (Choice, _)| {
            Some(View {
                library: library.choose(&choice)?,
                choice,
                files,
            })
        };
        let mut views: Vec<_> = files.into_iter().filter_map(view).collect();
        views.sort_by_key(|view| view.choice.len());
        views
    }

    /// Whether a name that some template writes out means `file` under some choice.
    pub fn is_named(&self, file: &File) -> bool {
        let catalog = &*self.library.catalog;
        let is_it = |other: &File| other.root == file.root && other.path == file.path;
        (catalog.tree.files().chain(catalog.tree.variant_files()))
            .filter(|from| from.template().is_some())
            .any(|from| {
                let mut links = links_of(catalog, unit_of(catalog, from)).iter();
                links.any(|link| meanings(&self.all_chosen, from, link).iter().any(is_it))
            })
    }

    /// Tries each choice in turn, and widens it by the variants of the files that it reaches. A
    /// file widens only the first choice that reaches it, apart from pairs.
    fn search(&mut self, contests: Contests) -> Vec<Choice> {
        let (mut choices, mut seen) = (vec![Choice::new()], FxHashSet::default());
        let mut next = 0;
        while let Some(choice) = choices.get(next).cloned() {
            let view = self.library.choose(&choice);
            let catalog = &*view.as_deref().unwrap_or(self.library).catalog;
            let winners = contests(&catalog.tree);
            let winners = winners.iter().filter_map(|files| files.first());
            let mut files = self.reached(catalog, winners.cloned().collect());
            if choice.is_empty() {
                files.splice(
                    0..0,
                    contests(&self.all_chosen).into_iter().flat_map(contenders),
                );
            }
            let mut paired = Vec::new();
            if self.with_pairs && choice.len() == 1 && choices.len() < MOST_WITH_PAIRS {
                let is_chosen = |file: &&File| catalog.tree.rank(file).is_some();
                paired = self.reached(catalog, files.iter().filter(is_chosen).cloned().collect());
            }
            for file in files {
                if let Some(wider) = widened(&choice, &file, &catalog.tree)
                    && (seen.insert(file.clone()) || paired.contains(&file))
                    && !choices.contains(&wider)
                {
                    choices.push(wider);
                }
            }
            next += 1;
        }
        choices
    }

    /// These files and all that they may lead to, with the variants that could take the place of
    /// those.
    fn reached(&mut self, catalog: &Catalog, starts: Vec<File>) -> Vec<File> {
        let mut seen: FxHashSet<_> = starts.iter().cloned().collect();
        let (mut found, mut pending) = (starts.clone(), starts);
        while let Some(file) = pending.pop() {
            let all_chosen = &self.all_chosen;
            let linked = (self.linked.entry(file))
                .or_insert_with_key(|file| linked(all_chosen, catalog, unit_of(catalog, file)));
            for file in linked.iter().filter(|&file| seen.insert(file.clone())) {
                found.push(file.clone());
                if file.variant().is_none() || catalog.tree.rank(file).is_some() {
                    pending.push(file.clone());
                }
            }
        }
        found
    }
}

fn contest_of(tree: &Tree, file: &File) -> Vec<File> {
    twins(tree, file).into_iter().cloned().collect()
}

/// The files of a contest that some choice lets win: the variants before the first plain file, and
/// that file.
fn contenders(mut files: Vec<File>) -> Vec<File> {
    if let Some(plain) = files.iter().position(|file| file.variant().is_none()) {
        files.truncate(plain + 1);
    }
    files
}

/// The files that a written name in `from` means under one choice or another. The last is the plain
/// file, if there is one.
///
/// As a parent, a variant of `from` itself is left out, since it is one only by the order of a
/// call.
pub fn meanings(all_chosen: &Tree, from: &File, link: &Link) -> Vec<File> {
    let Some(name) = &link.written else {
        return Vec::new();
    };
    let Ok(Some(first)) = link.find(all_chosen, from, name) else {
        return Vec::new();
    };
    // A variant's own path names it whatever is chosen.
    if (first.variant()).is_some_and(|variant| name.contains(&format!("+{variant}."))) {
        return vec![first];
    }
    let mut files = partials::hidden_by(all_chosen, from, name, link.is_choice, &first);
    files.insert(0, first);
    if link.is_parent {
        let is_sibling = |file: &File| file.root == from.root && file.is_twin_of(from);
        files.retain(|file| file.variant().is_none() || !is_sibling(file));
    }
    contenders(files)
}

/// The files that the links of a unit lead to under any choice.
fn linked(all_chosen: &Tree, catalog: &Catalog, unit: &Unit) -> Vec<File> {
    let named = |link: &Link| match (&link.written, link.computed_name(&unit.file)) {
        (Some(name), _) => Vec::from_iter(link.find(all_chosen, &unit.file, name).ok().flatten()),
        (None, Some(name)) => name.files(all_chosen),
        (None, None) => Vec::new(),
    };
    links_of(catalog, unit)
        .iter()
        .flat_map(named)
        .flat_map(|file| contenders(contest_of(all_chosen, &file)))
        .collect()
}

/// `choice` with the variant of `file`, if that is new to it. It goes first only if it must, to let
/// `file` win.
fn widened(choice: &Choice, file: &File, tree: &Tree) -> Option<Choice> {
    let variant = file.variant().filter(|_| tree.rank(file).is_none())?;
    let has_rival = twins(tree, file).iter().any(|it| it.variant().is_some());
    let mut wider = choice.clone();
    wider.insert(if has_rival { 0 } else { choice.len() }, variant.to_owned());
    Some(wider)
}

/// How a message says under which choice something happens.
pub fn under(choice: &[String]) -> String {
    match choice {
        [] => String::new(),
        [variant] => format!(" with the variant `{variant}`"),
        _ => format!(" with the variants `{}`", choice.join("`, `")),
    }
}
