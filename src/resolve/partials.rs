//! Which file an `include`, `import`, `extends` or `render()` means.

use super::pattern::Pattern;
use super::{by_root, erb_refusal, unread, winner};
use crate::context;
use crate::error::{Error, Result};
use crate::suggest;
use crate::tree::{File, Tree, path};

/// The file that `name` means in the file `from`, if there is one.
///
/// A name `is_choice` if it is one of a list, or has `ignore missing`. Python then passes over a
/// name that is not a path from the root, so in `jinja2` mode nothing else is looked for.
///
/// # Errors
/// If the name leads out of the tree, two files claim it, or its file was not read from disk.
pub fn find(tree: &Tree, from: &File, name: &str, is_choice: bool) -> Result<Option<File>> {
    usable(winner(&candidates(tree, from, name, is_choice)?)?)
}

/// [`find`] for `extends`, where a file's own name means the file that it hides.
pub fn find_parent(tree: &Tree, from: &File, name: &str, is_choice: bool) -> Result<Option<File>> {
    let mut files = candidates(tree, from, name, is_choice)?;
    // Roots that win over `from` are skipped, to tell whether the name means `from` itself.
    let nearest = files.iter().find(|file| file.root >= from.root);
    match nearest.map(|file| file.is_twin_of(from)) {
        Some(true) if let Some(hidden) = tree.hidden_by(from) => return Ok(Some(hidden.clone())),
        Some(false) => files.retain(|file| !file.is_twin_of(from)),
        _ => {}
    }
    usable(winner(&files)?)
}

fn usable(file: Option<File>) -> Result<Option<File>> {
    match file {
        Some(file) if file.erb_name().is_some() => Err(erb_refusal(&file)),
        file => Ok(file),
    }
}

/// The files of the nearest place that has any for `name`, the one that wins first.
fn candidates(tree: &Tree, from: &File, name: &str, is_choice: bool) -> Result<Vec<File>> {
    let (places, is_path) = search(from, name, is_choice)?;
    for place in places {
        let files = files_at(tree, from, &place, is_path);
        if !files.is_empty() {
            return Ok(by_root(files));
        }
        unread::refuse(tree, &place)?;
    }
    Ok(Vec::new())
}

/// The files that `name` would mean if `winner` were not there, in order.
#[cfg(feature = "tools")]
pub fn hidden_by(
    tree: &Tree,
    from: &File,
    name: &str,
    is_choice: bool,
    winner: &File,
) -> Vec<File> {
    let (places, is_path) = search(from, name, is_choice).unwrap_or_default();
    let rivals: indexmap::IndexSet<_> = places
        .iter()
        .flat_map(|place| by_root(files_at(tree, from, place, is_path)))
        .collect();
    rivals
        .into_iter()
        .skip_while(|file| file != winner)
        .skip(1)
        .collect()
}

/// Where to look for `name`, nearest first, and whether only a whole path will do.
#[inline(always)]
fn search(from: &File, name: &str, is_choice: bool) -> Result<(Vec<String>, bool)> {
    let is_path = is_choice && context::dialect().is_jinja2() && !name.starts_with('.');
    let places = if is_path {
        Vec::from_iter(path::follow("", &respell(name)))
    } else {
        places(from, name)?
    };
    Ok((places, is_path))
}

#[inline(always)]
fn files_at<'a>(tree: &'a Tree, from: &File, place: &str, is_path: bool) -> Vec<&'a File> {
    let (folder, last) = path::split(place);
    let mut files = tree.at(place);
    if is_path {
        return files;
    }
    for name in [&format!("{folder}_{last}"), place] {
        for kind in [from.kind(), from.kind().other()] {
            files.extend(tree.named(name, kind));
        }
    }
    files
}

/// Whether a name that was computed by `pattern` stays in the pattern's folder, and in the tree.
pub fn is_confined(from: &File, pattern: &Pattern, name: &str) -> bool {
    Pattern::stays_inside(&respell(&pattern.start), &respell(name)) && places(from, name).is_ok()
}

/// The files that a name of this form may mean. A partly computed name matches no template here.
pub fn matching(tree: &Tree, from: &File, pattern: &Pattern) -> Vec<File> {
    let mut files = Vec::new();
    let Some(end) = &pattern.end else {
        files.extend(find(tree, from, &pattern.start, false).ok().flatten());
        return files;
    };
    // A name with nothing written would match every file, whatever it holds.
    if pattern.is_blank() {
        return files;
    }
    let end = respell(end);
    // The `*` stands for the computed part, and keeps a folder's final slash.
    for place in places(from, &format!("{}*", pattern.start)).unwrap_or_default() {
        let start = &place[..place.len() - 1];
        for file in tree.starting_with(start) {
            if file.path[start.len()..].ends_with(&end)
                && file.template().is_none()
                && file.erb().is_none()
            {
                files.push(file.clone());
            }
        }
    }
    files
}

/// A name as the tree spells its paths.
pub(super) fn respell(name: &str) -> String {
    context::with(|context| path::respell(name, context.table.host))
}

/// The paths that `name` may stand for, nearest first.
pub fn places(from: &File, name: &str) -> Result<Vec<String>> {
    let (written, root_first) = (respell(name), context::dialect().is_jinja2());
    let beside = path::split(&from.path).0;
    let folders: &[&str] = if written.starts_with("./") || written.starts_with("../") {
        &[beside]
    } else if written.contains('/') {
        &[""]
    } else if root_first {
        &["", beside]
    } else {
        &[beside, ""]
    };
    let places: Option<_> = folders
        .iter()
        .map(|folder| path::follow(folder, &written))
        .collect();
    places.ok_or_else(|| Error::new(format!("'{name}' leads out of the tree")))
}

/// A partial's name without its `_`.
pub(super) fn includable(name: &str) -> String {
    let (folder, last) = path::split(name);
    format!("{folder}{}", last.strip_prefix('_').unwrap_or(last))
}

/// The error for a name that [`find`] has no file for.
pub fn not_found(tree: &Tree, from: &File, name: &str) -> Error {
    let places = places(from, name).unwrap_or_default();
    let is_erb_twin = |file: &&File| {
        file.erb_name()
            .is_some_and(|erb| places.contains(&includable(erb)))
    };
    if let Some(erb) = tree.files().find(is_erb_twin) {
        return erb_refusal(erb);
    }
    // Where only a path will do, the name alone is not enough.
    if let Ok(Some(file)) = find(tree, from, name, false) {
        return Error::new(format!("no file has the path '{name}'")).suggesting(Some(&file.path));
    }
    let names: Vec<_> = tree
        .files()
        .filter(|&file| file != from)
        .map(|file| includable(file.name().unwrap_or(&file.path)))
        .collect();
    let names = || names.iter().map(String::as_str);
    let likely = places
        .iter()
        .find_map(|place| suggest::likely(place, names()));
    let likely =
        likely.or_else(|| names().find(|other| path::split(other).1 == path::split(name).1));
    Error::new(format!("no partial is named '{name}'")).suggesting(likely)
}
