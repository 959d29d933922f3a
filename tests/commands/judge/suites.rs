//! Case discovery in common suite layouts. Each case's expected output equals its input.

use std::io;

use gridgold::harness::suite::{self, DiscoveryOptions};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::json;

use super::run_judge;
use crate::TestDirectory;
use crate::sweep::sample_sweep;

pub const ECHO_STEPS: &str = "read print";

/// Pairs of input path and expected output path. `#` is a placeholder for the case number.
pub const LAYOUTS: [(&str, &str); 18] = [
    ("#.in", "#.out"),
    ("data/secret/#.in", "data/secret/#.ans"),
    ("input/input0#.txt", "output/output0#.txt"),
    ("input/x#", "output/x#"),
    ("in/abc#.in", "out/abc#.out"),
    ("tests/0#", "tests/0#.a"),
    ("Test_#_input.txt", "Test_#_output.txt"),
    ("input#.txt", "expected#.txt"),
    ("all-in-#.in", "all-in-#.out"),
    ("sum.in.#", "sum.ok.#"),
    ("case#/INPUT", "case#/Answer"),
    ("Inputs/#.dat", "Outputs/#.dat"),
    ("a#.input", "a#.golden"),
    ("b#.in", "b#.out.expected"),
    ("input_c#.txt", "expected_output_c#.txt"),
    ("in/d#.in", "ref/d#.ref"),
    ("log#-out.in", "log#-out.exp"),
    ("inputs/e#", "answers/e#"),
];

/// Creates the suite `s` with a file at each of `paths`. Every file contains `x`.
pub fn create_suite_from_paths(paths: &[&str]) -> TestDirectory {
    let test_dir = TestDirectory::with_files(&[]);
    for path in paths {
        test_dir.write_file(&format!("s/{path}"), "x");
    }
    test_dir
}

pub fn list_judged_case_names(test_dir: &TestDirectory, arguments: &str) -> Vec<String> {
    let report = run_judge(test_dir, &format!("{arguments} --json"), ECHO_STEPS)
        .assert_exit_and_parse_json(0);
    let cases = report["cases"].as_array().unwrap();
    cases.iter().map(|case| case["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn all_layouts_are_detected_in_one_suite() {
    let test_dir = TestDirectory::with_files(&[]);
    for (input_path, expected_path) in LAYOUTS {
        for path in [input_path, expected_path] {
            test_dir.write_file(&format!("s/{}", path.replace('#', "1")), input_path);
        }
    }
    assert_eq!(list_judged_case_names(&test_dir, "s").len(), LAYOUTS.len());
}

#[test]
fn corrupted_or_missing_file_in_mixed_layouts_never_passes() {
    let rng = &mut gridgold::rng(1);
    for iteration in sample_sweep(0..30, 6) {
        let test_dir = TestDirectory::with_files(&[]);
        let mut paths = Vec::new();
        let mut layouts = LAYOUTS;
        layouts.shuffle(rng);
        for (input_path, expected_path) in &layouts[..3] {
            for case_number in ["1", "2"] {
                for path in [input_path, expected_path] {
                    let path = format!("s/{}", path.replace('#', case_number));
                    test_dir.write_file(&path, format!("{input_path} {case_number}"));
                    paths.push(path);
                }
            }
        }
        let target_path = &paths[rng.random_range(0..paths.len())];
        if iteration % 3 == 0 {
            test_dir.write_file(target_path, "wrong");
            run_judge(&test_dir, "s", ECHO_STEPS)
                .assert_exit_and_stdout_contains(1, &["5 of 6 passed"]);
        } else {
            std::fs::remove_file(test_dir.resolve_path(target_path)).unwrap();
            run_judge(&test_dir, "s", ECHO_STEPS).assert_error_contains(" has no ");
        }
    }
}

#[test]
fn case_names_and_natural_order_are_independent_of_job_count() {
    let test_dir = create_suite_from_paths(&[
        "case10.in",
        "case10.out",
        "case2.in",
        "case2.ans",
        "C.IN",
        "C.OUT",
        "é è.in",
        "é è.out",
        "deep/input/x.txt",
        "deep/output/x.txt",
        "input/a.in",
        "input/a.out",
        "input/b.in",
        "output/b.in",
        "output/c.in",
        "output/c.out",
        "in/d.in",
        "in/d.out",
        "out/d.in",
        "out/d.out",
        "last/input",
        "last/output",
    ]);
    std::fs::rename(test_dir.resolve_path("s"), test_dir.resolve_path("dungeon")).unwrap();
    let expected_names = [
        "C",
        "a.in",
        "b.in",
        "case2",
        "case10",
        "deep/x.txt",
        "in/d",
        "last/input",
        "out/d",
        "output/c",
        "é è",
    ];
    for job_count in [1, 7] {
        assert_eq!(
            list_judged_case_names(&test_dir, &format!("./dungeon --jobs {job_count}")),
            expected_names
        );
    }
}

#[test]
fn unpaired_file_is_error_unless_filtered_out() {
    for (unpaired_path, message) in [
        ("2.out", "in s: 2.out has no input file"),
        ("2.in", "in s: 2.in has no expected output file"),
        ("set/input/2.dat", "set/input/2.dat has no expected output file"),
        ("all-out-2.in", "all-out-2.in has no expected output file"),
        ("output2.txt", "output2.txt has no input file"),
    ] {
        let test_dir =
            create_suite_from_paths(&["1.in", "1.out", "input1.txt", "output1.txt", unpaired_path]);
        run_judge(&test_dir, "s", ECHO_STEPS).assert_error_contains(message);
        run_judge(&test_dir, "s --filter 2", ECHO_STEPS).assert_error_contains(message);
        run_judge(&test_dir, "s --filter 1", ECHO_STEPS)
            .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    }
}

#[test]
fn input_is_not_paired_with_expected_file_of_other_case() {
    let test_dir = create_suite_from_paths(&["input/a.in", "out/a.in", "out/a.out"]);
    run_judge(&test_dir, "s", ECHO_STEPS)
        .assert_error_contains("input/a.in has no expected output file");
}

#[test]
fn unrelated_files_are_ignored() {
    let test_dir = create_suite_from_paths(&[
        "1.in",
        "1.out",
        "input1.txt",
        "output1.txt",
        "a.out",
        "sol.py",
        "1",
        "notes-on-input.txt",
        "docs/input-format.md",
        "1.snap",
        "1.in~",
        "1.out~",
        "2.in.bak",
        "2.out.bak",
        ".3.in",
    ]);
    assert_eq!(list_judged_case_names(&test_dir, "s"), ["1", "input1.txt"]);
}

#[test]
fn archived_cases_are_rejected_with_hint() {
    for paths in [
        &["1.in.gz", "1.out.gz"][..],
        &["1.in", "1.out.xz"],
        &["1.in", "1.out", "2.in.bz2"],
        &["tests.zip"],
    ] {
        run_judge(&create_suite_from_paths(paths), "s", ECHO_STEPS)
            .assert_error_contains("extract");
    }
    run_judge(&create_suite_from_paths(&["tests.zip"]), "s/tests.zip", ECHO_STEPS)
        .assert_error_contains("extract");
    assert_eq!(
        list_judged_case_names(
            &create_suite_from_paths(&["1.in", "1.out", "1.in.gz", "old.zip"]),
            "s"
        ),
        ["1"]
    );
}

#[test]
fn conflicting_expected_files_are_rejected_with_layout_suggestions() {
    for [input_path, expected_path, stale_output_path] in [
        ["1.in", "1.ans", "1.out"],
        ["1.in", "1.sol", "1.out"],
        ["1.in", "1.out.expected", "1.out"],
        ["a/input1.txt", "a/expected_output1.txt", "a/output1.txt"],
        ["input_a1.txt", "answer_a1.txt", "output_a1.txt"],
        ["in/1.in", "ref/1.ref", "out/1.out"],
        ["case1/input", "case1/expected", "case1/output"],
    ] {
        let paths = [input_path, expected_path, stale_output_path];
        let test_dir = create_suite_from_paths(&paths);
        for path in paths {
            test_dir.write_file(&format!("s/{}", path.replace('1', "2")), "x\r\n");
        }
        assert_eq!(
            list_judged_case_names(&test_dir, "s").len(),
            2,
            "identical expected files must not be ambiguous"
        );

        test_dir.write_file(&format!("s/{expected_path}"), "expected output");
        let error_output = run_judge(&test_dir, "s", ECHO_STEPS);
        error_output.assert_exit_and_stdout_contains(2, &[]);
        let mut exit_codes = Vec::new();
        for layout in error_output.stderr.trim().split("--layout ").skip(1) {
            let options = format!("s --json --layout {}", layout.trim_end_matches(" or "));
            let output = run_judge(&test_dir, &options, ECHO_STEPS);
            let exit_code = output.status.code().unwrap();
            assert_eq!(output.assert_exit_and_parse_json(exit_code)["total"], 2, "{options}");
            exit_codes.push(exit_code);
        }
        exit_codes.sort();
        assert_eq!(exit_codes, [0, 1], "{}", error_output.stderr);
    }
}

#[test]
fn ambiguous_pairing_is_rejected_with_layout_suggestions() {
    let test_dir =
        create_suite_from_paths(&["log-in/in", "log-in/out", "log-out/in", "log-out/out"]);
    for layout in ["in=out", "log-in/*=log-out/*"] {
        run_judge(&test_dir, "s", ECHO_STEPS).assert_error_contains(layout);
        run_judge(&test_dir, &format!("s --layout {layout}"), ECHO_STEPS)
            .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    }
    let test_dir =
        create_suite_from_paths(&["log-in.txt", "log-in.ans", "log-out.txt", "log-out.ans"]);
    run_judge(&test_dir, "s", ECHO_STEPS).assert_error_contains("*.txt=*.ans");
    assert_eq!(
        list_judged_case_names(&create_suite_from_paths(&["in.txt", "in.ans", "out.txt"]), "s"),
        ["in.txt"]
    );
    for layout in ["*.in=*.out", "*.input=*.out"] {
        run_judge(&create_suite_from_paths(&["1.in", "1.input", "1.out"]), "s", ECHO_STEPS)
            .assert_error_contains(layout);
    }
}

#[test]
fn two_inputs_are_not_paired_with_each_other() {
    let test_dir = TestDirectory::with_files(&[]);
    for name in ["in", "out"] {
        test_dir.write_file(&format!("s/input/inputopt-{name}.txt"), name);
        test_dir.write_file(&format!("s/output/outputopt-{name}.txt"), name);
    }
    let layout_option = "--layout 'input/inputopt-*.txt=output/outputopt-*.txt'";
    run_judge(&test_dir, "s", ECHO_STEPS)
        .assert_error_contains("input/inputopt-*.txt=output/outputopt-*.txt");
    run_judge(&test_dir, &format!("s {layout_option}"), ECHO_STEPS)
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
}

#[test]
fn keyword_as_entire_name_has_precedence_over_keyword_inside_word() {
    for patterns in [["#/input.txt", "#/output.txt"], ["in/#.txt", "out/#.txt"], ["#.in", "#.out"]]
    {
        let test_dir = TestDirectory::with_files(&[]);
        for name in ["login", "logout"] {
            for pattern in patterns {
                test_dir.write_file(&format!("s/{}", pattern.replace('#', name)), name);
            }
        }
        run_judge(&test_dir, "s", ECHO_STEPS)
            .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    }
}

#[test]
fn unused_files_are_reported_and_paired_by_layout_option() {
    let test_dir =
        create_suite_from_paths(&["new/1.in", "new/1.out", "old/I.1", "old/O.1", ".git/in.in"]);
    test_dir.write_file("s/old/O.1", "y");
    run_judge(&test_dir, "s", ECHO_STEPS).assert_snapshot("unused-files");
    let report = run_judge(&test_dir, "s --json", ECHO_STEPS).assert_exit_and_parse_json(0);
    assert_eq!(report["unused_files"], json!(["old/I.1", "old/O.1", ".git"]));
    run_judge(&test_dir, "s --layout 'I.*=O.*' --layout '*.in=*.out'", ECHO_STEPS)
        .assert_snapshot("layout-option");

    let suite_with_notes = create_suite_from_paths(&["1.in", "1.out", "1.md", "1.txt", "2.md"]);
    let report = run_judge(&suite_with_notes, "s --json", ECHO_STEPS).assert_exit_and_parse_json(0);
    assert_eq!(report["unused_files"], json!(["1.txt", "2.md"]));

    test_dir.write_file("s/I.2", "x");
    run_judge(&test_dir, "s --layout 'I.*=O.*'", ECHO_STEPS).assert_error_contains("I.2 has no");
    run_judge(&test_dir, "s --layout 'I.*=O'", ECHO_STEPS)
        .assert_error_contains("one * on each side");
}

#[test]
fn layout_wildcard_excludes_slash_and_longer_pattern_has_precedence() {
    let test_dir = create_suite_from_paths(&[
        "a/01",
        "a/01.a",
        "b/t1/q",
        "b/t1/r",
        "b/t2/deep/q",
        "b/t2/deep/r",
    ]);
    assert_eq!(list_judged_case_names(&test_dir, "s/a --layout '*=*.a'"), ["01"]);
    assert_eq!(list_judged_case_names(&test_dir, "s --layout 't*/q=t*/r'"), ["b/t1/q"]);
    assert_eq!(list_judged_case_names(&test_dir, "s --layout q=r"), ["b/t1/q", "b/t2/deep/q"]);
}

#[test]
fn missing_path_is_reported_with_os_error() {
    let test_dir = TestDirectory::with_files(&[]);
    let path = test_dir.resolve_path("missing");
    let error = suite::discover_suite(&path, DiscoveryOptions::default()).unwrap_err();
    assert!(error.to_string().ends_with("/missing"), "{error}");
    assert_eq!(error.downcast_ref::<io::Error>().unwrap().kind(), io::ErrorKind::NotFound);
}

#[cfg(unix)]
#[test]
fn symlink_loop_is_reported_with_escaped_path() {
    let test_dir = create_suite_from_paths(&["1.in", "1.out"]);
    std::os::unix::fs::symlink(".", test_dir.resolve_path("s/loop\x1b")).unwrap();
    run_judge(&test_dir, "s", ECHO_STEPS)
        .assert_error_contains(r"cannot read s/loop\u{1b}: symlink loop back to s");
    assert_eq!(list_judged_case_names(&test_dir, "s/1.in"), ["1"]);
}

#[cfg(unix)]
#[test]
fn unreadable_directory_is_reported_with_os_error() {
    use std::os::unix::fs::PermissionsExt;

    let test_dir = create_suite_from_paths(&["1.in", "1.out", "private/2.in", "private/2.out"]);
    let directory = test_dir.resolve_path("s/private");
    let set_mode =
        |mode| std::fs::set_permissions(&directory, PermissionsExt::from_mode(mode)).unwrap();
    set_mode(0o000);
    let read_result = std::fs::read_dir(&directory);
    let output = run_judge(&test_dir, "s", ECHO_STEPS);
    set_mode(0o700);
    match read_result {
        Err(error) => output.assert_error_contains(&format!("cannot read s/private: {error}")),
        // The superuser can read the directory despite its mode.
        Ok(_) => _ = output.assert_exit_and_stdout_contains(0, &["2 of 2 passed"]),
    }
}

#[cfg(target_os = "linux")]
#[test]
fn non_utf8_file_names_remain_distinct() {
    use std::os::unix::ffi::OsStrExt;

    let test_dir = create_suite_from_paths(&["notes"]);
    let write_suite_file = |name: &[u8], contents| {
        std::fs::write(
            test_dir.resolve_path("s").join(std::ffi::OsStr::from_bytes(name)),
            contents,
        )
        .unwrap();
    };
    write_suite_file(b"\xe9.in", "1");
    write_suite_file(b"\xe8.out", "2");
    run_judge(&test_dir, "s --layout '*.in=*.out'", ECHO_STEPS)
        .assert_error_contains(r"\xe9.in has no expected output file");
    write_suite_file(b"\xe9.out", "1");
    write_suite_file(b"\xe8.in", "2");
    run_judge(&test_dir, "s --save failed", "")
        .assert_exit_and_stdout_contains(1, &["0 of 2 passed"]);
    run_judge(&test_dir, "failed", ECHO_STEPS)
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
}
