use insta::assert_snapshot;

use crate::{DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository};

#[test]
fn new_case_records_title_and_checksums_in_manifest() {
    let repo = TempRepository::new();
    repo.write_file("output", EXPECTED_OUTPUT);
    repo.run_new_case("dungeon/official/b --expected output --title Small", DUNGEON_INPUT)
        .assert_exit_code(0);
    // Change the stored input, so that the second case is no duplicate.
    repo.write_file("cases/dungeon/official/b.in", "");
    repo.run_new_case("dungeon/official/a --expected output", DUNGEON_INPUT).assert_exit_code(0);
    // The `sha256sum` digests of `DUNGEON_INPUT` and `EXPECTED_OUTPUT`.
    let checksums = "d95bab1280a1d5f316f6a78a34f9431eb78068a7838c570c600c158eef870232\t\
        aa63ff47ff14a21f51a6f7f76d8256180c49d7822744b132e0f41c2fde73f12f";
    assert_eq!(
        repo.read_file("cases/published.tsv"),
        format!(
            "case\ttitle\tsha256 of .in\tsha256 of .out\n\
             dungeon/official/a\ta\t{checksums}\n\
             dungeon/official/b\tSmall\t{checksums}\n"
        )
    );
}

#[test]
fn audit_reports_modified_missing_and_unlisted_cases() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/dungeon/official/sample.in", "1 1\n1009 1013 7\n");
    repo.write_file("cases/dungeon/official/sample.out", EXPECTED_OUTPUT);
    for extension in ["in", "out", "snap"] {
        let [old_path, new_path] =
            ["sample", "invented"].map(|name| format!("cases/maze/official/{name}.{extension}"));
        std::fs::rename(repo.resolve_path(&old_path), repo.resolve_path(&new_path)).unwrap();
    }
    assert_snapshot!(repo.collect_audit_errors());
}

#[test]
fn tasks_do_not_overwrite_manifest_entry() {
    let repo = TempRepository::with_valid_tree();
    for extension in ["in", "out", "snap"] {
        repo.remove_file(&format!("cases/dungeon/official/sample.{extension}"));
    }
    repo.write_file("output", EXPECTED_OUTPUT);
    let original_tree = repo.read_tree();
    repo.run_new_case("dungeon/official/sample --expected output", DUNGEON_INPUT)
        .assert_exit_and_output_contains(2, "is already in");
    repo.run_xtask("list-published").assert_exit_and_output_contains(2, "already exists");
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn missing_manifest_error_suggests_list_published() {
    let repo = TempRepository::with_valid_tree();
    repo.remove_file("cases/published.tsv");
    repo.write_file("output", EXPECTED_OUTPUT);
    repo.run_new_case("dungeon/official/a --expected output", DUNGEON_INPUT)
        .assert_exit_and_output_contains(2, "list-published");
    assert_snapshot!(repo.collect_audit_errors());
    repo.run_xtask("list-published").assert_exit_code(0);
    repo.run_xtask("check-limits").assert_exit_code(0);
}

#[test]
fn audit_reports_malformed_manifest() {
    let repo = TempRepository::with_valid_tree();
    repo.write_file("cases/published.tsv", "a\tb\tc\td\na b c d\n");
    assert_snapshot!(repo.collect_audit_errors());
    repo.write_file("cases/published.tsv", "a\tb\tc\td\na\tb\tc\td\n");
    assert_snapshot!(repo.collect_audit_errors());
}

#[test]
fn concurrent_runs_preserve_every_manifest_entry() {
    const RUN_COUNT: usize = 8;
    let repo = TempRepository::new();
    repo.write_file("output", "#.#\n#T#\n#.#\n");
    std::thread::scope(|scope| {
        for seed in 1..=RUN_COUNT {
            repo.write_file(&format!("input-{seed}"), format!("1 1\n1009 1013 {seed}\n"));
            let arguments =
                format!("new-case dungeon/official/{seed} input-{seed} --expected output");
            let repo = &repo;
            scope.spawn(move || repo.run_xtask(&arguments).assert_exit_code(0));
        }
    });
    assert_eq!(repo.read_file("cases/published.tsv").lines().count(), 1 + RUN_COUNT);
}
