//! The judge's task definition for `continents`.

mod diagnosis;
mod grading;
mod screens;
mod shrinker;

pub use grading::check_output;

use super::{TaskDefinition, TaskSolution};
use crate::continents::Map;
use crate::judge::ioi::IoiTask;
use crate::text::InputError;

pub const TASK: TaskDefinition = TaskDefinition {
    io_description: "Read 16 rows of 48 W and G. Print that map and its MYSTERIOUS:\n\
               line, then the explored map and its EXPLORED: line",
    solve_input,
    shrinker: Some(shrinker::SHRINKER),
    ioi_task: Some(IoiTask::Continents),
};

fn solve_input(input: &[u8]) -> Result<TaskSolution, InputError> {
    let map = Map::parse(input)?;
    let explored = map.explore();
    Ok(TaskSolution::Continents(map, explored))
}
