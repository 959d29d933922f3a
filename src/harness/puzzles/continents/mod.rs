//! The definition of the continents puzzle.

pub(crate) mod generator;
pub mod reference;

use crate::continents::Map;
use crate::harness::puzzle::{Puzzle, SolverOutput};
use crate::text::{InputError, written};

pub const PUZZLE: Puzzle = Puzzle {
    reference: Some(|input| reference::REFERENCE.solve_input(input)),
    generator: Some(generator::GENERATOR),
    ..Puzzle::new("continents", solve_input)
};

fn solve_input(text: &[u8]) -> Result<SolverOutput, InputError> {
    let map = Map::parse(text)?;
    let mut output = written(|out| map.write_screen(out));
    let canonical_input = output[..(map.size().width + 1) * map.size().height].to_vec();
    output.extend(written(|out| map.explore().write_screen(out)));
    Ok(SolverOutput {
        output,
        canonical_input: Some(canonical_input),
        statistics: format!("{} squares\n", map.size()),
        unspecified_reason: (map.size() != generator::MAP_SIZE)
            .then(|| format!("the map size isn't {}", generator::MAP_SIZE)),
    })
}
