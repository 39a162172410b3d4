//! `createPrompts` without JavaScript: trees, inputs and results are JSON, in a host in memory.

// Each test binary, and the fuzz target, uses a part of this.
#![allow(dead_code)]

mod data;
mod memory;
mod zones;

use std::collections::BTreeMap;
use std::rc::Rc;

use promptree::host::Handle;
use promptree::{Content, File, Library, Message, Messages, Part, Request, Result, clean_path};
use serde_json::{Value, json};

use data::Data;
use memory::{MemoryHost, Tables};

/// The package's class of this name, with JSON for JavaScript's values.
pub struct Prompts {
    library: Rc<Library>,
    options: Data,
    /// The third argument of the calls that follow.
    pub call_options: Value,
    tables: Tables,
}

impl Prompts {
    /// `trees` is one tree, or a list of roots.
    pub fn new(trees: &Value, options: &Value) -> Result<Self> {
        let (mut files, mut sources) = (Vec::new(), BTreeMap::new());
        let roots = trees
            .as_array()
            .map_or(std::slice::from_ref(trees), Vec::as_slice);
        for (tree, root) in roots.iter().zip(0..) {
            for (path, text) in clean_entries(tree)? {
                files.push(File::new(&path, root));
                sources.insert((root, path), text.expect("a file has text"));
            }
        }
        let (mut tables, options) = (Tables::new(sources), Data::from(options));
        let library = tables.lend(|| {
            let options = MemoryHost.give(options.clone(), Handle::OPTIONS);
            Library::open(&MemoryHost, files, options)
        })?;
        library.validate_paths()?;
        Ok(Self {
            library: Rc::new(library),
            options,
            call_options: Value::Null,
            tables,
        })
    }

    /// Sets or removes files in the first root.
    pub fn update(mut self, changes: &Value) -> Result<Self> {
        let entries = clean_entries(changes)?;
        let changes: Vec<_> = entries
            .iter()
            .map(|(path, text)| (path.as_str(), text.is_some()))
            .collect();
        self.library.validate_changes(&changes)?;
        self.library = Rc::new(self.library.update(&changes));
        self.tables.kept.clear();
        for (path, text) in entries {
            match text {
                Some(text) => self.tables.sources.insert((0, path), text),
                None => self.tables.sources.remove(&(0, path)),
            };
        }
        Ok(self)
    }

    /// Whether a name resolves to a prompt.
    pub fn has(&mut self, name: &str) -> bool {
        self.tables.lend(|| self.library.has(name))
    }

    /// The prompts' names.
    pub fn list(&self) -> Vec<&str> {
        self.library.list()
    }

    /// A prompt as one string.
    pub fn render(&mut self, prompt: &Value, inputs: &Value) -> Result<String> {
        self.request(prompt, inputs, |request| {
            Ok(MemoryHost.joined(&request.render()?.pieces))
        })
    }

    /// Its system prompt as one string.
    pub fn render_system(&mut self, prompt: &Value, inputs: &Value) -> Result<String> {
        self.request(prompt, inputs, |request| {
            Ok(MemoryHost.joined(&request.render_system()?.pieces))
        })
    }

    /// Its messages and `meta`, as JSON.
    pub fn render_messages(&mut self, prompt: &Value, inputs: &Value) -> Result<Value> {
        self.request(prompt, inputs, |request| {
            let Messages { messages, meta, .. } = request.render_messages()?;
            let messages: Vec<_> = messages.iter().map(message_json).collect();
            Ok(json!({ "messages": messages, "meta": Value::from(&MemoryHost.receive(&meta)) }))
        })
    }

    fn request<T>(
        &mut self,
        prompt: &Value,
        inputs: &Value,
        work: fn(&Request) -> Result<T>,
    ) -> Result<T> {
        self.tables.lend(|| {
            let subject = MemoryHost.give(prompt.into(), Handle::SUBJECT);
            let inputs = MemoryHost.give(inputs.into(), Handle::INPUTS);
            MemoryHost.give(self.options.clone(), Handle::OPTIONS);
            let options = MemoryHost.give((&self.call_options).into(), Handle::CALL_OPTIONS);
            self.library.enter(|context| {
                let request = Request::new(&self.library, context, subject, inputs, options)?;
                work(&request)
            })
        })
    }
}

/// Renders one template with the default options.
pub fn render(template: &str, inputs: &Value) -> Result<String> {
    Prompts::new(&json!({ "t.j2": template }), &json!({}))?.render(&json!("t"), inputs)
}

fn clean_entries(tree: &Value) -> Result<Vec<(String, Option<String>)>> {
    let mut entries = Vec::new();
    for (path, text) in tree.as_object().expect("a tree is an object") {
        let path = clean_path(path, &MemoryHost)?.into();
        entries.push((path, text.as_str().map(Into::into)));
    }
    Ok(entries)
}

fn row_json(row: Handle) -> Value {
    Value::from(&MemoryHost.row(row))
}

fn message_json(message: &Message) -> Value {
    match message {
        Message::Written { role, parts } => {
            json!({ "role": role.name(), "content": parts.iter().map(part_json).collect::<Value>() })
        }
        Message::History { turn, cache } => marked(
            json!({ "role": row_json(turn.role), "raw": row_json(turn.raw) }),
            *cache,
        ),
    }
}

fn part_json(part: &Part) -> Value {
    let unmarked = match part.content {
        Content::Text(ref pieces) => json!({ "type": "text", "text": MemoryHost.joined(pieces) }),
        Content::Media(media) => {
            let mut part = json!({ "type": "media", "url": row_json(media.source) });
            if let Some(media_type) = media.media_type {
                part["mediaType"] = row_json(media_type);
            }
            part
        }
    };
    marked(unmarked, part.cache)
}

fn marked(mut object: Value, cache: Option<promptree::Lifetime>) -> Value {
    if cache.is_some() {
        object["cache"] = true.into();
    }
    if cache == Some(promptree::Lifetime::Hour) {
        object["cacheTtl"] = "1h".into();
    }
    object
}
