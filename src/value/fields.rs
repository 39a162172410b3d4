//! A map from loaded values, in the order that they were added.

use std::hash::{Hash, Hasher};

use indexmap::map::Entry;
use indexmap::{Equivalent, IndexMap};
use minijinja::Value;
use rustc_hash::FxBuildHasher;

use super::{Operand, loaded};

/// The contents of a mapping, or some variables by their names.
#[derive(Debug, Clone)]
pub struct Fields<V = Operand>(IndexMap<Key, V, FxBuildHasher>);

#[derive(Debug, Clone)]
struct Key(Value);

/// A key that is only looked for, and so need not be cloned.
struct Wanted<'a>(&'a Value);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        loaded::alike(&self.0, &other.0)
    }
}

impl Eq for Key {}

impl Equivalent<Key> for Wanted<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        loaded::alike(self.0, &key.0)
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        loaded::hash(&self.0, hasher);
    }
}

impl Hash for Wanted<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        loaded::hash(self.0, hasher);
    }
}

impl<V> Default for Fields<V> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<V> Fields<V> {
    /// How many keys it has.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value under a key.
    pub fn get(&self, key: &Value) -> Option<&V> {
        self.0.get(&Wanted(key))
    }

    /// Sets a key, which keeps its place if it has one, and gives its earlier value.
    pub fn insert(&mut self, key: Value, value: V) -> Option<V> {
        match self.0.entry(Key(key)) {
            Entry::Occupied(mut entry) => Some(entry.insert(value)),
            Entry::Vacant(entry) => {
                entry.insert(value);
                None
            }
        }
    }

    /// The value under a key, which is set to `default` if it is not there.
    pub fn get_or_insert(&mut self, key: Value, default: V) -> &V {
        self.0.entry(Key(key)).or_insert(default)
    }

    /// Takes a key out, and leaves the others in their order.
    pub fn remove(&mut self, key: &Value) -> Option<V> {
        self.0.shift_remove(&Wanted(key))
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&Value, &V)> {
        self.0.iter().map(|(key, value)| (&key.0, value))
    }

    /// The keys alone.
    pub fn keys(&self) -> Vec<Value> {
        let mut keys = Vec::with_capacity(self.len());
        for (key, _) in self.iter() {
            keys.push(key.clone());
        }
        keys
    }

    /// The values alone.
    pub fn into_values(self) -> Vec<V> {
        self.0.into_values().collect()
    }
}

impl Fields {
    /// Each key with its value, as operands.
    pub(super) fn pairs(&self) -> Vec<(Operand, Operand)> {
        let mut pairs = Vec::with_capacity(self.len());
        for (key, value) in self.iter() {
            pairs.push((key.into(), value.clone()));
        }
        pairs
    }
}
