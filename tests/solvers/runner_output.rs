//! Runs the executable of `cargo test --test cases` on temporary case trees.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridgold::harness::puzzles::dungeon;
use gridgold::harness::solver_run::SolverRun;

const INPUT: &str = "3 2\n1723 1579 100000\n";

/// Builds the case runner, and returns the path of its executable.
fn build_runner() -> PathBuf {
    let arguments = ["test", "--test", "cases", "--no-run", "--message-format", "json"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .map(Result::unwrap);
    let artifact = messages.find(|message| message["target"]["name"] == "cases").unwrap();
    artifact["executable"].as_str().unwrap().into()
}

/// Writes the case `dungeon/extra/NAME` in `workspace`, and replaces `T` with `?` in its file with
/// `modified_extension`.
fn write_failing_case(workspace: &Path, name: &str, modified_extension: &str) {
    let solver_run = SolverRun::new(&dungeon::PUZZLE, INPUT.as_bytes());
    let snapshot = format!("---\nsource: a test\n---\n{}", solver_run.format_snapshot());
    let output = crate::decode_text(&solver_run.result.unwrap().output);
    let directory = workspace.join("cases/dungeon/extra");
    fs::create_dir_all(&directory).unwrap();
    for (extension, mut contents) in [("in", INPUT.into()), ("out", output), ("snap", snapshot)] {
        if extension == modified_extension {
            contents = contents.replacen('T', "?", 1);
        }
        fs::write(directory.join(name).with_extension(extension), contents).unwrap();
    }
}

#[test]
#[ignore = "runs cargo"]
fn runner_prints_one_diff_per_failure_and_accepts_completed_paths() {
    let runner_path = build_runner();
    let workspace = tempfile::tempdir().unwrap();
    write_failing_case(workspace.path(), "seed-1", "out");
    write_failing_case(workspace.path(), "seed-10", "snap");
    let run_failing_cases = |filter: &str| {
        let mut command = Command::new(&runner_path);
        command.arg(filter).current_dir(workspace.path());
        let output =
            command.env("INSTA_UPDATE", "new").env_remove("INSTA_FORCE_PASS").output().unwrap();
        assert_eq!(crate::decode_text(&output.stderr), "");
        assert_eq!(output.status.code(), Some(1), "{filter}");
        crate::decode_text(&output.stdout)
    };

    let report = run_failing_cases("cases/dungeon/extra/seed-1");
    assert!(workspace.path().join("cases/dungeon/extra/seed-10.snap.new").exists());
    let [progress, sections, _] = report.split("failures:\n").collect::<Vec<_>>()[..] else {
        panic!("expected two `failures:` headings in {report}")
    };
    assert!(progress.lines().all(|line| !line.contains('#')), "{report}");
    let sections: Vec<&str> = sections.split("\n---- ").skip(1).collect();
    assert_eq!(sections.len(), 2, "{report}");
    for section in sections {
        assert_eq!(section.matches("(- expected, + actual)").count(), 1, "{section}");
        assert!(section.lines().count() <= 15, "{section}");
    }

    for filter in ["./cases/dungeon/extra/seed-1.out", "dungeon/extra/seed-1.snap.new"] {
        let report = run_failing_cases(filter);
        assert!(report.contains("0 passed; 1 failed"), "{report}");
    }
}
