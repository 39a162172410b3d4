//! The exports of the second wasm, for `promptree/tools`.

use js_sys::Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::host::{self, JsHost};
use super::{END, library, request, text_of};
use crate::host::Handle;
use crate::value::Instant;
use crate::{Content, Message, Uncut, analysis};

fn plain(result: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    result
        .serialize(&serializer)
        .map_err(|error| crate::Error::new(error.to_string()).into())
}

/// [`analysis::inspect`], for JavaScript.
#[wasm_bindgen]
pub fn inspect(id: usize, name: &str, options: i32) -> Result<JsValue, JsValue> {
    let options = host::described(options, Handle::CALL_OPTIONS);
    plain(&analysis::inspect(&library(id), name, options)?)
}

/// [`analysis::possible_partials`], for JavaScript.
#[wasm_bindgen(js_name = possiblePartials)]
pub fn possible_partials(id: usize, name: &str, variants: Vec<String>) -> Result<JsValue, JsValue> {
    plain(&analysis::possible_partials(&library(id), name, &variants)?)
}

/// The milliseconds since 1970 that a declared `date` takes this text for, if it takes it.
#[wasm_bindgen(js_name = timeOf)]
pub fn time_of(text: &str) -> Option<f64> {
    Instant::parse(text).map(|instant| instant.0 as f64)
}

/// [`analysis::check`], for JavaScript.
#[wasm_bindgen]
pub fn check(id: usize, paths: Option<Vec<String>>, strict: bool) -> Result<JsValue, JsValue> {
    plain(&analysis::check(&library(id), paths.as_deref(), strict)?)
}

/// [`analysis::check_types`], for JavaScript. The examples are in the inputs' row.
#[wasm_bindgen(js_name = checkTypes)]
pub fn check_types(id: usize, examples: i32) -> Result<JsValue, JsValue> {
    let examples = host::described(examples, Handle::INPUTS);
    plain(&analysis::check_types(&library(id), examples)?)
}

/// [`analysis::choices`], for JavaScript.
#[wasm_bindgen]
pub fn choices(id: usize, name: &str, with_pairs: bool) -> Result<JsValue, JsValue> {
    plain(&analysis::choices(&library(id), name, with_pairs)?)
}

/// [`analysis::check_affected`], for JavaScript.
#[wasm_bindgen(js_name = checkAffected)]
pub fn check_affected(
    id: usize,
    examples: i32,
    exemplified: Vec<String>,
    strict: bool,
) -> Result<JsValue, JsValue> {
    let options = check_options(examples, &exemplified, strict);
    plain(&analysis::check_affected(&library(id), options)?)
}

/// [`analysis::check_before`], for JavaScript.
#[wasm_bindgen(js_name = checkBefore)]
pub fn check_before(
    id: usize,
    files: Vec<usize>,
    examples: i32,
    exemplified: Vec<String>,
    strict: bool,
) -> Result<JsValue, JsValue> {
    let options = check_options(examples, &exemplified, strict);
    plain(&analysis::check_before(
        &library(id),
        &files.into_iter().collect(),
        options,
    )?)
}

/// The examples are in the inputs' row.
fn check_options(
    examples: i32,
    exemplified: &[String],
    is_strict: bool,
) -> analysis::CheckOptions<'_> {
    analysis::CheckOptions {
        examples: host::described(examples, Handle::INPUTS),
        exemplified,
        is_strict,
    }
}

/// A diagnostic, or null if `key` stands for a file in overrides whose root is `root`.
#[wasm_bindgen(js_name = tryKey)]
pub fn try_key(id: usize, key: &str, root: i32) -> Result<JsValue, JsValue> {
    let path = match key.contains(END) {
        true => Err(crate::Error::new(format!("The path {key:?} holds a NUL"))),
        false => crate::clean_path(key, &JsHost).and_then(|key| library(id).path_to_override(&key)),
    };
    plain(
        &path
            .err()
            .and_then(|error| analysis::refused_key(key, root, error)),
    )
}

/// A diagnostic, or null if the example renders.
#[wasm_bindgen(js_name = tryExample)]
pub fn try_example(
    id: usize,
    subject: i32,
    inputs: i32,
    options: i32,
    name: &str,
    label: &str,
) -> Result<JsValue, JsValue> {
    let subject = host::described(subject, Handle::SUBJECT);
    let inputs = host::described(inputs, Handle::INPUTS);
    let options = host::described(options, Handle::CALL_OPTIONS);
    let failure = analysis::try_example(&library(id), subject, inputs, options, name, label);
    plain(&failure)
}

/// [`analysis::outline`], for JavaScript.
#[wasm_bindgen]
pub fn outline(id: usize) -> Result<JsValue, JsValue> {
    plain(&analysis::outline(&library(id))?)
}

/// [`analysis::vocabulary`], for JavaScript.
#[wasm_bindgen]
pub fn vocabulary(id: usize) -> Result<JsValue, JsValue> {
    plain(&analysis::vocabulary(&library(id)))
}

/// Renders, hands over the report, and returns where each piece of the output came from.
#[wasm_bindgen]
pub fn trace(
    id: usize,
    subject: i32,
    inputs: i32,
    options: i32,
    system: bool,
) -> Result<JsValue, JsValue> {
    let library = library(id);
    let traced = request(id, subject, inputs, options, |request, context| {
        request.wants_usage.set(true);
        let output = text_of(request, system)?;
        host::send_report(&request.report());
        Ok(analysis::traced(&library, context, &output.pieces))
    })?;
    plain(&traced)
}

/// Hands over the messages and the report as `renderMessages` does. Returns `meta`, the tags of
/// history and media, their losses, the dropped cache marks, and then the pieces of each text part.
/// `is_uncut` leaves in what `maxTokens` drops.
#[wasm_bindgen(js_name = traceMessages, unchecked_return_type = "any[]")]
pub fn trace_messages(
    id: usize,
    subject: i32,
    inputs: i32,
    options: i32,
    is_uncut: bool,
) -> Result<Array, JsValue> {
    let library = library(id);
    request(id, subject, inputs, options, |request, context| {
        let uncut = if is_uncut {
            request.render_uncut()?
        } else {
            request.render_messages()?.into()
        };
        let Uncut {
            rendered, tagged, ..
        } = &uncut;
        let mut results = vec![
            Ok(host::to_js(&rendered.meta)),
            plain(&rendered.tags),
            plain(tagged),
            plain(&uncut.marks),
        ];
        let mut losses = uncut.pieces.iter().copied();
        for message in &rendered.messages {
            host::send_message(message);
            let Message::Written { parts, .. } = message else {
                continue;
            };
            for part in parts {
                let Content::Text(pieces) = &part.content else {
                    continue;
                };
                let mut trace = Vec::new();
                for &piece in pieces {
                    let loss = losses.next().flatten();
                    for mut traced in analysis::traced(&library, context, &[piece]) {
                        traced.dropped = loss;
                        trace.push(traced);
                    }
                }
                results.push(plain(&trace));
            }
        }
        host::send_report(&request.report());
        Ok(results.into_iter().collect())
    })?
}
