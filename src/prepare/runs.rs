//! Runs: stretches of a template that assign nothing, and so need none of MiniJinja's scopes.
//!
//! Text, printed terms, and the conditions, loops and includes that hold nothing else are gathered into one site,
//! which MiniJinja reaches with one instruction. Most prompts are a single run.

use std::ops::Range;
use std::rc::Rc;

use super::code::Code;
use super::{Demand, Key, Operation, Site, Term, Writer};
use crate::boundary::boundary;
use crate::host::{self, Kept};

/// The fields of `loop` that a loop inside a run has.
pub const LOOP_FIELDS: [&str; 7] = ["index", "index0", "revindex", "revindex0", "first", "last", "length"];

/// A site whose operation is a run, or `None` for an empty one.
pub type Body = Option<Rc<Site>>;

pub enum Segment {
    Text {
        text: Box<str>,
        kept: Kept,
        units: u32,
        span: Range<usize>,
    },
    Print {
        term: Term,
        span: Range<usize>,
    },
    /// The first body whose test passes. An `else` has a constant for its test.
    Condition(Vec<(Term, Body)>),
    Loop(Box<Loop>),
    /// The whole of another file.
    Include(Rc<Site>),
}

pub struct Loop {
    /// One name takes each item, and several unpack it.
    pub targets: Vec<Rc<Key>>,
    pub targets_span: Range<usize>,
    pub items: Term,
    /// The name `loop`, if the body reads it.
    pub position: Option<Rc<Key>>,
    pub body: Body,
    pub otherwise: Body,
}

/// What the code written so far asks of its surroundings.
#[derive(Default, Clone, Copy)]
pub struct Needs {
    /// MiniJinja's `State`, which its builtins take.
    pub state: bool,
    /// One of the [`LOOP_FIELDS`].
    pub loop_position: bool,
    /// MiniJinja's own `loop`.
    pub whole_loop: bool,
    /// How deep the includes go that are part of its runs.
    pub include_depth: usize,
}

impl Needs {
    /// Adds those of a file that is included in a run.
    pub(super) fn absorb(&mut self, included: Self) {
        self.state |= included.state;
        self.loop_position |= included.loop_position;
        self.whole_loop |= included.whole_loop;
        self.include_depth = self.include_depth.max(included.include_depth + 1);
    }

    pub(super) fn note_read(&mut self, variable: &str, field: Option<&str>) {
        if variable == "loop" {
            self.loop_position = true;
            self.whole_loop |= !field.is_some_and(|field| LOOP_FIELDS.contains(&field));
        }
    }
}

/// Part of a template, written apart from the rest: code, and the run that follows it.
#[derive(Default)]
pub struct Fragment {
    pub code: Code,
    run: Vec<Segment>,
}

impl Fragment {
    pub fn is_run(&self) -> bool {
        self.code.text.is_empty()
    }
}

impl Writer<'_> {
    pub(super) fn text(&mut self, text: &str, span: Range<usize>) {
        if !text.is_empty() {
            let is_certain = !self.nesting.conditional && !self.nesting.captured && self.links.is_empty();
            self.has_printed |= is_certain && !text.trim_ascii().is_empty();
            let kept = boundary(|boundary| boundary.host.keep(text));
            self.run.push(Segment::Text { text: text.into(), kept, units: host::units(text), span });
        }
    }

    /// Prints a term that gives a string, or nothing in place of a message tag.
    pub(super) fn print_term(&mut self, term: Term, span: Range<usize>) {
        if term.is_plain() {
            return self.run.push(Segment::Print { term, span });
        }
        self.write("{{ ");
        self.write_term(term);
        self.write(" }}");
    }

    /// Writes anything that is not part of a run.
    pub(super) fn write(&mut self, text: &str) {
        self.flush();
        self.code.push(text);
    }

    pub(super) fn flush(&mut self) -> Body {
        let run = std::mem::take(&mut self.run);
        let site = self.body_of(Fragment { run, ..Fragment::default() })?;
        self.code.push("{{ ");
        self.code.number(site.id);
        self.code.push(" }}");
        Some(site)
    }

    pub(super) fn fragment(&mut self, write: &mut dyn FnMut(&mut Self)) -> Fragment {
        let outer = (std::mem::take(&mut self.code), std::mem::take(&mut self.run));
        write(self);
        Fragment {
            code: std::mem::replace(&mut self.code, outer.0),
            run: std::mem::replace(&mut self.run, outer.1),
        }
    }

    pub(super) fn write_fragment(&mut self, Fragment { code, run }: Fragment) {
        self.flush();
        self.code.append(code);
        self.run = run;
    }

    /// The site for a fragment that [is a run](Fragment::is_run).
    pub(super) fn body_of(&mut self, Fragment { mut run, .. }: Fragment) -> Body {
        run.shrink_to_fit();
        let span = run.first()?.span();
        Some(self.site(span, Operation::Run(run), Demand::Print))
    }
}

impl Segment {
    /// Where it starts to print or read.
    pub fn span(&self) -> Range<usize> {
        let of_term = |term: &Term| {
            if let Term::Apply(application) = term { application.site.span.clone() } else { 0..0 }
        };
        match self {
            Self::Text { span, .. } | Self::Print { span, .. } => span.clone(),
            Self::Condition(arms) => of_term(&arms[0].0),
            Self::Loop(each) => each.targets_span.clone(),
            Self::Include(_) => 0..0,
        }
    }
}
