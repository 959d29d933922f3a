//! The definition of the maze puzzle.

pub(crate) mod generator;
pub mod reference;

use crate::harness::puzzle::{Puzzle, SolverOutput};
use crate::maze::Maze;
use crate::text::InputError;

pub const PUZZLE: Puzzle = Puzzle {
    reference: Some(|input| reference::REFERENCE.solve_input(input)),
    generator: Some(generator::GENERATOR),
    ..Puzzle::new("maze", solve_input)
};

fn solve_input(text: &[u8]) -> Result<SolverOutput, InputError> {
    let maze = Maze::parse(text)?;
    let report = maze.check();
    let (entry, treasure) = (maze.route()[0], maze.treasure());
    Ok(SolverOutput {
        output: maze.to_string().into_bytes(),
        canonical_input: Some(generator::format_maze_file(&maze)),
        statistics: format!("entry at {entry}; treasure at {treasure}\n{report}"),
        unspecified_reason: (report.faults.first())
            .map(|violation| format!("the maze violates a rule ({violation})")),
    })
}
