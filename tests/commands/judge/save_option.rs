//! Tests of `gridgold judge --save`.

use super::{CORRECT_STEPS, create_suite, run_judge};
use crate::TestDirectory;

#[test]
fn saved_case_is_valid_suite() {
    let test_dir = create_suite();
    test_dir.write_file("s/deep/two.in", "x");
    test_dir.write_file("s/deep/two.out", "x");
    run_judge(&test_dir, "s --save failed", "read print write-stderr oops")
        .assert_snapshot("saved-case");
    assert_eq!(
        test_dir.list_names_in("failed"),
        ["one.err", "one.got", "one.in", "one.origin", "one.out"]
    );
    let saved_contents = ["in", "out", "got", "err"]
        .map(|extension| test_dir.read_file(&format!("failed/one.{extension}")));
    assert_eq!(saved_contents, ["1 2\n", "a b\nc\n", "1 2\n", "oops"]);
    run_judge(&test_dir, "failed", CORRECT_STEPS)
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);

    run_judge(&test_dir, "s --save failed", "write-stdout again")
        .assert_exit_and_stdout_contains(1, &[]);
    assert_eq!(
        [test_dir.read_file("failed/one.got"), test_dir.read_file("failed/deep/two.got")],
        ["again\n"; 2]
    );
}

#[test]
fn saved_stderr_retains_first_and_last_64_kib() {
    let chunk = "x".repeat(64 << 10);
    let max_untruncated = format!("{chunk}{chunk}");
    let truncated = format!("{chunk}\n[gridgold truncated the middle]\n{chunk}");
    for (stderr, expected) in
        [(&max_untruncated, &max_untruncated), (&max_untruncated.repeat(2), &truncated)]
    {
        let test_dir = create_suite();
        test_dir.write_file("stderr", stderr);
        run_judge(&test_dir, "s --save failed", "load stderr print-stderr")
            .assert_exit_and_stdout_contains(1, &[]);
        assert!(test_dir.read_file("failed/one.err") == *expected);
    }
}

#[test]
fn save_does_not_overwrite_unrecorded_files() {
    let test_dir = create_suite();
    test_dir.write_file("existing/one.out", "original");
    test_dir.write_file("s/one.err", "original");
    for (save_directory, message) in
        [("s", "one.in"), ("existing", "one.out"), ("existing/one.out", "cannot write")]
    {
        run_judge(&test_dir, &format!("s --save {save_directory}"), "record-run runs")
            .assert_error_contains(message);
    }
    assert_eq!(test_dir.list_names(), ["existing", "s"]);
    assert_eq!(
        [test_dir.read_file("existing/one.out"), test_dir.read_file("s/one.err")],
        ["original"; 2]
    );
}

#[test]
fn save_replaces_only_unedited_saved_case() {
    for (file_name, contents, is_overwritten) in [
        ("one.in", Some("original"), false),
        ("one.out", Some("executable"), false),
        ("one.origin", Some("original"), false),
        ("one.in", None, true),
        ("one.got", None, true),
        ("one.out", None, true),
        ("one.err", Some("another output"), true),
    ] {
        let test_dir = create_suite();
        run_judge(&test_dir, "s --save failed", "").assert_exit_and_stdout_contains(1, &[]);
        let path = format!("failed/{file_name}");
        match contents {
            Some(contents) => test_dir.write_file(&path, contents),
            None => std::fs::remove_file(test_dir.resolve_path(&path)).unwrap(),
        }
        run_judge(&test_dir, "s --save failed", "record-run runs")
            .assert_exit_and_stdout_contains(if is_overwritten { 1 } else { 2 }, &[]);
        assert_eq!(test_dir.resolve_path("runs").exists(), is_overwritten, "{path}");
        let is_unchanged =
            std::fs::read_to_string(test_dir.resolve_path(&path)).ok().as_deref() == contents;
        assert_ne!(is_unchanged, is_overwritten, "{path}");
    }
}

#[test]
fn save_does_not_overwrite_file_created_during_run() {
    let test_dir = create_suite();
    run_judge(&test_dir, "s --save .", "set-buffer original store one.out")
        .assert_error_contains("would overwrite ./one.out");
    assert_eq!(test_dir.read_file("one.out"), "original");
}

#[test]
fn saved_copies_do_not_change_case_count() {
    for options in ["", "--layout '*.in=*.ans'", "--layout '*.txt=*.out' --layout '*.in=*.ans'"] {
        let test_dir = TestDirectory::with_files(&[]);
        // `failed/2` has the contents of `1`, and `failed/own/1` is named like a saved copy.
        for (case_name, contents) in
            [("1", "a"), ("failed/2", "a"), ("own/2", "b"), ("failed/own/1", "c")]
        {
            test_dir.write_file(&format!("{case_name}.in"), contents);
            test_dir.write_file(&format!("{case_name}.ans"), contents);
        }
        test_dir.write_file("failed/own/1.got", "previous output");
        for _ in 0..3 {
            run_judge(&test_dir, &format!(". --save failed {options}"), "")
                .assert_exit_and_stdout_contains(1, &["0 of 4 passed"]);
        }
    }
}

#[test]
fn saved_copy_in_suite_directory_is_reported_and_skipped() {
    let test_dir = TestDirectory::with_files(&[("01", "a"), ("01.a", "a")]);
    run_judge(&test_dir, ". --save .", "").assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    run_judge(&test_dir, ". --save .", "")
        .assert_exit_and_stdout_contains(1, &["unused files: 1 (01.in)", "0 of 1 passed"]);
}

#[test]
fn save_rejects_name_that_differs_from_original_only_in_letter_case() {
    let test_dir = TestDirectory::with_files(&[("1.IN", "a"), ("1.OUT", "a")]);
    run_judge(&test_dir, ". --save .", "").assert_error_contains("only in letter case");
    assert_eq!(test_dir.list_names(), ["1.IN", "1.OUT"]);
}

#[test]
fn saved_copy_is_detected_in_other_wall_encoding() {
    let test_dir = TestDirectory::with_files(&[("maze.in", crate::examples::MAZE)]);
    for _ in 0..2 {
        run_judge(&test_dir, ". --puzzle maze --walls cp437 --save failed", "")
            .assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    }
}

#[test]
fn save_prevents_path_traversal_and_name_collisions() {
    let titles = ["../up", "/root", r"..\\a|b", "duplicate", "Duplicate", &"é".repeat(150)];
    let cases =
        titles.map(|title| format!(r#"{{"title": "{title}", "testIn": "", "testOut": "a"}}"#));
    let json = format!(r#"{{"lastVersion": {{"data": {{"testCases": [{}]}}}}}}"#, cases.join(","));
    let test_dir = TestDirectory::with_files(&[("s.json", &json)]);
    run_judge(&test_dir, "s.json --save failed", "")
        .assert_exit_and_stdout_contains(1, &["0 of 6 passed"]);
    assert_eq!(test_dir.list_names(), ["failed", "s.json"]);
    let report =
        run_judge(&test_dir, "failed --json", "write-stdout a").assert_exit_and_parse_json(0);
    let names = report["cases"].as_array().unwrap().iter().map(|case| &case["name"]);
    let expected = ["Duplicate-2", "_.._/up", "_.._a_b", "_/root", "duplicate", &"é".repeat(100)];
    assert_eq!(Vec::from_iter(names), expected);
}

#[test]
fn saved_copy_is_skipped_and_replaced_after_original_is_corrected() {
    for corrected_file in ["t/1.out", "t/1.in"] {
        let test_dir = TestDirectory::with_files(&[("t/1.in", "1\n"), ("t/1.out", "1\n")]);
        test_dir.write_file(corrected_file, "typo\n");
        let judge_steps = |options, steps| run_judge(&test_dir, options, steps);
        judge_steps("t --save t/failed", "read print").assert_exit_and_stdout_contains(1, &[]);
        test_dir.write_file(corrected_file, "1\n");
        for options in ["t", "t --save t/failed"] {
            judge_steps(options, "read print")
                .assert_exit_and_stdout_contains(0, &["(failed/1.in)", "1 of 1 passed"]);
        }
        // Without its original, the stale copy is a case. Saving it onto itself keeps its record.
        for options in ["t --filter failed", "t/failed --save t/failed"] {
            judge_steps(options, "read print")
                .assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
        }
        std::fs::rename(test_dir.resolve_path("t"), test_dir.resolve_path("moved")).unwrap();
        judge_steps("moved --save moved/failed", "")
            .assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
        assert_eq!(test_dir.read_file("moved/failed/1.out"), "1\n");
    }
}

#[test]
fn edited_saved_copy_is_not_skipped() {
    let test_dir = create_suite();
    run_judge(&test_dir, "s --save s/failed", "").assert_exit_and_stdout_contains(1, &[]);
    test_dir.write_file("s/failed/one.out", "edited");
    run_judge(&test_dir, "s", CORRECT_STEPS).assert_exit_and_stdout_contains(1, &["1 of 2 passed"]);
}

#[test]
fn cyclic_origin_records_do_not_skip_both_cases() {
    let test_dir = create_suite();
    for options in ["s --save all/a", "all/a --save all/b", "all/b --save all/a"] {
        run_judge(&test_dir, options, "").assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
    }
    run_judge(&test_dir, "all", "").assert_exit_and_stdout_contains(1, &["0 of 2 passed"]);
    run_judge(&test_dir, ".", "").assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);
}

#[test]
fn duplicate_cases_without_origin_record_are_not_skipped() {
    let test_dir = TestDirectory::with_files(&[]);
    for case_name in ["1", "2", "more/1"] {
        for extension in ["in", "out", "got"] {
            test_dir.write_file(&format!("s/{case_name}.{extension}"), "0\n");
        }
    }
    run_judge(&test_dir, "s", "read print").assert_exit_and_stdout_contains(0, &["3 of 3 passed"]);
    run_judge(&test_dir, "s --save s", "").assert_error_contains("would overwrite s/1.in");
}

#[test]
fn saved_case_without_record_runs_and_is_replaceable() {
    let test_dir = create_suite();
    run_judge(&test_dir, "s --save failed", "").assert_exit_and_stdout_contains(1, &[]);
    std::fs::remove_file(test_dir.resolve_path("failed/one.origin")).unwrap();
    run_judge(&test_dir, "failed", CORRECT_STEPS)
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
    run_judge(&test_dir, "s --save failed", "write-stdout again")
        .assert_exit_and_stdout_contains(1, &[]);
    assert_eq!(test_dir.read_file("failed/one.got"), "again\n");
}
