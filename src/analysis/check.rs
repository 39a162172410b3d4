//! `check`: what would fail, found without inputs.

use rustc_hash::FxHashMap;

use super::arguments::missing_arguments;
use super::choices::{Chooser, View, under};
use super::cycles::endless_cycles;
use super::diagnostic::{Code, Diagnostic};
use super::infer::{CalledInput, infer};
use super::lints::lints;
use super::message_tags::{marking_tags, message_tags};
use super::names::misused_names;
use super::shape::ROOT;
use super::unrendered::unrendered;
use super::unused::unused_partials;
use super::variables::Variables;
use super::variant_names::misnamed_variant;
use super::{is_entry, twins, unit_of, winners};
use crate::builtins;
use crate::context::budget;
use crate::error::{Error, Result};
use crate::host::HostValue;
use crate::library::{Library, Request};
use crate::lower::{Catalog, Template, Unit};
use crate::options::CallOptions;
use crate::resolve::misnamed::{Sign, is_lone_system};
use crate::resolve::{erb_refusal, language, winner};
use crate::syntax::{self, MessageTag};
use crate::tree::{File, Kind};

/// The diagnostics of the whole tree, or only of the files at `paths`, in order. If `is_strict`, a header
/// that declares some inputs must declare them all.
pub fn check(
    library: &Library,
    paths: Option<&[String]>,
    is_strict: bool,
) -> Result<Vec<Diagnostic>> {
    let catalog = &library.catalog;
    let wanted = |path: &str| paths.is_none_or(|paths| paths.iter().any(|wanted| wanted == path));
    let is_wanted = |file: &File| wanted(&file.path) && !is_under_override(catalog, file);
    let files = || catalog.tree.files().filter(|file| is_wanted(file));
    let mut found = library.enter(|_| {
        Ok(budget::unmetered(|| {
            let mut chooser = Chooser::new(library, false);
            let views = chooser.views(&is_wanted);
            let mut checker = Checker {
                whole: library,
                chooser,
                library,
                catalog,
                is_strict,
                found: Vec::new(),
            };
            checker.templates(files(), &wanted);
            for erb in files().filter(|file| file.erb_name().is_some()) {
                checker.warning(
                    Code::Unsupported,
                    &erb_refusal(erb).at(unit_of(catalog, erb).source(), 0..0),
                );
            }
            let variants = catalog.tree.variant_files().filter(|file| is_wanted(file));
            for warning in (files().chain(variants)).filter_map(|it| misnamed_variant(catalog, it))
            {
                checker.warning(Code::LikelyMistake, &warning);
            }
            if paths.is_none() {
                for warning in unused_partials(catalog, &views) {
                    checker.warning(Code::UnusedPartial, &warning);
                }
            }
            checker.found.sort();
            views.iter().for_each(|view| checker.view(view, &wanted));
            checker.found
        }))
    })?;
    found.retain(|diagnostic| wanted(&diagnostic.span.path));
    // Of the findings at one place, the one that needs the fewest variants came first.
    found.sort_by(|a, b| (&a.span, a.severity, a.code).cmp(&(&b.span, b.severity, b.code)));
    found.dedup_by(|later, earlier| later.span == earlier.span && later.code == earlier.code);
    Ok(found)
}

/// Such a file counts only where it is extended, since the other overrides need not suit it.
fn is_under_override(catalog: &Catalog, file: &File) -> bool {
    let is_over = |other: &&File| other.is_override() && other.root < file.root;
    catalog.tree.overrides().next().is_some() && twins(&catalog.tree, file).iter().any(is_over)
}

/// Renders the name in the subject's row with the example in the inputs' row. A failure comes with the
/// row of its cause, if it has one.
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
    let plan = chosen.plan(name);
    let unit = [&plan.prompt, &plan.system]
        .into_iter()
        .find_map(|winner| winner.clone().ok()?)
        .map(|id| chosen.catalog.unit(id));
    // With no template to point at, it is the examples' own file that is wrong.
    let examples = format!("{name}.examples.json").into();
    let placed = library.enter(|_| {
        Ok(match unit {
            Some(unit) => error.at(unit.source(), 0..0),
            None => error.at(
                &crate::source::Source::new(examples, 0, String::new()),
                0..0,
            ),
        })
    });
    let diagnostic = Diagnostic::error(Code::FailingExample, &placed.ok()?)?;
    let message = format!(
        "the example \"{label}\" of '{name}' fails{}: {}",
        under(&choice),
        diagnostic.message
    );
    Some((
        Diagnostic {
            message,
            ..diagnostic
        },
        cause,
    ))
}

struct Checker<'a> {
    /// The library with no variants chosen.
    whole: &'a Library,
    chooser: Chooser<'a>,
    /// The library under the choice that is being checked.
    library: &'a Library,
    catalog: &'a Catalog,
    is_strict: bool,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    /// What is wrong with these templates, and with the `wanted` files that they lead to.
    fn templates<'f>(
        &mut self,
        files: impl Iterator<Item = &'f File>,
        wanted: &dyn Fn(&str) -> bool,
    ) {
        let catalog = self.catalog;
        let templates: Vec<_> = files
            .filter(|file| file.template().is_some())
            .map(|file| unit_of(catalog, file))
            .collect();
        let units = catalog.reachable(templates.clone(), &|_| true);
        for unit in units.iter().filter(|unit| wanted(&unit.file.path)) {
            self.unit(unit);
        }
        for cycle in endless_cycles(catalog, &units) {
            self.error(Code::IncludeCycle, &cycle);
        }
        for unit in templates {
            self.name(unit);
            if is_entry(&unit.file) {
                self.entry(unit);
            }
        }
    }

    /// The same under a choice of variants, which a finding names unless its file's path does.
    fn view(&mut self, view: &'a View, wanted: &dyn Fn(&str) -> bool) {
        (self.library, self.catalog) = (&view.library, &view.library.catalog);
        let start = self.found.len();
        self.templates(view.files.iter(), wanted);
        for found in &mut self.found[start..] {
            if !matches!(&view.choice[..], [only] if found.span.path.contains(&format!("+{only}.")))
            {
                found.message.push_str(&under(&view.choice));
            }
        }
    }

    fn error(&mut self, code: Code, error: &Error) {
        self.found.extend(Diagnostic::error(code, error));
    }

    fn warning(&mut self, code: Code, error: &Error) {
        self.found.extend(Diagnostic::warning(code, error));
    }

    /// What is wrong with a file on its own, and with what it captures.
    fn unit(&mut self, unit: &Unit) {
        let is_jinja2 = self.catalog.options.dialect.is_jinja2();
        let template = match unit.template(self.catalog) {
            Ok(template) => template,
            Err(error) if is_jinja2 || self.catalog.header(unit, unit.source()).is_ok() => {
                return self.error(Code::Syntax, &error);
            }
            Err(error) => {
                self.error(Code::Header, &error);
                let rest = self.catalog.without_header(unit);
                match rest.template(self.catalog) {
                    Ok(template) => self.body(rest, template),
                    Err(error) => self.error(Code::Syntax, &error),
                }
                if is_entry(&unit.file) {
                    self.entry(rest);
                }
                return;
            }
        };
        if !is_jinja2 {
            for warning in unrendered(unit) {
                self.warning(Code::LikelyMistake, &warning);
            }
        }
        self.body(unit, template);
    }

    /// An error, but only a warning in `jinja2` mode, where Python may render it.
    fn error_unless_jinja2(&mut self, code: Code, error: &Error) {
        if self.catalog.options.dialect.is_jinja2() {
            self.warning(code, error);
        } else {
            self.error(code, error);
        }
    }

    /// The same as [`Self::unit`], once the file is lowered.
    fn body(&mut self, unit: &Unit, template: &Template) {
        for pitfall in template
            .pitfalls
            .iter()
            .chain(template.lost_sets.errors(self.catalog, unit))
            .chain(template.stray_blocks(self.catalog, unit))
        {
            self.error_unless_jinja2(Code::LikelyMistake, pitfall);
        }
        let variables = Variables::of(self.catalog, template);
        let found = misused_names(&variables)
            .into_iter()
            .chain(missing_arguments(&variables));
        for (code, error, span) in found {
            self.error_unless_jinja2(code, &error.at(unit.source(), span));
        }
        if !is_entry(&unit.file)
            && let Err(error) = unit.validate_as_partial()
        {
            self.error(Code::Header, &error);
        }
        for (code, error) in lints(self.catalog, unit, template) {
            self.error(code, &error);
        }
        let captured = template
            .links
            .iter()
            .filter(|link| link.captured)
            .filter_map(|link| link.unit);
        for (keyword, unit, span) in marking_tags(
            self.catalog,
            captured.map(|id| self.catalog.unit(id)).collect(),
        ) {
            self.error(
                Code::MisplacedTag,
                &syntax::captured(keyword).at(unit.source(), span),
            );
        }
    }

    fn name(&mut self, unit: &Unit) {
        let Some((name, kind)) = unit.file.template() else {
            return;
        };
        let others = self
            .catalog
            .tree
            .named(name, kind)
            .into_iter()
            .filter(|other| other.root == unit.file.root && other.path < unit.file.path)
            .filter(|other| other.variant() == unit.file.variant());
        if let Err(clash) = winner(&Vec::from_iter(others.take(1).chain([&unit.file]).cloned())) {
            self.error(Code::NameClash, &clash.at(unit.source(), 0..0));
        }
    }

    /// What is wrong with a file as a prompt, with all that it includes.
    fn entry(&mut self, unit: &Unit) {
        let (Ok(template), Some(name)) = (unit.template(self.catalog), unit.file.name()) else {
            return;
        };
        if unit.file.kind() == Kind::System {
            for (tag, unit, span) in message_tags(self.catalog, vec![unit]) {
                if tag != MessageTag::Cache {
                    self.error(
                        Code::MisplacedTag,
                        &tag.in_system_prompt().at(unit.source(), span),
                    );
                }
            }
        } else {
            let plan = self.library.plan(name);
            if let (Ok(Some(_)), Some(clash)) = (&plan.system, plan.system_role(self.catalog)) {
                self.error(Code::MisplacedTag, clash);
            }
            if let (Ok(_), None, Some((sign, misnamed))) = (
                &plan.system,
                plan.system_role(self.catalog),
                plan.misnamed_system(self.catalog),
            ) {
                let misnamed = misnamed.clone().at(unit.source(), 0..0);
                match sign {
                    Sign::Misspelt | Sign::Variant => {
                        self.error_unless_jinja2(Code::NameClash, &misnamed)
                    }
                    Sign::Itself if is_lone_system(&self.catalog.tree, name) => {
                        self.error_unless_jinja2(Code::SystemName, &misnamed);
                    }
                    Sign::Itself => self.warning(Code::SystemName, &misnamed),
                    // That file has a finding of its own: the one above, or `unused-partial`.
                    Sign::InFolder => {}
                }
            }
        }
        self.inputs(unit, template);
    }

    fn inputs(&mut self, unit: &Unit, template: &Template) {
        let inference = infer(self.catalog, &[unit]);
        let nodes = &inference.nodes;
        let declared: FxHashMap<_, _> = template
            .header
            .inputs
            .iter()
            .map(|input| (input.name.as_str(), input))
            .collect();
        for call in &inference.called_inputs {
            if !declared.contains_key(call.name.as_str()) && !nodes.open {
                self.called_input(call);
            }
        }
        for (name, node) in nodes.fields(ROOT).filter(|_| !declared.is_empty()) {
            let is_called = || inference.called_inputs.iter().any(|call| call.name == name);
            match (&nodes[node].first_use, declared.get(name)) {
                (None, Some(input))
                    if !nodes.open
                        && input.origin.is_none()
                        && !language::INPUT_NAMES.contains(&name)
                        && !self.is_read_by_variant(unit, name) =>
                {
                    let unused =
                        Error::new(format!("the input `{name}` is declared but never used"))
                            .help("use it or remove it");
                    self.warning(
                        Code::UnusedInput,
                        &unused.at(unit.source(), input.span.clone()),
                    );
                }
                (Some((source, span)), None)
                    if self.is_strict && nodes[node].declared.is_none() && !is_called() =>
                {
                    let mut undeclared = Error::new(format!(
                        "the input `{name}` is not declared in '{}'",
                        unit.file.path
                    ))
                    .suggest(name, declared.keys().copied());
                    if undeclared.suggestion.is_none() {
                        undeclared = undeclared.help("add it to `inputs`");
                    }
                    self.warning(Code::UndeclaredInput, &undeclared.at(source, span.clone()));
                }
                _ => {}
            }
        }
    }

    /// Whether some choice reads an input through `unit`, or through a variant that takes over its header.
    fn is_read_by_variant(&mut self, unit: &Unit, input: &str) -> bool {
        let name = unit.file.name().unwrap_or_default();
        let reads = |library: &Library| {
            let mut units = winners(library, name);
            units.retain(|it| it.file.is_twin_of(&unit.file));
            let nodes = infer(&library.catalog, &units).nodes;
            let is_read =
                |(name, node): (&str, usize)| name == input && nodes[node].first_use.is_some();
            nodes.open || nodes.fields(ROOT).any(is_read)
        };
        let choices = self.chooser.for_name(name);
        let is_plain = unit.file.variant().is_none();
        choices
            .iter()
            .any(|choice| match self.whole.choose(choice) {
                Some(view) => {
                    (is_plain || view.catalog.tree.rank(&unit.file).is_some()) && reads(&view)
                }
                None => is_plain && choices.len() > 1 && reads(self.whole),
            })
    }

    /// A method of the prompt's object is called just as a function is, so only a likely typo is an error.
    fn called_input(&mut self, call: &CalledInput) {
        let unknown = builtins::unknown_function(&call.name, &self.catalog.options);
        let place = |error: Error| error.at(&call.source, call.span.clone());
        // `sender()` is one letter from `render`, but a typo keeps the function's arguments and its first letter.
        let is_typo = unknown.suggestion.as_ref().is_some_and(|meant| {
            call.has_arguments && meant.chars().next() == call.name.chars().next()
        });
        if is_typo {
            let typo = unknown.help("If an input supplies it, declare it in `inputs`");
            return self.error(Code::UnknownName, &place(typo));
        }
        let help = unknown
            .help
            .as_deref()
            .unwrap_or("declare it in `inputs`, or add it to `globals`");
        let warning = Error::new(format!("{}, so an input must supply it", unknown.reason))
            .suggesting(unknown.suggestion.as_deref())
            .help(help);
        self.warning(Code::UnknownName, &place(warning));
    }
}
