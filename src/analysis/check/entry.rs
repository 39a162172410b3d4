//! Checking a file as a prompt or a system prompt, with all that it includes.

use super::Checker;
use crate::analysis::diagnostic::Code;
use crate::analysis::files::winners;
use crate::analysis::infer::{CalledInput, Inference, infer};
use crate::analysis::message_tags::message_tags;
use crate::analysis::nodes::{Nodes, ROOT};
use crate::builtins;
use crate::error::Error;
use crate::header::Input;
use crate::library::Library;
use crate::lower::Unit;
use crate::resolve::language;
use crate::resolve::misnamed::{Sign, is_lone_system};
use crate::syntax::MessageTag;
use crate::tree::Kind;

impl Checker<'_> {
    /// Reports what is wrong with a file that a call renders directly.
    pub(super) fn entry(&mut self, unit: &Unit) {
        let catalog = self.catalog();
        let (Ok(template), Some(name)) = (unit.template(catalog), unit.file.name()) else {
            return;
        };
        match unit.file.kind() {
            Kind::System => self.tags_in_system_prompt(unit),
            Kind::Prompt => self.system_prompt_of(unit, name),
        }
        let (inference, declared) = (infer(catalog, &[unit]), &template.header.inputs);
        // Behind a computed name or a broken file, any input may be declared or used.
        if !inference.nodes.open {
            for call in &inference.called_inputs {
                if declared.iter().all(|input| input.name != call.name) {
                    self.called_input(call);
                }
            }
            self.unused_inputs(unit, declared, &inference.nodes);
        }
        if self.is_strict && !declared.is_empty() {
            self.undeclared_inputs(unit, declared, &inference);
        }
    }

    fn tags_in_system_prompt(&mut self, system: &Unit) {
        for (tag, unit, span) in message_tags(self.catalog(), vec![system]) {
            if tag != MessageTag::Cache {
                let error = tag.in_system_prompt().at(unit.source(), span);
                self.error(Code::MisplacedTag, &error);
            }
        }
    }

    /// Reports a prompt that has two system prompts, or whose system prompt is misnamed.
    fn system_prompt_of(&mut self, prompt: &Unit, name: &str) {
        let (catalog, plan) = (self.catalog(), self.library.plan(name));
        let Ok(system) = &plan.system else { return };
        if let Some(clash) = plan.system_role(catalog) {
            if system.is_some() {
                self.error(Code::MisplacedTag, clash);
            }
        } else if let Some((sign, error)) = plan.misnamed_system(catalog) {
            let error = error.clone().at(prompt.source(), 0..0);
            match sign {
                Sign::Misspelt | Sign::Variant => self.error_unless_jinja2(Code::NameClash, &error),
                Sign::Itself if is_lone_system(&catalog.tree, name) => {
                    self.error_unless_jinja2(Code::SystemName, &error);
                }
                Sign::Itself => self.warning(Code::SystemName, &error),
                // The misnamed file gets a finding of its own: `system-name` or `unused-partial`.
                Sign::InFolder => {}
            }
        }
    }

    /// A method of the prompt's object is called just as a function is, so an unknown function is
    /// an error only if it is a likely typo.
    fn called_input(&mut self, call: &CalledInput) {
        let unknown = builtins::unknown_function(&call.name, &self.catalog().options);
        let place = |error: Error| error.at(&call.source, call.span.clone());
        // `sender()` is one letter from `render`, but a typo keeps the arguments and the initial.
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

    fn unused_inputs(&mut self, unit: &Unit, declared: &[Input], nodes: &Nodes) {
        for input in declared.iter().filter(|input| input.origin.is_none()) {
            let name = input.name.as_str();
            if !is_read(nodes, name)
                && !language::INPUT_NAMES.contains(&name)
                && !self.is_read_under_some_choice(unit, name)
            {
                let warning = Error::new(format!("the input `{name}` is declared but never used"))
                    .help("use it or remove it")
                    .at(unit.source(), input.span.clone());
                self.warning(Code::UnusedInput, &warning);
            }
        }
    }

    /// Whether some choice of variants reads an input through `unit`, or through a variant that
    /// takes over its header.
    fn is_read_under_some_choice(&mut self, unit: &Unit, input: &str) -> bool {
        let name = unit.file.name().unwrap_or_default();
        let reads = |library: &Library| {
            let mut units = winners(library, name);
            units.retain(|it| it.file.is_twin_of(&unit.file));
            let nodes = infer(&library.catalog, &units).nodes;
            nodes.open || is_read(&nodes, input)
        };
        let (library, choices) = (self.chooser.library, self.chooser.for_name(name));
        let is_plain = unit.file.variant().is_none();
        choices.iter().any(|choice| match library.choose(choice) {
            Some(view) => {
                (is_plain || view.catalog.tree.rank(&unit.file).is_some()) && reads(&view)
            }
            // If the empty choice is the only one, it is the one that is being checked.
            None => is_plain && choices.len() > 1 && reads(library),
        })
    }

    fn undeclared_inputs(&mut self, unit: &Unit, declared: &[Input], inference: &Inference) {
        let (nodes, path) = (&inference.nodes, &unit.file.path);
        for (name, node) in nodes.fields(ROOT) {
            let is_called = inference.called_inputs.iter().any(|call| call.name == name);
            if let Some((source, span)) = &nodes[node].first_use
                && nodes[node].declared.is_none()
                && !is_called
            {
                let mut warning =
                    Error::new(format!("the input `{name}` is not declared in '{path}'"))
                        .suggest(name, declared.iter().map(|input| input.name.as_str()));
                if warning.suggestion.is_none() {
                    warning = warning.help("add it to `inputs`");
                }
                self.warning(Code::UndeclaredInput, &warning.at(source, span.clone()));
            }
        }
    }
}

fn is_read(nodes: &Nodes, input: &str) -> bool {
    let node = nodes.field(ROOT, input);
    node.is_some_and(|node| nodes[node].first_use.is_some())
}
