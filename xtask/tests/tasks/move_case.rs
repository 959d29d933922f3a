use crate::{DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository, WRONG_OUTPUT};

#[test]
fn move_case_renames_every_file_of_exactly_one_case() {
    let repo = TempRepository::with_one_case();
    repo.run_new_case("dungeon/extra/one-more", "1 1\n1009 1013 7\n").assert_exit_code(0);
    repo.write_file("cases/dungeon/extra/one.md", "Example note.");
    repo.write_file("cases/dungeon/extra/one.snap.new", "pending");
    // A rename must not bless an output.
    repo.write_file("cases/dungeon/extra/one.out", WRONG_OUTPUT);
    let original_tree = repo.read_tree();

    let report = repo
        .run_xtask("move-case ./cases/dungeon/extra/one.snap cases/dungeon/extra/sub/")
        .assert_exit_code(0);
    assert_eq!(report.matches(" to cases/dungeon/extra/sub/one.").count(), 5, "{report}");
    assert_eq!(report.lines().count(), 5, "{report}");
    repo.run_xtask("move-case dungeon/extra/sub/one dungeon/extra").assert_exit_code(0);
    repo.run_xtask("move-case dungeon/extra/one dungeon/extra/ONE").assert_exit_code(0);
    repo.run_xtask("move-case dungeon/extra/ONE dungeon/extra/one").assert_exit_code(0);
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn move_from_or_to_invalid_creates_or_deletes_output_file() {
    let repo = TempRepository::new();
    repo.run_new_case("dungeon/invalid/a --refused", DUNGEON_INPUT).assert_exit_code(1);
    repo.write_file("cases/dungeon/invalid/a.md", "Example note.");
    repo.run_xtask("move-case dungeon/invalid/a dungeon/extra/a").assert_exit_code(0);
    assert_eq!(repo.read_file("cases/dungeon/extra/a.out"), EXPECTED_OUTPUT);

    repo.write_file("cases/dungeon/extra/a.in", "0\n");
    repo.write_file("cases/dungeon/extra/a.snap.new", "pending");
    repo.run_xtask("move-case dungeon/extra/a dungeon/invalid/a").assert_exit_code(0);
    assert_eq!(repo.list_file_names(), ["a.in", "a.md", "a.snap"]);
    repo.run_xtask("bless").assert_exit_and_output_contains(0, "Nothing to do");
}

#[test]
fn rename_preserves_open_bug_report() {
    let repo = TempRepository::new();
    repo.write_file("output", WRONG_OUTPUT);
    repo.run_new_case("dungeon/beyond/a --expected output", "0").assert_exit_code(1);
    repo.run_new_case("dungeon/invalid/b --refused", DUNGEON_INPUT).assert_exit_code(1);
    repo.run_xtask("move-case dungeon/beyond/a dungeon/beyond/c").assert_exit_code(0);
    repo.run_xtask("move-case dungeon/invalid/b dungeon/invalid/d").assert_exit_code(0);
    assert_eq!(repo.list_file_names(), ["c.in", "c.out", "d.in"]);
}

#[test]
fn move_case_updates_manifest() {
    let repo = TempRepository::with_valid_tree();
    let original_tree = repo.read_tree();
    repo.write_file("output", EXPECTED_OUTPUT);
    repo.run_xtask("move-case dungeon/extra/one dungeon/official/a --expected output --title T")
        .assert_exit_code(0);
    repo.run_xtask("move-case dungeon/official/a dungeon/official/b").assert_exit_code(0);
    assert!(repo.read_file("cases/published.tsv").contains("\ndungeon/official/b\tT\t"));
    repo.run_xtask("check-limits").assert_exit_code(0);
    repo.run_xtask("move-case dungeon/official/b dungeon/extra/one --force").assert_exit_code(0);
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn rename_preserves_checksums_of_official_case() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/dungeon/official/sample.out", WRONG_OUTPUT);
    repo.run_xtask("move-case dungeon/official/sample dungeon/official/a").assert_exit_code(0);
    assert!(repo.collect_audit_errors().contains("a.out: checksum mismatch"));
}

#[test]
fn rejected_move_changes_no_file() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("output", WRONG_OUTPUT);
    repo.write_file("cases/dungeon/extra/orphan.md", "Example note.");
    let original_tree = repo.read_tree();
    for (arguments, exit_code, expected_message) in [
        ("dungeon/extra/on dungeon/extra/a", 2, "found no case"),
        ("dungeon/extra/one two", 2, "found 'two', expected PUZZLE/CATEGORY/NAME"),
        ("dungeon/extra/ONE dungeon/extra/a", 2, "found no case"),
        ("dungeon/extra/one dungeon/extra/one.in", 2, "FROM and TO"),
        ("dungeon/extra/one dungeon/extra/SAMPLE", 2, "already exists"),
        ("dungeon/extra/one dungeon/extra/orphan", 2, "already exists"),
        ("dungeon/extra/one dungeon/extra/../../../a", 2, "inside cases"),
        ("dungeon/extra/one dungeon/large/a", 2, "belongs in dungeon/extra"),
        ("dungeon/extra/one dungeon/invalid/a", 2, "belongs in dungeon/extra"),
        ("dungeon/invalid/empty dungeon/extra/a", 2, "belongs in dungeon/invalid"),
        ("dungeon/invalid/empty maze/invalid/a", 2, "has the same input"),
        ("dungeon/official/sample dungeon/extra/a", 2, "pass --force"),
        ("dungeon/extra/one dungeon/official/a", 2, "pass --expected"),
        ("dungeon/extra/one dungeon/extra/a --expected output", 2, "omit --expected"),
        ("dungeon/extra/one dungeon/official/a --expected output", 1, "Nothing was written"),
    ] {
        repo.run_xtask(&format!("move-case {arguments}"))
            .assert_exit_and_output_contains(exit_code, expected_message);
        assert_eq!(repo.read_tree(), original_tree, "{arguments}");
    }
}

#[test]
fn write_error_reverts_earlier_changes() {
    let repo = TempRepository::with_one_case();
    repo.run_new_case("dungeon/invalid/b --refused", "1 1\n1009 1013 7\n").assert_exit_code(1);
    // A file can't replace the directory `blocked.snap`.
    repo.write_file("cases/dungeon/extra/blocked.snap/file", "");
    let original_tree = repo.read_tree();
    for source in ["dungeon/extra/one", "dungeon/invalid/b"] {
        repo.run_xtask(&format!("move-case {source} dungeon/extra/blocked"))
            .assert_exit_and_output_contains(2, "no file was changed");
        assert_eq!(repo.read_tree(), original_tree, "{source}");
    }
}
