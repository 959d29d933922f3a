//! The judge's task definitions for maze solving (`maze`) and maze generation (`maze-new`).

mod detection;
mod diagnosis;
mod generation;
mod requests;
mod solving;

pub use generation::check_generated_maze;
pub use requests::list_cases;
pub use solving::check_solution;

use super::{TaskDefinition, TaskSolution};
use crate::judge::ioi::IoiTask;
use crate::maze::{Maze, Walls};

pub const SOLVING_TASK: TaskDefinition = TaskDefinition {
    io_description: "Read a maze file. Print `N = 10, M = 8, DELAY TIME = 100`, the\n\
               maze with `. ` on the route to T, and `LENGTH = 13`",
    solve_input: |input| Maze::parse(input).map(TaskSolution::MazeSolving),
    shrinker: None,
    ioi_task: Some(IoiTask::MazeSolving),
};

pub const GENERATION_TASK: TaskDefinition = TaskDefinition {
    io_description: "Read `N M`. Print a new maze of that size in file format:\n\
               `N M`, then M rows. With --files, write that file instead",
    solve_input: |input| requests::find_requested_size(input).map(TaskSolution::MazeGeneration),
    shrinker: None,
    ioi_task: Some(IoiTask::MazeGeneration),
};

/// Returns the maze file `file` with every wall converted to the encoding `walls`.
pub fn convert_walls(file: &[u8], walls: Walls) -> Vec<u8> {
    let mut converted = Vec::new();
    let mut remainder = file;
    while let Some(&first_byte) = remainder.first() {
        if let Some(suffix) = Walls::SPELLINGS.iter().find_map(|wall| remainder.strip_prefix(*wall))
        {
            converted.extend(Walls::SPELLINGS[walls as usize]);
            remainder = suffix;
        } else {
            converted.push(first_byte);
            remainder = &remainder[1..];
        }
    }
    converted
}
