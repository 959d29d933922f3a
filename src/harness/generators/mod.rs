//! Generates random inputs whose output the statement specifies, for `stress`, `new-case --random`
//! and the tests. This module has the shared parts; each puzzle has its own `generator.rs`.
//!
//! The distributions are biased towards cases that uniform sampling rarely produces. Each bias
//! detects a wrong solution in `tests/solvers` that would otherwise pass.

pub(crate) mod long_path;
pub(crate) mod trees;

use rand::RngExt;

use crate::Rng;
use crate::grid::Size;

/// The maximum amount by which a short side exceeds the minimum length.
const MAX_SHORT_SIDE_EXCESS: usize = 5;

/// A generator of canonical inputs for a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    /// The minimum size that `generate` accepts.
    pub min_size: Size,
    /// The maximum size that `generate` accepts.
    pub max_size: Size,
    /// Generates a random input of the given size.
    pub generate: fn(Size, &mut Rng) -> Vec<u8>,
}

impl Generator {
    /// Returns every size from `min_size` to `max_size`, sorted by area.
    pub fn list_sizes(self) -> Vec<Size> {
        let mut sizes = Vec::new();
        for height in self.min_size.height..=self.max_size.height {
            for width in self.min_size.width..=self.max_size.width {
                sizes.push(Size::new(width, height));
            }
        }
        sizes.sort_by_key(|size| size.area());
        sizes
    }

    /// Returns the infinite sequence of `(size, input)` pairs that `stress` tests for `seed`.
    pub fn generate_sized_inputs(self, seed: u64) -> impl Iterator<Item = (Size, Vec<u8>)> + Send {
        let mut rng = crate::rng(seed);
        std::iter::repeat_with(move || {
            let size = self.sample_size(&mut rng);
            (size, (self.generate)(size, &mut rng))
        })
    }

    /// Returns the inputs of [`Self::generate_sized_inputs`] without their sizes.
    pub fn generate_inputs(self, seed: u64) -> impl Iterator<Item = Vec<u8>> + Send {
        self.generate_sized_inputs(seed).map(|(_, input)| input)
    }

    /// Returns `max_size`, a size slightly above `min_size`, or a size with independently sampled
    /// sides.
    fn sample_size(self, rng: &mut Rng) -> Size {
        let sample_length = match rng.random_range(0..6) {
            0 => return self.max_size,
            1 => sample_short_side,
            _ => sample_side,
        };
        let width = sample_length(self.min_size.width, self.max_size.width, rng);
        let height = sample_length(self.min_size.height, self.max_size.height, rng);
        Size::new(width, height)
    }
}

/// Returns a length in `min_length..=max_length`, biased towards both bounds and short sides.
fn sample_side(min_length: usize, max_length: usize, rng: &mut Rng) -> usize {
    match rng.random_range(0..10) {
        0 => min_length,
        1 | 2 => sample_short_side(min_length, max_length, rng),
        3 | 4 => max_length,
        _ => rng.random_range(min_length..=max_length),
    }
}

/// Returns a length slightly above `min_length`. Some bugs are frequent only in small grids.
fn sample_short_side(min_length: usize, max_length: usize, rng: &mut Rng) -> usize {
    max_length.min(min_length + rng.random_range(1..=MAX_SHORT_SIDE_EXCESS))
}
