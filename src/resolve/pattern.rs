//! What a template writes of a name that it computes, such as `"tones/" ~ tone ~ ".md"`.
//!
//! The written parts keep an input inside a folder, and say which files must be read from disk.

use minijinja::machinery::ast::{BinOpKind, Expr};

use crate::syntax::literal;
use crate::tree::path;

/// Joining choices multiplies them. Past this many, nothing is taken to be known of the name.
const MOST_COMBINATIONS: usize = 64;

/// Whether a name is plainly a list of names, of which those with no file are passed over.
pub fn is_list(expr: &Expr) -> bool {
    match expr {
        Expr::List(_) | Expr::Tuple(_) => true,
        Expr::BinOp(sum) if matches!(sum.op, BinOpKind::Add) => {
            is_list(&sum.right) || is_list(&sum.left)
        }
        _ => false,
    }
}

/// One form that a name can take.
pub struct Pattern {
    /// The text before the first computed part.
    pub start: String,
    /// The text after the last computed part, or `None` if `start` is the whole name.
    pub end: Option<String>,
}

impl Pattern {
    /// Every form of the name `expr`, and at least one.
    pub fn all_of(expr: &Expr) -> Vec<Self> {
        Self::guessing(expr, &|_| Vec::new())
    }

    /// [`Self::all_of`], where `guess` gives the forms of a part that is not written out.
    pub fn guessing(expr: &Expr, guess: &dyn Fn(&Expr) -> Vec<Self>) -> Vec<Self> {
        let forms = |expr| Self::guessing(expr, guess);
        let mut found = Vec::new();
        let mut add = |expr| found.extend(forms(expr));
        match expr {
            Expr::List(list) => list.items.iter().for_each(add),
            Expr::Tuple(tuple) => tuple.items.iter().for_each(add),
            Expr::IfExpr(choice) => {
                add(&choice.true_expr);
                choice.false_expr.iter().for_each(add);
            }
            Expr::BinOp(operation) => match operation.op {
                op if matches!(op, BinOpKind::ScOr) || is_list(expr) => {
                    add(&operation.left);
                    add(&operation.right);
                }
                BinOpKind::Concat | BinOpKind::Add => {
                    found = Self::joined(&forms(&operation.left), &forms(&operation.right));
                }
                BinOpKind::Rem => found.extend(Self::of_format(&operation.left, '%')),
                _ => {}
            },
            Expr::Filter(filter) if filter.name == "format" => {
                if let Some(format) = &filter.expr {
                    found.extend(Self::of_format(format, '%'));
                }
            }
            Expr::Call(call) => {
                if let Expr::GetAttr(method) = &call.expr
                    && method.name == "format"
                {
                    found.extend(Self::of_format(&method.expr, '{'));
                }
            }
            _ => found.extend(literal(expr).map(Self::whole)),
        }
        if found.is_empty() {
            found = guess(expr);
        }
        if found.is_empty() {
            found.push(Self::around("", ""));
        }
        found
    }

    /// Each of `lefts` followed by each of `rights`, or none if those are too many.
    pub fn joined(lefts: &[Self], rights: &[Self]) -> Vec<Self> {
        let mut found = Vec::new();
        if lefts.len() * rights.len() <= MOST_COMBINATIONS {
            for left in lefts {
                found.extend(rights.iter().map(|right| left.followed_by(right)));
            }
        }
        found
    }

    /// A name that is written out.
    pub fn whole(name: &str) -> Self {
        Self {
            start: name.to_owned(),
            end: None,
        }
    }

    /// Whether nothing is known of the name.
    pub fn is_blank(&self) -> bool {
        self.start.is_empty() && self.end.as_deref() == Some("")
    }

    /// Whether `name` has what is written of this form.
    pub fn matches(&self, name: &str) -> bool {
        match (name.strip_prefix(&self.start), &self.end) {
            (Some(rest), Some(end)) => rest.ends_with(end),
            (rest, _) => rest == Some(""),
        }
    }

    fn around(start: &str, end: &str) -> Self {
        Self {
            start: start.to_owned(),
            end: Some(end.to_owned()),
        }
    }

    /// The text around the fields of a literal format, each of which starts with `opener`.
    fn of_format(format: &Expr, opener: char) -> Option<Self> {
        let format = literal(format)?;
        let last_field = &format[format.rfind(opener)?..];
        let closers: &[char] = match opener {
            '%' => &['s', 'd', 'i'],
            _ => &['}'],
        };
        // The key of `%(kind)s` may hold any letter.
        let after_key = last_field
            .split_once(')')
            .map_or(last_field, |(_, rest)| rest);
        let end = after_key.split_once(closers).map_or("", |(_, end)| end);
        Some(Self::around(&format[..format.find(opener)?], end))
    }

    fn followed_by(&self, next: &Self) -> Self {
        match (&self.end, &next.end) {
            (None, end) => Self {
                start: [&*self.start, &next.start].concat(),
                end: end.clone(),
            },
            (Some(end), None) => Self::around(&self.start, &[&**end, &next.start].concat()),
            (Some(_), Some(end)) => Self::around(&self.start, end),
        }
    }

    /// Whether `name` goes nowhere but down from the folder that `start` names. Both must be
    /// [respelled](path::respell).
    ///
    /// A name with no written start may be relative, so it may begin with `../`. A later `..` is
    /// refused there too, because the name may have been joined earlier, in a `set` or a macro.
    pub fn stays_inside(start: &str, name: &str) -> bool {
        let computed = if start.is_empty() {
            path::after_all("../", name)
        } else {
            name.strip_prefix(path::split(start).0).unwrap_or(name)
        };
        // `tones/` and `tones/.` would find `tones.jinja`, which is beside the folder.
        !matches!(path::split(computed).1, "" | ".")
            && !computed.split('/').any(|part| part == "..")
    }
}
