//! Checks that run for every entry of `PUZZLES`. A check is skipped if the puzzle lacks the
//! optional component that it requires.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::thread;

use gridgold::harness::diff::compute_diff;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::files::escape_path;
use gridgold::harness::generators::Generator;
use gridgold::harness::puzzle::{Puzzle, SolveFn};
use gridgold::harness::puzzles::{self, PUZZLES};
use gridgold::harness::reference::ReferenceFn;
use gridgold::harness::solver_run::{SolverRun, solve_valid_input};
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::CaseCategory;

use crate::decode_text;
use crate::wrong_solutions::{self, WrongSolution, get_wrong_solutions};

/// The number of sizes, in ascending order of area, that get `INPUTS_PER_SMALL_SIZE` inputs each.
const SMALL_SIZE_COUNT: usize = 50;
const INPUTS_PER_SMALL_SIZE: usize = 4;
/// The number of additional inputs, which use the size distribution of `stress`.
const STRESS_INPUT_COUNT: usize = 100;
/// The maximum number of inputs to generate in search of a counterexample to a wrong solution.
const MAX_SEARCH_INPUT_COUNT: usize = 100_000;
/// The directory for the files that the `new-case` command in a failure message reads.
const REPRODUCER_DIRECTORY: &str = "target/reproducers";

/// Runs `check_puzzle` on all puzzles in parallel and returns the `Ok` values. Panics with all
/// error messages if any call fails.
fn assert_for_each_puzzle<T: Send>(
    check_puzzle: impl Fn(&Puzzle) -> Result<T, String> + Sync,
) -> Vec<T> {
    let results: Vec<_> = thread::scope(|scope| {
        let mut handles = Vec::new();
        for puzzle in PUZZLES {
            let builder = thread::Builder::new().name(puzzle.name.into());
            handles.push(builder.spawn_scoped(scope, || check_puzzle(puzzle)).unwrap());
        }
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    });
    let errors: Vec<String> =
        results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    results.into_iter().flatten().collect()
}

/// Generates inputs with a fixed seed, sorted by area so that the first failing input is small.
fn generate_test_inputs(generator: Generator) -> Vec<Vec<u8>> {
    let rng = &mut gridgold::rng(1);
    let mut sized_inputs =
        Vec::from_iter(generator.generate_sized_inputs(1).take(STRESS_INPUT_COUNT));
    for size in generator.list_sizes().into_iter().take(SMALL_SIZE_COUNT) {
        sized_inputs
            .extend((0..INPUTS_PER_SMALL_SIZE).map(|_| (size, (generator.generate)(size, rng))));
    }
    sized_inputs.sort_by_key(|(size, _)| size.area());
    sized_inputs.into_iter().map(|(_, input)| input).collect()
}

#[test]
fn golden_files_match_reference_output() {
    assert_for_each_puzzle(|puzzle| verify_golden_files("cases".as_ref(), puzzle.name));
}

/// Compares each `.out` file of `puzzle_name` under `root` with the output of the puzzle's
/// reference implementation. `bless` verifies only the cases that it changes.
pub fn verify_golden_files(root: &Path, puzzle_name: &str) -> Result<(), String> {
    for case in crate::read_cases(root, puzzle_name) {
        match case.check_against_reference(case.expected.as_ref().unwrap()) {
            Ok(()) => {}
            Err(CaseFailure::ReferenceMismatch(diff)) => {
                return Err(format!(
                    "An .out file (+) differs from the output of the reference implementation (-). \
                     Run `cargo xtask bless`. If that doesn't update the file, fix the solver or \
                     the reference implementation.\n\
                     {}\n{diff}",
                    case.format_path("out")
                ));
            }
            Err(failure) => return Err(failure.format_report(&case)),
        }
    }
    Ok(())
}

#[test]
fn solvers_match_references_on_generated_inputs() {
    assert_for_each_puzzle(|puzzle| match puzzle.reference {
        Some(reference) => {
            compare_solver_with_reference(puzzle, reference, REPRODUCER_DIRECTORY.as_ref())
        }
        None => Ok(()),
    });
}

fn compare_solver_with_reference(
    puzzle: &Puzzle,
    reference: ReferenceFn,
    reproducer_directory: &Path,
) -> Result<(), String> {
    let Some(generator) = puzzle.generator else { return Ok(()) };
    for (input_number, input) in (1..).zip(generate_test_inputs(generator)) {
        let expected = reference(&decode_text(&input));
        let failure_reason = match catch_unwind(|| (puzzle.solve)(&input)) {
            Err(_) => "The solver panics.\n".into(),
            Ok(Err(error)) => format!("The solver rejects the input: input:{error}\n"),
            Ok(Ok(actual)) => match compute_diff(expected.as_bytes(), &actual.output) {
                Some(diff) => diff.to_string(),
                None => continue,
            },
        };
        let case_name = format!("generated-{input_number}");
        let command = write_reproducer(puzzle, &case_name, &input, &expected, reproducer_directory);
        return Err(format!(
            "The {} solver differs from its reference implementation on generated input \
             {input_number}.\n{failure_reason}\n\
             To add the input as a case that fails until the solver is fixed, run:\n\n{command}\n",
            puzzle.name
        ));
    }
    Ok(())
}

/// Writes `input` and `expected` to `reproducer_directory`. Returns the `new-case` command that
/// adds both files as the case `case_name`.
fn write_reproducer(
    puzzle: &Puzzle,
    case_name: &str,
    input: &[u8],
    expected: &str,
    reproducer_directory: &Path,
) -> String {
    let classification =
        catch_unwind(AssertUnwindSafe(|| SolverRun::new(puzzle, input).classify()));
    let category = match classification {
        Ok((CaseCategory::Invalid, _)) | Err(_) => CaseCategory::Extra,
        Ok((category, _)) => category,
    };
    let base_path = reproducer_directory.join(format!("{}-{case_name}", puzzle.name));
    fs::create_dir_all(reproducer_directory).unwrap();
    fs::write(base_path.with_added_extension("in"), input).unwrap();
    fs::write(base_path.with_added_extension("out"), expected).unwrap();
    let base_path = escape_path(&base_path);
    format!(
        "cargo xtask new-case {}/{category}/{case_name} {base_path}.in --expected {base_path}.out",
        puzzle.name
    )
}

/// With `--nocapture`, prints the first failing case of each wrong solution, and the diagnosis.
#[test]
fn judged_cases_catch_every_wrong_solution() {
    for (puzzle_name, _) in wrong_solutions::BY_PUZZLE {
        assert!(
            puzzles::find_puzzle(puzzle_name).is_some(),
            "{puzzle_name} is in `wrong_solutions::BY_PUZZLE`, but not in `PUZZLES`"
        );
    }
    let reports = assert_for_each_puzzle(|puzzle| {
        let mut cases = crate::read_cases("cases".as_ref(), puzzle.name);
        cases.retain(|case| case.category.is_judged());
        // The reference implementation is slow, so run the smallest cases first.
        cases.sort_by_key(|case| case.input.len() + case.expected.as_ref().map_or(0, Vec::len));

        let mut report = String::new();
        let mut errors = String::new();
        for wrong_solution in get_wrong_solutions(puzzle.name) {
            match describe_first_failing_case(&cases, wrong_solution) {
                Some(description) => report += &description,
                None => {
                    errors +=
                        &report_missing_case(puzzle, wrong_solution, REPRODUCER_DIRECTORY.as_ref());
                }
            }
        }
        if errors.is_empty() { Ok(report) } else { Err(errors) }
    });
    print!("{}", reports.concat());
}

fn describe_first_failing_case(
    cases: &[StoredCase],
    wrong_solution: &WrongSolution,
) -> Option<String> {
    for case in cases {
        let (input, expected) = &crate::decode_case(case);
        let actual = (wrong_solution.solve)(input);
        if actual != *expected {
            let input_path = case.format_path("in");
            let description =
                format!("{input_path} detects a program that {}\n", wrong_solution.description);
            #[cfg(feature = "cli")]
            let description = format!("{description}  {}\n", diagnose_output(case, &actual));
            return Some(description);
        }
    }
    None
}

/// Returns the judge's failure reason for `wrong_output`. Panics if the judge accepts the output.
#[cfg(feature = "cli")]
fn diagnose_output(stored_case: &StoredCase, wrong_output: &str) -> String {
    use gridgold::judge::compare::Comparison;

    let (expected, actual) = (stored_case.expected.as_ref().unwrap(), wrong_output.as_bytes());
    let verdict = match gridgold::judge::puzzles::find_task(stored_case.puzzle.name) {
        Some(task) => {
            let solution = (task.solve_input)(&stored_case.input).unwrap();
            solution.check_output(expected, actual, None).verdict
        }
        None => Comparison::Bytes.compare_outputs(expected, actual),
    };
    verdict.expect_err(wrong_output).reason
}

/// Returns the error message for a `wrong_solution` that passes every judged case. If a generated
/// input is a counterexample, writes it to `reproducer_directory` and appends a `new-case` command.
fn report_missing_case(
    puzzle: &Puzzle,
    wrong_solution: &WrongSolution,
    reproducer_directory: &Path,
) -> String {
    let description = wrong_solution.description;
    let summary = format!("No judged {} case detects a program that {description}.", puzzle.name);
    let Some(generator) = puzzle.generator else {
        return format!("{summary} Add a case with `cargo xtask new-case`.\n");
    };
    let inputs = generate_test_inputs(generator).into_iter().chain(generator.generate_inputs(0));
    for input in inputs.take(MAX_SEARCH_INPUT_COUNT) {
        let expected = decode_text(&solve_valid_input(puzzle, &input).unwrap());
        if (wrong_solution.solve)(&decode_text(&input)) != expected {
            let tokens = description.split(|c: char| !c.is_ascii_alphanumeric());
            let tokens: Vec<&str> = tokens.filter(|token| !token.is_empty()).collect();
            let case_name = format!("catches-{}", tokens.join("-").to_lowercase());
            let command =
                write_reproducer(puzzle, &case_name, &input, &expected, reproducer_directory);
            return format!("{summary} To add such a case, run:\n\n{command}\n");
        }
    }
    format!(
        "{summary} The program also passes {MAX_SEARCH_INPUT_COUNT} random inputs, so write a \
         case manually.\n"
    )
}

/// Reads the input and the expected output of the `new-case` command at the end of `message`.
fn read_reproducer(message: &str) -> [String; 2] {
    let (prefix, expected_path) = message.trim_end().rsplit_once(" --expected ").unwrap();
    let input_path = expected_path.replace(".out", ".in");
    assert!(prefix.ends_with(&input_path) && prefix.contains("\ncargo xtask new-case maze/extra/"));
    [&input_path, expected_path].map(|path| fs::read_to_string(path).unwrap())
}

#[test]
fn solver_mismatch_writes_reproducer_with_reference_output() {
    let reference = puzzles::find_puzzle("maze").unwrap().reference.unwrap();
    let faulty_solvers: [(SolveFn, &str); 3] = [
        (
            |input| Ok((get_wrong_solutions("maze")[0].solve)(&decode_text(input)).into()),
            "first difference",
        ),
        (|_| (puzzles::find_puzzle("maze").unwrap().solve)(b""), "rejects"),
        (|_| panic!("injected solver panic"), "panics"),
    ];
    for (solve, expected_reason) in faulty_solvers {
        let directory = tempfile::tempdir().unwrap();
        let puzzle = Puzzle { solve, ..*puzzles::find_puzzle("maze").unwrap() };
        let message =
            compare_solver_with_reference(&puzzle, reference, directory.path()).unwrap_err();
        let [input, expected] = read_reproducer(&message);
        assert!(message.starts_with("The maze solver"), "{message}");
        assert!(message.contains(expected_reason), "{message}");
        assert_eq!(expected, reference(&input));
    }
}

#[test]
fn undetected_wrong_solution_writes_counterexample() {
    let puzzle = puzzles::find_puzzle("maze").unwrap();
    let wrong_solution = &get_wrong_solutions("maze")[0];
    let directory = tempfile::tempdir().unwrap();
    let message = report_missing_case(puzzle, wrong_solution, directory.path());
    let [input, expected] = read_reproducer(&message);
    assert!(message.contains(wrong_solution.description), "{message}");
    assert_eq!(expected, puzzle.reference.unwrap()(&input));
    assert_ne!(expected, (wrong_solution.solve)(&input));
}

#[test]
fn solve_valid_input_reports_the_input_of_a_solver_panic() {
    let puzzle = Puzzle::new("panicking", |_| panic!("example message"));
    let message = solve_valid_input(&puzzle, b"1 2\n").unwrap_err().to_string();
    assert!(message.contains("'1 2\n'") && message.ends_with("example message"), "{message}");
}

#[test]
fn solve_valid_input_rejects_invalid_and_unspecified_inputs() {
    let puzzle = puzzles::find_puzzle("dungeon").unwrap();
    for (input, expected_reason) in
        [("0 0", "rejects"), ("2 4\n1181 1367 71528\n", "multiple cells")]
    {
        let error = solve_valid_input(puzzle, input.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(expected_reason), "{error}");
    }
}
