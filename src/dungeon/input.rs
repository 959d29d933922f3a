//! Parsing and formatting of the input: `W H`, then `P Q R`.

use std::fmt;
use std::str::FromStr;

use super::{Dungeon, Number};
use crate::grid::Size;
use crate::text::{self, InputError, Lines, Span};

impl Dungeon {
    /// Parses `W H` and `P Q R` from `text`. The separators are whitespace and commas.
    ///
    /// # Errors
    /// Returns an error if a parameter is missing or invalid, or if a token follows `R`.
    pub fn parse(text: &[u8]) -> Result<Self, InputError> {
        text::parse_text(text, |line| line.has_only_numbers(), parse_dungeon)
    }
}

impl FromStr for Dungeon {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text.as_bytes())
    }
}

/// Formats the input in the canonical format of the official cases.
impl fmt::Display for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Size { width, height } = self.size();
        let (p, q) = self.primes();
        writeln!(f, "{width} {height}")?;
        writeln!(f, "{p} {q} {}", self.seed())
    }
}

fn parse_dungeon(lines: Lines) -> Result<Dungeon, InputError> {
    for line in lines.clone() {
        reject_thousands_separators(line)?;
    }
    let mut tokens = lines.clone().flat_map(Span::split_fields);
    let mut parse_parameter = |parameter: Number| {
        let Some(token) = tokens.next() else {
            return Err(lines.create_end_of_input_error(parameter));
        };
        match token.parse_number() {
            Some(value) if parameter.validate_value(value).is_ok() => Ok(value),
            _ => Err(token.create_unexpected_error(parameter)),
        }
    };
    let width = parse_parameter(Number::Width)?;
    let height = parse_parameter(Number::Height)?;
    let p = parse_parameter(Number::P)?;
    let q = parse_parameter(Number::Q)?;
    let seed = parse_parameter(Number::Seed)?;
    text::expect_end(tokens, "the end of the input after W H P Q R")?;
    let size = Size::new(width as usize, height as usize);
    Ok(Dungeon::new(size, p, q, seed).expect("`parse_parameter` validated each parameter"))
}

/// Rejects a thousands separator in a whitespace-separated `line`.
///
/// In `1723,1579,100000` the commas are field separators. In `1723 1579 100,000` the spaces are,
/// and also splitting at the comma would parse the last number incorrectly.
fn reject_thousands_separators(line: Span) -> Result<(), InputError> {
    let is_whitespace_separated = line.split_words().nth(1).is_some();
    match line.split_words().find(|&token| has_thousands_separators(token)) {
        Some(token) if is_whitespace_separated => {
            Err(token.create_unexpected_error("a number without a thousands separator"))
        }
        _ => Ok(()),
    }
}

/// Returns whether `token` has the form `1,723` or `1,000,000`.
fn has_thousands_separators(token: Span) -> bool {
    const DIGITS_PER_GROUP: usize = 3;
    let group_lengths: Vec<usize> = token.split_fields().map(|group| group.text.len()).collect();
    let [first_length, ref remaining_lengths @ ..] = group_lengths[..] else {
        return false;
    };
    let is_grouped = first_length <= DIGITS_PER_GROUP
        && !remaining_lengths.is_empty()
        && remaining_lengths.iter().all(|&length| length == DIGITS_PER_GROUP);
    is_grouped && token.has_only_numbers()
}
