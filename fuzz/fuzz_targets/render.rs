//! Gives one text to each parser of ours: as a template, a header, a name and HTML.

#![no_main]

#[path = "../../tests/host/mod.rs"]
mod host;

use promptree::Result;
use serde_json::{Value, json};

use host::Prompts;

libfuzzer_sys::fuzz_target!(|text: &str| {
    as_template(text, false);
    as_template(text, true);
    as_header(text);
    as_name(text);
    as_html(text);
});

/// Low limits, so that a runaway template is a quick error and not a timeout.
fn open(tree: &Value, jinja2: bool) -> Result<Prompts> {
    Prompts::new(
        tree,
        &json!({ "jinja2": jinja2, "limits": { "steps": 5000, "outputBytes": 100_000 } }),
    )
}

fn as_template(text: &str, jinja2: bool) {
    let tree = json!({
        "t.j2": text,
        "_p.j2": "{% macro m(a) %}{{ a }}{% endmacro %}{% block b %}{{ x }}{% endblock %}\n",
    });
    let inputs = json!({
        "x": "aé😀 <b>", "n": 3, "k": "p", "xs": [1, 2.5, "a", null], "d": { "a": [], "b": true },
        "turns": [{ "role": "user" }],
    });
    let outcome = open(&tree, jinja2)
        .unwrap()
        .render_messages(&json!("t"), &inputs);
    if let Err(error) = outcome {
        let place = error
            .location
            .as_ref()
            .unwrap_or_else(|| panic!("no place for: {error}"));
        assert!(
            place.span.line <= text.split('\n').count(),
            "past the end: {error}"
        );
    }
}

fn as_header(text: &str) {
    if text.contains("---") {
        return;
    }
    let mut prompts = open(&json!({ "t.j2": format!("---\n{text}\n---\nbody") }), false).unwrap();
    match prompts.render_messages(&json!("t"), &json!({ "x": 1 })) {
        Ok(result) => assert_eq!(result["messages"][0]["content"][0]["text"], "body"),
        Err(error) => assert!(error.location.is_some(), "no place for: {error}"),
    }
}

fn as_name(text: &str) {
    let text = text.lines().next().unwrap_or_default();
    let Ok(mut prompts) = open(&json!({ format!("{text}.j2"): "found" }), false) else {
        return;
    };
    // A leading `::` is ignored in a request, so a file that has one cannot be asked for.
    let listed = prompts
        .list()
        .first()
        .filter(|name| !name.starts_with("::"))
        .map(|name| name.to_string());
    assert!(
        listed.as_ref().is_none_or(|name| prompts.has(name)),
        "{listed:?} is listed but not known"
    );
    assert!(prompts.render(&json!(text), &Value::Null).is_err() || prompts.has(text));
}

fn as_html(text: &str) {
    let stripped = host::render("[{{ x | strip_tags }}]", &json!({ "x": text })).unwrap();
    if !text.contains(['<', '&', '\r', '\0']) {
        assert_eq!(stripped, format!("[{text}]"));
    }
}
