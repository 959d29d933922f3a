//! The interactive menu of `gridgold maze`.

use gridgold::grid::Size;

use crate::{TestDirectory, examples, solve_input};

#[test]
fn menu_runs_tools_in_ascending_order() {
    let test_dir = TestDirectory::with_files(&[]);
    let output = test_dir.run_gridgold("maze", "1\n12\n5\n2\n0\n3\n4\n\n5\n\nq\n3\n");
    let maze_text = test_dir.read_file("412-MAZE.IO");
    let screen = test_dir.run_gridgold("maze solve", "").stdout.replace("TIME = 100", "TIME = 0");
    output.assert_stdout_equals(&format!("{maze_text}{screen}"));
    let report = gridgold::maze::check(maze_text.as_bytes()).unwrap();
    assert_eq!((report.size, report.open, report.faults), (Size::new(12, 5), 24, Vec::new()));
}

#[test]
fn menu_runs_tools_in_reverse_order_and_repeatedly() {
    let test_dir = TestDirectory::with_files(&[("old maze", examples::MAZE)]);
    let output = test_dir.run_gridgold(
        "maze",
        "5\r\nold maze\r\n4\r\n3\r\n3\r\n2\r\n7\r\n1\r\n3\r\n3\r\n5\r\nold maze\r\n4\r\nnew",
    );
    let screen = solve_input("maze", examples::MAZE);
    // Tool 4 writes the last generated maze, regardless of later calls to tools 1, 2 and 5.
    output.assert_exit_and_stdout_contains(
        0,
        &[&screen, "10 8\n", &test_dir.read_file("new"), "N = 10, M = 8, DELAY TIME = 7\n"],
    );
    assert!(output.stderr.contains("no maze to write"));
    assert_eq!(test_dir.list_names(), ["new", "old maze"]);
}

#[test]
fn menu_overwrites_file_only_after_confirmation() {
    let test_dir = TestDirectory::with_files(&[("kept", "original"), ("replaced", "original")]);
    test_dir
        .run_gridgold("maze --walls block", "3\n4\nkept\n\n4\nkept\nn\n4\nreplaced\nY\n4\nkept\n")
        .assert_exit_and_stdout_contains(0, &["██"]);
    assert_eq!(test_dir.read_file("kept"), "original");
    assert!(test_dir.read_file("replaced").starts_with("10 8\n██"));
}

#[test]
fn menu_reports_invalid_input_and_preserves_state() {
    let test_dir = TestDirectory::with_files(&[("broken", "3 3\n[[")]);
    let output = test_dir.run_gridgold(
        "maze",
        "1\n2\n21\nx\n4\n3\n3\n9\n2\n-1\n5\n5\nmissing\n5\nbroken\n4\nno/dir\n4\n\n",
    );
    assert_eq!(
        output.assert_exit_and_stdout_contains(2, &["4 3\n"]).stdout,
        test_dir.read_file("412-MAZE.IO")
    );
    for message in [
        "found '21', expected an integer from 3 to 20",
        "found '9', expected 1 to 5 or q",
        "found '-1'",
        "cannot read missing",
        "broken:2:3:",
        "cannot write no/dir",
    ] {
        assert!(output.stderr.contains(message), "{message}: {}", output.stderr);
    }
    test_dir
        .run_gridgold_with_reader("maze", std::io::repeat(b'1'))
        .assert_error_contains("64 KiB or more");
}

#[test]
fn menu_exits_with_code_2_after_write_error() {
    let test_dir = TestDirectory::with_files(&[]);
    test_dir.run_gridgold("maze", "9\n3\n4\nmaze\nq\n").assert_exit_and_stdout_contains(0, &[]);
    test_dir.run_gridgold("maze", "3\n4\nno/dir\nq\n").assert_exit_and_stdout_contains(2, &[]);
}
