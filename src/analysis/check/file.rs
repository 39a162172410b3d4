//! Checking one file, whether it is rendered directly or included.

use super::Checker;
use super::arguments::missing_arguments;
use super::lints::lints;
use super::names::misused_names;
use super::unrendered::unrendered;
use super::variables::Variables;
use crate::analysis::diagnostic::Code;
use crate::analysis::files::is_entry;
use crate::analysis::message_tags::marking_tags;
use crate::lower::{Template, Unit};
use crate::syntax;

impl Checker<'_> {
    /// Reports what is wrong with a file on its own, and with the files whose output it captures.
    pub(super) fn file(&mut self, unit: &Unit) {
        let catalog = self.catalog();
        let is_jinja2 = catalog.options.dialect.is_jinja2();
        match unit.template(catalog) {
            Ok(template) => {
                if !is_jinja2 {
                    for warning in unrendered(unit) {
                        self.warning(Code::LikelyMistake, &warning);
                    }
                }
                self.template(unit, template);
            }
            Err(error) if is_jinja2 || catalog.header(unit, unit.source()).is_ok() => {
                self.error(Code::Syntax, &error);
            }
            Err(error) => {
                self.error(Code::Header, &error);
                self.below_broken_header(unit);
            }
        }
    }

    /// Checks the rest of a file as if it had no header, so that one run finds both mistakes.
    fn below_broken_header(&mut self, unit: &Unit) {
        let rest = self.catalog().without_header(unit);
        match rest.template(self.catalog()) {
            Ok(template) => self.template(rest, template),
            Err(error) => self.error(Code::Syntax, &error),
        }
        if is_entry(&unit.file) {
            self.entry(rest);
        }
    }

    fn template(&mut self, unit: &Unit, template: &Template) {
        let catalog = self.catalog();
        let pitfalls = (template.pitfalls.iter())
            .chain(template.lost_sets.errors(catalog, unit))
            .chain(template.stray_blocks(catalog, unit));
        for pitfall in pitfalls {
            self.error_unless_jinja2(Code::LikelyMistake, pitfall);
        }
        let variables = Variables::of(catalog, template);
        let misuses = misused_names(&variables).into_iter();
        for (code, error, span) in misuses.chain(missing_arguments(&variables)) {
            self.error_unless_jinja2(code, &error.at(unit.source(), span));
        }
        if !is_entry(&unit.file)
            && let Err(error) = unit.validate_as_partial()
        {
            self.error(Code::Header, &error);
        }
        for (code, error) in lints(catalog, unit, template) {
            self.error(code, &error);
        }
        self.captured_tags(template);
    }

    fn captured_tags(&mut self, template: &Template) {
        let catalog = self.catalog();
        let links = template.links.iter().filter(|link| link.captured);
        let captured = links.filter_map(|link| Some(catalog.unit(link.unit?)));
        for (keyword, unit, span) in marking_tags(catalog, captured.collect()) {
            let error = syntax::captured(keyword).at(unit.source(), span);
            self.error(Code::MisplacedTag, &error);
        }
    }
}
