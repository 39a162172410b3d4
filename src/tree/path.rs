//! Paths inside a tree, which are the same on every platform.

use std::borrow::Cow;

use crate::error::{Result, bail};
use crate::host::Host;

/// A path with `/` between its parts, in NFC, and without `.` or empty parts.
///
/// # Errors
/// If the path is empty, or has a `..` part.
pub fn clean<'a>(path: &'a str, host: &dyn Host) -> Result<Cow<'a, str>> {
    if is_plain(path) {
        return Ok(Cow::Borrowed(path));
    }
    let spelt = respell(path, host);
    if spelt.split('/').any(|part| part == "..") {
        bail!("The path '{path}' is refused: a tree's paths cannot hold `..`");
    }
    match follow("", &spelt) {
        Some(clean) if !clean.is_empty() => Ok(Cow::Owned(clean)),
        _ => bail!("The path '{path}' names no file"),
    }
}

/// Whether a path is certainly clean. Nearly all are, and a large tree is checked at start-up.
fn is_plain(path: &str) -> bool {
    let mut at_part_start = true;
    for byte in path.bytes() {
        if byte == b'\\' || !byte.is_ascii() || (at_part_start && matches!(byte, b'/' | b'.')) {
            return false;
        }
        at_part_start = byte == b'/';
    }
    !at_part_start
}

/// Writes a name or path the way that the tree does: with `/`, and in NFC.
pub fn respell(path: &str, host: &dyn Host) -> String {
    let path = path.replace('\\', "/");
    if path.is_ascii() {
        path
    } else {
        host.compose(&path)
    }
}

/// Where `path` leads from `folder`, or `None` if that is outside the tree.
pub fn follow(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The folder, with its final slash, and the file name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The path without the `step`s that it starts with. `trim_start_matches` would link a searcher of
/// its own.
pub fn after_all<'a>(step: &str, mut path: &'a str) -> &'a str {
    while let Some(rest) = path.strip_prefix(step) {
        path = rest;
    }
    path
}
