//! Text and JSON reports.

use std::path::Path;

use gridgold::harness::tree::{self, CaseCategory};

use super::{CORRECT_STEPS, DUNGEON_SUITE, create_suite, run_judge};
use crate::{CommandOutput, TestDirectory};

const OMIT_X_STEPS: &str = "read solve dungeon replace X . print";

#[test]
fn built_in_solvers_pass_all_judged_cases() {
    let test_dir = TestDirectory::with_files(&[]);
    for (puzzle, command) in
        [("dungeon", "dungeon"), ("continents", "continents -"), ("maze", "maze solve -")]
    {
        let mut input_paths = tree::list_inputs("cases".as_ref()).unwrap();
        input_paths.retain(|path| {
            // An open bug report has no snapshot, and isn't judged.
            let is_confirmed = CaseCategory::from_path(path) == Some(CaseCategory::Official)
                || Path::new("cases").join(path).with_extension("snap").exists();
            path.starts_with(puzzle)
                && is_confirmed
                && CaseCategory::from_path(path).is_some_and(CaseCategory::is_judged)
        });
        let case_count = input_paths.len();
        // The case count is unbounded, so only the per-run `--timeout` applies.
        let arguments = format!("judge {puzzle} --timeout 60 -- gridgold {command}");
        CommandOutput::from_output(test_dir.create_gridgold_command(&arguments).output().unwrap())
            .assert_exit_and_stdout_contains(0, &[&format!("{case_count} of {case_count} passed")]);
    }
}

/// Creates the suite `dungeons` with two cases: `example` and `smaller`.
fn create_two_dungeon_suite() -> TestDirectory {
    let test_dir = TestDirectory::with_examples();
    test_dir.write_file("dungeons/smaller.in", "3 2\n1723 1579 7\n");
    test_dir
}

#[test]
fn passing_report_has_one_line() {
    run_judge(&create_two_dungeon_suite(), DUNGEON_SUITE, "read solve dungeon print")
        .assert_snapshot("all-passed");
}

#[test]
fn report_shows_details_of_smallest_failure() {
    run_judge(&create_two_dungeon_suite(), DUNGEON_SUITE, OMIT_X_STEPS)
        .assert_snapshot("wrong-answer");
}

#[test]
fn json_report_contains_same_verdicts_as_text() {
    let options = format!("{DUNGEON_SUITE} --json");
    run_judge(&TestDirectory::with_examples(), &options, OMIT_X_STEPS)
        .assert_snapshot("json-report");
    let report = run_judge(&create_two_dungeon_suite(), &options, OMIT_X_STEPS)
        .assert_exit_and_parse_json(1);
    assert_eq!(report["verdicts"]["wrong answer"], 2);
    assert_eq!(report["smallest_failure"], "smaller");
}

#[test]
fn rerun_command_selects_single_case() {
    let test_dir = TestDirectory::with_files(&[
        ("s/a b1.in", "1"),
        ("s/a b1.out", "x"),
        ("s/x a b1.in", "long"),
        ("s/x a b1.out", "x"),
    ]);
    let report = run_judge(&test_dir, "s --json --timeout 99 --memory 99", "write-stdout \"it's\"")
        .assert_exit_and_parse_json(1);
    let rerun_command = report["cases"][0]["failure"]["rerun"].as_str().unwrap();
    assert!(rerun_command.contains("--timeout 99 --memory 99"), "{rerun_command}");
    let output = test_dir.run_gridgold(rerun_command.strip_prefix("gridgold").unwrap(), "");
    output.assert_exit_and_stdout_contains(1, &["wrong answer: a b1", "+ it's", "0 of 1 passed"]);
}

#[test]
fn filter_accepts_input_file_path() {
    let test_dir = create_suite();
    test_dir.write_file("s/two.in", "");
    run_judge(&test_dir, "s --filter s/one.in", CORRECT_STEPS)
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
    run_judge(&test_dir, "s --filter s/two.in", CORRECT_STEPS)
        .assert_error_contains("two.in has no expected output file");
}

/// Excluded from release builds, which embed the cases and don't read `CARGO_MANIFEST_DIR`.
#[cfg(not(embedded))]
#[test]
fn report_includes_note_of_built_in_case() {
    let test_dir = TestDirectory::with_files(&[("cases/dungeon/extra/a.md", "Example note.")]);
    test_dir.write_file("cases/dungeon/extra/a.in", "");
    test_dir.write_file("cases/dungeon/extra/a.out", "x");
    test_dir.write_file("cases/dungeon/extra/a.snap", "");
    let mut command = test_dir.create_gridgold_command("judge dungeon -- fake-program");
    command.env("CARGO_MANIFEST_DIR", test_dir.resolve_path(""));
    CommandOutput::wait_for_child(command.spawn().unwrap())
        .assert_exit_and_stdout_contains(1, &["case description:\nExample note."]);
}

#[cfg(not(embedded))]
#[test]
fn judge_skips_open_bug_report() {
    let test_dir = TestDirectory::with_files(&[]);
    let directory = "cases/dungeon/extra";
    for (name, expected) in [("confirmed", "#.#\n#T#\n#.#\n"), ("report", "wrong\n")] {
        test_dir.write_file(&format!("{directory}/{name}.in"), "1 1\n1009 1013 7\n");
        test_dir.write_file(&format!("{directory}/{name}.out"), expected);
    }
    test_dir.write_file(&format!("{directory}/confirmed.snap"), "");
    let mut command = test_dir.create_gridgold_command("judge dungeon -- gridgold dungeon");
    command.env("CARGO_MANIFEST_DIR", test_dir.resolve_path(""));
    CommandOutput::wait_for_child(command.spawn().unwrap())
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn report_escapes_control_characters_and_invalid_utf8() {
    let case_json = r#"{"title": "\u001b[2J", "testIn": "\u001b[1m\u009b", "testOut": "a"}"#;
    let test_dir = create_suite();
    test_dir.write_file(
        "s.json",
        format!(r#"{{"lastVersion": {{"data": {{"testCases": [{case_json}]}}}}}}"#),
    );
    let steps = "write-stdout '\x1b[31m' write-byte 255 write-stderr '\x1b]0;x\x07'";
    let text_output = run_judge(&test_dir, "s.json", steps);
    let json_output = run_judge(&test_dir, "s.json --json", steps);
    for output in [
        text_output.assert_snapshot("escaped-control-characters"),
        json_output.assert_exit_and_stdout_contains(1, &[r"u{1b}[31m\\xff", r"u{1b}]0;x"]),
    ] {
        assert!(
            !output.stdout.contains(|character: char| character.is_control() && character != '\n')
        );
    }
}

#[test]
fn report_truncates_large_wrong_output() {
    let numbers: String = (0..200_000).map(|number| format!("{number}\n")).collect();
    let test_dir = TestDirectory::with_files(&[("s/one.in", &numbers), ("s/one.out", &numbers)]);
    run_judge(&test_dir, "s", "read replace 10000 20000 print").assert_snapshot("truncated-report");
}

#[test]
fn help_describes_input_and_output_of_each_suite() {
    let help_output = TestDirectory::with_files(&[]).run_gridgold("judge --help", "");
    for suite_name in gridgold::judge::puzzles::list_suite_names() {
        help_output.assert_exit_and_stdout_contains(0, &[suite_name]);
        let Some(task) = gridgold::judge::puzzles::find_task(suite_name) else { continue };
        help_output.assert_exit_and_stdout_contains(
            0,
            &[suite_name, task.io_description.lines().next().unwrap()],
        );
        if let Some(ioi_task) = task.ioi_task {
            help_output.assert_exit_and_stdout_contains(
                0,
                &Vec::from_iter(
                    ioi_task
                        .get_input_file_name()
                        .into_iter()
                        .chain(ioi_task.get_output_file_name()),
                ),
            );
        }
    }
}

#[test]
fn verbose_option_lists_every_case() {
    let test_dir = create_suite();
    test_dir.write_file("s/two.in", "x");
    test_dir.write_file("s/two.out", "x");
    run_judge(&test_dir, "s --verbose", "read print").assert_snapshot("verbose");
}

#[test]
fn short_flags_set_timeout_job_count_and_verbosity() {
    let test_dir = create_suite();
    let mut command = test_dir.create_command(crate::GRIDGOLD_PATH);
    command.args(crate::split_arguments("judge s -v -j 2 -t 0.05 -- fake-program hang"));
    crate::CommandOutput::wait_for_child(command.spawn().unwrap())
        .assert_exit_and_stdout_contains(1, &["timeout  ", "  one\n", "timed out after 0.05 s"]);
}

#[test]
fn help_groups_ioi_options() {
    for command in ["judge --help", "stress --help"] {
        TestDirectory::with_files(&[]).run_gridgold(command, "").assert_exit_and_stdout_contains(
            0,
            &["-t, --timeout", "-j, --jobs", "IOI options:", "--files", "--keys", "--walls"],
        );
    }
}
