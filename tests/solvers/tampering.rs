//! Runs the case runner on temporary case trees, to verify that modified snapshots and `.out` files
//! can't make a wrong output pass.

#[path = "../cases.rs"]
#[allow(dead_code, reason = "its `main` runs the repository's cases and is unused here")]
mod runner;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use gridgold::harness::puzzle::{Puzzle, SolveFn};
use gridgold::harness::puzzles::PUZZLES;
use gridgold::harness::solver_run::SolverRun;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::{self, CaseCategory};
use insta::{Comparator, DefaultComparator, Snapshot};

const INPUT: &str = "3 2\n1723 1579 100000\n";
const EXPECTED_OUTPUT: &str = "#.#####\n#.#.#T#\n#.#.#.#\n#....X#\n#####.#\n";

/// Replaces insta's snapshot comparison, so that the result is independent of `INSTA_UPDATE`.
#[derive(Clone, Copy)]
enum StubComparator {
    AcceptAll,
    RejectAll,
    Delegate,
}

impl Comparator for StubComparator {
    fn matches(&self, expected: &Snapshot, actual: &Snapshot) -> bool {
        let is_accepted = match self {
            Self::AcceptAll => true,
            Self::RejectAll => false,
            Self::Delegate => DefaultComparator.matches(expected, actual),
        };
        // Panic here: on `false`, insta would report a pending snapshot before it panics.
        assert!(is_accepted, "the stub comparator rejected the snapshot");
        true
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(*self)
    }
}

/// A temporary case tree that contains one dungeon case with an outdated snapshot.
struct TempCaseTree {
    root: tempfile::TempDir,
    input_path: PathBuf,
}

impl TempCaseTree {
    fn new(category: &str, input: &str, expected: Option<&str>) -> Self {
        let tree = Self {
            root: tempfile::tempdir().unwrap(),
            input_path: Path::new("dungeon").join(category).join("a.in"),
        };
        fs::create_dir_all(tree.build_path("in").parent().unwrap()).unwrap();
        fs::write(tree.build_path("in"), input).unwrap();
        tree.write_snapshot("old");
        if let Some(expected) = expected {
            fs::write(tree.build_path("out"), expected).unwrap();
        }
        tree
    }

    fn build_path(&self, extension: &str) -> PathBuf {
        self.root.path().join(&self.input_path).with_extension(extension)
    }

    fn write_snapshot(&self, body: &str) {
        fs::write(self.build_path("snap"), format!("---\nsource: a test\n---\n{body}")).unwrap();
    }

    fn read_file(&self, extension: &str) -> Option<String> {
        fs::read_to_string(self.build_path(extension)).ok()
    }

    fn read_case(&self) -> StoredCase {
        StoredCase::read(self.root.path(), &self.input_path, PUZZLES).unwrap()
    }

    /// Runs the case with `comparator`, and asserts that the `.out` file is unchanged.
    fn run_case(&self, comparator: impl Comparator) -> Result<()> {
        let original_output = self.read_file("out");
        let mut settings = insta::Settings::new();
        settings.set_comparator(Box::new(comparator));
        let result =
            settings.bind(|| runner::check_stored_case(self.root.path(), &self.input_path));
        assert_eq!(self.read_file("out"), original_output);
        result
    }

    fn run_failing_case(&self) -> String {
        self.run_case(StubComparator::AcceptAll).unwrap_err().to_string()
    }
}

#[test]
fn correct_output_passes_with_accepted_snapshot() {
    TempCaseTree::new("extra", INPUT, Some(EXPECTED_OUTPUT))
        .run_case(StubComparator::AcceptAll)
        .unwrap();
    TempCaseTree::new("invalid", "0", None).run_case(StubComparator::AcceptAll).unwrap();
}

#[test]
fn runner_compares_every_snapshot_with_insta() {
    let tree = TempCaseTree::new("extra", INPUT, Some(EXPECTED_OUTPUT));
    let error_message = tree.run_case(StubComparator::Delegate).unwrap_err().to_string();
    assert!(
        error_message.contains("`cargo xtask bless` or `cargo insta review`"),
        "{error_message}"
    );
    assert!(error_message.contains(" - old\n"), "{error_message}");

    tree.write_snapshot(&tree.read_case().run_checked_solver().unwrap().format_snapshot());
    tree.run_case(StubComparator::Delegate).unwrap();
    tree.run_case(StubComparator::RejectAll).unwrap_err();
}

#[test]
fn wrong_output_fails_despite_accepted_snapshot() {
    let wrong_output = EXPECTED_OUTPUT.replace('T', ".");
    let tree_without_snapshot = TempCaseTree::new("extra", INPUT, Some(&wrong_output));
    fs::remove_file(tree_without_snapshot.build_path("snap")).unwrap();
    let trees = [
        TempCaseTree::new("extra", INPUT, Some(&wrong_output)),
        TempCaseTree::new("official", INPUT, Some(&wrong_output)),
        tree_without_snapshot,
        TempCaseTree::new("extra", INPUT, None),
        TempCaseTree::new("official", INPUT, None),
        TempCaseTree::new("invalid", INPUT, None),
    ];
    let error_messages = trees.map(|tree| tree.run_failing_case()).join("\n\n");
    insta::assert_snapshot!(error_messages);

    let rejection_message =
        TempCaseTree::new("beyond", "0", Some(EXPECTED_OUTPUT)).run_failing_case();
    assert!(rejection_message.contains("is rejected, but must be accepted"), "{rejection_message}");
}

/// Records whether insta called `matches`.
#[derive(Clone, Default)]
struct SpyComparator(Arc<AtomicBool>);

impl Comparator for SpyComparator {
    fn matches(&self, _: &Snapshot, _: &Snapshot) -> bool {
        self.0.store(true, Ordering::Relaxed);
        true
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

#[test]
fn changed_output_is_passed_to_insta_unless_official() {
    for (category, expects_comparison) in [("extra", true), ("official", false)] {
        let spy = SpyComparator::default();
        TempCaseTree::new(category, INPUT, Some("different output"))
            .run_case(spy.clone())
            .unwrap_err();
        assert_eq!(spy.0.load(Ordering::Relaxed), expects_comparison, "{category}");
    }
}

#[test]
fn failure_message_includes_escaped_case_note() {
    let tree = TempCaseTree::new("extra", INPUT, Some("different output"));
    fs::write(tree.build_path("md"), "It has \x1b[1ma point.\r\n").unwrap();
    let error_message = tree.run_failing_case();
    assert!(error_message.ends_with("a.md: It has \\u{1b}[1ma point."), "{error_message}");
}

#[test]
fn output_comparison_is_byte_exact() {
    for expected in [&EXPECTED_OUTPUT.replace('\n', "\r\n"), EXPECTED_OUTPUT.trim_end()] {
        let error_message = TempCaseTree::new("extra", INPUT, Some(expected)).run_failing_case();
        assert!(error_message.contains("(- expected, + actual)"), "{error_message}");
    }
}

#[test]
fn solver_panic_fails_case_and_cannot_be_blessed() {
    let mut stored_case = TempCaseTree::new("invalid", "0", None).read_case();
    let dungeon = stored_case.puzzle;
    let panicking_puzzle = Puzzle { solve: |_| panic!("injected solver panic"), ..*dungeon };
    stored_case.puzzle = Box::leak(Box::new(panicking_puzzle));
    let report = stored_case.run_checked_solver().err().unwrap().format_report(&stored_case);
    let expected_prefix = "the solver panics on cases/dungeon/invalid/a.in\npanicked at tests";
    assert!(report.starts_with(expected_prefix), "{report}");
    assert!(report.contains("\ninjected solver panic\n"), "{report}");
}

#[test]
fn output_mismatch_hint_depends_on_reference_verdict() {
    let stored_case = TempCaseTree::new("extra", INPUT, Some("different output")).read_case();
    let format_fix = |solver_run: &SolverRun| {
        stored_case.check_expected_output(solver_run).unwrap_err().format_fix(&stored_case)
    };
    let mut solver_run = stored_case.run_checked_solver().unwrap();
    assert!(format_fix(&solver_run).starts_with("The reference implementation agrees"));
    solver_run.result.as_mut().unwrap().output = EXPECTED_OUTPUT.replace('X', ".").into_bytes();
    assert!(format_fix(&solver_run).starts_with("Fix the solver. If a rule changed"));
}

#[test]
fn reference_detects_wrong_out_file() {
    let tree = TempCaseTree::new("extra", INPUT, Some(&EXPECTED_OUTPUT.replace('X', ".")));
    let error_message =
        crate::puzzle_checks::verify_golden_files(tree.root.path(), "dungeon").unwrap_err();
    assert!(
        error_message.contains("extra/a.out\nfirst difference at row 4, column 6"),
        "{error_message}"
    );
}

#[test]
fn case_without_snapshot_is_judged_only_if_official() {
    for (category, expected_file_count) in [("extra", 0), ("large", 0), ("official", 2)] {
        let case_tree = TempCaseTree::new(category, INPUT, Some(EXPECTED_OUTPUT));
        let count_judged_files = || tree::list_judged_files(case_tree.root.path()).unwrap().len();
        assert_eq!(count_judged_files(), 2, "{category}");
        fs::rename(case_tree.build_path("snap"), case_tree.build_path("snap.new")).unwrap();
        assert_eq!(count_judged_files(), expected_file_count, "{category}");
    }
}

#[test]
fn case_exceeding_either_codingame_limit_is_large() {
    // This solver outputs the first line of its input.
    let solve: SolveFn =
        |input| Ok(format!("{}\n", crate::decode_text(input).lines().next().unwrap()).into());
    for (output_length, input_length, is_codingame, category) in [
        (1_000, 10_000, true, CaseCategory::Extra),
        (1_001, 10_000, true, CaseCategory::Large),
        (1_000, 10_001, true, CaseCategory::Large),
        (1_001, 10_001, false, CaseCategory::Extra),
    ] {
        let puzzle = Puzzle { is_codingame, ..Puzzle::new("first-line", solve) };
        let input = format!(
            "{}\n{}\n",
            "x".repeat(output_length),
            "x".repeat(input_length - output_length - 1)
        );
        let solver_run = SolverRun::new(&puzzle, input.as_bytes());
        assert_eq!(
            solver_run.classify().0,
            category,
            "output length {output_length}, input length {input_length}"
        );
        assert_eq!(
            solver_run.is_allowed_in(CaseCategory::Official),
            category == CaseCategory::Extra
        );
    }
}
