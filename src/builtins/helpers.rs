//! Rails' helpers under Rails' option names. What they do is in [`crate::rails`].
//!
//! MiniJinja has none of them. minijinja-contrib's `pluralize` gives only a suffix, and its
//! `truncate` is Jinja2's.

use std::borrow::Cow;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::Args;
use super::builtin::{Builtin, Effect, Gives, builtin, in_place, on_number, on_text};
use super::{shortcuts, tokens};
use crate::collect::TryVec;
use crate::context::budget::{charge, charge_text};
use crate::error::{Error, Result, bail};
use crate::rails::{self, ArgumentError, Decimal, NumberOptions, RoundMode};
use crate::value::{self, Operand};

/// The helpers that take the same arguments as a function and as a filter.
pub const BOTH: &[Builtin] = &[
    on_text("strip_tags", &["html"], |args| {
        Ok(rails::strip_tags(&args.required_text("html")?).into())
    }),
    on_text("squish", &["text"], |args| {
        Ok(rails::squish(&args.required_text("text")?).into())
    })
    .weighing(4),
    on_text(
        "truncate",
        &["text", "length", "omission", "separator"],
        truncate,
    )
    .shortcut(truncate_in_place),
    on_text(
        "truncate_words",
        &["text", "words_count", "omission", "separator"],
        truncate_words,
    )
    .weighing(4),
    in_place(
        "truncate_tokens",
        &["text", "count", "omission"],
        tokens::truncate,
    )
    .effect(Effect::ReadsText),
    on_text(
        "word_wrap",
        &["text", "line_width", "break_sequence"],
        word_wrap,
    )
    .weighing(6),
    on_text(
        "humanize",
        &["text", "capitalize", "keep_id_suffix"],
        humanize,
    )
    .weighing(9),
    on_number("pluralize", &["count", "singular", "plural"], pluralize),
    builtin(
        "to_sentence",
        &[
            "items",
            "words_connector",
            "two_words_connector",
            "last_word_connector",
        ],
        to_sentence,
    )
    .effect(Effect::Iterates(Gives::Text)),
    on_number(
        "number_with_delimiter",
        &["number", "delimiter", "separator"],
        |args| {
            number(args, NumberOptions::DELIMITED, |number, options| {
                Ok(rails::number_with_delimiter(number, options))
            })
        },
    ),
    on_number("number_to_currency", CURRENCY, |args| {
        number(args, NumberOptions::CURRENCY, rails::number_to_currency)
    }),
    on_number("number_to_percentage", ROUNDED, |args| {
        number(args, NumberOptions::PERCENTAGE, rails::number_to_percentage)
    }),
    on_number("number_to_human", ROUNDED, |args| {
        number(args, NumberOptions::HUMAN, rails::number_to_human)
    }),
    on_number("number_to_human_size", ROUNDED, |args| {
        number(args, NumberOptions::HUMAN, rails::number_to_human_size)
    }),
];

/// Formatting a tag, number or plural takes about as long as this many steps.
pub(super) const STEPS_TO_FORMAT: usize = 16;

const CURRENCY: &[&str] = &[
    "number",
    "precision",
    "significant",
    "round_mode",
    "strip_insignificant_zeros",
    "separator",
    "delimiter",
    "format",
    "negative_format",
    "unit",
];
const ROUNDED: &[&str] = CURRENCY.split_at(8).0;

impl From<ArgumentError> for Error {
    fn from(error: ArgumentError) -> Self {
        Self::new(error.to_string())
    }
}

/// The `omission` or the `separator`. Jinja's `truncate` has the flag `killwords` where this one
/// has `omission`, and a flag would be printed.
fn cut_option(args: &Args, name: &str) -> Result<Option<String>> {
    match args.optional(name) {
        Some(option) if option.kind() == ValueKind::Bool => Err(flag_as_cut_option(name)),
        _ => args.text(name),
    }
}

/// What a shortened text ends with.
pub(super) fn omission(args: &Args) -> Result<Cow<'static, str>> {
    let default = rails::TruncateOptions::default().omission;
    Ok(cut_option(args, "omission")?.map_or(default.into(), Cow::Owned))
}

/// The error for a boolean in place of the `omission` or the `separator`.
pub fn flag_as_cut_option(name: &str) -> Error {
    Error::new(format!("`{name}` must be a string, not a boolean"))
        .help("it cuts anywhere, or between words with `separator=\" \"`")
}

fn shortened(
    args: &Args,
    text: &Operand,
    shorten: &dyn Fn(&str, &rails::TruncateOptions) -> String,
) -> Result<Value> {
    let (omission, separator) = (omission(args)?, cut_option(args, "separator")?);
    let options = rails::TruncateOptions {
        omission: &omission,
        separator: separator.as_deref(),
    };
    Ok(shorten(&value::text(&text.to_value()?)?, &options).into())
}

fn truncate_length(args: &Args) -> Result<i64> {
    let length = args.integer("length")?;
    Ok(length.unwrap_or(rails::DEFAULT_TRUNCATE_LENGTH))
}

fn truncate(args: &Args) -> Result<Value> {
    let (length, text) = (truncate_length(args)?, args.required("text")?);
    // Only the start of a long text is loaded: the part that can be kept, and a separator after it.
    let separator = args.text("separator")?.map_or(0, |text| text.len());
    let needed = usize::try_from(length.max(0)).unwrap_or(usize::MAX);
    let text = shortcuts::leading(text, needed.saturating_add(1 + separator))?;
    shortened(args, &text, &|text, options| {
        rails::truncate(text, length, options)
    })
}

fn truncate_in_place(args: &Args) -> Result<Option<Operand>> {
    if args.optional("separator").is_some() {
        return Ok(None);
    }
    let omission = omission(args)?;
    shortcuts::truncate(args, truncate_length(args)?, &omission)
}

fn truncate_words(args: &Args) -> Result<Value> {
    let Some(count) = args.integer("words_count")? else {
        bail!("it needs the argument `words_count`")
    };
    let text = args.required_value("text")?.into();
    shortened(args, &text, &|text, options| {
        rails::truncate_words(text, count, options)
    })
}

fn word_wrap(args: &Args) -> Result<Value> {
    let (text, defaults) = (args.required_text("text")?, rails::WrapOptions::default());
    let break_sequence = args.text("break_sequence")?;
    let options = rails::WrapOptions {
        line_width: args.count("line_width")?.unwrap_or(defaults.line_width),
        break_sequence: break_sequence.as_deref().unwrap_or(defaults.break_sequence),
    };
    let most_breaks = text.bytes().filter(u8::is_ascii_whitespace).count();
    charge_text(most_breaks.saturating_mul(options.break_sequence.len()))?;
    Ok(rails::word_wrap(&text, &options)?.into())
}

fn humanize(args: &Args) -> Result<Value> {
    let defaults = rails::HumanizeOptions::default();
    let options = rails::HumanizeOptions {
        capitalize: args.flag("capitalize")?.unwrap_or(defaults.capitalize),
        keep_id_suffix: args
            .flag("keep_id_suffix")?
            .unwrap_or(defaults.keep_id_suffix),
    };
    Ok(rails::humanize(&args.required_text("text")?, &options).into())
}

fn pluralize(args: &Args) -> Result<Value> {
    args.required("count")?;
    charge(STEPS_TO_FORMAT)?;
    let count = args.text("count")?.unwrap_or_else(|| "0".to_owned());
    let singular = args.required_text("singular")?;
    let word = match args.text("plural")? {
        _ if rails::means_one(&count) => singular,
        Some(plural) => plural,
        None => rails::plural_of(&singular),
    };
    Ok(format!("{count} {word}").into())
}

fn to_sentence(args: &Args) -> Result<Value> {
    let list = args.required_value("items")?;
    if list.as_str().is_some() {
        bail!("expected a list, got a string");
    }
    let items = value::items(&list)?;
    let texts = items.iter().map(value::text).try_vec()?;
    let words = args.text("words_connector")?;
    let two = args.text("two_words_connector")?;
    let last = args.text("last_word_connector")?;
    let defaults = rails::Connectors::default();
    let connectors = rails::Connectors {
        words_connector: words.as_deref().unwrap_or(defaults.words_connector),
        two_words_connector: two.as_deref().unwrap_or(defaults.two_words_connector),
        last_word_connector: last.as_deref().unwrap_or(defaults.last_word_connector),
    };
    charge_text(texts.iter().fold(0, |bytes: usize, text| {
        bytes.saturating_add(text.len() + connectors.words_connector.len())
    }))?;
    let texts: Vec<_> = texts.iter().map(|text| &**text).collect();
    Ok(rails::to_sentence(&texts, &connectors).into())
}

fn number(
    args: &Args,
    defaults: NumberOptions,
    format: fn(&Decimal, &NumberOptions) -> Result<String, ArgumentError>,
) -> Result<Value> {
    let number = args.required_value("number")?;
    if number.is_none() {
        return Ok(number);
    }
    charge(STEPS_TO_FORMAT)?;
    let separator = args.text("separator")?;
    let delimiter = args.text("delimiter")?;
    let pattern = args.text("format")?;
    let negative_format = args.text("negative_format")?;
    let unit = args.text("unit")?;
    let options = NumberOptions {
        precision: if args.given("precision").is_some() {
            args.count("precision")?
        } else {
            defaults.precision
        },
        significant: args.flag("significant")?.unwrap_or(defaults.significant),
        round_mode: args
            .text("round_mode")?
            .map_or(Ok(defaults.round_mode), |mode| RoundMode::parse(&mode))?,
        strip_insignificant_zeros: args
            .flag("strip_insignificant_zeros")?
            .unwrap_or(defaults.strip_insignificant_zeros),
        separator: separator.as_deref().unwrap_or(defaults.separator),
        delimiter: delimiter.as_deref().unwrap_or(defaults.delimiter),
        format: pattern.as_deref().unwrap_or(defaults.format),
        negative_format: negative_format.as_deref(),
        unit: unit.as_deref().unwrap_or(defaults.unit),
    };
    let number = value::text(&number)?;
    // At worst, each byte of the format is a placeholder, and each digit has a delimiter.
    let negative_length = options.negative_format.map_or(0, str::len);
    let placeholders = options.format.len().max(negative_length);
    let delimited = number.len().saturating_mul(options.delimiter.len());
    charge_text(placeholders.saturating_mul(delimited.saturating_add(options.unit.len())))?;
    Ok(format(&Decimal::parse(&number)?, &options)?.into())
}
