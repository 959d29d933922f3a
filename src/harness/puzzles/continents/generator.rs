//! Generates maps of `MAP_SIZE`. In each `Grid<bool>` of this module, `true` is ground.

use rand::RngExt;

use crate::Rng;
use crate::grid::{Grid, Pos, Size};
use crate::harness::generators::trees::{self, GrowthStrategy};
use crate::harness::generators::{Generator, long_path};

pub const MAP_SIZE: Size = Size::new(48, 16);
/// A valid map always has `MAP_SIZE`, so the size parameter applies to the terrain patch in the
/// map.
pub const GENERATOR: Generator =
    Generator { min_size: Size::new(1, 1), max_size: MAP_SIZE, generate: generate_input };

/// The minimum width and height of a serpentine: 2 for the border and 3 for a caterpillar tree.
const MIN_SERPENTINE_SIDE: usize = 5;

fn format_map(map: &Grid<bool>) -> Vec<u8> {
    let mut text = Vec::new();
    for row in map.rows() {
        for &is_ground in row {
            text.push(if is_ground { b'G' } else { b'W' });
        }
        text.push(b'\n');
    }
    text
}

/// Generates a map with a terrain patch of `patch_size` on a background of water or, with
/// probability 1/5, of ground.
fn generate_input(patch_size: Size, rng: &mut Rng) -> Vec<u8> {
    let has_ground_background = rng.random_ratio(1, 5);
    let mut map = Grid::filled(MAP_SIZE, has_ground_background);
    let terrain = if rng.random_ratio(2, 5) {
        generate_noise(patch_size, rng)
    } else {
        generate_pattern(patch_size, rng)
    };
    copy_to_random_position(&terrain, &mut map, rng);
    if has_ground_background && rng.random() {
        fill_border_with_ground(&mut map);
    }
    format_map(&map)
}

/// Sets every border square of `map` to ground, so that all remaining water is lake.
fn fill_border_with_ground(map: &mut Grid<bool>) {
    for position in MAP_SIZE.positions() {
        if position.neighbours().iter().any(|&neighbour| !MAP_SIZE.contains(neighbour)) {
            map[position] = true;
        }
    }
}

/// Generates terrain in which each square is ground with the same random probability.
fn generate_noise(size: Size, rng: &mut Rng) -> Grid<bool> {
    let ground_percentage = rng.random_range(20..=85);
    let mut terrain = Grid::filled(size, false);
    for position in size.positions() {
        terrain[position] = rng.random_ratio(ground_percentage, 100);
    }
    terrain
}

/// Generates rings or a serpentine, which `generate_noise` almost never produces.
fn generate_pattern(size: Size, rng: &mut Rng) -> Grid<bool> {
    if size.width.min(size.height) < MIN_SERPENTINE_SIDE || rng.random_ratio(1, 8) {
        return generate_rings(size, rng);
    }
    trees::flip_randomly(&generate_serpentine(size, rng), rng)
}

/// Generates concentric rings that alternate between ground and water: nested islands and lakes.
fn generate_rings(size: Size, rng: &mut Rng) -> Grid<bool> {
    let thickness = rng.random_range(1..=4);
    let mut terrain = Grid::filled(size, false);
    for position in size.positions() {
        let border_distance = position
            .x
            .min(position.y)
            .min(size.width - 1 - position.x)
            .min(size.height - 1 - position.y);
        terrain[position] = (border_distance / thickness).is_multiple_of(2);
    }
    terrain
}

/// Generates a long corridor of water in ground, or of ground in water, along which a label
/// propagates for many iterations.
///
/// The corridor starts at a block in the north-west corner. The block connects the corridor to the
/// ocean, and prevents bay and peninsula labels from propagating from both ends.
fn generate_serpentine(size: Size, rng: &mut Rng) -> Grid<bool> {
    let interior_size = Size::new(size.width - 2, size.height - 2);
    let corner = Pos::new(0, 0);
    let (corridor, root, is_ground) = if rng.random_ratio(1, 4) {
        // With a leaf on each spine square, each bay label depends on the previous bay label.
        (trees::generate_caterpillar(interior_size, 2, rng), trees::SPINE_ROOT, false)
    } else if size == MAP_SIZE && rng.random_ratio(1, 3) {
        (long_path::find_long_path(interior_size, rng), corner, rng.random())
    } else {
        let strategy = if rng.random_ratio(1, 8) {
            GrowthStrategy::sample_branching(rng)
        } else {
            GrowthStrategy::sample_serpentine(rng)
        };
        (
            trees::grow_tree(interior_size, corner, strategy, interior_size.area(), rng),
            corner,
            rng.random(),
        )
    };

    let mut terrain = Grid::filled(size, !is_ground);
    for position in corridor.find(true) {
        terrain[Pos::new(position.x + 1, position.y + 1)] = is_ground;
    }
    let block_size = Size::new(root.x + 2, root.y + 2);
    for position in block_size.positions() {
        terrain[position] = is_ground;
    }
    terrain
}

/// Copies `patch` to a random position in `map`.
fn copy_to_random_position(patch: &Grid<bool>, map: &mut Grid<bool>, rng: &mut Rng) {
    let offset_x = sample_offset(map.size().width - patch.size().width, rng);
    let offset_y = sample_offset(map.size().height - patch.size().height, rng);
    for position in patch.size().positions() {
        map[Pos::new(offset_x + position.x, offset_y + position.y)] = patch[position];
    }
}

/// Returns a random offset in `0..=max_offset`, biased towards both bounds.
fn sample_offset(max_offset: usize, rng: &mut Rng) -> usize {
    match rng.random_range(0..4) {
        0 => 0,
        1 => max_offset,
        _ => rng.random_range(0..=max_offset),
    }
}
