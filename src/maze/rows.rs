//! An iterator over the maze rows in the lines of a file.

use super::square::SQUARE_WIDTH;
use crate::grid::Size;
use crate::text::{Lines, Span, split_characters};

/// The lines after the header, with indentation stripped and blank separator lines skipped.
///
/// Spaces also encode open squares, so the width in the header determines which spaces to strip.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    lines: Lines<'a>,
    /// The number of characters per row.
    row_length: usize,
    /// The number of indentation bytes before each row.
    indentation: usize,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>, size: Size) -> Self {
        let row_length = SQUARE_WIDTH * size.width;
        let non_blank_lines = lines.clone().filter(|line| !line.is_blank()).take(size.height);
        // Leading whitespace common to all rows is indentation only if some row exceeds
        // `row_length`. Otherwise it encodes an open west border.
        let common_indentation =
            non_blank_lines.clone().map(|line| line.get_indentation().len()).min().unwrap_or(0);
        let is_too_long =
            |line: Span| split_characters(line.text.trim_ascii_end()).count() > row_length;
        let is_indented = common_indentation > 0 && non_blank_lines.clone().any(is_too_long);
        Self { lines, row_length, indentation: if is_indented { common_indentation } else { 0 } }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        // A blank line of at least `indented_row_length` bytes is a row of open squares.
        let indented_row_length = self.indentation + self.row_length;
        let line =
            self.lines.find(|line| !line.is_blank() || line.text.len() >= indented_row_length)?;
        Some(line.skip(self.indentation.min(line.get_indentation().len())))
    }
}
