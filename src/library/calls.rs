//! `render`, `renderSystem` and `renderMessages`: the rows of the precedence table, in order.

use std::cell::Cell;
use std::rc::Rc;

use super::{Library, Plan, Report, TokenUsage};
use crate::context::{Context, budget};
use crate::error::{Error, Result, bail};
use crate::eval::{self, Purpose};
use crate::fit::Form;
use crate::host::{Handle, HostQuery, HostValue, Outgoing, Refusal, Text};
use crate::lower::UnitId;
use crate::options::CallOptions;
use crate::output::{Conversation, Message, Output, Role};
use crate::resolve::misnamed::Sign;
use crate::resolve::{language, naming};
use crate::syntax::{Ending, MessageTag};
use crate::tree::Kind;
use crate::value::{self, Operand};

const LAST_RESORT: &str = "You are a helpful assistant.";

/// One call for a prompt.
pub struct Request<'a> {
    pub(super) context: &'a Context,
    pub(super) plan: Rc<Plan>,
    /// Whether the subject is an object, which may have builders.
    is_object: bool,
    /// The third argument.
    pub options: CallOptions,
    /// The token counts of a call with `maxTokens`, until they are reported.
    pub(super) usage: Cell<Option<TokenUsage>>,
    /// Set during `render_uncut`, for the budget to fill in.
    #[cfg(feature = "tools")]
    pub(super) losses: std::cell::RefCell<Option<crate::fit::Losses>>,
    /// Whether to count a text's tokens for the report, though the caller has no `onRender`.
    #[cfg(feature = "tools")]
    pub wants_usage: Cell<bool>,
}

/// A system prompt, and its template if it has one.
type System = (Output, Option<UnitId>);

/// What `renderMessages` gives.
pub struct Messages {
    /// The system prompt first, if there is one.
    pub messages: Vec<Message>,
    /// The front matter apart from `inputs`.
    pub meta: Outgoing,
    /// The tag behind each history entry and each media part, in order.
    #[cfg(feature = "tools")]
    pub tags: Vec<crate::source::Span>,
    /// What each `cache` tag marks, in order.
    #[cfg(feature = "tools")]
    pub(super) cached: Vec<Option<crate::output::PartIndex>>,
}

impl<'a> Request<'a> {
    /// `subject`, `inputs` and `options` describe the three arguments of the call.
    ///
    /// # Errors
    /// If one is of the wrong type, or an object has no usable name.
    #[inline]
    pub fn new(
        library: &Library,
        context: &'a Context,
        subject: HostValue,
        inputs: HostValue,
        options: HostValue,
    ) -> Result<Self> {
        let options = CallOptions::read(options)?;
        if options.max_tokens.is_some() {
            context.token_counter("maxTokens")?;
        }
        let is_object = matches!(
            subject,
            HostValue::Mapping(_) | HostValue::Instance(_) | HostValue::Iterable(_)
        );
        context.give_inputs(match (inputs, is_object) {
            (HostValue::Missing | HostValue::Null, false) => &[],
            (HostValue::Missing | HostValue::Null, true) => &[Handle::SUBJECT],
            (HostValue::Mapping(_) | HostValue::Instance(_), false) => &[Handle::INPUTS],
            (HostValue::Mapping(_) | HostValue::Instance(_), true) => {
                &[Handle::INPUTS, Handle::SUBJECT]
            }
            (HostValue::Refused(Refusal::Thrown(thrown)), _) => {
                return Err(Error::new("The inputs threw when they were read").caused_by(thrown));
            }
            (HostValue::Refused(Refusal::Promise), _) => {
                bail!("The inputs are a Promise"; "await it before rendering")
            }
            _ => bail!("The inputs must be an object"),
        });
        let plan_of =
            |name: &str| library.plan_for_call(library.base().plan(name), &options.variants);
        let known_as = |name: &str| {
            Some(plan_of(name))
                .filter(|plan| plan.name.known)
                .map(|plan| plan.name.text.clone())
        };
        let plan = match subject {
            HostValue::Text(name) => {
                let plan = library.base().plan_of_subject(context, name)?;
                library.plan_for_call(plan, &options.variants)
            }
            _ if is_object => plan_of(&naming::of_object(context, &known_as)?),
            HostValue::Refused(Refusal::Thrown(thrown)) => {
                return Err(Error::new("The prompt threw when it was read").caused_by(thrown));
            }
            HostValue::Refused(Refusal::Promise) => {
                bail!("The prompt is a Promise"; "await it before rendering")
            }
            HostValue::Function(_) => {
                bail!("The prompt is a class or a function"; "pass an instance, or a name")
            }
            _ => bail!("The prompt must be a name, or an object that has one"),
        };
        Ok(Self {
            context,
            plan,
            is_object,
            options,
            usage: Cell::new(None),
            #[cfg(feature = "tools")]
            wants_usage: Cell::new(false),
            #[cfg(feature = "tools")]
            losses: None.into(),
        })
    }

    /// The name, version and token counts of the render that has just ended.
    pub fn report(&self) -> Report {
        Report {
            name: self.plan.name.text.clone(),
            version: self.plan.version(),
            usage: self.usage.take(),
        }
    }

    /// Whether the caller has an `onRender`, without which a render of one text needs no report.
    #[inline]
    pub fn has_on_render(&self) -> bool {
        self.plan.catalog.options.has_on_render
    }

    /// The prompt template, or else the object's `buildPrompt()`.
    #[inline]
    pub fn render(&self) -> Result<Output> {
        if let Some(unit) = *self.plan.prompt.as_ref().map_err(Error::clone)? {
            return self.text(unit);
        }
        match &self.plan.name.exact {
            // A whole path names exactly that file, of whichever kind.
            Some(file) => self.text(self.plan.catalog.unit_for(file, Ending::Inline).id),
            None => match self.built("buildPrompt")? {
                Some(output) => self.finish_text(output, false),
                None => Err(self.not_found(Kind::Prompt)),
            },
        }
    }

    /// The system prompt, by the precedence table.
    pub fn render_system(&self) -> Result<Output> {
        if let Some(error) = self.plan.system_role(&self.plan.catalog) {
            return Err(error.clone());
        }
        self.require_known(Kind::System)?;
        match self.system(true, &|unit| self.template(unit, Purpose::Text))? {
            Some((output, unit)) => self.finish_text(output, unit.is_some()),
            None => self.finish_text(self.verbatim(None, LAST_RESORT)?, false),
        }
    }

    /// The system prompt and the prompt, as messages.
    pub fn render_messages(&self) -> Result<Messages> {
        self.require_known(Kind::Prompt)?;
        let catalog = &self.plan.catalog;
        // Instructions that are asked for by their own name are the system message, and only that.
        let is_system =
            |unit: &UnitId| matches!(self.plan.system, Ok(Some(system)) if system == *unit);
        let prompt_unit = self.plan.prompt.clone()?.filter(|unit| !is_system(unit));
        let prompt = match prompt_unit {
            Some(unit) => Some(self.template(unit, Purpose::Messages)?),
            None => self.built("buildPrompt")?,
        };
        let has_system = self.plan.system.clone()?.is_some();
        let (system, system_unit) = if prompt.as_ref().is_some_and(Output::opens_with_system_role) {
            if has_system {
                let clash = self.plan.system_role(catalog).cloned();
                return Err(clash.unwrap_or_else(|| {
                    Error::new("`role \"system\"` competes with a system prompt template")
                }));
            }
            (None, None)
        } else if prompt.is_none() && !has_system && self.builder("buildSystemPrompt")?.is_none() {
            return Err(self.not_found(Kind::Prompt));
        } else {
            self.system(false, &|unit| self.template(unit, Purpose::SystemMessage))?
                .unzip()
        };

        let mut outputs = Vec::with_capacity(2);
        for (output, role) in [(system, Role::System), (prompt, Role::User)] {
            if let Some(output) = output {
                outputs.push((output, role));
            }
        }
        let mut conversation = Conversation::of(self.context, &outputs);
        if let (Some(question), Some(prompt_unit)) = (conversation.unmeant_prefill(), prompt_unit) {
            let (unit, span) = question.started_by.clone().unwrap_or((prompt_unit, 0..0));
            return Err(MessageTag::blank_question()
                .at(catalog.unit(unit).source(), span)
                .reached_from(&catalog.unit(prompt_unit).file.path));
        }
        if let Some(max_tokens) = self.options.max_tokens {
            let fitted = self.fit(&outputs, Form::Messages, max_tokens)?;
            conversation = Conversation::of(self.context, &fitted);
        }
        let mut meta = Vec::new();
        for unit in [system_unit.flatten(), prompt_unit].into_iter().flatten() {
            let fields = catalog.meta(catalog.unit(unit), &self.context.extended())?;
            meta.extend(fields.iter().map(|(key, value)| (key.into(), value.into())));
        }
        let meta = budget::unmetered(|| value::dict(meta)?.outgoing())?;
        Ok(Messages {
            messages: conversation.messages,
            #[cfg(feature = "tools")]
            tags: conversation
                .tags
                .into_iter()
                .map(|(unit, span)| catalog.unit(unit).source().span(span))
                .collect(),
            #[cfg(feature = "tools")]
            cached: conversation.cached,
            meta,
        })
    }

    /// The system prompt and its template. It is `None` if there is nothing but the last resort to
    /// say, which the caller will say if `is_required`.
    fn system(
        &self,
        is_required: bool,
        render: &dyn Fn(UnitId) -> Result<Output>,
    ) -> Result<Option<System>> {
        if let Some(unit) = self.plan.system.clone()? {
            if let Some((_, error)) = self.plan.misnamed_system(&self.plan.catalog) {
                return Err(error.clone());
            }
            return Ok(Some((render(unit)?, Some(unit))));
        }
        if let Some(output) = self.built("buildSystemPrompt")? {
            return Ok(Some((output, None)));
        }
        let fallback = self.fallback_system(render);
        match self.plan.misnamed_system(&self.plan.catalog) {
            // Nothing takes that file's place, and the app may render it by its own name.
            Some((Sign::InFolder, _)) if !is_required && matches!(fallback, Ok(None)) => fallback,
            Some((_, error)) => Err(error.clone()),
            None => fallback,
        }
    }

    /// The `_default` template or the option `defaultSystem`, for a name with no system prompt.
    fn fallback_system(&self, render: &dyn Fn(UnitId) -> Result<Output>) -> Result<Option<System>> {
        if let Some(unit) = self.plan.default_system.clone()? {
            return Ok(Some((render(unit)?, Some(unit))));
        }
        let default = self.default_system()?;
        let output = match (default, language::sentence(&|name| self.input(name))?) {
            (None, None) => return Ok(None),
            (None, Some(language)) => self.verbatim(None, &format!("{LAST_RESORT}\n\n{language}")),
            (Some(text), Some(language)) if !text.is_empty() => {
                self.verbatim(Some(text), &format!("\n\n{language}"))
            }
            (text, language) => self.verbatim(text, &language.unwrap_or_default()),
        };
        Ok(Some((output?, None)))
    }

    fn default_system(&self) -> Result<Option<Text>> {
        let table = &self.context.table;
        match table.field_named(Handle::OPTIONS, "defaultSystem")? {
            HostValue::Text(text) => Ok(Some(text)),
            HostValue::Function(function) => {
                let inputs = Operand::Host(table.ask(Handle::SUBJECT, HostQuery::AllInputs)?);
                let argument = value::dict(vec![
                    ("name".into(), self.plan.name.text.as_str().into()),
                    ("inputs".into(), inputs),
                ])?;
                self.call_for_text("defaultSystem", function, &[argument])
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Refuses an unknown name, unless the subject is an object, which may have builders.
    fn require_known(&self, kind: Kind) -> Result<()> {
        if self.plan.name.known || self.is_object {
            Ok(())
        } else {
            Err(self.not_found(kind))
        }
    }

    fn not_found(&self, kind: Kind) -> Error {
        let plan = &self.plan;
        naming::not_found(&plan.catalog.tree, &plan.requested, &plan.name, kind)
    }

    fn input(&self, name: &str) -> Result<minijinja::Value> {
        Operand::Host(self.context.given_input(self.plan.catalog.name(name).id)?).to_value()
    }

    #[inline]
    fn template(&self, unit: UnitId, purpose: Purpose) -> Result<Output> {
        let (catalog, mut output) = (&self.plan.catalog, Output::new(self.context));
        let unit = catalog.unit(unit);
        eval::render(self.context, catalog, unit, purpose, &mut output)?;
        // A failure that MiniJinja could not pass on may still be waiting.
        budget::charge(0)
            .and_then(|()| output.finish(self.context))
            .map_err(|error| error.at(unit.source(), 0..0))?;
        Ok(output)
    }

    #[inline]
    fn text(&self, unit: UnitId) -> Result<Output> {
        self.finish_text(self.template(unit, Purpose::Text)?, true)
    }

    /// The subject's method `buildPrompt` or `buildSystemPrompt`, if it has it.
    fn builder(&self, name: &str) -> Result<Option<Handle>> {
        if !self.is_object {
            return Ok(None);
        }
        match self.context.table.field_named(Handle::SUBJECT, name)? {
            HostValue::Function(builder) => Ok(Some(builder)),
            HostValue::Missing | HostValue::Null => Ok(None),
            _ => bail!("`{name}` must be a method"),
        }
    }

    fn built(&self, name: &str) -> Result<Option<Output>> {
        let Some(builder) = self.builder(name)? else {
            return Ok(None);
        };
        let text = self.call_for_text(name, builder, &[])?;
        self.verbatim(Some(text), "").map(Some)
    }

    fn call_for_text(&self, name: &str, function: Handle, arguments: &[Operand]) -> Result<Text> {
        let result = value::call_host(function, arguments, Vec::new());
        match result.map_err(|error| error.about(name))? {
            Operand::Host(HostValue::Text(text)) => Ok(text),
            _ => bail!("`{name}` must return a string"),
        }
    }

    /// The output for text that no template made: the caller's `text`, and then `more` of ours.
    fn verbatim(&self, text: Option<Text>, more: &str) -> Result<Output> {
        let mut output = Output::new(self.context);
        output.push(text.unwrap_or(Text::EMPTY).into())?;
        output.push(self.context.make(more)?.into())?;
        output.finish(self.context).map(|()| output)
    }
}
