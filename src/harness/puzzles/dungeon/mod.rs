//! The definition of the dungeon puzzle.

pub(crate) mod generator;
pub mod reference;

use crate::dungeon::Dungeon;
use crate::harness::files::{MAX_INPUT_BYTES, MAX_INPUT_MIB};
use crate::harness::puzzle::{Puzzle, SolverOutput};
use crate::text::{InputError, written};

pub const PUZZLE: Puzzle = Puzzle {
    name: "dungeon",
    solve: solve_input,
    reference: Some(|input| reference::REFERENCE.solve_input(input)),
    generator: Some(generator::GENERATOR),
    is_codingame: true,
};

/// Parses `text`, and rejects a dungeon whose drawing would exceed `MAX_INPUT_BYTES`.
pub(crate) fn parse_within_limit(text: &[u8]) -> Result<Dungeon, InputError> {
    let dungeon = Dungeon::parse(text)?;
    if dungeon.drawing_size().area() as u64 > MAX_INPUT_BYTES {
        let actual = format!("{} cells", dungeon.size());
        return Err(InputError::new(
            1,
            actual,
            format!("a drawing of at most {MAX_INPUT_MIB} MiB"),
        ));
    }
    Ok(dungeon)
}

fn solve_input(text: &[u8]) -> Result<SolverOutput, InputError> {
    let dungeon = parse_within_limit(text)?;
    let solution = dungeon.solve();
    let (treasure, interception) = (solution.treasure(), solution.interception());
    let (size, distance) = (dungeon.size(), solution.steps());
    Ok(SolverOutput {
        output: written(|out| solution.draw(out)),
        canonical_input: Some(dungeon.to_string().into_bytes()),
        statistics: format!(
            "{size} cells, T at ({}, {}), X at ({}, {})\n\
             distance from the entrance to T: {distance}\n",
            treasure.x, treasure.y, interception.x, interception.y
        ),
        unspecified_reason: generator::get_unspecified_reason(&dungeon, &solution)
            .map(String::from),
    })
}
