//! Maze output: the file, the screen with the route, and the animation frames.

use std::fmt;
use std::io::{self, Write};

use super::square::{ROUTE_SYMBOL, SPACE_SYMBOL, TREASURE_SYMBOL};
use super::{DEFAULT_DELAY, Maze, Square, Walls};
use crate::grid::{Grid, Pos, Size};
use crate::text::{self, written};

impl Maze {
    /// Writes Tool-4's maze file to `writer`, in the encoding `walls`.
    ///
    /// # Errors
    /// If writing to `writer` fails.
    pub fn write_file(&self, writer: &mut dyn Write, walls: Walls) -> io::Result<()> {
        write_file(writer, &self.squares, walls)
    }

    /// Writes Tool-5's screen to `writer`, with `delay_ms` in the header and the route highlighted.
    ///
    /// # Errors
    /// If writing to `writer` fails.
    pub fn write_screen(
        &self,
        writer: &mut dyn Write,
        walls: Walls,
        delay_ms: u32,
    ) -> io::Result<()> {
        let Size { width, height } = self.size();
        writeln!(writer, "N = {width}, M = {height}, DELAY TIME = {delay_ms}")?;
        write_rows(writer, &self.squares, walls, self.route())?;
        writeln!(writer, "LENGTH = {}", self.route().len())
    }

    /// Returns the animation frames, each in the maze file format. Each frame opens one more
    /// square, in order of distance from the entry.
    pub fn frames(&self, walls: Walls) -> impl Iterator<Item = Vec<u8>> {
        let path_lengths = self.path_lengths();
        let mut reachable_positions: Vec<Pos> =
            self.size().positions().filter(|&position| path_lengths[position] > 0).collect();
        reachable_positions.sort_by_key(|&position| path_lengths[position]);
        let mut frame_squares = Grid::filled(self.size(), Square::Wall);
        reachable_positions.into_iter().map(move |position| {
            frame_squares[position] = self.squares[position];
            written(|writer| write_file(writer, &frame_squares, walls))
        })
    }
}

/// Formats Tool-5's screen with [`Walls::Ascii`] and [`DEFAULT_DELAY`].
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        text::write_to_formatter(f, |writer| self.write_screen(writer, Walls::Ascii, DEFAULT_DELAY))
    }
}

fn write_file(writer: &mut dyn Write, squares: &Grid<Square>, walls: Walls) -> io::Result<()> {
    let Size { width, height } = squares.size();
    writeln!(writer, "{width} {height}")?;
    write_rows(writer, squares, walls, &[])
}

/// Writes `squares`, and highlights the spaces that are on `route`.
fn write_rows(
    writer: &mut dyn Write,
    squares: &Grid<Square>,
    walls: Walls,
    route: &[Pos],
) -> io::Result<()> {
    let mut route_mask = Grid::filled(squares.size(), false);
    for &position in route {
        route_mask[position] = true;
    }

    let mut line = Vec::new();
    for (row, row_mask) in squares.rows().zip(route_mask.rows()) {
        line.clear();
        for (square, &is_on_route) in row.iter().zip(row_mask) {
            let symbol = match square {
                Square::Wall => walls.as_bytes(),
                Square::Space if is_on_route => ROUTE_SYMBOL,
                Square::Space => SPACE_SYMBOL,
                Square::Treasure => TREASURE_SYMBOL,
            };
            // Fast path: most symbols are two bytes, and a fixed-length copy avoids a `memcpy`
            // call.
            match *symbol {
                [first_byte, second_byte] => line.extend([first_byte, second_byte]),
                _ => line.extend_from_slice(symbol),
            }
        }
        line.push(b'\n');
        writer.write_all(&line)?;
    }
    Ok(())
}
