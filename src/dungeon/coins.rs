//! Constant-time lookup of the coin value of any cell.
//!
//! The coins are tossed in row-major order, so cell (x, y) has toss index `i = x + y * W`. The coin
//! value is `R^e mod PQ`, with exponent `e = 2^(i + 1) mod lcm(P - 1, Q - 1)`. Odd means heads.
//!
//! The period of the values can reach a billion tosses, which is too large for a lookup table. Each
//! value is therefore split into two *components* by the Chinese remainder theorem (CRT). The
//! *coefficient* of P is the multiple of Q that is 1 modulo P, and the component of P is
//! `coefficient * R^e mod PQ`. Those of Q are symmetric. The two coefficients sum to 1 modulo PQ,
//! so the two components sum to the coin value.
//!
//! By Fermat's little theorem, the component of P depends only on `e mod (P - 1)`. Its period is
//! therefore at most P, so it fits in a small table. With P = 7, Q = 11 and R = 2, the lcm is 30
//! and the coefficients are 22 and 56:
//!
//! ```text
//! toss index i                   0    1    2    3    4
//! exponent e                     2    4    8   16    2
//!
//! e mod 6                        2    4    2    4    2
//! P component, 22 * 2^e mod 77  11   44   11   44   11    period 2
//!
//! e mod 10                       2    4    8    6    2
//! Q component, 56 * 2^e mod 77  70   49   14   42   70    period 4
//!
//! sum mod 77                     4   16   25    9    4    tails, tails, heads, heads, tails
//! ```
//!
//! A row of coin values is the element-wise sum of one slice from each table. Building the tables
//! takes time and memory linear in `W + H + P + Q`.

use super::Dungeon;
use crate::grid::Size;

/// An upper bound on the number of tosses before the component sequence becomes periodic.
///
/// Modulo the odd part of `P - 1`, repeated doubling of `e` is periodic from the start. Modulo the
/// power of two in `P - 1`, `e` reaches the fixed point 0: for P = 17, `e mod 16` is 2, 4, 8, 0, 0.
/// That takes fewer than 16 tosses, because P is less than 2^16.
const MAX_PREPERIOD: usize = 16;

/// The lookup tables for all coin values of a dungeon.
#[derive(Clone, Debug)]
pub(super) struct CoinTable {
    modulus: u32,
    p_components: CrtComponentTable,
    q_components: CrtComponentTable,
}

impl CoinTable {
    pub fn new(dungeon: &Dungeon) -> Self {
        let (p, q) = dungeon.primes();
        let formula = CoinFormula {
            seed: dungeon.seed() % (p * q),
            lcm: compute_lcm(p - 1, q - 1),
            modulus: p * q,
        };
        // The CRT does not apply if `p == q`, and is not needed: the lcm is `p - 1`, so the period
        // of the coin value itself is at most `p`.
        let (p_coefficient, q_coefficient) = if p == q {
            (1, 0)
        } else {
            (compute_crt_coefficient(p, q), compute_crt_coefficient(q, p))
        };
        Self {
            modulus: formula.modulus as u32,
            p_components: CrtComponentTable::new(formula, p, p_coefficient, dungeon.size()),
            q_components: CrtComponentTable::new(formula, q, q_coefficient, dungeon.size()),
        }
    }

    #[inline]
    pub fn get_row(&self, y: usize) -> CoinRow<'_> {
        CoinRow {
            modulus: self.modulus,
            p_components: self.p_components.get_row(y),
            q_components: self.q_components.get_row(y),
        }
    }
}

/// The coins of one row.
#[derive(Clone, Copy)]
pub(super) struct CoinRow<'a> {
    modulus: u32,
    p_components: &'a [u32],
    q_components: &'a [u32],
}

impl CoinRow<'_> {
    /// Returns the coin value in column `x`.
    pub fn get_value(self, x: usize) -> u32 {
        add_modulo(self.p_components[x], self.q_components[x], self.modulus)
    }

    /// Returns whether the coin in column `x` is heads.
    pub fn is_heads(self, x: usize) -> bool {
        is_heads(self.get_value(x))
    }

    /// Yields [`Self::is_heads`] for every column, in a form that the compiler vectorises.
    pub fn iter_tosses(self) -> impl Iterator<Item = bool> {
        let component_pairs = self.p_components.iter().zip(self.q_components);
        component_pairs.map(move |(&p_component, &q_component)| {
            is_heads(add_modulo(p_component, q_component, self.modulus))
        })
    }
}

fn is_heads(value: u32) -> bool {
    value % 2 == 1
}

/// The parameters of `R^(2^(i + 1) mod lcm) mod PQ`.
#[derive(Clone, Copy)]
struct CoinFormula {
    seed: u64,
    lcm: u64,
    /// PQ, which is less than 2^32.
    modulus: u64,
}

impl CoinFormula {
    /// Returns an infinite iterator over the exponent of each toss.
    fn iter_exponents(self) -> impl Iterator<Item = u64> {
        let mut exponent = 1;
        std::iter::repeat_with(move || {
            exponent = 2 * exponent % self.lcm;
            exponent
        })
    }

    /// Returns the period, in tosses, of the component sequence of `prime`.
    fn compute_period(self, prime: u64) -> usize {
        let mut exponents = self
            .iter_exponents()
            .skip(MAX_PREPERIOD)
            .map(|exponent| reduce_exponent(exponent, prime));
        let first_exponent = exponents.next();
        1 + exponents.take_while(|&exponent| Some(exponent) != first_exponent).count()
    }
}

/// The CRT component of every coin value, for one prime.
#[derive(Clone, Debug)]
struct CrtComponentTable {
    /// The components for the preperiod, one period and `width` more tosses, so no row wraps.
    components: Vec<u32>,
    /// The start index of each row in `components`.
    row_starts: Vec<usize>,
    width: usize,
}

impl CrtComponentTable {
    fn new(formula: CoinFormula, prime: u64, coefficient: u64, size: Size) -> Self {
        // Indexed by exponents in `0..prime`. `reduce_exponent` maps every exponent to that range.
        let mut components_by_exponent = Vec::with_capacity(prime as usize);
        let mut component = coefficient;
        for _ in 0..prime {
            components_by_exponent.push(component as u32);
            component = component * formula.seed % formula.modulus;
        }

        let period = formula.compute_period(prime);
        let toss_count = size.area().min(MAX_PREPERIOD + period + size.width);
        let mut components = Vec::with_capacity(toss_count);
        for exponent in formula.iter_exponents().take(toss_count) {
            components.push(components_by_exponent[reduce_exponent(exponent, prime) as usize]);
        }

        let row_starts =
            (0..size.height).map(|y| reduce_toss_index(y * size.width, period)).collect();
        Self { components, row_starts, width: size.width }
    }

    fn get_row(&self, y: usize) -> &[u32] {
        let row_start = self.row_starts[y];
        &self.components[row_start..row_start + self.width]
    }
}

/// Maps `toss_index` to the index with the same component in the preperiod or the first `period`.
fn reduce_toss_index(toss_index: usize, period: usize) -> usize {
    if toss_index < MAX_PREPERIOD {
        toss_index
    } else {
        MAX_PREPERIOD + (toss_index - MAX_PREPERIOD) % period
    }
}

/// Returns an exponent less than `prime` that gives the same power as `exponent` modulo `prime`.
///
/// The result is `exponent mod (prime - 1)`, except that a positive `exponent` must stay positive:
/// if `prime` divides R, then `R^0` is 1 and every other power is 0.
fn reduce_exponent(exponent: u64, prime: u64) -> u64 {
    if exponent == 0 { 0 } else { (exponent - 1) % (prime - 1) + 1 }
}

/// Returns the multiple of `other_prime` that is 1 modulo `prime`. The two primes must differ.
fn compute_crt_coefficient(prime: u64, other_prime: u64) -> u64 {
    let mut multiple = other_prime;
    while multiple % prime != 1 {
        multiple += other_prime;
    }
    multiple
}

/// Returns `(a + b) mod modulus` without overflowing `u32`. Requires `a, b < modulus`.
fn add_modulo(a: u32, b: u32, modulus: u32) -> u32 {
    let negated_b = modulus - b;
    if a < negated_b { a + b } else { a - negated_b }
}

fn compute_lcm(a: u64, b: u64) -> u64 {
    a * b / compute_gcd(a, b)
}

fn compute_gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { compute_gcd(b, a % b) }
}
