//! Breadth-first search from the entry.

use std::collections::VecDeque;

use super::Square;
use super::square::is_open;
use crate::grid::{Grid, Pos};

/// The sentinel path length of an unreachable square.
const UNREACHABLE: u32 = 0;

pub(super) struct BreadthFirstSearch {
    /// The shortest path length to each square. It includes both ends, so the entry has length 1.
    pub path_lengths: Grid<u32>,
    /// The maximum value in `path_lengths`.
    pub max_path_length: u32,
}

impl BreadthFirstSearch {
    pub fn new(squares: &Grid<Square>, entry: Pos) -> Self {
        let mut path_lengths = Grid::filled(squares.size(), UNREACHABLE);
        path_lengths[entry] = 1;
        let mut max_path_length = 1;
        let mut queue = VecDeque::from([entry]);
        while let Some(position) = queue.pop_front() {
            // Squares are dequeued in non-decreasing path length, so this is the maximum so far.
            max_path_length = path_lengths[position];
            for neighbour in position.neighbours() {
                if is_open(squares, neighbour) && path_lengths[neighbour] == UNREACHABLE {
                    path_lengths[neighbour] = max_path_length + 1;
                    queue.push_back(neighbour);
                }
            }
        }
        Self { path_lengths, max_path_length }
    }

    pub fn is_reachable(&self, position: Pos) -> bool {
        self.path_lengths.get(position).is_some_and(|path_length| path_length != UNREACHABLE)
    }

    /// Returns the positions whose path length is `max_path_length`, in row-major order.
    pub fn find_farthest_squares(&self) -> impl Iterator<Item = Pos> {
        self.path_lengths.find(self.max_path_length)
    }

    /// Returns the neighbours that precede `position` on a shortest path. Two or more predecessors
    /// imply a cycle.
    pub fn find_predecessors(&self, position: Pos) -> impl Iterator<Item = Pos> {
        let path_length = self.path_lengths[position];
        let neighbours = position.neighbours().into_iter();
        neighbours.filter(move |&neighbour| {
            self.is_reachable(neighbour) && self.path_lengths[neighbour] + 1 == path_length
        })
    }

    /// Returns a shortest path from the entry to `target`, which must be reachable.
    pub fn build_path_to(&self, target: Pos) -> Vec<Pos> {
        let mut path = vec![target];
        let mut position = target;
        while let Some(predecessor) = self.find_predecessors(position).next() {
            path.push(predecessor);
            position = predecessor;
        }
        path.reverse();
        path
    }
}
