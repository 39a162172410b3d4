//! Macros and call blocks, and the variables that they can see.

use minijinja::machinery::ast::{self, Expr, Spanned};

use super::statements::Nesting;
use super::{Demand, Writer};
use crate::syntax::Syntax;

/// Names that MiniJinja binds itself.
const RESERVED: [&str; 4] = ["loop", "self", "super", "caller"];

impl Writer<'_> {
    pub(super) fn define_macro(&mut self, syntax: &Syntax, definition: &Spanned<ast::Macro>) {
        self.assigned.push(definition.name.to_owned());
        self.write(&format!("{{% macro {}", definition.name));
        let parameters_end = self.parameters(syntax, definition);
        self.write(" %}");
        let body_start = self.code.position();
        let mentioned = self.macro_body(syntax, definition);
        self.write("{% endmacro %}");

        // Jinja2 gathers surplus arguments for a macro that mentions these. The call fills in the hidden parameter.
        let (mut hidden, mut exposed) = (String::new(), String::new());
        for (name, empty) in [("varargs", "()"), ("kwargs", "{}")] {
            let is_parameter =
                definition.args.iter().any(|arg| matches!(arg, Expr::Var(variable) if variable.id == name));
            if !is_parameter && mentioned.iter().any(|mention| mention == name) {
                self.catalog.has_variadic_macro.set(true);
                hidden += &format!("__{name}={empty}, ");
                exposed += &format!("{{% set {name} = __{name} %}}");
            }
        }
        self.code.insert(body_start, &exposed);
        self.code.insert(parameters_end, &hidden);
    }

    pub(super) fn call_block(&mut self, syntax: &Syntax, block: &Spanned<ast::CallBlock>) {
        self.write("{% call");
        self.parameters(syntax, &block.macro_decl);
        let start = self.code.position();
        let callee = self.term(syntax, &block.call.expr, Demand::Present);
        let positional =
            block.call.args.iter().filter(|argument| matches!(argument, ast::CallArg::Pos(_))).count();
        let operands = vec![callee, super::Term::Constant(positional.into())];
        let callee = self.operator("macro", syntax.extent(&block.call.expr), Demand::Maybe, operands);
        let arguments = self.arguments(syntax, &block.call.args, Demand::Maybe);
        self.write(" (");
        self.write_term(callee);
        self.write(")(");
        self.write_arguments(arguments, None);
        self.write(")");
        self.code.map(start, syntax.span(block.call_expr_span));
        self.write(" %}");
        self.macro_body(syntax, &block.macro_decl);
        self.write("{% endcall %}");
    }

    /// Writes the bracketed parameters, and returns the position of the closing bracket.
    fn parameters(&mut self, syntax: &Syntax, definition: &ast::Macro) -> usize {
        let first_default = definition.args.len() - definition.defaults.len();
        self.write("(");
        for (index, parameter) in definition.args.iter().enumerate() {
            self.target(syntax, parameter);
            if let Some(default) = index.checked_sub(first_default) {
                self.write("=");
                match &definition.defaults[default] {
                    constant @ Expr::Const(_) => self.expression(syntax, constant, Demand::Maybe),
                    _ => self.write("(0 if false)"),
                }
            }
            self.write(", ");
        }
        self.write(")");
        self.code.position() - 1
    }

    /// MiniJinja works out defaults from the last to the first, so none could use an earlier parameter.
    fn computed_defaults(&mut self, syntax: &Syntax, definition: &ast::Macro) {
        let parameters = &definition.args[definition.args.len() - definition.defaults.len()..];
        for (parameter, default) in parameters.iter().zip(&definition.defaults) {
            if let (Expr::Var(variable), false) = (parameter, matches!(default, Expr::Const(_))) {
                self.write("{% if ");
                self.write_operator_on(variable.id, "undefined", syntax.extent(parameter));
                self.write(&format!(" %}}{{% set {} = ", variable.id));
                self.expression(syntax, default, Demand::Maybe);
                self.write(" %}{% endif %}");
            }
        }
    }

    /// A macro sees only the outer variables that MiniJinja finds in its body, and it overlooks those in sites,
    /// slices and includes. So the body starts by mentioning them all, in a branch that never runs.
    fn macro_body(&mut self, syntax: &Syntax, definition: &ast::Macro) -> Vec<String> {
        let (start, mentioned_before, links_before) =
            (self.code.position(), self.mentioned.len(), self.links.len());
        let nesting =
            Nesting { directly_in_loop: false, has_locals: false, captured: true, conditional: true };
        self.computed_defaults(syntax, definition);
        self.nested(syntax, nesting, &definition.body);
        self.flush();

        let mut names = self.mentioned[mentioned_before..].to_vec();
        if self.links.len() > links_before {
            names.extend(self.assigned.iter().cloned());
        }
        let names = distinct(names);
        self.code.insert(start, &format!("{{% if false %}}{{{{ [{}] }}}}{{% endif %}}", names.join(", ")));
        names
    }

    /// For a file that is used without context: MiniJinja would show it the variables around the tag.
    pub(super) fn hide_outer_variables(&mut self) {
        let names = distinct(std::mem::take(&mut self.mentioned));
        let hide = |name: &String| format!("{{% set {name} = __unbound %}}");
        self.code.insert(
            0,
            &names.iter().filter(|name| !RESERVED.contains(&name.as_str())).map(hide).collect::<String>(),
        );
    }
}

fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.retain(|name| seen.insert(name.clone()));
    names
}
