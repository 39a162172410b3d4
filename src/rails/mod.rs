//! Rails' text and number helpers, as pure functions that know nothing of templates.
//!
//! Results are those of Rails 6.1 and 8.1, and of 8.1 where the two disagree. `docs/helpers.md`
//! lists the deliberate differences. Lengths count code points, and time is linear in the input and
//! the output.

mod content_tag;
mod decimal;
mod entities;
mod error;
mod identifiers;
mod numbers;
mod pluralize;
mod strip_tags;
mod to_sentence;
mod truncate;
mod whitespace;
mod word_wrap;

pub use content_tag::{closing_tags, opening_tag};
pub use decimal::{Decimal, RoundMode};
pub use error::ArgumentError;
pub use identifiers::{HumanizeOptions, humanize, underscore};
pub use numbers::{
    NumberOptions, number_to_currency, number_to_human, number_to_human_size, number_to_percentage,
    number_with_delimiter,
};
pub use pluralize::{means_one, plural_of};
pub use strip_tags::strip_tags;
pub use to_sentence::{Connectors, to_sentence};
pub use truncate::{DEFAULT_TRUNCATE_LENGTH, TruncateOptions, truncate, truncate_words};
pub use whitespace::{is_blank, squish};
pub use word_wrap::{WrapOptions, word_wrap};
