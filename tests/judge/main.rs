//! Tests the output checkers: ignored text, failure detection, failed credit items and messages.
//!
//! Tests assert verdicts directly and record failure reasons in snapshots, so a changed message
//! requires only a snapshot review.

mod continents;
mod dungeon;
#[path = "../examples/mod.rs"]
mod examples;
mod maze;
mod maze_generation;
mod report;
mod robustness;
#[path = "../sweep/mod.rs"]
mod sweep;
mod terminal;
mod tokens;

use gridgold::harness::puzzles;
use gridgold::judge::compare::Comparison;
use gridgold::judge::ioi::credits::CreditItem;
use gridgold::judge::ioi::grade::{Deduction, GradedFailure};
use gridgold::judge::ioi::{IoiOptions, IoiTask};
use gridgold::judge::puzzles::{OutputCheckResult, TaskSolution, find_task};
use rand::RngExt;

use crate::examples::builders::mutate_bytes;
use crate::sweep::sample_sweep;

fn decode_text(bytes: &[u8]) -> String {
    // Byte 219 becomes one replacement character, so a square stays two characters wide.
    String::from_utf8_lossy(bytes).replace('\x1a', "")
}

/// Pairs of pattern and replacement, applied in order to the first match of each pattern.
type Edits<'a> = [(&'a str, &'a str)];

/// A fixture with an input, its expected output, and the failure reasons recorded so far.
struct Fixture {
    puzzle: &'static str,
    input: String,
    expected_output: String,
    reasons: String,
}

impl Fixture {
    fn new(puzzle: &'static str, input: &str) -> Self {
        let expected_output = decode_text(
            &(puzzles::find_puzzle(puzzle).unwrap().solve)(input.as_bytes()).unwrap().output,
        );
        Self { puzzle, input: input.into(), expected_output, reasons: String::new() }
    }

    #[track_caller]
    fn apply_edits(&self, edits: &Edits) -> String {
        let mut text = self.expected_output.clone();
        for (pattern, replacement) in edits {
            assert!(text.contains(pattern), "pattern {pattern:?} not found in\n{text}");
            text = text.replacen(pattern, replacement, 1);
        }
        text
    }

    #[track_caller]
    fn judge_output(&self, output: &str) -> CheckResult {
        run_checker(self.puzzle, &self.input, &self.expected_output, output, None)
    }

    #[track_caller]
    fn assert_passes(&self, edits: &Edits) {
        let output = self.apply_edits(edits);
        self.judge_output(&output).expect(&output);
    }

    #[track_caller]
    fn assert_fails(&mut self, description: &str, edits: &Edits) {
        let reason = expect_failure_reason(
            self.puzzle,
            &self.input,
            &self.expected_output,
            &self.apply_edits(edits),
        );
        self.reasons += &format!("{description}:\n  {reason}\n");
    }
}

/// The result of a checker. The deduction is empty unless the task is an IOI task.
type CheckResult = Result<(), GradedFailure>;

/// Runs the checker of `puzzle_name` on `output` and `file`.
#[track_caller]
fn run_checker(
    puzzle_name: &str,
    input: &str,
    expected: &str,
    output: &str,
    file: Option<&str>,
) -> CheckResult {
    let Some(task) = find_task(puzzle_name) else {
        let verdict = Comparison::Bytes.compare_outputs(expected.as_bytes(), output.as_bytes());
        return to_check_result(verdict.into());
    };
    let solution = (task.solve_input)(input.as_bytes()).unwrap();
    check_bytes(&solution, expected.as_bytes(), output.as_bytes(), file.map(str::as_bytes))
}

/// Checks `stdout` and `file` against `solution`. Asserts that a failure's reason has no control
/// characters, and that an IOI failure fails at least one graded credit item.
#[track_caller]
fn check_bytes(
    solution: &TaskSolution,
    expected: &[u8],
    stdout: &[u8],
    file: Option<&[u8]>,
) -> CheckResult {
    let result = to_check_result(solution.check_output(expected, stdout, file));
    let Err(GradedFailure { failure, deduction }) = &result else { return result };
    assert!(!failure.reason.contains(char::is_control), "{}{failure:?}", decode_text(stdout));
    let ioi_task = match solution {
        TaskSolution::Continents(..) => IoiTask::Continents,
        TaskSolution::MazeSolving(_) => IoiTask::MazeSolving,
        TaskSolution::MazeGeneration(_) => IoiTask::MazeGeneration,
        _ => return result,
    };
    let options = IoiOptions { has_files_flag: file.is_some(), ..IoiOptions::default() };
    let mut credits = ioi_task.list_credits(&options).into_iter();
    let has_failed_credit =
        credits.any(|credit| credit.checked_by.is_none() && deduction.contains(credit.item));
    assert!(has_failed_credit, "{}{failure:?}", decode_text(stdout));
    result
}

fn to_check_result(OutputCheckResult { verdict, grade }: OutputCheckResult) -> CheckResult {
    let deduction = grade.map_or(Deduction::Items(Vec::new()), |grade| grade.deduction);
    verdict.map_err(|failure| GradedFailure { failure, deduction })
}

/// Returns the credit items that `result` fails. Panics if the checker found no screen.
#[track_caller]
fn get_failed_items(result: CheckResult) -> Vec<CreditItem> {
    match result {
        Ok(()) => Vec::new(),
        Err(GradedFailure { deduction: Deduction::Items(items), .. }) => items,
        Err(GradedFailure { failure, .. }) => panic!("{}", failure.reason),
    }
}

/// Asserts that `output` fails, and returns the failure reason.
#[track_caller]
fn expect_failure_reason(puzzle: &str, input: &str, expected: &str, output: &str) -> String {
    run_checker(puzzle, input, expected, output, None).expect_err(output).failure.reason
}

#[test]
fn credits_total_100_points() {
    for task in [IoiTask::Continents, IoiTask::MazeSolving, IoiTask::MazeGeneration] {
        let credits = task.list_credits(&IoiOptions::default());
        assert_eq!(credits.iter().map(|credit| credit.points).sum::<u32>(), 100);
        assert!(credits.iter().any(|credit| credit.item == CreditItem::TechnicalConstraints));
    }
}

#[test]
fn mutated_output_satisfies_verdict_invariants() {
    let rng = &mut gridgold::rng(2);
    for puzzle in puzzles::PUZZLES {
        let Some(generator) = puzzle.generator else { continue };
        let mut failure_count = 0;
        for size in generator.list_sizes().into_iter().take(20) {
            let Fixture { input, expected_output, .. } =
                Fixture::new(puzzle.name, &decode_text(&(generator.generate)(size, rng)));
            for _ in sample_sweep(0..20, 2) {
                let output = decode_text(&mutate_bytes(expected_output.as_bytes(), rng));
                let has_file = find_task(puzzle.name)
                    .and_then(|task| task.ioi_task)
                    .and_then(IoiTask::get_output_file_name)
                    .is_some()
                    && rng.random();
                let verdict = run_checker(
                    puzzle.name,
                    &input,
                    &expected_output,
                    &output,
                    has_file.then_some(&output),
                );
                failure_count += usize::from(verdict.is_err());
            }
        }
        assert!(failure_count > 0, "{}", puzzle.name);
    }
}

/// A duplicate is valid if it isn't adjacent to a grid or is a statistics line, so only rows are
/// duplicated, and only next to a grid.
#[test]
fn checker_rejects_missing_lines_moved_lines_and_duplicate_rows() {
    for (puzzle_name, input) in [("continents", continents::MAP), ("maze", crate::examples::MAZE)] {
        let fixture = Fixture::new(puzzle_name, input);
        let lines: Vec<&str> = fixture.expected_output.split_inclusive('\n').collect();
        let assert_fails_if_changed = |edited_lines: &[&str]| {
            if edited_lines != lines {
                expect_failure_reason(
                    puzzle_name,
                    input,
                    &fixture.expected_output,
                    &edited_lines.concat(),
                );
            }
        };
        for source_index in 0..lines.len() {
            let mut remaining_lines = lines.clone();
            let line = remaining_lines.remove(source_index);
            assert_fails_if_changed(&remaining_lines);
            for target_index in 0..lines.len() {
                assert_fails_if_changed(
                    &[&remaining_lines[..target_index], &[line], &remaining_lines[target_index..]]
                        .concat(),
                );
            }
            for target_index in 0..=lines.len() {
                let is_adjacent_to_grid = lines[target_index.saturating_sub(1)..]
                    .iter()
                    .take(target_index.min(1) + 1)
                    .any(|line| is_grid_row(line));
                if is_grid_row(line) && is_adjacent_to_grid {
                    assert_fails_if_changed(
                        &[&lines[..target_index], &[line], &lines[target_index..]].concat(),
                    );
                }
            }
        }
    }
}

fn is_grid_row(line: &str) -> bool {
    !line.contains('=')
}

/// Typical left and right row margins. `#` is a placeholder for the row number.
const MARGINS: [(&str, &str); 7] = [
    ("", ""),
    ("    ", ""),
    ("#\t", ""),
    ("| ", " |"),
    ("║", "║"),
    ("ROW ## ", "  W = WATER, [[ = wall"),
    ("██ ", " ██"),
];

/// Adds `row_prefix` and `row_suffix` to each grid row in `lines`. Other lines are prefixed with
/// the first character of `row_prefix`, unless it is alphanumeric.
fn add_margins(lines: &[String], (row_prefix, row_suffix): (&str, &str)) -> String {
    let mut text = String::new();
    for (row_number, line) in (1..).zip(lines) {
        let row_prefix = row_prefix
            .replace("##", &format!("{row_number:2}"))
            .replace('#', &row_number.to_string());
        let indent = String::from_iter(
            row_prefix.chars().take(1).filter(|character| !character.is_alphanumeric()),
        );
        text += &if is_grid_row(line) {
            format!("{row_prefix}{line}{row_suffix}\n")
        } else {
            format!("{indent}{line}\n")
        };
    }
    text
}

#[test]
fn checker_ignores_margins_and_detects_invalid_rows() {
    for (puzzle_name, input, square) in
        [("continents", &*examples::build_unknown_map(), "O"), ("maze", examples::MAZE, "[[")]
    {
        let fixture = Fixture::new(puzzle_name, input);
        let lines: Vec<String> = fixture.expected_output.lines().map(String::from).collect();
        for margins in MARGINS {
            let output = add_margins(&lines, margins);
            fixture.judge_output(&output).expect(&output);
            let grid_rows = lines.iter().enumerate().filter(|(_, line)| is_grid_row(line));
            for (row_index, row) in sample_sweep(grid_rows, 1) {
                for invalid_rows in [
                    vec![],
                    vec![row.clone(), row.clone()],
                    vec![format!(" {row}")],
                    vec![format!("{square}{row}")],
                    vec![format!("{row}{square}")],
                    vec![row[..row.len() - 1].into()],
                ] {
                    let output = add_margins(
                        &[&lines[..row_index], &invalid_rows, &lines[row_index + 1..]].concat(),
                        margins,
                    );
                    fixture.judge_output(&output).expect_err(&output);
                }
            }
        }
    }
}
