//! The statement's constraints, and a generator of dungeons that satisfy them.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::Rng;
use crate::dungeon::{Dungeon, Solution, is_prime};
use crate::grid::Size;
use crate::harness::generators::Generator;

pub const GENERATOR: Generator = Generator {
    min_size: Size::new(1, 1),
    max_size: Size::new(MAX_SIDE, MAX_SIDE),
    generate: generate_input,
};

const MAX_SIDE: usize = 40;
const PRIME_RANGE: RangeInclusive<u64> = 1001..=3000;
/// The range of the five largest primes in `PRIME_RANGE`, whose products need the most bits.
const LARGE_PRIME_RANGE: RangeInclusive<u64> = 2957..=2999;
const MAX_SEED: u64 = 100_000;

/// The minimum width and height at which X can be an interior cell.
const MIN_INTERIOR_X_SIDE: usize = 5;
/// X is distant if it is at least this many cells west or north of the barracks.
const MIN_DISTANT_X_OFFSET: usize = 12;
/// X is interior, or distant, for about 1 in this many seeds, if the dungeon is large enough.
const MAX_SEED_ATTEMPTS: usize = 500;

/// Returns the reason why the statement leaves the output for `dungeon` unspecified, if any.
pub fn get_unspecified_reason(dungeon: &Dungeon, solution: &Solution) -> Option<&'static str> {
    let size = dungeon.size();
    let (p, q) = dungeon.primes();
    if size.width > MAX_SIDE || size.height > MAX_SIDE {
        Some("W or H exceeds 40")
    } else if !PRIME_RANGE.contains(&p) || !PRIME_RANGE.contains(&q) {
        Some("P or Q is outside the range 1001 to 3000")
    } else if p == q {
        Some("P equals Q")
    } else if solution.is_tied() {
        Some("multiple cells have the maximum distance from the entrance")
    } else if dungeon.seed() > MAX_SEED {
        Some("R exceeds 100000")
    } else {
        None
    }
}

/// Returns the input text and the solution, or `None` if the parameters are invalid or the
/// statement leaves their output unspecified.
pub fn solve_if_specified(
    size: Size,
    (p, q): (u64, u64),
    seed: u64,
) -> Option<(Vec<u8>, Solution)> {
    let dungeon = Dungeon::new(size, p, q, seed).ok()?;
    let solution = dungeon.solve();
    match get_unspecified_reason(&dungeon, &solution) {
        Some(_) => None,
        None => Some((dungeon.to_string().into_bytes(), solution)),
    }
}

fn generate_input(size: Size, rng: &mut Rng) -> Vec<u8> {
    if rng.random_ratio(1, 12)
        && let Some(input) = find_interior_x_input(size, rng)
    {
        return input;
    }
    if rng.random_ratio(1, 2)
        && let Some(input) = find_distant_x_input(size, rng)
    {
        return input;
    }
    loop {
        let (p, q) = sample_primes(rng);
        if let Some((input, _)) = solve_if_specified(size, (p, q), sample_seed(p, q, rng)) {
            return input;
        }
    }
}

/// Returns whether X is in neither the last row nor the last column, which is the rarest case.
pub fn has_interior_x(solution: &Solution) -> bool {
    solution.size().contains(solution.interception().east().south())
}

/// Searches up to `MAX_SEED_ATTEMPTS` seeds for an input of `size` whose X is an interior cell.
pub fn find_interior_x_input(size: Size, rng: &mut Rng) -> Option<Vec<u8>> {
    if size.width.min(size.height) < MIN_INTERIOR_X_SIDE {
        return None;
    }
    find_input(size, has_interior_x, rng)
}

/// Searches for an input whose X is distant from the barracks, which requires an elongated `size`.
fn find_distant_x_input(size: Size, rng: &mut Rng) -> Option<Vec<u8>> {
    let is_one_dimensional = size.width == 1 || size.height == 1;
    if is_one_dimensional || size.width.abs_diff(size.height) < 2 * MIN_DISTANT_X_OFFSET {
        return None;
    }
    let has_distant_x = |solution: &Solution| {
        let interception = solution.interception();
        interception.x + MIN_DISTANT_X_OFFSET < size.width
            || interception.y + MIN_DISTANT_X_OFFSET < size.height
    };
    find_input(size, has_distant_x, rng)
}

fn find_input(size: Size, predicate: impl Fn(&Solution) -> bool, rng: &mut Rng) -> Option<Vec<u8>> {
    let primes = sample_primes(rng);
    for _ in 0..MAX_SEED_ATTEMPTS {
        if let Some((input, solution)) =
            solve_if_specified(size, primes, rng.random_range(1..=MAX_SEED))
            && predicate(&solution)
        {
            return Some(input);
        }
    }
    None
}

fn sample_primes(rng: &mut Rng) -> (u64, u64) {
    match rng.random_range(0..8) {
        0 => (sample_prime(LARGE_PRIME_RANGE, rng), sample_prime(LARGE_PRIME_RANGE, rng)),
        1 => sample_related_primes(rng),
        _ => (sample_prime(PRIME_RANGE, rng), sample_prime(PRIME_RANGE, rng)),
    }
}

/// Returns primes such that one of P - 1 and Q - 1 divides the other. Within `PRIME_RANGE`, the
/// quotient can only be 2.
fn sample_related_primes(rng: &mut Rng) -> (u64, u64) {
    loop {
        let larger_prime = sample_prime(PRIME_RANGE, rng);
        let smaller_prime = (larger_prime - 1) / 2 + 1;
        if PRIME_RANGE.contains(&smaller_prime) && is_prime(smaller_prime) {
            return if rng.random() {
                (smaller_prime, larger_prime)
            } else {
                (larger_prime, smaller_prime)
            };
        }
    }
}

fn sample_prime(range: RangeInclusive<u64>, rng: &mut Rng) -> u64 {
    loop {
        let candidate = rng.random_range(range.clone());
        if is_prime(candidate) {
            return candidate;
        }
    }
}

/// Returns a seed R, biased towards the bounds of its range and the multiples of `p` and `q`.
/// Uniform sampling rarely produces those values, and some incorrect optimizations fail on them.
fn sample_seed(p: u64, q: u64, rng: &mut Rng) -> u64 {
    match rng.random_range(0..24) {
        0 => 1,
        1 => MAX_SEED,
        2 => sample_multiple(p, q, rng),
        3 => sample_multiple(q, p, rng),
        _ => rng.random_range(1..=MAX_SEED),
    }
}

/// Returns a seed that is a multiple of `prime`. Prefers a seed whose square is 1 modulo
/// `other_prime`: all its coin tosses are equal, and no other seed produces only tails.
fn sample_multiple(prime: u64, other_prime: u64, rng: &mut Rng) -> u64 {
    let factors = 1..=MAX_SEED / prime;
    for factor in factors.clone() {
        let seed = prime * factor;
        if seed * seed % other_prime == 1 {
            return seed;
        }
    }
    prime * rng.random_range(factors)
}
