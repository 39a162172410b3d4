//! `cycler` and `joiner`, the two objects that remember how often they were used.
//!
//! minijinja-contrib's can be called only through MiniJinja's machine, and its cycler takes a list
//! and has no `reset`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

use super::args::Args;
use crate::context::budget::defer;
use crate::error::{Result, bail};
use crate::value::{self, Operand};

/// The function `cycler`.
pub fn cycler(args: &Args) -> Result<Value> {
    if args.all.positional.is_empty() {
        bail!("it needs something to cycle through");
    }
    Ok(Value::from_object(Cycler {
        items: args.all.positional.to_vec(),
        position: 0.into(),
    }))
}

/// The function `joiner`.
pub fn joiner(args: &Args) -> Result<Value> {
    let separator = args.given("sep").cloned().unwrap_or_else(|| ", ".into());
    Ok(Value::from_object(Joiner {
        separator,
        used: false.into(),
    }))
}

/// What calling `callee` gives, if it is a joiner.
pub fn call_joiner(callee: &Operand) -> Option<Operand> {
    let joiner = callee.downcast::<Joiner>()?;
    Some(if joiner.used.swap(true, Relaxed) {
        joiner.separator.clone()
    } else {
        "".into()
    })
}

/// What the method `name` gives, if `subject` is a cycler and has it.
pub fn call_cycler(subject: &Operand, name: &str) -> Option<Operand> {
    let cycler = subject.downcast::<Cycler>()?;
    let position = cycler.position.load(Relaxed);
    let items = &cycler.items;
    let (result, next) = match name {
        "next" => (items[position].clone(), (position + 1) % items.len()),
        "reset" => (Operand::NULL, 0),
        _ => return None,
    };
    cycler.position.store(next, Relaxed);
    Some(result)
}

#[derive(Debug)]
struct Cycler {
    items: Vec<Operand>,
    position: AtomicUsize,
}

impl Object for Cycler {
    value::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let position = self.position.load(Relaxed);
        let field = match key.as_str()? {
            "current" => self.items[position].clone(),
            "pos" => position.into(),
            "items" => defer(value::tuple(&self.items))?,
            _ => return None,
        };
        defer(field.to_value())
    }
}

#[derive(Debug)]
struct Joiner {
    separator: Operand,
    used: AtomicBool,
}

impl Object for Joiner {
    value::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}
