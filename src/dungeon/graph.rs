//! The dungeon as an implicit graph: each cell's successor is computed on demand from its coin.

use std::iter::successors;
use std::ops::Range;

use super::Dungeon;
use super::coins::{CoinRow, CoinTable};
use crate::grid::{Pos, Size};

/// The cell adjacent to the entrance.
pub(super) const ENTRANCE: Pos = Pos::new(0, 0);

/// The passages of a dungeon. A cell with heads has an east wall and a south passage. A cell with
/// tails has a south wall and an east passage.
#[derive(Clone, Debug)]
pub(super) struct DungeonGraph {
    pub size: Size,
    pub coins: CoinTable,
}

impl DungeonGraph {
    pub fn new(dungeon: &Dungeon) -> Self {
        Self { size: dungeon.size(), coins: CoinTable::new(dungeon) }
    }

    /// Returns the cell adjacent to the barracks.
    pub fn get_barracks_cell(&self) -> Pos {
        Pos::new(self.size.width - 1, self.size.height - 1)
    }

    /// Returns the cells on the path from `start` to the barracks.
    pub fn trace_path_from(&self, start: Pos) -> impl Iterator<Item = Pos> {
        successors(Some(start), |&cell| self.get_successor(cell))
    }

    /// Returns the next cell on the path from `cell` to the barracks, or `None` at the barracks.
    pub fn get_successor(&self, cell: Pos) -> Option<Pos> {
        if cell == self.get_barracks_cell() {
            None
        } else if self.has_south_passage(cell, self.coins.get_row(cell.y)) {
            Some(cell.south())
        } else {
            Some(cell.east())
        }
    }

    /// Returns the maximum `x` in `columns` for which cell `(x, y)` has a south passage.
    #[inline(always)] // The inner loop of the search: call overhead would double the run time.
    pub fn find_last_south_passage(&self, columns: Range<usize>, y: usize) -> Option<usize> {
        let coins = self.coins.get_row(y);
        columns.rev().find(|&x| self.has_south_passage(Pos::new(x, y), coins))
    }

    /// Returns whether `cell` has a south passage. In the last column and the last row, passages
    /// point toward the barracks regardless of `coins`.
    ///
    /// `draw_walls` in `drawing.rs` duplicates this logic for an entire row. Keep the two in sync.
    fn has_south_passage(&self, cell: Pos, coins: CoinRow) -> bool {
        let barracks = self.get_barracks_cell();
        if cell.x == barracks.x {
            true
        } else if cell.y == barracks.y {
            false
        } else {
            coins.is_heads(cell.x)
        }
    }
}
