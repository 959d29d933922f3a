//! Token-by-token comparison that ignores whitespace.
//!
//! ```text
//! first difference at row 1, column 5 of the output (- expected, + found)
//!  2 - 0.25
//!      ^^^^
//!  1 + 0.5 0.3
//!          ^^^
//! ```

use crate::grid::Pos;
use crate::harness::diff::cells::{format_cells, measure_width, select_column_window};
use crate::harness::diff::{Diff, count_common_prefix, count_line_breaks, find_last_row_start};
use crate::text::split_characters;

/// The first pair of tokens that differ. An empty token represents the end of the text.
pub struct TokenDiff<'a> {
    /// The token in the expected output.
    pub expected: &'a [u8],
    /// The corresponding token in the actual output.
    pub actual: &'a [u8],
    /// The rows that contain the two tokens.
    pub diff: Diff,
}

/// A cursor over `text`. The current `token` begins at byte `offset`.
struct TokenCursor<'a> {
    text: &'a [u8],
    offset: usize,
    token: &'a [u8],
}

/// Returns the first differing tokens of `expected` and `actual`, or `None` if all tokens match.
/// Numbers match if their absolute or relative error is at most `tolerance`, unless both are
/// integers.
pub fn diff_tokens<'a>(
    expected: &'a [u8],
    actual: &'a [u8],
    tolerance: Option<f64>,
) -> Option<TokenDiff<'a>> {
    let common_prefix = &expected[..count_common_prefix(expected, actual)];
    let offset = common_prefix.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    let mut expected_cursor = TokenCursor { text: expected, offset, token: b"" };
    let mut actual_cursor = TokenCursor { text: actual, offset, token: b"" };
    loop {
        expected_cursor.advance_token();
        actual_cursor.advance_token();
        if expected_cursor.token.is_empty() && actual_cursor.token.is_empty() {
            return None;
        }
        let is_accepted =
            |tolerance| is_within_tolerance(expected_cursor.token, actual_cursor.token, tolerance);
        if expected_cursor.token != actual_cursor.token && !tolerance.is_some_and(is_accepted) {
            let diff_body = expected_cursor.format_row('-') + &actual_cursor.format_row('+');
            let diff = Diff::new(actual_cursor.compute_position(), diff_body);
            return Some(TokenDiff {
                expected: expected_cursor.token,
                actual: actual_cursor.token,
                diff,
            });
        }
    }
}

fn is_within_tolerance(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    if let Some(expected) = parse_integer(expected)
        && let Some(actual) = parse_integer(actual)
    {
        return expected == actual;
    }
    let Some((expected, actual)) = parse_finite_float(expected).zip(parse_finite_float(actual))
    else {
        return false;
    };
    let max_error = tolerance * expected.abs().max(1.0);
    // Parsing rounds decimals, which must not reject a number whose error is exactly `max_error`.
    let rounding_error = f64::EPSILON * (expected.abs() + max_error);
    (actual - expected).abs() <= max_error + rounding_error
}

/// Parses `token` as an integer of any length. Returns whether it is negative, and its digits
/// without leading zeros.
fn parse_integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let mut digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    while let [b'0', remaining_digits @ ..] = digits {
        digits = remaining_digits;
    }
    Some((token[0] == b'-' && !digits.is_empty(), digits))
}

fn parse_finite_float(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

impl TokenCursor<'_> {
    /// Advances to the next token. After the last token, `self.offset` stays at that token's end
    /// and `self.token` is empty.
    fn advance_token(&mut self) {
        self.offset += self.token.len();
        let remaining_text = self.text[self.offset..].trim_ascii_start();
        if !remaining_text.is_empty() {
            self.offset = self.text.len() - remaining_text.len();
        }
        let token_length =
            remaining_text.iter().position(u8::is_ascii_whitespace).unwrap_or(remaining_text.len());
        self.token = &remaining_text[..token_length];
    }

    fn compute_position(&self) -> Pos {
        let preceding_text = &self.text[..self.offset];
        Pos::new(
            split_characters(&preceding_text[find_last_row_start(preceding_text)..]).count(),
            count_line_breaks(preceding_text),
        )
    }

    /// Formats the row of the current token, prefixed with `sign`, with carets below the token.
    fn format_row(&self, sign: char) -> String {
        let text_from_row_start = &self.text[find_last_row_start(&self.text[..self.offset])..];
        let row = text_from_row_start.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let position = self.compute_position();
        let columns = select_column_window(position.x);
        let ellipsis_count = usize::from(columns.start > 0);
        let token_cell_index = ellipsis_count + position.x - columns.start;

        let cells = format_cells(row, columns);
        let (leading_cells, remaining_cells) = cells.split_at(token_cell_index.min(cells.len()));
        let token_cell_count = split_characters(self.token).take(remaining_cells.len()).count();
        let token_cells = &remaining_cells[..token_cell_count];
        let row_prefix = format!("{:2} {sign} ", position.y + 1);
        let indent = " ".repeat(row_prefix.len() + measure_width(leading_cells));
        format!(
            "{row_prefix}{}\n{indent}{}\n",
            cells.concat(),
            "^".repeat(measure_width(token_cells).max(1))
        )
    }
}
