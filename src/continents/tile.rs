//! A bitboard of 64 squares, on which a rule is evaluated with bitwise operations.
//!
//! A tile is 8 x 8 squares. Byte `x` of the `u64` is column `x`, and bit `y` of that byte is row
//! `y`. A shift by one bit therefore moves every square by one row, and a shift by eight bits by
//! one column. An example with 3 x 3 tiles, where the adjacent tiles are empty:
//!
//! ```text
//! a set     has a neighbour in that set to the        neighbour count
//!           north     east      south     west        >= 1          == 2
//! . # .     . . .     # . .     # . .     . . #       # . #         # . .
//! # . .     . # .     . . .     . . .     . # .       . # .         . # .
//! . . .     # . .     . . .     . . .     . . .       # . .         . . .
//! ```

use std::ops::{BitOr, Not};

/// A subset of the 64 squares of a tile. `&`, `|` and `!` are intersection, union and complement.
pub(super) type SquareMask = u64;

/// The width and height of a tile, in squares.
pub(super) const TILE_SIZE: usize = 8;

pub(super) const EMPTY_MASK: SquareMask = 0;
pub(super) const FULL_MASK: SquareMask = !EMPTY_MASK;
const NORTH_ROW_MASK: SquareMask = 0x0101_0101_0101_0101;
const SOUTH_ROW_MASK: SquareMask = NORTH_ROW_MASK << (TILE_SIZE - 1);

/// The bit offset between adjacent columns.
const COLUMN_SHIFT: usize = TILE_SIZE;
/// The bit offset of the east column from the west column.
const LAST_COLUMN_SHIFT: usize = (TILE_SIZE - 1) * COLUMN_SHIFT;

/// For each square of a tile, which of its four neighbours are in a given set.
#[derive(Clone, Copy)]
pub(super) struct NeighbourMasks {
    /// The squares whose north neighbour is in the set. The other fields are analogous.
    north: SquareMask,
    east: SquareMask,
    south: SquareMask,
    west: SquareMask,
}

impl NeighbourMasks {
    /// Computes the neighbours inside the tile, where `mask` is the tile's part of the set.
    pub fn from_tile(mask: SquareMask) -> Self {
        Self {
            north: (mask & !SOUTH_ROW_MASK) << 1,
            east: mask >> COLUMN_SHIFT,
            south: (mask & !NORTH_ROW_MASK) >> 1,
            west: mask << COLUMN_SHIFT,
        }
    }

    /// Computes the neighbours in the adjacent tiles `north`, `east`, `south` and `west`.
    pub fn from_adjacent_tiles([north, east, south, west]: [SquareMask; 4]) -> Self {
        Self {
            north: (north & SOUTH_ROW_MASK) >> (TILE_SIZE - 1),
            east: east << LAST_COLUMN_SHIFT,
            south: (south & NORTH_ROW_MASK) << (TILE_SIZE - 1),
            west: west >> LAST_COLUMN_SHIFT,
        }
    }

    /// Returns the squares that have at least `count` neighbours in the set.
    pub fn match_min_count(self, count: usize) -> SquareMask {
        let Self { north, east, south, west } = self;
        match count {
            0 => FULL_MASK,
            1 => north | east | south | west,
            2 => (north & south) | (east & west) | ((north | south) & (east | west)),
            3 => (north & south & (east | west)) | (east & west & (north | south)),
            4 => north & east & south & west,
            _ => EMPTY_MASK,
        }
    }

    pub fn match_max_count(self, count: usize) -> SquareMask {
        !self.match_min_count(count + 1)
    }

    pub fn match_exact_count(self, count: usize) -> SquareMask {
        self.match_min_count(count) & self.match_max_count(count)
    }
}

/// Returns the squares adjacent to `mask` in each of the north, east, south and west tiles.
pub(super) fn compute_adjacent_masks(mask: SquareMask) -> [SquareMask; 4] {
    // The directions are reversed: this tile is the south neighbour of the north tile.
    let neighbours = NeighbourMasks::from_adjacent_tiles([mask; 4]);
    [neighbours.south, neighbours.west, neighbours.north, neighbours.east]
}

/// Returns the neighbours in the union of the two sets.
impl BitOr for NeighbourMasks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            north: self.north | other.north,
            east: self.east | other.east,
            south: self.south | other.south,
            west: self.west | other.west,
        }
    }
}

/// Returns the neighbours that are not in the set, including those outside the map.
impl Not for NeighbourMasks {
    type Output = Self;

    fn not(self) -> Self {
        Self { north: !self.north, east: !self.east, south: !self.south, west: !self.west }
    }
}
