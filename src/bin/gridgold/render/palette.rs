//! The colours of a puzzle's squares, shared by the terminal and SVG renderers.

use anstyle::{Ansi256Color, RgbColor, Style};
use anstyle_lossy::xterm_to_rgb;

/// The style of one square type. Colours are indices into the 256-colour ANSI palette, 16 or above.
pub struct SquareStyle {
    /// The byte sequences that encode this square type.
    pub symbols: &'static [&'static [u8]],
    /// The name in the SVG legend.
    pub name: &'static str,
    pub foreground: u8,
    pub background: u8,
}

pub type Palette = &'static [SquareStyle];

pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;
pub const GOLD: u8 = 220;
pub const BLUE: u8 = 33;
pub const RED: u8 = 160;

impl SquareStyle {
    pub const fn new(
        symbols: &'static [&'static [u8]],
        name: &'static str,
        foreground: u8,
        background: u8,
    ) -> Self {
        Self { symbols, name, foreground, background }
    }

    pub fn to_ansi_style(&self) -> Style {
        Ansi256Color(self.foreground).on(Ansi256Color(self.background))
    }
}

/// Formats the ANSI colour `colour_index` as `#rrggbb`.
pub fn format_hex_colour(colour_index: u8) -> String {
    let RgbColor(red, green, blue) = xterm_to_rgb(Ansi256Color(colour_index), Default::default());
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A run of consecutive squares with the same symbol.
pub struct SquareRun<'a> {
    /// The index of the run's style in the palette.
    pub style_index: usize,
    pub square_count: usize,
    pub text: &'a [u8],
}

/// Splits `line` into runs. Returns `None` if `line` is not a grid row, such as a heading.
pub fn split_into_runs(palette: Palette, mut line: &[u8]) -> Option<Vec<SquareRun<'_>>> {
    let mut runs = Vec::new();
    while !line.is_empty() {
        let (style_index, symbol) = match_leading_symbol(palette, line)?;
        let square_count = line.chunks(symbol.len()).take_while(|&chunk| chunk == symbol).count();
        let (text, remainder) = line.split_at(square_count * symbol.len());
        runs.push(SquareRun { style_index, square_count, text });
        line = remainder;
    }
    if runs.is_empty() { None } else { Some(runs) }
}

/// Returns the style index and the symbol of the first square in `line`.
fn match_leading_symbol(palette: Palette, line: &[u8]) -> Option<(usize, &'static [u8])> {
    for (index, style) in palette.iter().enumerate() {
        for &symbol in style.symbols {
            // Fast path: comparing the first byte rejects most symbols.
            if symbol[0] == line[0] && line.starts_with(symbol) {
                return Some((index, symbol));
            }
        }
    }
    None
}
