//! The judge's task definition for `dungeon`.

mod diagnosis;
mod shrinker;

pub use diagnosis::check_output;

use super::{TaskDefinition, TaskSolution};
use crate::harness::puzzles::dungeon::parse_within_limit;
use crate::text::InputError;

pub const TASK: TaskDefinition = TaskDefinition {
    io_description: "Read `W H` and `P Q R`. Print the drawing, and nothing else",
    solve_input,
    shrinker: Some(shrinker::SHRINKER),
    ioi_task: None,
};

fn solve_input(input: &[u8]) -> Result<TaskSolution, InputError> {
    let dungeon = parse_within_limit(input)?;
    let solution = dungeon.solve();
    Ok(TaskSolution::Dungeon(dungeon, solution))
}
