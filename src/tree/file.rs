//! What a file's path says about it.

use std::rc::Rc;

use super::path;

const EXTENSIONS: [&str; 3] = [".jinja", ".j2", ".jinja2"];
const INFIXES: [&str; 4] = [".system_prompt", ".prompt", ".txt", ".md"];

/// A file of a tree.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct File {
    /// Its path without its variant, which is what names are matched with.
    pub plain: Rc<str>,
    /// The index of the tree that holds it. An earlier root wins, and those of overrides count down
    /// from -1.
    pub root: i32,
    /// Its clean path.
    pub path: Rc<str>,
}

/// Whether a file is a prompt or a system prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    /// A plain file. A tree finds out which of its files are variants.
    pub fn new(path: &str, root: i32) -> Self {
        let path: Rc<str> = path.into();
        Self {
            plain: path.clone(),
            root,
            path,
        }
    }

    /// The file as a variant, if it is named like `reply.prompt+fr.jinja`, `reply+fr.prompt.jinja`
    /// or `policy+fr.md`.
    pub(super) fn as_variant(&self) -> Option<Self> {
        let (before, after) = self.path.rsplit_once('+')?;
        let variant = match without_any(after, &EXTENSIONS) {
            Some(stem) => without_any(stem, &INFIXES).unwrap_or(stem),
            None => after.rsplit_once('.')?.0,
        };
        let is_variant = variant.starts_with(|c| c != '.')
            && !after.contains('/')
            && !path::split(before).1.is_empty()
            && !before.ends_with('+');
        is_variant.then(|| Self {
            plain: [before, &after[variant.len()..]].concat().into(),
            ..self.clone()
        })
    }

    /// Whether a template's variant is written after `.prompt` or the like, where it cannot be part
    /// of a name.
    pub(super) fn follows_infix(&self) -> bool {
        let before = self.path.rsplit_once('+').map_or("", |(before, _)| before);
        self.template().is_some() && without_any(before, &INFIXES).is_some()
    }

    /// Its variant, such as the `fr` of `reply.prompt+fr.jinja`.
    pub fn variant(&self) -> Option<&str> {
        let length = (self.path.len() - self.plain.len()).checked_sub(1)?;
        self.path.rsplit_once('+')?.1.get(..length)
    }

    /// Whether it came from `prompts.with`.
    pub fn is_override(&self) -> bool {
        self.root < 0
    }

    /// Whether it is an override or a variant.
    pub fn stands_in(&self) -> bool {
        self.is_override() || self.path.len() != self.plain.len()
    }

    /// Whether one of the two can hide the other: they are templates of one name and kind, or texts
    /// of one path.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.plain == other.plain
            || (self.template().is_some() && self.template() == other.template())
    }

    /// The name and kind of a template, or `None` for any other file.
    pub fn template(&self) -> Option<(&str, Kind)> {
        name_and_kind(without_any(&self.plain, &EXTENSIONS)?)
    }

    /// The name that a Ruby template would have as a Jinja one.
    pub fn erb_name(&self) -> Option<&str> {
        self.erb().map(|(name, _)| name)
    }

    /// The name and kind that a Ruby template would have as a Jinja one.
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

    /// Whether this is a folder's default system prompt, the one `_` file that is rendered
    /// directly.
    pub fn is_default_system(&self) -> bool {
        self.template()
            .is_some_and(|(name, kind)| kind == Kind::System && path::split(name).1 == "_default")
    }
}

fn name_and_kind(stem: &str) -> Option<(&str, Kind)> {
    let (name, kind) = match stem.strip_suffix(".system_prompt") {
        Some(name) => (name, Kind::System),
        None => (without_any(stem, &INFIXES).unwrap_or(stem), Kind::Prompt),
    };
    (!path::split(name).1.is_empty()).then_some((name, kind))
}

fn without_any<'a>(text: &'a str, endings: &[&str]) -> Option<&'a str> {
    endings.iter().find_map(|ending| text.strip_suffix(ending))
}
