//! A bit set of map squares.
//!
//! The map is partitioned into tiles of 8 x 8 squares, which are stored in row-major order. A map
//! of 20 x 12 squares has two *tile rows* of three tiles:
//!
//! ```text
//!             x: 0-7   8-15  16-23
//! y: 0-7        [ 0 ]  [ 1 ]  [ 2 ]      (17, 10) is in tile 5: byte 2, bit 1
//! y: 8-15       [ 3 ]  [ 4 ]  [ 5 ]
//! ```
//!
//! A tile row is always wider than the map, and its padding bits are always zero. It is therefore
//! safe to treat tile 3 as the east neighbour of tile 2.

use super::tile::{EMPTY_MASK, NeighbourMasks, SquareMask, TILE_SIZE};
use crate::grid::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BitPlane {
    /// The tiles, each with one byte per column from west to east.
    tiles: Vec<[u8; TILE_SIZE]>,
    tiles_per_row: usize,
    size: Size,
}

impl BitPlane {
    pub fn new(size: Size) -> Self {
        let tiles_per_row = size.width / TILE_SIZE + 1;
        let tile_row_count = size.height.div_ceil(TILE_SIZE);
        Self { tiles: vec![[0; TILE_SIZE]; tile_row_count * tiles_per_row], tiles_per_row, size }
    }

    /// Returns the size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the number of squares in the set.
    pub fn count_squares(&self) -> usize {
        self.tiles.iter().map(|&tile| SquareMask::from_le_bytes(tile).count_ones() as usize).sum()
    }

    pub fn contains(&self, position: Pos) -> bool {
        self.size.contains(position)
            && self.get_columns(position.y)[position.x] & get_row_mask(position.y) != 0
    }

    pub fn insert(&mut self, position: Pos) {
        self.get_columns_mut(position.y)[position.x] |= get_row_mask(position.y);
    }

    /// Yields the membership bit of each square in row `y`.
    pub fn iter_row(&self, y: usize) -> impl Iterator<Item = bool> {
        self.get_columns(y).iter().map(move |column| column & get_row_mask(y) != 0)
    }

    /// Appends a row to the map. `row` yields the membership bit of each new square.
    pub fn push_row(&mut self, row: impl Iterator<Item = bool>) {
        let y = self.size.height;
        self.size.height += 1;
        if y.is_multiple_of(TILE_SIZE) {
            self.tiles.resize(self.tiles.len() + self.tiles_per_row, [0; TILE_SIZE]);
        }
        for (column, is_member) in self.get_columns_mut(y).iter_mut().zip(row) {
            *column |= if is_member { get_row_mask(y) } else { 0 };
        }
    }

    /// Returns the set of map squares that are not in `self`.
    pub fn to_complement(&self) -> Self {
        let mut complement = self.clone();
        for top_y in (0..self.size.height).step_by(TILE_SIZE) {
            let rows = top_y..self.size.height.min(top_y + TILE_SIZE);
            let column_mask: u8 = rows.map(get_row_mask).sum();
            for column in complement.get_columns_mut(top_y) {
                *column ^= column_mask;
            }
        }
        complement
    }

    /// Returns the subset of `self` on the map border.
    pub fn extract_border(&self) -> Self {
        let Size { width, height } = self.size;
        let horizontal_borders = (0..width).flat_map(|x| [Pos::new(x, 0), Pos::new(x, height - 1)]);
        let vertical_borders = (0..height).flat_map(|y| [Pos::new(0, y), Pos::new(width - 1, y)]);
        let mut border = Self::new(self.size);
        for position in horizontal_borders.chain(vertical_borders) {
            if self.contains(position) {
                border.insert(position);
            }
        }
        border
    }

    /// Returns the intersection of each tile with `compute_mask(tile_index)`.
    pub fn filter_squares(&self, compute_mask: impl Fn(usize) -> SquareMask) -> Self {
        let mut filtered = Self::new(self.size);
        for tile_index in 0..self.tile_count() {
            filtered.set_tile(tile_index, self.get_tile(tile_index) & compute_mask(tile_index));
        }
        filtered
    }

    /// Returns the set difference of `self` and `other`.
    pub fn subtract_plane(mut self, other: &Self) -> Self {
        for tile_index in 0..self.tile_count() {
            self.set_tile(tile_index, self.get_tile(tile_index) & !other.get_tile(tile_index));
        }
        self
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Returns the mask of the tile at `tile_index`, or an empty mask if it is out of bounds.
    pub fn get_tile(&self, tile_index: usize) -> SquareMask {
        self.tiles.get(tile_index).map_or(EMPTY_MASK, |&tile| SquareMask::from_le_bytes(tile))
    }

    pub fn set_tile(&mut self, tile_index: usize, mask: SquareMask) {
        self.tiles[tile_index] = mask.to_le_bytes();
    }

    /// Returns the north, east, south and west neighbours of `tile_index`, possibly out of bounds.
    pub fn get_adjacent_tile_indices(&self, tile_index: usize) -> [usize; 4] {
        let stride = self.tiles_per_row;
        [
            tile_index.wrapping_sub(stride),
            tile_index + 1,
            tile_index + stride,
            tile_index.wrapping_sub(1),
        ]
    }

    /// Returns, for each square of the tile at `tile_index`, which neighbours are in `self`.
    pub fn compute_neighbours(&self, tile_index: usize) -> NeighbourMasks {
        NeighbourMasks::from_tile(self.get_tile(tile_index))
            | self.compute_external_neighbours(tile_index)
    }

    /// Returns [`Self::compute_neighbours`] restricted to the neighbours in adjacent tiles.
    pub fn compute_external_neighbours(&self, tile_index: usize) -> NeighbourMasks {
        NeighbourMasks::from_adjacent_tiles(
            self.get_adjacent_tile_indices(tile_index)
                .map(|adjacent_index| self.get_tile(adjacent_index)),
        )
    }

    /// Returns the tile row that contains row `y`, as one byte per map column.
    fn get_columns(&self, y: usize) -> &[u8] {
        let first_tile_index = y / TILE_SIZE * self.tiles_per_row;
        &self.tiles[first_tile_index..].as_flattened()[..self.size.width]
    }

    fn get_columns_mut(&mut self, y: usize) -> &mut [u8] {
        let first_tile_index = y / TILE_SIZE * self.tiles_per_row;
        &mut self.tiles[first_tile_index..].as_flattened_mut()[..self.size.width]
    }
}

/// Returns the bit mask that selects row `y` in a column byte.
fn get_row_mask(y: usize) -> u8 {
    1 << (y % TILE_SIZE)
}
