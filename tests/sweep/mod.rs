//! Reduces an exhaustive sweep to a seeded sample, so that `cargo test` is fast. `cargo test-full`
//! runs the same tests with every item.

use std::env;

use rand::seq::SliceRandom;

/// Returns `sample_size` of `items`, chosen with a fixed seed. Returns all of `items` if
/// `GRIDGOLD_FULL_SWEEPS` is set.
pub fn sample_sweep<T>(items: impl IntoIterator<Item = T>, sample_size: usize) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    if env::var_os("GRIDGOLD_FULL_SWEEPS").is_none() {
        items.shuffle(&mut gridgold::rng(1));
        items.truncate(sample_size);
    }
    items
}
