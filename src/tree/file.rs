//! What a file's path says about it.

use std::rc::Rc;

use super::path;

/// A file of a tree.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct File {
    /// Its clean path.
    pub path: Rc<str>,
    /// The index of the tree that holds it. An earlier root wins.
    pub root: u32,
}

/// Whether a file is a prompt or a system prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Prompt,
    System,
}

impl Kind {
    /// The opposite kind.
    pub fn other(self) -> Self {
        match self {
            Self::Prompt => Self::System,
            Self::System => Self::Prompt,
        }
    }
}

impl File {
    /// The name and kind of a template, or `None` for any other file.
    pub fn template(&self) -> Option<(&str, Kind)> {
        name_and_kind(without_any(&self.path, &[".jinja", ".j2", ".jinja2"])?)
    }

    /// The name that a Ruby template would have as a Jinja one.
    pub fn erb_name(&self) -> Option<&str> {
        self.erb().map(|(name, _)| name)
    }

    /// The same, with its kind.
    pub fn erb(&self) -> Option<(&str, Kind)> {
        name_and_kind(self.path.strip_suffix(".erb")?)
    }

    /// The name of a template.
    pub fn name(&self) -> Option<&str> {
        self.template().map(|(name, _)| name)
    }

    /// Whether it is a prompt or a system prompt. Any other file counts as a prompt.
    pub fn kind(&self) -> Kind {
        self.template().map_or(Kind::Prompt, |(_, kind)| kind)
    }

    /// Whether its file name starts with `_`.
    pub fn is_partial(&self) -> bool {
        path::split(&self.path).1.starts_with('_')
    }

    /// Whether this is a folder's default system prompt, the one `_` file that is rendered directly.
    pub fn is_default_system(&self) -> bool {
        self.template()
            .is_some_and(|(name, kind)| kind == Kind::System && path::split(name).1 == "_default")
    }
}

fn name_and_kind(stem: &str) -> Option<(&str, Kind)> {
    let (name, kind) = match stem.strip_suffix(".system_prompt") {
        Some(name) => (name, Kind::System),
        None => (
            without_any(stem, &[".prompt", ".txt", ".md"]).unwrap_or(stem),
            Kind::Prompt,
        ),
    };
    (!path::split(name).1.is_empty()).then_some((name, kind))
}

fn without_any<'a>(text: &'a str, endings: &[&str]) -> Option<&'a str> {
    endings.iter().find_map(|ending| text.strip_suffix(ending))
}
