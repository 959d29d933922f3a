//! IOI 1992, task 4.1.2: *A Mazing Workshop*.
//!
//! A maze is N x M squares, border included. Its open squares form a tree rooted at the single
//! entry in the top row, and the treasure is at the endpoint of a longest path.
//!
//! ```
//! use gridgold::grid::Pos;
//! use gridgold::maze::{Dimensions, Maze, Square};
//!
//! let file_text = "5 4\n\
//!             [[  [[[[[[\n\
//!             [[      [[\n\
//!             [[  [[T [[\n\
//!             [[[[[[[[[[\n";
//! let maze: Maze = file_text.parse()?;
//! assert_eq!(maze.square(Pos::new(3, 2)), Some(Square::Treasure));
//! assert_eq!(maze.route().len(), 5);
//! assert!(maze.to_string().ends_with("LENGTH = 5\n"));
//!
//! let random_maze = Maze::generate(Dimensions::default(), 7);
//! assert!(random_maze.check().faults.is_empty());
//! # Ok::<(), gridgold::text::InputError>(())
//! ```
//!
//! The statement specifies five *tools*. Tool-1 and Tool-2 only set parameters (the size and the
//! delay). This module implements the other three:
//!
//! | tool | function | API |
//! |---|---|---|
//! | Tool-3 | Generates and animates a random maze | [`Maze::generate`], [`Maze::frames`] |
//! | Tool-4 | Writes the maze file | [`Maze::write_file`] |
//! | Tool-5 | Reads a file, highlights the route | [`Maze::parse`], [`Maze::write_screen`] |
//!
//! [`check`] validates a maze against the statement's rules. Route finding, treasure placement and
//! validation all use a breadth-first search from the entry. Solving and validation take time and
//! memory linear in the area.

mod bfs;
mod file;
mod frontier;
mod generator;
mod largest_tree;
mod limits;
#[expect(clippy::module_inception, reason = "the module is named after its type, `Maze`")]
mod maze;
mod report;
mod rows;
mod rules;
mod screens;
mod square;

pub use limits::{Dimensions, SIDES};
pub use maze::Maze;
pub use report::{Fault, Report, Rule};
pub use rules::check;
pub use square::{Square, Walls};

/// The statement's name for the maze file.
pub const FILE: &str = "412-MAZE.IO";
/// The default animation delay in milliseconds, which Tool-2 overrides.
pub const DEFAULT_DELAY: u32 = 100;
