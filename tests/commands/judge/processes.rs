//! Process execution, resource limits and termination.

use gridgold::harness::files::escape_path;

use super::{CORRECT_STEPS, create_suite, run_judge};
use crate::process_monitor::{Connection, ProcessMonitor, assert_all_exited};
use crate::sweep::sample_sweep;
use crate::{CommandOutput, TestDirectory};

/// An upper bound on the memory usage of an idle process, which exceeds 60 MiB under Wine.
const MAX_IDLE_MEMORY_MIB: usize = if cfg!(windows) { 96 } else { 24 };

/// Creates the suite `s` with two cases whose expected output equals their input.
fn create_two_case_suite() -> TestDirectory {
    TestDirectory::with_files(&[
        ("s/a.in", "a\n"),
        ("s/a.out", "a\n"),
        ("s/b.in", "b\n"),
        ("s/b.out", "b\n"),
    ])
}

#[test]
fn stdin_is_regular_file() {
    run_judge(&create_two_case_suite(), "s", "read-by-size print")
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
}

#[test]
fn runs_are_sequential_unless_jobs_option_is_set() {
    let exclusive_steps =
        "assert-absent scratch read store scratch load scratch remove-file scratch print";
    run_judge(&create_two_case_suite(), "s", exclusive_steps)
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    // `wait-at-barrier` blocks until both runs have started.
    run_judge(&create_two_case_suite(), "s --jobs 2", "wait-at-barrier runs read print")
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
}

#[test]
fn failed_case_is_counted_and_not_retried() {
    for job_count in [1, 2] {
        let test_dir = create_two_case_suite();
        let steps = "record-run runs fail-once read print";
        run_judge(&test_dir, &format!("s --jobs {job_count}"), steps)
            .assert_exit_and_stdout_contains(1, &["1 of 2 passed"]);
        assert_eq!(test_dir.list_names_in("runs").len(), 2);
    }
}

#[test]
fn fail_fast_runs_smallest_case_first_and_stops() {
    let test_dir = create_two_case_suite();
    test_dir.write_file("s/a.in", "the larger input\n");
    run_judge(&test_dir, "s --fail-fast --jobs 1", "record-run runs write-stdout x")
        .assert_snapshot("fail-fast");
    assert_eq!(test_dir.list_names_in("runs").len(), 1);
}

#[test]
fn large_stderr_does_not_fail_case() {
    run_judge(&create_suite(), "s", &format!("flood-stderr 20 {CORRECT_STEPS}"))
        .assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn crash_report_shows_stdout_tail_and_stderr_head_and_tail() {
    let steps = format!(
        "{CORRECT_STEPS} write-stderr 'a cause\n' flood-stderr 1 write-stderr 'another\n' exit 3"
    );
    run_judge(&create_suite(), "s", &steps).assert_snapshot("crash-with-correct-output");
    run_judge(&create_suite(), "s", "write-stdout 'half an ans' exit 3")
        .assert_snapshot("crash-with-partial-output");
    run_judge(&create_suite(), "s", &format!("{CORRECT_STEPS} abort"))
        .assert_exit_and_stdout_contains(1, &["crash: one"]);
}

#[test]
fn unbounded_output_terminates_program() {
    let output = run_judge(&create_suite(), "s --timeout 999", "flood-stdout 999999");
    assert!(output.assert_exit_and_stdout_contains(1, &["output limit"]).stdout.len() < 2000);
    run_judge(&create_suite(), "s --timeout 0.05", "flood-stderr 999999")
        .assert_exit_and_stdout_contains(1, &["timeout"]);
}

#[test]
fn timeout_reports_partial_output_and_kills_process_tree() {
    // Retries with a longer `timeout`, because the three processes start slowly under high load.
    for timeout in [0.1, 1.0, 10.0] {
        let monitor = ProcessMonitor::new();
        let steps = format!(
            "write-stdout 'before' {} write-stdout ', after' hang",
            monitor.format_process_tree_steps()
        );
        let output = run_judge(&create_suite(), &format!("s --timeout {timeout}"), &steps);
        if output.stdout.contains("standard output:\nbefore, after") {
            output.assert_exit_and_stdout_contains(
                1,
                &["timeout: one", &format!("timed out after {timeout} s")],
            );
            return assert_all_exited(monitor.wait_for_connections(3));
        }
    }
    panic!("no timeout report contained the program's stdout");
}

#[test]
fn judge_does_not_wait_for_child_with_inherited_pipe() {
    // The children never exit, and `--timeout` exceeds `TEST_TIMEOUT`.
    let monitor = ProcessMonitor::new();
    run_judge(
        &create_suite(),
        "s --timeout 9999",
        &format!("{} {CORRECT_STEPS}", monitor.format_process_tree_steps()),
    )
    .assert_exit_and_stdout_contains(0, &[]);
    assert_all_exited(monitor.wait_for_connections(3));
}

#[test]
fn detached_child_and_grandchild_are_killed() {
    let monitor = ProcessMonitor::new();
    let steps = format!(
        "spawn-detached run {} store a hang end wait-for-file a {CORRECT_STEPS}",
        monitor.format_connect_step()
    );
    run_judge(&create_suite(), "s", &steps).assert_exit_and_stdout_contains(0, &[]);
    assert_all_exited(monitor.wait_for_connections(1));
}

#[cfg(unix)]
#[test]
fn child_output_after_parent_exit_is_captured() {
    let steps = format!("spawn flood-stderr 1 {CORRECT_STEPS} end");
    // Retries, because under high load the child can exceed the 500 ms grace period.
    assert!((0..5).any(|_| run_judge(&create_suite(), "s", &steps).status.success()));
}

#[test]
fn closed_stdout_pipe_preserves_failure_exit_code() {
    let monitor = ProcessMonitor::new();
    let test_dir = create_suite();
    let arguments = format!(
        "judge s --timeout 999 -- fake-program {} wait-for-reply",
        monitor.format_connect_step()
    );
    let mut judge = test_dir.create_gridgold_command(&arguments).spawn().unwrap();
    let mut connection = monitor.wait_for_connections(1).remove(0);
    drop(judge.stdout.take());
    connection.send_reply();
    assert_eq!(
        CommandOutput::wait_for_child(judge).assert_exit_and_stdout_contains(1, &[]).stderr,
        ""
    );
}

#[test]
fn memory_limit_applies_to_program_and_descendants() {
    let options = format!("s --memory {MAX_IDLE_MEMORY_MIB} --timeout 999 --json");
    let over_limit_steps = format!("allocate-mib {MAX_IDLE_MEMORY_MIB} hang");
    let mut step_sequences = vec![over_limit_steps.clone(), format!("run {over_limit_steps} end")];
    if cfg!(target_os = "linux") {
        // The intermediate process exits immediately, so the allocating process is an orphan.
        step_sequences.push(format!("run spawn {over_limit_steps} end hang"));
    }
    for steps in step_sequences {
        let report = run_judge(&create_suite(), &options, &steps).assert_exit_and_parse_json(1);
        let case = &report["cases"][0];
        assert_eq!(case["verdict"], "memory limit", "{steps}");
        assert_eq!(
            case["failure"]["reason"],
            format!("the program exceeded the memory limit of {MAX_IDLE_MEMORY_MIB} MiB")
        );
        assert!(case["peak_kib"].as_u64().unwrap() > (MAX_IDLE_MEMORY_MIB << 10) as u64);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows gives no peak for a program that has ended")]
fn peak_memory_is_max_over_processes() {
    let steps = format!("run allocate-mib 40 end run allocate-mib 40 end {CORRECT_STEPS}");
    let report = run_judge(&create_suite(), "s --json", &steps).assert_exit_and_parse_json(0);
    let peak_mib = report["cases"][0]["peak_kib"].as_u64().unwrap() >> 10;
    assert!((40..60).contains(&peak_mib), "{peak_mib}");
    run_judge(&create_suite(), "s --memory 32", &steps)
        .assert_exit_and_stdout_contains(1, &["memory limit"]);
}

#[test]
#[cfg_attr(windows, ignore = "Windows gives no peak for a program that has ended")]
fn memory_limit_detects_peak_between_samples() {
    let report =
        run_judge(&create_suite(), "s --json", CORRECT_STEPS).assert_exit_and_parse_json(0);
    assert!(report["cases"][0]["peak_kib"].as_u64() > Some(0));
    for _ in sample_sweep(0..10, 2) {
        run_judge(&create_suite(), "s --memory 20", &format!("{CORRECT_STEPS} allocate-mib 20"))
            .assert_exit_and_stdout_contains(1, &["memory limit"]);
    }
}

#[test]
fn peak_memory_excludes_concurrent_runs() {
    let test_dir = create_two_case_suite();
    test_dir.write_file("s/a.in", vec![b'x'; MAX_IDLE_MEMORY_MIB << 20]);
    let report =
        run_judge(&test_dir, "s --jobs 2 --json", "read wait-at-barrier runs flood-stderr 20")
            .assert_exit_and_parse_json(1);
    assert!(
        report["cases"][1]["peak_kib"].as_u64() < Some((MAX_IDLE_MEMORY_MIB << 10) as u64),
        "{report}"
    );
}

#[test]
fn output_limit_is_twice_expected_size_plus_1_mib() {
    let test_dir = TestDirectory::with_files(&[("s/one.in", ""), ("s/one.out", "a\n")]);
    run_judge(&test_dir, "s", "flood-stdout 1 write-stdout 1234")
        .assert_exit_and_stdout_contains(1, &["1 wrong answer"]);
    run_judge(&test_dir, "s", "flood-stdout 1 write-stdout 12345")
        .assert_exit_and_stdout_contains(1, &["1 output limit"]);
}

#[test]
fn peak_memory_excludes_judge_process() {
    let test_dir = create_suite();
    test_dir.write_file("s/one.in", vec![b'x'; MAX_IDLE_MEMORY_MIB << 20]);
    run_judge(&test_dir, &format!("s --memory {MAX_IDLE_MEMORY_MIB}"), CORRECT_STEPS)
        .assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn input_write_error_includes_case_name_and_path() {
    let test_dir = create_suite();
    std::fs::remove_dir(test_dir.get_temp_path()).unwrap();
    let message =
        format!("case one: cannot write the input to {}", escape_path(&test_dir.get_temp_path()));
    run_judge(&test_dir, "s", CORRECT_STEPS).assert_error_contains(&message);
}

#[test]
fn judge_rejects_missing_program_empty_suite_and_invalid_options() {
    let test_dir = create_suite();
    test_dir.write_file("empty/notes.txt", "");
    let output = test_dir.run_gridgold("judge dungeon -- ./missing", "");
    output.assert_error_contains("cannot run ./missing");
    assert_eq!(output.stderr.lines().count(), 1);
    run_judge(&test_dir, "s --filter two", "")
        .assert_error_contains("in s: no case matches the filter 'two'");
    run_judge(&test_dir, "empty", "")
        .assert_error_contains("found no case in empty, among notes.txt");
    run_judge(&test_dir, "dungeons", "").assert_error_contains(&format!(
        "dungeons doesn't exist: expected the path of a suite, or one of {}",
        gridgold::judge::puzzles::list_suite_names().join(", ")
    ));
    run_judge(&test_dir, "dungeon --files", "")
        .assert_error_contains("apply only to the IOI tasks");
    run_judge(&test_dir, "continents --walls block", "").assert_error_contains("--walls");
    run_judge(&test_dir, "s --timeout 0", "").assert_error_contains("expected a number of seconds");
}

#[test]
fn terminated_run_leaves_no_processes_during_next_run() {
    let test_dir = create_two_case_suite();
    let monitor = ProcessMonitor::new();
    let steps =
        format!("{} wait-for-reply flood-stdout 999999", monitor.format_process_tree_steps());
    let arguments = format!("judge s --jobs 1 --timeout 999 -- fake-program {steps}");
    let judge = test_dir.create_gridgold_command(&arguments).spawn().unwrap();
    let mut first_connections = monitor.wait_for_connections(3);
    first_connections.iter_mut().for_each(Connection::send_reply);
    // The second run blocks in `wait-for-reply`, so the judge's final cleanup hasn't run yet.
    let mut second_connections = monitor.wait_for_connections(3);
    assert_all_exited(first_connections);
    second_connections.iter_mut().for_each(Connection::send_reply);
    CommandOutput::wait_for_child(judge).assert_exit_and_stdout_contains(1, &["2 output limit"]);
}

/// For `>(tee log)`, a shell forks a child process before executing the judge.
#[cfg(unix)]
#[test]
fn preexisting_child_of_judge_is_not_killed() {
    let test_dir = create_suite();
    let monitor = ProcessMonitor::new();
    let spawn_step =
        format!("spawn {} wait-for-reply store log end", monitor.format_connect_step());
    let steps =
        format!("{spawn_step} exec gridgold judge s --timeout 999 -- fake-program {CORRECT_STEPS}");
    let mut judge = test_dir
        .create_command(crate::get_fake_program_path())
        .args(crate::split_arguments(&steps))
        .spawn()
        .unwrap();
    let mut connection = monitor.wait_for_connections(1).remove(0);
    judge.wait().unwrap();
    connection.send_reply();
    CommandOutput::wait_for_child(judge).assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
    assert_eq!(test_dir.list_names(), ["log", "s"]);
}

#[cfg(unix)]
#[test]
fn concurrent_runs_are_limited_to_64() {
    let test_dir = TestDirectory::with_files(&[]);
    for case_index in 0..80 {
        test_dir.write_file(&format!("s/{case_index}.in"), "");
        test_dir.write_file(&format!("s/{case_index}.out"), "x");
    }
    // Each run blocks until 64 runs have started, and `--fail-fast` then prevents further runs.
    run_judge(&test_dir, "s --jobs 80 --fail-fast", "record-run runs wait-for-file runs/64")
        .assert_exit_and_stdout_contains(1, &[]);
    assert_eq!(test_dir.list_names_in("runs").len(), 64);
}
