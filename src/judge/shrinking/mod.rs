//! Shrinks a failing input, using only valid inputs.
//!
//! A failing run may last until the timeout, so each pass tests its largest reductions first.
//!
//! 1. Geometrically growing squares reduce the area in a few runs.
//! 2. Geometrically growing sizes of every aspect ratio end within twice the smallest failing
//!    area, if every input that is at least as wide and as high as a failing input fails too.
//! 3. One side at a time is reduced, for as long as the input still fails.
//! 4. The puzzle's [`Shrinker`], if any, preserves as much of the failing input as possible.
//! 5. The remaining runs sample the smallest sizes, for bugs that only some inputs reproduce.

pub(super) mod sizes;

use std::collections::HashSet;

use anyhow::Result;

use crate::Rng;
use crate::grid::Size;
use crate::harness::generators::Generator;

/// The maximum number of program runs during shrinking.
pub const MAX_SHRINK_RUNS: usize = 1_000;
/// The number of inputs for each reduction of a side, as a bug may affect only some of them.
const REDUCED_SIZE_SAMPLE_COUNT: usize = 8;
/// In the last pass, each size gets `sqrt(SAMPLE_COUNT_SCALE / area)` inputs, and at least 1.
const SAMPLE_COUNT_SCALE: usize = 400;

/// A lazily generated sequence of inputs.
pub type InputIterator<'a> = Box<dyn Iterator<Item = Vec<u8>> + Send + 'a>;

/// The puzzle-specific functions for shrinking an input.
#[derive(Clone, Copy)]
pub struct Shrinker {
    /// Returns the size of an input, in cells or squares.
    pub measure_size: fn(&[u8]) -> usize,
    /// Returns smaller variants of an input, with the largest reductions first.
    pub generate_candidates: fn(&[u8]) -> InputIterator<'static>,
}

/// Runs a program on inputs, and returns the index of the first failing input.
pub type FailureFinder<'a> = &'a mut dyn FnMut(InputIterator) -> Result<Option<usize>>;

/// Shrinks `input`, which was generated with `generated_size`, in at most [`MAX_SHRINK_RUNS`] runs.
/// The last input that `find_first_failure` reports is the smallest. Returns the number of runs.
pub fn shrink_input(
    (generated_size, input): (Size, Vec<u8>),
    generator: Generator,
    shrinker: Option<Shrinker>,
    find_first_failure: FailureFinder,
) -> Result<usize> {
    let mut state = ShrinkState {
        generator,
        shrinker,
        smallest_input: input,
        generated_size,
        passing_inputs: HashSet::new(),
        run_count: 0,
        find_first_failure,
    };
    let Generator { min_size, max_size, .. } = generator;
    state.test_sizes(sizes::list_geometric_squares(min_size, generated_size))?;
    state.test_sizes(sizes::list_geometric_sizes(min_size, max_size))?;
    state.reduce_sides()?;
    state.apply_shrinker()?;
    state.sample_smallest_sizes()?;
    Ok(state.run_count)
}

struct ShrinkState<'a> {
    generator: Generator,
    shrinker: Option<Shrinker>,
    /// The smallest input that is known to fail.
    smallest_input: Vec<u8>,
    /// The size of the last failing input that `generator` generated.
    generated_size: Size,
    passing_inputs: HashSet<Vec<u8>>,
    run_count: usize,
    find_first_failure: FailureFinder<'a>,
}

impl ShrinkState<'_> {
    /// Tests one random input for each of `sizes` whose area is below that of
    /// `self.generated_size`. Returns whether one failed.
    fn test_sizes(&mut self, mut sizes: Vec<Size>) -> Result<bool> {
        sizes.retain(|size| size.area() < self.generated_size.area());
        // Parallel jobs generate inputs ahead, so an RNG that passes shared would make the result
        // depend on the job count.
        self.test_random_inputs(sizes, crate::rng(self.run_count as u64))
    }

    /// Reduces one side of `self.generated_size` at a time, until no reduction fails.
    fn reduce_sides(&mut self) -> Result<()> {
        loop {
            let sizes = sizes::list_reduced_sizes(self.generator.min_size, self.generated_size);
            if !self.test_sizes(sizes.repeat(REDUCED_SIZE_SAMPLE_COUNT))? {
                return Ok(());
            }
        }
    }

    /// Applies `self.shrinker` until no candidate of `self.smallest_input` fails.
    fn apply_shrinker(&mut self) -> Result<()> {
        let Some(Shrinker { generate_candidates, .. }) = self.shrinker else { return Ok(()) };
        // Once a reduction succeeds, the larger reductions before it are unlikely to, so they are
        // tested only after the others.
        let mut start_index = 0;
        loop {
            let candidates = generate_candidates(&self.smallest_input).enumerate();
            match self.test_candidates(candidates.skip(start_index))? {
                Some(index) => start_index = index,
                None if start_index > 0 => start_index = 0,
                None => return Ok(()),
            }
        }
    }

    /// Tests random inputs of every size below that of `self.smallest_input`, until one fails or no
    /// run remains.
    fn sample_smallest_sizes(&mut self) -> Result<()> {
        let area_limit = match self.shrinker {
            Some(shrinker) => (shrinker.measure_size)(&self.smallest_input),
            None => self.generated_size.area(),
        };
        let Generator { min_size, max_size, .. } = self.generator;
        let mut sampled_sizes = Vec::new();
        for size in sizes::list_smallest_sizes(min_size, max_size, MAX_SHRINK_RUNS) {
            if size.area() < area_limit {
                let sample_count = SAMPLE_COUNT_SCALE.div_ceil(size.area()).isqrt();
                sampled_sizes.extend(std::iter::repeat_n(size, sample_count));
            }
        }
        self.test_random_inputs(sampled_sizes, crate::rng(0))?;
        Ok(())
    }

    /// Tests one random input for each of `sizes`, except for inputs that `self.shrinker` measures
    /// as no smaller than `self.smallest_input`. Returns whether one failed.
    fn test_random_inputs(&mut self, sizes: Vec<Size>, mut rng: Rng) -> Result<bool> {
        let generate = self.generator.generate;
        let measure_size = self.shrinker.map(|shrinker| shrinker.measure_size);
        let size_limit = measure_size.map(|measure_size| measure_size(&self.smallest_input));
        let candidates = sizes.into_iter().filter_map(|size| {
            let input = generate(size, &mut rng);
            let is_smaller =
                measure_size.is_none_or(|measure_size| Some(measure_size(&input)) < size_limit);
            is_smaller.then_some((size, input))
        });
        let Some(failing_size) = self.test_candidates(candidates)? else { return Ok(false) };
        self.generated_size = failing_size;
        Ok(true)
    }

    /// Tests `candidates`, which are `(key, input)` pairs. Stores the first input that fails in
    /// `self.smallest_input`, and returns its key.
    ///
    /// Runs of later inputs that parallel jobs had already started are not counted, so the result
    /// is independent of the job count.
    fn test_candidates<Key: Send>(
        &mut self,
        candidates: impl Iterator<Item = (Key, Vec<u8>)> + Send,
    ) -> Result<Option<Key>> {
        let mut tested_inputs: Vec<(Key, Vec<u8>)> = Vec::new();
        let mut unique_inputs = HashSet::new();
        let untested_inputs = candidates.filter_map(|(key, input)| {
            if self.passing_inputs.contains(&input) || !unique_inputs.insert(input.clone()) {
                return None;
            }
            tested_inputs.push((key, input.clone()));
            Some(input)
        });
        let first_failure = (self.find_first_failure)(Box::new(
            untested_inputs.take(MAX_SHRINK_RUNS - self.run_count),
        ))?;

        let mut failing_key = None;
        if let Some(pass_count) = first_failure {
            let (key, input) = tested_inputs.split_off(pass_count).swap_remove(0);
            failing_key = Some(key);
            self.smallest_input = input;
            self.run_count += 1;
        }
        self.run_count += tested_inputs.len();
        self.passing_inputs.extend(tested_inputs.into_iter().map(|(_, input)| input));
        Ok(failing_key)
    }
}
