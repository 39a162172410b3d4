//! promptree keeps LLM prompts in a tree of Jinja templates and renders them by name.
//!
//! A render flows one way. A [`Library`] **resolves** a name to a file. MiniJinja parses its
//! **syntax**, which is **lowered** once and **evaluated** with values that are read from a
//! [`Host`] on demand. The [`Output`] is a list of pieces of strings that the host holds.
//! `docs/architecture.md` has the map.

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "tools")]
pub mod analysis;
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
pub mod bridge;
mod builtins;
mod collect;
mod context;
mod dialect;
mod error;
mod eval;
mod fit;
mod frames;
mod header;
pub mod host;
mod library;
mod limits;
mod lower;
mod operators;
mod options;
mod output;
mod python;
mod rails;
mod resolve;
mod sha1;
mod source;
mod suggest;
mod syntax;
mod tree;
mod value;
mod words;

pub use context::Context;
pub use error::{Error, Kind as ErrorKind, Limit, Result};
pub use eval::last_place;
pub use host::Host;
#[cfg(feature = "tools")]
pub use library::Uncut;
pub use library::{Dropped, Library, Messages, Report, Request, TokenUsage, Version};
pub use options::CallOptions;
pub use output::{Content, Media, Message, Output, Part, Role, Turn};
pub use syntax::Lifetime;
pub use tree::File;
pub use tree::path::clean as clean_path;
