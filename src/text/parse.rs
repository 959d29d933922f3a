//! Preprocessing shared by all parsers, for inputs that were pasted from a web page.

use std::borrow::Cow;

use memchr::memmem;

use super::{InputError, Lines, Span, quote};

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// Replaces each no-break space in `text` with a space, then parses the result with `parse_lines`.
///
/// A title line before the data gets a specific error. `is_data_line` is the heuristic that
/// distinguishes a data line from a title.
pub(crate) fn parse_text<T>(
    text: &[u8],
    is_data_line: fn(Span) -> bool,
    parse_lines: fn(Lines) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let text = replace_no_break_spaces(text);
    let lines = Lines::new(&text);
    let error = match parse_lines(lines.clone()) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };

    // Report a title only if the input parses without the lines before the data.
    if let Some(title) = lines.clone().next_non_blank()
        && !is_data_line(title)
        && parse_lines(lines.skip_lines_until(is_data_line)).is_ok()
    {
        let title = title.trim();
        let found = format!("a title, {}", quote(title.text));
        return Err(title.create_error(found, "no text before the input data"));
    }
    Err(error)
}

fn replace_no_break_spaces(text: &[u8]) -> Cow<'_, [u8]> {
    let mut normalized = Vec::new();
    let mut copied_length = 0;
    for match_offset in memmem::find_iter(text, NO_BREAK_SPACE) {
        normalized.extend_from_slice(&text[copied_length..match_offset]);
        normalized.push(b' ');
        copied_length = match_offset + NO_BREAK_SPACE.len();
    }
    if normalized.is_empty() {
        return Cow::Borrowed(text);
    }
    normalized.extend_from_slice(&text[copied_length..]);
    Cow::Owned(normalized)
}
