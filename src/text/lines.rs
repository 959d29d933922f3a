//! Line iteration over an input.

use std::fmt::Display;

use super::{InputError, Span};

/// The Ctrl-Z byte, which terminates a DOS text file.
const DOS_EOF_MARKER: &[u8] = b"\x1a";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// An iterator over the lines of `text`. Strips line breaks and includes blank lines.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    text: &'a [u8],
    line_break: u8,
    /// The byte offset of the next line in `text`.
    offset: usize,
    /// The one-based number of the last line returned.
    line_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let text = text.trim_prefix(BYTE_ORDER_MARK);
        let text = text.trim_ascii_end().strip_suffix(DOS_EOF_MARKER).unwrap_or(text);
        let line_break = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        Self { text, line_break, offset: 0, line_number: 0 }
    }

    /// Returns the next non-blank line.
    pub fn next_non_blank(&mut self) -> Option<Span<'a>> {
        self.find(|line| !line.is_blank())
    }

    /// Skips the lines before the first line that satisfies `predicate`.
    pub fn skip_lines_until(mut self, predicate: fn(Span) -> bool) -> Self {
        while self.clone().next().is_some_and(|line| !predicate(line)) {
            self.next();
        }
        self
    }

    /// Creates an unexpected-end-of-input error, located at the last non-blank line.
    pub fn create_end_of_input_error(&self, expected: impl Display) -> InputError {
        let trimmed_text = self.text.trim_ascii_end();
        let line_break_count = memchr::memchr_iter(self.line_break, trimmed_text).count();
        InputError::new(line_break_count + 1, "the end of the input", expected)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        let remaining_text = self.text.get(self.offset..)?;
        let line_length =
            memchr::memchr(self.line_break, remaining_text).unwrap_or(remaining_text.len());
        self.offset += line_length + 1;
        self.line_number += 1;
        Some(Span::new(self.line_number, remaining_text[..line_length].trim_suffix(b"\r")))
    }
}
