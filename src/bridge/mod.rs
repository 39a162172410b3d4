//! The wasm's exports. This module and its children are all that know about JavaScript.
//!
//! `pkg-template/engine/` is the other half.

mod host;
mod memory;
mod recycling;
mod report;
#[cfg(feature = "tools")]
mod tools;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::host::Handle;
use crate::{Context, File, Library, Output, Request};
use host::JsHost;

thread_local! {
    /// The open libraries, by JavaScript's id. Never borrowed while the caller's code runs.
    static LIBRARIES: RefCell<Vec<Option<Rc<Library>>>> = const { RefCell::new(Vec::new()) };
}

/// Ends each path in a list of them, so that a whole tree crosses as one string.
const END: char = '\0';

fn library(id: usize) -> Rc<Library> {
    LIBRARIES
        .with_borrow(|libraries| libraries[id].clone())
        .expect("JavaScript opens a library before using it")
}

fn replace(id: usize, library: Option<Library>) -> Option<Rc<Library>> {
    LIBRARIES.with_borrow_mut(|libraries| {
        libraries.resize(libraries.len().max(id + 1), None);
        std::mem::replace(&mut libraries[id], library.map(Rc::new))
    })
}

fn ended<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    texts.flat_map(|text| [text, "\0"]).collect()
}

/// The same paths, clean, or nothing if they were clean already.
#[wasm_bindgen(js_name = cleanPaths)]
pub fn clean_paths(paths: &str) -> Result<Option<String>, JsValue> {
    let mut cleaned = String::with_capacity(paths.len());
    for path in paths.split_terminator(END) {
        cleaned.push_str(&crate::clean_path(path, &JsHost)?);
        cleaned.push(END);
    }
    Ok((cleaned != paths).then_some(cleaned))
}

/// The files of roots that are numbered from `root` up. An empty path ends each root.
fn files_of(paths: &str, mut root: i32) -> Vec<File> {
    let mut files = Vec::new();
    for path in paths.split_terminator(END) {
        match path {
            "" => root += 1,
            _ => files.push(File::new(path, root)),
        }
    }
    files
}

/// Opens a library in place of whatever had its number.
#[wasm_bindgen]
pub fn open(id: usize, paths: &str, options: i32) -> Result<(), JsValue> {
    let options = host::described(options, Handle::OPTIONS);
    let library = Library::open(&JsHost, files_of(paths, 0), options)?;
    replace(id, Some(library));
    Ok(())
}

/// Opens the library `base` under this many `layers` of overrides, the latest first.
#[wasm_bindgen(js_name = openOverrides)]
pub fn open_overrides(id: usize, base: usize, paths: &str, layers: i32) {
    replace(id, Some(library(base).overridden(files_of(paths, -layers))));
}

/// [`Library::path_to_override`] for each key.
#[wasm_bindgen(js_name = pathsToOverride)]
pub fn paths_to_override(id: usize, keys: &str) -> Result<String, JsValue> {
    let (library, mut paths) = (library(id), String::new());
    for key in keys.split_terminator(END) {
        paths.push_str(&library.path_to_override(key)?);
        paths.push(END);
    }
    Ok(paths)
}

/// Frees a library once its calls have ended. Gives the numbers of the strings that it released.
#[wasm_bindgen]
pub fn close(id: usize) -> Vec<u32> {
    replace(id, None).map(Library::close).unwrap_or_default()
}

/// [`Library::validate_paths`].
#[wasm_bindgen(js_name = validatePaths)]
pub fn validate_paths(id: usize) -> Result<(), JsValue> {
    Ok(library(id).validate_paths()?)
}

/// Makes the next version of a library.
#[wasm_bindgen]
pub fn update(id: usize, written: &str, deleted: &str) -> Result<(), JsValue> {
    let each = |paths, exists| str::split_terminator(paths, END).map(move |path| (path, exists));
    let changes: Vec<_> = each(written, true).chain(each(deleted, false)).collect();
    library(id).validate_changes(&changes)?;
    replace(id, Some(library(id).update(&changes)));
    Ok(())
}

/// [`Library::has`].
#[wasm_bindgen]
pub fn has(id: usize, name: &str) -> bool {
    library(id).has(name)
}

/// [`Library::list`].
#[wasm_bindgen]
pub fn list(id: usize) -> String {
    ended(library(id).list().into_iter())
}

/// [`Library::files_in_use`].
#[wasm_bindgen(js_name = filesInUse)]
pub fn files_in_use(id: usize, with_matches: bool) -> Result<String, JsValue> {
    let paths = library(id).files_in_use(with_matches)?;
    Ok(ended(paths.iter().map(|path| &**path)))
}

/// Runs `work` as one render call, given the descriptions of its three arguments.
#[inline]
fn request<T>(
    id: usize,
    subject: i32,
    inputs: i32,
    options: i32,
    work: impl FnOnce(&Request, &Context) -> crate::Result<T>,
) -> Result<T, JsValue> {
    let library = library(id);
    let subject = host::described(subject, Handle::SUBJECT);
    let inputs = host::described(inputs, Handle::INPUTS);
    let options = host::described(options, Handle::CALL_OPTIONS);
    Ok(library.enter(|context| {
        let request = Request::new(&library, context, subject, inputs, options)?;
        work(&request, context)
    })?)
}

/// Leaves the text in the subject's row, or returns false and leaves a report in the options' row,
/// which is never an error's cause. Returning a `Result` would cost JavaScript an array at each
/// call.
#[wasm_bindgen]
pub fn render(id: usize, subject: i32, inputs: i32, options: i32, system: bool) -> bool {
    let outcome = request(id, subject, inputs, options, |request, _| {
        crate::Host::join(&JsHost, &text_of(request, system)?.pieces, Handle::SUBJECT);
        if request.has_on_render() {
            host::send_report(&request.report());
        }
        Ok(())
    });
    outcome
        .map_err(|report| host::store(report, Handle::OPTIONS))
        .is_ok()
}

#[inline(always)]
fn text_of(request: &Request, system: bool) -> crate::Result<Output> {
    if system {
        request.render_system()
    } else {
        request.render()
    }
}

/// Hands over the messages one by one and then the report, and returns `meta`.
#[wasm_bindgen(js_name = renderMessages)]
pub fn render_messages(
    id: usize,
    subject: i32,
    inputs: i32,
    options: i32,
) -> Result<JsValue, JsValue> {
    let (rendered, report) = request(id, subject, inputs, options, |request, _| {
        Ok((request.render_messages()?, request.report()))
    })?;
    rendered.messages.iter().for_each(host::send_message);
    host::send_report(&report);
    Ok(host::to_js(&rendered.meta))
}
