//! Rails' `content_tag`, which wraps content in an element that the content cannot close.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::Args;
use super::builtin::{Builtin, Effect, in_place};
use super::helpers::STEPS_TO_FORMAT;
use crate::context::budget::{charge, charge_text};
use crate::context::{self, Context};
use crate::error::{Result, bail};
use crate::host::{self, Piece, Text};
use crate::python::markup;
use crate::rails;
use crate::value::{self, Operand};

/// `content_tag(name, content)`.
pub const FUNCTIONS: &[Builtin] =
    &[in_place("content_tag", &["*"], |args| content_tag(args, 0, 1)).effect(Effect::Shows(1))];
/// `content | content_tag(name)`.
pub const FILTERS: &[Builtin] =
    &[in_place("content_tag", &["*"], |args| content_tag(args, 1, 0)).effect(Effect::Shows(0))];

/// The name and content go by position only, so that every keyword, `name` too, is an attribute.
fn content_tag(args: &Args, name: usize, content: usize) -> Result<Operand> {
    let positional = args.all.positional;
    let (Some(name), ..=2) = (positional.get(name), positional.len()) else {
        bail!("it takes a tag's name, its content, and attributes as keywords");
    };
    charge(STEPS_TO_FORMAT)?;
    let name = name.to_value()?;
    let name = value::text(&name)?;
    let opening = rails::opening_tag(&name, &attributes(args)?)?;
    context::with(|context| {
        let mut pieces = vec![context.make(&opening)?.into()];
        let closing = context.make(&["</", &name, ">"].concat())?;
        if let Some(content) = positional.get(content) {
            escape(context, content.to_text(context)?, &name, &mut pieces)?;
        }
        pieces.push(closing.into());
        context.join(&pieces).map(Operand::from)
    })
}

/// The keyword arguments as names and texts. A `data` or `aria` mapping gives one for each key.
fn attributes(args: &Args) -> Result<Vec<(String, String)>> {
    let mut attributes = Vec::new();
    let mut add = |key: String, value: &Value| {
        value::text(value).map(|text| attributes.push((key, text.into_owned())))
    };
    for (key, value) in args.all.names.iter().zip(args.all.named) {
        let name = key.as_str().unwrap_or_default();
        if value.kind() == ValueKind::Map && matches!(name, "data" | "aria") {
            for (inner, value) in &value::pairs(&value.to_value()?)? {
                if !value.is_none() {
                    let inner = value::spelling(inner).replace('_', "-");
                    add(format!("{name}-{inner}"), value)?;
                }
            }
        } else if value.is_list() {
            let joined = markup::join(key, &value.loaded_items()?, " ")?;
            add(name.to_owned(), &joined)?;
        } else if !value.is_null() {
            add(name.to_owned(), &value.to_value()?)?;
        }
    }
    Ok(attributes)
}

/// Adds the pieces of `content`, with `&lt;` for each `<` that would close the element `name`.
/// Content that has a `<` is copied in to be searched, but its pieces are still the host's own
/// text.
fn escape(context: &Context, mut content: Text, name: &str, pieces: &mut Vec<Piece>) -> Result<()> {
    if context.find(content, context.make("<")?)?.is_some() {
        let loaded = context.load(content)?;
        let (text, entity) = (loaded.as_str().unwrap_or_default(), context.make("&lt;")?);
        charge_text(text.len())?;
        let mut passed = 0;
        for at in rails::closing_tags(text, name) {
            let end = content.start + host::units(&text[passed..at]);
            pieces.extend([content.up_to(end).into(), Piece::from(entity)]);
            (content.start, passed) = (end + 1, at + 1);
        }
    }
    pieces.push(content.into());
    Ok(())
}
