//! The square types and their two-character symbols.

use crate::grid::{Grid, Pos};

/// The type of a maze square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// A wall.
    Wall,
    /// An open square without the treasure: part of a path, or the entry.
    Space,
    /// The treasure.
    Treasure,
}

/// The encoding of a wall square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Walls {
    /// `[[`, as the statement prints it
    #[default]
    Ascii,
    /// `██` in UTF-8
    Block,
    /// Byte 219 twice, as in 1992
    Cp437,
}

impl Walls {
    /// The byte sequence of a wall for each variant, in declaration order. The parser
    /// (`parse_leading_square` in `file.rs`) accepts all of them.
    pub const SPELLINGS: [&[u8]; 3] = [b"[[", "██".as_bytes(), b"\xdb\xdb"];

    pub(super) fn as_bytes(self) -> &'static [u8] {
        Self::SPELLINGS[self as usize]
    }
}

/// The number of characters per square.
pub(super) const SQUARE_WIDTH: usize = 2;

pub(super) const SPACE_SYMBOL: &[u8] = b"  ";
pub(super) const TREASURE_SYMBOL: &[u8] = b"T ";
/// The symbol of a highlighted route square on Tool-5's screen.
pub(super) const ROUTE_SYMBOL: &[u8] = b". ";

/// Returns whether `position` is within `squares` and is not a wall.
pub(super) fn is_open(squares: &Grid<Square>, position: Pos) -> bool {
    squares.get(position).is_some_and(|square| square != Square::Wall)
}

/// Returns the positions of the spaces in the top row. A valid maze has exactly one.
pub(super) fn find_entries(squares: &Grid<Square>) -> impl Iterator<Item = Pos> {
    let top_row = (0..squares.size().width).map(|x| Pos::new(x, 0));
    top_row.filter(|&position| squares.get(position) == Some(Square::Space))
}
