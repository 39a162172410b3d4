//! Finding a `set` in a loop that was meant to outlast its round.
//!
//! Each round starts from the variables outside the loop, so a counter or a flag there never
//! changes. Lowering writes what happens to names into a [`Log`], which is replayed for each name
//! that is set inside a loop.

mod changes;
mod log;
mod replay;
mod usage;

use std::cell::OnceCell;
use std::rc::Rc;

pub use changes::{Change, each_compared, root};
pub use log::{Event, Log, Region, Set};

use super::pitfalls::MOST_ERRORS;
use super::{Catalog, Unit};
use crate::error::Error;
use replay::lost_set;
use usage::Usage;

/// The lost sets of one file. Other files may name this one, so they are looked at only once it is
/// lowered.
pub struct LostSets {
    /// `None` if no `set` can be lost, since a log is a fifth of a compiled template's memory.
    log: Option<Rc<Log>>,
    errors: OnceCell<Vec<Error>>,
}

impl LostSets {
    pub fn new(log: Log) -> Self {
        let mut depends_on_files = false;
        let has_lost_set = log.suspects.iter().any(|name| {
            let lost = lost_set(&log, name, &mut |_, _| {
                depends_on_files = true;
                Usage::UNKNOWN
            });
            lost.is_some()
        });
        Self {
            log: (has_lost_set || depends_on_files).then(|| Rc::new(log)),
            errors: OnceCell::new(),
        }
    }

    /// The same sets, for a view in which other files may read them.
    pub fn unsearched(&self) -> Self {
        Self {
            log: self.log.clone(),
            errors: OnceCell::new(),
        }
    }

    /// An error for each that something looks for. `unit` is the file's own.
    #[inline(always)]
    pub fn errors(&self, catalog: &Catalog, unit: &Unit) -> &[Error] {
        match &self.log {
            Some(log) => self.errors.get_or_init(|| find_errors(log, catalog, unit)),
            None => &[],
        }
    }
}

#[inline(never)]
fn find_errors(log: &Log, catalog: &Catalog, unit: &Unit) -> Vec<Error> {
    let (mut errors, mut files_seen) = (Vec::new(), 0);
    for name in &log.suspects {
        let lost = lost_set(
            log,
            name,
            &mut |link, follow| match unit.template(catalog) {
                Ok(template) => {
                    let start = (unit, &template.links[link]);
                    usage::search(catalog, start, name, follow, &mut files_seen)
                }
                Err(_) => Usage::UNKNOWN,
            },
        );
        if let Some(set) = lost
            && errors.len() < MOST_ERRORS
        {
            let name = name.text();
            let error = Error::new(format!(
                "this `set` lasts for one round of the loop, and the `{name}` outside it does not change"
            ))
            .help(&format!(
                "write {{% set ns = namespace({name}=…) %}} before the loop and use `ns.{name}`, or give this one another name"
            ));
            errors.push(error.at(unit.source(), set.span.clone()));
        }
    }
    errors
}
