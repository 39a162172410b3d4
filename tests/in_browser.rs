//! The case suite again, for `wasm-pack test --headless --chrome`. A test binary runs in browsers
//! or in Node, not both.

#![cfg(target_arch = "wasm32")]

#[path = "cases.rs"]
mod cases;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
