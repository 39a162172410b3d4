//! Errors as plain objects, from which JavaScript builds its classes.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Error, ErrorKind, Limit};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    class: &'a str,
    message: String,
    /// The row that holds what was thrown.
    cause: Option<u32>,
    prompt_name: Option<&'a str>,
    tried: Option<&'a [String]>,
    template_path: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
    include_chain: Option<&'a [String]>,
    limit: Option<&'a str>,
}

impl From<Error> for JsValue {
    #[cold]
    fn from(error: Error) -> Self {
        let span = error.location.as_ref().map(|location| &location.span);
        let (prompt_name, tried) = match &error.kind {
            ErrorKind::NotFound { name, tried } => Some((name.as_str(), tried.as_slice())),
            _ => None,
        }
        .unzip();
        let report = Report {
            class: error.class(),
            message: error.to_string(),
            cause: error.cause.map(|row| row.0),
            prompt_name,
            tried,
            template_path: span.map(|span| span.path.as_str()),
            line: span.map(|span| span.line as u32),
            column: span.map(|span| span.column as u32),
            include_chain: span.map(|_| error.include_chain.as_slice()),
            limit: if let ErrorKind::Limit(limit) = error.kind {
                Some(limit.name())
            } else {
                None
            },
        };
        serde_wasm_bindgen::to_value(&report).unwrap_or_else(JsValue::from)
    }
}

/// A panic and a failed allocation end in the same trap. Large values are refused before they are built, so an
/// allocation fails only after the memory has grown past this many pages of 64 KiB.
const PAGES_WHEN_FULL: usize = 2048;

/// The last call into an instance that has trapped. Its state is as the trap left it, so this may trap too.
#[wasm_bindgen(js_name = explainTrap)]
pub fn explain_trap(stack_overflowed: bool) -> JsValue {
    let error = match core::arch::wasm32::memory_size::<0>() {
        _ if stack_overflowed => Limit::Nesting.exceeded(),
        PAGES_WHEN_FULL.. => Limit::Memory.exceeded(),
        _ => Error::new(
            "the renderer failed, which is a bug in promptree; please report this template",
        ),
    };
    crate::last_place(error).into()
}
