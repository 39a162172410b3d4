//! The bridge's exports, called with JavaScript's values. `tests/package/` has thorough tests.

#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Function, JSON, Reflect};
use promptree::bridge;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test as test;

/// The JavaScript side of the calls that one test makes.
struct Script(JsValue);

impl Script {
    /// Installs the wasm's imports, and opens library 0 with `files`, a tree in JSON.
    fn open(files: &str) -> Self {
        let body = concat!(
            include_str!("bridge/host.js"),
            "return install(memory, files);"
        );
        let install = Function::new_with_args("memory, files", body);
        let files = JSON::parse(files).unwrap();
        let script = Self(
            install
                .call2(&JsValue::NULL, &wasm_bindgen::memory(), &files)
                .unwrap(),
        );
        let paths = field(&script.0, "paths").as_string().unwrap();
        bridge::open(0, &paths, script.put(2, &JSON::parse("{}").unwrap())).unwrap();
        script
    }

    /// Puts a value in a row, and returns its description.
    fn put(&self, row: u32, value: &JsValue) -> i32 {
        let put = Function::from(field(&self.0, "put"));
        put.call2(&JsValue::NULL, &row.into(), value)
            .unwrap()
            .as_f64()
            .unwrap() as i32
    }

    fn render(&self, name: &str, inputs: &str) -> Result<String, JsValue> {
        let has_rendered = bridge::render(
            0,
            self.put(0, &name.into()),
            self.put(1, &JSON::parse(inputs).unwrap()),
            self.put(3, &JsValue::UNDEFINED),
            false,
        );
        let rows = Array::from(&field(&self.0, "rows"));
        if has_rendered {
            Ok(rows.get(0).as_string().unwrap())
        } else {
            Err(rows.get(2))
        }
    }
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

#[test]
fn a_render_reads_javascript_values() {
    let script = Script::open(r#"{ "greet.j2": "Hi {{ user.name }}, {{ user.age + 1 }} 🎂" }"#);
    let text = script.render("greet", r#"{ "user": { "name": "Zoë", "age": 41 } }"#);
    assert_eq!(text.unwrap(), "Hi Zoë, 42 🎂");
}

#[test]
fn an_error_is_reported_with_its_class_and_place() {
    let report = Script::open(r#"{ "broken.j2": "a\n{% if %}" }"#)
        .render("broken", "{}")
        .unwrap_err();
    assert_eq!(field(&report, "class"), "PromptTemplateError");
    assert_eq!(field(&report, "templatePath"), "broken.j2");
    assert_eq!(field(&report, "line"), 2);
}

#[test]
fn an_update_changes_the_names() {
    Script::open(r#"{ "a.j2": "", "b.j2": "" }"#);
    assert_eq!(bridge::list(0), "a\0b\0");
    bridge::update(0, "", "a.j2\0").unwrap();
    assert_eq!((bridge::has(0, "a"), bridge::has(0, "b")), (false, true));
}
