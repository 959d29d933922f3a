//! The code shared by the reference implementations, which follow the statements literally and
//! share no code with the solvers. Each puzzle has its own `reference.rs`.
//!
//! Each implementation is a struct of function pointers, so that a wrong solution can override a
//! single step.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// The maximum size of the input and of the output of a case that a reference implementation
/// verifies, in KiB. The implementations take up to quadratic time.
pub const MAX_CASE_KIB: usize = 64;

/// Returns the expected output for an input that the solver accepts. The input is the result of
/// `StoredCase::decode_input`.
pub type ReferenceFn = fn(&str) -> String;

/// Zero-based coordinates `(y, x)`.
pub type Position = (i32, i32);

/// A displacement `(dy, dx)`.
pub type Offset = (i32, i32);

/// The offsets of the north, east, south and west neighbours.
pub const NEIGHBOUR_OFFSETS: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Returns the north, east, south and west neighbours of `(y, x)`.
pub fn list_neighbours((y, x): Position) -> [Position; 4] {
    NEIGHBOUR_OFFSETS.map(|(dy, dx)| (y + dy, x + dx))
}

/// Returns the positions of a `width` x `height` grid in row-major order.
pub fn list_positions(width: i32, height: i32) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (y, x)))
}

/// Parses the unsigned integers in `text`. Every non-digit character is a separator.
pub fn parse_integers(text: &str) -> Vec<u64> {
    let tokens = text.split(|c: char| !c.is_ascii_digit()).filter(|token| !token.is_empty());
    tokens.map(|token| token.parse().unwrap()).collect()
}

/// A two-dimensional array indexed by [`Position`].
pub struct Matrix<T> {
    pub(crate) rows: Vec<Vec<T>>,
}

impl<T: Clone> Matrix<T> {
    pub fn new(width: i32, height: i32, initial_value: T) -> Self {
        Self { rows: vec![vec![initial_value; width as usize]; height as usize] }
    }
}

impl<T> Index<Position> for Matrix<T> {
    type Output = T;

    fn index(&self, (y, x): Position) -> &T {
        &self.rows[y as usize][x as usize]
    }
}

impl<T> IndexMut<Position> for Matrix<T> {
    fn index_mut(&mut self, (y, x): Position) -> &mut T {
        &mut self.rows[y as usize][x as usize]
    }
}

/// The result of a breadth-first search on a grid.
pub struct SearchTree {
    /// The positions reachable from the start, in row-major order.
    pub reachable_positions: Vec<Position>,
    /// The distance from the start and the predecessor of each reachable position.
    nodes: Matrix<Option<(usize, Position)>>,
}

impl SearchTree {
    pub fn new(
        width: i32,
        height: i32,
        start: Position,
        list_successors: impl Fn(Position) -> Vec<Position>,
    ) -> Self {
        let mut nodes = Matrix::new(width, height, None);
        nodes[start] = Some((0, start));
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((position, distance)) = queue.pop_front() {
            for successor in list_successors(position) {
                if nodes[successor].is_none() {
                    nodes[successor] = Some((distance + 1, position));
                    queue.push_back((successor, distance + 1));
                }
            }
        }
        let reachable_positions =
            list_positions(width, height).filter(|&position| nodes[position].is_some()).collect();
        Self { reachable_positions, nodes }
    }

    pub fn get_distance(&self, position: Position) -> usize {
        let (distance, _) = self.nodes[position].expect("`position` must be reachable");
        distance
    }

    /// Returns the positions with the maximum distance among those that satisfy `is_candidate`,
    /// in row-major order.
    pub fn find_farthest_positions(
        &self,
        is_candidate: impl Fn(Position) -> bool,
    ) -> Vec<Position> {
        let mut candidates = self.reachable_positions.clone();
        candidates.retain(|&position| is_candidate(position));
        let max_distance = candidates.iter().map(|&position| self.get_distance(position)).max();
        candidates.retain(|&position| Some(self.get_distance(position)) == max_distance);
        candidates
    }

    /// Returns the path from the start to `target`, or an empty path if `target` is unreachable.
    pub fn find_path(&self, target: Position) -> Vec<Position> {
        let mut path = Vec::new();
        let mut position = target;
        while let Some((distance, predecessor)) = self.nodes[position] {
            path.push(position);
            if distance == 0 {
                break;
            }
            position = predecessor;
        }
        path.reverse();
        path
    }
}
