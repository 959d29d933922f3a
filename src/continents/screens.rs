//! Output of the two screens. Each consists of a map and a statistics line.

use std::fmt;
use std::io::{self, Write};

use super::bit_plane::BitPlane;
use super::{Explored, Label, Map};
use crate::grid::Size;
use crate::text::{self, WRITE_BUFFER_BYTES};

impl Map {
    /// Writes the first screen to `writer`: the map and the `MYSTERIOUS:` line.
    ///
    /// # Errors
    /// Returns any I/O error from `writer`.
    pub fn write_screen(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.to_layered_screen().write_text(writer)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_screen(&self) -> MapScreen {
        self.to_layered_screen().to_lines()
    }

    fn to_layered_screen(&self) -> LayeredScreen<'_> {
        let layers = vec![(b'G', &self.ground), (b'W', &self.water)];
        LayeredScreen { title: "MYSTERIOUS", size: self.size(), layers }
    }
}

/// Formats the first screen like [`Map::write_screen`].
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        text::write_to_formatter(f, |writer| self.write_screen(writer))
    }
}

impl Explored {
    /// Writes the second screen to `writer`: the map and the `EXPLORED:` line. This is also the
    /// content of `411-MAP.OU`.
    ///
    /// # Errors
    /// Returns any I/O error from `writer`.
    pub fn write_screen(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.to_layered_screen().write_text(writer)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_screen(&self) -> MapScreen {
        self.to_layered_screen().to_lines()
    }

    fn to_layered_screen(&self) -> LayeredScreen<'_> {
        let layers = Label::ALL.map(|label| (label.letter(), self.get_plane(label))).into();
        LayeredScreen { title: "EXPLORED", size: self.size(), layers }
    }
}

/// Formats the second screen like [`Explored::write_screen`].
impl fmt::Display for Explored {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        text::write_to_formatter(f, |writer| self.write_screen(writer))
    }
}

/// The lines of a screen, without line breaks.
#[cfg(feature = "cli")]
pub(crate) struct MapScreen {
    pub rows: Vec<String>,
    pub statistics: String,
}

/// A screen whose map is stored as one set of squares per letter.
struct LayeredScreen<'a> {
    /// The first word of the statistics line.
    title: &'static str,
    size: Size,
    /// Each letter and its squares. Each square is in exactly one layer.
    layers: Vec<(u8, &'a BitPlane)>,
}

impl LayeredScreen<'_> {
    fn write_text(&self, writer: &mut dyn Write) -> io::Result<()> {
        let mut buffer = Vec::new();
        for y in 0..self.size.height {
            self.append_row(&mut buffer, y);
            buffer.push(b'\n');
            if buffer.len() >= WRITE_BUFFER_BYTES {
                writer.write_all(&buffer)?;
                buffer.clear();
            }
        }
        writer.write_all(&buffer)?;
        writeln!(writer, "{}", self.format_statistics())
    }

    #[cfg(feature = "cli")]
    fn to_lines(&self) -> MapScreen {
        let format_row = |y| {
            let mut row = Vec::new();
            self.append_row(&mut row, y);
            String::from_utf8_lossy_owned(row)
        };
        let rows = (0..self.size.height).map(format_row).collect();
        MapScreen { rows, statistics: self.format_statistics() }
    }

    fn append_row(&self, buffer: &mut Vec<u8>, y: usize) {
        // The row is filled with the letter of `layers[0]`, which the other layers then overwrite.
        let (default_letter, _) = self.layers[0];
        let row_start = buffer.len();
        buffer.resize(row_start + self.size.width, default_letter);
        for &(letter, plane) in &self.layers[1..] {
            for (byte, is_in_layer) in buffer[row_start..].iter_mut().zip(plane.iter_row(y)) {
                // An unconditional store lets the compiler vectorise this loop.
                *byte = if is_in_layer { letter } else { *byte };
            }
        }
    }

    fn format_statistics(&self) -> String {
        let mut line = format!("{}:", self.title);
        for &(letter, plane) in &self.layers {
            line += &format!(" {}={}", char::from(letter), plane.count_squares());
        }
        line + &format!(" ALL={}", self.size.area())
    }
}
