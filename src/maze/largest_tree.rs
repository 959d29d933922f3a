//! A beam search for a tree of a given number of open squares in a grid.
//!
//! The search assigns each square, in row-major order, as open or wall. It extends many partial
//! solutions ([`SearchState`]) in parallel, and prunes those that create a cycle or disconnect a
//! component (see `frontier.rs`). A complete state with one connected component is a tree.
//!
//! The heuristic for a low final wall count is the number of *wall pairs*: two adjacent walls,
//! where the border counts as wall. A tree's wall count determines its pair count (see
//! [`count_tree_wall_pairs`]), and a pair is counted as soon as its second wall is assigned. In a 3
//! x 3 grid, a tree of 7 open squares has 2 pairs:
//!
//! ```text
//! . # .      pair 1: the upper wall and the border
//! . # .      pair 2: the two walls
//! . . .
//! ```
//!
//! After each square, the search retains the `beam_width` states with the fewest pairs, and breaks
//! ties randomly. It takes O(`area * beam_width * log(beam_width)`) time and O(`area * beam_width`)
//! memory.

use rand::RngExt;

use super::frontier::{Frontier, WALL_LABEL};
use crate::Rng;
use crate::grid::{Grid, Pos, Size};

/// The number of frontier hash bits in a state's rank.
const HASH_BITS: u32 = 40;

/// Returns the mask of a tree of `open_count` squares, or `None` if this attempt finds no tree.
///
/// `open_count` must be the maximum for `size`, which makes counting open squares unnecessary. Each
/// additional open square removes three pairs, so a tree with at most `max_pair_count` pairs has at
/// least `open_count` squares, and therefore exactly `open_count`.
pub(super) fn search_tree(
    size: Size,
    open_count: usize,
    beam_width: usize,
    rng: &mut Rng,
) -> Option<Grid<bool>> {
    let max_pair_count = count_tree_wall_pairs(size, open_count);
    let mut decisions: Vec<Decision> = Vec::new();
    let mut beam = vec![SearchState::INITIAL];
    let mut candidates = Vec::new();
    for position in size.positions() {
        candidates.clear();
        for state in beam.drain(..) {
            if let Some(wall_state) = state.with_wall(position, size)
                && usize::from(wall_state.wall_pair_count) <= max_pair_count
            {
                candidates.push(wall_state);
            }
            if let Some(open_state) = state.with_open(position) {
                candidates.push(open_state);
            }
        }
        for mut state in rank_candidates(&candidates, rng).take(beam_width) {
            let is_open = state.frontier.is_open(position.x);
            decisions.push(Decision { is_open, previous_index: state.last_decision_index });
            state.last_decision_index = decisions.len() as u32 - 1;
            beam.push(state);
        }
    }
    let tree_state = beam.iter().find(|state| state.component_count == 1)?;
    Some(reconstruct_grid(&decisions, tree_state.last_decision_index, size))
}

/// Returns the number of wall pairs in any tree of `open_count` squares in a grid of `size`.
///
/// Sum the four edges of every wall. A border edge is counted once, and is a pair. An interior edge
/// is counted once between a wall and an open square, and twice between two walls, which are a
/// pair. So `4 * wall_count = pair count + wall_edge_count`, where `wall_edge_count` is the number
/// of interior edges adjacent to a wall. The other interior edges are the `open_count - 1` edges of
/// the tree.
fn count_tree_wall_pairs(size: Size, open_count: usize) -> usize {
    let wall_count = size.area() - open_count;
    let interior_edge_count = (size.width - 1) * size.height + size.width * (size.height - 1);
    let wall_edge_count = interior_edge_count - (open_count - 1);
    4 * wall_count - wall_edge_count
}

/// Returns `candidates` sorted by `wall_pair_count`, with ties broken randomly. States with equal
/// `wall_pair_count` and `frontier` have the same completions, so they are deduplicated.
fn rank_candidates(candidates: &[SearchState], rng: &mut Rng) -> impl Iterator<Item = SearchState> {
    let salt = rng.random();
    let mut sort_keys: Vec<SortKey> = Vec::with_capacity(candidates.len());
    for (index, state) in candidates.iter().enumerate() {
        sort_keys.push(SortKey::new(state.compute_rank(salt), index));
    }
    // The keys are unique, so the maze for a seed does not depend on the sort algorithm.
    sort_keys.sort_unstable();
    sort_keys.dedup_by_key(|key| key.rank());
    sort_keys.into_iter().map(|key| candidates[key.index()])
}

/// A candidate's `(rank, index)` packed into one integer, which sorts twice as fast as the tuple.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u64);

impl SortKey {
    /// The exclusive upper bound of `index`. It exceeds the candidate count at the maximum beam
    /// width, and leaves 48 bits for `rank`.
    const INDEX_LIMIT: u64 = 1 << 16;

    fn new(rank: u64, index: usize) -> Self {
        Self(rank * Self::INDEX_LIMIT + index as u64)
    }

    fn rank(self) -> u64 {
        self.0 / Self::INDEX_LIMIT
    }

    fn index(self) -> usize {
        (self.0 % Self::INDEX_LIMIT) as usize
    }
}

/// The assignment of one square. Decisions form linked lists, so states share common prefixes.
#[derive(Clone, Copy)]
struct Decision {
    is_open: bool,
    /// The index of the decision for the previous square.
    previous_index: u32,
}

/// Builds the open-square mask of a complete state by backtracking from `last_decision_index`.
fn reconstruct_grid(decisions: &[Decision], last_decision_index: u32, size: Size) -> Grid<bool> {
    let mut open_flags = vec![false; size.area()];
    let mut index = last_decision_index;
    for is_open in open_flags.iter_mut().rev() {
        let decision = decisions[index as usize];
        *is_open = decision.is_open;
        index = decision.previous_index;
    }
    Grid::new(size, open_flags)
}

/// A partial solution: a row-major prefix of the squares is assigned.
#[derive(Clone, Copy)]
struct SearchState {
    frontier: Frontier,
    component_count: u8,
    wall_pair_count: u8,
    /// The index in `decisions` of the last assigned square's decision.
    last_decision_index: u32,
}

impl SearchState {
    const INITIAL: Self = Self {
        frontier: Frontier::ALL_WALLS,
        component_count: 0,
        wall_pair_count: 0,
        last_decision_index: 0,
    };

    fn with_wall(self, position: Pos, size: Size) -> Option<Self> {
        let frontier = self.frontier.with_wall(position.x)?;
        // The east and south neighbours are unassigned, unless they are on the border.
        let new_pair_count = u8::from(self.frontier.get_north_label(position.x) == WALL_LABEL)
            + u8::from(self.frontier.get_west_label(position.x) == WALL_LABEL)
            + u8::from(position.x + 1 == size.width)
            + u8::from(position.y + 1 == size.height);
        Some(Self { frontier, wall_pair_count: self.wall_pair_count + new_pair_count, ..self })
    }

    fn with_open(self, position: Pos) -> Option<Self> {
        let frontier = self.frontier.with_open(position.x)?;
        // The square adds one component, which merges with those of its north and west neighbours.
        let merged_count = u8::from(self.frontier.get_north_label(position.x) != WALL_LABEL)
            + u8::from(self.frontier.get_west_label(position.x) != WALL_LABEL);
        Some(Self { frontier, component_count: self.component_count + 1 - merged_count, ..self })
    }

    /// Returns a key that orders states by `wall_pair_count`, then by the hash of `frontier`.
    fn compute_rank(self, salt: u64) -> u64 {
        let hash = self.frontier.compute_hash(salt) >> (u64::BITS - HASH_BITS);
        (u64::from(self.wall_pair_count) << HASH_BITS) | hash
    }
}
