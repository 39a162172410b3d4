//! The exports of the second wasm, for `promptree/tools`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::host::{self, JsHost};
use super::{library, request};
use crate::host::{Handle, Piece};
use crate::{Content, Message, analysis};

fn plain(result: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    result.serialize(&serializer).map_err(|error| crate::Error::new(error.to_string()).into())
}

#[wasm_bindgen]
pub fn inspect(id: usize, name: &str) -> Result<JsValue, JsValue> {
    plain(&analysis::inspect(&library(id), name)?)
}

#[wasm_bindgen]
pub fn check(id: usize, paths: Option<Vec<String>>) -> Result<JsValue, JsValue> {
    plain(&analysis::check(&library(id), paths.as_deref())?)
}

/// A diagnostic, or null if the example renders.
#[wasm_bindgen(js_name = tryExample)]
pub fn try_example(
    id: usize,
    subject: i32,
    inputs: i32,
    name: &str,
    label: &str,
) -> Result<JsValue, JsValue> {
    let (subject, inputs) = (host::slot(subject, Handle::SUBJECT), host::slot(inputs, Handle::INPUTS));
    plain(&analysis::try_example(&library(id), subject, inputs, name, label))
}

#[wasm_bindgen]
pub fn outline(id: usize) -> Result<JsValue, JsValue> {
    plain(&analysis::outline(&library(id))?)
}

#[wasm_bindgen]
pub fn vocabulary(id: usize) -> Result<JsValue, JsValue> {
    plain(&analysis::vocabulary(&library(id)))
}

fn traced(library: &crate::Library, pieces: &[Piece]) -> Result<JsValue, JsValue> {
    // The render is over, so the subject's row is free.
    let text_of = |piece: &Piece| {
        crate::Host::join(&JsHost, &[*piece], Handle::SUBJECT);
        host::to_js(&crate::Outgoing::Returning(Handle::SUBJECT)).as_string().unwrap_or_default()
    };
    plain(&analysis::traced(library, pieces, &text_of))
}

#[wasm_bindgen]
pub fn trace(id: usize, subject: i32, inputs: i32, system: bool) -> Result<JsValue, JsValue> {
    let library = library(id);
    traced(
        &library,
        &request(
            id,
            subject,
            inputs,
            |request| if system { request.render_system() } else { request.render() },
        )?
        .pieces,
    )
}

/// Hands over the messages as `renderMessages` does. Returns `meta`, and then the pieces of each text part.
#[wasm_bindgen(js_name = traceMessages, unchecked_return_type = "any[]")]
pub fn trace_messages(id: usize, subject: i32, inputs: i32) -> Result<Vec<JsValue>, JsValue> {
    let library = library(id);
    let rendered = request(id, subject, inputs, |request| request.render_messages())?;
    rendered.messages.iter().for_each(host::send_message);
    let mut results = vec![host::to_js(&rendered.meta)];
    for message in &rendered.messages {
        let Message::Written { parts, .. } = message else { continue };
        for part in parts {
            if let Content::Text(pieces) = &part.content {
                results.push(traced(&library, pieces)?);
            }
        }
    }
    Ok(results)
}
