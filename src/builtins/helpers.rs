//! Rails' helpers under Rails' option names. What they do is in [`crate::rails`].

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Args, Builtin, builtin, text};
use crate::boundary::boundary;
use crate::error::{Error, Result, bail};
use crate::rails::{self, ArgumentError, Decimal, NumberOptions, RoundMode};
use crate::value;

/// Those that are the same as a function and as a filter.
pub const BOTH: &[Builtin] = &[
    builtin("strip_tags", &["html"], |args| Ok(rails::strip_tags(&args.required_text("html")?).into())),
    builtin("squish", &["text"], |args| Ok(rails::squish(&args.required_text("text")?).into())),
    builtin("truncate", &["text", "length", "omission", "separator"], truncate),
    builtin("truncate_words", &["text", "words_count", "omission", "separator"], truncate_words),
    builtin("word_wrap", &["text", "line_width", "break_sequence"], word_wrap),
    builtin("humanize", &["text", "capitalize", "keep_id_suffix"], humanize),
    builtin("pluralize", &["count", "singular", "plural"], pluralize),
    builtin(
        "to_sentence",
        &["items", "words_connector", "two_words_connector", "last_word_connector"],
        to_sentence,
    ),
    builtin("number_with_delimiter", &["number", "delimiter", "separator"], |args| {
        number(args, NumberOptions::DELIMITED, |number, options| {
            Ok(rails::number_with_delimiter(number, options))
        })
    }),
    builtin("number_to_currency", CURRENCY, |args| {
        number(args, NumberOptions::CURRENCY, rails::number_to_currency)
    }),
    builtin("number_to_percentage", ROUNDED, |args| {
        number(args, NumberOptions::PERCENTAGE, rails::number_to_percentage)
    }),
    builtin("number_to_human", ROUNDED, |args| number(args, NumberOptions::HUMAN, rails::number_to_human)),
    builtin("number_to_human_size", ROUNDED, |args| {
        number(args, NumberOptions::HUMAN, rails::number_to_human_size)
    }),
];

pub const FUNCTIONS: &[Builtin] = &[builtin("content_tag", &["*"], |args| content_tag(args, 0, 1))];
pub const FILTERS: &[Builtin] = &[builtin("content_tag", &["*"], |args| content_tag(args, 1, 0))];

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
fn content_tag(args: &Args, name: usize, content: usize) -> Result<Value> {
    let (Some(name), ..=2) = (args.positional.get(name), args.positional.len()) else {
        bail!("it takes a tag's name, its content, and attributes as keywords");
    };
    boundary(|boundary| boundary.spend(STEPS_TO_FORMAT))?;
    let mut attributes = Vec::new();
    for (key, value) in args.rest_keywords()? {
        let key = key.to_string();
        if value.kind() == ValueKind::Map && matches!(key.as_str(), "data" | "aria") {
            for (inner, value) in value::pairs(&value)?.into_iter().filter(|(_, value)| !value.is_none()) {
                attributes.push((format!("{key}-{}", inner.to_string().replace('_', "-")), value));
            }
        } else if !value.is_none() {
            attributes.push((
                key,
                if value::is_list(&value) { text::concatenate(&value::items(&value)?, " ")? } else { value },
            ));
        }
    }
    let texts = attributes.iter().map(|(_, value)| value::text(value)).collect::<Result<Vec<_>>>()?;
    let attributes: Vec<_> =
        attributes.iter().zip(&texts).map(|((key, _), text)| (key.as_str(), &**text)).collect();
    let content = args.positional.get(content).map(value::text).transpose()?.unwrap_or_default();
    Ok(rails::content_tag(&value::text(name)?, &content, &attributes)?.into())
}

fn shortened(args: &Args, shorten: &dyn Fn(&str, &rails::TruncateOptions) -> String) -> Result<Value> {
    let (omission, separator) = (args.text("omission")?, args.text("separator")?);
    let omission = omission.as_deref().unwrap_or(rails::TruncateOptions::default().omission);
    let options = rails::TruncateOptions { omission, separator: separator.as_deref() };
    Ok(shorten(&value::text(&args.required("text")?)?, &options).into())
}

fn truncate(args: &Args) -> Result<Value> {
    let length = args.integer("length")?.unwrap_or(rails::DEFAULT_TRUNCATE_LENGTH);
    shortened(args, &|text, options| rails::truncate(text, length, options))
}

fn truncate_words(args: &Args) -> Result<Value> {
    let Some(count) = args.integer("words_count")? else { bail!("it needs the argument `words_count`") };
    shortened(args, &|text, options| rails::truncate_words(text, count, options))
}

fn word_wrap(args: &Args) -> Result<Value> {
    let (text, defaults) = (args.required_text("text")?, rails::WrapOptions::default());
    let break_sequence = args.text("break_sequence")?;
    let options = rails::WrapOptions {
        line_width: args.count("line_width")?.unwrap_or(defaults.line_width),
        break_sequence: break_sequence.as_deref().unwrap_or(defaults.break_sequence),
    };
    args.afford(text.bytes().filter(u8::is_ascii_whitespace).count(), options.break_sequence.len())?;
    Ok(rails::word_wrap(&text, &options)?.into())
}

fn humanize(args: &Args) -> Result<Value> {
    let defaults = rails::HumanizeOptions::default();
    let options = rails::HumanizeOptions {
        capitalize: args.flag("capitalize")?.unwrap_or(defaults.capitalize),
        keep_id_suffix: args.flag("keep_id_suffix")?.unwrap_or(defaults.keep_id_suffix),
    };
    Ok(rails::humanize(&args.required_text("text")?, &options).into())
}

fn pluralize(args: &Args) -> Result<Value> {
    args.required("count")?;
    boundary(|boundary| boundary.spend(STEPS_TO_FORMAT))?;
    let (count, singular) =
        (args.text("count")?.unwrap_or_else(|| "0".to_owned()), args.required_text("singular")?);
    let word = match args.text("plural")? {
        _ if rails::means_one(&count) => singular,
        Some(plural) => plural,
        None => rails::plural_of(&singular),
    };
    Ok(format!("{count} {word}").into())
}

fn to_sentence(args: &Args) -> Result<Value> {
    let list = args.required("items")?;
    if list.as_str().is_some() {
        bail!("expected a list, got a string");
    }
    let items = value::items(&list)?;
    let texts = items.iter().map(value::text).collect::<Result<Vec<_>>>()?;
    let (words, two, last) =
        (args.text("words_connector")?, args.text("two_words_connector")?, args.text("last_word_connector")?);
    let defaults = rails::Connectors::default();
    let connectors = rails::Connectors {
        words_connector: words.as_deref().unwrap_or(defaults.words_connector),
        two_words_connector: two.as_deref().unwrap_or(defaults.two_words_connector),
        last_word_connector: last.as_deref().unwrap_or(defaults.last_word_connector),
    };
    args.afford(
        texts.iter().fold(0, |bytes: usize, text| {
            bytes.saturating_add(text.len() + connectors.words_connector.len())
        }),
        1,
    )?;
    Ok(rails::to_sentence(&texts.iter().map(|text| &**text).collect::<Vec<_>>(), &connectors).into())
}

fn number(
    args: &Args,
    defaults: NumberOptions,
    format: fn(&Decimal, &NumberOptions) -> Result<String, ArgumentError>,
) -> Result<Value> {
    let number = args.required("number")?;
    if number.is_none() {
        return Ok(number);
    }
    boundary(|boundary| boundary.spend(STEPS_TO_FORMAT))?;
    let [separator, delimiter, pattern, negative_format, unit] =
        ["separator", "delimiter", "format", "negative_format", "unit"].map(|name| args.text(name));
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
    let placeholders = options.format.len().max(options.negative_format.map_or(0, str::len));
    args.afford(
        placeholders,
        number.len().saturating_mul(options.delimiter.len()).saturating_add(options.unit.len()),
    )?;
    Ok(format(&Decimal::parse(&number)?, &options)?.into())
}
