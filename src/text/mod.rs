//! Text parsing and output utilities shared by the solvers.
//!
//! Parsers accept ASCII or UTF-8, with LF, CRLF or CR line breaks. Because inputs are often pasted
//! from a web page, parsers also accept no-break spaces, uniform indentation, and a blank line
//! after every line. An invalid input yields an [`InputError`] with the location of the error.

mod error;
mod escape;
mod lines;
mod output;
mod parse;
mod span;

pub use error::InputError;
pub(crate) use escape::split_characters;
pub use escape::{escape, escape_lines, quote};
pub(crate) use lines::Lines;
pub use output::written;
pub(crate) use output::{WRITE_BUFFER_BYTES, write_to_formatter};
pub(crate) use parse::parse_text;
pub(crate) use span::{Span, expect_end};
