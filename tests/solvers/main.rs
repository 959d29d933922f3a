//! Tests the solvers and the cases against reference implementations and wrong solutions.

mod continents;
mod diff;
mod dungeon;
#[path = "../examples/mod.rs"]
mod examples;
mod generator;
mod maze;
mod pairing;
mod parsers;
mod puzzle_checks;
mod runner_output;
#[cfg(feature = "cli")]
mod shrinking;
#[path = "../sweep/mod.rs"]
mod sweep;
mod tampering;
mod wrong_solutions;

use std::path::Path;

use gridgold::harness::diff::compute_diff;
use gridgold::harness::generators::Generator;
use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::puzzles::{self, PUZZLES};
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::{self, CaseCategory};

/// Decodes `bytes` as lossy UTF-8 and removes DOS end-of-file markers.
fn decode_text(bytes: &[u8]) -> String {
    // Byte 219 decodes to one replacement character, so a square remains two characters wide.
    String::from_utf8_lossy(bytes).replace('\x1a', "")
}

/// Reads the cases of `puzzle_name` under `root` that have an `.out` file. The case runner reports
/// missing `.out` files.
fn read_cases(root: &Path, puzzle_name: &str) -> Vec<StoredCase> {
    let mut cases = Vec::new();
    for path in tree::list_inputs(root).unwrap() {
        if path.starts_with(puzzle_name) && CaseCategory::from_path(&path).is_some() {
            cases.push(StoredCase::read(root, &path, PUZZLES).unwrap());
        }
    }
    assert!(!cases.is_empty(), "{puzzle_name} has no case: add one with `cargo xtask new-case`");
    cases.retain(|case| case.expected.is_some());
    cases
}

/// Returns the normalized input and the expected output of `case`.
fn decode_case(case: &StoredCase) -> (String, String) {
    (case.decode_input(), decode_text(case.expected.as_ref().unwrap()))
}

/// Generates an input of the maximum size for `puzzle_name`, with a fixed seed.
fn generate_max_size_input(puzzle_name: &str) -> String {
    let generator = get_generator(puzzle_name);
    decode_text(&(generator.generate)(generator.max_size, &mut gridgold::rng(1)))
}

/// Panics with `context` and a diff if `actual` differs from `expected`.
fn assert_text_eq(context: &str, expected: &str, actual: &str) {
    if let Some(diff) = compute_diff(expected.as_bytes(), actual.as_bytes()) {
        panic!("{context}\n{diff}");
    }
}

fn assert_solver_output(puzzle_name: &str, input: &str, expected: &str) {
    let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
    let actual = (puzzle.solve)(input.as_bytes()).unwrap().output;
    assert_text_eq(input, expected, &decode_text(&actual));
}

fn get_generator(puzzle_name: &str) -> Generator {
    puzzles::find_puzzle(puzzle_name).unwrap().generator.unwrap()
}

fn list_puzzles_with_generators() -> impl Iterator<Item = (&'static Puzzle, Generator)> {
    PUZZLES.iter().filter_map(|puzzle| Some((puzzle, puzzle.generator?)))
}
