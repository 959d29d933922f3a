//! Case discovery in Kattis and Polygon packages.

use serde_json::json;

use super::run_judge;
use super::suites::{ECHO_STEPS, create_suite_from_paths, list_judged_case_names};
use crate::{CommandOutput, TestDirectory};

#[test]
fn problem_package_is_searched_only_in_test_data_directory() {
    let kattis_paths = ["problem.yaml", "data/sample/1.in", "data/sample/1.ans", "generators/a.in"];
    let test_dir = create_suite_from_paths(&kattis_paths);
    for path in ["1.out", "1.in.statement", "1.ans.statement", "1.files/extra.in"] {
        test_dir.write_file(&format!("s/data/sample/{path}"), path);
    }
    assert_eq!(list_judged_case_names(&test_dir, "s"), ["data/sample/1"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/data"), ["sample/1"]);

    assert_eq!(
        list_judged_case_names(
            &create_suite_from_paths(&["problem.yaml", "t/1.in", "t/1.out"]),
            "s"
        ),
        ["t/1"]
    );
    assert_eq!(
        list_judged_case_names(&create_suite_from_paths(&["data/1.in", "data/1.out"]), "s/data"),
        ["1"]
    );

    let test_dir = create_suite_from_paths(&[
        "a/problem.xml",
        "a/tests/01",
        "a/tests/01.a",
        "a/statement/input.tex",
    ]);
    test_dir.write_file("s/a/statement/output.tex", "different text");
    assert_eq!(list_judged_case_names(&test_dir, "s"), ["a/tests/01"]);
}

#[test]
fn package_rules_do_not_apply_outside_package() {
    for directory in ["invalid_input", "invalid_output", "data/secret/1.files"] {
        let test_dir = create_suite_from_paths(&["normal/1.in", "normal/1.out"]);
        test_dir.write_file(&format!("s/{directory}/1.in"), "x");
        test_dir.write_file(&format!("s/{directory}/1.out"), "error");
        run_judge(&test_dir, "s", ECHO_STEPS)
            .assert_exit_and_stdout_contains(1, &["1 of 2 passed"]);
    }
}

/// Creates the Kattis package `s/p`. Its only case is `data/secret/group/1`, and the other files
/// cause an error or a second case unless the package rules apply.
pub fn create_kattis_package() -> TestDirectory {
    let test_dir = create_suite_from_paths(&[
        "p/problem.yaml",
        "p/data/secret/group/1.in",
        "p/data/secret/group/1.ans",
        "p/data/secret/group/1.files/extra.in",
        "p/data/invalid_input/bad.in",
        "p/custom/2.in",
        "p/custom/2.out",
    ]);
    test_dir.write_file("s/p/data/secret/group/1.out", "stale output");
    test_dir
}

#[test]
fn package_rules_apply_at_any_depth() {
    let test_dir = create_kattis_package();
    for (suite_path, case_name) in [
        (".", "s/p/data/secret/group/1"),
        ("s/p", "data/secret/group/1"),
        ("s/p/data/", "secret/group/1"),
        ("s/p/data/secret", "group/1"),
        ("s/p/data/secret/group/.", "1"),
        ("s/p/data/secret/group/1.files/..", "1"),
        ("s/p/custom/../data/secret", "group/1"),
    ] {
        assert_eq!(list_judged_case_names(&test_dir, suite_path), [case_name]);
    }
    let mut command = test_dir.create_gridgold_command("judge . -- fake-program read print");
    let child = command.current_dir(test_dir.resolve_path("s/p/data/secret")).spawn().unwrap();
    CommandOutput::wait_for_child(child).assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[cfg(unix)]
#[test]
fn package_rules_apply_through_symlinks() {
    use std::os::unix::fs::symlink;

    let test_dir = create_kattis_package();
    std::fs::create_dir(test_dir.resolve_path("links")).unwrap();
    symlink("../s/p/data/secret", test_dir.resolve_path("links/a")).unwrap();
    assert_eq!(list_judged_case_names(&test_dir, "links"), ["a/group/1"]);
    assert_eq!(list_judged_case_names(&test_dir, "links/a"), ["group/1"]);
    assert_eq!(list_judged_case_names(&test_dir, "links/a/.."), ["secret/group/1"]);

    std::fs::rename(test_dir.resolve_path("s/p/data"), test_dir.resolve_path("storage")).unwrap();
    symlink("../../storage", test_dir.resolve_path("s/p/data")).unwrap();
    assert_eq!(list_judged_case_names(&test_dir, "s/p/data/secret"), ["group/1"]);
}

#[test]
fn excluded_package_directory_is_ordinary_suite_when_specified() {
    let test_dir = create_kattis_package();
    let report = run_judge(&test_dir, "s/p --json", ECHO_STEPS).assert_exit_and_parse_json(0);
    assert!(report["unused_files"].as_array().unwrap().contains(&json!("custom/2.in")));
    assert_eq!(list_judged_case_names(&test_dir, "s/p/custom"), ["2"]);
    run_judge(&test_dir, "s/p/data/invalid_input", ECHO_STEPS)
        .assert_error_contains("bad.in has no expected output file");

    let test_dir = create_suite_from_paths(&[
        "problem.xml",
        "tests/01",
        "tests/01.a",
        "pretests/02",
        "pretests/02.a",
    ]);
    assert_eq!(list_judged_case_names(&test_dir, "s/tests/.."), ["tests/01"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/tests"), ["01"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/pretests"), ["02"]);
}

#[test]
fn directory_saved_inside_kattis_package_is_valid_suite() {
    let test_dir = create_kattis_package();
    run_judge(&test_dir, "s/p/data/secret --save s/p/data/secret/failed", "")
        .assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/p/data/secret/failed"), ["group/1"]);
    assert_eq!(list_judged_case_names(&test_dir, "s/p/data/secret"), ["group/1"]);
}
