//! The options that map names to the caller's own values.

use super::Context;
use super::budget::charge;
use crate::error::Result;
use crate::host::{Handle, HostValue, StringId};

/// An option that maps names to the caller's values.
#[derive(Clone, Copy)]
pub enum Registry {
    Filters,
    Globals,
    Schemas,
}

impl Context {
    /// The caller's filter, global or schema of this name.
    pub(crate) fn configured(&self, registry: Registry, name: &str) -> Result<HostValue> {
        match self.registry(registry)? {
            Some(object) => self.table.field_named(object, name),
            None => Ok(HostValue::Missing),
        }
    }

    /// [`Self::configured`] by a kept name, which need not cross to the host again.
    pub(crate) fn configured_as(&self, registry: Registry, name: StringId) -> Result<HostValue> {
        match self.registry(registry)? {
            Some(object) => self.table.field(object, name),
            None => Ok(HostValue::Missing),
        }
    }

    fn registry(&self, registry: Registry) -> Result<Option<Handle>> {
        charge(4)?;
        let index = registry as usize;
        let known = self.values().borrow().registries[index];
        let object = match known {
            Some(object) => object,
            None => {
                let option = ["filters", "globals", "schemas"][index];
                self.table.field_named(Handle::OPTIONS, option)?
            }
        };
        self.values().borrow_mut().registries[index] = Some(object);
        Ok(match object {
            HostValue::Mapping(row) | HostValue::Instance(row) => Some(row),
            _ => None,
        })
    }
}
