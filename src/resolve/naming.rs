//! Which name a request means.

use crate::context::Context;
use crate::error::{Error, Kind as ErrorKind, Result, bail};
use crate::host::{Handle, Host, HostQuery, HostValue};
use crate::rails::underscore;
use crate::suggest;
use crate::tree::{File, Kind, Tree, path};

/// A requested name, in the spelling that is used for everything after.
#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    pub text: String,
    /// Whether it has a prompt, a system prompt or `<name>/instructions`.
    pub known: bool,
    /// The file, if it was asked for by its whole path.
    pub exact: Option<File>,
}

impl Name {
    /// Resolves `requested`. With `any_file`, as in a Jinja2 tree, any file renders by its path.
    pub fn find(tree: &Tree, requested: &str, any_file: bool, host: &dyn Host) -> Self {
        let written = path::respell(requested.strip_prefix("::").unwrap_or(requested), host);
        let written = path::after_all("./", &written).trim_start_matches('/');
        let renders = |file: &&File| any_file || (file.name().is_some() && !file.is_partial());
        if let Some(file) = tree.at(written).first().copied().filter(renders) {
            let text = file.name().unwrap_or(written).to_owned();
            return Self {
                text,
                known: true,
                exact: Some(file.clone()),
            };
        }
        if is_known(tree, written) {
            return Self {
                text: written.to_owned(),
                known: true,
                exact: None,
            };
        }
        let underscored = underscore(written);
        let known = is_known(tree, &underscored);
        // An unknown name still picks a folder's `_default`, so it keeps a folder that exists.
        let folder = path::split(written).0;
        let as_written =
            !known && !folder.is_empty() && tree.starting_with(folder).next().is_some();
        let text = if as_written {
            written.to_owned()
        } else {
            underscored
        };
        Self {
            text,
            known,
            exact: None,
        }
    }
}

fn is_known(tree: &Tree, name: &str) -> bool {
    let has = |name: &str, kind| tree.named(name, kind).iter().any(|file| !file.is_partial());
    has(name, Kind::Prompt)
        || has(name, Kind::System)
        || has(&format!("{name}/instructions"), Kind::Prompt)
}

/// Refuses the path of a file that is no template if it is a template's name, since the template
/// would still be the one that renders.
pub fn refuse_as_path(tree: &Tree, path: &str) -> Result<()> {
    let (name, kinds): (_, &[Kind]) = match path.strip_suffix(".system_prompt") {
        Some(name) => (name, &[Kind::System]),
        None => (
            path.strip_suffix(".prompt").unwrap_or(path),
            &[Kind::Prompt, Kind::System],
        ),
    };
    let underscored = underscore(name);
    for name in [name, &underscored, &format!("{underscored}/instructions")] {
        for &kind in kinds {
            if let Some(file) = tree.named(name, kind).first() {
                bail!(
                    "'{path}' is a prompt's name, and a tree's keys are paths";
                    "write '{}'", file.path
                );
            }
        }
    }
    Ok(())
}

/// The name that an object stands for. `known_as` gives the spelling of a name, if it is known.
pub fn of_object(context: &Context, known_as: &dyn Fn(&str) -> Option<String>) -> Result<String> {
    let ask = |query| {
        context
            .table
            .ask(Handle::SUBJECT, query)
            .map_err(|error| error.about("promptName"))
    };
    let load = |text| Ok::<_, Error>(context.load(text)?.as_str().unwrap_or_default().to_owned());
    let class_name = || match ask(HostQuery::ClassName)? {
        HostValue::Text(text) => load(text).map(Some),
        _ => Ok(None),
    };

    match ask(HostQuery::PromptName)? {
        HostValue::Text(text) => {
            let declared = load(text)?;
            if ask(HostQuery::InheritsName)? == HostValue::Bool(true)
                && let Some(class) = class_name()?
                && let Some(own) = known_as(&class)
                && known_as(&declared).as_ref() != Some(&own)
            {
                bail!(
                    "The class {class} inherits the promptName '{declared}', but the prompt '{own}' exists too";
                    "set `static promptName` on {class} to the one that it should use"
                );
            }
            Ok(declared)
        }
        HostValue::Missing | HostValue::Null => match class_name()? {
            Some(class) if known_as(&class).is_some() => Ok(class),
            Some(class) => bail!(
                "No prompt is named after the class {class}. Minifiers rename classes, \
                 so set `static promptName` on it"
            ),
            None => bail!(
                "An object in place of a name needs a `promptName`, or a class with `static promptName`"
            ),
        },
        _ => bail!("`promptName` must be a string"),
    }
}

/// The error for a name that nothing of this kind answers to.
pub fn not_found(tree: &Tree, requested: &str, name: &Name, kind: Kind) -> Error {
    let mut spellings = vec![name.text.as_str()];
    if !name.known && requested != name.text && !requested.contains("::") {
        spellings.insert(0, requested);
    }
    let endings: &[&str] = match kind {
        Kind::Prompt => &[".prompt", ".txt", ".md", ""],
        Kind::System => &[".system_prompt", "/instructions.txt", "/instructions"],
    };
    let mut tried = Vec::new();
    for spelling in spellings {
        for ending in endings {
            for extension in ["jinja", "j2", "jinja2"] {
                tried.push(format!("{spelling}{ending}.{extension}"));
            }
        }
    }
    let what = if name.known && kind == Kind::System {
        "system prompt"
    } else {
        "prompt"
    };
    let kind_of_error = ErrorKind::NotFound {
        name: requested.to_owned(),
        tried,
    };
    let reason = format!("No {what} is named '{requested}'");
    if let Some(cause) = cause(tree, name, kind) {
        return Error::of_kind(kind_of_error, format!("{reason}: {cause}"));
    }
    let error = Error::of_kind(kind_of_error, reason);
    match nearest_name(tree, name) {
        Some(nearest) => error.help(&format!("the nearest is '{nearest}'")),
        None if tree.names().is_empty() => error.help("the tree holds no prompts"),
        None => error,
    }
}

/// The Ruby template that would answer to `name`, if it were a Jinja one.
pub fn erb_twin<'t>(tree: &'t Tree, name: &Name, kind: Kind) -> Option<&'t File> {
    tree.starting_with(&name.text)
        .find(|file| match file.erb() {
            Some(erb) if *file.path == name.text || erb == (&name.text, kind) => true,
            Some((erb, _)) => {
                kind == Kind::System && erb.strip_suffix("/instructions") == Some(&name.text)
            }
            None => false,
        })
}

/// Why a file that seems to have this name does not answer to it.
fn cause(tree: &Tree, name: &Name, kind: Kind) -> Option<String> {
    if let Some(erb) = erb_twin(tree, name, kind).or_else(|| erb_twin(tree, name, kind.other())) {
        return Some(super::erb_refusal(erb).to_string());
    }
    let stem = name.text.split('+').next().unwrap_or_default();
    for file in tree.variants_starting_with(stem) {
        if let (Some((other, other_kind)), Some(variant)) = (file.template(), file.variant())
            && (other, other_kind) == (stem, kind)
            && !file.is_partial()
        {
            return Some(format!(
                "'{}' is rendered by the name '{stem}' with `variants: [\"{variant}\"]`",
                file.path
            ));
        }
    }
    if name.known {
        return Some("it has only a system prompt, which `renderSystem` renders".to_owned());
    }
    let (folder, last) = path::split(&name.text);
    let partial = format!("{folder}_{}.", last.trim_start_matches('_'));
    let at_path = tree.at(&name.text).first().copied();
    let mut files = tree.starting_with(&partial).chain(at_path);
    let Some(File { path, .. }) = files.find(|file| file.is_partial()) else {
        let File { path, .. } = at_path?;
        return Some(format!(
            "'{path}' is not a template; end its path in `.jinja`"
        ));
    };
    Some(format!(
        "'{path}' is a partial, which can be included but not rendered"
    ))
}

/// The same name in another folder, or else the one that is spelled most alike.
fn nearest_name<'t>(tree: &'t Tree, name: &Name) -> Option<&'t str> {
    let (names, last) = (tree.names(), path::split(&name.text).1);
    let same_ending = names
        .iter()
        .copied()
        .find(|other| path::split(other).1 == last);
    let candidates = names
        .iter()
        .map(|name| name.strip_suffix("/instructions").unwrap_or(name));
    same_ending.or_else(|| suggest::nearest(&name.text, candidates).map(|(_, nearest)| nearest))
}
