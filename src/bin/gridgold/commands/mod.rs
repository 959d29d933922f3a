//! One module per subcommand. Each parses its arguments, calls the library and prints the result.
//! Output files are written before stdout, so that a write error prints no result and a closed pipe
//! does not prevent writing a file.

pub mod continents;
pub mod dungeon;
pub mod judge;
pub mod maze;
mod run_options;
pub mod stress;
mod walls;
