//! Functions that are not also filters.

use minijinja::Value;

use super::{Args, Builtin, builtin};
use crate::error::{Error, Result, bail};
use crate::inputs;
use crate::limits::Limit;
use crate::resolve::language;
use crate::value::{self, Iterable, Sort};

pub const FUNCTIONS: &[Builtin] = &[
    builtin("range", &["start", "stop", "step"], range),
    builtin("dict", &["*"], |args| value::dict(fields(args)?)),
    builtin("namespace", &["*"], |args| super::operators::namespace(value::dict(fields(args)?)?)),
    builtin("raise_exception", &["message"], |args| Err(Error::new(args.required_text("message")?))),
    builtin("system_prompt_language_preference", &[], language_preference).reading_scope(),
];

/// MiniJinja's stops at 100,000 items, and at 32 bits in wasm. Here the step limit is the only bound.
fn range(args: &Args) -> Result<Value> {
    let (start, stop) = match (args.integer("start")?, args.integer("stop")?) {
        (Some(stop), None) => (0, stop),
        (start, Some(stop)) => (start.unwrap_or(0), stop),
        (None, None) => bail!("it needs the argument `stop`"),
    };
    let step = args.integer("step")?.unwrap_or(1);
    if step == 0 {
        bail!("`step` cannot be zero");
    }
    let (span, stride) =
        ((i128::from(stop) - i128::from(start)) * i128::from(step.signum()), i128::from(step).abs());
    let count = u32::try_from((span + stride - 1).max(0) / stride).map_err(|_| Limit::Steps.exceeded())?;
    Ok(Iterable::make(Sort::Range { start, stop, step }, Value::UNDEFINED, count as usize))
}

/// The keys and values of a mapping, or of a list of pairs.
pub fn entries(source: &Value) -> Result<Vec<(Value, Value)>> {
    let pair = |item: &Value| match &value::items(item)?[..] {
        [key, value] => Ok((key.clone(), value.clone())),
        _ => bail!("each item must be a key and a value"),
    };
    if value::is_list(source) {
        value::items(source)?.iter().map(pair).collect()
    } else {
        value::pairs(source)
    }
}

/// The entries of the positional argument, and then the keyword arguments.
pub fn fields(args: &Args) -> Result<Vec<(Value, Value)>> {
    let given = match args.rest() {
        [] => Vec::new(),
        [source] => entries(source)?,
        _ => bail!("it takes one mapping at most, and keyword arguments"),
    };
    Ok([given, args.rest_keywords()?].concat())
}

fn language_preference(args: &Args) -> Result<Value> {
    let input = |name: &str| match args.state.lookup(name).filter(|variable| !inputs::is_unbound(variable)) {
        Some(variable) => Ok(variable),
        None => inputs::read_named(name),
    };
    Ok(language::sentence(&input)?.unwrap_or_default().into())
}
