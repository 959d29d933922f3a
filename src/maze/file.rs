//! The maze file parser. The format is `N M`, then M rows of N two-character squares.
//!
//! The parser also accepts Tool-5's screen, and treats its highlighted squares as spaces.

use super::rows::Rows;
use super::square::{ROUTE_SYMBOL, SPACE_SYMBOL, SQUARE_WIDTH, TREASURE_SYMBOL};
use super::{Square, Walls};
use crate::grid::{Grid, Pos, Size};
use crate::text::{self, InputError, Lines, Span};

/// The number of two-byte squares in 128 MiB.
const MAX_SQUARE_COUNT: u64 = 1 << 26;

/// The prefixes of the header line and the footer line of Tool-5's screen.
const SCREEN_HEADER_PREFIX: &[u8] = b"N = ";
const SCREEN_FOOTER_PREFIX: &[u8] = b"LENGTH =";

/// A parsed maze file, not yet validated against the rules.
pub(super) struct MazeFile<'a> {
    pub squares: Grid<Square>,
    /// The source spans of the rows, for error locations.
    rows: Rows<'a>,
}

impl<'a> MazeFile<'a> {
    pub fn from_lines(mut lines: Lines<'a>) -> Result<Self, InputError> {
        let Some(header) = lines.next_non_blank() else {
            return Err(lines.create_end_of_input_error("the size, N M"));
        };
        let size = parse_size(header)?;
        let rows = Rows::new(lines.clone(), size);

        let mut remaining_rows = rows.clone();
        let mut squares = Vec::new();
        for y in 1..=size.height {
            let Some(row) = remaining_rows.next() else {
                return Err(lines.create_end_of_input_error(format!("row {y} of {}", size.height)));
            };
            parse_row(row, size.width, &mut squares)?;
        }

        let mut trailing_lines = remaining_rows.filter(|line| !line.is_blank()).peekable();
        trailing_lines.next_if(|line| line.trim().text.starts_with(SCREEN_FOOTER_PREFIX));
        text::expect_end(
            trailing_lines,
            format!("nothing after row {}, as the header specifies", size.height),
        )?;
        Ok(Self { squares: Grid::new(size, squares), rows })
    }

    /// Creates an error located at the square at `position`.
    pub fn create_error_at(&self, position: Pos, actual: &str, expected: &str) -> InputError {
        let row = self.get_row(position.y);
        let row_prefix = row.take_characters(SQUARE_WIDTH * position.x);
        row.skip(row_prefix.text.len()).create_error(actual, expected)
    }

    /// Returns the only element of `positions`, or an error about `item_name` if there are zero or
    /// several.
    pub fn require_unique_position(
        &self,
        mut positions: impl Iterator<Item = Pos>,
        item_name: &str,
        expected: &str,
    ) -> Result<Pos, InputError> {
        let Some(first_position) = positions.next() else {
            return Err(InputError::new(
                self.get_row(0).line_number,
                format!("no {item_name}"),
                expected,
            ));
        };
        match positions.next() {
            Some(second_position) => Err(self.create_error_at(
                second_position,
                &format!("a second {item_name}"),
                expected,
            )),
            None => Ok(first_position),
        }
    }

    fn get_row(&self, y: usize) -> Span<'a> {
        self.rows.clone().nth(y).expect("each row of `squares` has a source line")
    }
}

/// Returns whether `line` is the header of a maze file or screen, as opposed to a title.
pub(super) fn is_header(line: Span) -> bool {
    line.has_only_numbers() || is_screen_header(line)
}

fn is_screen_header(line: Span) -> bool {
    line.trim().text.starts_with(SCREEN_HEADER_PREFIX)
}

/// Parses `header`: either `N M`, or a screen's `N = 10, M = 8, DELAY TIME = 100`.
fn parse_size(header: Span) -> Result<Size, InputError> {
    if let Some(wall_token) =
        header.split_words().skip(1).find(|token| starts_with_wall(token.text))
    {
        let expected = "one row per line: the line breaks and spaces were collapsed";
        return Err(wall_token.create_error("rows on the header line", expected));
    }
    let is_screen = is_screen_header(header);
    let mut number_tokens =
        header.split_fields().filter(|token| !is_screen || token.text[0].is_ascii_digit());
    let mut parse_next_dimension = |dimension_name: &str, max_value: u64| {
        let expected = format!("{dimension_name}, from 1 to {max_value}");
        let Some(token) = number_tokens.next() else {
            return Err(header
                .skip(header.text.len())
                .create_error("the end of the line", expected));
        };
        match token.parse_number() {
            Some(dimension) if (1..=max_value).contains(&dimension) => Ok(dimension),
            _ => Err(token.create_unexpected_error(expected)),
        }
    };
    let width = parse_next_dimension("the width N", MAX_SQUARE_COUNT)?;
    let height = parse_next_dimension("the height M", MAX_SQUARE_COUNT / width)?;
    if !is_screen {
        text::expect_end(number_tokens, "nothing after N M on this line")?;
    }
    Ok(Size::new(width as usize, height as usize))
}

/// Parses `width` squares from `row` and appends them to `squares`.
fn parse_row(row: Span, width: usize, squares: &mut Vec<Square>) -> Result<(), InputError> {
    let mut remainder = row;
    for square_count in 0..width {
        if let Some((square, byte_count)) = parse_leading_square(remainder.text) {
            squares.push(square);
            remainder = remainder.skip(byte_count);
        } else if remainder.is_blank() {
            let actual = format!("a row of width {square_count}");
            return Err(remainder.create_error(actual, format!("{width}, as the header specifies")));
        } else if has_collapsed_spaces(row, remainder) {
            let expected = "two per open square: consecutive spaces were collapsed, as in HTML";
            return Err(remainder.create_error("a single space", expected));
        } else {
            let expected = "a square: '[[', '  ', 'T ' or '. '";
            return Err(remainder.take_characters(SQUARE_WIDTH).create_unexpected_error(expected));
        }
    }
    if !remainder.is_blank() {
        let expected = format!("the row to end at width {width}, as the header specifies");
        return Err(remainder
            .trim()
            .take_characters(SQUARE_WIDTH)
            .create_unexpected_error(expected));
    }
    Ok(())
}

/// Returns whether `remainder` starts with a space and `row` has no two consecutive spaces.
fn has_collapsed_spaces(row: Span, remainder: Span) -> bool {
    let has_double_space = row.trim().text.windows(SQUARE_WIDTH).any(|pair| pair == SPACE_SYMBOL);
    remainder.text.starts_with(b" ") && !has_double_space
}

fn starts_with_wall(text: &[u8]) -> bool {
    matches!(parse_leading_square(text), Some((Square::Wall, _)))
}

/// Returns the square at the start of `text`, and its length in bytes.
fn parse_leading_square(text: &[u8]) -> Option<(Square, usize)> {
    let symbols = [
        (Square::Wall, Walls::Ascii.as_bytes()),
        (Square::Space, SPACE_SYMBOL),
        (Square::Wall, Walls::Block.as_bytes()),
        (Square::Wall, Walls::Cp437.as_bytes()),
        (Square::Space, ROUTE_SYMBOL),
        (Square::Treasure, TREASURE_SYMBOL),
    ];
    for (square, symbol) in symbols {
        if text.starts_with(symbol) {
            return Some((square, symbol.len()));
        }
    }
    None
}
