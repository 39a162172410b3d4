//! The options of `createPrompts`, and those of one call.

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::dialect::{Dialect, Jinja2};
use crate::error::{Error, Result, bail};
use crate::header::Type;
use crate::host::HostValue;
use crate::limits::Limits;
use crate::value::{self, Operand, is_host_function};

/// The names of the caller's filters, globals and schemas. Their values stay with the host.
#[derive(Debug, Default)]
pub struct Options {
    /// The names of the caller's own filters.
    pub filters: Vec<String>,
    /// The names of the caller's globals.
    pub globals: Vec<String>,
    /// The names of the caller's schemas.
    pub schemas: Vec<String>,
    pub dialect: Dialect,
    pub limits: Limits,
    /// Whether the caller wants to hear of each render.
    pub has_on_render: bool,
}

impl Options {
    /// Validates the object that the caller gave.
    pub(crate) fn read(given: &Value) -> Result<Self> {
        let mut options = Self::default();
        let known = [
            "filters",
            "globals",
            "schemas",
            "defaultSystem",
            "countTokens",
            "onRender",
            "jinja2",
            "limits",
            "roots",
            "out",
        ];
        for (name, value) in settings(given, "options", &known)? {
            match name {
                "filters" => options.filters = filter_names(&value)?,
                "globals" => options.globals = names(&value, name)?,
                "schemas" => options.schemas = schema_names(&value)?,
                "defaultSystem" if value.as_str().is_none() && !is_host_function(&value) => {
                    bail!("`defaultSystem` must be a string or a function")
                }
                "countTokens" | "onRender" if !is_host_function(&value) => {
                    bail!("`{name}` must be a function")
                }
                "onRender" => options.has_on_render = true,
                "jinja2" => options.dialect = dialect(&value)?,
                "limits" => options.limits = limits(&value)?,
                _ => {}
            }
        }
        Ok(options)
    }
}

/// The third argument of a render call.
#[derive(Debug, Default)]
pub struct CallOptions {
    /// The variants to prefer, the one that wins first.
    pub variants: Vec<String>,
    /// The most tokens that the result may count.
    pub max_tokens: Option<usize>,
}

impl CallOptions {
    /// Validates what the caller gave. It must run within a call.
    #[inline(always)]
    pub(crate) fn read(given: HostValue) -> Result<Self> {
        match given {
            HostValue::Missing | HostValue::Null => Ok(Self::default()),
            _ => Self::read_object(given),
        }
    }

    #[inline(never)]
    fn read_object(given: HostValue) -> Result<Self> {
        if !matches!(given, HostValue::Mapping(_) | HostValue::Instance(_)) {
            bail!("The options of a call must be an object"; "write `{{ variants, maxTokens }}`");
        }
        let (given, mut options) = (Operand::Host(given).to_value()?, Self::default());
        for (name, value) in settings(&given, "options", &["variants", "maxTokens"])? {
            match name {
                "variants" => options.variants = variants(&value)?,
                _ => options.max_tokens = Some(max_tokens(&value)?),
            }
        }
        Ok(options)
    }
}

fn variants(given: &Value) -> Result<Vec<String>> {
    if given.kind() == ValueKind::Seq {
        let items = value::items(given)?;
        if items.iter().all(|item| item.as_str().is_some()) {
            return Ok(spellings(&items));
        }
    }
    bail!("`variants` must be an array of strings")
}

/// A fraction, such as a share of a model's window, is rounded down.
fn max_tokens(given: &Value) -> Result<usize> {
    let Some(number) = value::as_float(given).filter(|&number| number >= 0.0) else {
        bail!("`maxTokens` must be a number, 0 or more");
    };
    Ok(number as usize)
}

fn names(object: &Value, what: &str) -> Result<Vec<String>> {
    if object.kind() != ValueKind::Map {
        bail!("`{what}` must be an object");
    }
    Ok(spellings(&value::items(object)?))
}

fn spellings(values: &[Value]) -> Vec<String> {
    values
        .iter()
        .map(|name| value::spelling(name).into_owned())
        .collect()
}

/// The settings in `object` that have a value.
fn settings(
    object: &Value,
    what: &str,
    known: &[&'static str],
) -> Result<Vec<(&'static str, Value)>> {
    let mut found = Vec::new();
    for name in names(object, what)? {
        let Some(&name) = known.iter().find(|&&known| known == name) else {
            return Err(Error::new(format!("Unknown key `{name}` in `{what}`"))
                .suggest(&name, known.iter().copied()));
        };
        let value = value::attribute(object, name).map_err(|error| error.about(name))?;
        if !value.is_undefined() {
            found.push((name, value));
        }
    }
    Ok(found)
}

fn filter_names(filters: &Value) -> Result<Vec<String>> {
    let names = names(filters, "filters")?;
    for name in &names {
        if !is_host_function(&value::attribute(filters, name)?) {
            bail!("The filter `{name}` must be a function");
        }
    }
    Ok(names)
}

fn schema_names(schemas: &Value) -> Result<Vec<String>> {
    let names = names(schemas, "schemas")?;
    for name in &names {
        if Type::named(name).is_some() {
            bail!("The schema `{name}` has the name of a type"; "give it another");
        }
        if !Operand::from(value::attribute(schemas, name)?).is_schema() {
            bail!(
                "The schema `{name}` must be a Standard Schema, such as one of Zod, Valibot or ArkType"
            );
        }
    }
    Ok(names)
}

fn dialect(given: &Value) -> Result<Dialect> {
    let mut jinja2 = Jinja2::default();
    if given.kind() == ValueKind::Bool {
        return Ok(if given.is_true() {
            Dialect::Jinja2(jinja2)
        } else {
            Dialect::Promptree
        });
    }
    if given.kind() != ValueKind::Map {
        bail!("`jinja2` must be true, false or an object of settings");
    }
    let known = [
        "trimBlocks",
        "lstripBlocks",
        "keepTrailingNewline",
        "strictUndefined",
    ];
    for (name, value) in settings(given, "jinja2", &known)? {
        if value.kind() != ValueKind::Bool {
            bail!("`jinja2.{name}` must be true or false");
        }
        *match name {
            "trimBlocks" => &mut jinja2.trim_blocks,
            "lstripBlocks" => &mut jinja2.lstrip_blocks,
            "keepTrailingNewline" => &mut jinja2.keep_trailing_newline,
            _ => &mut jinja2.strict_undefined,
        } = value.is_true();
    }
    Ok(Dialect::Jinja2(jinja2))
}

fn limits(given: &Value) -> Result<Limits> {
    let mut limits = Limits::default();
    for (name, value) in settings(given, "limits", &["steps", "outputBytes"])? {
        let Some(number) = value::as_float(&value).filter(|&number| number >= 1.0) else {
            bail!("`limits.{name}` must be a positive number");
        };
        match name {
            "steps" => limits.steps = number as u64,
            _ => limits.output_bytes = number as usize,
        }
    }
    Ok(limits)
}
