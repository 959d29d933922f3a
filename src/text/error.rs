//! The error type of all parsers.

use std::fmt::{self, Display};

/// A parse error with its location. Formatted as `7:31: found 'X', expected W or G`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The one-based line number.
    pub line: usize,
    /// The one-based column number in characters, or `None` if the error has no column.
    pub column: Option<usize>,
    /// A description of the actual input, escaped for terminal output.
    pub found: String,
    /// A description of the expected input.
    pub expected: String,
}

impl InputError {
    /// Creates an error at `line`, with no column.
    pub(crate) fn new(line: usize, found: impl Display, expected: impl Display) -> Self {
        Self { line, column: None, found: found.to_string(), expected: expected.to_string() }
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:", self.line)?;
        if let Some(column) = self.column {
            write!(f, "{column}:")?;
        }
        write!(f, " found {}, expected {}", self.found, self.expected)
    }
}

impl std::error::Error for InputError {}
