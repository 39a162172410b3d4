//! The files that are on disk beside a tree, but were not read into it.
//!
//! Where a template may pass over a name that could be any file, the reader of a folder lists the
//! paths that it left out, so that such a file is never taken for a missing one. A tree that a
//! program wrote has no such list.
//!
//! Any computed name may turn out to be a list, and the paths should not be in every bundle that
//! has one. So a list that its tag does not write is [refused](refuse_unlisted) by its names alone,
//! wherever those are enough.

use super::pattern::Pattern;
use crate::context::{self, budget};
use crate::error::{Result, bail};
use crate::tree::{File, Tree, path};

/// The path of the list, which has one path on each line. No dotfile is read, so no file on disk
/// can take its place.
pub const LIST: &str = ".unread";

/// Refuses `path` if it is on the list. It may hold an input, so it is not quoted.
pub fn refuse(tree: &Tree, path: &str) -> Result<()> {
    for list in tree.at(LIST) {
        let paths = context::with(|context| context.table.host.source(list.root, LIST));
        budget::charge(paths.len() / 64)?;
        if paths.split('\n').any(|unread| unread == path) {
            bail!(
                "the file of this name is on disk, but it was not read";
                "write its folder or its ending in the tag, as in \"notes/\" ~ name"
            );
        }
    }
    Ok(())
}

/// Whether every file of the tree that may go unread can be told from a template by its name.
///
/// In `jinja2` mode none can, since a template may have any ending there.
pub fn shows_in_names(tree: &Tree) -> bool {
    !context::dialect().is_jinja2()
        && tree
            .files()
            .all(|file| file.template().is_some() || is_text_file(&file.path))
}

/// Refuses to pass over the name of a text file, unless it has one of the `written` forms, whose
/// files were read.
pub fn refuse_unlisted<'a>(name: &str, written: &dyn Fn() -> &'a [Pattern]) -> Result<()> {
    let was_looked_for = |form: &Pattern| !form.is_blank() && form.matches(name);
    if !context::dialect().is_jinja2()
        && is_text_file(name)
        && !written().iter().any(was_looked_for)
    {
        bail!(
            "a name in this list is not a template's, so its file may be on disk and unread";
            "write the list in the tag, as in [name, \"fallback\"]"
        );
    }
    Ok(())
}

/// Whether a path has an ending that is not a template's. The `.1` of a name such as `gpt-4.1` is
/// no ending.
fn is_text_file(path: &str) -> bool {
    let ending = path::split(path).1.rsplit_once('.');
    ending.is_some_and(|(_, ending)| ending.starts_with(|first: char| first.is_ascii_alphabetic()))
        && File::new(path, 0).template().is_none()
}
