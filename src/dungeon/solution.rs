//! A solved dungeon and its query methods.

use super::Dungeon;
use super::graph::{DungeonGraph, ENTRANCE};
use super::search::{FarthestCell, compute_distance};
use crate::grid::{Pos, Size};

/// A dungeon with the positions of T and X. `Display` formats the drawing.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) graph: DungeonGraph,
    farthest: FarthestCell,
}

impl Dungeon {
    /// Computes the coin tables and the positions of T and X.
    pub fn solve(&self) -> Solution {
        let graph = DungeonGraph::new(self);
        let farthest = FarthestCell::from_graph(&graph);
        Solution { graph, farthest }
    }
}

impl Solution {
    /// Returns the size in cells.
    pub fn size(&self) -> Size {
        self.graph.size
    }

    /// Returns the position of T. A tie resolves to the first cell in row-major order.
    pub fn treasure(&self) -> Pos {
        self.farthest.cell
    }

    /// Returns the position of X, which may equal [`Self::treasure`].
    pub fn interception(&self) -> Pos {
        self.farthest.junction
    }

    /// Returns the distance from the entrance to the treasure.
    pub fn steps(&self) -> usize {
        self.farthest.get_distance()
    }

    /// Returns whether several cells have the maximum distance. The statement guarantees no ties.
    pub fn is_tied(&self) -> bool {
        self.farthest.is_tied
    }

    /// Returns the cells on the path from the entrance to the treasure.
    pub fn adventurers_way(&self) -> Vec<Pos> {
        let is_before_interception = |cell: &Pos| *cell != self.interception();
        let mut path: Vec<Pos> =
            self.way_from(ENTRANCE).take_while(is_before_interception).collect();
        let branch_path: Vec<Pos> =
            self.way_from(self.treasure()).take_while(is_before_interception).collect();
        path.push(self.interception());
        path.extend(branch_path.into_iter().rev());
        path
    }

    /// Returns the cells on the path from X to the barracks.
    pub fn monsters_way(&self) -> Vec<Pos> {
        self.way_from(self.interception()).collect()
    }

    /// Returns the cells on the path from `start` to the barracks.
    ///
    /// # Panics
    ///
    /// Panics if `start` is out of bounds.
    pub fn way_from(&self, start: Pos) -> impl Iterator<Item = Pos> {
        self.size().assert_contains(start);
        self.graph.trace_path_from(start)
    }

    /// Returns the distance from the entrance to `cell`. Takes time linear in `W + H`.
    ///
    /// # Panics
    ///
    /// Panics if `cell` is out of bounds.
    pub fn steps_to(&self, cell: Pos) -> usize {
        // Each move increments `x + y`, so that sum is a cell's index in `main_path`.
        let main_path: Vec<Pos> = self.way_from(ENTRANCE).collect();
        let junction =
            self.way_from(cell).find(|position| main_path[position.x + position.y] == *position);
        compute_distance(
            cell,
            junction.expect("`main_path` and the path from `cell` both end at the barracks"),
        )
    }

    /// Returns the value of the statement's formula for `cell`. An odd value is heads.
    ///
    /// # Panics
    ///
    /// Panics if `cell` is out of bounds.
    pub fn coin(&self, cell: Pos) -> u32 {
        self.size().assert_contains(cell);
        self.graph.coins.get_row(cell.y).get_value(cell.x)
    }
}
