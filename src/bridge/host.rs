//! The [`Host`] that is JavaScript. `pkg-template/engine/host.ts` implements these imports.

use std::mem::MaybeUninit;

use minijinja::Value;
use wasm_bindgen::prelude::*;

use crate::host::{
    Description, Handle, Host, HostQuery, HostValue, Outgoing, Piece, StringId, Text,
};
use crate::value::{as_float, is_wide, spelling};
use crate::{Content, Lifetime, Message, Report};

mod js {
    use super::*;

    // `js_sys` has these too, but it links adapters for closures, which take too much room.
    #[wasm_bindgen]
    extern "C" {
        pub type Array;
        #[wasm_bindgen(constructor)]
        pub fn new() -> Array;
        #[wasm_bindgen(method)]
        pub fn push(this: &Array, item: JsValue);
        #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
        pub fn from_entries(entries: JsValue) -> JsValue;
    }

    // Rows and pointers cross as `i32`, which needs no conversion on either side. None of these
    // throws, except to abandon an instance that has trapped.
    #[wasm_bindgen(js_namespace = host)]
    extern "C" {
        /// See [`Host::source`].
        pub fn source(root: i32, path: &str) -> String;
        /// See [`Host::compose`].
        pub fn compose(text: &str) -> String;
        /// [`Host::keep`], from wasm memory.
        pub fn keep(number: u32, pointer: i32, length: i32);
        /// Returns -1 if the name has no number.
        #[wasm_bindgen(js_name = recallSubject)]
        pub fn recall_subject() -> i32;
        /// See [`Host::remember_subject`].
        #[wasm_bindgen(js_name = rememberSubject)]
        pub fn remember_subject(number: i32);
        /// See [`Host::field`].
        pub fn field(of: i32, name: i32, into: i32) -> i32;
        /// See [`Host::entry`].
        pub fn entry(of: i32, key: i32, into: i32) -> i32;
        /// See [`Host::item`].
        pub fn item(array: i32, index: i32, into: i32) -> i32;
        /// See [`Host::ask`].
        pub fn ask(of: i32, query: i32, into: i32) -> i32;
        /// See [`Host::call`].
        pub fn call(function: i32, arguments: i32, into: i32) -> i32;
        /// See [`Host::same`].
        pub fn same(left: i32, right: i32) -> bool;
        /// See [`Host::equals`].
        pub fn equals(left: i32, left_start: i32, right: i32, right_start: i32, units: i32)
        -> bool;
        /// Returns -1 if the needle is not there.
        pub fn find(
            string: i32,
            start: i32,
            end: i32,
            needle: i32,
            needle_start: i32,
            needle_end: i32,
        ) -> i32;
        /// See [`Host::count_characters`].
        #[wasm_bindgen(js_name = countCharacters)]
        pub fn count_characters(string: i32, start: i32, end: i32) -> i32;
        /// See [`Host::skip_characters`].
        #[wasm_bindgen(js_name = skipCharacters)]
        pub fn skip_characters(string: i32, start: i32, end: i32, count: i32) -> i32;
        /// See [`Host::json`].
        pub fn json(of: i32, indent: i32, into: i32) -> i32;
        /// See [`Host::number`].
        pub fn number(row: i32) -> f64;
        /// Writes the string as UTF-8 and returns how many bytes that took.
        pub fn encode(string: i32, start: i32, end: i32, pointer: i32, capacity: i32) -> i32;
        /// See [`Host::code_unit`].
        #[wasm_bindgen(js_name = codeUnit)]
        pub fn code_unit(string: i32, index: i32) -> u16;
        /// The JavaScript value in a row.
        pub fn load(row: i32) -> JsValue;
        /// Puts a JavaScript value in a row.
        pub fn store(value: JsValue, into: i32);
        /// [`Host::store_text`], from wasm memory.
        #[wasm_bindgen(js_name = storeText)]
        pub fn store_text(pointer: i32, length: i32, into: i32);
        /// Parses decimal digits.
        #[wasm_bindgen(js_name = bigInt)]
        pub fn big_int(digits: &str) -> JsValue;
        /// [`Host::join`], for pieces in wasm memory.
        pub fn join(pieces: i32, count: i32, into: i32);

        /// Starts the result's next message.
        #[wasm_bindgen(js_name = addMessage)]
        pub fn add_message(role: i32);
        /// Gives the current message a part made of these pieces.
        #[wasm_bindgen(js_name = addText)]
        pub fn add_text(pieces: i32, count: i32, cache: i32);
        /// Gives the current message a part made of a URL, or of bytes in base64.
        #[wasm_bindgen(js_name = addMedia)]
        pub fn add_media(source: i32, is_bytes: bool, media_type: i32, cache: i32);
        /// Appends a turn of the caller's history to the result.
        #[wasm_bindgen(js_name = addTurn)]
        pub fn add_turn(role: i32, raw: i32, cache: i32);
        /// Starts the report of the render.
        pub fn report(name: &str, hash: &str);
        /// Adds a variant to the report.
        #[wasm_bindgen(js_name = reportVariant)]
        pub fn report_variant(variant: &str);
        /// Adds the count of a result that had a budget.
        #[wasm_bindgen(js_name = reportTokens)]
        pub fn report_tokens(tokens: usize);
        /// Adds a block that the budget dropped.
        #[wasm_bindgen(js_name = reportDropped)]
        pub fn report_dropped(file: &str, line: usize, tokens: usize);
    }
}

/// Strings up to this many code units are copied through the stack.
const SHORT_TEXT: usize = 256;

fn row(handle: Handle) -> i32 {
    handle.0 as i32
}

#[inline(always)]
fn words(text: Text) -> [i32; 3] {
    [text.string.0 as i32, text.start as i32, text.end as i32]
}

fn address<T>(items: &[T]) -> i32 {
    items.as_ptr() as i32
}

/// The value that JavaScript has put in `row`, from its description.
pub fn described(description: i32, row: Handle) -> HostValue {
    Description(description).read(&JsHost, row)
}

/// Has JavaScript write a string into `buffer`.
#[inline]
fn encode(text: Text, buffer: &mut [MaybeUninit<u8>]) -> Value {
    let [string, start, end] = words(text);
    let (pointer, capacity) = (buffer.as_mut_ptr() as i32, buffer.len() as i32);
    let written = js::encode(string, start, end, pointer, capacity);
    let bytes = &buffer[..written as usize];
    // SAFETY: `encode` has filled exactly these bytes, with ASCII or by a `TextEncoder`.
    unsafe { str::from_utf8_unchecked(bytes.assume_init_ref()) }.into()
}

/// The host that is JavaScript.
pub struct JsHost;

impl Host for JsHost {
    fn source(&self, root: i32, path: &str) -> String {
        js::source(root, path)
    }

    fn compose(&self, text: &str) -> String {
        js::compose(text)
    }

    fn keep(&self, number: u32, text: &str) {
        js::keep(number, address(text.as_bytes()), text.len() as i32);
    }

    fn recall_subject(&self) -> Option<u32> {
        js::recall_subject().try_into().ok()
    }

    fn remember_subject(&self, number: u32) {
        js::remember_subject(number as i32);
    }

    fn field(&self, of: Handle, name: StringId, into: Handle) -> Description {
        Description(js::field(row(of), (name.0 >> 2) as i32, row(into)))
    }

    fn entry(&self, of: Handle, key: Handle, into: Handle) -> Description {
        Description(js::entry(row(of), row(key), row(into)))
    }

    fn item(&self, array: Handle, index: u32, into: Handle) -> Description {
        Description(js::item(row(array), index as i32, row(into)))
    }

    fn ask(&self, of: Handle, query: HostQuery, into: Handle) -> Description {
        Description(js::ask(row(of), query as i32, row(into)))
    }

    fn call(&self, function: Handle, arguments: Handle, into: Handle) -> Description {
        Description(js::call(row(function), row(arguments), row(into)))
    }

    fn number(&self, of: Handle) -> f64 {
        js::number(row(of))
    }

    fn same(&self, left: Handle, right: Handle) -> bool {
        js::same(row(left), row(right))
    }

    fn equals(&self, left: Text, right: Text) -> bool {
        let ([first, first_start, _], [second, second_start, _]) = (words(left), words(right));
        js::equals(
            first,
            first_start,
            second,
            second_start,
            left.units() as i32,
        )
    }

    fn find(&self, text: Text, needle: Text) -> Option<u32> {
        let [string, start, end] = words(text);
        let [needle, needle_start, needle_end] = words(needle);
        js::find(string, start, end, needle, needle_start, needle_end)
            .try_into()
            .ok()
    }

    fn count_characters(&self, text: Text) -> u32 {
        let [string, start, end] = words(text);
        js::count_characters(string, start, end) as u32
    }

    fn skip_characters(&self, text: Text, count: u32) -> u32 {
        let [string, start, end] = words(text);
        js::skip_characters(string, start, end, count as i32) as u32
    }

    fn json(&self, of: Handle, indent: u32, into: Handle) -> Description {
        Description(js::json(row(of), indent as i32, row(into)))
    }

    fn load_text(&self, text: Text) -> Value {
        // A code unit takes three bytes at most.
        let units = text.units() as usize;
        if units <= SHORT_TEXT {
            return encode(text, &mut [MaybeUninit::uninit(); 3 * SHORT_TEXT]);
        }
        encode(text, Vec::with_capacity(3 * units).spare_capacity_mut())
    }

    fn code_unit(&self, string: StringId, index: u32) -> u16 {
        js::code_unit(string.0 as i32, index as i32)
    }

    fn store(&self, value: &Outgoing, into: Handle) {
        store(to_js(value), into);
    }

    fn store_text(&self, text: &str, into: Handle) {
        js::store_text(address(text.as_bytes()), text.len() as i32, row(into));
    }

    fn join(&self, pieces: &[Piece], into: Handle) {
        js::join(address(pieces), pieces.len() as i32, row(into));
    }
}

/// Puts a JavaScript value in a row.
pub fn store(value: JsValue, into: Handle) {
    js::store(value, row(into));
}

/// Builds a JavaScript value.
pub fn to_js(value: &Outgoing) -> JsValue {
    match value {
        Outgoing::Undefined => JsValue::UNDEFINED,
        Outgoing::Null => JsValue::NULL,
        Outgoing::Bool(truth) => JsValue::from_bool(*truth),
        Outgoing::Number(number) => JsValue::from_f64(*number),
        Outgoing::SafeInteger(integer) if is_wide(integer) => js::big_int(&spelling(integer)),
        Outgoing::SafeInteger(integer) => JsValue::from_f64(as_float(integer).unwrap_or_default()),
        Outgoing::BigInt(digits) => js::big_int(digits),
        Outgoing::Text(text) => JsValue::from_str(text.as_str().unwrap_or_default()),
        Outgoing::Returning(handle) => js::load(row(*handle)),
        Outgoing::Array(items) => array(items.iter().map(to_js)),
        Outgoing::Object(fields) => {
            // Unlike assignment, `fromEntries` makes `__proto__` an ordinary field.
            let entry =
                |(name, value): &(String, _)| array([name.into(), to_js(value)].into_iter());
            js::from_entries(array(fields.iter().map(entry)))
        }
    }
}

fn array(items: impl Iterator<Item = JsValue>) -> JsValue {
    let array = js::Array::new();
    items.for_each(|item| array.push(item));
    array.into()
}

/// 0 stands for no cache mark.
fn cache_code(cache: Option<Lifetime>) -> i32 {
    cache.map_or(0, |lifetime| lifetime as i32)
}

/// Gives the current call its report.
pub fn send_report(report: &Report) {
    js::report(&report.name, &report.version.hash);
    for variant in &report.version.variants {
        js::report_variant(variant);
    }
    if let Some(usage) = &report.usage {
        js::report_tokens(usage.tokens);
        for block in &usage.dropped {
            js::report_dropped(&block.file, block.line, block.tokens);
        }
    }
}

/// Adds a message to those of the current call.
pub fn send_message(message: &Message) {
    let (role, parts) = match message {
        Message::History { turn, cache } => {
            return js::add_turn(row(turn.role), row(turn.raw), cache_code(*cache));
        }
        Message::Written { role, parts } => (role, parts),
    };
    js::add_message(*role as i32);
    for part in parts {
        let cache = cache_code(part.cache);
        match &part.content {
            Content::Text(pieces) => js::add_text(address(pieces), pieces.len() as i32, cache),
            Content::Media(media) => {
                let media_type = media.media_type.map_or(-1, row);
                js::add_media(row(media.source), media.is_bytes, media_type, cache)
            }
        }
    }
}
