//! Label propagation: applies a rule until a fixed point is reached.
//!
//! A sweep iterates each tile to a local fixed point, in index order. Newly labelled squares on a
//! tile's border can affect an adjacent tile, which is then reprocessed before the sweep continues.
//! In this example with 3 x 3 tiles, the ocean label propagates in tile 2, then back into tile 1:
//!
//! ```text
//!   before                after tile 2         after tile 1 again
//!   G G G   G G G         G G G   G G G        G G G   G G G
//!   G W W   W W O         G W W   O O O        G O O   O O O
//!   G G G   G G G         G G G   G G G        G G G   G G G
//! ```
//!
//! A tile is reprocessed only after an adjacent square was relabelled, and each square is
//! relabelled at most once. The time is therefore linear in the area for every map.

use super::bit_plane::BitPlane;
use super::tile::{EMPTY_MASK, NeighbourMasks, SquareMask, compute_adjacent_masks};

/// Adds the `candidates` that match `rule` to `labelled`, until a fixed point is reached.
///
/// `rule` receives the neighbours in `ground` and the neighbours currently in `labelled`. It must
/// be monotonic: a matching square must still match with more labelled neighbours. The result is
/// then independent of the processing order.
pub(super) fn propagate_label(
    mut labelled: BitPlane,
    candidates: &BitPlane,
    ground: &BitPlane,
    rule: impl Fn(NeighbourMasks, NeighbourMasks) -> SquareMask,
) -> BitPlane {
    let mut worklist = Vec::new();
    for sweep_index in 0..labelled.tile_count() {
        worklist.push(sweep_index);
        while let Some(tile_index) = worklist.pop() {
            let old_mask = labelled.get_tile(tile_index);
            if old_mask == candidates.get_tile(tile_index) {
                continue;
            }
            let ground_neighbours = ground.compute_neighbours(tile_index);
            let external_neighbours = labelled.compute_external_neighbours(tile_index);
            let new_mask = compute_fixed_point(old_mask, |mask| {
                candidates.get_tile(tile_index)
                    & rule(ground_neighbours, NeighbourMasks::from_tile(mask) | external_neighbours)
            });
            if new_mask == old_mask {
                continue;
            }
            labelled.set_tile(tile_index, new_mask);

            let adjacent_masks = compute_adjacent_masks(new_mask & !old_mask);
            let adjacent_indices = labelled.get_adjacent_tile_indices(tile_index);
            for (adjacent_index, adjacent_mask) in adjacent_indices.into_iter().zip(adjacent_masks)
            {
                let unlabelled_mask =
                    candidates.get_tile(adjacent_index) & !labelled.get_tile(adjacent_index);
                let has_unlabelled_candidates = adjacent_mask & unlabelled_mask != EMPTY_MASK;
                // The outer loop has yet to process the tiles after `sweep_index`.
                if has_unlabelled_candidates && adjacent_index <= sweep_index {
                    worklist.push(adjacent_index);
                }
            }
        }
    }
    labelled
}

/// Adds the squares that `apply_rule` returns to `mask`, until `mask` stops changing.
fn compute_fixed_point(
    mut mask: SquareMask,
    apply_rule: impl Fn(SquareMask) -> SquareMask,
) -> SquareMask {
    loop {
        let next_mask = mask | apply_rule(mask);
        if next_mask == mask {
            return mask;
        }
        mask = next_mask;
    }
}
