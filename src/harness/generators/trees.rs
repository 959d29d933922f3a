//! Random trees of squares: the paths of a maze, and the water and ground corridors of a map.
//!
//! A square is added only if it is adjacent to exactly one square of the tree, so no cycle forms.
//!
//! ```text
//! serpentine  branching  caterpillar
//! #.###.#     ###.###    .#.#.#.
//! #.#.#.#     #.###.#    #######
//! ###.###     #.#.#..    #.#.#.#
//! ```

use rand::RngExt;

use crate::Rng;
use crate::grid::{Grid, Pos, Size};

/// The order in which [`grow_tree`] adds squares.
#[derive(Clone, Copy, Debug)]
pub enum GrowthStrategy {
    /// A single path that prefers the lowest x, and so fills the grid column by column.
    Columns,
    /// A single path that prefers the lowest y, and so fills the grid row by row.
    Rows,
    /// A single path that prefers the lowest x + y, and so fills the grid diagonal by diagonal.
    Diagonals,
    /// `Branching(n)` extends a random frontier square with probability n/16, else the newest
    /// square.
    Branching(u32),
    /// Extends the oldest frontier square first, so that all branches have similar depth.
    BreadthFirst,
}

impl GrowthStrategy {
    /// Returns a random strategy that produces a single long path from the north-west corner.
    pub fn sample_serpentine(rng: &mut Rng) -> Self {
        choose_element(&[Self::Columns, Self::Rows, Self::Diagonals], rng)
    }

    /// Returns `Branching` with a random probability, from 0 (long paths) to 1 (many short
    /// branches).
    pub fn sample_branching(rng: &mut Rng) -> Self {
        Self::Branching(choose_element(&[0, 1, 4, 9, 16], rng))
    }

    /// Returns the index of the frontier square to extend. Index 0 is the oldest square.
    fn select_frontier_index(self, frontier_length: usize, rng: &mut Rng) -> usize {
        match self {
            Self::BreadthFirst => 0,
            Self::Branching(numerator) if rng.random_ratio(numerator, 16) => {
                rng.random_range(0..frontier_length)
            }
            _ => frontier_length - 1,
        }
    }

    /// Returns the rank of `position`. The candidate with the lowest rank is added to the tree.
    fn compute_rank(self, position: Pos) -> usize {
        match self {
            Self::Columns => position.x,
            Self::Rows => position.y,
            Self::Diagonals => position.x + position.y,
            Self::Branching(_) | Self::BreadthFirst => 0,
        }
    }
}

/// Returns a random element of `choices`, which must not be empty.
pub fn choose_element<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.random_range(0..choices.len())]
}

/// Grows a tree from `root` until it has `max_square_count` squares or no square can be added.
pub fn grow_tree(
    size: Size,
    root: Pos,
    strategy: GrowthStrategy,
    max_square_count: usize,
    rng: &mut Rng,
) -> Grid<bool> {
    let mut tree = Grid::filled(size, false);
    tree[root] = true;
    let mut square_count = 1;
    let mut frontier = vec![root];
    while !frontier.is_empty() && square_count < max_square_count {
        let frontier_index = strategy.select_frontier_index(frontier.len(), rng);
        let mut neighbours = frontier[frontier_index].neighbours();
        neighbours.rotate_left(rng.random_range(0..4));
        let candidates = neighbours.into_iter().filter(|&position| is_valid_leaf(&tree, position));
        if let Some(neighbour) = candidates.min_by_key(|&position| strategy.compute_rank(position))
        {
            tree[neighbour] = true;
            square_count += 1;
            frontier.push(neighbour);
        } else {
            frontier.remove(frontier_index);
        }
    }
    tree
}

/// The first position of the spine in the result of [`generate_caterpillar`].
pub const SPINE_ROOT: Pos = Pos::new(1, 1);

/// Generates a caterpillar tree: a serpentine spine with a leaf on nearly every square. The width
/// and height of `size` must be at least 3.
///
/// A leaf is adjacent to at most `max_leaf_degree` set squares. With 1 the result is a tree, and
/// with 2 the corners of the spine get leaves too.
pub fn generate_caterpillar(size: Size, max_leaf_degree: usize, rng: &mut Rng) -> Grid<bool> {
    // Scaling a path by 2 leaves three squares between parallel segments: two leaves and a wall.
    let half_size = Size::new((size.width - 1) / 2, (size.height - 1) / 2);
    let strategy = choose_element(&[GrowthStrategy::Columns, GrowthStrategy::Rows], rng);
    let path = grow_tree(half_size, Pos::new(0, 0), strategy, half_size.area(), rng);
    let mut caterpillar = Grid::filled(size, false);
    for position in path.find(true) {
        for neighbour in position.neighbours() {
            if path.get(neighbour) == Some(true) {
                caterpillar[Pos::new(
                    SPINE_ROOT.x + position.x + neighbour.x,
                    SPINE_ROOT.y + position.y + neighbour.y,
                )] = true;
            }
        }
        caterpillar[Pos::new(SPINE_ROOT.x + 2 * position.x, SPINE_ROOT.y + 2 * position.y)] = true;
    }

    let spine: Vec<Pos> = caterpillar.find(true).collect();
    for position in spine {
        if count_set_neighbours(&caterpillar, position) > 2 {
            continue;
        }
        let candidates = position
            .neighbours()
            .into_iter()
            .filter(|&neighbour| caterpillar.get(neighbour) == Some(false));
        if let Some(leaf) =
            candidates.min_by_key(|&neighbour| count_set_neighbours(&caterpillar, neighbour))
            && count_set_neighbours(&caterpillar, leaf) <= max_leaf_degree
        {
            caterpillar[leaf] = true;
        }
    }
    caterpillar
}

/// Flips `grid` horizontally and vertically, each with probability 1/2.
pub fn flip_randomly(grid: &Grid<bool>, rng: &mut Rng) -> Grid<bool> {
    let size = grid.size();
    let flips_columns: bool = rng.random();
    let flips_rows: bool = rng.random();
    let mut flipped = Grid::filled(size, false);
    for position in size.positions() {
        let x = if flips_columns { size.width - 1 - position.x } else { position.x };
        let y = if flips_rows { size.height - 1 - position.y } else { position.y };
        flipped[Pos::new(x, y)] = grid[position];
    }
    flipped
}

fn count_set_neighbours(grid: &Grid<bool>, position: Pos) -> usize {
    position.neighbours().into_iter().filter(|&neighbour| grid.get(neighbour) == Some(true)).count()
}

fn is_valid_leaf(tree: &Grid<bool>, position: Pos) -> bool {
    tree.get(position) == Some(false) && count_set_neighbours(tree, position) == 1
}
