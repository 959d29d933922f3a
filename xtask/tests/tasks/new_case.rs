use std::io::Write;
use std::process::Stdio;

use gridgold::harness::puzzles;
use insta::assert_snapshot;

use crate::{DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository, WRONG_OUTPUT};

#[test]
fn new_case_writes_case_files_and_prints_snapshot() {
    let repo = TempRepository::new();
    let report = repo.run_new_case("dungeon/extra/one", DUNGEON_INPUT).assert_exit_code(0);
    let (written_files, snapshot) = report.split_once("\n\n").unwrap();
    assert_snapshot!(written_files);
    assert!(snapshot.contains(EXPECTED_OUTPUT), "{snapshot}");
    assert!(repo.read_file("cases/dungeon/extra/one.snap").ends_with(snapshot));
    assert_eq!(repo.read_file("cases/dungeon/extra/one.in"), DUNGEON_INPUT);
    assert_eq!(repo.read_file("cases/dungeon/extra/one.out"), EXPECTED_OUTPUT);
    repo.run_xtask("bless").assert_exit_and_output_contains(0, "Nothing to do");
}

#[test]
fn added_cases_pass_check_limits() {
    let repo = TempRepository::with_valid_tree();
    repo.run_new_case("maze/invalid/sub/é1", "0 0").assert_exit_and_output_contains(0, "rejected");
    for case_name in ["dungeon/extra/r", "dungeon/large/r", "continents/extra/r", "maze/extra/r"] {
        repo.run_xtask(&format!("new-case {case_name} --random --seed 1"))
            .assert_exit_and_output_contains(0, "seed 1");
    }
    repo.run_new_case("dungeon/extra/com12/a-test", "1 1\n1009 1013 7\n").assert_exit_code(0);
    repo.run_xtask("new-case maze/extra/s --random --size 5x20")
        .assert_exit_and_output_contains(0, "N = 5, M = 20");
    repo.run_xtask("check-limits").assert_exit_and_output_contains(0, "problems: 0");
}

#[test]
fn input_is_normalized_only_in_judged_categories() {
    let crlf_input = DUNGEON_INPUT.replace('\n', "\r\n");
    for input in [&crlf_input, &format!("\u{feff}{DUNGEON_INPUT}"), DUNGEON_INPUT.trim_end()] {
        for (category, expected_input) in
            [("official", DUNGEON_INPUT), ("extra", DUNGEON_INPUT), ("beyond", input)]
        {
            let repo = TempRepository::new();
            repo.write_file("output", EXPECTED_OUTPUT.trim_end().replace('\n', "\r\n"));
            repo.run_new_case(&format!("dungeon/{category}/a --expected output"), input)
                .assert_exit_code(0);
            assert_eq!(repo.read_file(&format!("cases/dungeon/{category}/a.in")), expected_input);
            assert_eq!(repo.read_file(&format!("cases/dungeon/{category}/a.out")), EXPECTED_OUTPUT);
        }
    }
}

#[test]
fn output_mismatch_is_saved_as_failing_case() {
    let repo = TempRepository::new();
    repo.write_file("output", WRONG_OUTPUT);
    assert_snapshot!(
        repo.run_new_case("dungeon/extra/bug --expected output", DUNGEON_INPUT).assert_exit_code(1)
    );
    assert_eq!(repo.read_file("cases/dungeon/extra/bug.out"), WRONG_OUTPUT);
}

#[test]
fn incorrect_rejection_is_saved_as_failing_case() {
    let repo = TempRepository::new();
    repo.write_file("output", EXPECTED_OUTPUT);
    repo.run_new_case("dungeon/beyond/bug --expected output", "0")
        .assert_exit_and_output_contains(1, "until the solver is fixed");
    assert_eq!(repo.read_file("cases/dungeon/beyond/bug.in"), "0");
    assert_eq!(repo.read_file("cases/dungeon/beyond/bug.out"), EXPECTED_OUTPUT);
    assert!(!repo.resolve_path("cases/dungeon/beyond/bug.snap").exists());
}

#[test]
fn incorrect_acceptance_is_saved_as_failing_case() {
    let repo = TempRepository::new();
    assert_snapshot!(
        repo.run_new_case("dungeon/invalid/bug --refused", DUNGEON_INPUT).assert_exit_code(1)
    );
    repo.run_new_case("dungeon/invalid/no-bug --refused", "0")
        .assert_exit_and_output_contains(0, "no-bug.snap");
}

#[test]
fn editor_backup_does_not_conflict_with_case_name() {
    let repo = TempRepository::new();
    repo.write_file("cases/dungeon/extra/one.in~", DUNGEON_INPUT);
    repo.run_new_case("dungeon/extra/one", DUNGEON_INPUT).assert_exit_code(0);
}

#[test]
fn rejected_case_writes_no_files() {
    let repo = TempRepository::with_one_case();
    repo.write_file("output", EXPECTED_OUTPUT);
    let original_tree = repo.read_tree();
    for (arguments, input, expected_message) in [
        ("dungeon/extra/one", DUNGEON_INPUT, "already exists"),
        ("dungeon/extra/x", DUNGEON_INPUT, "cases/dungeon/extra/one.in has the same input"),
        ("dungeon/extra/ONE", DUNGEON_INPUT, "already exists"),
        ("dungeon/extra/../../../x", DUNGEON_INPUT, "inside cases"),
        ("/dungeon/extra/x", DUNGEON_INPUT, "inside cases"),
        ("dungeon/extra/.x", DUNGEON_INPUT, "inside cases"),
        ("dungeon/extra/con", DUNGEON_INPUT, "Windows"),
        ("dungeon/extra/LPT1/x", DUNGEON_INPUT, "Windows"),
        ("dungeon/extra/x --seed 1", DUNGEON_INPUT, "cannot be used with"),
        ("dungeon/extra/x --refused", DUNGEON_INPUT, "requires the category invalid"),
        ("dungeon/extra/x --title X", DUNGEON_INPUT, "only an official case"),
        ("dungeon/official/x --expected output --title a\tb", DUNGEON_INPUT, "without a tab"),
        ("dungeon/x", DUNGEON_INPUT, "PUZZLE/CATEGORY/NAME"),
        (
            "chess/extra/x",
            DUNGEON_INPUT,
            &format!("one of {}", puzzles::list_puzzle_names().join(", ")),
        ),
        ("dungeon/official/x", DUNGEON_INPUT, "--expected"),
        ("dungeon/extra/x", "2 4\n1181 1367 71528\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "1 1\n1009 1009 7\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "41 1\n1009 1013 7\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "1 1\n997 1013 7\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "1 1\n1009 3001 7\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "1 1\n1009 1013 100001\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "1 1 1009 1013 7\n", "belongs in dungeon/beyond"),
        ("dungeon/extra/x", "40 40\n1433 1877 80953\n", "belongs in dungeon/large"),
        ("dungeon/large/x", "0", "belongs in dungeon/invalid"),
        ("dungeon/large/x", "0", "If the solver is wrong, pass --expected"),
        ("dungeon/invalid/x", DUNGEON_INPUT, "belongs in dungeon/extra"),
        ("dungeon/invalid/x", DUNGEON_INPUT, "If the solver is wrong, pass --refused"),
        ("continents/extra/x", "G\n", "belongs in continents/beyond"),
    ] {
        repo.run_new_case(arguments, input).assert_exit_and_output_contains(2, expected_message);
    }
    assert!(
        !repo
            .run_new_case("dungeon/large/x", DUNGEON_INPUT)
            .assert_exit_code(2)
            .contains("--refused")
    );
    repo.run_xtask("new-case maze/extra/x --random --size 2x2")
        .assert_exit_and_output_contains(2, "3 x 3 to 20 x 20");
    assert_eq!(repo.read_tree(), original_tree);
}

#[cfg(unix)]
#[test]
fn symlink_is_rejected_by_new_case_and_reported_by_audit() {
    let repo = TempRepository::with_one_case();
    let link_path = repo.resolve_path("cases/dungeon/extra/out");
    std::os::unix::fs::symlink(repo.resolve_path(""), link_path).unwrap();
    repo.run_new_case("dungeon/extra/out/x", DUNGEON_INPUT)
        .assert_exit_and_output_contains(2, "already exists");
    repo.run_xtask("check-limits")
        .assert_exit_and_output_contains(1, "cases/dungeon/extra/out: unexpected file");
}

#[test]
fn case_created_during_stdin_read_is_not_overwritten() {
    let repo = TempRepository::new();
    let mut command = repo.build_command("new-case dungeon/invalid/a");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // 4 MiB exceeds the pipe capacity, so `child` has started reading when `write_all` returns.
    child.stdin.as_mut().unwrap().write_all(&[b' '; 4 << 20]).unwrap();
    repo.run_new_case("dungeon/invalid/a", "0").assert_exit_code(0);
    let original_tree = repo.read_tree();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(repo.read_tree(), original_tree);
}
