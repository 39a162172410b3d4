//! The files that are on disk beside a tree, but were not read into it.
//!
//! Where a template may pass over a name that could be any file, the reader of a folder lists the paths that it left
//! out, so that such a file is never taken for a missing one. A tree that a program wrote has no such list.

use crate::context::{self, budget};
use crate::error::{Result, bail};
use crate::tree::Tree;

/// The path of the list, which has one path on each line. No dotfile is read, so no file on disk can take its place.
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
