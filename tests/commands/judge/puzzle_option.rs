//! Tests of `--puzzle`, which computes a directory's expected outputs with the built-in solver.

use gridgold::dungeon::Dungeon;

use super::{DUNGEON_SUITE, MAP_SUITE, run_judge};
use crate::{TestDirectory, examples, solve_input};

#[test]
fn comparison_is_exact_without_puzzle_option() {
    let test_dir = TestDirectory::with_examples();
    test_dir
        .write_file("maps/example.out", solve_input("continents", &examples::build_unknown_map()));
    let steps = "write-stdout 'Hello\n' read solve continents print";
    run_judge(&test_dir, "maps", steps).assert_exit_and_stdout_contains(1, &[]);
    run_judge(&test_dir, "maps --files", steps).assert_error_contains("--puzzle");
    run_judge(&test_dir, MAP_SUITE, steps)
        .assert_exit_and_stdout_contains(0, &["95 of the 95 points"]);
}

#[test]
fn expected_file_is_validated_like_actual_output() {
    let test_dir = TestDirectory::with_examples();
    let expected = solve_input("continents", &examples::build_unknown_map());
    test_dir.write_file("maps/example.out", expected.replace("ALL=768\n", "ALL=768\n\n"));
    run_judge(&test_dir, MAP_SUITE, "read solve continents print")
        .assert_exit_and_stdout_contains(0, &[]);
    test_dir.write_file("maps/example.out", expected.replace("L=5", "L=6"));
    run_judge(&test_dir, MAP_SUITE, "record-run runs").assert_error_contains("maps/example.out");
    assert!(!test_dir.resolve_path("runs").exists());
}

#[test]
fn invalid_input_is_rejected_before_any_run() {
    let test_dir = TestDirectory::with_examples();
    test_dir.write_file("dungeons/input2.txt", "0");
    let parse_error = "0".parse::<Dungeon>().unwrap_err();
    run_judge(&test_dir, DUNGEON_SUITE, "record-run runs")
        .assert_error_contains(&format!("dungeons/input2.txt:{parse_error}"));
    // The expected output for this input would be 1.5 GiB.
    test_dir.write_file("dungeons/input2.txt", "20000 20000 1619 1699 7");
    run_judge(&test_dir, DUNGEON_SUITE, "record-run runs")
        .assert_error_contains("dungeons/input2.txt:");
    assert!(!test_dir.resolve_path("runs").exists());
}

#[test]
fn puzzle_option_is_rejected_for_built_in_suite() {
    run_judge(&TestDirectory::with_files(&[]), "maze --puzzle dungeon", "")
        .assert_error_contains("./maze");
}
