//! `cycler` and `joiner`, the two objects that remember how often they were used.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use minijinja::value::{Object, ObjectRepr};
use minijinja::{ErrorKind, State, Value};

use crate::builtins::Args;
use crate::error::{Result, bail};

pub fn cycler(args: &Args) -> Result<Value> {
    if args.positional.is_empty() {
        bail!("it needs something to cycle through");
    }
    Ok(Value::from_object(Cycler { items: args.positional.to_vec(), position: 0.into() }))
}

pub fn joiner(args: &Args) -> Result<Value> {
    let separator = args.given("sep").unwrap_or_else(|| ", ".into());
    Ok(Value::from_object(Joiner { separator, used: false.into() }))
}

#[derive(Debug)]
struct Cycler {
    items: Vec<Value>,
    position: AtomicUsize,
}

impl Object for Cycler {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let position = self.position.load(Relaxed);
        match key.as_str()? {
            "current" => self.items.get(position).cloned(),
            "pos" => Some(position.into()),
            "items" => crate::value::tuple(self.items.clone()).ok(),
            _ => None,
        }
    }

    fn call_method(
        self: &Arc<Self>,
        _: &mut State,
        name: &str,
        _: &[Value],
    ) -> Result<Value, minijinja::Error> {
        let position = self.position.load(Relaxed);
        let (result, next) = match name {
            "next" => (self.items[position].clone(), (position + 1) % self.items.len()),
            "reset" => (().into(), 0),
            _ => return Err(ErrorKind::UnknownMethod.into()),
        };
        self.position.store(next, Relaxed);
        Ok(result)
    }
}

#[derive(Debug)]
struct Joiner {
    separator: Value,
    used: AtomicBool,
}

impl Object for Joiner {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call(self: &Arc<Self>, _: &mut State, _: &[Value]) -> Result<Value, minijinja::Error> {
        Ok(if self.used.swap(true, Relaxed) { self.separator.clone() } else { "".into() })
    }
}
