//! Judging of the IOI tasks: screens, menus, generated mazes and credits. `tests/judge` tests the
//! individual screen rules.

use super::{MAP_SUITE, MAZE_SUITE, run_judge};
use crate::TestDirectory;

#[test]
fn judge_ignores_prompts_and_control_sequences() {
    let add_prompt_step = "replace 'ALL=768\n' 'ALL=768\n\nPress ENTER'";
    let steps =
        format!("write-stdout '\x1b[2J\x1b[H' read solve continents {add_prompt_step} print");
    run_judge(&TestDirectory::with_examples(), MAP_SUITE, &steps).assert_snapshot("full-score-411");
}

#[test]
fn wrong_label_fails_corresponding_credit_items() {
    let steps = "read solve continents replace CLL COO print";
    run_judge(&TestDirectory::with_examples(), MAP_SUITE, steps).assert_snapshot("wrong-label");
}

#[test]
fn nonzero_exit_code_fails_only_technical_constraints() {
    let report = run_judge(
        &TestDirectory::with_examples(),
        &format!("{MAP_SUITE} --json"),
        "read solve continents print exit 44",
    )
    .assert_exit_and_parse_json(1);
    assert_eq!([&report["score"], &report["possible"]], [90, 95]);
    let credits = report["credits"].as_array().unwrap();
    let failed_items: Vec<_> =
        credits.iter().filter(|credit| credit["earned"] != credit["points"]).collect();
    assert_eq!(failed_items.len(), 1);
    assert_eq!(failed_items[0]["line"], "technical constraints");
}

#[test]
fn report_shows_output_tail_when_screen_is_missing() {
    run_judge(&TestDirectory::with_examples(), MAZE_SUITE, "read write-stdout 'Your choice? '")
        .assert_snapshot("missing-screen");
}

#[test]
fn wrong_route_report_uses_consistent_row_number() {
    let steps = "read solve maze replace '. .   ' '  . . ' print";
    run_judge(&TestDirectory::with_examples(), MAZE_SUITE, steps).assert_snapshot("wrong-route");
}

#[test]
fn walls_option_sets_input_wall_encoding() {
    let test_dir = TestDirectory::with_examples();
    run_judge(
        &test_dir,
        &format!("{MAZE_SUITE} --walls cp437"),
        "read store stdin-copy solve maze print",
    )
    .assert_exit_and_stdout_contains(0, &[]);
    assert!(
        std::fs::read(test_dir.resolve_path("stdin-copy")).unwrap().starts_with(b"10 8\n\xdb\xdb")
    );
    test_dir
        .run_gridgold(&format!("judge {MAZE_SUITE} -- gridgold maze solve - --walls cp437"), "")
        .assert_exit_and_stdout_contains(0, &[]);
    run_judge(&test_dir, &format!("{MAZE_SUITE} --walls block"), "")
        .assert_exit_and_stdout_contains(1, &["rerun", "--walls block --"]);
}

#[test]
fn built_in_menu_earns_full_score_with_keys_option() {
    let test_dir = TestDirectory::with_examples();
    test_dir.write_file("412-MAZE.IO", "original");
    test_dir
        .run_gridgold(&format!("judge {MAZE_SUITE} --keys 2,0,5,,q -- gridgold maze"), "")
        .assert_snapshot("full-score-412");
    let output =
        test_dir.run_gridgold("judge maze-new --keys '1,{N},{M},3,4,,q' -- gridgold maze", "");
    output.assert_snapshot("full-score-maze-new");
    assert_eq!(test_dir.read_file("412-MAZE.IO"), "original");
}

#[test]
fn keys_option_allows_cursor_movement_over_echoed_enter() {
    let test_dir = TestDirectory::with_examples();
    for (option, suffix, exit_code) in [
        ("--keys ,", "Press ENTER\x1b[F\x1b[2K", 0),
        ("--keys ,", "Press ENTER\n\x1b[2A\x1b[J", 0),
        ("--keys ,", "Tool? \x1b[1A\x1b[2K\rTool? \x1b[1A\x1b[2K", 0),
        ("--keys ,", "Press ENTER\x1b[2F\x1b[2K", 1),
        ("--keys ,", "\x1b[F\x1b[2KPress ENTER", 1),
        ("--files", "Press ENTER\x1b[F\x1b[2K", 1),
    ] {
        let steps = format!("load 412-MAZE.IO solve maze print set-buffer '{suffix}' print");
        run_judge(&test_dir, &format!("{MAZE_SUITE} {option}"), &steps)
            .assert_exit_and_stdout_contains(exit_code, &[]);
    }
}

#[test]
fn keys_option_allows_repeated_tool() {
    let output = TestDirectory::with_examples()
        .run_gridgold(&format!("judge {MAZE_SUITE} --keys 2,0,5,,5,,q -- gridgold maze"), "");
    output.assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn wrong_maze_is_reported_and_saved_without_expected_output() {
    let test_dir = TestDirectory::with_files(&[]);
    let steps = "write-stdout '4 3\n[[  [[[[\n[[  T [[\n[[[[[[[[\n'";
    run_judge(&test_dir, "maze-new --filter 4x4.in --save failed", steps)
        .assert_snapshot("wrong-maze");
    assert_eq!(test_dir.list_names_in("failed"), ["4x4.err", "4x4.got", "4x4.in", "4x4.origin"]);
}

#[test]
fn non_terminating_menu_is_reported_with_hints() {
    let test_dir = TestDirectory::with_examples();
    let output = run_judge(
        &test_dir,
        &format!("{MAZE_SUITE} --keys '5,{{ESC}}'"),
        "read store stdin-copy flood-stdout 999999",
    );
    output.assert_snapshot("non-terminating-menu");
    assert_eq!(test_dir.read_file("stdin-copy"), "5\n\x1b\n");
}

#[test]
fn incomplete_fail_fast_run_has_no_score() {
    let steps = "read solve continents print exit 1";
    let test_dir = TestDirectory::with_files(&[("s/1.in", "G"), ("s/2.in", "W")]);
    let report = run_judge(&test_dir, "s --puzzle continents --fail-fast --json", steps)
        .assert_exit_and_parse_json(1);
    assert!(report["score"].is_null() && report["not_run"].as_u64() > Some(0), "{report}");
}

#[test]
fn maze_generator_stdout_limit_is_64_mib_with_files_option() {
    let steps = "set-buffer '3 3\n[[  [[\n[[T [[\n[[[[[[\n' store 412-MAZE.IO flood-stdout 65";
    run_judge(&TestDirectory::with_files(&[]), "maze-new --files --filter 3x3.in", steps)
        .assert_exit_and_stdout_contains(
            1,
            &[&format!(
                "is correct, but the program exceeded the output limit of {} bytes",
                64 << 20
            )],
        );
}
