//! The names and the text of lowered templates. A tree and all its views share one table of them,
//! since a name's number must be the same in every file of a render.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minijinja::Value;
use rustc_hash::FxHashMap;

use super::{LoopField, Name};
use crate::context::KeptStrings;
use crate::host::{Host, StringId, Text};
use crate::options::Options;

type Names = RefCell<FxHashMap<Box<str>, Rc<Name>>>;

/// Counts the tree itself among a name's holders, which never lets go of it.
const HELD_BY_THE_TREE: u32 = 1 << 31;

/// One catalog's access to the table.
#[derive(Default)]
pub struct Strings {
    /// The strings that the host holds.
    pub kept: Rc<KeptStrings>,
    names: Rc<Names>,
    /// `None` for the tree itself.
    loan: Option<Loan>,
}

/// What a view has taken, and gives back when it is dropped.
#[derive(Default)]
struct Loan {
    names: Names,
    texts: RefCell<Vec<StringId>>,
}

impl Strings {
    /// The same table, for a view.
    pub fn lend(&self) -> Self {
        Self {
            kept: self.kept.clone(),
            names: self.names.clone(),
            loan: Some(Loan::default()),
        }
    }

    /// The name of this spelling.
    pub fn name(&self, text: &str, host: &dyn Host, options: &Options) -> Rc<Name> {
        let known = self.names.borrow().get(text).cloned();
        let name = known.unwrap_or_else(|| {
            let value = Value::from(text);
            let name = Rc::new(Name {
                id: self.kept.keep_value(host, &value).string,
                value,
                is_global: options.globals.iter().any(|global| global == text),
                is_size: text == "size",
                loop_field: LoopField::named(text),
                holders: Cell::new(0),
            });
            self.names.borrow_mut().insert(text.into(), name.clone());
            name
        });
        let holders = name.holders.get();
        match &self.loan {
            None => name.holders.set(holders | HELD_BY_THE_TREE),
            Some(loan) if holders < HELD_BY_THE_TREE => {
                let before = loan.names.borrow_mut().insert(text.into(), name.clone());
                name.holders.set(holders + u32::from(before.is_none()));
            }
            Some(_) => {}
        }
        name
    }

    /// Hands template text to the host.
    pub fn keep(&self, text: &str, host: &dyn Host) -> Text {
        let kept = self.kept.keep(host, text);
        if let Some(loan) = &self.loan {
            loan.texts.borrow_mut().push(kept.string);
        }
        kept
    }
}

impl Drop for Strings {
    fn drop(&mut self) {
        let Some(loan) = &mut self.loan else { return };
        for (text, name) in loan.names.get_mut().iter() {
            name.holders.update(|holders| holders - 1);
            if name.holders.get() == 0 {
                self.names.borrow_mut().remove(text);
                self.kept.release(name.id);
            }
        }
        for &text in loan.texts.get_mut().iter() {
            self.kept.release(text);
        }
    }
}
