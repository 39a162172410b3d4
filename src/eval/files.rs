//! From one file to another: `include`, `import`, `render()`, `extends` and blocks.

use std::ops::Range;

use super::Evaluator;
use super::arguments::Given;
use crate::context::budget::charge;
use crate::error::{Error, Result, bail};
use crate::frames::{Entered, Outside};
use crate::lower::{Block, BlockCall, Call, ExprKind, Parent, Reference, ScopeId, Unit};
use crate::resolve::{partials, unread};
use crate::syntax::Ending;
use crate::value::{self, Fields, Operand, Role};

/// Finding a file by a computed name takes about as long as this many steps.
const STEPS_TO_FIND_A_FILE: usize = 32;

impl<'a> Evaluator<'a> {
    /// Runs the file that was just entered, and then those that it extends.
    pub(super) fn run_file(&mut self) -> Result<()> {
        let (first, outer) = (self.frames.unit(), self.after_extends.take());
        let (inputs, parsed) = (self.context.sole_inputs.get(), self.parsed.len());
        loop {
            let template = self.frames.template();
            if !self.context.dialect.is_jinja2()
                && let lost_sets = template.lost_sets.errors(self.catalog, self.frames.unit())
                && let Some(pitfall) = template.pitfalls.first().or(lost_sets.first())
            {
                return Err(pitfall.clone().reached_from(&first.file.path));
            }
            let declared = if template.header.inputs_key.is_none() {
                Ok(())
            } else {
                self.declare_inputs()
            };
            if let Err(error) = declared.and_then(|()| self.run(&template.body)) {
                return Err(self.place(error, &(0..0)).reached_from(&first.file.path));
            }
            if let Some(capture) = self.after_extends.take() {
                self.output.discard(capture);
            }
            if !self.frames.enter_parent() {
                self.after_extends = outer;
                self.context.sole_inputs.set(inputs);
                if self.parsed.len() > parsed {
                    self.parsed.truncate(parsed);
                }
                return Ok(());
            }
        }
    }

    /// Runs another file, and leaves its frame for `finish` to read.
    #[inline(always)]
    fn run_other<T>(
        &mut self,
        unit: &'a Unit,
        outside: Outside<Operand>,
        finish: impl FnOnce(&Self, Entered) -> T,
    ) -> Result<T> {
        let template = self.other_template(unit)?;
        charge(2 + template.slots)?;
        let entered = self.frames.enter_file(unit, template, outside);
        let outcome = self.descend(Self::run_file).map(|()| finish(self, entered));
        self.frames.leave(entered);
        outcome.map_err(|error| self.reached_here(error))
    }

    #[inline(always)]
    fn other_template(&self, unit: &'a Unit) -> Result<&'a crate::lower::Template> {
        match unit.template(self.catalog) {
            Ok(template) if template.header.inputs_key.is_none() => Ok(template),
            Ok(template) => unit
                .validate_as_partial()
                .map(|()| template)
                .map_err(|error| self.reached_here(error)),
            Err(error) => Err(self.reached_here(error)),
        }
    }

    /// The file that a tag names, or `None` if it has none and may do without.
    #[inline(always)]
    fn resolve(&mut self, reference: &'a Reference) -> Result<Option<&'a Unit>> {
        if let ExprKind::Constant(_) = reference.name.kind
            && let link = &self.frames.template().links[reference.links.start]
            && link.is_literal
        {
            return Ok(link.unit.map(|id| self.catalog.unit(id)));
        }
        self.resolve_computed(reference)
    }

    #[inline(never)]
    fn resolve_computed(&mut self, reference: &'a Reference) -> Result<Option<&'a Unit>> {
        let name = self.evaluate(&reference.name)?;
        let is_choice = reference.is_optional || name.is_list();
        let names = if name.is_list() {
            name.items()
        } else {
            Ok(vec![name])
        };
        let unit = names.and_then(|names| {
            self.find(
                &names,
                &reference.links,
                reference.ending,
                is_choice,
                reference.is_optional,
            )
        });
        unit.map_err(|error| self.place(error, &reference.name.span))
    }

    /// The first of `names` that has a file. `links` say what the template writes of them.
    fn find(
        &self,
        names: &[Operand],
        links: &Range<usize>,
        ending: Ending,
        is_choice: bool,
        is_optional: bool,
    ) -> Result<Option<&'a Unit>> {
        let (tree, from) = (&self.catalog.tree, &self.frames.unit().file);
        let links = &self.frames.template().links[links.clone()];
        let find = match links {
            [link, ..] if link.is_parent => partials::find_parent,
            _ => partials::find,
        };
        let mut first = None;
        for name in names {
            let loaded = name.to_value()?;
            let Some(text) = loaded.as_str() else {
                bail!(
                    "a template's name must be a string, not {}",
                    name.describe()
                )
            };
            charge(STEPS_TO_FIND_A_FILE + text.len())?;
            let (mut is_written, mut is_confined) = (false, false);
            for link in links {
                match &link.pattern {
                    Some(pattern) if pattern.end.is_some() => {
                        charge(text.len())?;
                        is_confined |= partials::is_confined(from, pattern, text);
                    }
                    Some(pattern) => is_written |= pattern.start == text,
                    None => is_written = true,
                }
            }
            if (is_written || is_confined)
                && let Some(file) = find(tree, from, text, is_choice)?
            {
                return Ok(Some(self.catalog.unit_for(&file, ending)));
            }
            if names.len() > 1 && links.iter().any(|link| link.is_blank() && !link.is_choice) {
                unread::refuse_unlisted(text, &|| self.frames.unit().followed_names(self.catalog))?;
            }
            first.get_or_insert((loaded, is_written, is_confined));
        }
        // A name that the template does not write out may hold an input, so it is not quoted.
        match first {
            _ if is_optional => Ok(None),
            Some((name, true, _)) => Err(partials::not_found(
                tree,
                from,
                name.as_str().unwrap_or_default(),
            )),
            Some((_, _, true)) => bail!(
                "no partial has the name that is computed here";
                "add the file, or declare the input with an `enum`; a file that is not a template may be unread unless the tag writes its folder or ending"
            ),
            Some(_) => bail!(
                "the name that is computed here is not of a file inside its folder";
                "a computed part cannot be empty or hold `..`"
            ),
            None => bail!("the list of templates is empty"),
        }
    }

    /// Runs another file in place, with the variables that are visible here.
    #[inline(never)]
    pub(super) fn include(&mut self, reference: &'a Reference) -> Result<()> {
        match self.resolve(reference)? {
            Some(unit) => self.run_other(unit, self.frames.around(reference.scope), |_, _| ()),
            None => Ok(()),
        }
    }

    /// Runs another file, and gives what it exports.
    pub(super) fn import(&mut self, reference: &'a Reference) -> Result<Operand> {
        let Some(unit) = self.resolve(reference)? else {
            return Ok(Operand::MISSING);
        };
        let is_shared = reference.scope.is_none() && self.context.dialect.is_jinja2();
        if let Some((_, module)) = self
            .modules
            .iter()
            .find(|(id, _)| is_shared && *id == unit.id)
        {
            return Ok(module.clone());
        }
        let (outside, copied) = self.frames.copy_around(reference.scope);
        charge(copied)?;
        let capture = self.output.begin_capture(self.context);
        let exports =
            self.run_other(unit, outside, |this, entered| this.frames.exports(entered))?;
        let text = self.output.end_capture(self.context, capture)?;
        let exports = exports
            .into_iter()
            .map(|(name, value)| (Operand::from(&name.value), value));
        let module = value::with_role(Role::Module(text), exports.collect())?;
        if is_shared {
            self.modules.push((unit.id, module.clone()));
        }
        Ok(module)
    }

    /// Prints what `render()` gives. `links` are those of its first argument.
    #[inline(never)]
    pub(super) fn render(
        &mut self,
        links: &Range<usize>,
        call: &Call,
        given: &Given,
    ) -> Result<()> {
        let arguments = given.on(&self.stack);
        let (name, mapping) = match arguments.positional {
            [name] => (name, None),
            [name, mapping] => (name, Some(mapping)),
            _ => bail!("`render` is written like render(\"shared/item\", item=value)"),
        };
        if name.is_missing() {
            return Err(self.missing(&call.arguments.values[0]));
        }
        let unit = match &self.frames.template().links[links.clone()] {
            [link]
                if link.is_literal
                    && let Some(id) = link.unit =>
            {
                Some(self.catalog.unit(id))
            }
            _ => self.find(
                std::slice::from_ref(name),
                links,
                Ending::Inline,
                false,
                false,
            )?,
        };
        let mut fields = Fields::default();
        for (key, value) in mapping
            .map(Operand::pairs)
            .transpose()?
            .into_iter()
            .flatten()
            .chain(arguments.keywords())
        {
            fields.insert(key.as_key()?, value);
        }
        let Some(unit) = unit else { return Ok(()) };
        // Its text is a string even where it is printed at once.
        self.output.captures += 1;
        self.run_other(unit, self.frames.with_arguments(fields), |_, _| ())?;
        self.output.captures -= 1;
        Ok(())
    }

    /// Makes another file the current one's parent.
    pub(super) fn extend(&mut self, reference: &'a Reference) -> Result<()> {
        if self.frames.has_parent() {
            bail!("a template can extend only one other");
        }
        let Some(unit) = self.resolve(reference)? else {
            return Ok(());
        };
        let template = self.other_template(unit)?;
        charge(8 + template.slots)?;
        if !self.frames.extend(unit, template) {
            bail!("the templates extend each other in a circle");
        }
        if !self.context.dialect.is_jinja2() {
            let child = self.frames.template();
            if child.inheritance.parent == Parent::Unknown {
                let pair = [self.frames.unit().id, unit.id];
                let extended = &mut self.context.values().borrow_mut().extended;
                if extended.iter().all(|known| known[0] != pair[0]) {
                    extended.push(pair);
                }
            }
            if let [stray, ..] = child.stray_blocks(self.catalog, self.frames.unit()) {
                return Err(stray.clone());
            }
            self.after_extends = Some(self.output.begin_capture(self.context));
        }
        Ok(())
    }

    /// Prints the definition of a block that wins.
    pub(super) fn block(&mut self, call: &BlockCall) -> Result<()> {
        let (name, is_jinja2) = (call.name.text(), self.context.dialect.is_jinja2());
        let not_given = || {
            Error::new(format!(
                "the block `{name}` is `required`, and no template that extends this one has it"
            ))
        };
        if is_jinja2 && call.is_required && self.frames.count_definitions(&call.name) < 2 {
            return Err(not_given());
        }
        let Some((block, entered)) = self.frames.enter_block(&call.name, call.scope) else {
            bail!("no block is named `{name}`")
        };
        // Jinja2 minds only where the tag itself is printed.
        if block.is_required && !is_jinja2 {
            self.frames.leave(entered);
            return Err(not_given());
        }
        self.run_block(block, entered)
    }

    /// Prints the definition that the current block replaces.
    pub(super) fn super_block(&mut self, scope: Option<ScopeId>) -> Result<()> {
        match self.frames.enter_super(scope) {
            Some((block, entered)) => self
                .run_block(block, entered)
                .map_err(|error| self.reached_here(error)),
            None if self.frames.is_in_block() => {
                bail!("no template that this one extends has this block")
            }
            None => bail!("`super()` works only in a block"),
        }
    }

    fn run_block(&mut self, block: &'a Block, entered: Entered) -> Result<()> {
        let outcome = self.descend(|this| {
            charge(4 + block.slots)?;
            this.run(&block.body)
        });
        self.frames.leave(entered);
        outcome.map(drop)
    }
}
