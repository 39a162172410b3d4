//! The crate that `wasm-pack build` turns into the shipped wasm.
//!
//! It has no code of its own: the exports are in promptree's `src/bridge/`.

// A dependency that is never named is not linked.
use promptree as _;
