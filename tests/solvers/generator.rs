//! Tests the input generators of `stress`, including the number of inputs needed to detect a bug.

use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::puzzles::{self};
use gridgold::harness::solver_run::solve_valid_input;

use crate::decode_text;
use crate::sweep::sample_sweep;
use crate::wrong_solutions::{self, WrongSolution};

/// The upper bound on the median number of inputs until a wrong solution fails.
const MAX_MEDIAN_INPUT_COUNT: usize = 5;
/// Every wrong solution must fail within this number of inputs, which is the default of `stress`.
const MAX_INPUT_COUNT: usize = 1_000;

#[test]
fn generated_inputs_are_valid() {
    for (puzzle, generator) in crate::list_puzzles_with_generators() {
        let rng = &mut gridgold::rng(3);
        let sizes = generator.list_sizes();
        for &size in sizes.iter().step_by(sizes.len().div_ceil(50)) {
            assert_valid_input(puzzle, &(generator.generate)(size, rng));
        }
    }
}

#[test]
fn seeded_inputs_are_platform_independent() {
    let generator = crate::get_generator("dungeon");
    let inputs: Vec<String> =
        generator.generate_inputs(1).take(2).map(|input| decode_text(&input)).collect();
    assert_eq!(inputs, ["5 8\n2909 1217 90257\n", "40 40\n2689 2741 67493\n"]);
}

#[test]
fn median_input_count_until_failure_is_within_limit() {
    for &(puzzle_name, solutions) in wrong_solutions::BY_PUZZLE {
        let mut failure_count = 0;
        for solution in solutions {
            let input_count =
                count_inputs_until_failure(puzzle_name, solution, 1, MAX_MEDIAN_INPUT_COUNT);
            failure_count += usize::from(input_count.is_some());
        }
        assert!(
            failure_count > solutions.len() / 2,
            "{puzzle_name}: {failure_count} of {} wrong solutions fail within \
             {MAX_MEDIAN_INPUT_COUNT} inputs, expected more than half",
            solutions.len()
        );
    }
}

#[test]
fn every_wrong_solution_fails_within_input_limit() {
    for &(puzzle_name, solutions) in wrong_solutions::BY_PUZZLE {
        for solution in sample_sweep(solutions, 2) {
            assert_fails_within_input_limit(puzzle_name, solution, 1);
        }
    }
}

#[test]
#[ignore = "measures the input counts in docs/cases.md"]
fn measure_inputs_until_failure() {
    for &(puzzle_name, solutions) in wrong_solutions::BY_PUZZLE {
        let mut input_counts = Vec::new();
        for seed in 0..10 {
            for solution in solutions {
                input_counts.push(assert_fails_within_input_limit(puzzle_name, solution, seed));
            }
        }
        print!("{puzzle_name}: ");
        assert_median_within_limit(input_counts);
    }
}

/// Asserts that `input` belongs in a judged category.
pub fn assert_valid_input(puzzle: &Puzzle, input: &[u8]) {
    if let Err(error) = solve_valid_input(puzzle, input) {
        panic!("{}: {error}", puzzle.name);
    }
}

pub fn compute_expected_output(puzzle: &Puzzle, input: &[u8]) -> String {
    decode_text(&(puzzle.solve)(input).unwrap().output)
}

/// Returns the number of inputs from `seed` up to and including the first that `solution` fails,
/// or `None` if it passes `max_input_count` inputs.
fn count_inputs_until_failure(
    puzzle_name: &str,
    solution: &WrongSolution,
    seed: u64,
    max_input_count: usize,
) -> Option<usize> {
    let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
    let inputs = crate::get_generator(puzzle_name).generate_inputs(seed);
    let failing_index = inputs.take(max_input_count).position(|input| {
        (solution.solve)(&decode_text(&input)) != compute_expected_output(puzzle, &input)
    })?;
    Some(failing_index + 1)
}

/// Asserts that `solution` fails within [`MAX_INPUT_COUNT`] inputs from `seed`, and returns the
/// input count.
fn assert_fails_within_input_limit(
    puzzle_name: &str,
    solution: &WrongSolution,
    seed: u64,
) -> usize {
    count_inputs_until_failure(puzzle_name, solution, seed, MAX_INPUT_COUNT).unwrap_or_else(|| {
        panic!(
            "{puzzle_name}, seed {seed}: none of {MAX_INPUT_COUNT} inputs detects a program that {}",
            solution.description
        )
    })
}

fn assert_median_within_limit(mut input_counts: Vec<usize>) {
    input_counts.sort();
    let median = input_counts[input_counts.len() / 2];
    println!("median {median}, max {}", input_counts[input_counts.len() - 1]);
    assert!(
        median <= MAX_MEDIAN_INPUT_COUNT,
        "the median input count is {median}, expected at most {MAX_MEDIAN_INPUT_COUNT}"
    );
}
