//! Formats a row as display cells, one per character.

use std::ops::Range;

use crate::text::{escape, split_characters};

/// The number of columns that a diff shows. With the row number, a line fits in 80 columns.
const WINDOW_COLUMN_COUNT: usize = 70;
/// The window scrolls unless this many columns follow the first difference.
const MARGIN_COLUMN_COUNT: usize = 10;

pub const VISIBLE_SPACE: &str = "·";
const ELLIPSIS: &str = "…";

/// Formats all rows of `bytes`, with trailing whitespace and control characters made visible.
pub fn format_listing(bytes: &[u8]) -> String {
    let mut text = String::new();
    for row in bytes.split_inclusive(|&byte| byte == b'\n') {
        text += &format_cells(row, 0..usize::MAX).concat();
        text += describe_line_end(row);
        text += "\n";
    }
    text
}

/// Returns the range of columns to display, which contains `column`.
pub fn select_column_window(column: usize) -> Range<usize> {
    let start = if column + MARGIN_COLUMN_COUNT < WINDOW_COLUMN_COUNT {
        0
    } else {
        column - WINDOW_COLUMN_COUNT / 2
    };
    start..start + WINDOW_COLUMN_COUNT
}

/// Returns a display cell for each character of `row` in `columns`. Trailing spaces become
/// `VISIBLE_SPACE`, and `ELLIPSIS` marks truncation.
pub fn format_cells(row: &[u8], columns: Range<usize>) -> Vec<String> {
    let row = row.trim_suffix(b"\n");
    let (content, trailing_whitespace) = row.split_at(row.trim_ascii_end().len());
    let trailing_whitespace = trailing_whitespace.chunks(1).map(|byte| match byte {
        b" " => VISIBLE_SPACE.as_bytes(),
        _ => byte,
    });
    let mut remaining_characters =
        split_characters(content).chain(trailing_whitespace).skip(columns.start);

    let mut cells = Vec::new();
    if columns.start > 0 {
        cells.push(ELLIPSIS.into());
    }
    cells.extend(remaining_characters.by_ref().take(columns.len()).map(escape));
    if remaining_characters.next().is_some() {
        cells.push(ELLIPSIS.into());
    }
    cells
}

/// Returns the display width of `cells`, in characters.
pub fn measure_width(cells: &[String]) -> usize {
    cells.iter().map(|cell| cell.chars().count()).sum()
}

/// Returns the annotation for a `row` that is empty or has no line break, and `""` otherwise.
pub fn describe_line_end(row: &[u8]) -> &'static str {
    match row {
        b"\n" => "(empty line)",
        [.., b'\n'] => "",
        _ => " (no line break)",
    }
}
