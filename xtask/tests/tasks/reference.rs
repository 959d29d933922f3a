//! Tests that no task stores an output that the reference implementation doesn't confirm.

use gridgold::harness::puzzle::{Puzzle, SolveFn};
use gridgold::harness::puzzles::dungeon;
use gridgold::harness::reference::{MAX_CASE_KIB, ReferenceFn};
use insta::assert_snapshot;

use crate::TempRepository;

/// Converts the input to upper case, and rejects an input that starts with `!`.
const UPPER_CASE_SOLVER: SolveFn = |input| match input {
    [b'!', ..] => (dungeon::PUZZLE.solve)(b""),
    _ => Ok(String::from_utf8_lossy(input).to_uppercase().into()),
};
const IDENTITY_SOLVER: SolveFn = |input| Ok(String::from_utf8_lossy(input).into_owned().into());
const PANICKING_REFERENCE: ReferenceFn = |_| panic!("injected reference panic");

const CORRECT: &[Puzzle] = &[build_puzzle(UPPER_CASE_SOLVER, str::to_uppercase)];
const WRONG_SOLVER: &[Puzzle] = &[build_puzzle(IDENTITY_SOLVER, str::to_uppercase)];
const CHANGED_RULE: &[Puzzle] = &[build_puzzle(IDENTITY_SOLVER, str::to_owned)];
const FAULTY_REFERENCE: &[Puzzle] = &[build_puzzle(UPPER_CASE_SOLVER, PANICKING_REFERENCE)];

const fn build_puzzle(solve: SolveFn, reference: ReferenceFn) -> Puzzle {
    Puzzle { reference: Some(reference), ..Puzzle::new("text", solve) }
}

/// Creates a repository with the blessed cases `text/extra/a` and `text/invalid/b`.
fn create_repository() -> TempRepository {
    let repo = TempRepository::new();
    repo.write_file("cases/text/extra/a.in", "a\n");
    repo.write_file("cases/text/invalid/b.in", "!b\n");
    repo.run_with_puzzles(CORRECT, "bless").assert_exit_code(0);
    repo
}

#[test]
fn bless_rejects_output_that_reference_contradicts() {
    let repo = create_repository();
    let original_tree = repo.read_tree();
    assert_snapshot!(repo.run_with_puzzles(WRONG_SOLVER, "bless").assert_exit_code(1));
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn bless_writes_no_snapshot_of_contradicted_output() {
    let repo = create_repository();
    repo.write_file("cases/text/extra/a.out", "a\n");
    let original_tree = repo.read_tree();
    repo.run_with_puzzles(WRONG_SOLVER, "bless extra")
        .assert_exit_and_output_contains(1, "differs from the reference implementation's");
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn bless_stores_changed_output_that_reference_confirms() {
    let repo = create_repository();
    repo.run_with_puzzles(CHANGED_RULE, "move-case text/invalid/b text/extra/b")
        .assert_exit_code(0);
    repo.run_with_puzzles(CHANGED_RULE, "bless").assert_exit_code(0);
    assert_eq!(repo.read_file("cases/text/extra/a.out"), "a\n");
    assert_eq!(repo.read_file("cases/text/extra/b.out"), "!b\n");
}

#[test]
fn new_case_and_move_case_reject_output_that_reference_contradicts() {
    let repo = create_repository();
    repo.write_file("input", "c\n");
    repo.write_file("solver-output", "c\n");
    let original_tree = repo.read_tree();
    for arguments in [
        "new-case text/extra/c ROOT/input",
        "new-case text/extra/c ROOT/input --expected ROOT/solver-output",
        "move-case text/invalid/b text/extra/b",
    ] {
        repo.run_with_puzzles(WRONG_SOLVER, arguments)
            .assert_exit_and_output_contains(1, "differs from the reference implementation's");
        assert_eq!(repo.read_tree(), original_tree, "{arguments}");
    }

    repo.write_file("output", "C\n");
    repo.run_with_puzzles(WRONG_SOLVER, "new-case text/extra/c ROOT/input --expected ROOT/output")
        .assert_exit_and_output_contains(1, "open bug report");
    assert_eq!(repo.read_file("cases/text/extra/c.out"), "C\n");
}

#[test]
fn reference_runs_only_for_valid_case_with_changes() {
    let repo = create_repository();
    repo.run_with_puzzles(FAULTY_REFERENCE, "bless")
        .assert_exit_and_output_contains(0, "Nothing to do");
    repo.remove_file("cases/text/invalid/b.snap");
    repo.run_with_puzzles(FAULTY_REFERENCE, "bless").assert_exit_and_output_contains(0, "b.snap");

    repo.remove_file("cases/text/extra/a.snap");
    let original_tree = repo.read_tree();
    repo.run_with_puzzles(FAULTY_REFERENCE, "bless")
        .assert_exit_and_output_contains(1, "injected reference panic");
    assert_eq!(repo.read_tree(), original_tree);
}

#[test]
fn reference_receives_normalized_input() {
    const PUZZLES: &[Puzzle] =
        &[build_puzzle(|_| Ok("a\u{fffd}\n".to_owned().into()), str::to_owned)];
    let repo = TempRepository::new();
    repo.write_file("cases/text/beyond/a.in", b"\xef\xbb\xbfa\xdb\x1a\r\n");
    repo.run_with_puzzles(PUZZLES, "bless").assert_exit_code(0);
}

#[test]
fn oversized_case_is_rejected_without_running_reference() {
    let repo = create_repository();
    let max_input = format!("{}\n", "x".repeat((MAX_CASE_KIB << 10) - 1));
    repo.write_file("input", &max_input);
    repo.run_with_puzzles(CORRECT, "new-case text/extra/max ROOT/input").assert_exit_code(0);

    repo.write_file("input", format!("x{max_input}"));
    let original_tree = repo.read_tree();
    repo.run_with_puzzles(FAULTY_REFERENCE, "new-case text/extra/c ROOT/input")
        .assert_exit_and_output_contains(2, "too large");
    repo.run_new_case("dungeon/beyond/c", "200 200\n1009 1013 7\n")
        .assert_exit_and_output_contains(2, "too large");
    assert_eq!(repo.read_tree(), original_tree);

    repo.write_file("cases/text/extra/c.in", format!("x{max_input}"));
    repo.run_with_puzzles(FAULTY_REFERENCE, "bless")
        .assert_exit_and_output_contains(1, "too large");
}

#[test]
fn oversized_case_that_is_already_stored_remains_valid() {
    const NO_REFERENCE: &[Puzzle] = &[Puzzle::new("text", UPPER_CASE_SOLVER)];
    let repo = create_repository();
    repo.write_file("cases/text/extra/c.in", "x\n".repeat(MAX_CASE_KIB << 10));
    repo.run_with_puzzles(NO_REFERENCE, "bless").assert_exit_code(0);
    repo.run_with_puzzles(NO_REFERENCE, "list-published").assert_exit_code(0);
    repo.write_file("cases/text/extra/c.snap", "---\nsource: tests/cases.rs\n---\noutdated\n");

    repo.run_with_puzzles(CORRECT, "bless").assert_exit_and_output_contains(0, "c.snap");
    repo.run_with_puzzles(CORRECT, "check-limits").assert_exit_code(0);
    repo.run_with_puzzles(CHANGED_RULE, "bless").assert_exit_and_output_contains(1, "too large");
}

#[test]
fn move_to_other_puzzle_regenerates_output() {
    const PUZZLES: &[Puzzle] =
        &[Puzzle::new("text", UPPER_CASE_SOLVER), Puzzle::new("identity", IDENTITY_SOLVER)];
    let repo = create_repository();
    repo.run_with_puzzles(PUZZLES, "move-case text/extra/a identity/extra/a").assert_exit_code(0);
    assert_eq!(repo.read_file("cases/identity/extra/a.out"), "a\n");
    repo.run_with_puzzles(PUZZLES, "bless").assert_exit_and_output_contains(0, "Nothing to do");
}
