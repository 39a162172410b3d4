//! What happens when prepared source reaches a site.

use minijinja::{State, Value};

use super::Render;
use super::read::{self, Found};
use super::walk::{Sink, Walk};
use crate::boundary::{Boundary, boundary};
use crate::error::{Result, bail};
use crate::host::{Origin, Slot};
use crate::inputs;
use crate::prepare::{Operation, Site, Usage};
use crate::resolve::partials;
use crate::tree::File;
use crate::value;

impl Render {
    /// The filter. `arguments` are the subject, the site's own arguments, and its number.
    pub(super) fn operate(
        &self,
        state: &mut State,
        arguments: &[Value],
        keywords: Option<&Value>,
    ) -> Result<Value> {
        let Some((id, arguments @ [_, ..])) = arguments.split_last() else { bail!("not a site") };
        let Some(site) = id.as_usize().and_then(|id| self.program.catalog.site(id)) else {
            bail!("not a site")
        };
        boundary(|boundary| {
            let found = match &site.operation {
                Operation::Evaluate(term) => {
                    Walk::in_machine(self, boundary, state, Sink::None).evaluate(term)?
                }
                _ => self.apply(boundary, &site, state, arguments, keywords)?,
            };
            found.into_value(boundary).map_err(|error| self.place(error))
        })
    }

    /// Does a site's operation, and meets its demand.
    pub(super) fn apply(
        &self,
        boundary: &Boundary,
        site: &Site,
        state: &mut State,
        arguments: &[Value],
        keywords: Option<&Value>,
    ) -> Result<Found> {
        boundary.spend(1).map_err(|error| self.place(error))?;
        self.last_site.set(Some(site.id));
        let found = self.perform(boundary, site, state, arguments, keywords);
        // A macro that was called has been to other sites.
        self.last_site.set(Some(site.id));
        read::meet(boundary, site, found.map_err(|error| error.at(&site.source, site.span.clone()))?)
    }

    fn perform(
        &self,
        boundary: &Boundary,
        site: &Site,
        state: &mut State,
        arguments: &[Value],
        keywords: Option<&Value>,
    ) -> Result<Found> {
        let subject = &arguments[0];
        Ok(Found::Here(match &site.operation {
            Operation::Read(path) => {
                return read::follow_variable(boundary, site, path, subject, site.demand);
            }
            Operation::Pass | Operation::Run(_) | Operation::Evaluate(_) => subject.clone(),
            Operation::Builtin(builtin, span) => {
                let result = builtin
                    .call(state, arguments, keywords)
                    .and_then(|result| charged(boundary, arguments, result));
                result.map_err(|error| {
                    let written = site.source.text.get(span.clone()).unwrap_or_default();
                    let error = super::failure::without_inputs(error, written, &arguments[1..], keywords);
                    let is_named = builtin.name.starts_with(char::is_alphabetic) && *span != site.span;
                    if is_named { error.about(builtin.name) } else { error }.at(&site.source, span.clone())
                })?
            }
            Operation::CustomFilter(key, span) => {
                let result =
                    inputs::configured(boundary, "filters", &key.name).and_then(|filter| match filter {
                        Slot::Function(filter) => {
                            super::calls::call_host(boundary, filter, arguments, keywords)
                        }
                        _ => bail!("the filter is no longer in `filters`"),
                    });
                return result.map_err(|error| error.about(&key.name).at(&site.source, span.clone()));
            }
            Operation::Call(callee, spans) => {
                return self.call(
                    boundary,
                    state,
                    super::calls::Call { site, callee, spans, arguments, keywords },
                );
            }
            Operation::Link { from, usage, optional } => self.link(from, subject, *usage, *optional)?,
            Operation::Message(tag) => {
                self.message_tag(boundary, *tag, subject.is_true(), &arguments[1..])?
            }
            Operation::Admit(input) if inputs::is_unbound(subject) => input
                .admit(&super::declared::given(boundary, &self.program.catalog, input)?)?
                .unwrap_or(subject.clone()),
            Operation::Admit(input) => input.admit(subject)?.unwrap_or(subject.clone()),
            Operation::Fail(_, error) => return Err(error.clone()),
        }))
    }

    /// The name of the unit that the first of `names` with a file means, or no names at all.
    fn link(&self, from: &File, names: &Value, usage: Usage, optional: bool) -> Result<Value> {
        let names = if value::is_list(names) { value::items(names)? } else { vec![names.clone()] };
        Ok(match self.find_unit(from, &names, usage, optional)? {
            Some(unit) => unit.name.clone(),
            None => Vec::<Value>::new().into(),
        })
    }

    pub(super) fn find_unit(
        &self,
        from: &File,
        names: &[Value],
        usage: Usage,
        optional: bool,
    ) -> Result<Option<std::rc::Rc<crate::prepare::Unit>>> {
        let catalog = &self.program.catalog;
        for name in names {
            let Some(name) = name.as_str() else {
                bail!("a template's name must be a string, not {}", value::describe(name))
            };
            boundary(|boundary| boundary.spend(32 + name.len()))?;
            if let Some(file) = partials::find(&catalog.tree, from, name)? {
                return Ok(Some(catalog.unit_for(&file, usage)));
            }
        }
        match names.first().and_then(Value::as_str) {
            _ if optional => Ok(None),
            Some(name) => Err(partials::not_found(&catalog.tree, from, name)),
            None => bail!("the list of templates is empty"),
        }
    }

    /// The formatter. Prepared source prints a run's number, a string, or nothing in place of a message tag.
    pub(super) fn emit(&self, out: &mut minijinja::Output, state: &mut State, value: &Value) -> Result<()> {
        boundary(|boundary| {
            // Nothing that a run calls prints directly, so the output is not borrowed twice.
            let mut output = self.is_direct(out).then(|| self.output.borrow_mut());
            let sink = output.as_mut().map_or(Sink::Captured(out), |output| Sink::Direct(output));
            let mut walk = Walk::in_machine(self, boundary, state, sink);
            match value.as_usize().and_then(|id| self.program.catalog.site(id)) {
                Some(run) => walk.run(&run),
                None => {
                    let origin = self.last_site.get().map_or(Origin::NONE, |site| Origin::at(site, 0));
                    walk.print(Found::Here(value.clone()), origin).map_err(|error| self.place(error))
                }
            }
        })
    }
}

/// Counts the text that a builtin went through and made.
#[inline]
pub(super) fn charged(boundary: &Boundary, arguments: &[Value], result: Value) -> Result<Value> {
    let bytes = |value: &Value| value.as_str().map_or(0, str::len);
    let (read, made) = (arguments.iter().map(bytes).sum::<usize>(), bytes(&result));
    boundary.afford_growth(made, read + made).map(|()| result)
}
