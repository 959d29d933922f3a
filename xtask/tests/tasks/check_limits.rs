use insta::assert_snapshot;

use crate::{
    CommandOutput, DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository, build_xtask_command,
    extract_error_lines,
};

#[test]
fn repository_case_tree_has_no_errors() {
    let output = CommandOutput::from_command(build_xtask_command().arg("check-limits"));
    assert_eq!(extract_error_lines(&output.text), "", "`cargo xtask check-limits` reported errors");
    output.assert_exit_and_output_contains(0, "problems: 0");
}

#[test]
fn audit_reports_unexpected_missing_and_miscategorized_files() {
    let repo = TempRepository::with_valid_tree();
    for path in [
        "dungeon/extra/gone.out",
        "dungeon/extra/gone.snap",
        "dungeon/extra/gone.md",
        "dungeon/extra/one.md",
        "dungeon/extra/gone.snap.new",
        "dungeon/extra/one.txt",
        "dungeon/extra/one.snap.new",
        "dungeon/extra/.hidden.in",
        "dungeon/loose.in",
        "dungeon/invalid/empty.out",
        "dungeon/large/small.in",
    ] {
        repo.write_file(&format!("cases/{path}"), DUNGEON_INPUT);
    }
    repo.remove_file("cases/continents/extra/sample.out");
    repo.remove_file("cases/maze/extra/sample.snap");
    assert_snapshot!(repo.collect_audit_errors());
}

#[test]
fn audit_ignores_pending_snapshot() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/dungeon/extra/one.snap.new", "pending");
    repo.run_xtask("check-limits").assert_exit_code(0);
    repo.remove_file("cases/dungeon/extra/one.snap");
    repo.run_xtask("check-limits").assert_exit_code(0);
}

#[test]
fn suggested_commands_fix_audit_errors() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/dungeon/extra/orphan.out", "");
    repo.write_file("cases/dungeon/extra/one.in", "0\n");
    repo.write_file("cases/dungeon/invalid/empty.in", "40 40\n1433 1877 80953\n");
    repo.write_file("cases/dungeon/large/sub/small.in", "2 1\n1009 1013 7\n");
    for extension in ["in", "snap"] {
        let contents = repo.read_file(&format!("cases/maze/invalid/empty.{extension}"));
        repo.write_file(&format!("cases/maze/invalid/second.{extension}"), contents);
    }
    for extension in ["in", "out", "snap"] {
        repo.remove_file(&format!("cases/maze/official/sample.{extension}"));
    }
    for problem in repo.collect_audit_errors().lines() {
        let (_, command) = problem.split_once("`cargo xtask ").expect(problem);
        repo.run_xtask(command.split_once('`').unwrap().0).assert_exit_code(0);
    }
    repo.run_xtask("bless").assert_exit_code(0);
    repo.run_xtask("check-limits").assert_exit_code(0);
}

#[test]
fn io_error_includes_its_cause() {
    let repo = TempRepository::new();
    repo.run_xtask("check-limits ./missing").assert_exit_and_output_contains(2, "(os error ");
    repo.write_file("cases/dungeon/extra/a.in", DUNGEON_INPUT);
    repo.write_file("cases/dungeon/extra/a.out/file", "");
    repo.run_xtask("check-limits").assert_exit_and_output_contains(2, "(os error ");
}

#[test]
fn audit_ignores_editor_and_file_manager_artifacts() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/.DS_Store", "");
    for name in ["._one.in", ".#one.in", ".one.in.swp", "one.in~", "#one.in#", "one.out.bak"] {
        repo.write_file(&format!("cases/dungeon/extra/{name}"), "");
    }
    repo.run_xtask("check-limits").assert_exit_and_output_contains(0, "problems: 0");
    repo.run_xtask("bless").assert_exit_and_output_contains(0, "Nothing to do");
}

#[test]
fn audit_reports_unpaired_and_duplicate_tests_and_validators() {
    let repo = TempRepository::with_valid_tree();
    for name in ["01-test-alone", "02-validator", "03-test-pair", "03-validator"] {
        repo.write_file(&format!("cases/dungeon/official/{name}.in"), DUNGEON_INPUT);
        repo.write_file(&format!("cases/dungeon/official/{name}.out"), EXPECTED_OUTPUT);
    }
    repo.remove_file("cases/published.tsv");
    repo.run_xtask("list-published").assert_exit_code(0);
    repo.run_xtask("bless").assert_exit_code(0);
    assert_snapshot!(repo.collect_audit_errors());
}

#[test]
fn limits_apply_to_every_case_of_external_suite() {
    let repo = TempRepository::new();
    repo.write_file("s/a.in", "1\n");
    repo.write_file("s/a.ans", "1\n");
    repo.write_file("s/input/b", "x".repeat(10_000));
    repo.write_file("s/output/b", format!("\r\n{}x\r\n", "é\r\n".repeat(499)));
    assert_snapshot!(repo.run_xtask("check-limits s").assert_exit_code(0));

    repo.write_file("s/a.ans", "x".repeat(1001));
    repo.write_file("s/a.in", "x".repeat(10_001));
    assert_snapshot!(repo.run_xtask("check-limits s").assert_exit_code(1));
}

#[test]
fn unpaired_file_in_external_suite_is_reported_once() {
    let repo = TempRepository::new();
    for name in ["1.in", "1.out", "2.out", "3.in", "input4.txt", "output4.txt"] {
        repo.write_file(&format!("s/{name}"), "x\n");
    }
    assert_snapshot!(repo.run_xtask("check-limits s").assert_exit_code(1));
}

#[test]
fn report_is_truncated_by_default_and_ends_with_verdict() {
    let repo = TempRepository::new();
    for case_number in 1..=30 {
        repo.write_file(&format!("s/{case_number}.in"), "x");
        repo.write_file(&format!("s/{case_number}.out"), "x".repeat(1000 + case_number));
    }
    assert_snapshot!(repo.run_xtask("check-limits s").assert_exit_code(1));
    let full_report = repo.run_xtask("check-limits s --all").assert_exit_code(1);
    assert_eq!(full_report.matches("/1000 ").count(), 30);
    assert_eq!(extract_error_lines(&full_report).lines().count(), 30);
}

#[test]
fn report_sorts_cases_by_limit_utilization() {
    let repo = TempRepository::new();
    for (name, input_length, output_length) in
        [("d", 1, 100), ("c", 2000, 1), ("b", 1, 300), ("a", 4000, 1), ("e", 1, 1)]
    {
        repo.write_file(&format!("s/{name}.in"), "x".repeat(input_length));
        repo.write_file(&format!("s/{name}.out"), "x".repeat(output_length));
    }
    assert_snapshot!(repo.run_xtask("check-limits s").assert_exit_code(0));
}

#[test]
fn limits_apply_only_to_codingame_puzzles() {
    TempRepository::with_valid_tree()
        .run_xtask("check-limits")
        .assert_exit_and_output_contains(0, "with an output: 7; subject to the limits: 3");
}
