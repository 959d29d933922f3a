//! The judge's task definition for each puzzle. A puzzle without one is compared byte for byte.

mod built_in;
mod continents;
mod dungeon;
pub mod maze;

pub use built_in::load_built_in_suite;

use super::ioi::IoiTask;
use super::ioi::grade::{Coverage, Deduction, Grade, GradedFailure};
use super::shrinking::Shrinker;
use super::verdict::Verdict;
use crate::continents::{Explored, Map};
use crate::dungeon::{Dungeon, Solution};
use crate::grid::Size;
use crate::harness::puzzles;
use crate::maze::Maze;
use crate::text::{InputError, written};

/// The name of the only built-in suite that isn't in `PUZZLES`.
const MAZE_NEW: &str = "maze-new";

/// A suite's I/O requirements, typed solver and shrinker.
pub struct TaskDefinition {
    /// The description of the required input and output, for `--help`.
    pub io_description: &'static str,
    pub solve_input: fn(&[u8]) -> Result<TaskSolution, InputError>,
    pub shrinker: Option<Shrinker>,
    pub ioi_task: Option<IoiTask>,
}

/// The solution of one case, against which a program's output is checked.
pub enum TaskSolution {
    Dungeon(Dungeon, Solution),
    Continents(Map, Explored),
    MazeSolving(Maze),
    /// Any valid maze of this size is correct.
    MazeGeneration(Size),
}

/// The result of checking an output.
pub struct OutputCheckResult {
    pub verdict: Verdict,
    /// `None` unless the task is an IOI task.
    pub grade: Option<Grade>,
}

pub fn find_task(suite_name: &str) -> Option<&'static TaskDefinition> {
    match suite_name {
        "dungeon" => Some(&dungeon::TASK),
        "continents" => Some(&continents::TASK),
        "maze" => Some(&maze::SOLVING_TASK),
        MAZE_NEW => Some(&maze::GENERATION_TASK),
        _ => None,
    }
}

/// Returns the names of the built-in suites.
pub fn list_suite_names() -> Vec<&'static str> {
    [puzzles::list_puzzle_names(), vec![MAZE_NEW]].concat()
}

impl TaskSolution {
    /// Returns the solver's standard output, or `None` if there is no single correct answer.
    pub fn format_output(&self) -> Option<Vec<u8>> {
        match self {
            Self::Dungeon(_, solution) => Some(written(|writer| solution.draw(writer))),
            Self::Continents(map, explored) => Some(format!("{map}{explored}").into_bytes()),
            Self::MazeSolving(maze) => Some(maze.to_string().into_bytes()),
            Self::MazeGeneration(_) => None,
        }
    }

    /// Checks `stdout` and `output_file`. Only a dungeon must equal `expected` byte for byte.
    pub fn check_output(
        &self,
        expected: &[u8],
        stdout: &[u8],
        output_file: Option<&[u8]>,
    ) -> OutputCheckResult {
        match self {
            Self::Dungeon(dungeon, solution) => {
                dungeon::check_output(dungeon, solution, expected, stdout).into()
            }
            Self::Continents(map, explored) => {
                continents::check_output(map, explored, stdout, output_file).map(|()| None).into()
            }
            Self::MazeSolving(maze) => maze::check_solution(maze, stdout).map(|()| None).into(),
            Self::MazeGeneration(size) => {
                maze::check_generated_maze(*size, stdout, output_file).into()
            }
        }
    }
}

impl From<Verdict> for OutputCheckResult {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, grade: None }
    }
}

impl From<Result<Option<Coverage>, GradedFailure>> for OutputCheckResult {
    fn from(result: Result<Option<Coverage>, GradedFailure>) -> Self {
        let (verdict, deduction, coverage) = match result {
            Ok(coverage) => (Ok(()), Deduction::Items(Vec::new()), coverage),
            Err(GradedFailure { failure, deduction }) => (Err(failure), deduction, None),
        };
        Self { verdict, grade: Some(Grade { deduction, coverage }) }
    }
}
