//! From MiniJinja's errors, which speak of prepared source, back to the file as it was written.

use minijinja::{ErrorKind, Value};

use super::Render;
use crate::error::Error;
use crate::value;

/// A builtin names the attribute, filter or test that it could not find. Unless the template spells that name out,
/// it came from an input.
#[cold]
pub(super) fn without_inputs(
    error: Error,
    written: &str,
    arguments: &[Value],
    keywords: Option<&Value>,
) -> Error {
    let named = keywords.and_then(|keywords| value::pairs(keywords).ok()).unwrap_or_default();
    let all = arguments.iter().chain(named.iter().map(|(_, value)| value));
    let texts = all.filter(|argument| argument.as_object().is_none()).map(Value::to_string);
    texts.filter(|text| !written.contains(text)).fold(error, |error, text| error.without(&text))
}

impl Render {
    /// `error` is a chain, with one link for each include or block that the failure passed through.
    #[cold]
    pub(super) fn explain(&self, error: &minijinja::Error) -> Error {
        let catalog = &self.program.catalog;
        let unit = error.name().and_then(|name| catalog.unit_named(name));
        let source = std::error::Error::source(error);
        let explained = match (
            source.and_then(|ours| ours.downcast_ref()),
            source.and_then(|inner| inner.downcast_ref()),
        ) {
            (Some(ours), _) => Error::clone(ours),
            (_, Some(inner)) if matches!(error.kind(), ErrorKind::BadInclude | ErrorKind::EvalBlock) => {
                self.explain(inner)
            }
            // MiniJinja would quote the unit's number.
            _ if error.detail().is_some_and(|detail| detail.starts_with("cycle in template inheritance")) => {
                Error::new("the templates extend each other in a circle")
            }
            _ => Error::from_engine(error),
        };
        let Some(unit) = unit else { return self.place(explained) };
        let origin = unit
            .prepared(catalog)
            .ok()
            .zip(error.range())
            .and_then(|(prepared, span)| prepared.code.origin(span));
        let placed = match origin {
            Some(span) => explained.at(unit.source(), span),
            None => self.place(explained).at(unit.source(), 0..0),
        };
        placed.reached_from(&unit.file.path)
    }

    /// Puts an error that has no place of its own at the latest site.
    #[cold]
    pub(super) fn place(&self, error: Error) -> Error {
        match self.last_site.get().and_then(|id| self.program.catalog.site(id)) {
            Some(site) => error.at(&site.source, site.span.clone()),
            None => error,
        }
    }
}
