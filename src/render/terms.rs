//! Evaluating a plain term. The sites do the work; this only gathers what they are given.

use minijinja::Value;
use minijinja::value::Kwargs;

use super::read::{self, Found};
use super::shortcuts;
use super::walk::Walk;
use crate::error::{Result, bail};
use crate::prepare::{Application, Form, Operation, Term};
use crate::value;

impl Walk<'_, '_, '_, '_> {
    #[inline(always)]
    pub fn evaluate(&mut self, term: &Term) -> Result<Found> {
        match term {
            Term::Apply(application) => self.application(application),
            _ => self.compound(term),
        }
    }

    #[inline(always)]
    pub(super) fn truth(&mut self, term: &Term) -> Result<bool> {
        let found = self.evaluate(term)?;
        self.truth_of(&found)
    }

    #[inline(always)]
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

    fn compound(&mut self, term: &Term) -> Result<Found> {
        Ok(match term {
            Term::Constant(constant) => Found::Here(constant.clone()),
            Term::Variable(key) => self.variable(key),
            Term::Apply(application) => self.application(application)?,
            Term::List(items) => {
                self.boundary.spend(items.len())?;
                Found::Here(items.iter().map(|item| self.value(item)).collect::<Result<Vec<_>>>()?.into())
            }
            Term::Not(term) => Found::Host(crate::host::Slot::Bool(!self.truth(term)?)),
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

    fn application(&mut self, application: &Application) -> Result<Found> {
        let site = &*application.site;
        let subject = match &application.subject {
            Term::Variable(key) => self.variable(key),
            other => self.evaluate(other)?,
        };
        self.render.last_site.set(Some(site.id));
        let found = match (&site.operation, application.shortcut) {
            (Operation::Read(path), _) => {
                read::follow(self.boundary, &site.source, path, subject, site.demand)?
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
