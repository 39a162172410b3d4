//! `if` and `for`. Each joins the current run if all that it holds is one, and is left to MiniJinja otherwise.

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Expr, Spanned, Stmt};

use super::runs::{Fragment, Loop};
use super::statements::Nesting;
use super::{Demand, Mistake, Segment, Term, Writer};
use crate::error::Error;
use crate::syntax::Syntax;

impl Writer<'_> {
    fn branch(&mut self, syntax: &Syntax, nesting: Nesting, statements: &[Stmt]) -> Fragment {
        self.fragment(&mut |this| this.nested(syntax, Nesting { conditional: true, ..nesting }, statements))
    }

    pub(super) fn condition(&mut self, syntax: &Syntax, mut branch: &Spanned<ast::IfCond>) {
        let (outer, mut arms) = (self.nesting, Vec::new());
        loop {
            let test = self.term(syntax, &branch.expr, Demand::Truth);
            self.nesting.conditional = true;
            arms.push((test, self.branch(syntax, outer, &branch.true_body)));
            match &branch.false_body[..] {
                [] => break,
                [Stmt::IfCond(next)] => branch = next,
                otherwise => {
                    break arms.push((Term::Constant(true.into()), self.branch(syntax, outer, otherwise)));
                }
            }
        }
        self.nesting = outer;
        if arms.iter().all(|(test, body)| test.is_plain() && body.is_run()) {
            let arms = arms.into_iter().map(|(test, body)| (test, self.body_of(body))).collect();
            return self.run.push(Segment::Condition(arms));
        }
        for (index, (test, body)) in arms.into_iter().enumerate() {
            self.write(if index == 0 { "{% if " } else { "{% elif " });
            self.write_operand(test);
            self.write(" %}");
            self.write_fragment(body);
        }
        self.write("{% endif %}");
    }

    pub(super) fn for_loop(&mut self, syntax: &Syntax, each: &Spanned<ast::ForLoop>) {
        // MiniJinja applies both to the outermost level only.
        if each.recursive
            && (each.filter_expr.is_some() || !each.else_body.is_empty())
            && self.catalog.options.dialect.is_jinja2()
        {
            let reason = "a recursive loop cannot have `if` or `else`; put the condition in its body";
            self.fail(Mistake::Unsupported, syntax.extent(&each.iter), Error::new(reason));
        }
        let items = self.term(syntax, &each.iter, Demand::Loop);
        let filter = each.filter_expr.as_ref().map(|filter| self.term(syntax, filter, Demand::Truth));
        let target = self.fragment(&mut |this| this.target(syntax, &each.target));

        // Inside the body, `loop` means this loop.
        let outer = self.needs;
        (self.needs.loop_position, self.needs.whole_loop) = (false, false);
        let body = self.branch(
            syntax,
            Nesting { directly_in_loop: true, has_locals: true, ..self.nesting },
            &each.body,
        );
        let inner = self.needs;
        (self.needs.loop_position, self.needs.whole_loop) = (outer.loop_position, outer.whole_loop);
        let otherwise = self.fragment(&mut |this| {
            this.scope(syntax, Nesting { conditional: true, ..this.nesting }, &each.else_body)
        });

        let is_simple = filter.is_none() && !each.recursive && !inner.whole_loop;
        if let Some(names) = target_names(&each.target)
            .filter(|_| is_simple && items.is_plain() && body.is_run() && otherwise.is_run())
        {
            let each = Loop {
                targets: names.into_iter().map(|name| self.catalog.key(name)).collect(),
                targets_span: syntax.extent(&each.target),
                items,
                position: inner.loop_position.then(|| self.catalog.key("loop")),
                body: self.body_of(body),
                otherwise: self.body_of(otherwise),
            };
            return self.run.push(Segment::Loop(Box::new(each)));
        }

        // MiniJinja also runs `else` after a `break` in the first round. With a flag it runs if no round began or,
        // as in Jinja2, if none reached its end.
        let flag = (syntax.has_break && !each.else_body.is_empty())
            .then(|| format!("__loop{}", each.span().start_offset));
        let raise_flag =
            flag.as_ref().map(|flag| format!("{{% set {flag}.ran = true %}}")).unwrap_or_default();
        let (at_start, at_end) =
            if self.catalog.options.dialect.is_jinja2() { ("", &*raise_flag) } else { (&*raise_flag, "") };
        if let Some(flag) = &flag {
            let empty = self.operator("dict", 0..0, Demand::Maybe, vec![Term::List(Vec::new())]);
            let namespace = self.operator("namespace", syntax.extent(&each.iter), Demand::Maybe, vec![empty]);
            self.write(&format!("{{% set {flag} = "));
            self.write_term(namespace);
            self.write(" %}");
        }
        self.write("{% for ");
        self.write_fragment(target);
        self.write(" in ");
        self.write_operand(items);
        if let Some(filter) = filter {
            self.write(" if ");
            self.write_operand(filter);
        }
        self.write(if each.recursive { " recursive %}" } else { " %}" });
        self.write(at_start);
        self.write_fragment(body);
        self.write(at_end);
        self.write(
            &flag
                .as_ref()
                .map_or("{% else %}".to_owned(), |flag| format!("{{% endfor %}}{{% if not {flag}.ran %}}")),
        );
        self.write_fragment(otherwise);
        self.write(if flag.is_some() { "{% endif %}" } else { "{% endfor %}" });
    }

    pub(super) fn jump(&mut self, syntax: &Syntax, keyword: &str, span: Span) {
        if self.nesting.directly_in_loop {
            return self.write(&format!("{{% {keyword} %}}"));
        }
        let reason = format!(
            "`{keyword}` works only in a loop's body, and not inside `with`, `set` or `filter` blocks"
        );
        self.fail(Mistake::MisplacedTag, syntax.span(span), Error::new(reason));
    }
}

/// The names in `for item in` or `for key, value in`, if that is all the target is.
fn target_names<'a>(target: &Expr<'a>) -> Option<Vec<&'a str>> {
    let name = |target: &Expr<'a>| if let Expr::Var(variable) = target { Some(variable.id) } else { None };
    match target {
        Expr::List(list) if list.items.len() > 1 => list.items.iter().map(name).collect(),
        _ => Some(vec![name(target)?]),
    }
}
