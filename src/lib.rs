//! Solvers for three grid puzzles, as pure functions with no file, clock or terminal access.
//!
//! The [`dungeon`], [`continents`] and [`maze`] docs each start with an example. Each module parses
//! text into a value that is valid by construction, provides query methods for that value, and
//! writes the puzzle's output to any [`std::io::Write`].
//!
//! ```
//! let dungeon: gridgold::dungeon::Dungeon = "3 2\n1723 1579 100000".parse()?;
//! let solution = dungeon.solve();
//! assert_eq!(solution.steps(), 4);
//! solution.draw(&mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false`, the crate contains only the solver library. The default
//! feature, `cli`, adds the `gridgold` command.

#![deny(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(not(feature = "harness"), forbid(unsafe_code))]

pub mod continents;
pub mod dungeon;
pub mod grid;
pub mod maze;
pub mod text;

#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod harness;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(missing_docs, reason = "the module is public only for the command and the tests")]
pub mod judge;

/// The crate's only random number generator. A seed yields the same sequence on every platform.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Returns a random number generator initialized with `seed`.
pub fn rng(seed: u64) -> Rng {
    rand::SeedableRng::seed_from_u64(seed)
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeDoctests;
