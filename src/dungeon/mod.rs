//! CodinGame's *Dungeon Designer*.
//!
//! ```
//! use gridgold::dungeon::Dungeon;
//! use gridgold::grid::Pos;
//!
//! let dungeon: Dungeon = "3 2\n1723 1579 100000".parse()?;
//! let solution = dungeon.solve();
//! assert_eq!(solution.treasure(), Pos::new(2, 0));
//! assert_eq!(solution.interception(), Pos::new(2, 1));
//! assert_eq!(solution.to_string(), "#.#####\n#.#.#T#\n#.#.#.#\n#....X#\n#####.#\n");
//! # Ok::<(), gridgold::text::InputError>(())
//! ```
//!
//! Each cell's coin selects its passage: south for heads, east for tails. The cells therefore form
//! a tree rooted at the barracks. The treasure T is the cell at maximum distance from the entrance.
//! The interception X is the junction of the paths from the entrance and from T to the barracks.
//!
//! ```text
//! #.#####
//! #.#.#T#     v v v
//! #.#.#.#     > > .     passage direction of each cell
//! #....X#
//! #####.#
//! ```
//!
//! The maze is never stored: a constant-time coin lookup gives the successor of any cell. Paths
//! never cross, so the cells that share a junction with the entrance's path form one contiguous
//! span per row. The search state is a single span, and the drawing is written row by row.
//!
//! Time is at most linear in the area. Memory is linear in `W + H + P + Q`.

mod coins;
mod drawing;
mod graph;
mod input;
mod parameters;
mod search;
mod solution;

pub use parameters::{Dungeon, Number, NumberError, is_prime};
pub use solution::Solution;
