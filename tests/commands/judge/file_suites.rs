//! Suites that are one file: a CodinGame contribution, or the input of one case.

use serde_json::json;

use super::packages::create_kattis_package;
use super::run_judge;
use super::suites::{ECHO_STEPS, LAYOUTS, create_suite_from_paths, list_judged_case_names};
use crate::TestDirectory;
use crate::sweep::sample_sweep;

#[test]
fn codingame_contribution_json_is_loaded_as_suite() {
    let json = r#"{"lastVersion": {"data": {"testCases": [
        {"title": {"1": "Un", "2": "One | two"}, "testIn": "1", "testOut": "1", "isValidator": false},
        {"title": "Validator 1", "testIn": "2", "testOut": "2", "isValidator": true}
    ]}}}"#;
    let test_dir = TestDirectory::with_files(&[("c.json", json), ("other.json", "{}")]);
    assert_eq!(list_judged_case_names(&test_dir, "c.json"), ["One | two", "Validator 1"]);
    run_judge(&test_dir, "c.json", "write-stdout 1")
        .assert_exit_and_stdout_contains(1, &["wrong answer: Validator 1", "--filter testCases/2"]);
    run_judge(&test_dir, "c.json --filter One", "read store stdin-copy print")
        .assert_exit_and_stdout_contains(0, &[]);
    assert_eq!(test_dir.read_file("stdin-copy"), "1\n");
    run_judge(&test_dir, "other.json", "")
        .assert_error_contains("nor a CodinGame contribution's JSON");
}

#[test]
fn contribution_is_recognized_with_any_extension() {
    let json = r#"{"lastVersion": {"data": {"testCases": [{"testIn": "1", "testOut": "1"}]}}}"#;
    for file_name in ["c", "c.in", "c.txt"] {
        let test_dir = TestDirectory::with_files(&[(file_name, json)]);
        assert_eq!(list_judged_case_names(&test_dir, file_name), ["case 1"]);
    }
}

#[test]
fn input_file_is_suite_of_one_case_in_every_layout() {
    for (input_pattern, expected_pattern) in sample_sweep(LAYOUTS, 4) {
        let test_dir = create_suite_from_paths(&["unpaired.in", "archive.in.gz"]);
        let input_path = format!("s/{}", input_pattern.replace('#', "1"));
        test_dir.write_file(&input_path, "one");
        test_dir.write_file(&format!("s/{}", expected_pattern.replace('#', "1")), "one");
        test_dir.write_file(&format!("s/{}", input_pattern.replace('#', "2")), "two");
        let report = run_judge(&test_dir, &format!("{input_path} --json"), ECHO_STEPS)
            .assert_exit_and_parse_json(0);
        assert_eq!((&report["total"], &report["unused_files"]), (&json!(1), &json!([])));

        let file_name = input_path.rsplit('/').next().unwrap();
        let options = format!("{input_path} --filter {file_name}");
        run_judge(&test_dir, &input_path, "").assert_exit_and_stdout_contains(1, &[&options]);
        run_judge(&test_dir, &options, "").assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    }
}

#[test]
fn input_file_is_paired_by_layout_option_and_package_rules() {
    let test_dir = create_suite_from_paths(&["I.1", "O.1", "I.2", "q/1.txt", "a/deep/1.txt"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/I.1 --layout 'I.*=O.*'"), ["I.1"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/q/1.txt --layout 'q/*=a/deep/*'"), ["1.txt"]);

    let test_dir = create_kattis_package();
    assert_eq!(list_judged_case_names(&test_dir, "s/p/data/secret/group/1.in"), ["1"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/p/custom/2.in"), ["2"]);
}

#[test]
fn file_saved_by_stress_is_suite_of_one_case() {
    for file_name in ["found.in", "found", "found.out", "found.gz", ".found.in", "01", "input.txt"]
    {
        let test_dir = TestDirectory::with_files(&[("output.txt", "unrelated")]);
        test_dir
            .run_gridgold(&format!("stress dungeon --save {file_name} -- fake-program"), "")
            .assert_exit_and_stdout_contains(1, &[]);
        for options in ["", "--puzzle dungeon"] {
            test_dir
                .run_gridgold(&format!("judge {file_name} {options} -- gridgold dungeon"), "")
                .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
        }
    }
}

#[test]
fn puzzle_option_makes_expected_output_of_input_file_optional() {
    for file_name in ["1.in", "notes.txt"] {
        let test_dir = TestDirectory::with_files(&[(file_name, crate::examples::DUNGEON)]);
        run_judge(&test_dir, &format!("{file_name} --puzzle dungeon"), "")
            .assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    }
}

#[test]
fn input_file_with_pairing_error_is_rejected() {
    let test_dir = create_suite_from_paths(&[
        "1.in",
        "1.ans",
        "2.in",
        "input3.txt",
        "output3.txt",
        "input/inputopt-in.txt",
        "input/inputopt-out.txt",
        "output/outputopt-in.txt",
        "output/outputopt-out.txt",
    ]);
    test_dir.write_file("s/1.out", "stale output");
    test_dir.write_file("s/input3.txt.out", "stale output");
    for (path, message) in [
        ("s/1.in", "*.in=*.ans"),
        ("s/1.ans", "s/1.ans is an expected output file"),
        ("s/2.in", "s/2.in has no expected output file"),
        ("s/input3.txt", "conflicting expected outputs"),
        ("s/input/inputopt-in.txt", "input/inputopt-*.txt=output/outputopt-*.txt"),
    ] {
        run_judge(&test_dir, path, ECHO_STEPS).assert_error_contains(message);
    }
}
