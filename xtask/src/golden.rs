//! Computes the golden files (`.out` and `.snap`) that `new-case`, `move-case` and `bless` write.

use std::path::Path;

use gridgold::harness::failure::CaseFailure;
use gridgold::harness::solver_run::SolverRun;
use gridgold::harness::stored::StoredCase;

use crate::CaseTree;
use crate::changes::FileChange;

/// The header that insta writes for the case runner's assertion. insta saves a snapshot only when
/// an assertion fails, so the xtask writes snapshot files directly.
const SNAPSHOT_HEADER: &str = "---\nsource: tests/cases.rs\n---\n";

/// Returns a change for each golden file of `case` that is missing or differs from `solver_run`.
/// Unless there is no change, the reference implementation must confirm the solver's output.
pub fn plan_updates(
    tree: &CaseTree,
    case: &StoredCase,
    solver_run: &SolverRun,
) -> Result<Vec<FileChange>, CaseFailure> {
    let mut changes = Vec::new();
    if let Ok(actual) = &solver_run.result
        && case.expected.as_ref() != Some(&actual.output)
    {
        changes.push(FileChange::Write(case.path.with_extension("out"), actual.output.clone()));
    }
    let snapshot_path = case.path.with_extension("snap");
    let snapshot_body = solver_run.format_snapshot();
    if !is_snapshot_current(&tree.root.join(&snapshot_path), &snapshot_body) {
        let snapshot = format!("{SNAPSHOT_HEADER}{snapshot_body}");
        changes.push(FileChange::Write(snapshot_path, snapshot.into_bytes()));
    }
    if let Ok(actual) = &solver_run.result
        && !changes.is_empty()
    {
        case.check_against_reference(&actual.output)?;
    }
    Ok(changes)
}

/// Returns whether the snapshot at `path` equals `body`, ignoring its header and line break style.
fn is_snapshot_current(path: &Path, body: &str) -> bool {
    let Ok(snapshot) = insta::Snapshot::from_file(path) else { return false };
    snapshot.as_text().is_some_and(|stored_body| stored_body.to_string() == body.trim_end())
}
