//! Errors as plain objects, from which JavaScript builds its classes.

use wasm_bindgen::prelude::*;

use super::host::to_js;
use crate::host::Outgoing;
use crate::{Error, ErrorKind, Limit};

fn text(text: &str) -> Outgoing {
    Outgoing::Text(text.into())
}

fn texts(texts: &[String]) -> Outgoing {
    Outgoing::Array(texts.iter().map(|each| text(each)).collect())
}

impl From<Error> for JsValue {
    #[cold]
    fn from(error: Error) -> Self {
        let mut report = Vec::new();
        let mut set = |name: &str, value| report.push((name.to_owned(), value));
        set("class", text(error.class()));
        set("message", text(&error.to_string()));
        // The row that holds what was thrown.
        if let Some(row) = error.cause {
            set("cause", Outgoing::Number(row.0.into()));
        }
        if let ErrorKind::NotFound { name, tried } = &error.kind {
            set("promptName", text(name));
            set("tried", texts(tried));
        }
        if let Some(location) = &error.location {
            set("templatePath", text(&location.span.path));
            if location.span.root < 0 {
                set("overrideRoot", Outgoing::Number(location.span.root.into()));
            }
            set("line", Outgoing::Number(location.span.line as f64));
            set("column", Outgoing::Number(location.span.column as f64));
            set("includeChain", texts(&error.include_chain));
        }
        if let ErrorKind::Limit(limit) = error.kind {
            set("limit", text(limit.name()));
        }
        to_js(&Outgoing::Object(report))
    }
}

/// A panic and a failed allocation end in the same trap. Large values are refused before they are
/// built, so an allocation fails only after the memory has grown past this many pages of 64 KiB.
const PAGES_WHEN_FULL: usize = 2048;

/// The error for a trap. The instance is as the trap left it, so this call may trap too.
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
