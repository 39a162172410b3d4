//! promptree keeps LLM prompts in a tree of Jinja templates and renders them by name.
//!
//! A render flows one way: a [`Library`] **resolves** a name to a file, **prepares** it for MiniJinja, and
//! **renders** it with values that it reads from a [`Host`] on demand. `docs/architecture.md` has the map.

#![deny(unsafe_code)]
// Prepare records a few things that only the analysis reads.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

#[cfg(feature = "tools")]
pub mod analysis;
mod boundary;
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
pub mod bridge;
mod builtins;
mod error;
mod header;
pub mod host;
mod inputs;
mod library;
mod limits;
mod options;
mod prepare;
mod rails;
mod render;
mod resolve;
mod source;
mod suggest;
mod syntax;
mod tree;
mod value;

pub use error::{Error, Kind as ErrorKind, Result};
pub use host::Host;
pub use library::{Library, Messages, Request};
pub use render::last_place;
pub use render::messages::{Content, Message, Part};
pub use tree::File;
pub use tree::path::clean as clean_path;
pub use value::Outgoing;
