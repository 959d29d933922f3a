//! Tool-3: generates random mazes with the maximum open square count for their size.
//!
//! The open interior squares form a tree. The generator searches for a maximum tree, applies a
//! random reflection or transposition, and then adds the entry and the treasure.

use rand::RngExt;

use super::{Dimensions, Maze, largest_tree};
use crate::Rng;
use crate::grid::{Grid, Pos, Size};

/// The beam width of each search attempt. Most sizes succeed on the first attempt. The maximum
/// width is retried with new random tie-breaking.
const BEAM_WIDTHS: [usize; 10] = [64, 300, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000];

impl Maze {
    /// Generates a valid maze with [`Dimensions::most_open_squares`] open squares.
    ///
    /// The same `seed` produces the same maze on every platform.
    pub fn generate(dimensions: Dimensions, seed: u64) -> Self {
        let rng = &mut crate::rng(seed);
        // If every attempt fails, fall back to seed 0, which the tests verify for every size.
        let mut open_mask = generate_open_mask(dimensions, rng)
            .or_else(|| generate_open_mask(dimensions, &mut crate::rng(0)))
            .expect("the search succeeds with seed 0 for every size");

        // A maximum tree has a square in row 1. Otherwise it could be extended with the square
        // north of its topmost square.
        let second_row_positions: Vec<Pos> =
            open_mask.find(true).filter(|position| position.y == 1).collect();
        let entry = choose_random_position(&second_row_positions, rng).north();
        open_mask[entry] = true;
        Self::from_layout(&open_mask, |endpoints| choose_random_position(endpoints, rng))
            .expect("`entry` is adjacent to the tree")
    }
}

fn choose_random_position(positions: &[Pos], rng: &mut Rng) -> Pos {
    positions[rng.random_range(0..positions.len())]
}

/// Returns the open-square mask of a maze with a closed border and a maximum tree as its interior.
fn generate_open_mask(dimensions: Dimensions, rng: &mut Rng) -> Option<Grid<bool>> {
    let size = dimensions.size();
    let interior_size = Size::new(size.width - 2, size.height - 2);
    let interior_open_count = dimensions.most_open_squares() - 1;
    let tree = find_tree(interior_size, interior_open_count, rng)?;

    // The search is biased towards wall clusters in the last rows. A random reflection or
    // transposition hides that bias.
    let is_flipped_horizontally: bool = rng.random();
    let is_flipped_vertically: bool = rng.random();
    let is_transposed = if interior_size.width == interior_size.height {
        rng.random()
    } else {
        tree.size() != interior_size
    };

    let mut open_mask = Grid::filled(size, false);
    for position in tree.find(true) {
        let position = if is_transposed { Pos::new(position.y, position.x) } else { position };
        let x =
            if is_flipped_horizontally { interior_size.width - position.x } else { position.x + 1 };
        let y =
            if is_flipped_vertically { interior_size.height - position.y } else { position.y + 1 };
        open_mask[Pos::new(x, y)] = true;
    }
    Some(open_mask)
}

/// Searches for a tree of `open_count` squares in a grid of `size` or of its transpose.
fn find_tree(size: Size, open_count: usize, rng: &mut Rng) -> Option<Grid<bool>> {
    let long_side = size.width.max(size.height);
    let short_side = size.width.min(size.height);
    for beam_width in BEAM_WIDTHS {
        // Some sizes succeed in only one of the two orientations.
        for size in [Size::new(long_side, short_side), Size::new(short_side, long_side)] {
            if let Some(tree) = largest_tree::search_tree(size, open_count, beam_width, rng) {
                return Some(tree);
            }
        }
    }
    None
}
