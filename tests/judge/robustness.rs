//! Tests that no output makes a checker panic, or take time or memory beyond its size.

use gridgold::Rng;
use gridgold::grid::Size;
use gridgold::judge::ioi::transcript::Transcript;
use gridgold::judge::puzzles::{TaskSolution, find_task};
use rand::RngExt;

use super::{Fixture, check_bytes, examples};
use crate::examples::builders::{choose_random, mutate_bytes};
use crate::sweep::sample_sweep;

/// The final bytes of the control sequences that move the cursor or edit the screen.
const CONTROL_FUNCTIONS: &[u8] = b"@ABCDEFGHIJKLMPSTXZbdefghlmrsu";
const PARAMETERS: &[&str] =
    &["", "0", "1", "2", "3", "4", "17", "160", "65535", "?6", "?7", "?1049", "5;9"];
const SHORT_SEQUENCES: &[&str] = &[
    "\x1bc", "\x1b7", "\x1b8", "\x1bM", "\x1bD", "\x1b#8", "\x1b(0", "\x1b]", "\x08", "\t", "\r",
    "图",
];

/// A maze with an open row, which is a blank line on the screen.
const MAZE_WITH_BLANK_ROW: &str = "3 5\n[[  [[\n[[  [[\n[[T [[\n      \n[[[[[[\n";

fn solve_input(suite_name: &str, input: &str) -> TaskSolution {
    (find_task(suite_name).unwrap().solve_input)(input.as_bytes()).unwrap()
}

fn generate_escape_sequence(rng: &mut Rng) -> Vec<u8> {
    if rng.random_ratio(1, 4) {
        return choose_random(SHORT_SEQUENCES, rng).into();
    }
    let function = char::from(choose_random(CONTROL_FUNCTIONS, rng));
    format!("\x1b[{}{function}", choose_random(PARAMETERS, rng)).into()
}

/// Duplicates, deletes or mutates some lines of `screen`, and inserts escape sequences.
fn mutate_screen(screen: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut lines = Vec::from_iter(screen.split_inclusive(|&byte| byte == b'\n').map(Vec::from));
    for _ in 0..rng.random_range(1..=4) {
        let index = rng.random_range(0..lines.len());
        let line = lines[index].clone();
        match rng.random_range(0..5) {
            0 => lines.insert(rng.random_range(0..=lines.len()), line),
            1 => lines[index].clear(),
            2 => lines[index] = mutate_bytes(&line, rng),
            _ => {
                let offset = rng.random_range(0..=line.len());
                lines[index].splice(offset..offset, generate_escape_sequence(rng));
            }
        }
    }
    lines.concat()
}

#[test]
fn checkers_do_not_panic_on_mutated_screens_and_escape_sequences() {
    let rng = &mut gridgold::rng(31);
    for (solution, can_write_file) in [
        (solve_input("continents", crate::continents::MAP), true),
        (solve_input("continents", "G\n"), true),
        (solve_input("maze", examples::MAZE), false),
        (solve_input("maze", MAZE_WITH_BLANK_ROW), false),
        (TaskSolution::MazeGeneration(Size::new(10, 8)), true),
    ] {
        let screen = solution.format_output().unwrap_or(examples::MAZE.into());
        check_bytes(&solution, b"", &screen, None).unwrap();
        let mut failure_count = 0;
        for _ in sample_sweep(0..4000, 60) {
            let output = mutate_screen(&screen, rng);
            let file = (can_write_file && rng.random_ratio(1, 4)).then_some(output.as_slice());
            failure_count += usize::from(check_bytes(&solution, b"", &output, file).is_err());
        }
        assert!(failure_count > 0);
    }
}

#[test]
fn single_row_after_blank_row_is_a_wrong_answer() {
    let fixture = Fixture::new("maze", MAZE_WITH_BLANK_ROW);
    let output = fixture.apply_edits(&[("[[T [[\n", "[[T [[\n[[T [[\n")]);
    let reason = fixture.judge_output(&output).unwrap_err().failure.reason;
    assert!(reason.starts_with("the "), "{reason}");
}

/// Padding each row to the length of the last line would take 4 GB.
#[test]
fn short_rows_above_a_long_wall_are_a_wrong_answer() {
    let output = "[[T [[\n".repeat(20_000) + &"[[".repeat(100_000);
    let solution = TaskSolution::MazeGeneration(Size::new(10, 8));
    let reason =
        check_bytes(&solution, b"", b"", Some(output.as_bytes())).unwrap_err().failure.reason;
    assert_eq!(reason, "the maze is 100000 x 20001, but 10 x 8 was requested");
}

/// Scanning the line backwards from each candidate row would take billions of steps.
#[test]
fn long_line_of_candidate_rows_is_a_wrong_answer() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let reason = fixture.judge_output(&"[[T".repeat(60_000)).unwrap_err().failure.reason;
    assert!(reason.starts_with("the maze must have 8 rows, but has 1"), "{reason}");
}

#[test]
fn replayed_text_is_proportional_to_the_output() {
    for sequence in ["W\x1b[65535b", "W\x1b#8\x1b[2J", "\x1b[65535;65535HW\x1bc"] {
        let output = sequence.repeat(100);
        let lines = Transcript::from_stdout(output.as_bytes()).list_lines();
        let text_length: usize = lines.iter().map(String::len).sum();
        assert!((100..=20 * output.len()).contains(&text_length), "{sequence:?}: {text_length}");
    }
}
