//! A beam search for a near-maximal induced path: only consecutive squares of the path are
//! adjacent.
//!
//! Each step blocks the free neighbours of the head, because the path can't visit them later. Among
//! the paths of equal length, the search retains those with the lowest `used_count`.

use rand::RngExt;

use crate::Rng;
use crate::grid::{Grid, Pos, Size};

/// The number of paths retained at each step. This width usually yields 200 squares in 18 x 18.
const BEAM_WIDTH: usize = 96;

#[derive(Clone, Copy, PartialEq)]
enum SquareState {
    Free,
    Path,
    Blocked,
}

#[derive(Clone)]
struct PartialPath {
    squares: Grid<SquareState>,
    head: Pos,
    used_count: usize,
}

impl PartialPath {
    fn iter_free_neighbours(&self, position: Pos) -> impl Iterator<Item = Pos> {
        position
            .neighbours()
            .into_iter()
            .filter(|&neighbour| self.squares.get(neighbour) == Some(SquareState::Free))
    }

    fn extend_to(&self, next_head: Pos) -> Self {
        let mut extended_path = self.clone();
        for neighbour in self.iter_free_neighbours(self.head) {
            extended_path.squares[neighbour] = SquareState::Blocked;
            extended_path.used_count += 1;
        }
        extended_path.squares[next_head] = SquareState::Path;
        extended_path.head = next_head;
        extended_path
    }
}

/// Returns a near-maximal path that starts in the north-west corner. Takes a few milliseconds.
pub fn find_long_path(size: Size, rng: &mut Rng) -> Grid<bool> {
    let mut initial_path = PartialPath {
        squares: Grid::filled(size, SquareState::Free),
        head: Pos::new(0, 0),
        used_count: 1,
    };
    initial_path.squares[initial_path.head] = SquareState::Path;
    let mut beam = vec![initial_path];
    loop {
        let mut candidate_moves = Vec::new();
        for (path_index, path) in beam.iter().enumerate() {
            let used_count = path.used_count + path.iter_free_neighbours(path.head).count();
            for next_head in path.iter_free_neighbours(path.head) {
                let successor_count = path.iter_free_neighbours(next_head).count();
                if successor_count > 0 {
                    let tie_breaker: u32 = rng.random();
                    candidate_moves.push((
                        used_count + successor_count,
                        tie_breaker,
                        path_index,
                        next_head,
                    ));
                }
            }
        }
        if candidate_moves.is_empty() {
            break;
        }
        candidate_moves.sort_unstable();
        candidate_moves.truncate(BEAM_WIDTH);
        beam = candidate_moves
            .iter()
            .map(|&(_, _, path_index, next_head)| beam[path_index].extend_to(next_head))
            .collect();
    }

    // The loop skips moves into dead ends, so one such move can remain.
    let mut path = beam.swap_remove(0);
    let dead_end = path.iter_free_neighbours(path.head).next();
    if let Some(last_position) = dead_end {
        path = path.extend_to(last_position);
    }
    Grid::new(
        size,
        size.positions().map(|position| path.squares[position] == SquareState::Path).collect(),
    )
}
