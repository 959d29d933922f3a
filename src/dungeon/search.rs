//! The search for the treasure, whose state is a single row span.
//!
//! The *main path* runs from the entrance to the barracks. The path from any other cell to the
//! barracks joins the main path at a *junction*. The cells with the same junction form a *branch*.
//!
//! ```text
//! > v > > v       * * a a a       * is the main path
//! v > v > v       b * * a a
//! > v > v v       b b * * a       branch a has junction (4, 3)
//! > > > > .       b b b * *       branch b has junction (3, 3)
//! ```
//!
//! The search relies on three properties:
//!
//! 1. Every move toward the barracks increments the coordinate *sum* `x + y`. The distance from the
//!    entrance to a junction is `sum(junction)`, and from there to a cell of its branch is
//!    `sum(junction) - sum(cell)`. The cell's distance is thus `2 * sum(junction) - sum(cell)`.
//! 2. Paths never cross, so a branch occupies one contiguous *span* per row. A span and the coins
//!    of the row above determine the next span, so traversing a branch needs no stored maze.
//! 3. The treasure is at the west end of the top span of some branch. There are two cases:
//!    - North-east of the main path, a cell's north neighbour has the same or a later junction, and
//!      so a greater distance. The treasure is then in row 0, where the west end of a span has the
//!      maximum distance.
//!    - South-west of the main path, the same is true of the west neighbour. The treasure is then
//!      the northmost cell of its branch in column 0. The branch has no span above that cell: such
//!      a span would enclose the cell's north neighbour, which would then be in the branch too.
//!
//! In the example, branch a ends at (2, 0), at distance `2 * 7 - 2 = 12` from the entrance. Branch
//! b ends at (0, 1), at distance `2 * 6 - 1 = 11`. So T is (2, 0), and X is its junction, (4, 3).

use super::graph::{DungeonGraph, ENTRANCE};
use crate::grid::Pos;

/// The cell at maximum distance from the entrance.
#[derive(Clone, Copy, Debug)]
pub(super) struct FarthestCell {
    /// The cell's position. A tie resolves to the first cell in row-major order.
    pub cell: Pos,
    /// The position at which the path from `cell` joins the main path.
    pub junction: Pos,
    pub is_tied: bool,
}

impl FarthestCell {
    pub fn from_graph(graph: &DungeonGraph) -> Self {
        // The barracks cell ends the main path, so only a branch cell can have a greater distance.
        // It is a valid treasure cell: the statement excludes only the gaps in the outer wall.
        let barracks = graph.get_barracks_cell();
        let mut farthest = Self { cell: barracks, junction: barracks, is_tied: false };

        let main_path: Vec<Pos> = graph.trace_path_from(ENTRANCE).collect();
        for &[predecessor, junction] in main_path.array_windows().rev() {
            // The distance if the branch reached (0, 0): an upper bound for this branch and for
            // every branch with an earlier junction.
            let distance_upper_bound = compute_distance(ENTRANCE, junction);
            if distance_upper_bound < farthest.get_distance() {
                break;
            }
            if let Some(cell) = find_branch_end(graph, predecessor, junction) {
                farthest.update_maximum(cell, junction);
            }
        }
        farthest
    }

    /// Returns the distance from the entrance to `self.cell`.
    pub fn get_distance(self) -> usize {
        compute_distance(self.cell, self.junction)
    }

    fn update_maximum(&mut self, cell: Pos, junction: Pos) {
        let distance = compute_distance(cell, junction);
        if distance > self.get_distance() {
            *self = Self { cell, junction, is_tied: false };
        } else if distance == self.get_distance() {
            self.is_tied = true;
            if cell < self.cell {
                self.cell = cell;
                self.junction = junction;
            }
        }
    }
}

/// Returns the distance from the entrance to `cell`, whose path joins the main path at `junction`.
pub(super) fn compute_distance(cell: Pos, junction: Pos) -> usize {
    let main_path_distance = junction.x + junction.y;
    let branch_distance = (junction.x - cell.x) + (junction.y - cell.y);
    main_path_distance + branch_distance
}

/// Returns the west end of the top span of the branch at `junction`, or `None` if no branch joins
/// there. `predecessor` is the cell before `junction` on the main path.
fn find_branch_end(graph: &DungeonGraph, predecessor: Pos, junction: Pos) -> Option<Pos> {
    // Only the north and west neighbours can precede `junction`, and one is on the main path.
    let branch_root =
        if predecessor == junction.north() { junction.west() } else { junction.north() };
    if !graph.size.contains(branch_root) || graph.get_successor(branch_root) != Some(junction) {
        return None;
    }
    let mut span = RowSpan::new(graph, branch_root.y, branch_root.x, branch_root.x);
    while let Some(span_above) = span.find_span_above(graph) {
        span = span_above;
    }
    Some(Pos::new(span.min_x, span.y))
}

/// The cells of a branch in row `y`: columns `min_x..=max_x`.
#[derive(Clone, Copy)]
struct RowSpan {
    y: usize,
    min_x: usize,
    max_x: usize,
}

impl RowSpan {
    /// Creates the span `min_x..=max_x` in row `y`, extended west over the cells whose east
    /// passages connect to it.
    #[inline(always)] // Part of the inner loop, like `find_last_south_passage`.
    fn new(graph: &DungeonGraph, y: usize, min_x: usize, max_x: usize) -> Self {
        let min_x = match graph.find_last_south_passage(0..min_x, y) {
            Some(excluded_x) => excluded_x + 1,
            None => 0,
        };
        Self { y, min_x, max_x }
    }

    /// Returns the span in row `y - 1`, which ends at the last south passage into `self`.
    fn find_span_above(self, graph: &DungeonGraph) -> Option<Self> {
        let y = self.y.checked_sub(1)?;
        let max_x = graph.find_last_south_passage(self.min_x..self.max_x + 1, y)?;
        Some(Self::new(graph, y, self.min_x, max_x))
    }
}
