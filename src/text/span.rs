//! A slice of the input with its source location, for error reporting.

use std::fmt::Display;

use super::{InputError, quote, split_characters};

/// A byte range within one input line.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub text: &'a [u8],
    /// The one-based number of `line`.
    pub line_number: usize,
    line: &'a [u8],
    /// The byte offset of `text` in `line`.
    offset: usize,
}

impl<'a> Span<'a> {
    /// Creates a span that covers all of `line`.
    pub(super) fn new(line_number: usize, line: &'a [u8]) -> Self {
        Self { text: line, line_number, line, offset: 0 }
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    /// Returns the first `count` bytes.
    pub fn take(self, count: usize) -> Self {
        Self { text: &self.text[..count], ..self }
    }

    /// Returns the span without its first `count` bytes.
    pub fn skip(self, count: usize) -> Self {
        Self { text: &self.text[count..], offset: self.offset + count, ..self }
    }

    /// Returns the span extended to the end of `self.line`.
    pub fn extend_to_line_end(self) -> Self {
        Self { text: &self.line[self.offset..], ..self }
    }

    /// Returns the first `count` characters, or the entire span if it is shorter.
    pub fn take_characters(self, count: usize) -> Self {
        self.take(split_characters(self.text).take(count).map(<[u8]>::len).sum())
    }

    /// Returns the leading whitespace.
    pub fn get_indentation(self) -> &'a [u8] {
        &self.text[..self.text.len() - self.text.trim_ascii_start().len()]
    }

    /// Returns the span without leading and trailing whitespace.
    pub fn trim(self) -> Self {
        self.skip(self.get_indentation().len()).take(self.text.trim_ascii().len())
    }

    /// Returns the whitespace-separated tokens.
    pub fn split_words(self) -> impl Iterator<Item = Self> {
        self.split(u8::is_ascii_whitespace)
    }

    /// Returns the tokens separated by whitespace or commas.
    pub fn split_fields(self) -> impl Iterator<Item = Self> {
        self.split(|byte| byte.is_ascii_whitespace() || *byte == b',')
    }

    /// Splits the span at the bytes that satisfy `is_separator`, and omits empty tokens.
    pub fn split(self, is_separator: fn(&u8) -> bool) -> impl Iterator<Item = Self> {
        let mut offset = self.offset;
        let tokens = self.text.split(is_separator).map(move |text| {
            let token = Self { text, offset, ..self };
            offset += text.len() + 1;
            token
        });
        tokens.filter(|token| !token.text.is_empty())
    }

    /// Parses `self.text` as an unsigned integer.
    pub fn parse_number(self) -> Option<u64> {
        str::from_utf8(self.text).ok()?.parse().ok()
    }

    /// Returns whether the span is non-blank and every field is an unsigned integer.
    pub fn has_only_numbers(self) -> bool {
        !self.is_blank() && self.split_fields().all(|field| field.parse_number().is_some())
    }

    /// Creates an error located at the start of the span.
    pub fn create_error(self, found: impl Display, expected: impl Display) -> InputError {
        let column = split_characters(&self.line[..self.offset]).count() + 1;
        InputError { column: Some(column), ..InputError::new(self.line_number, found, expected) }
    }

    /// Creates an error whose `found` field quotes `self.text`.
    pub fn create_unexpected_error(self, expected: impl Display) -> InputError {
        self.create_error(quote(self.text), expected)
    }
}

/// Returns an error if `remaining_spans` contains a token.
pub(crate) fn expect_end<'a>(
    remaining_spans: impl Iterator<Item = Span<'a>>,
    expected: impl Display,
) -> Result<(), InputError> {
    match remaining_spans.flat_map(Span::split_words).next() {
        Some(token) => Err(token.create_unexpected_error(expected)),
        None => Ok(()),
    }
}
