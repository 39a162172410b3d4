//! Running one of the caller's Standard Schemas.

use crate::context::budget::charge;
use crate::context::{self, Registry};
use crate::error::{Error, Kind, Result, bail};
use crate::host::HostQuery;
use crate::value::{Operand, spelling};

/// The schema's own work is the caller's code, which is not counted.
const STEPS_TO_RUN_A_SCHEMA: usize = 16;

/// What the schema `name` makes of `given`. `path` says where that is, and is empty for all the
/// inputs.
///
/// # Errors
/// If the schema refuses it, throws or is async. What a library says may quote values, so that is
/// only the cause.
pub fn run(name: &str, given: &Operand, path: &dyn Fn() -> String) -> Result<Operand> {
    charge(STEPS_TO_RUN_A_SCHEMA)?;
    let schema = Operand::Host(context::with(|context| {
        context.configured(Registry::Schemas, name)
    })?);
    let verdict =
        Operand::ask_about(HostQuery::Verdict, &[schema, given.clone()]).map_err(|error| {
            match error.cause {
                Some(thrown) => Error::new(format!("the schema `{name}` threw"))
                    .help("the error's `cause` is what it threw")
                    .caused_by(thrown),
                None => error,
            }
        })?;
    if verdict.is_null() {
        bail!("the schema `{name}` is async, and a render cannot wait"; "run its async checks before rendering")
    }
    let part = |name: &str| verdict.attribute(&name.into());
    let Some(issues) = part("issues")?.handle() else {
        return part("value");
    };
    let path = path() + &spelling(&part("path")?.to_value()?);
    let path = path.strip_prefix('.').unwrap_or(&path);
    let reason = if path.is_empty() {
        format!("the inputs do not fit the schema `{name}`")
    } else if part("isMissing")?.is_true() {
        format!("the input `{path}` is required by the schema `{name}`, but it is missing")
    } else {
        format!("the input `{path}` does not fit the schema `{name}`")
    };
    Err(Error::of_kind(Kind::Input, reason)
        .help("the error's `cause` lists the issues")
        .caused_by(issues))
}
