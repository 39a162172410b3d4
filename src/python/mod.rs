//! How Python treats text and numbers, where MiniJinja differs. The builtins and the operators are
//! made from these.

pub mod case;
pub mod format;
pub mod format_spec;
pub mod letters;
pub mod markup;
pub mod numbers;
pub mod whitespace;
