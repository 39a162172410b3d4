//! `render`, `renderSystem` and `renderMessages`: the rows of the precedence table, in order.

use std::rc::Rc;

use minijinja::Value;

use super::{Library, Plan};
use crate::boundary::Boundary;
use crate::error::{Error, Result, bail};
use crate::host::{Handle, Origin, Piece, Question, Slot, Text};
use crate::inputs;
use crate::prepare::{Unit, Usage};
use crate::render::messages::{Conversation, Message, Role};
use crate::render::{self, Output, Purpose};
use crate::resolve::{language, naming};
use crate::tree::Kind;
use crate::value::{self, Outgoing};

const LAST_RESORT: &str = "You are a helpful assistant.";

/// One call for a prompt.
pub struct Request<'a> {
    library: &'a Library,
    boundary: &'a Boundary,
    plan: Rc<Plan>,
    /// Whether the subject is an object, which may have builders.
    is_object: bool,
}

/// A system prompt, and its template if it has one.
type System = (Box<Output>, Option<Rc<Unit>>);

pub struct Messages {
    pub messages: Vec<Message>,
    pub meta: Outgoing,
}

impl<'a> Request<'a> {
    /// `subject` and `inputs` describe the rows of those names.
    ///
    /// # Errors
    /// If either is of the wrong type, or an object has no usable name.
    #[inline]
    pub fn new(library: &'a Library, boundary: &'a Boundary, subject: Slot, inputs: Slot) -> Result<Self> {
        let is_object = matches!(subject, Slot::Mapping(_) | Slot::Instance(_) | Slot::Iterable(_));
        boundary.inputs.set(match (inputs, is_object) {
            (Slot::Missing | Slot::Null, false) => &[],
            (Slot::Missing | Slot::Null, true) => &[Handle::SUBJECT],
            (Slot::Mapping(_) | Slot::Instance(_), false) => &[Handle::INPUTS],
            (Slot::Mapping(_) | Slot::Instance(_), true) => &[Handle::INPUTS, Handle::SUBJECT],
            (Slot::Thrown(thrown), _) => {
                return Err(Error::new("The inputs threw when they were read").caused_by(thrown));
            }
            (Slot::Promise, _) => bail!("The inputs are a Promise; await it before rendering"),
            _ => bail!("The inputs must be an object"),
        });
        let known_as = |name: &str| {
            Some(library.plan(name)).filter(|plan| plan.name.known).map(|plan| plan.name.text.clone())
        };
        let name = match subject {
            Slot::Text(text) => boundary.text(text)?,
            _ if is_object => naming::of_object(boundary, &known_as)?,
            Slot::Thrown(thrown) => {
                return Err(Error::new("The prompt threw when it was read").caused_by(thrown));
            }
            Slot::Promise => bail!("The prompt is a Promise; await it before rendering"),
            Slot::Function(_) => bail!("The prompt is a class or a function; pass an instance, or a name"),
            _ => bail!("The prompt must be a name, or an object that has one"),
        };
        Ok(Self { library, boundary, plan: library.plan(name.as_str().unwrap_or_default()), is_object })
    }

    /// The prompt template, or else the object's `buildPrompt()`.
    #[inline]
    pub fn render(&self) -> Result<Box<Output>> {
        if let Some(unit) = self.plan.prompt.as_ref().map_err(Error::clone)? {
            return self.text(unit);
        }
        match &self.plan.name.exact {
            // A whole path names exactly that file, of whichever kind.
            Some(file) => self.text(&self.library.program().catalog.unit_for(file, Usage::ENTRY)),
            None => self.built("buildPrompt")?.ok_or_else(|| self.not_found(Kind::Prompt)),
        }
    }

    pub fn render_system(&self) -> Result<Box<Output>> {
        if let Some(error) = self.plan.system_role(&self.library.program().catalog) {
            return Err(error.clone());
        }
        self.require_known(Kind::System)?;
        match self.system(&|unit| self.text(unit))? {
            Some((output, _)) => Ok(output),
            None => self.verbatim(None, LAST_RESORT),
        }
    }

    pub fn render_messages(&self) -> Result<Messages> {
        self.require_known(Kind::Prompt)?;
        let catalog = &self.library.program().catalog;
        let prompt_unit = self.plan.prompt.clone()?;
        let prompt = match &prompt_unit {
            Some(unit) => Some(self.template(unit, Purpose::Messages)?),
            None => self.built("buildPrompt")?,
        };
        let has_system = self.plan.system.clone()?.is_some();
        let (system, system_unit) = if prompt.as_deref().is_some_and(Output::opens_with_system_role) {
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
            self.system(&|unit| self.template(unit, Purpose::SystemMessage))?.unzip()
        };

        let mut conversation = Conversation::new(self.boundary);
        system.iter().for_each(|output| conversation.add(output, Role::System));
        prompt.iter().for_each(|output| conversation.add(output, Role::User));
        let mut meta = Vec::new();
        for unit in [system_unit.flatten(), prompt_unit].iter().flatten() {
            meta.extend(unit.prepared(catalog)?.header.meta.iter().cloned());
        }
        let meta = self.boundary.unmetered(|| value::outgoing(&value::dict(meta)?))?;
        Ok(Messages { messages: conversation.messages, meta })
    }

    /// The system prompt and its template. It is `None` if there is nothing but the last resort to say.
    fn system(&self, render: &dyn Fn(&Unit) -> Result<Box<Output>>) -> Result<Option<System>> {
        let from_file = |unit: Rc<Unit>| Ok(Some((render(&unit)?, Some(unit))));
        if let Some(unit) = self.plan.system.clone()? {
            return from_file(unit);
        }
        if let Some(output) = self.built("buildSystemPrompt")? {
            return Ok(Some((output, None)));
        }
        if let Some(unit) = self.plan.default_system.clone()? {
            return from_file(unit);
        }
        let output = match (self.default_system()?, language::sentence(&inputs::read_named)?) {
            (None, None) => return Ok(None),
            (None, Some(language)) => self.verbatim(None, &format!("{LAST_RESORT}\n\n{language}")),
            (Some(text), Some(language)) if text.units > 0 => {
                self.verbatim(Some(text), &format!("\n\n{language}"))
            }
            (text, language) => self.verbatim(text, &language.unwrap_or_default()),
        };
        Ok(Some((output?, None)))
    }

    fn default_system(&self) -> Result<Option<Text>> {
        let boundary = self.boundary;
        match boundary.field_named(Handle::OPTIONS, "defaultSystem")? {
            Slot::Text(text) => Ok(Some(text)),
            Slot::Function(function) => {
                let inputs = value::from_slot(boundary, boundary.ask(Handle::SUBJECT, Question::AllInputs)?)?;
                let context = value::dict(vec![
                    ("name".into(), self.plan.name.text.as_str().into()),
                    ("inputs".into(), inputs),
                ])?;
                self.call_for_text("defaultSystem", function, &[context]).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A name that is not known is a typo, unless an object that may have builders stands behind it.
    fn require_known(&self, kind: Kind) -> Result<()> {
        if self.plan.name.known || self.is_object { Ok(()) } else { Err(self.not_found(kind)) }
    }

    fn not_found(&self, kind: Kind) -> Error {
        naming::not_found(&self.library.tree, &self.plan.requested, &self.plan.name, kind)
    }

    #[inline]
    fn template(&self, unit: &Unit, purpose: Purpose) -> Result<Box<Output>> {
        let output = render::render(self.boundary, self.library.program(), unit, purpose)?;
        output.finish(self.boundary).map_err(|error| error.at(unit.source(), 0..0))?;
        Ok(output)
    }

    #[inline]
    fn text(&self, unit: &Unit) -> Result<Box<Output>> {
        let mut output = self.template(unit, Purpose::Text)?;
        render::trim(self.boundary, &mut output.pieces);
        Ok(output)
    }

    fn builder(&self, name: &str) -> Result<Option<Handle>> {
        match if self.is_object { self.boundary.field_named(Handle::SUBJECT, name)? } else { Slot::Missing } {
            Slot::Function(builder) => Ok(Some(builder)),
            Slot::Missing | Slot::Null => Ok(None),
            _ => bail!("`{name}` must be a method"),
        }
    }

    fn built(&self, name: &str) -> Result<Option<Box<Output>>> {
        let text = self.builder(name)?.map(|builder| self.call_for_text(name, builder, &[])).transpose()?;
        text.map(|text| self.verbatim(Some(text), "")).transpose()
    }

    fn call_for_text(&self, name: &str, function: Handle, arguments: &[Value]) -> Result<Text> {
        match self.boundary.call(function, arguments).map_err(|error| error.about(name))? {
            Slot::Text(text) => Ok(text),
            _ => bail!("`{name}` must return a string"),
        }
    }

    /// Text that no template made, and more of ours after it.
    fn verbatim(&self, text: Option<Text>, more: &str) -> Result<Box<Output>> {
        let mut output = Output::new(self.boundary);
        text.into_iter()
            .try_for_each(|text| output.push(Piece::whole(text.handle, text.units, Origin::NONE)))?;
        output.push_text(more, Origin::NONE)?;
        output.finish(self.boundary).map(|()| output)
    }
}
