//! Parsing of a map, and validation of its optional statistics line.

use std::str::FromStr;

use super::Map;
use super::bit_plane::BitPlane;
use crate::grid::Size;
use crate::text::{self, InputError, Lines, Span, quote};

/// The size of the statement's maps. The parser also accepts other sizes.
const STATEMENT_MAP_SIZE: Size = Size::new(48, 16);
/// The first token of the statistics line.
const STATISTICS_PREFIX: &[u8] = b"MYSTERIOUS:";

impl Map {
    /// Parses `text` as case-insensitive rows of `W` and `G`, and an optional `MYSTERIOUS:` line.
    ///
    /// The rows may have uniform indentation, or a blank line after every row. Rows of width 48 may
    /// also be on a single line, separated by spaces.
    ///
    /// # Errors
    /// Returns an error if `text` is not in this format, or if the statistics do not match the map.
    pub fn parse(text: &[u8]) -> Result<Self, InputError> {
        text::parse_text(text, is_probable_row, parse_map)
    }
}

impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text.as_bytes())
    }
}

fn parse_map(mut lines: Lines) -> Result<Map, InputError> {
    let expected = "a row of W and G";
    let Some(first_line) = lines.next_non_blank() else {
        return Err(lines.create_end_of_input_error(expected));
    };
    if is_statistics(first_line) {
        let prefix = first_line.trim().take(STATISTICS_PREFIX.len());
        return Err(prefix.create_unexpected_error(expected));
    }

    let is_single_line = lines.clone().next_non_blank().is_none_or(is_statistics);
    let (ground, trailing_span) = if is_single_line {
        parse_single_line_map(first_line)?
    } else {
        parse_multiline_map(first_line, &mut lines)?
    };
    let map = Map::new(ground);

    let mut trailing_lines =
        trailing_span.into_iter().chain(lines).filter(|line| !line.is_blank()).peekable();
    if let Some(statistics) = trailing_lines.next_if(|&line| is_statistics(line)) {
        validate_statistics(statistics, &map)?;
    }
    text::expect_end(
        trailing_lines,
        "the end of the input: a blank line or the statistics line terminates the map",
    )?;
    Ok(map)
}

/// Parses one row per line, starting at `first_line`. Returns the ground plane and the first
/// non-blank line after the map, if any.
fn parse_multiline_map<'a>(
    first_line: Span<'a>,
    lines: &mut Lines<'a>,
) -> Result<(BitPlane, Option<Span<'a>>), InputError> {
    let mut ground = parse_first_row(first_line.trim())?;
    // The line number difference of the first two rows: normally 1, or 2 for double-spaced rows.
    let mut row_spacing = None;
    let mut previous_line = first_line;
    while let Some(line) = lines.next_non_blank() {
        let line_delta = line.line_number - previous_line.line_number;
        let row_spacing = *row_spacing.get_or_insert(line_delta);
        if is_statistics(line) || line_delta > row_spacing {
            return Ok((ground, Some(line)));
        }
        if line_delta < row_spacing {
            let found = "a row preceded by fewer blank lines than the second row";
            return Err(line
                .trim()
                .create_error(found, "a blank line after every row, or after none"));
        }
        // Inconsistent indentation is ambiguous: the spaces might represent squares.
        if line.get_indentation().len() != first_line.get_indentation().len() {
            let found = format!("a row indented by {}", quote(line.get_indentation()));
            let expected = format!("{}, as in the first row", quote(first_line.get_indentation()));
            return Err(line.create_error(found, expected));
        }
        append_row(&mut ground, line.trim())?;
        previous_line = line;
    }
    Ok((ground, None))
}

/// Parses a map from `line`: either a single row, or rows whose line breaks a web page replaced
/// with spaces or removed. Returns the ground plane, and the statistics if `line` contains them.
fn parse_single_line_map(line: Span) -> Result<(BitPlane, Option<Span>), InputError> {
    let line = line.trim();
    let mut tokens = line.split_words();
    let first_token = tokens.next().unwrap_or(line);
    let mut ground = parse_first_row(first_token)?;
    if ground.size().width == STATEMENT_MAP_SIZE.area() {
        let found = format!("one row of {} squares", STATEMENT_MAP_SIZE.area());
        let Size { width, height } = STATEMENT_MAP_SIZE;
        let expected = format!("{height} rows of {width}: the line breaks are missing");
        return Err(first_token.create_error(found, expected));
    }
    // At any other width a space is ambiguous: it might separate squares or represent a square.
    if ground.size().width != STATEMENT_MAP_SIZE.width {
        validate_squares(line)?;
    }

    for token in tokens {
        if is_statistics(token) {
            return Ok((ground, Some(token.extend_to_line_end())));
        }
        append_row(&mut ground, token)?;
    }
    Ok((ground, None))
}

fn parse_first_row(row: Span) -> Result<BitPlane, InputError> {
    let mut ground = BitPlane::new(Size::new(row.text.len(), 0));
    append_row(&mut ground, row)?;
    Ok(ground)
}

fn append_row(ground: &mut BitPlane, row: Span) -> Result<(), InputError> {
    validate_squares(row)?;
    let width = ground.size().width;
    if row.text.len() != width {
        let found = format!("a row of width {}", row.text.len());
        let expected = format!("{width}, as in the first row");
        return Err(row.skip(width.min(row.text.len())).create_error(found, expected));
    }
    ground.push_row(row.text.iter().map(is_ground));
    Ok(())
}

fn validate_squares(row: Span) -> Result<(), InputError> {
    // Unlike `all`, `fold` does not short-circuit, so the compiler can vectorise it.
    if row.text.iter().fold(true, |is_valid, byte| is_valid & is_square(byte)) {
        return Ok(());
    }
    let valid_length = row.text.iter().take_while(|byte| is_square(byte)).count();
    Err(row.skip(valid_length).take_characters(1).create_unexpected_error("W or G"))
}

/// Checks that the `G=`, `W=` and `ALL=` counts in `line` match `map`. Ignores other tokens.
fn validate_statistics(line: Span, map: &Map) -> Result<(), InputError> {
    let size = map.size();
    let ground_count = map.ground.count_squares();
    let water_count = map.water.count_squares();
    let total_count = size.area();

    let statistics = line.trim().skip(STATISTICS_PREFIX.len()).trim();
    let tokens: Vec<Span> = statistics.split(|byte| !byte.is_ascii_alphanumeric()).collect();
    for [key, value] in tokens.array_windows() {
        let expected_count = match key.text.to_ascii_uppercase().as_slice() {
            b"G" => ground_count,
            b"W" => water_count,
            b"ALL" => total_count,
            _ => continue,
        };
        if value.parse_number().is_some_and(|actual_count| actual_count != expected_count as u64) {
            let found = format!("statistics that do not match the map, {}", quote(statistics.text));
            let expected = format!(
                "G={ground_count} W={water_count} ALL={total_count} for a map of {size} squares"
            );
            return Err(statistics.create_error(found, expected));
        }
    }
    Ok(())
}

fn is_statistics(line: Span) -> bool {
    let prefix = line.text.trim_ascii_start().get(..STATISTICS_PREFIX.len());
    prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case(STATISTICS_PREFIX))
}

/// Returns whether at least half of the trimmed `line` is `W` or `G`. This distinguishes a row,
/// even an invalid row, from a title.
fn is_probable_row(line: Span) -> bool {
    let text = line.trim().text;
    let square_count = text.iter().filter(|byte| is_square(byte)).count();
    square_count > 0 && 2 * square_count >= text.len()
}

fn is_square(byte: &u8) -> bool {
    is_ground(byte) || is_water(byte)
}

fn is_ground(byte: &u8) -> bool {
    matches!(byte, b'G' | b'g')
}

fn is_water(byte: &u8) -> bool {
    matches!(byte, b'W' | b'w')
}
