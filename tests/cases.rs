//! The cases of `tests/cases/`, natively and as wasm, with no JavaScript in between.

mod host;

use promptree::{Error, ErrorKind, Result};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use host::Prompts;

/// One test for each file. They are compiled in, because wasm has no disk.
macro_rules! topics {
    ($($topic:ident)*) => {
        $(#[test]
        fn $topic() {
            run(include_str!(concat!("cases/", stringify!($topic), ".json")), |case| case);
        })*

        #[cfg(not(target_arch = "wasm32"))]
        #[test]
        fn every_topic_is_listed() {
            for entry in std::fs::read_dir("tests/cases").unwrap() {
                let file = entry.unwrap().file_name().into_string().unwrap();
                let is_listed = |topic| [$(stringify!($topic)),*].contains(&topic);
                assert!(file.strip_suffix(".json").is_none_or(is_listed), "add {file} to `topics!`");
            }
        }
    };
}

topics! {
    dates errors front_matter helpers limits messages missing names nested_declarations options
    partials pitfalls precedence tree upstream values whitespace
}

#[test]
fn underscore() {
    run(include_str!("data/names.json"), |row| {
        let (name, path) = (&row["args"][0], format!("{}.j2", text(&row["expected"])));
        json!({ "name": name, "tree": { path: "found" }, "prompt": name, "gives": "found" })
    });
}

#[test]
fn rails() {
    run(include_str!("data/rails.json"), |row| {
        let (helper, args, kwargs) = (text(&row["helper"]), &row["args"], &row["kwargs"]);
        let positional = (0..args.as_array().unwrap().len()).map(|index| format!("args[{index}]"));
        let named = kwargs
            .as_object()
            .unwrap()
            .keys()
            .map(|key| format!("{key}=kwargs[\"{key}\"]"));
        let expression = match helper.strip_suffix('?') {
            Some(test) => format!("args[0] is {test}"),
            None => format!(
                "{helper}({})",
                positional.chain(named).collect::<Vec<_>>().join(", ")
            ),
        };
        json!({
            "name": format!("{helper} of {args} {kwargs}"),
            "template": format!("[{{{{ {expression} }}}}]"),
            "inputs": { "args": args, "kwargs": kwargs },
            "gives": format!("[{}]", text(&row["expected"])),
        })
    });
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn run(file: &str, as_case: fn(Value) -> Value) {
    let rows: Vec<Value> = serde_json::from_str(file).unwrap();
    let failure = |case: Value| {
        let (expected, actual) = match outcome(&case) {
            Ok(value) => (&case["gives"], value),
            Err(error) => (&case["error"], describe(&error)),
        };
        (*expected != actual).then(|| {
            format!(
                "{}\n  expected {expected}\n  actual   {actual}",
                case["name"]
            )
        })
    };
    let failures: Vec<_> = rows.into_iter().map(as_case).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn outcome(case: &Value) -> Result<Value> {
    let or = |field, default| case.get(field).cloned().unwrap_or(default);
    let (prompt, inputs) = (or("prompt", json!("t")), &case["inputs"]);
    let call = |prompts: &mut Prompts| match case["call"].as_str().unwrap_or("render") {
        "render" => prompts.render(&prompt, inputs).map(Value::from),
        "renderSystem" => prompts.render_system(&prompt, inputs).map(Value::from),
        "renderMessages" => prompts.render_messages(&prompt, inputs),
        "has" => Ok(prompts.has(&text(&prompt)).into()),
        "list" => Ok(prompts.list().into()),
        other => panic!("there is no call `{other}`"),
    };
    let mut prompts = Prompts::new(
        &or("tree", json!({ "t.j2": case["template"] })),
        &or("options", json!({})),
    )?;
    for changes in case["updates"].as_array().into_iter().flatten() {
        // Whatever this call leaves in a cache must not outlive the update.
        call(&mut prompts).ok();
        prompts = prompts.update(changes)?;
    }
    call(&mut prompts)
}

fn describe(error: &Error) -> Value {
    let mut fields = json!({ "class": error.class(), "message": error.to_string().split('\n').collect::<Value>() });
    if let Some(location) = &error.location {
        fields["templatePath"] = json!(location.span.path);
        fields["line"] = json!(location.span.line);
        fields["column"] = json!(location.span.column);
        fields["includeChain"] = json!(error.include_chain);
    }
    match &error.kind {
        ErrorKind::NotFound { name, tried } => {
            fields["promptName"] = json!(name);
            fields["tried"] = json!(tried);
        }
        ErrorKind::Limit(limit) => fields["limit"] = json!(limit.name()),
        ErrorKind::General | ErrorKind::Syntax | ErrorKind::Raised | ErrorKind::Input => {}
    }
    fields
}
