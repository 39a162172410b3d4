//! A lowered template. Every span is a range of bytes in the file as it was written.

use std::cell::{Cell, OnceCell};
use std::ops::{Deref, Range};
use std::rc::Rc;

use minijinja::Value;

use super::{Inheritance, LostSets, UnitId};
use crate::builtins::Builtin;
use crate::builtins::methods::Methods;
use crate::error::Error;
use crate::header::Header;
use crate::host::{HostValue, Origin, Piece, StringId};
use crate::operators::{Arithmetic, Comparison};
use crate::resolve::computed::ComputedName;
use crate::syntax::{Ending, MessageTag};
use crate::tree::File;

/// One file, ready to be evaluated: its code, and all that depends on which files its names mean.
pub struct Template {
    pub(super) code: Rc<Code>,
    /// The files that it names.
    pub links: Box<[Link]>,
    pub inheritance: Inheritance,
    /// The pitfalls that depend on other files.
    pub lost_sets: LostSets,
}

impl Deref for Template {
    type Target = Code;

    #[inline(always)]
    fn deref(&self) -> &Code {
        &self.code
    }
}

/// The part of a template that a tree and its views share.
pub struct Code {
    pub header: Header,
    /// The variable of each of the header's inputs.
    pub declared: Box<[Binding]>,
    pub body: Body,
    /// The size of the file's own frame.
    pub slots: usize,
    pub scopes: Box<[Scope]>,
    /// Sorted by their names' ids.
    pub blocks: Box<[Block]>,
    /// Where its `{% role "system" %}` is.
    pub system_role: Option<Range<usize>>,
    /// What is valid Jinja but cannot be meant. The first stops a render, except in `jinja2` mode.
    pub pitfalls: Box<[Error]>,
    /// The names that it reads before it sets them, if it ever does.
    pub free_names: Vec<Rc<Name>>,
}

/// Statements in a row.
#[derive(Default)]
pub struct Body {
    pub nodes: Box<[Node]>,
    /// What running it once counts as, without the bodies inside it.
    pub steps: usize,
}

/// A statement, or the text between two.
pub struct Node {
    pub kind: NodeKind,
    /// Where a failure is reported that has no better place.
    pub span: Range<usize>,
}

/// The statements. A macro's definition and an import are a `Set`, and a `call` block is a `Print`.
#[repr(u8)]
pub enum NodeKind {
    Text(Piece),
    Print(Box<Expr>, Origin),
    /// The body of the first arm whose test passes. An `else` has a constant for its test.
    If(Box<[(Expr, Body)]>),
    For(Box<Loop>),
    Break,
    Continue,
    Set(Box<(Target, Expr)>),
    /// A body whose variables start out unset, such as that of `with`.
    Scoped(ScopeId, Box<Body>),
    /// A `set` or `filter` block. The statement after the body reads its text as
    /// [`ExprKind::Captured`].
    Capture(Box<(Body, Node)>),
    Do(Box<Expr>),
    Include(Box<Reference>),
    Extends(Box<Reference>),
    /// Where a block is printed.
    Block(BlockCall),
    /// What a template skips once it has extended another.
    UnlessExtended(Box<Node>),
    Message(MessageTag, Box<[Expr]>),
    /// A body that a token budget may drop, and its priority.
    Priority(Box<(Expr, Body)>),
}

/// A `for`.
pub struct Loop {
    pub items: Expr,
    pub target: Target,
    /// The slot of the variable `loop`.
    pub loop_slot: usize,
    /// What the body sets, which each round starts without.
    pub round_slots: Box<[usize]>,
    /// Its `if`. That has variables of its own, since `loop.last` makes it run ahead of the body.
    pub filter: Option<(Target, Expr)>,
    /// What taking one item and filtering it counts as.
    pub filter_steps: usize,
    /// Whether anything could read `loop.previtem`.
    pub may_look_back: bool,
    pub body: Body,
    /// The `else`.
    pub otherwise: Body,
    /// If it is `recursive`, the size of the frame that each level has.
    pub recursive_slots: Option<usize>,
}

/// What is assigned to.
pub enum Target {
    /// A variable, by its slot in the current frame.
    Slot(usize),
    /// `namespace.field`.
    Field(Box<Expr>, Rc<Name>, Range<usize>),
    /// `a, b`.
    Unpack(Box<[Target]>, Range<usize>),
    /// What `from … import` takes from a module: each name, and the slot that it goes in.
    Imports(Box<[(Rc<Name>, usize)]>),
}

/// An expression.
pub struct Expr {
    pub kind: ExprKind,
    pub span: Range<usize>,
    /// What its user requires of the value.
    pub need: Need,
}

/// What an expression's surroundings need of its value. This is how a missing value is refused
/// exactly where it would shape the text, with its name in the message.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    /// Anything, or nothing: `set`, a macro's argument, `default`, `is defined`.
    Anything,
    /// Its truth, which a function does not have.
    Truth,
    /// Any value, even a function. A lenient dialect lets it be missing.
    Value,
    /// The same, but not a function that was meant to be called.
    Data,
    /// A value to look into or to call, which no dialect lets be missing.
    Object,
    /// Data to calculate with, which no dialect lets be missing.
    Operand,
}

/// The expressions.
pub enum ExprKind {
    Constant(HostValue),
    /// A float or a large integer.
    Number(Box<Value>),
    Variable(Rc<Variable>),
    /// `object.name` or `object["name"]`.
    Field(Box<Expr>, Rc<Name>),
    /// Jinja2's `object.name` where a mapping has a method of that name, which comes before its
    /// key.
    MethodOrField(Box<Expr>, Rc<Name>),
    /// `object[key]`.
    Item(Box<[Expr; 2]>),
    /// `object[start:stop:step]`.
    Slice(Box<[Expr; 4]>),
    List(Box<[Expr]>),
    Tuple(Box<[Expr]>),
    /// Keys and values in turn.
    Dict(Box<[Expr]>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The test, and the two results.
    Choice(Box<[Expr; 3]>),
    /// A chain of `~`.
    Concat(Box<[(Expr, Origin)]>),
    /// A chain of `+`.
    Sum(Box<[(Expr, Origin)]>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    /// `a < b <= c`.
    Compare(Box<Expr>, Box<[(Comparison, Expr)]>),
    /// A filter or a test.
    Apply(Box<Application>),
    Call(Box<Call>),
    /// `*items` among the arguments of a call.
    Spread(Box<Expr>),
    /// A macro, or the body of a `call` block.
    Macro(Box<Macro>),
    /// A file as a module.
    Import(Box<Reference>),
    /// The text of the [`NodeKind::Capture`] that this is part of.
    Captured,
    Fail(Box<Mistake>),
}

/// A filter or a test, and what it is given. The subject is the first argument.
pub struct Application {
    pub function: Applied,
    pub arguments: ArgumentList,
    /// Its name and arguments, without the subject.
    pub span: Range<usize>,
}

/// What a filter's or a test's name stands for.
pub enum Applied {
    Filter(&'static Builtin),
    Test(&'static Builtin),
    /// One of the caller's `filters`.
    Custom(Rc<Name>),
    Unknown(Mistake),
}

/// The arguments of a call. The last of the `values` are the keyword arguments, one for each of the
/// `names`.
pub struct ArgumentList {
    pub values: Box<[Expr]>,
    /// An undefined name stands for `**mapping`.
    pub names: Box<[Value]>,
    /// Whether there is a `*list` or a `**mapping` among them.
    pub has_spread: bool,
}

/// A call.
pub struct Call {
    pub callee: Callee,
    pub arguments: ArgumentList,
}

/// What is called.
pub enum Callee {
    /// What a variable or an input of that name holds, if that can be called, and otherwise the
    /// function.
    Named(Rc<Variable>, Function, Range<usize>),
    /// `object.name(…)`.
    Method(Expr, Rc<Name>, Methods),
    Value(Expr),
    /// `self.name()`.
    Block(BlockCall),
    /// `super()`.
    Super(Option<ScopeId>),
}

/// The function that a called name means unless something hides it.
pub enum Function {
    None,
    Builtin(&'static Builtin),
    /// `render()`, and the links that its first argument has.
    Render(Range<usize>),
    /// `system_prompt_language_preference()`, which reads variables by name.
    LanguagePreference(ScopeId),
}

/// A macro's definition.
pub struct Macro {
    /// The body of a `call` block has none.
    pub name: Option<Rc<Name>>,
    pub parameters: Box<[Parameter]>,
    /// The slot of each of these names, if the body uses it.
    pub caller: Option<usize>,
    /// The slot for extra positional arguments, if it takes them.
    pub varargs: Option<usize>,
    /// The slot for extra keyword arguments, if it takes them.
    pub kwargs: Option<usize>,
    pub body: Body,
    /// The size of its frame.
    pub slots: usize,
}

/// One of a macro's parameters.
pub struct Parameter {
    pub name: Rc<Name>,
    pub slot: usize,
    pub default: Option<Expr>,
}

/// A block's definition.
pub struct Block {
    pub name: Rc<Name>,
    pub is_required: bool,
    pub body: Body,
    /// The size of its frame.
    pub slots: usize,
}

/// A place that prints a block.
pub struct BlockCall {
    pub name: Rc<Name>,
    /// The scope whose variables the block sees. With none, it sees only those at the top of the
    /// files.
    pub scope: Option<ScopeId>,
    /// Whether this is the tag of a `required` block.
    pub is_required: bool,
}

/// The file that an `include`, `import` or `extends` names.
pub struct Reference {
    pub name: Expr,
    /// Which of the template's links are its own.
    pub links: Range<usize>,
    pub ending: Ending,
    /// Whether it says `ignore missing`.
    pub is_optional: bool,
    /// The scope whose variables the file sees. With none, it is used `without context`.
    pub scope: Option<ScopeId>,
}

/// One file that a name may mean.
#[derive(Clone)]
pub struct Link {
    /// The name, where it is written.
    #[cfg(feature = "tools")]
    pub span: Range<usize>,
    /// `None` if the name is computed, or has no file.
    pub unit: Option<UnitId>,
    /// The name, unless a part of it is computed.
    pub written: Option<Rc<str>>,
    pub ending: Ending,
    /// Whether it is that of an `extends`.
    pub is_parent: bool,
    /// Whether its tag was lowered to a mistake, for want of a file.
    pub is_mistake: bool,
    /// Whether the name is one string literal, and so always means this.
    pub is_literal: bool,
    /// Whether the name is passed over if it has no file: it is one of a list, or has
    /// `ignore missing`.
    pub is_choice: bool,
    /// What is written of the name, unless it is one string literal.
    pub pattern: Option<Rc<crate::resolve::pattern::Pattern>>,
    /// Whether it may also mean a file that is not written out.
    #[cfg(feature = "tools")]
    pub computed: bool,
    /// Whether the file's text becomes a string, and not part of the output.
    pub captured: bool,
    /// Whether a render can go past it without following it.
    #[cfg(feature = "tools")]
    pub conditional: bool,
}

impl Link {
    /// What the file `from` writes of the name, if a part of it is computed.
    pub fn computed_name<'a>(&'a self, from: &'a File) -> Option<ComputedName<'a>> {
        ComputedName::new(from, self.pattern.as_ref()?)
    }

    /// Whether the tag writes nothing of the name.
    pub fn is_blank(&self) -> bool {
        self.pattern.as_ref().is_some_and(|name| name.is_blank())
    }
}

/// A mistake that is certain as soon as it is reached.
pub struct Mistake {
    #[cfg_attr(
        not(feature = "tools"),
        expect(dead_code, reason = "only `check` sorts mistakes")
    )]
    pub kind: MistakeKind,
    pub error: Error,
}

/// The sorts of [`Mistake`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MistakeKind {
    Syntax,
    UnknownName,
    MissingPartial,
    MisplacedTag,
    Unsupported,
}

/// The name of a variable or a field. There is one for each spelling in a tree, and the host knows
/// it by its `id`.
pub struct Name {
    /// How many catalogs need it kept.
    pub(super) holders: Cell<u32>,
    /// How the host knows it.
    pub id: StringId,
    /// The same text, on this side.
    pub value: Value,
    /// Whether the option `globals` has it.
    pub is_global: bool,
    /// Whether it is `size`, which a Map has without an entry.
    pub is_size: bool,
    /// The field of `loop` that it is the name of.
    pub loop_field: Option<LoopField>,
}

impl Name {
    /// Its spelling.
    pub fn text(&self) -> &str {
        self.value.as_str().unwrap_or_default()
    }
}

/// The fields of `loop`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LoopField {
    Index,
    Index0,
    RevIndex,
    RevIndex0,
    First,
    Last,
    Length,
    Depth,
    Depth0,
    PrevItem,
    NextItem,
}

impl LoopField {
    /// The field of this name.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "index" => Self::Index,
            "index0" => Self::Index0,
            "revindex" => Self::RevIndex,
            "revindex0" => Self::RevIndex0,
            "first" => Self::First,
            "last" => Self::Last,
            "length" => Self::Length,
            "depth" => Self::Depth,
            "depth0" => Self::Depth0,
            "previtem" => Self::PrevItem,
            "nextitem" => Self::NextItem,
            _ => return None,
        })
    }
}

/// A name as it is read in one scope.
pub struct Variable {
    pub name: Rc<Name>,
    /// Known only at the end of the file, since a later `set` in an outer scope counts too.
    pub resolution: OnceCell<Resolution>,
}

/// Where to look for a variable.
#[derive(Default)]
pub struct Resolution {
    /// The first of these that is set has its value.
    pub slots: Box<[Slot]>,
    /// Whether it is looked for outside the file if none is: in the includer's variables, and then
    /// in the inputs.
    pub is_free: bool,
}

/// The place of a variable.
#[derive(Clone, Copy)]
pub struct Slot {
    /// How many macros outwards its frame is.
    pub up: usize,
    pub index: usize,
}

/// An index into [`Template::scopes`].
pub type ScopeId = usize;

/// The variables that one body sets, for the files and blocks that find them by name.
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Whether its parent's slots are in another frame.
    pub starts_frame: bool,
    /// Sorted by their names' ids.
    pub bindings: Box<[Binding]>,
}

impl Scope {
    /// The outermost scope of a file, which holds its declared inputs.
    pub const DECLARED: ScopeId = 0;
    /// The scope of a file's own top level.
    pub const TOP: ScopeId = 1;
}

/// A variable that a scope sets.
pub struct Binding {
    pub name: Rc<Name>,
    pub slot: usize,
    /// Whether a file that imports this one can have it.
    pub is_exported: bool,
}
