use crate::{CommandOutput, DUNGEON_INPUT, EXPECTED_OUTPUT, TempRepository};

#[test]
fn remove_case_removes_every_file_of_exactly_one_case() {
    let repo = TempRepository::new();
    repo.run_new_case("dungeon/extra/one-more", "1 1\n1009 1013 7\n").assert_exit_code(0);
    let original_tree = repo.read_tree();
    for suffix in ["", ".", ".in", ".out", ".snap", ".snap.new", ".md"] {
        repo.run_new_case(&format!("cases/dungeon/extra/one{suffix}"), DUNGEON_INPUT)
            .assert_exit_code(0);
        repo.write_file("cases/dungeon/extra/one.md", "Example note.");
        repo.write_file("cases/dungeon/extra/one.snap.new", "pending");
        repo.run_xtask(&format!("remove-case ./cases/dungeon/extra/one{suffix}"))
            .assert_exit_code(0);
        assert_eq!(repo.read_tree(), original_tree, "{suffix}");
    }
}

#[test]
fn case_path_may_be_absolute_or_relative_to_the_working_directory() {
    let repo = TempRepository::with_one_case();
    // The second case keeps the working directory from being removed.
    repo.run_new_case("dungeon/extra/two", "1 1\n1009 1013 7\n").assert_exit_code(0);
    let absolute_path = repo.resolve_path("cases/dungeon/extra/one.out");
    for (working_directory, path) in [
        ("", absolute_path.to_str().unwrap()),
        ("cases/dungeon/extra", "one.in"),
        ("cases/dungeon/extra", "dungeon/extra/one"),
        ("cases/dungeon", "extra/one.snap"),
        ("target", "../cases/dungeon/extra/one."),
    ] {
        for task in ["bless", "remove-case"] {
            let mut command = repo.build_command(task);
            command.arg(path).current_dir(repo.resolve_path(working_directory));
            CommandOutput::from_command(&mut command).assert_exit_code(0);
        }
        // This fails unless the case was removed.
        repo.run_new_case("dungeon/extra/one", DUNGEON_INPUT).assert_exit_code(0);
    }
}

#[test]
fn removing_published_case_requires_force() {
    let repo = TempRepository::with_valid_tree();
    let original_tree = repo.read_tree();
    repo.write_file("output", EXPECTED_OUTPUT);
    repo.run_xtask("move-case dungeon/extra/one dungeon/official/a --expected output")
        .assert_exit_code(0);
    repo.run_xtask("remove-case dungeon/official/a")
        .assert_exit_and_output_contains(2, "pass --force");
    repo.run_xtask("remove-case dungeon//official/a --force").assert_exit_code(0);
    repo.run_new_case("dungeon/extra/one", DUNGEON_INPUT).assert_exit_code(0);
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn remove_case_rejects_name_that_matches_no_case() {
    let repo = TempRepository::with_valid_tree();
    let original_tree = repo.read_tree();
    for name in ["one", "dungeon/extra/", "dungeon/extra/on", "dungeon/extra/../official/sample"] {
        repo.run_xtask(&format!("remove-case {name} --force")).assert_exit_code(2);
    }
    assert_eq!(repo.read_tree(), original_tree);
}
