//! Giving each variable a slot, and working out which slots a name may mean where it is read.
//!
//! A file, a macro, a block and a recursive loop each have a frame of slots. The scopes inside
//! them, such as a loop's body, take further slots of the same frame.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Binding, Name, Resolution, Scope, ScopeId, Slot, Variable};

/// The scopes of the file being lowered.
pub struct Scopes {
    drafts: Vec<Draft>,
    /// The innermost open scope.
    pub current: ScopeId,
    /// How many slots the current frame has so far.
    slots: usize,
    /// How often each of [`SPECIAL`] has been read.
    special_reads: [usize; SPECIAL.len()],
    /// The names that were read where the file had not bound them.
    pub free_names: Vec<Rc<Name>>,
}

/// The names that a loop or a macro supplies only if its body reads them.
const SPECIAL: [&str; 4] = ["loop", "caller", "varargs", "kwargs"];

#[derive(Default)]
struct Draft {
    parent: Option<ScopeId>,
    /// The scope that it is written in, which for a block is not its parent.
    around: Option<ScopeId>,
    starts_frame: bool,
    /// Sorted by their names' ids.
    mentions: Vec<Mention>,
    /// How many `if`s of this scope are open.
    open_branches: usize,
}

/// What one scope does with one name.
struct Mention {
    name: Rc<Name>,
    first: FirstUse,
    read: Option<Rc<Variable>>,
    slot: Option<usize>,
    is_exported: bool,
    /// Whether an included file or a block can find it.
    is_shared: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FirstUse {
    /// It is read, or set only in a branch.
    Read,
    Set,
    Parameter,
}

/// The scope and the frame to go back to.
pub struct Outer {
    scope: ScopeId,
    slots: usize,
}

impl Draft {
    fn find(&self, name: &Name) -> Result<usize, usize> {
        self.mentions
            .binary_search_by_key(&name.id, |mention| mention.name.id)
    }
}

impl Scopes {
    /// Starts at the top of a file.
    pub fn new() -> Self {
        let drafts = vec![
            Draft::default(),
            Draft {
                parent: Some(Scope::DECLARED),
                ..Draft::default()
            },
        ];
        Self {
            drafts,
            current: Scope::TOP,
            slots: 0,
            special_reads: [0; SPECIAL.len()],
            free_names: Vec::new(),
        }
    }

    /// Opens a scope inside the current one, and returns the one to go back to.
    pub fn open(&mut self) -> ScopeId {
        self.drafts.push(Draft {
            parent: Some(self.current),
            around: Some(self.current),
            ..Draft::default()
        });
        std::mem::replace(&mut self.current, self.drafts.len() - 1)
    }

    /// Opens a scope with a frame of its own. A block's does not see the scopes around it.
    pub fn open_frame(&mut self, sees_outer: bool) -> Outer {
        let scope = self.open();
        let draft = &mut self.drafts[self.current];
        (draft.starts_frame, draft.parent) = (true, sees_outer.then_some(scope));
        Outer {
            scope,
            slots: std::mem::take(&mut self.slots),
        }
    }

    /// Closes a frame, and returns its size.
    pub fn close_frame(&mut self, outer: Outer) -> usize {
        self.current = outer.scope;
        std::mem::replace(&mut self.slots, outer.slots)
    }

    /// Notes that an `if` opens or closes.
    pub fn branch(&mut self, opens: bool) {
        let open = &mut self.drafts[self.current].open_branches;
        *open = if opens { *open + 1 } else { *open - 1 };
    }

    fn mention(&mut self, scope: ScopeId, name: Rc<Name>, first: FirstUse) -> &mut Mention {
        let draft = &mut self.drafts[scope];
        let index = draft.find(&name).unwrap_or_else(|gap| {
            draft.mentions.insert(
                gap,
                Mention {
                    name,
                    first,
                    read: None,
                    slot: None,
                    is_exported: true,
                    is_shared: true,
                },
            );
            gap
        });
        &mut draft.mentions[index]
    }

    fn bind(&mut self, scope: ScopeId, name: Rc<Name>, first: FirstUse) -> (usize, &mut Mention) {
        let free = self.slots;
        let slot = *self
            .mention(scope, name.clone(), first)
            .slot
            .get_or_insert(free);
        self.slots += usize::from(slot == free);
        (slot, self.mention(scope, name, first))
    }

    /// A name that is read here.
    pub fn read(&mut self, name: Rc<Name>) -> Rc<Variable> {
        self.note_read(name.text());
        let is_new = self.drafts[self.current].find(&name).is_err();
        if is_new && !self.is_own(&name) {
            self.free_names.push(name.clone());
        }
        let mention = self.mention(self.current, name.clone(), FirstUse::Read);
        mention
            .read
            .get_or_insert_with(|| {
                Rc::new(Variable {
                    name,
                    resolution: OnceCell::new(),
                })
            })
            .clone()
    }

    /// Counts a read of a name, if it is one that is supplied only where it is read.
    pub fn note_read(&mut self, name: &str) {
        if let Some(index) = SPECIAL.iter().position(|&special| special == name) {
            self.special_reads[index] += 1;
        }
    }

    /// How often `loop`, `caller`, `varargs` and `kwargs` have been read so far.
    pub fn special_reads(&self) -> [usize; SPECIAL.len()] {
        self.special_reads
    }

    /// Goes back to an earlier count, after a block, whose reads do not count for the loop around
    /// it.
    pub fn forget_reads_since(&mut self, reads: [usize; SPECIAL.len()]) {
        self.special_reads = reads;
    }

    /// The slot of a name that is set here.
    pub fn set(&mut self, name: Rc<Name>, is_exported: bool) -> usize {
        let first = if self.drafts[self.current].open_branches == 0 {
            FirstUse::Set
        } else {
            FirstUse::Read
        };
        let (slot, mention) = self.bind(self.current, name, first);
        mention.is_exported = is_exported;
        slot
    }

    /// The slot of a name that the current scope is entered with. It hides any outer one, even
    /// while it is unset.
    pub fn parameter(&mut self, name: Rc<Name>, is_shared: bool) -> usize {
        let (slot, mention) = self.bind(self.current, name, FirstUse::Parameter);
        (mention.first, mention.is_shared) = (FirstUse::Parameter, is_shared);
        slot
    }

    /// The variable of an input that the header declares.
    pub fn declare_input(&mut self, name: Rc<Name>) -> Binding {
        let (slot, _) = self.bind(Scope::DECLARED, name.clone(), FirstUse::Read);
        Binding {
            name,
            slot,
            is_exported: false,
        }
    }

    /// Whether the name is a variable that the template has made so far, here or further out. No
    /// input is.
    pub fn is_own(&self, name: &Name) -> bool {
        let mut next = Some(self.current);
        while let Some(draft) = next.map(|scope| &self.drafts[scope]) {
            if matches!(draft.find(name), Ok(index) if draft.mentions[index].slot.is_some()) {
                return true;
            }
            next = draft.around;
        }
        false
    }

    /// The slots that the current scope sets, apart from its parameters.
    pub fn set_slots(&self) -> Box<[usize]> {
        let mentions = self.drafts[self.current].mentions.iter();
        mentions
            .filter(|mention| mention.first != FirstUse::Parameter)
            .filter_map(|mention| mention.slot)
            .collect()
    }

    /// Resolves every variable. Returns the scopes, and the size of the file's own frame.
    pub fn finish(self, is_jinja2: bool) -> (Box<[Scope]>, usize) {
        let mut scopes = Vec::with_capacity(self.drafts.len());
        for (id, draft) in self.drafts.iter().enumerate() {
            let mut bindings = Vec::new();
            for mention in &draft.mentions {
                if let Some(variable) = &mention.read {
                    variable
                        .resolution
                        .get_or_init(|| self.resolve(id, &mention.name, is_jinja2));
                }
                if let Some(slot) = mention.slot.filter(|_| mention.is_shared) {
                    bindings.push(Binding {
                        name: mention.name.clone(),
                        slot,
                        is_exported: mention.is_exported,
                    });
                }
            }
            scopes.push(Scope {
                parent: draft.parent,
                starts_frame: draft.starts_frame,
                bindings: bindings.into(),
            });
        }
        (scopes.into(), self.slots)
    }

    fn resolve(&self, scope: ScopeId, name: &Name, is_jinja2: bool) -> Resolution {
        let (mut slots, mut up, mut outermost, mut next) =
            (Vec::new(), 0, FirstUse::Read, Some(scope));
        while let Some(draft) = next
            .map(|scope| &self.drafts[scope])
            .filter(|_| outermost != FirstUse::Parameter)
        {
            if let Ok(index) = draft.find(name) {
                let mention = &draft.mentions[index];
                slots.extend(mention.slot.map(|index| Slot { up, index }));
                outermost = mention.first;
            }
            up += usize::from(draft.starts_frame);
            next = draft.parent;
        }
        // In Jinja2, a scope that sets a name before it reads it hides the input from its inner
        // scopes too.
        let is_free = outermost == FirstUse::Read || (outermost == FirstUse::Set && !is_jinja2);
        Resolution {
            slots: slots.into(),
            is_free,
        }
    }
}
