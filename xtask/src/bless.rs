//! `cargo xtask bless`: plans all file updates first, and writes them only if no case has an error.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use gridgold::harness::case_path::parse_case_filter;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::files::escape_path;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::CaseCategory;

use crate::changes::{FileChange, apply_changes};
use crate::{CaseTree, TaskReport, golden, new_case};

/// The maximum number of errors printed in full, because one solver bug can fail every case.
const MAX_DETAILED_ERRORS: usize = 3;

/// Update the expected outputs and snapshots that differ from the solver's output, if the
/// reference implementation confirms it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bless\n  cargo xtask bless dungeon/beyond")]
pub struct Args {
    /// Bless only the cases whose path contains FILTER
    filter: Option<String>,
}

impl Args {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        let _lock = tree.acquire_lock()?;
        let filter = parse_case_filter(&self.filter.unwrap_or_default(), &tree.root);
        let (selected_paths, unselected_paths): (Vec<_>, Vec<_>) =
            tree.list_inputs()?.into_iter().partition(|path| escape_path(path).contains(&filter));
        ensure!(!selected_paths.is_empty(), "found no case with '{filter}' in its path");

        let mut failures = Vec::new();
        let mut changes = Vec::new();
        let mut puzzle_names = HashSet::new();
        for path in &selected_paths {
            let mut case = tree.read_case(path)?;
            reject_symlinks(tree, &case)?;
            puzzle_names.insert(case.puzzle.name);
            match plan_changes(tree, &mut case) {
                Ok(case_changes) => {
                    changes.extend(case_changes);
                    changes.extend(plan_pending_snapshot_removal(tree, &case)?);
                }
                Err(failure) => failures.push((case, failure)),
            }
        }
        // Check the selected puzzles' official cases too, so that `filter` can't bypass them.
        for path in &unselected_paths {
            let is_selected_puzzle = puzzle_names.iter().any(|name| path.starts_with(name));
            if is_selected_puzzle && CaseCategory::from_path(path) == Some(CaseCategory::Official) {
                let case = tree.read_case(path)?;
                if let Err(failure) = case.run_checked_solver() {
                    failures.push((case, failure));
                }
            }
        }

        if !failures.is_empty() {
            return Ok(TaskReport::from_failure(format_failures(&failures)?));
        }
        let mut report = apply_changes(&tree.root, &changes)?;
        if changes.is_empty() {
            writeln!(report, "Nothing to do: every selected case matches the solver's output.")?;
        } else {
            writeln!(report, "\nReview the snapshots with `git diff`, then run `cargo test`.")?;
        }
        Ok(TaskReport::from_success(report))
    }
}

/// Formats the first `MAX_DETAILED_ERRORS` of `failures`, then the path of every failing case.
/// Suggests a filter unless an official case fails.
fn format_failures(failures: &[(StoredCase, CaseFailure)]) -> Result<String> {
    let mut report = String::new();
    for (case, failure) in failures.iter().take(MAX_DETAILED_ERRORS) {
        writeln!(report, "{}\n", failure.format_report(case))?;
    }
    writeln!(report, "Nothing was written. These cases can't be blessed:")?;
    for (case, _) in failures {
        writeln!(report, "  {}", case.format_path("in"))?;
    }
    if failures.iter().all(|(case, _)| case.category != CaseCategory::Official) {
        writeln!(report, "To bless other cases, select them by path: `cargo xtask bless FILTER`.")?;
    }
    Ok(report)
}

/// Returns the changes that make `case` match the solver's output. An unconfirmed case is
/// normalized and validated as in `new-case`.
fn plan_changes(tree: &CaseTree, case: &mut StoredCase) -> Result<Vec<FileChange>, CaseFailure> {
    let mut changes = Vec::new();
    // An official input is never normalized, because `published.tsv` records its checksum.
    if case.is_unconfirmed() {
        let original_input = case.input.clone();
        case.normalize_input();
        if case.input != original_input {
            changes.push(FileChange::Write(case.path.clone(), case.input.clone()));
        }
    }
    let solver_run = case.run_checked_solver()?;
    if case.is_unconfirmed() {
        new_case::check_destination(case, &solver_run)?;
    }
    changes.extend(golden::plan_updates(tree, case, &solver_run)?);
    Ok(changes)
}

/// Returns the change that removes the `.snap.new` file of `case`, if it exists.
fn plan_pending_snapshot_removal(tree: &CaseTree, case: &StoredCase) -> Result<Option<FileChange>> {
    let path = case.path.with_extension("snap.new");
    let exists = fs::exists(tree.root.join(&path))
        .with_context(|| format!("cannot read {}", case.format_path("snap.new")))?;
    Ok(exists.then_some(FileChange::Remove(path)))
}

/// Returns an error if a golden file of `case` is a symlink, whose target could be an official
/// case's expected output.
fn reject_symlinks(tree: &CaseTree, case: &StoredCase) -> Result<()> {
    for extension in ["out", "snap"] {
        let path = tree.root.join(&case.path).with_extension(extension);
        ensure!(
            !path.is_symlink(),
            "{} is a symlink: replace it with a regular file",
            case.format_path(extension)
        );
    }
    Ok(())
}
