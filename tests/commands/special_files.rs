//! Unix-only tests of symlinks, permission modes, FIFOs and shell scripts.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::judge::{MAP_SUITE, create_suite, run_judge};
use crate::{CommandOutput, TestDirectory};

pub fn create_fifo(test_dir: &TestDirectory, name: &str) {
    assert!(test_dir.create_command("mkfifo").arg(name).status().unwrap().success());
}

#[test]
fn overwriting_file_preserves_symlink_and_mode() {
    let test_dir = TestDirectory::with_files(&[("target", "old")]);
    std::fs::set_permissions(test_dir.resolve_path("target"), PermissionsExt::from_mode(0o600))
        .unwrap();
    symlink("target", test_dir.resolve_path("link")).unwrap();
    test_dir.run_gridgold("maze new 3 3 -o link", "").assert_stdout_equals("");
    assert_eq!(test_dir.read_file("target"), "3 3\n[[  [[\n[[T [[\n[[[[[[\n");
    assert_eq!(
        test_dir.resolve_path("target").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn fifo_or_dangling_symlink_is_error_only_as_case_file() {
    let test_dir = create_suite();
    symlink("missing", test_dir.resolve_path("s/notes")).unwrap();
    create_fifo(&test_dir, "s/pipe");
    run_judge(&test_dir, "s", "").assert_exit_and_stdout_contains(1, &["0 of 1 passed"]);

    test_dir.write_file("s/1.out", "");
    create_fifo(&test_dir, "s/1.in");
    run_judge(&test_dir, "s", "").assert_error_contains("1.in: not a regular file");
    std::fs::remove_file(test_dir.resolve_path("s/1.in")).unwrap();
    symlink("missing", test_dir.resolve_path("s/1.in")).unwrap();
    run_judge(&test_dir, "s", "").assert_error_contains("cannot read s/1.in");
}

#[test]
fn save_does_not_follow_symlinks() {
    let test_dir = TestDirectory::with_files(&[
        ("s/deep/a.in", ""),
        ("s/deep/a.out", "x"),
        ("failed/x", ""),
        ("target/x", ""),
    ]);
    symlink("../target", test_dir.resolve_path("failed/deep")).unwrap();
    run_judge(&test_dir, "s --save failed", "")
        .assert_error_contains("requires failed/deep to be a directory");
}

#[test]
fn files_option_writes_input_to_script_directory() {
    let script = "#!/bin/sh\ncd \"$(dirname \"$(realpath \"$0\")\")\" && sh ../lib/solve.sh\n";
    let test_dir = TestDirectory::with_files(&[
        ("run.sh", script),
        ("../lib/solve.sh", "gridgold continents"),
    ]);
    std::fs::set_permissions(test_dir.resolve_path("run.sh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    test_dir.write_file("maps/example.in", crate::examples::build_unknown_map());
    test_dir.write_file("411-MAP.IN", "G");
    test_dir.write_file("411-MAP.OU", "original");
    test_dir.write_file("sub/x", "");
    symlink("../run.sh", test_dir.resolve_path("sub/link.sh")).unwrap();
    symlink("user", test_dir.resolve_path("../alias")).unwrap();
    let relative_paths = ["./run.sh", "sub/link.sh", "../user/run.sh"].map(Into::into);
    for path in relative_paths
        .into_iter()
        .chain([test_dir.resolve_path("run.sh"), test_dir.resolve_path("../alias/run.sh")])
    {
        let arguments = format!("judge {MAP_SUITE} --files -- '{}'", path.display());
        test_dir
            .run_gridgold(&arguments, "")
            .assert_exit_and_stdout_contains(0, &["100 of the 100 points"]);
    }
    assert_eq!(test_dir.read_file("411-MAP.OU"), "original");
}

#[test]
fn rerun_command_preserves_special_characters_in_arguments() {
    let test_dir = create_suite();
    let argument = "it's \x1b[1m\t$HOME\u{a0}é\r\n";
    let mut command = test_dir.create_gridgold_command("judge s --json -- fake-program set-buffer");
    let report = CommandOutput::wait_for_child(
        command.args([argument, "store", "argument-copy"]).spawn().unwrap(),
    )
    .assert_exit_and_parse_json(1);
    let rerun_command = report["cases"][0]["failure"]["rerun"].as_str().unwrap();
    assert!(
        !rerun_command.contains(|character: char| character.is_control() && character != '\n'),
        "{rerun_command}"
    );
    std::fs::remove_file(test_dir.resolve_path("argument-copy")).unwrap();
    CommandOutput::wait_for_child(
        test_dir.create_command("sh").args(["-c", rerun_command]).spawn().unwrap(),
    )
    .assert_exit_and_stdout_contains(1, &[]);
    assert_eq!(test_dir.read_file("argument-copy"), argument);
}

#[test]
fn save_does_not_overwrite_executable_with_saved_file_name() {
    let test_dir =
        TestDirectory::with_files(&[("a.in", ""), ("a.got", ""), ("a.out", "a program")]);
    std::fs::set_permissions(test_dir.resolve_path("a.out"), PermissionsExt::from_mode(0o755))
        .unwrap();
    test_dir
        .run_gridgold("stress dungeon --save a.in -- fake-program", "")
        .assert_error_contains("a.out");
    assert_eq!(test_dir.read_file("a.out"), "a program");
}

#[test]
fn input_write_failure_is_error_not_verdict() {
    let test_dir = TestDirectory::with_examples();
    let script = format!("trap '' XFSZ; ulimit -f 0; gridgold judge {MAP_SUITE} --files -- true");
    CommandOutput::wait_for_child(
        test_dir.create_command("sh").args(["-c", &script]).spawn().unwrap(),
    )
    .assert_error_contains("user/411-MAP.IN");
}

#[cfg(target_os = "linux")]
#[test]
fn full_disk_is_reported_as_write_error() {
    let full_device = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = TestDirectory::with_files(&[])
        .create_gridgold_command("maze new 3 3")
        .stdout(full_device)
        .output()
        .unwrap();
    CommandOutput::from_output(output).assert_error_contains("cannot write the output");
}

#[test]
fn symlink_cycle_in_suite_is_error() {
    let test_dir = create_suite();
    symlink(".", test_dir.resolve_path("s/cycle")).unwrap();
    run_judge(&test_dir, "s", "").assert_error_contains("s/cycle");
}
