//! Buffered output of the dungeon drawing.
//!
//! After the north wall, each row of cells occupies two lines. After the west wall, each cell
//! occupies two characters in each line:
//!
//! ```text
//! heads  .#      tails  ..      the cell, and its east side
//!        .#             ##      its south side, and a corner
//! ```

use std::fmt;
use std::io::{self, Write};

use super::Solution;
use crate::grid::Size;
use crate::text::{self, WRITE_BUFFER_BYTES};

const WALL: u8 = b'#';
const PASSAGE: u8 = b'.';

impl Solution {
    /// Writes the `2H + 1` lines of the drawing to `writer`.
    ///
    /// # Errors
    /// Returns any I/O error from `writer`.
    pub fn draw(&self, writer: &mut dyn Write) -> io::Result<()> {
        // Two characters per cell, plus the west wall and the line break.
        let line_length = 2 * self.size().width + 2;

        // The north wall, with the entrance.
        let mut buffer = vec![WALL; line_length];
        buffer[1] = PASSAGE;
        buffer[line_length - 1] = b'\n';

        for y in 0..self.size().height {
            let row_start = buffer.len();
            buffer.resize(row_start + 2 * line_length, WALL);
            let (upper_line, lower_line) = buffer[row_start..].split_at_mut(line_length);
            self.draw_walls(y, upper_line, lower_line);
            self.draw_letters(y, upper_line);
            if buffer.len() >= WRITE_BUFFER_BYTES {
                writer.write_all(&buffer)?;
                buffer.clear();
            }
        }
        writer.write_all(&buffer)
    }

    /// Writes `T x y` and `X x y` to `writer`, on separate lines.
    ///
    /// # Errors
    /// Returns any I/O error from `writer`.
    pub fn write_coords(&self, writer: &mut dyn Write) -> io::Result<()> {
        writeln!(writer, "T {} {}", self.treasure().x, self.treasure().y)?;
        writeln!(writer, "X {} {}", self.interception().x, self.interception().y)
    }

    /// Draws row `y` into `upper_line` and `lower_line`, after the west wall. Duplicates
    /// `has_south_passage` in `graph.rs`, in a form that the compiler vectorises.
    fn draw_walls(&self, y: usize, upper_line: &mut [u8], lower_line: &mut [u8]) {
        let Size { width, height } = self.size();
        let is_last_row = y + 1 == height;
        let (upper_pairs, _) = upper_line[1..].as_chunks_mut();
        let (lower_pairs, _) = lower_line[1..].as_chunks_mut();
        let cells = upper_pairs.iter_mut().zip(lower_pairs);
        for ((upper_pair, lower_pair), is_heads) in
            cells.zip(self.graph.coins.get_row(y).iter_tosses())
        {
            let has_south_passage = is_heads && !is_last_row;
            let east_side = if has_south_passage { WALL } else { PASSAGE };
            let south_side = if has_south_passage { PASSAGE } else { WALL };
            *upper_pair = [PASSAGE, east_side];
            *lower_pair = [south_side, WALL];
        }

        // The last column always has a south passage. In the last row, it is the barracks exit.
        for line in [upper_line, lower_line] {
            line[to_drawing_column(width - 1)..].copy_from_slice(&[PASSAGE, WALL, b'\n']);
        }
    }

    /// Draws X and T into `upper_line` if they are in row `y`. In the same cell, T overwrites X.
    fn draw_letters(&self, y: usize, upper_line: &mut [u8]) {
        for (cell, letter) in [(self.interception(), b'X'), (self.treasure(), b'T')] {
            if cell.y == y {
                upper_line[to_drawing_column(cell.x)] = letter;
            }
        }
    }
}

/// Formats the drawing like [`Solution::draw`].
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        text::write_to_formatter(f, |writer| self.draw(writer))
    }
}

/// Converts cell column `x` to a byte index in a line of the drawing.
fn to_drawing_column(x: usize) -> usize {
    2 * x + 1
}
