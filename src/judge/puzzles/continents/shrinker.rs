//! Shrinks a map by reducing its ground count, because a valid map has a fixed size.

use crate::grid::{Pos, Size};
use crate::harness::puzzles::continents::generator::MAP_SIZE;
use crate::judge::shrinking::{InputIterator, Shrinker};

pub const SHRINKER: Shrinker =
    Shrinker { measure_size: count_ground_squares, generate_candidates: generate_smaller_inputs };

/// The block sizes that tile the map. Each has about half the area of the previous size.
const BLOCK_SIZES: [(usize, usize); 9] =
    [(24, 16), (24, 8), (12, 8), (6, 8), (6, 4), (3, 4), (3, 2), (1, 2), (1, 1)];

fn count_ground_squares(map: &[u8]) -> usize {
    memchr::memchr_iter(b'G', map).count()
}

/// Returns the variants of `input` that have less ground, because water fills either one block or
/// alternate squares.
fn generate_smaller_inputs(input: &[u8]) -> InputIterator<'static> {
    let mut blocks = Vec::new();
    for (width, height) in BLOCK_SIZES {
        for y in (0..MAP_SIZE.height).step_by(height) {
            for x in (0..MAP_SIZE.width).step_by(width) {
                blocks.push((Pos::new(x, y), Size::new(width, height)));
            }
        }
    }
    let map = input.to_vec();
    let original_ground_count = count_ground_squares(input);
    let checkerboards = [0, 1].map(|parity| fill_checkerboard_with_water(map.clone(), parity));
    let candidates = blocks
        .into_iter()
        .map(move |(top_left, size)| fill_block_with_water(map.clone(), top_left, size))
        .chain(checkerboards);
    Box::new(
        candidates.filter(move |candidate| count_ground_squares(candidate) < original_ground_count),
    )
}

fn fill_block_with_water(mut map: Vec<u8>, top_left: Pos, size: Size) -> Vec<u8> {
    for row in map.chunks_mut(MAP_SIZE.width + 1).skip(top_left.y).take(size.height) {
        row[top_left.x..][..size.width].fill(b'W');
    }
    map
}

/// Fills the squares whose `x + y` has `parity` with water. This thins a ring of ground in one step,
/// whereas removing a single square would relabel the rest as peninsula.
fn fill_checkerboard_with_water(mut map: Vec<u8>, parity: usize) -> Vec<u8> {
    for position in MAP_SIZE.positions() {
        if (position.x + position.y) % 2 == parity {
            map = fill_block_with_water(map, position, Size::new(1, 1));
        }
    }
    map
}
