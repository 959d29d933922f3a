//! Formats the rows around the first difference.

use std::fmt::Write;
use std::ops::Range;

use super::align::align_sequences;
use super::cells::{
    VISIBLE_SPACE, describe_line_end, format_cells, measure_width, select_column_window,
};
use crate::grid::Pos;

/// The number of equal rows shown before and after a difference.
const CONTEXT_ROW_COUNT: usize = 2;
/// The maximum number of rows compared from each text.
const WINDOW_ROW_COUNT: usize = 40;
/// The maximum number of differing row pairs shown.
const MAX_DIFFERING_ROWS: usize = 6;

/// An expected row and the actual row aligned with it. For a missing or extra row, one side is
/// `None`.
#[derive(Clone, Copy)]
struct RowPair<'a> {
    expected: Option<Row<'a>>,
    actual: Option<Row<'a>>,
}

#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    text: &'a [u8],
}

struct Viewport {
    /// The width of the row number column, in digits.
    number_width: usize,
    columns: Range<usize>,
}

/// Formats the rows around `position`, whose row starts at byte offset `row_start` in both texts.
pub fn format_window(expected: &[u8], actual: &[u8], row_start: usize, position: Pos) -> String {
    let mut previous_line_breaks = memchr::memrchr_iter(b'\n', &expected[..row_start]);
    let window_start = previous_line_breaks
        .nth(CONTEXT_ROW_COUNT)
        .map_or(0, |line_break_index| line_break_index + 1);
    let first_row_index = position.y.saturating_sub(CONTEXT_ROW_COUNT);
    let pairs = pair_rows(
        &split_window_rows(&expected[window_start..]),
        &split_window_rows(&actual[window_start..]),
        first_row_index + 1,
    );
    let viewport = Viewport {
        number_width: (first_row_index + WINDOW_ROW_COUNT).to_string().len(),
        columns: select_column_window(position.x),
    };

    let mut text = String::new();
    let mut difference_count = 0;
    let mut is_folded = false;
    for (index, pair) in pairs.iter().enumerate() {
        if pair.is_different() {
            difference_count += 1;
        }
        let context_pairs = &pairs[index.saturating_sub(CONTEXT_ROW_COUNT)
            ..pairs.len().min(index + CONTEXT_ROW_COUNT + 1)];
        let is_shown = difference_count <= MAX_DIFFERING_ROWS
            && context_pairs.iter().any(RowPair::is_different);
        if is_shown {
            viewport.write_pair(&mut text, pair);
        } else if !is_folded {
            viewport.write_annotation(&mut text, "...");
        }
        is_folded = !is_shown;
    }
    text
}

fn split_window_rows(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').take(WINDOW_ROW_COUNT).collect()
}

/// Aligns the rows of two windows, which both start at `first_row_number`.
fn pair_rows<'a>(
    expected: &[&'a [u8]],
    actual: &[&'a [u8]],
    first_row_number: usize,
) -> Vec<RowPair<'a>> {
    let build_row = |rows: &[&'a [u8]], index: usize| Row {
        number: first_row_number + index,
        text: rows[index],
    };
    let mut pairs = Vec::new();
    for mut segment in align_sequences(expected, actual) {
        while !segment.expected.is_empty() || !segment.actual.is_empty() {
            pairs.push(RowPair {
                expected: segment.expected.next().map(|index| build_row(expected, index)),
                actual: segment.actual.next().map(|index| build_row(actual, index)),
            });
        }
    }
    // Removes trailing unpaired rows, because their counterparts may be below the window.
    let is_truncated = |pair: &mut RowPair| {
        (pair.expected.is_none() && expected.len() == WINDOW_ROW_COUNT)
            || (pair.actual.is_none() && actual.len() == WINDOW_ROW_COUNT)
    };
    while pairs.pop_if(is_truncated).is_some() {}
    pairs
}

impl RowPair<'_> {
    fn is_different(&self) -> bool {
        self.expected.map(|row| row.text) != self.actual.map(|row| row.text)
    }
}

impl Viewport {
    /// Writes `pair` to `text`: one row if both sides are equal, otherwise both rows and the
    /// carets.
    fn write_pair(&self, text: &mut String, pair: &RowPair) {
        let format_row = |row: Row| format_cells(row.text, self.columns.clone());
        match (pair.expected, pair.actual) {
            (Some(expected), Some(actual)) if pair.is_different() => {
                let mut expected_cells = format_row(expected);
                let mut actual_cells = format_row(actual);
                let carets = mark_differences(&mut expected_cells, &mut actual_cells);
                self.write_row(text, '-', expected, &expected_cells);
                self.write_row(text, '+', actual, &actual_cells);
                if !carets.is_empty() {
                    self.write_annotation(text, &carets);
                }
            }
            (Some(expected), Some(_)) => self.write_row(text, ' ', expected, &format_row(expected)),
            (Some(expected), None) => self.write_row(text, '-', expected, &format_row(expected)),
            (None, Some(actual)) => self.write_row(text, '+', actual, &format_row(actual)),
            (None, None) => {}
        }
    }

    fn write_row(&self, text: &mut String, sign: char, row: Row, cells: &[String]) {
        let number = format!("{:1$}", row.number, self.number_width);
        _ = writeln!(text, "{number} {sign} {}{}", cells.concat(), describe_line_end(row.text));
    }

    fn write_annotation(&self, text: &mut String, annotation: &str) {
        _ = writeln!(text, "{}   {annotation}", " ".repeat(self.number_width));
    }
}

/// Returns a line of carets that marks the differing cells, and replaces missing or extra spaces
/// with `VISIBLE_SPACE`.
fn mark_differences(expected: &mut [String], actual: &mut [String]) -> String {
    let mut carets = String::new();
    for segment in align_sequences(expected, actual) {
        if !segment.is_different {
            continue;
        }
        let column = measure_width(&actual[..segment.actual.start]);
        carets += &" ".repeat(column.saturating_sub(carets.len()));
        carets += &"^".repeat(measure_width(&actual[segment.actual.clone()]).max(1));

        // A substituted space is evident from the other row, but a missing or extra space is not.
        if segment.expected.len() != segment.actual.len() {
            for cell in expected[segment.expected].iter_mut().chain(&mut actual[segment.actual]) {
                if cell == " " {
                    *cell = VISIBLE_SPACE.into();
                }
            }
        }
    }
    carets
}
