//! What Python's Jinja2 has and MiniJinja lacks.

use super::Builtin;

/// Filters that mean something else in promptree's own dialect.
pub const REPLACING_FILTERS: &[Builtin] = &[];

pub const FILTERS: &[Builtin] = &[];

pub const FUNCTIONS: &[Builtin] = &[];
