//! Weighing the verdicts on one use of an input, from every prompt and call that leads to it.

use std::ops::Range;

use super::verdict::{Fault, Verdict};
use crate::analysis::diagnostic::{Diagnostic, Severity};
use crate::analysis::infer::Site;
use crate::lower::Unit;

/// One use, and what the verdicts on it have come to so far.
pub struct Place<'a> {
    unit: &'a Unit,
    span: Range<usize>,
    /// The gravest fault. Of equals it is the last, which says most: a value is used before it is
    /// printed.
    fault: Option<Fault>,
    /// Whether some verdict was [`Verdict::Right`].
    suits_some: bool,
    /// Whether some verdict was [`Verdict::Unknown`].
    may_suit_some: bool,
}

impl<'a> Place<'a> {
    /// The place of a site, with no verdict yet.
    pub fn of(site: &Site<'a>) -> Self {
        Self {
            unit: site.unit,
            span: site.span.clone(),
            fault: None,
            suits_some: false,
            may_suit_some: false,
        }
    }

    /// Takes in one more verdict.
    pub fn weigh(&mut self, verdict: Verdict) {
        let gravity = |fault: &Fault| (fault.is_harmful, fault.is_certain);
        match verdict {
            Verdict::Right => self.suits_some = true,
            Verdict::Unknown => self.may_suit_some = true,
            Verdict::Wrong(fault) => {
                if self.fault.as_ref().map(gravity) <= Some(gravity(&fault)) {
                    self.fault = Some(fault);
                }
            }
        }
    }

    /// Whether some verdict was [`Verdict::Wrong`].
    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// The finding, if there is one. A shared partial may test for what only some of its users
    /// have, so a harmless fault is dropped if the use suits another prompt. If it only may suit
    /// another, a likely typo stays as a warning.
    pub fn diagnostic(self) -> Option<Diagnostic> {
        let fault = self.fault?;
        let is_shared = !fault.is_harmful && (self.suits_some || self.may_suit_some);
        if is_shared && (self.suits_some || fault.error.suggestion.is_none()) {
            return None;
        }
        let severity = Severity::error_if(fault.is_certain && !is_shared);
        let error = fault.error.at(self.unit.source(), self.span);
        Diagnostic::new(severity, fault.code, &error)
    }
}
