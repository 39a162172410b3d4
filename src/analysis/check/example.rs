//! Rendering one of a prompt's examples, to report its failure as a finding.

use crate::analysis::choices::under;
use crate::analysis::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Error;
use crate::host::HostValue;
use crate::library::{Library, Request};
use crate::options::CallOptions;
use crate::source::Source;

/// Renders the name in the subject's row with the example in the inputs' row. A failure comes with
/// the row of its cause, if it has one.
pub fn try_example(
    library: &Library,
    subject: HostValue,
    inputs: HostValue,
    options: HostValue,
    name: &str,
    label: &str,
) -> Option<(Diagnostic, Option<u32>)> {
    let error = library
        .enter(|context| {
            Request::new(library, context, subject, inputs, options)?.render_messages()
        })
        .err()?;
    let cause = error.cause.map(|row| row.0);
    let choice = library.enter(|_| CallOptions::read(options)).ok()?.variants;
    let view = library.choose(&choice);
    let chosen = view.as_deref().unwrap_or(library);
    let error = library.enter(|_| Ok(placed(error, chosen, name))).ok()?;
    let mut diagnostic = Diagnostic::new(Severity::Error, Code::FailingExample, &error)?;
    diagnostic.message = format!(
        "the example \"{label}\" of '{name}' fails{}: {}",
        under(&choice),
        diagnostic.message
    );
    diagnostic.reason = None;
    Some((diagnostic, cause))
}

/// Puts an error that has no place at the top of the name's template. If there is no template, it
/// is the examples' own file that is wrong.
fn placed(error: Error, library: &Library, name: &str) -> Error {
    let plan = library.plan(name);
    let mut winners = [&plan.prompt, &plan.system].into_iter();
    match winners.find_map(|winner| winner.clone().ok()?) {
        Some(id) => error.at(library.catalog.unit(id).source(), 0..0),
        None => {
            let path = format!("{name}.examples.json").into();
            error.at(&Source::new(path, 0, String::new()), 0..0)
        }
    }
}
