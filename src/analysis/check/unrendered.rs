//! Text that looks as if it would be rendered, and is not.

use crate::error::Error;
use crate::header;
use crate::lower::Unit;
use crate::source::Source;

/// The warnings for a file that is included verbatim, or else for a template's header.
pub fn unrendered(unit: &Unit) -> Vec<Error> {
    match unit.file.template() {
        None => Vec::from_iter(verbatim_tag(unit.source())),
        Some(_) => in_header(unit.source()),
    }
}

fn verbatim_tag(source: &Source) -> Option<Error> {
    let tag_at = |(opener, closer): (&str, &str)| {
        let start = source.text.find(opener)?;
        source.text[start..].contains(closer).then_some(start)
    };
    let tags = [("{{", "}}"), ("{%", "%}"), ("{#", "#}")];
    let start = tags.into_iter().filter_map(tag_at).min()?;
    let warning = Error::new("this file is included verbatim, so its tags are printed as they are")
        .help("to render them, end the file's name in `.jinja`");
    Some(warning.at(source, start..start + 2))
}

fn in_header(source: &Source) -> Vec<Error> {
    let Ok(Some((span, _))) = header::bounds(source) else {
        return Vec::new();
    };
    let (yaml, mut warnings) = (&source.text[span.clone()], Vec::new());
    let lines = || yaml.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines().next().is_some() && lines().all(|line| line.starts_with('#')) {
        let warning = Error::new("the front matter holds only YAML comments, and is not printed")
            .help("if these are headings, write {{ \"---\" }} as the first line");
        warnings.push(warning.at(source, 0..3));
    }
    if let Some(start) = yaml.find("{{").map(|at| span.start + at) {
        let warning = Error::new("front matter is not rendered, so this `{{` stays as it is")
            .help("move it below the closing `---`");
        warnings.push(warning.at(source, start..start + 2));
    }
    warnings
}
