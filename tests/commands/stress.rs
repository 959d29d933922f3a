//! Tests of `gridgold stress`. `tests/solvers` measures the number of inputs before the first
//! failure, and the size of the shrunk input.

use std::time::Duration;

use gridgold::harness::puzzles;
use gridgold::judge::config::{RunConfig, StressConfig};
use gridgold::judge::ioi::IoiOptions;
use gridgold::judge::report::ShrinkLimit;
use gridgold::judge::session::{DEFAULT_MEMORY_MIB, Session};
use gridgold::judge::shrinking::{InputIterator, Shrinker};
use gridgold::judge::stress::{FailingInput, StressSearch};

use crate::{CommandOutput, TEST_TIMEOUT, TestDirectory, examples, get_fake_program_path};

/// Runs `gridgold stress` on a fake program that solves `puzzle`, then runs `mutation_steps`.
fn run_stress(
    test_dir: &TestDirectory,
    puzzle: &str,
    options: &str,
    mutation_steps: &str,
) -> CommandOutput {
    let steps = format!("read solve {puzzle} {mutation_steps} print");
    test_dir
        .run_gridgold(&format!("stress {puzzle} --seed 5 {options} -- fake-program {steps}"), "")
}

#[test]
fn stress_passes_correct_program() {
    for puzzle in ["dungeon", "continents", "maze"] {
        run_stress(&TestDirectory::with_files(&[]), puzzle, "--runs 10", "")
            .assert_stdout_equals("passed all 10 inputs (seed 5)\n");
    }
}

#[test]
fn stress_ignores_prompts_and_sends_keys() {
    let test_dir = TestDirectory::with_files(&[]);
    run_stress(&test_dir, "continents", "--runs 3", "write-stdout 'Go on? '")
        .assert_exit_and_stdout_contains(0, &[]);
    test_dir
        .run_gridgold("stress maze --runs 3 --keys 5,,q --walls cp437 -- gridgold maze", "")
        .assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn stress_shrinks_dungeon_to_minimal_input_and_saves_case() {
    let test_dir = TestDirectory::with_files(&[]);
    // The mutation removes `X` only west of the last column, which requires at least 5 x 2 cells.
    let output = run_stress(&test_dir, "dungeon", "--save found.in", "replace X. ..");
    let input = test_dir.read_file("found.in");
    output.assert_exit_and_stdout_contains(
        1,
        &[&input, "wrong answer (seed 5)", "X is missing", "saved as found.in"],
    );
    assert!(input.starts_with("5 2\n"), "{}", output.stdout);
    assert_eq!(test_dir.read_file("found.got"), test_dir.read_file("found.out").replace('X', "."));
    test_dir
        .run_gridgold("judge . -- gridgold dungeon", "")
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn stress_prints_command_that_reruns_saved_input() {
    for save_path in ["found.in", "found.txt", "maze"] {
        let test_dir = TestDirectory::with_files(&[]);
        let options = format!("--save {save_path} --walls cp437");
        let output = run_stress(&test_dir, "maze", &options, "replace LENGTH SIZE");
        let rerun_command = output.stdout.lines().last().unwrap().replace("\\", "/");
        test_dir
            .run_gridgold(rerun_command.strip_prefix("gridgold ").unwrap(), "")
            .assert_exit_and_stdout_contains(1, &["LENGTH", "0 of 1 passed"]);
    }
}

#[test]
fn stress_shrinks_map_to_near_minimal_lake() {
    let test_dir = TestDirectory::with_files(&[]);
    let output = run_stress(&test_dir, "continents", "--save found", "replace CL CO");
    output.assert_exit_and_stdout_contains(1, &["is a lake"]);
    // A lake requires at least 4 `G` squares. The shrunk input may exceed that minimum by 50%.
    assert!(test_dir.read_file("found").matches('G').count() <= 6, "{}", output.stdout);
}

#[test]
fn stress_report_is_independent_of_job_count() {
    let test_dir = TestDirectory::with_files(&[]);
    let run_with_jobs = |job_count| {
        run_stress(&test_dir, "maze", &format!("--jobs {job_count}"), "replace '. . . ' '.   . '")
    };
    let output = run_with_jobs(1);
    output.assert_exit_and_stdout_contains(1, &["the highlighted route ends"]);
    assert_eq!(run_with_jobs(3).stdout, output.stdout);
}

#[test]
fn stress_shrinks_crash_to_minimal_input() {
    let test_dir = TestDirectory::with_files(&[]);
    let output = test_dir.run_gridgold("stress maze --seed 1 -- fake-program exit 3", "");
    output.assert_snapshot("stress-crash");
}

#[test]
fn stress_reports_timeout_as_failure() {
    run_stress(&TestDirectory::with_files(&[]), "maze", "--runs 1 --timeout 0.05", "hang")
        .assert_exit_and_stdout_contains(1, &["timeout"]);
}

#[test]
fn stress_reports_non_reproducible_failure() {
    for options in ["", "--jobs 2"] {
        let test_dir = TestDirectory::with_files(&[]);
        run_stress(&test_dir, "maze", options, "fail-once")
            .assert_exit_and_stdout_contains(1, &["crash (seed 5)"]);
    }
}

#[test]
fn stress_suggests_new_case_only_in_checkout() {
    let test_dir = TestDirectory::with_files(&[]);
    let arguments = "stress maze --seed 5 --save found.in -- fake-program";
    assert!(
        !test_dir
            .run_gridgold(arguments, "")
            .assert_exit_and_stdout_contains(1, &[])
            .stdout
            .contains("new-case")
    );
    test_dir.write_file("../xtask/Cargo.toml", "");
    test_dir.write_file("../cases/maze/extra/a.in", "");
    test_dir.run_gridgold(arguments, "").assert_exit_and_stdout_contains(
        1,
        &["cargo xtask new-case maze/extra/stress-5 ", "found.in"],
    );
}

#[test]
fn stress_rejects_invalid_save_path_before_running() {
    let test_dir = TestDirectory::with_files(&[
        ("sol.py", "original"),
        ("sol", "original"),
        ("sol.in", ""),
        ("sol.got", ""),
        ("a.out", "original"),
        ("b.in", examples::DUNGEON),
        ("b.out", "original"),
        ("b.got", ""),
        ("c.in", examples::DUNGEON),
        ("c.got", ""),
    ]);
    let original_names = test_dir.list_names();
    for (save_path, message) in [
        ("sol.py", "would overwrite sol.py"),
        ("sol", "the files of the case sol.in"),
        ("a.in", "would overwrite a.out"),
        ("b.in", "would overwrite b.in, b.out"),
        ("c.in", "would overwrite c.in"),
        ("no/dir.in", "cannot write no/dir.in"),
    ] {
        test_dir
            .run_gridgold(
                &format!("stress dungeon --save {save_path} -- fake-program record-run runs"),
                "",
            )
            .assert_error_contains(message);
    }
    assert_eq!(test_dir.list_names(), original_names);
}

#[test]
fn stress_rejects_zero_runs_and_missing_program() {
    let test_dir = TestDirectory::with_files(&[]);
    test_dir
        .run_gridgold("stress dungeon --runs 0 -- fake-program", "")
        .assert_error_contains("--runs");
    test_dir.run_gridgold("stress dungeon -- ./missing", "").assert_error_contains("cannot run");
}

/// Returns a configuration that tests one input on the fake program with `steps`.
fn create_config(puzzle_name: &str, steps: &str) -> StressConfig {
    let mut command = vec![get_fake_program_path().into()];
    command.extend(steps.split(' ').map(Into::into));
    let session = Session { command, timeout: TEST_TIMEOUT * 10, memory_mib: DEFAULT_MEMORY_MIB };
    StressConfig {
        puzzle: puzzles::find_puzzle(puzzle_name).unwrap(),
        run_count: 1,
        seed: 1,
        save_path: None,
        run: RunConfig { session, job_count: 2, ioi_options: IoiOptions::default() },
    }
}

fn find_failing_input(puzzle_name: &str) -> FailingInput {
    let config = create_config(puzzle_name, "read");
    StressSearch::new(&config).unwrap().find_failure().unwrap().unwrap()
}

#[test]
fn shrinking_stops_at_deadline_and_ignores_interrupted_run() {
    let mut failure = find_failing_input("maze");
    let original_input = failure.input.clone();
    let time_limit = Duration::from_millis(50);
    let config = create_config("maze", "hang");
    let reached_limit =
        StressSearch::new(&config).unwrap().shrink_failure(&mut failure, None, time_limit);
    assert_eq!(reached_limit.unwrap(), Some(ShrinkLimit::Timeout(time_limit)));
    assert_eq!(failure.input, original_input);
}

#[test]
#[ignore = "spawns 1000 processes"]
fn shrinking_reports_reaching_max_run_count() {
    let mut failure = find_failing_input("dungeon");
    let generate_seed_variants = |_: &[u8]| -> InputIterator {
        Box::new((1..).map(|seed| format!("2 2\n1723 1579 {seed}\n").into_bytes()))
    };
    let shrinker =
        Some(Shrinker { measure_size: |_| 0, generate_candidates: generate_seed_variants });
    let config = create_config("dungeon", "read solve dungeon print");
    let reached_limit = StressSearch::new(&config).unwrap().shrink_failure(
        &mut failure,
        shrinker,
        TEST_TIMEOUT * 10,
    );
    assert_eq!(reached_limit.unwrap(), Some(ShrinkLimit::RunCount(1000)));
}
