//! Functions that are not also filters.

use super::args::Args;
use super::builtin::{Builtin, Effect, builtin, in_place};
use super::cycler;
use crate::collect::TryVec;
use crate::error::{Error, Result, bail};
use crate::value::{self, Operand, Range};

/// The functions that Jinja2 has too.
pub const JINJA: &[Builtin] = &[
    // MiniJinja's stops at 100,000 items, and at 32 bits in wasm. Here only the steps limit it.
    in_place("range", &["start", "stop", "step"], range),
    // MiniJinja's mapping and namespace cannot be changed from outside its machine.
    in_place("dict", &["*"], |args| value::dict(fields(args)?)).effect(Effect::MakesMapping),
    in_place("namespace", &["*"], |args| value::namespace(fields(args)?))
        .effect(Effect::MakesMapping),
    // minijinja-contrib's can be called only through MiniJinja's machine.
    builtin("cycler", &["*"], cycler::cycler),
    builtin("joiner", &["sep"], cycler::joiner),
];

/// The functions that neither Jinja2 nor MiniJinja has.
pub const OWN: &[Builtin] = &[builtin("raise_exception", &["message"], |args| {
    Err(Error::raised(args.required_text("message")?))
})
.effect(Effect::ReadsText)];

fn range(args: &Args) -> Result<Operand> {
    let (start, stop) = match (args.integer("start")?, args.integer("stop")?) {
        (Some(stop), None) => (0, stop),
        (start, Some(stop)) => (start.unwrap_or(0), stop),
        (None, None) => bail!("it needs the argument `stop`"),
    };
    match args.integer("step")?.unwrap_or(1) {
        0 => bail!("`step` cannot be zero"),
        step => Range::make(start, stop, step),
    }
}

/// The keys and values of a mapping, or of a list of pairs.
pub fn entries(source: &Operand) -> Result<Vec<(Operand, Operand)>> {
    let pair = |item: &Operand| match <[_; 2]>::try_from(item.items()?) {
        Ok(pair) => Ok(pair.into()),
        Err(_) => bail!("each item must be a key and a value"),
    };
    if source.is_list() {
        source.items()?.iter().map(pair).try_vec()
    } else {
        source.pairs()
    }
}

/// The entries of the positional argument, and then the keyword arguments.
pub fn fields(args: &Args) -> Result<Vec<(Operand, Operand)>> {
    let mut fields = match args.rest() {
        [] => Vec::new(),
        [source] => entries(source)?,
        _ => bail!("it takes one mapping at most, and keyword arguments"),
    };
    fields.append(&mut args.rest_keywords());
    Ok(fields)
}
