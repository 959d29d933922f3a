//! Tests of the `dungeon`, `continents` and `maze` commands.

use std::io::{self, Read};

use gridgold::continents::Map;
use gridgold::maze;

use crate::{TestDirectory, examples, solve_input};

#[test]
fn dungeon_prints_drawing_or_coordinates() {
    let input = examples::DUNGEON;
    let drawing = solve_input("dungeon", input);
    let test_dir = TestDirectory::with_files(&[("a b.txt", input)]);
    assert_eq!(test_dir.run_gridgold("dungeon", input).assert_stdout_equals(&drawing).stderr, "");
    test_dir.run_gridgold("dungeon 'a b.txt' --coords", "").assert_stdout_equals("T 1 0\nX 2 1\n");
    test_dir.run_gridgold("dungeon --coords -", "1 3 2 3 1").assert_stdout_equals("T 0 2\nX 0 2\n");
    assert!(
        test_dir
            .run_gridgold("dungeon", "2 4 1181 1367 71528")
            .assert_exit_and_stdout_contains(0, &["T"])
            .stderr
            .contains("tie")
    );
}

#[test]
fn continents_writes_published_output_file() {
    let map = examples::build_unknown_map();
    let screens = solve_input("continents", &map);
    let test_dir = TestDirectory::with_files(&[("411-MAP.IN", &map)]);
    test_dir.run_gridgold("continents 411-MAP.IN", "").assert_stdout_equals(&screens);
    assert_eq!(test_dir.list_names(), ["411-MAP.IN"]);
    test_dir.run_gridgold("continents", "").assert_stdout_equals(&screens);
    // The second run overwrites `411-MAP.OU`.
    test_dir.run_gridgold("continents", "").assert_stdout_equals(&screens);
    test_dir.run_gridgold("continents - -o copy", &map).assert_stdout_equals(&screens);
    assert_eq!(test_dir.list_names(), ["411-MAP.IN", "411-MAP.OU", "copy"]);
    for name in ["411-MAP.OU", "copy"] {
        assert_eq!(test_dir.read_file(name), examples::EXPLORED);
    }
}

#[test]
fn maze_solve_and_check_support_each_wall_encoding() {
    let screen = solve_input("maze", examples::MAZE);
    let test_dir = TestDirectory::with_files(&[("412-MAZE.IO", examples::MAZE)]);
    test_dir.run_gridgold("maze solve", "").assert_stdout_equals(&screen);
    test_dir
        .run_gridgold("maze solve --walls block", "")
        .assert_stdout_equals(&screen.replace('[', "█"));
    let cp437_screen = test_dir.run_gridgold("maze --walls cp437 solve", "").stdout_bytes;
    assert!(cp437_screen.iter().copied().eq(screen.bytes().map(|byte| if byte == b'[' {
        219
    } else {
        byte
    })));
    test_dir
        .run_gridgold_with_reader("maze solve -", io::Cursor::new(cp437_screen))
        .assert_stdout_equals(&screen);
    for (maze_text, exit_code) in [(examples::MAZE, 0), (&examples::MAZE.replace('T', " "), 1)] {
        test_dir.write_file("412-MAZE.IO", maze_text);
        let report = maze::check(maze_text.as_bytes()).unwrap().to_string();
        assert_eq!(
            test_dir
                .run_gridgold("maze check", "")
                .assert_exit_and_stdout_contains(exit_code, &[])
                .stdout,
            report
        );
    }
    test_dir.run_gridgold("maze check -", "3 x").assert_error_contains("<stdin>:1:3:");
}

#[test]
fn maze_new_prints_seed_that_reproduces_maze() {
    let test_dir = TestDirectory::with_files(&[]);
    let first_output = test_dir.run_gridgold("maze new 12 9 --delay 60000", "");
    let seed = first_output.stderr.trim().strip_prefix("seed ").unwrap();
    assert_eq!(
        test_dir
            .run_gridgold(&format!("maze new 12 9 --seed {seed} -o m"), "")
            .assert_stdout_equals("")
            .stderr,
        ""
    );
    assert_eq!(test_dir.read_file("m"), first_output.stdout);
    assert_ne!(test_dir.run_gridgold("maze new 3 3", "").stderr, first_output.stderr);
    let report = maze::check(&first_output.stdout_bytes).unwrap();
    assert_eq!((report.open, report.faults), (52, Vec::new()));
    test_dir
        .run_gridgold("maze new 21 9", "")
        .assert_error_contains("found 21 x 9, expected N and M from 3 to 20");
}

#[test]
fn invalid_input_is_rejected_without_modifying_files() {
    let test_dir = TestDirectory::with_files(&[
        ("411-MAP.IN", "WW\nWX\n"),
        ("411-MAP.OU", "old"),
        ("valid", "G"),
    ]);
    let parse_error = test_dir.read_file("411-MAP.IN").parse::<Map>().unwrap_err();
    test_dir
        .run_gridgold("continents --svg p", "")
        .assert_error_contains(&format!("411-MAP.IN:{parse_error}"));
    test_dir
        .run_gridgold("continents valid --svg p -o no/dir", "")
        .assert_error_contains("cannot write no/dir");
    test_dir
        .run_gridgold("continents valid -o newdir/", "")
        .assert_error_contains("the path names a directory");
    test_dir
        .run_gridgold("continents valid --svg p -o ./p", "")
        .assert_error_contains("two outputs");
    test_dir
        .run_gridgold("dungeon --svg p", "1000 1000 2 3 1")
        .assert_error_contains("--svg supports at most 4000000");
    test_dir.run_gridgold("maze solve", "").assert_error_contains("cannot read 412-MAZE.IO");
    test_dir.run_gridgold("dungeon '\x1b[2J'", "").assert_error_contains(r"cannot read \u{1b}[2J");
    assert_eq!(test_dir.list_names(), ["411-MAP.IN", "411-MAP.OU", "valid"]);
    assert_eq!(test_dir.read_file("411-MAP.OU"), "old");
}

#[test]
fn output_path_equal_to_input_is_rejected() {
    let test_dir = TestDirectory::with_files(&[("411-MAP.IN", "G")]);
    std::fs::hard_link(test_dir.resolve_path("411-MAP.IN"), test_dir.resolve_path("411-MAP.OU"))
        .unwrap();
    for options in ["", "411-MAP.IN -o ./411-MAP.IN", "411-MAP.IN --svg 411-MAP.IN"] {
        test_dir
            .run_gridgold(&format!("continents {options}"), "")
            .assert_error_contains("would overwrite the input");
    }
    let map_file = std::fs::File::open(test_dir.resolve_path("411-MAP.IN")).unwrap();
    let output = test_dir
        .create_gridgold_command("continents - -o 411-MAP.IN")
        .stdin(map_file)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(test_dir.read_file("411-MAP.IN"), "G");
}

#[test]
fn output_path_equal_to_redirected_stdout_is_rejected() {
    let test_dir = TestDirectory::with_files(&[("log", "original")]);
    let log_file =
        std::fs::File::options().append(true).open(test_dir.resolve_path("log")).unwrap();
    let status = test_dir
        .create_gridgold_command("maze new 3 3 -o log")
        .stdout(log_file)
        .output()
        .unwrap()
        .status;
    assert_eq!((status.code(), test_dir.read_file("log")), (Some(2), "original".into()));
}

#[test]
fn input_above_size_limit_is_rejected() {
    let test_dir = TestDirectory::with_files(&[]);
    test_dir
        .run_gridgold_with_reader("continents -", io::repeat(b'W'))
        .assert_error_contains("more than 128 MiB");
    std::fs::File::create(test_dir.resolve_path("huge")).unwrap().set_len((128 << 20) + 1).unwrap();
    test_dir.run_gridgold("maze check huge", "").assert_error_contains("more than 128 MiB");
    test_dir.run_gridgold("maze solve -", "67108864 2\n").assert_error_contains("<stdin>:1:10:");
    test_dir
        .run_gridgold("dungeon --coords", "20000 20000 65521 65519 7")
        .assert_exit_and_stdout_contains(0, &["T ", "X "]);
    test_dir
        .run_gridgold("dungeon", "20001 20000 65521 65519 7")
        .assert_error_contains("<stdin>:1:1:");
}

#[test]
fn closed_stdout_pipe_exits_without_error() {
    let test_dir = TestDirectory::with_files(&[("big", "20000 20000 1619 1699 7")]);
    let mut child = test_dir.create_gridgold_command("dungeon big").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn each_command_help_contains_example() {
    let test_dir = TestDirectory::with_files(&[]);
    for command in [
        "",
        "dungeon",
        "continents",
        "maze",
        "maze new",
        "maze solve",
        "maze check",
        "judge",
        "stress",
    ] {
        test_dir
            .run_gridgold(&format!("{command} --help"), "")
            .assert_exit_and_stdout_contains(0, &["Usage", "Example", "gridgold"]);
    }
    test_dir.run_gridgold("--help", "").assert_exit_and_stdout_contains(
        0,
        &["Arglanir", "https://creativecommons.org/licenses/by-sa/2.0/"],
    );
    test_dir.run_gridgold("completions bash", "").assert_exit_and_stdout_contains(0, &["--coords"]);
}

#[test]
fn svg_images_in_docs_match_current_output() {
    for (puzzle, command, input) in [
        ("dungeon", "dungeon", "13 14 2273 1447 92809"),
        ("continents", "continents -", &examples::build_unknown_map()),
        ("maze", "maze new 20 20 --seed 1", ""),
    ] {
        let test_dir = TestDirectory::with_files(&[]);
        let stdout_without_svg = test_dir.run_gridgold(command, input).stdout;
        test_dir
            .run_gridgold(&format!("{command} --svg image"), input)
            .assert_stdout_equals(&stdout_without_svg);
        let expected_svg = std::fs::read_to_string(format!("docs/{puzzle}.svg")).unwrap();
        assert_eq!(test_dir.read_file("image"), expected_svg);
    }
}
