use insta::assert_snapshot;

use crate::{DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository, WRONG_OUTPUT};

#[test]
fn bless_writes_outdated_and_missing_golden_files() {
    let repo = TempRepository::with_one_case();
    repo.run_new_case("dungeon/extra/current", "1 1\n1009 1013 7\n").assert_exit_code(0);
    repo.run_new_case("dungeon/extra/sub/dropped", "2 1\n1009 1013 7\n").assert_exit_code(0);
    repo.run_new_case("dungeon/invalid/reworded", "0").assert_exit_code(0);
    let original_tree = repo.read_tree();

    repo.write_file("cases/dungeon/extra/one.out", WRONG_OUTPUT);
    repo.write_file("cases/dungeon/extra/one.snap.new", "pending");
    repo.remove_file("cases/dungeon/extra/sub/dropped.out");
    repo.remove_file("cases/dungeon/extra/sub/dropped.snap");
    repo.write_file("cases/dungeon/invalid/reworded.snap", "---\nsource: x\n---\nold\n");
    assert_snapshot!(repo.run_xtask("bless").assert_exit_code(0));
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn bless_ignores_snapshot_header_and_line_break_differences() {
    let repo = TempRepository::with_one_case();
    let snapshot_path = "cases/dungeon/extra/one.snap";
    let snapshot =
        repo.read_file(snapshot_path).replacen("source:", "assertion_line: 7\nsource:", 1);
    repo.write_file(snapshot_path, snapshot.replace('\n', "\r\n"));
    let original_tree = repo.read_tree();
    repo.run_xtask("bless").assert_exit_and_output_contains(0, "Nothing to do");
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn filter_selects_cases_by_path_substring() {
    let repo = TempRepository::with_one_case();
    repo.write_file("cases/dungeon/extra/one.out", WRONG_OUTPUT);
    repo.write_file("cases/dungeon/extra/two.in", "1 1\n1009 1013 7\n");
    repo.run_xtask("bless two")
        .assert_exit_and_output_contains(0, "wrote cases/dungeon/extra/two.out");
    assert_eq!(repo.read_file("cases/dungeon/extra/one.out"), WRONG_OUTPUT);
    repo.write_file("cases/dungeon/extra/one-more.in", "0");
    for filter in ["cases/dungeon/extra/one.in", "./cases/dungeon/extra/one.out", "one.snap.new"] {
        repo.write_file("cases/dungeon/extra/one.out", WRONG_OUTPUT);
        repo.run_xtask(&format!("bless {filter}")).assert_exit_code(0);
        assert_eq!(repo.read_file("cases/dungeon/extra/one.out"), EXPECTED_OUTPUT);
    }
    repo.run_xtask("bless three").assert_exit_and_output_contains(2, "found no case with 'three'");
}

#[test]
fn official_output_mismatch_aborts_bless_regardless_of_filter() {
    let repo = TempRepository::with_one_case();
    repo.write_file("cases/dungeon/extra/one.out", WRONG_OUTPUT);
    repo.write_file("cases/dungeon/official/a.in", DUNGEON_INPUT);
    repo.write_file("cases/dungeon/official/a.out", WRONG_OUTPUT);
    repo.write_file("cases/dungeon/official/a.snap", "old");
    let original_tree = repo.read_tree();
    let report = repo.run_xtask("bless").assert_exit_code(1);
    assert_snapshot!(report);
    assert_eq!(repo.run_xtask("bless extra").assert_exit_code(1), report);
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn case_error_aborts_bless_without_writing() {
    for (case_name, input, expected_output, expected_message) in [
        ("official/a", DUNGEON_INPUT, None, "Save the published output"),
        ("invalid/a", DUNGEON_INPUT, None, "is accepted, but must be rejected"),
        ("beyond/a", "0", Some(EXPECTED_OUTPUT), "is rejected, but must be accepted"),
        ("beyond/a", "0", None, "is rejected, but must be accepted"),
        ("extra/a", DUNGEON_INPUT, Some(WRONG_OUTPUT), "an open bug report"),
    ] {
        let repo = TempRepository::new();
        repo.write_file("cases/dungeon/extra/dropped.in", DUNGEON_INPUT);
        repo.write_file(&format!("cases/dungeon/{case_name}.in"), input);
        if let Some(expected_output) = expected_output {
            repo.write_file(&format!("cases/dungeon/{case_name}.out"), expected_output);
        }
        let original_tree = repo.read_tree();
        repo.run_xtask("bless").assert_exit_and_output_contains(1, expected_message);
        assert_eq!(repo.read_tree(), original_tree);
    }
}

#[test]
fn bless_lists_open_bug_reports_and_suggests_filter() {
    let repo = TempRepository::new();
    repo.write_file("cases/dungeon/extra/new.in", DUNGEON_INPUT);
    for case_number in 1..=5 {
        repo.write_file(&format!("cases/dungeon/extra/bug-{case_number}.in"), DUNGEON_INPUT);
        repo.write_file(&format!("cases/dungeon/extra/bug-{case_number}.out"), WRONG_OUTPUT);
    }
    let report = repo.run_xtask("bless").assert_exit_code(1);
    assert_eq!(report.matches("(- expected, + actual)").count(), 3);
    assert_snapshot!(report.rsplit_once("\n\n").unwrap().1);
    repo.run_xtask("bless new")
        .assert_exit_and_output_contains(0, "wrote cases/dungeon/extra/new.out");
}

#[cfg(unix)]
#[test]
fn bless_rejects_symlinked_golden_files() {
    for extension in ["out", "snap"] {
        let repo = TempRepository::with_one_case();
        let link_path = format!("cases/dungeon/extra/one.{extension}");
        repo.write_file("link-target", "original");
        repo.remove_file(&link_path);
        std::os::unix::fs::symlink(repo.resolve_path("link-target"), repo.resolve_path(&link_path))
            .unwrap();
        repo.run_xtask("bless").assert_exit_and_output_contains(2, "is a symlink");
        assert_eq!(repo.read_file("link-target"), "original");
    }
}

#[test]
fn bless_normalizes_and_validates_new_input_like_new_case() {
    let bless_repo = TempRepository::new();
    let new_case_repo = TempRepository::new();
    for (case_name, input) in [("extra/a", "3 2\r\n1723 1579 100000"), ("beyond/a", "1 1 2 3 1")] {
        bless_repo.write_file(&format!("cases/dungeon/{case_name}.in"), input);
        new_case_repo.run_new_case(&format!("dungeon/{case_name}"), input).assert_exit_code(0);
    }
    bless_repo.run_xtask("bless").assert_exit_code(0);
    assert!(bless_repo.read_tree().into_values().eq(new_case_repo.read_tree().into_values()));

    bless_repo.write_file("cases/dungeon/extra/b.in", "1 1 2 3 1");
    bless_repo.run_xtask("bless").assert_exit_and_output_contains(1, "belongs in dungeon/beyond");
}

#[test]
fn bless_preserves_input_of_official_or_snapshotted_case() {
    let repo = TempRepository::with_one_case();
    let crlf_input = DUNGEON_INPUT.replace('\n', "\r\n");
    let input_paths = ["cases/dungeon/extra/one.in", "cases/dungeon/official/a.in"];
    for path in input_paths {
        repo.write_file(path, &crlf_input);
    }
    repo.write_file("cases/dungeon/official/a.out", EXPECTED_OUTPUT);
    repo.run_xtask("bless").assert_exit_code(0);
    assert_eq!(input_paths.map(|path| repo.read_file(path)), [&*crlf_input; 2]);
}

#[test]
fn unreadable_file_is_reported_as_read_error() {
    let repo = TempRepository::with_one_case();
    repo.write_file("cases/published.tsv", b"\xff");
    repo.run_xtask("list-published")
        .assert_exit_and_output_contains(2, "cannot read cases/published.tsv");
    repo.write_file("cases/dungeon/extra/one.md/file", "");
    repo.run_xtask("bless")
        .assert_exit_and_output_contains(2, "cannot read cases/dungeon/extra/one.md");
}

#[test]
fn error_report_includes_case_note() {
    let repo = TempRepository::new();
    repo.write_file("cases/dungeon/invalid/a.in", DUNGEON_INPUT);
    repo.write_file("cases/dungeon/invalid/a.md", "Example note.");
    repo.run_xtask("bless").assert_exit_and_output_contains(1, "Example note.");

    repo.write_file("cases/dungeon/large/b.in", DUNGEON_INPUT);
    repo.write_file("cases/dungeon/large/b.md", "Example note.");
    repo.run_xtask("bless large").assert_exit_and_output_contains(1, "belongs in dungeon/extra");
}

#[cfg(unix)]
#[test]
fn sigterm_leaves_no_temporary_file() {
    let repo = TempRepository::new();
    for seed in 1..=500 {
        repo.write_file(
            &format!("cases/dungeon/extra/{seed}.in"),
            format!("1 1\n1009 1013 {seed}\n"),
        );
    }
    let mut child =
        repo.build_command("bless").stdout(std::process::Stdio::null()).spawn().unwrap();
    let first_output_path = repo.resolve_path("cases/dungeon/extra/1.out");
    while !first_output_path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    assert!(first_output_path.exists(), "bless exited without writing {first_output_path:?}");
    // `kill` is a shell builtin, and a minimal system has no executable of that name.
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", child.id())])
        .status()
        .unwrap();
    child.wait().unwrap();
    for (path, contents) in repo.read_tree() {
        assert!(
            contents.is_none() || path.extension().is_some(),
            "temporary file {path:?} was not removed"
        );
    }
}
