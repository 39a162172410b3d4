//! Evaluating a plain term. The sites do the work; this only gathers what they are given.

use minijinja::Value;
use minijinja::value::Kwargs;

use super::read::{self, Found};
use super::shortcuts;
use super::walk::Walk;
use crate::error::{Result, bail};
use crate::host::Slot;
use crate::prepare::{Application, Form, Operation, Term};
use crate::value;

impl Walk<'_, '_, '_, '_> {
    #[inline(never)]
    pub fn evaluate(&mut self, term: &Term) -> Result<Found> {
        self.evaluate_in_place(term)
    }

    /// For the two places that most renders spend their time in. Wasm returns a `Found` through memory, slowly.
    #[inline(always)]
    pub(super) fn evaluate_in_place(&mut self, term: &Term) -> Result<Found> {
        match term {
            Term::Apply(application) => match (&application.site.operation, &application.subject) {
                // Most terms are a name and its fields.
                (Operation::Read(path), Term::Variable(key)) => {
                    let site = &*application.site;
                    self.render.last_site.set(Some(site.id));
                    read::meet(
                        self.boundary,
                        site,
                        read::follow(self.boundary, site, path, self.variable(key), site.demand)?,
                    )
                }
                _ => self.application(application),
            },
            _ => self.compound(term),
        }
    }

    #[inline(never)]
    pub(super) fn truth(&mut self, term: &Term) -> Result<bool> {
        match self.evaluate_in_place(term)? {
            Found::Host(Slot::Bool(truth)) => Ok(truth),
            found => self.truth_of(&found),
        }
    }

    fn truth_of(&self, found: &Found) -> Result<bool> {
        match (found.evident_truth(), found) {
            (Some(truth), _) => Ok(truth),
            (_, Found::Here(value)) => value::truth(value),
            _ => value::truth(&found.clone().into_value(self.boundary)?),
        }
    }

    fn value(&mut self, term: &Term) -> Result<Value> {
        self.evaluate(term)?.into_value(self.boundary)
    }

    #[inline(never)]
    fn compound(&mut self, term: &Term) -> Result<Found> {
        Ok(match term {
            Term::Constant(constant) => Found::Here(constant.clone()),
            Term::Variable(key) => self.variable(key),
            Term::Apply(application) => self.application(application)?,
            Term::List(items) => {
                self.boundary.spend(items.len())?;
                Found::Here(items.iter().map(|item| self.value(item)).collect::<Result<Vec<_>>>()?.into())
            }
            Term::Not(term) => Found::Host(Slot::Bool(!self.truth(term)?)),
            Term::And(sides) | Term::Or(sides) => {
                let left = self.evaluate(&sides[0])?;
                if self.truth_of(&left)? == matches!(term, Term::Or(_)) {
                    left
                } else {
                    self.evaluate(&sides[1])?
                }
            }
            Term::Choice(parts) => {
                let chosen = if self.truth(&parts[0])? { &parts[1] } else { &parts[2] };
                self.evaluate(chosen)?
            }
            Term::Engine(_) | Term::Captured => bail!("not a plain term"),
        })
    }

    #[inline(never)]
    fn application(&mut self, application: &Application) -> Result<Found> {
        let site = &*application.site;
        let subject = self.evaluate(&application.subject)?;
        self.render.last_site.set(Some(site.id));
        let found = match (&site.operation, application.shortcut) {
            (Operation::Read(path), _) => {
                read::follow_from(self.boundary, &site.source, path, site.demand, (0, subject, None))?
            }
            (Operation::Pass, _) => subject,
            (_, Some(shortcut)) => match shortcuts::take(self.boundary, shortcut, &subject) {
                Ok(Some(found)) => found,
                Ok(None) => return self.call(application, subject),
                Err(error) => return Err(shortcuts::place(error, site)),
            },
            (_, None) => return self.call(application, subject),
        };
        read::meet(self.boundary, site, found)
    }

    #[inline(never)]
    fn call(&mut self, application: &Application, subject: Found) -> Result<Found> {
        let site = &*application.site;
        let subject =
            subject.into_value(self.boundary).map_err(|error| error.at(&site.source, site.span.clone()))?;
        if application.arguments.is_empty() {
            return self.apply(application, &[subject], None);
        }
        let (mut positional, mut named) = (Vec::with_capacity(application.arguments.len() + 1), Vec::new());
        positional.push(subject);
        for argument in &application.arguments {
            let value = self.value(&argument.term)?;
            match &argument.form {
                Form::Keyword(name) => named.push((name.as_str().unwrap_or_default(), value)),
                _ => positional.push(value),
            }
        }
        let keywords = (!named.is_empty()).then(|| named.into_iter().collect::<Kwargs>().into());
        self.apply(application, &positional, keywords.as_ref())
    }

    #[inline(always)]
    fn apply(
        &mut self,
        application: &Application,
        arguments: &[Value],
        keywords: Option<&Value>,
    ) -> Result<Found> {
        let Some(state) = &mut self.state else { bail!("the run was prepared without a state") };
        self.render.apply(self.boundary, &application.site, state, arguments, keywords)
    }
}
