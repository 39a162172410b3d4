//! Whether a mapping has a key, or a list an item: the work behind `in`.

use minijinja::Value;

use super::equality::charged;
use super::{Dict, Operand, dict, equal};
use crate::context::{self, budget::charge};
use crate::error::{Result, bail};
use crate::host::{HostQuery, HostValue};

/// A search compares this many scalars of our own list in the time of one step.
const ITEMS_PER_STEP: usize = 3;

impl Operand {
    /// Loads a key for a mapping of ours, and counts the steps of hashing all of it.
    pub fn as_key(&self) -> Result<Value> {
        if self.is_instance()
            && let Some(meaning) = self.meaning()?
        {
            return Ok(meaning.into_value());
        }
        let key = charged(self)?;
        if key.as_object().is_some() {
            self.fingerprint()?;
        }
        Ok(key)
    }

    /// Whether a mapping has a key. One of the host's whose value is `undefined` does not count.
    pub fn has_key(&self, key: &Self) -> Result<bool> {
        match self.downcast::<Dict>() {
            Some(dict) => key.as_key().map(|key| dict.read().get(&key).is_some()),
            None => Ok(!self.item(key)?.is_missing()),
        }
    }

    /// Whether a list has an item that equals `wanted`.
    pub fn has_item(&self, wanted: &Self) -> Result<bool> {
        if let Self::Host(HostValue::Iterable(_)) = self {
            return self.index()?.has_key(&wanted.fingerprint()?.into());
        }
        let mut items = self.cursor()?;
        context::with(|context| {
            let mut index = 0;
            while let Some(item) = items.next(&context.table)? {
                let is_charged = self.handle().is_some() || index % ITEMS_PER_STEP == 0;
                charge(usize::from(is_charged))?;
                if equal(&item, wanted)? {
                    return Ok(true);
                }
                index += 1;
            }
            Ok(false)
        })
    }

    /// A mapping whose keys are the fingerprints of a Set's items. It is built once in a call.
    fn index(&self) -> Result<Self> {
        let Self::Host(HostValue::Integer(identity)) = self.ask(HostQuery::Identity)? else {
            bail!("the value cannot be searched")
        };
        if let Some(index) =
            context::with(|context| context.values().borrow().indexes.get(&identity).cloned())
        {
            return Ok(Self::Own(index));
        }
        let mut entries = Vec::new();
        for item in &self.items()? {
            entries.push((item.fingerprint()?.into(), true.into()));
        }
        let index = dict(entries)?;
        let value = index.to_value()?;
        context::with(|context| {
            let mut values = context.values().borrow_mut();
            values.indexes.insert(identity, value)
        });
        Ok(index)
    }
}
