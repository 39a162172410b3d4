//! Rails' helpers under Rails' option names. What they do is in [`crate::rails`].
//!
//! MiniJinja has none of them. minijinja-contrib's `pluralize` gives only a suffix, and its `truncate` is Jinja2's.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::Args;
use super::builtin::{Builtin, Effect, Gives, builtin, in_place, on_number, on_text};
use super::{shortcuts, tokens};
use crate::collect::TryVec;
use crate::context::budget::{charge, charge_text};
use crate::context::{self, Context};
use crate::error::{Error, Result, bail};
use crate::host::{self, Piece, Text};
use crate::python::markup;
use crate::rails::{self, ArgumentError, Decimal, NumberOptions, RoundMode};
use crate::value::{self, Operand};

/// Those that are the same as a function and as a filter.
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

/// `content_tag(name, content)`.
pub const FUNCTIONS: &[Builtin] =
    &[in_place("content_tag", &["*"], |args| content_tag(args, 0, 1)).effect(Effect::Shows(1))];
/// `content | content_tag(name)`.
pub const FILTERS: &[Builtin] =
    &[in_place("content_tag", &["*"], |args| content_tag(args, 1, 0)).effect(Effect::Shows(0))];

/// Formatting a tag, number or plural takes about as long as this many steps, and so must count as many.
const STEPS_TO_FORMAT: usize = 16;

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
            guard(context, content.to_text(context)?, &name, &mut pieces)?;
        }
        pieces.push(closing.into());
        context.join(&pieces).map(Operand::from)
    })
}

fn attributes(args: &Args) -> Result<Vec<(String, String)>> {
    let mut attributes = Vec::new();
    let mut add = |key: String, value: &Value| {
        value::text(value).map(|text| attributes.push((key, text.into_owned())))
    };
    for (key, value) in args
        .all
        .names
        .iter()
        .zip(args.all.named)
        .filter(|(_, value)| !value.is_null())
    {
        let name = key.as_str().unwrap_or_default();
        if value.kind() == ValueKind::Map && matches!(name, "data" | "aria") {
            for (inner, value) in value::pairs(&value.to_value()?)?
                .iter()
                .filter(|(_, value)| !value.is_none())
            {
                add(
                    format!("{name}-{}", value::spelling(inner).replace('_', "-")),
                    value,
                )?;
            }
        } else if value.is_list() {
            add(
                name.to_owned(),
                &markup::join(key, &value.loaded_items()?, " ")?,
            )?;
        } else {
            add(name.to_owned(), &value.to_value()?)?;
        }
    }
    Ok(attributes)
}

/// Adds the pieces of `content`, with `&lt;` for each `<` that would close the element `name`. Content that has a `<`
/// is copied in to be searched, but its pieces are still the host's own text.
fn guard(context: &Context, mut content: Text, name: &str, pieces: &mut Vec<Piece>) -> Result<()> {
    if context.find(content, context.make("<")?)?.is_some() {
        let loaded = context.load(content)?;
        let (text, escape) = (loaded.as_str().unwrap_or_default(), context.make("&lt;")?);
        charge_text(text.len())?;
        let mut passed = 0;
        for at in rails::closing_tags(text, name) {
            let end = content.start + host::units(&text[passed..at]);
            pieces.extend([Text { end, ..content }.into(), Piece::from(escape)]);
            (content.start, passed) = (end + 1, at + 1);
        }
    }
    pieces.push(content.into());
    Ok(())
}

/// The `omission` or the `separator`. Jinja's `truncate` has the flag `killwords` where this one has
/// `omission`, and a flag would be printed.
pub(super) fn cut_option(args: &Args, name: &str) -> Result<Option<String>> {
    if args
        .optional(name)
        .is_some_and(|option| option.kind() == ValueKind::Bool)
    {
        return Err(flag_as_cut_option(name));
    }
    args.text(name)
}

/// The error for such a flag.
pub fn flag_as_cut_option(name: &str) -> Error {
    Error::new(format!("`{name}` must be a string, not a boolean"))
        .help("it cuts anywhere, or between words with `separator=\" \"`")
}

fn shortened(
    args: &Args,
    text: &Operand,
    shorten: &dyn Fn(&str, &rails::TruncateOptions) -> String,
) -> Result<Value> {
    let (omission, separator) = (
        cut_option(args, "omission")?,
        cut_option(args, "separator")?,
    );
    let omission = omission
        .as_deref()
        .unwrap_or(rails::TruncateOptions::default().omission);
    let options = rails::TruncateOptions {
        omission,
        separator: separator.as_deref(),
    };
    Ok(shorten(&value::text(&text.to_value()?)?, &options).into())
}

fn truncate_length(args: &Args) -> Result<i64> {
    Ok(args
        .integer("length")?
        .unwrap_or(rails::DEFAULT_TRUNCATE_LENGTH))
}

fn truncate(args: &Args) -> Result<Value> {
    let (length, text) = (truncate_length(args)?, args.required("text")?);
    // The rest of the text does not matter.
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
    let omission = cut_option(args, "omission")?;
    shortcuts::truncate(
        args,
        truncate_length(args)?,
        omission
            .as_deref()
            .unwrap_or(rails::TruncateOptions::default().omission),
    )
}

fn truncate_words(args: &Args) -> Result<Value> {
    let Some(count) = args.integer("words_count")? else {
        bail!("it needs the argument `words_count`")
    };
    shortened(
        args,
        &args.required_value("text")?.into(),
        &|text, options| rails::truncate_words(text, count, options),
    )
}

fn word_wrap(args: &Args) -> Result<Value> {
    let (text, defaults) = (args.required_text("text")?, rails::WrapOptions::default());
    let break_sequence = args.text("break_sequence")?;
    let options = rails::WrapOptions {
        line_width: args.count("line_width")?.unwrap_or(defaults.line_width),
        break_sequence: break_sequence.as_deref().unwrap_or(defaults.break_sequence),
    };
    charge_text(
        text.bytes()
            .filter(u8::is_ascii_whitespace)
            .count()
            .saturating_mul(options.break_sequence.len()),
    )?;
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
    let (count, singular) = (
        args.text("count")?.unwrap_or_else(|| "0".to_owned()),
        args.required_text("singular")?,
    );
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
    let (words, two, last) = (
        args.text("words_connector")?,
        args.text("two_words_connector")?,
        args.text("last_word_connector")?,
    );
    let defaults = rails::Connectors::default();
    let connectors = rails::Connectors {
        words_connector: words.as_deref().unwrap_or(defaults.words_connector),
        two_words_connector: two.as_deref().unwrap_or(defaults.two_words_connector),
        last_word_connector: last.as_deref().unwrap_or(defaults.last_word_connector),
    };
    charge_text(texts.iter().fold(0, |bytes: usize, text| {
        bytes.saturating_add(text.len() + connectors.words_connector.len())
    }))?;
    Ok(rails::to_sentence(
        &texts.iter().map(|text| &**text).collect::<Vec<_>>(),
        &connectors,
    )
    .into())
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
    let [separator, delimiter, pattern, negative_format, unit] = [
        "separator",
        "delimiter",
        "format",
        "negative_format",
        "unit",
    ]
    .map(|name| args.text(name));
    let (separator, delimiter, pattern, negative_format, unit) =
        (separator?, delimiter?, pattern?, negative_format?, unit?);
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
    let placeholders = options
        .format
        .len()
        .max(options.negative_format.map_or(0, str::len));
    let widest = number
        .len()
        .saturating_mul(options.delimiter.len())
        .saturating_add(options.unit.len());
    charge_text(placeholders.saturating_mul(widest))?;
    Ok(format(&Decimal::parse(&number)?, &options)?.into())
}
