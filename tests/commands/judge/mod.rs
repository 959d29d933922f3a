//! Tests of `gridgold judge` with correct and faulty programs.

mod comparison;
mod file_suites;
mod files;
mod ioi;
mod packages;
mod processes;
mod puzzle_option;
mod reports;
mod save_option;
mod suites;

use crate::{CommandOutput, TestDirectory};

// Arguments that select the suites of `TestDirectory::with_examples`.
const DUNGEON_SUITE: &str = "dungeons --puzzle dungeon";
pub const MAP_SUITE: &str = "maps --puzzle continents";
const MAZE_SUITE: &str = "mazes --puzzle maze";

/// The fake program steps that print the expected output of the case in [`create_suite`].
pub const CORRECT_STEPS: &str = "write-stdout 'a b\nc\n'";

/// Creates the suite `s`, which has one case with two lines of expected output.
pub fn create_suite() -> TestDirectory {
    TestDirectory::with_files(&[("s/one.in", "1 2\n"), ("s/one.out", "a b\nc\n")])
}

/// Runs `gridgold judge` with `options` on a fake program that executes `steps`.
pub fn run_judge(test_dir: &TestDirectory, options: &str, steps: &str) -> CommandOutput {
    test_dir.run_gridgold(&format!("judge {options} -- fake-program {steps}"), "")
}
