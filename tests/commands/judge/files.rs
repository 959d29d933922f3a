//! Tests of `--files`, which creates the task's files in the user's working directory.

use std::fs;

use gridgold::harness::files::escape_path;

use super::run_judge;
use crate::process_monitor::ProcessMonitor;
use crate::{TestDirectory, examples, get_fake_program_path};

const MAP_FILES_OPTIONS: &str = "maps --puzzle continents --files";
const EXPLORE_STEPS: &str = "load 411-MAP.IN solve continents print skip-lines 17";
const WRITE_OUTPUT_STEP: &str = "store 411-MAP.OU";

/// Creates a test directory that contains `files` and the suite `maps`.
fn create_map_suite(files: &[(&str, &str)]) -> TestDirectory {
    let test_dir = TestDirectory::with_files(files);
    test_dir.write_file("maps/example.in", examples::build_unknown_map());
    test_dir
}

#[test]
fn files_option_runs_sequentially_in_working_directory_and_cleans_up() {
    let test_dir = create_map_suite(&[("lib/large", &"x".repeat(2 << 20))]);
    for ground_count in 1..=8 {
        test_dir.write_file(
            &format!("maps/{ground_count}.in"),
            examples::build_unknown_map().replacen('W', "G", ground_count),
        );
    }
    let steps = format!(
        "load lib/large assert-absent scratch store scratch \
         {EXPLORE_STEPS} {WRITE_OUTPUT_STEP} remove-file scratch"
    );
    run_judge(&test_dir, &format!("{MAP_FILES_OPTIONS} --jobs 4"), &steps)
        .assert_exit_and_stdout_contains(0, &["9 of 9 passed"]);
    assert_eq!(test_dir.list_names(), ["lib", "maps"]);
}

#[test]
fn input_is_written_to_directory_of_each_file_argument() {
    let test_dir = create_map_suite(&[("sub/script", ""), ("../above/script", "")]);
    let absolute_path = escape_path(&test_dir.resolve_path("sub/script"));
    for (script_path, script_directory) in
        [("sub/script", "sub"), (&absolute_path, "sub"), ("../above/script", "../above")]
    {
        test_dir.write_file(&format!("{script_directory}/411-MAP.OU"), "original");
        let steps = format!("load '{script_path}' {EXPLORE_STEPS} {WRITE_OUTPUT_STEP}")
            .replace("411-", &format!("{script_directory}/411-"));
        run_judge(&test_dir, MAP_FILES_OPTIONS, &steps)
            .assert_exit_and_stdout_contains(0, &["100 of the 100 points"]);
        assert_eq!(test_dir.list_names_in(script_directory), ["411-MAP.OU", "script"]);
        assert_eq!(test_dir.read_file(&format!("{script_directory}/411-MAP.OU")), "original");
    }
    let external_path = escape_path(&test_dir.resolve_path("../above/script"));
    let steps = format!(
        "load '{external_path}' assert-absent ../above/411-MAP.IN \
         {EXPLORE_STEPS} {WRITE_OUTPUT_STEP}"
    );
    run_judge(&test_dir, MAP_FILES_OPTIONS, &steps).assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn judge_reports_backup_directories_left_by_killed_judge() {
    let test_dir = create_map_suite(&[
        ("411-MAP.IN", "original"),
        ("sub/script", ""),
        ("sub/411-MAP.OU", "original"),
    ]);
    let monitor = ProcessMonitor::new();
    let steps = format!("load sub/script {} wait-for-reply", monitor.format_connect_step());
    let mut killed_judge = test_dir
        .create_gridgold_command(&format!("judge {MAP_FILES_OPTIONS} -- fake-program {steps}"))
        .spawn()
        .unwrap();
    let _connections = monitor.wait_for_connections(1);
    killed_judge.kill().unwrap();
    killed_judge.wait().unwrap();

    test_dir.write_file("411-MAP.IN", "newer");
    let output = run_judge(&test_dir, MAP_FILES_OPTIONS, &steps);
    output.assert_error_contains("user/gridgold-aside");
    output.assert_error_contains("sub/gridgold-aside");
    output.assert_error_contains("gridgold-changed");
    assert_eq!(
        [test_dir.read_file("411-MAP.IN"), test_dir.read_file("gridgold-aside/411-MAP.IN")],
        ["newer", "original"]
    );
}

/// Returns the contents of each file in `gridgold-changed`.
fn read_changed_files(test_dir: &TestDirectory) -> Vec<String> {
    let names = test_dir.list_names_in("gridgold-changed");
    names.iter().map(|name| test_dir.read_file(&format!("gridgold-changed/{name}"))).collect()
}

#[test]
fn file_modified_during_run_is_preserved_and_does_not_block_later_runs() {
    let same_length_map = examples::build_unknown_map().replace('W', "G");
    for (name, edited_contents) in
        [("411-MAP.IN", "new"), ("411-MAP.IN", &same_length_map), ("411-map.in", "new")]
    {
        let test_dir =
            create_map_suite(&[(name, &examples::build_unknown_map()), ("edit", edited_contents)]);
        let steps = format!("{EXPLORE_STEPS} {WRITE_OUTPUT_STEP} load edit store {name}");
        for run_count in [2, 4] {
            let output = run_judge(&test_dir, ". --puzzle continents --files", &steps);
            output.assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
            assert_eq!(output.stderr.matches("gridgold-changed").count(), 1, "{}", output.stderr);
            assert_eq!(read_changed_files(&test_dir), vec![edited_contents; run_count]);
            assert_eq!(test_dir.list_names(), [name, "edit", "gridgold-changed", "maps"]);
            assert_eq!(test_dir.read_file(name), examples::build_unknown_map());
        }
    }
}

#[test]
fn program_may_delete_or_rewrite_input_file() {
    for step in ["remove-file 411-MAP.IN", "load 411-MAP.IN store 411-MAP.IN"] {
        let test_dir = create_map_suite(&[]);
        let output = run_judge(
            &test_dir,
            MAP_FILES_OPTIONS,
            &format!("{EXPLORE_STEPS} {WRITE_OUTPUT_STEP} {step}"),
        );
        assert_eq!(output.assert_exit_and_stdout_contains(0, &[]).stderr, "");
        assert_eq!(test_dir.list_names(), ["maps"]);
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "only the process group is killed there")]
fn orphan_process_does_not_overwrite_restored_file() {
    let test_dir = create_map_suite(&[("411-MAP.OU", "original")]);
    let steps = format!(
        "{EXPLORE_STEPS} remove-file 411-MAP.OU \
         spawn-detached store-forever 411-MAP.OU end wait-for-file 411-MAP.OU"
    );
    run_judge(&test_dir, MAP_FILES_OPTIONS, &steps).assert_exit_and_stdout_contains(1, &[]);
    assert_eq!(test_dir.read_file("411-MAP.OU"), "original");
    assert_eq!(test_dir.list_names(), ["411-MAP.OU", "maps"]);
}

#[test]
fn restore_failure_is_reported_and_other_files_are_restored() {
    let test_dir = create_map_suite(&[
        ("411-MAP.IN", "map"),
        ("411-MAP.OU", "original"),
        ("gridgold-changed", ""),
    ]);
    let output = run_judge(
        &test_dir,
        MAP_FILES_OPTIONS,
        "set-buffer edited store 411-MAP.IN remove-file 411-MAP.OU record-run 411-MAP.OU",
    );
    output.assert_error_contains("gridgold-aside/411-MAP.OU");
    output.assert_error_contains("note: backups of your files remain in ");
    assert_eq!(test_dir.read_file("411-MAP.IN"), "map");
    assert_eq!(test_dir.read_file("gridgold-aside/411-MAP.OU"), "original");
    assert_eq!(test_dir.read_file("gridgold-aside/411-MAP.IN.new"), "edited");
}

#[test]
fn directory_write_failure_is_error_not_verdict() {
    let output = run_judge(
        &TestDirectory::with_files(&[]),
        "maze-new --files",
        "remove-directory gridgold-aside",
    );
    output.assert_error_contains("cannot write");
    assert!(!output.stderr.contains("note"), "{}", output.stderr);
}

#[cfg(unix)]
#[test]
fn input_is_written_to_directory_of_symlink_target() {
    let test_dir = create_map_suite(&[("real/script", "")]);
    std::os::unix::fs::symlink("real/script", test_dir.resolve_path("link")).unwrap();
    let steps =
        format!("load link {EXPLORE_STEPS} {WRITE_OUTPUT_STEP}").replace("411-", "real/411-");
    run_judge(&test_dir, MAP_FILES_OPTIONS, &steps).assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn existing_user_files_are_not_used_as_task_files() {
    let explored_map = examples::EXPLORED;
    let test_dir = create_map_suite(&[("411-map.in", "G"), ("411-Map.ou", explored_map)]);
    // On a case-insensitive file system, `411-Map.ou` also names the judge's stale output file.
    let is_case_sensitive = !test_dir.resolve_path("411-MAP.OU").exists();
    let assertion_step = if is_case_sensitive { "assert-absent 411-Map.ou" } else { "" };
    let steps = format!("{assertion_step} {EXPLORE_STEPS}");
    run_judge(&test_dir, MAP_FILES_OPTIONS, &steps).assert_snapshot("missing-output-file");
    assert_eq!(
        [test_dir.read_file("411-map.in"), test_dir.read_file("411-Map.ou")],
        ["G", explored_map]
    );

    let test_dir = create_map_suite(&[("411-MAP.IN", "G"), ("411-MAP.OU", "original")]);
    run_judge(&test_dir, MAP_FILES_OPTIONS, &format!("{EXPLORE_STEPS} {WRITE_OUTPUT_STEP}"))
        .assert_exit_and_stdout_contains(0, &["100 of the 100 points"]);
    assert_eq!(
        [test_dir.read_file("411-MAP.IN"), test_dir.read_file("411-MAP.OU")],
        ["G", "original"]
    );
}

#[test]
fn program_is_resolved_by_relative_or_absolute_path() {
    let test_dir = create_map_suite(&[]);
    for path in ["sol.exe", "../sol.exe"] {
        fs::copy(get_fake_program_path(), test_dir.resolve_path(path)).unwrap();
    }
    let absolute_path = test_dir.resolve_path("sol.exe");
    for path in ["./sol.exe", "../sol.exe", absolute_path.to_str().unwrap()] {
        let mut command =
            test_dir.create_gridgold_command(&format!("judge {MAP_FILES_OPTIONS} --"));
        command
            .arg(path)
            .args(crate::split_arguments(&format!("{EXPLORE_STEPS} {WRITE_OUTPUT_STEP}")));
        crate::CommandOutput::wait_for_child(command.spawn().unwrap())
            .assert_exit_and_stdout_contains(0, &[]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "the names are real paths there")]
fn literal_dos_paths_from_statement_are_supported() {
    let steps = r"load 'C:\IOI\DAY-1\411-MAP.IN' solve continents print skip-lines 17";
    let steps = format!(r"{steps} store 'C:\IOI\DAY-1\411-MAP.OU'");
    for steps in [steps.clone(), format!("{steps} {WRITE_OUTPUT_STEP}")] {
        run_judge(&create_map_suite(&[]), MAP_FILES_OPTIONS, &steps)
            .assert_exit_and_stdout_contains(0, &["100 of the 100 points"]);
    }
}

#[test]
fn stdin_contains_input_only_if_task_has_no_input_file() {
    let test_dir = create_map_suite(&[]);
    for (options, expected_stdin) in
        [(MAP_FILES_OPTIONS, ""), ("maze-new --files --filter 3x4.in", "3 4\n")]
    {
        run_judge(&test_dir, options, "read store stdin-copy")
            .assert_exit_and_stdout_contains(1, &[]);
        assert_eq!(test_dir.read_file("stdin-copy"), expected_stdin);
    }
}

#[test]
fn wrong_output_file_fails_corresponding_credit_item() {
    let steps = format!("{EXPLORE_STEPS} replace L O {WRITE_OUTPUT_STEP}");
    run_judge(&create_map_suite(&[]), MAP_FILES_OPTIONS, &steps)
        .assert_snapshot("wrong-output-file");
}

#[test]
fn existing_task_input_file_may_be_suite_case() {
    let test_dir =
        create_map_suite(&[("411-MAP.IN", "GGGGG\nGWWWG\n"), ("411-MAP.OU", "original")]);
    let output =
        test_dir.run_gridgold("judge . --puzzle continents --files -- gridgold continents", "");
    output.assert_exit_and_stdout_contains(0, &["100 of the 100 points", "2 of 2 passed"]);
    assert_eq!(
        [test_dir.read_file("411-MAP.IN"), test_dir.read_file("411-MAP.OU")],
        ["GGGGG\nGWWWG\n", "original"]
    );
}

#[test]
fn input_hint_appears_only_if_output_omits_input_map() {
    let test_dir = TestDirectory::with_files(&[("s/1.in", "W"), ("s/2.in", "WW"), ("s/3.in", "G")]);
    let capture_stderr = |steps| {
        run_judge(&test_dir, "s --puzzle continents", steps)
            .assert_exit_and_stdout_contains(1, &[])
            .stderr
            .clone()
    };
    assert!(capture_stderr(EXPLORE_STEPS).contains("--files"));
    assert!(capture_stderr("set-buffer GGG solve continents print").contains("--files"));
    let output = run_judge(&test_dir, "s --puzzle continents --files", "");
    assert!(output.stderr.contains("only in 411-MAP.IN"), "{}", output.stderr);
    assert_eq!(capture_stderr("read solve continents replace 'C\n' 'P\n' print"), "");
}

#[test]
fn output_file_exists_before_the_run_if_ground_count_is_odd() {
    let test_dir =
        TestDirectory::with_files(&[("maps/even.in", "GGW\n"), ("maps/odd.in", "GWW\n")]);
    let judge_steps = |final_steps: &str| {
        let options = format!("{MAP_FILES_OPTIONS} --json");
        let steps = format!("load 411-MAP.IN solve continents print skip-lines 2 {final_steps}");
        let report = run_judge(&test_dir, &options, &steps).assert_exit_and_parse_json(1);
        assert_eq!(test_dir.list_names(), ["maps"]);
        [0, 1].map(|index| report["cases"][index]["failure"]["reason"].as_str().map(String::from))
    };
    let stale_reason =
        "411-MAP.OU existed before the run, and must be overwritten: its old text remains";
    assert_eq!(judge_steps("append 411-MAP.OU"), [None, Some(stale_reason.into())]);
    let [even_reason, odd_reason] = judge_steps("store-without-truncating 411-MAP.OU");
    assert!(even_reason.unwrap().contains("terminated with"));
    assert_eq!(odd_reason.unwrap(), stale_reason);
    assert_eq!(judge_steps("").map(Option::unwrap), ["411-MAP.OU wasn't written, or is empty"; 2]);
}
