//! Shrinks a dungeon input by reducing its cell count.
//!
//! A dungeon can't be cropped, because the coin values depend on the width. The shrinker instead
//! preserves the likely cause of the failure: the parameters P, Q and R, or an interior X.

use crate::dungeon::Dungeon;
use crate::harness::puzzles::dungeon::generator::{
    GENERATOR, find_interior_x_input, has_interior_x, solve_if_specified,
};
use crate::judge::shrinking::sizes::list_geometric_sizes;
use crate::judge::shrinking::{InputIterator, Shrinker};

pub const SHRINKER: Shrinker = Shrinker {
    measure_size: |input| parse_valid_input(input).size().area(),
    generate_candidates: generate_smaller_inputs,
};

/// The number of searches for an interior X per size. At 7 x 5, the minimum size with an interior,
/// half of the searches succeed.
const INTERIOR_SEARCH_COUNT: usize = 4;

fn generate_smaller_inputs(input: &[u8]) -> InputIterator<'static> {
    let dungeon = parse_valid_input(input);
    let is_x_interior = has_interior_x(&dungeon.solve());
    // There are more sizes than runs, so the geometric sizes come first.
    let mut sizes = list_geometric_sizes(GENERATOR.min_size, GENERATOR.max_size);
    sizes.extend(GENERATOR.list_sizes());
    sizes.retain(|size| size.area() < dungeon.size().area());
    let mut rng = crate::rng(0);
    Box::new(sizes.into_iter().filter_map(move |size| {
        if is_x_interior {
            (0..INTERIOR_SEARCH_COUNT).find_map(|_| find_interior_x_input(size, &mut rng))
        } else {
            solve_if_specified(size, dungeon.primes(), dungeon.seed()).map(|(input, _)| input)
        }
    }))
}

fn parse_valid_input(input: &[u8]) -> Dungeon {
    Dungeon::parse(input).expect("the shrinker receives only valid inputs")
}
