//! The variables of a render: frames of slots, what a file sees around it, and inheritance.
//!
//! The evaluator keeps operands here and inference keeps symbols, so both agree on each name.

use crate::lower::{Binding, Block, Name, Scope, ScopeId, Slot, Template, Unit};
use crate::value::Fields;

/// The number of a frame.
pub type FrameId = usize;

/// A stack of frames, each with one `V` for each slot that is set.
pub struct Frames<'a, V> {
    frames: Vec<Frame>,
    /// The frames of files and blocks have one of these each, in the same order.
    parts: Vec<Part<'a, V>>,
    slots: Vec<Option<V>>,
    current: FrameId,
    /// Where the current frame's slots start.
    base: usize,
    /// This many frames outlive their calls, because a macro may still use them.
    pinned: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    base: usize,
    /// The frame that a macro or a recursive loop is written in. Any other frame is its own.
    enclosing: FrameId,
    /// The file or block that it is, or is written in.
    part: usize,
}

/// A file or a block that is being run.
struct Part<'a, V> {
    unit: &'a Unit,
    template: &'a Template,
    frame: FrameId,
    outside: Outside<V>,
    /// The first file of its chain of inheritance, and the one that it extends.
    child: usize,
    parent: Option<usize>,
    /// For a block, which it is, and the file that defines it.
    block: Option<(&'a Block, usize)>,
}

/// What a file or a block sees beyond its own variables.
pub struct Outside<V> {
    /// These come first: the arguments of `render()`, or a copy of the variables around an import.
    given: Option<Box<Fields<V>>>,
    around: Around,
    sees_inputs: bool,
}

#[derive(Clone, Copy)]
enum Around {
    Nothing,
    /// The variables of a scope, and all that those see.
    Scope(FrameId, ScopeId),
    /// The top level of the file that extends this one.
    Child(FrameId),
    /// Only the declared inputs of the files that a frame is in.
    Declared(FrameId),
}

/// The frame to go back to, and the one that was entered.
#[derive(Clone, Copy)]
#[must_use]
pub struct Entered {
    outer: FrameId,
    pub frame: FrameId,
}

impl<V> Outside<V> {
    /// What the rendered file sees.
    pub const INPUTS: Self = Self::new(Around::Nothing, true);

    #[inline(always)]
    const fn new(around: Around, sees_inputs: bool) -> Self {
        Self {
            given: None,
            around,
            sees_inputs,
        }
    }
}

impl<'a, V: Clone> Frames<'a, V> {
    /// No frames yet.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            frames: Vec::with_capacity(4),
            parts: Vec::with_capacity(4),
            slots: Vec::new(),
            current: 0,
            base: 0,
            pinned: 0,
        }
    }

    #[inline(always)]
    fn part(&self) -> &Part<'a, V> {
        &self.parts[self.frames[self.current].part]
    }

    /// The current frame.
    #[inline(always)]
    pub fn current(&self) -> FrameId {
        self.current
    }

    /// The file that the current frame's code is in.
    #[inline(always)]
    pub fn unit(&self) -> &'a Unit {
        self.part().unit
    }

    /// The lowered template of [`Self::unit`].
    #[inline(always)]
    pub fn template(&self) -> &'a Template {
        self.part().template
    }

    /// Whether a name that no variable has can mean an input, and not only a global.
    #[inline(always)]
    pub fn sees_inputs(&self) -> bool {
        self.part().outside.sees_inputs
    }

    /// A variable's value, if it is set.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&V> {
        let (mut frame, mut base) = (self.current, self.base);
        for _ in 0..slot.up {
            frame = self.frames[frame].enclosing;
            base = self.frames[frame].base;
        }
        self.slots[base + slot.index].as_ref()
    }

    /// A slot of the current frame.
    #[inline(always)]
    pub fn slot(&mut self, index: usize) -> &mut Option<V> {
        &mut self.slots[self.base + index]
    }

    /// Sets a slot of the current frame.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: V) {
        *self.slot(index) = Some(value);
    }

    /// Unsets slots of the current frame.
    #[inline(always)]
    pub fn unset(&mut self, slots: &[usize]) {
        for &index in slots {
            *self.slot(index) = None;
        }
    }

    /// Unsets the variables of a scope.
    pub fn clear(&mut self, scope: ScopeId) {
        for binding in &self.template().scopes[scope].bindings {
            *self.slot(binding.slot) = None;
        }
    }

    /// Makes a frame current again for a while, and returns the one that was.
    #[inline(always)]
    pub fn switch_to(&mut self, frame: FrameId) -> FrameId {
        self.base = self.frames[frame].base;
        std::mem::replace(&mut self.current, frame)
    }

    fn push(&mut self, enclosing: FrameId, part: usize, slots: usize) -> FrameId {
        let base = self.slots.len();
        if slots > 0 {
            self.slots.resize_with(base + slots, || None);
        }
        self.frames.push(Frame {
            base,
            enclosing,
            part,
        });
        self.frames.len() - 1
    }

    #[inline(always)]
    fn push_part(
        &mut self,
        unit: &'a Unit,
        template: &'a Template,
        outside: Outside<V>,
        child: usize,
        block: Option<(&'a Block, usize)>,
    ) -> FrameId {
        let slots = block.map_or(template.slots, |(block, _)| block.slots);
        let frame = self.push(self.frames.len(), self.parts.len(), slots);
        self.parts.push(Part {
            unit,
            template,
            frame,
            outside,
            child,
            parent: None,
            block,
        });
        frame
    }

    #[inline(always)]
    fn enter(&mut self, frame: FrameId) -> Entered {
        Entered {
            outer: self.switch_to(frame),
            frame,
        }
    }

    /// Enters a macro or a recursive loop that is written in the frame `enclosing`.
    pub fn enter_function(&mut self, enclosing: FrameId, slots: usize) -> Entered {
        let frame = self.push(enclosing, self.frames[enclosing].part, slots);
        self.enter(frame)
    }

    /// Enters a file.
    #[inline(always)]
    pub fn enter_file(
        &mut self,
        unit: &'a Unit,
        template: &'a Template,
        outside: Outside<V>,
    ) -> Entered {
        let frame = self.push_part(unit, template, outside, self.parts.len(), None);
        self.enter(frame)
    }

    /// Goes back to the frame that was current before, and frees what no macro can use any more.
    pub fn leave(&mut self, entered: Entered) {
        self.switch_to(entered.outer);
        let first_free = entered.frame.max(self.pinned);
        if let Some(frame) = self.frames.get(first_free) {
            self.slots.truncate(frame.base);
            self.frames.truncate(first_free);
            while self.parts.pop_if(|part| part.frame >= first_free).is_some() {}
        }
    }

    /// Keeps all the frames that there are now until the render ends.
    pub fn keep(&mut self) {
        self.pinned = self.frames.len();
    }

    /// What a file sees if it is included in `scope`. No scope stands for `without context`.
    #[inline(always)]
    pub fn around(&self, scope: Option<ScopeId>) -> Outside<V> {
        match scope {
            Some(scope) => Outside::new(Around::Scope(self.current, scope), self.sees_inputs()),
            None => Outside::new(Around::Nothing, false),
        }
    }

    /// [`Self::around`] for an import, whose macros go on seeing the variables as they are now.
    /// Also gives the number of variables that were copied.
    pub fn copy_around(&self, scope: Option<ScopeId>) -> (Outside<V>, usize) {
        let mut outside = self.around(scope);
        if scope.is_none() {
            return (outside, 0);
        }
        let given = self.variables(outside.around);
        let count = given.len();
        outside.given = Some(Box::new(given));
        outside.around = Around::Declared(self.current);
        (outside, count)
    }

    fn variables(&self, around: Around) -> Fields<V> {
        let mut variables = Fields::default();
        let mut copy = |name: &minijinja::Value, value: &V| {
            variables.get_or_insert(name.clone(), value.clone());
        };
        self.walk(around, &mut |layer| {
            match layer {
                Layer::Given(fields) => fields.iter().for_each(|(name, value)| copy(name, value)),
                Layer::Slots(bindings, slots) => {
                    for binding in bindings {
                        if let Some(value) = &slots[binding.slot] {
                            copy(&binding.name.value, value);
                        }
                    }
                }
            }
            false
        });
        variables
    }

    /// The variables that the file which was just entered sees around it.
    pub fn variables_outside(&self) -> Fields<V> {
        self.variables(Around::Scope(self.current, Scope::DECLARED))
    }

    /// Makes the current file see another value for a variable around it.
    pub fn shadow(&mut self, name: minijinja::Value, value: V) {
        let outside = &mut self.parts[self.frames[self.current].part].outside;
        outside.given.get_or_insert_default().insert(name, value);
    }

    /// Makes the current file see the inputs, even if it is used `without context`.
    pub fn show_inputs(&mut self) {
        let outside = &mut self.parts[self.frames[self.current].part].outside;
        outside.sees_inputs = true;
    }

    /// What a file sees in `render()`.
    pub fn with_arguments(&self, arguments: Fields<V>) -> Outside<V> {
        Outside {
            given: Some(Box::new(arguments)),
            around: Around::Declared(self.current),
            sees_inputs: true,
        }
    }

    /// Whether the inputs are the next place to look for a name that is not the file's own.
    #[inline(always)]
    pub fn sees_only_inputs(&self) -> bool {
        self.is_alone() && self.sees_inputs()
    }

    /// Whether the current file has nothing but the inputs around it, as most have.
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        let part = self.part();
        matches!(part.outside.around, Around::Nothing) && part.parent.is_none()
    }

    /// Offers `accept` each value of `name` in `scope` and outwards, until it takes one. With no
    /// scope, the search starts outside the current file or block. Returns whether one was taken.
    pub fn search(
        &self,
        scope: Option<ScopeId>,
        name: &Name,
        is_jinja2: bool,
        accept: &mut dyn FnMut(&V) -> bool,
    ) -> bool {
        let mut visit = |layer: Layer<V>| {
            let found = match layer {
                Layer::Given(fields) => fields.get(&name.value),
                Layer::Slots(bindings, slots) => {
                    let index = bindings.binary_search_by_key(&name.id, |binding| binding.name.id);
                    index
                        .ok()
                        .and_then(|index| slots[bindings[index].slot].as_ref())
                }
            };
            found.is_some_and(&mut *accept)
        };
        let part = self.part();
        match (scope, self.chain(self.frames[self.current].part).last()) {
            (Some(scope), _) => self.walk(Around::Scope(self.current, scope), &mut visit),
            // In Jinja2 the files of a chain share their top level, so a child's macro sees what
            // its parent has set.
            (_, Some(base)) if is_jinja2 && part.parent.is_some() => {
                self.walk(Around::Child(self.parts[base].frame), &mut visit)
            }
            _ => {
                let given = part.outside.given.as_deref();
                given.is_some_and(|given| visit(Layer::Given(given)))
                    || self.walk(part.outside.around, &mut visit)
            }
        }
    }

    /// Shows `visit` each layer of variables from the innermost outwards, until it returns true.
    fn walk(&self, mut around: Around, visit: &mut dyn FnMut(Layer<V>) -> bool) -> bool {
        let mut only_declared = false;
        loop {
            let (mut frame, scope) = match around {
                Around::Nothing => return false,
                Around::Scope(frame, scope) => (frame, scope),
                Around::Child(frame) => (frame, Scope::TOP),
                Around::Declared(frame) => (frame, Scope::DECLARED),
            };
            only_declared |= matches!(around, Around::Declared(_));
            let part = &self.parts[self.frames[frame].part];
            let mut next = Some(scope);
            if only_declared {
                (frame, next) = (part.frame, part.block.is_none().then_some(Scope::DECLARED));
            }
            while let Some(scope) = next.map(|scope| &part.template.scopes[scope]) {
                let slots = &self.slots[self.frames[frame].base..];
                if !scope.bindings.is_empty() && visit(Layer::Slots(&scope.bindings, slots)) {
                    return true;
                }
                if scope.starts_frame {
                    frame = self.frames[frame].enclosing;
                }
                next = scope.parent;
            }
            let given = part.outside.given.as_deref();
            if !only_declared && given.is_some_and(|given| visit(Layer::Given(given))) {
                return true;
            }
            around = part.outside.around;
        }
    }

    /// A file and those that it extends.
    fn chain(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&part| self.parts[part].parent)
    }

    /// Whether the current file has run its `extends`.
    pub fn has_parent(&self) -> bool {
        self.part().parent.is_some()
    }

    /// Makes the current file extend another, or returns false if that would close a cycle.
    pub fn extend(&mut self, unit: &'a Unit, template: &'a Template) -> bool {
        let (part, child) = (self.frames[self.current].part, self.part().child);
        if self
            .chain(child)
            .any(|other| self.parts[other].unit.file == unit.file)
        {
            return false;
        }
        let outside = Outside::new(Around::Child(self.parts[part].frame), self.sees_inputs());
        self.parts[part].parent = Some(self.parts.len());
        self.push_part(unit, template, outside, child, None);
        true
    }

    /// Goes on from the current file to the one that it extends, if there is one.
    #[inline(always)]
    pub fn enter_parent(&mut self) -> bool {
        let Some(parent) = self.part().parent else {
            return false;
        };
        self.switch_to(self.parts[parent].frame);
        true
    }

    /// The definitions of a block, from the file `first` on, each with its file.
    fn definitions(
        &self,
        first: Option<usize>,
        name: &Name,
    ) -> impl Iterator<Item = (&'a Block, usize)> {
        let files = first.into_iter().flat_map(|first| self.chain(first));
        files.filter_map(|file| {
            let blocks = &self.parts[file].template.blocks;
            let index = blocks.binary_search_by_key(&name.id, |block| block.name.id);
            Some((&blocks[index.ok()?], file))
        })
    }

    /// How many files of the current chain define a block.
    pub fn count_definitions(&self, name: &Name) -> usize {
        self.definitions(Some(self.part().child), name).count()
    }

    /// Enters the winning definition of a block, if there is one. It sees `scope`'s variables.
    pub fn enter_block(
        &mut self,
        name: &Name,
        scope: Option<ScopeId>,
    ) -> Option<(&'a Block, Entered)> {
        let definition = self.definitions(Some(self.part().child), name).next()?;
        Some((definition.0, self.enter_definition(definition, scope)))
    }

    /// Whether the current frame is in a block.
    pub fn is_in_block(&self) -> bool {
        self.part().block.is_some()
    }

    /// Enters the definition that the current block replaces, if there is one.
    pub fn enter_super(&mut self, scope: Option<ScopeId>) -> Option<(&'a Block, Entered)> {
        let (block, file) = self.part().block?;
        let definition = self
            .definitions(self.parts[file].parent, &block.name)
            .next()?;
        Some((definition.0, self.enter_definition(definition, scope)))
    }

    fn enter_definition(
        &mut self,
        (block, file): (&'a Block, usize),
        scope: Option<ScopeId>,
    ) -> Entered {
        let part = self.part();
        let around = match scope {
            Some(scope) => Around::Scope(self.current, scope),
            None if part.block.is_some() => part.outside.around,
            None => Around::Scope(part.frame, Scope::TOP),
        };
        let (outside, child) = (Outside::new(around, part.outside.sees_inputs), part.child);
        let Part { unit, template, .. } = self.parts[file];
        let frame = self.push_part(unit, template, outside, child, Some((block, file)));
        self.enter(frame)
    }

    /// What the file that was entered, and those that it extends, have set at their top level.
    pub fn exports(&self, entered: Entered) -> Vec<(&'a Name, V)> {
        let mut exports = Vec::new();
        for part in self.chain(self.frames[entered.frame].part) {
            let part = &self.parts[part];
            let bindings = &part.template.scopes[Scope::TOP].bindings;
            for binding in bindings.iter().filter(|binding| binding.is_exported) {
                let value = &self.slots[self.frames[part.frame].base + binding.slot];
                exports.extend(value.clone().map(|value| (&*binding.name, value)));
            }
        }
        exports
    }
}

/// Variables that are equally near.
enum Layer<'l, V> {
    Given(&'l Fields<V>),
    Slots(&'l [Binding], &'l [Option<V>]),
}
