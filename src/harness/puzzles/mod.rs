//! The puzzle registry. An entry requires only a name and a solver: see `Puzzle::new`.

pub mod continents;
pub mod dungeon;
pub mod maze;

use super::puzzle::Puzzle;

/// All registered puzzles.
pub const PUZZLES: &[Puzzle] = &[dungeon::PUZZLE, continents::PUZZLE, maze::PUZZLE];

/// Returns the puzzle named `name`, if any.
pub fn find_puzzle(name: &str) -> Option<&'static Puzzle> {
    PUZZLES.iter().find(|puzzle| puzzle.name == name)
}

/// Returns the names of all puzzles.
pub fn list_puzzle_names() -> Vec<&'static str> {
    PUZZLES.iter().map(|puzzle| puzzle.name).collect()
}
