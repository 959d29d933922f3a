//! The five parameters of a dungeon, and their valid ranges.

use std::fmt;

use crate::grid::Size;

const MAX_SIDE_LENGTH: u64 = 20_000;
/// The exclusive upper bound on P and Q, so that PQ fits in 32 bits.
const PRIME_LIMIT: u64 = 1 << 16;

/// Validated dungeon parameters: a size of at most 20,000 x 20,000 cells, two primes less than
/// 65,536 and a positive seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dungeon {
    size: Size,
    p: u64,
    q: u64,
    seed: u64,
}

impl Dungeon {
    /// Creates a dungeon of `size` cells, with coins generated from primes `p` and `q` and `seed`.
    ///
    /// ```
    /// use gridgold::dungeon::{Dungeon, Number};
    /// use gridgold::grid::Size;
    ///
    /// let error = Dungeon::new(Size::new(3, 2), 1725, 1579, 100_000).unwrap_err();
    /// assert_eq!(error.number, Number::P);
    /// assert_eq!(error.value, 1725);
    /// ```
    ///
    /// # Errors
    /// Returns an error if a parameter is out of range, or if `p` or `q` is not prime.
    pub fn new(size: Size, p: u64, q: u64, seed: u64) -> Result<Self, NumberError> {
        Number::Width.validate_value(size.width as u64)?;
        Number::Height.validate_value(size.height as u64)?;
        Number::P.validate_value(p)?;
        Number::Q.validate_value(q)?;
        Number::Seed.validate_value(seed)?;
        Ok(Self { size, p, q, seed })
    }

    /// Returns the size in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the size of the drawing in characters, excluding line breaks.
    pub fn drawing_size(&self) -> Size {
        Size::new(2 * self.size.width + 1, 2 * self.size.height + 1)
    }

    /// Returns the primes `(P, Q)`.
    pub fn primes(&self) -> (u64, u64) {
        (self.p, self.q)
    }

    /// Returns the seed R.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// Identifies one of the five dungeon parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// The width W, from 1 to 20,000.
    Width,
    /// The height H, from 1 to 20,000.
    Height,
    /// The first prime, less than 65,536.
    P,
    /// The second prime, less than 65,536.
    Q,
    /// The seed R, a positive integer.
    Seed,
}

impl Number {
    pub(super) fn validate_value(self, value: u64) -> Result<(), NumberError> {
        let is_valid = match self {
            Self::Width | Self::Height => (1..=MAX_SIDE_LENGTH).contains(&value),
            Self::P | Self::Q => value < PRIME_LIMIT && is_prime(value),
            Self::Seed => value > 0,
        };
        if is_valid { Ok(()) } else { Err(NumberError { number: self, value }) }
    }
}

/// Formats the parameter's name and valid range.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Width => write!(f, "the width W, from 1 to {MAX_SIDE_LENGTH}"),
            Self::Height => write!(f, "the height H, from 1 to {MAX_SIDE_LENGTH}"),
            Self::P => write!(f, "P, a prime below {PRIME_LIMIT}"),
            Self::Q => write!(f, "Q, a prime below {PRIME_LIMIT}"),
            Self::Seed => write!(f, "the seed R, from 1 to 2^64 - 1"),
        }
    }
}

/// The error that [`Dungeon::new`] returns for the first invalid parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberError {
    /// The invalid parameter.
    pub number: Number,
    /// The rejected value.
    pub value: u64,
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "found {}, expected {}", self.value, self.number)
    }
}

impl std::error::Error for NumberError {}

/// Returns whether `value` is prime, as P and Q must be. Uses trial division.
pub fn is_prime(value: u64) -> bool {
    value >= 2 && (2..=value.isqrt()).all(|divisor| !value.is_multiple_of(divisor))
}
