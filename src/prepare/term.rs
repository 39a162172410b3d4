//! An expression with promptree's rules made explicit.

use std::rc::Rc;

use minijinja::Value;

use super::code::Code;
use super::{Callee, Demand, FILTER, FILTER_WITH_KEYWORDS, Key, Operation, Site, Writer};
use crate::host::Kept;

pub enum Term {
    Constant(Value),
    /// What the scope holds under this name, before any input is looked up.
    Variable(Rc<Key>),
    List(Vec<Term>),
    Apply(Box<Application>),
    Not(Box<Term>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    /// The test, and the two results.
    Choice(Box<[Term; 3]>),
    /// What only MiniJinja evaluates: arithmetic, chained comparisons, `super()` and the like.
    Engine(Code),
    /// The text of a `filter` or `set` block, which MiniJinja supplies.
    Captured,
}

/// A site, and what it is given.
pub struct Application {
    pub site: Rc<Site>,
    pub subject: Term,
    pub arguments: Vec<Argument>,
    pub shortcut: Option<Shortcut>,
}

pub struct Argument {
    pub form: Form,
    pub term: Term,
}

#[derive(PartialEq)]
pub enum Form {
    Positional,
    Keyword(Value),
    Spread,
    SpreadKeywords,
}

/// A builtin whose result can often be had without copying its subject from the host.
#[derive(Clone, Copy)]
pub enum Shortcut {
    /// `==` or `!=` with this string.
    Equals {
        text: Kept,
        units: u32,
        wanted: bool,
    },
    /// `default`, with a constant.
    Default,
    Trim,
    Length,
    Json {
        indent: u32,
    },
}

impl From<Term> for Argument {
    fn from(term: Term) -> Self {
        Self { form: Form::Positional, term }
    }
}

impl Argument {
    fn is_keyword(&self) -> bool {
        matches!(self.form, Form::Keyword(_) | Form::SpreadKeywords)
    }
}

impl Term {
    /// Whether it can be evaluated without MiniJinja's machine.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) => true,
            Self::Engine(_) | Self::Captured => false,
            Self::Not(term) => term.is_plain(),
            Self::List(terms) => terms.iter().all(Self::is_plain),
            Self::And(terms) | Self::Or(terms) => terms.iter().all(Self::is_plain),
            Self::Choice(terms) => terms.iter().all(Self::is_plain),
            Self::Apply(application) => {
                let reads_scope = matches!(&application.site.operation, Operation::Call(Callee::Named(_, Some(builtin)), _) if builtin.reads_scope);
                let is_plain = |argument: &Argument| {
                    matches!(argument.form, Form::Positional | Form::Keyword(_)) && argument.term.is_plain()
                };
                !reads_scope && application.subject.is_plain() && application.arguments.iter().all(is_plain)
            }
        }
    }
}

impl Writer<'_> {
    /// Writes a term where a comma or a bracket ends it.
    pub(super) fn write_term(&mut self, term: Term) {
        match term {
            Term::Constant(value) if value.is_undefined() => self.write("(0 if false)"),
            Term::Constant(value) => {
                self.write("");
                self.code.constant(&value);
            }
            Term::Variable(key) => self.write(&key.name),
            Term::Captured => {}
            Term::Engine(code) => {
                self.write("");
                self.code.append(code);
            }
            // One instruction for the whole of it costs less than one for each part.
            term if term.is_plain() => {
                let site = self.site(0..0, Operation::Evaluate(term), Demand::Maybe);
                ["0|", FILTER, "("].into_iter().for_each(|text| self.write(text));
                self.code.number(site.id);
                self.write(")");
            }
            Term::Apply(application) => self.write_application(*application),
            Term::List(items) => {
                self.write("[");
                self.write_arguments(items.into_iter().map(Argument::from).collect(), None);
                self.write("]");
            }
            Term::Not(term) => {
                self.write("not ");
                self.write_operand(*term);
            }
            Term::And(sides) => self.write_sides(" and ", *sides),
            Term::Or(sides) => self.write_sides(" or ", *sides),
            Term::Choice(parts) => {
                let [test, then, otherwise] = *parts;
                self.write_sides(" if ", [then, test]);
                self.write(" else ");
                self.write_term(otherwise);
            }
        }
    }

    /// Writes a term where an operator or a filter follows it.
    pub(super) fn write_operand(&mut self, term: Term) {
        let has_operator =
            matches!(term, Term::Not(_) | Term::And(_) | Term::Or(_) | Term::Choice(_) | Term::Engine(_));
        self.write(if has_operator { "(" } else { "" });
        self.write_term(term);
        self.write(if has_operator { ")" } else { "" });
    }

    fn write_sides(&mut self, operator: &str, [left, right]: [Term; 2]) {
        // Brackets around each link of a long chain would nest deeper than the parser allows.
        match (&left, operator) {
            (Term::And(_), " and ") | (Term::Or(_), " or ") => self.write_term(left),
            _ => self.write_operand(left),
        }
        self.write(operator);
        self.write_operand(right);
    }

    fn write_application(&mut self, Application { site, subject, arguments, .. }: Application) {
        if !matches!(subject, Term::Captured) {
            self.write_operand(subject);
            self.write("|");
        }
        let start = self.code.position();
        let spreads =
            arguments.iter().any(|argument| matches!(argument.form, Form::Spread | Form::SpreadKeywords));
        self.write(if arguments.iter().any(Argument::is_keyword) { FILTER_WITH_KEYWORDS } else { FILTER });
        self.write("(");
        self.write_arguments(arguments, Some(site.id));
        self.write(")");
        if spreads {
            self.code.map(start, site.span.clone());
        }
    }

    /// Writes the positional arguments, then the site's number, then the keyword arguments.
    pub(super) fn write_arguments(&mut self, mut arguments: Vec<Argument>, site: Option<usize>) {
        let keywords: Vec<_> = arguments.extract_if(.., |argument| argument.is_keyword()).collect();
        arguments.extend(site.map(|site| Term::Constant(site.into()).into()));
        arguments.extend(keywords);
        for Argument { form, term } in arguments {
            match &form {
                Form::Positional => {}
                Form::Keyword(name) => self.write(&format!("{name}=")),
                Form::Spread => self.write("*"),
                Form::SpreadKeywords => self.write("**"),
            }
            self.write_term(term);
            self.write(", ");
        }
    }
}
