//! Structural checks of the `cases` tree, which the case runner doesn't perform.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridgold::harness::case_path::quote_path;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::files::escape_path;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::{CaseCategory, EntryKind, TreeEntry};

use crate::{CaseTree, names, published};

/// The cases of a tree, and the errors found in the tree.
pub struct Audit {
    pub cases: Vec<StoredCase>,
    pub errors: Vec<String>,
}

/// Reads every case in `tree`, and collects the structural errors.
pub fn audit_tree(tree: &CaseTree) -> Result<Audit> {
    let mut audit = Audit { cases: Vec::new(), errors: Vec::new() };
    let file_paths = audit.list_files(tree)?;
    for path in &file_paths {
        if let Err(error) = check_file(tree, path, &file_paths) {
            audit.add_error(path, &format!("{error:#}"));
        } else if path.extension().is_some_and(|extension| extension == "in") {
            audit.cases.push(tree.read_case(path)?);
        }
    }
    let mut cases_by_input = HashMap::new();
    for case in &audit.cases {
        let input_path = case.format_path("in");
        if let Err(failure) = check_case(case, &file_paths) {
            let summary = failure.format_summary(case);
            audit.errors.push(format!("{summary}. {}", failure.format_fix(case)));
        }
        if let Err(error) = check_test_validator_pair(case, &file_paths) {
            audit.errors.push(format!("{input_path}: {error}"));
        }
        if let Some(duplicate) = cases_by_input.insert((case.puzzle.name, &case.input), case) {
            audit.errors.push(describe_duplicate(duplicate, case));
        }
    }
    audit.errors.extend(published::find_manifest_errors(tree)?);
    Ok(audit)
}

impl Audit {
    fn add_error(&mut self, path: &Path, message: &str) {
        self.errors.push(format!("cases/{}: {message}", escape_path(path)));
    }

    /// Returns the paths of the candidate case files in `tree`. Adds an error for each
    /// entry that has a non-portable name or that the case runner skips.
    fn list_files(&mut self, tree: &CaseTree) -> Result<BTreeSet<PathBuf>> {
        let mut file_paths = BTreeSet::new();
        let mut paths_by_lowercase = HashMap::new();
        for TreeEntry { path, kind } in tree.list_entries()? {
            let escaped_path = escape_path(&path);
            if escaped_path == "README.md" || escaped_path == published::MANIFEST_FILE {
                continue;
            }
            let lowercase_path = escaped_path.to_lowercase();
            if let Some(duplicate) = paths_by_lowercase.insert(lowercase_path, escaped_path) {
                self.add_error(&path, &format!("differs from {duplicate} only in letter case"));
            }
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            if !names::is_valid_windows_name(&file_name) {
                self.add_error(&path, "invalid file name on Windows");
            }
            match kind {
                EntryKind::Directory => {}
                EntryKind::File => _ = file_paths.insert(path),
                EntryKind::Skipped => self.add_error(
                    &path,
                    "unexpected file: the runner skips symlinks, hidden files and non-UTF-8 names",
                ),
            }
        }
        Ok(file_paths)
    }
}

/// Returns an error if `path` doesn't belong to a case in `file_paths`. A case's pending snapshot
/// is no error, because `cargo insta test` skips its review if a test fails.
fn check_file(tree: &CaseTree, path: &Path, file_paths: &BTreeSet<PathBuf>) -> Result<()> {
    let category = tree.create_case(path).context("unexpected file")?.category;
    let input_path = match path.extension().and_then(|extension| extension.to_str()) {
        Some("out") if category == CaseCategory::Invalid => {
            bail!("unexpected file: an invalid case has no expected output")
        }
        Some("in" | "out" | "snap" | "md") => path.with_extension("in"),
        _ if path.to_string_lossy().ends_with(".snap.new") => {
            path.with_extension("").with_extension("in")
        }
        _ => bail!("unexpected file: expected NAME.in, NAME.out, NAME.snap or NAME.md"),
    };
    ensure!(
        file_paths.contains(&input_path),
        "no matching .in file: restore it, or run `{}`",
        format_remove_command(&input_path)
    );
    Ok(())
}

/// Fails if `case` is too large, is in the wrong category or lacks a golden file.
fn check_case(case: &StoredCase, file_paths: &BTreeSet<PathBuf>) -> Result<(), CaseFailure> {
    case.check_size(case.expected.as_deref().unwrap_or_default())?;
    case.check_category(&case.run_checked_solver()?)?;
    if case.expected.is_none() && case.category != CaseCategory::Invalid {
        return Err(CaseFailure::MissingOutput);
    }
    if !case.has_snapshot && !file_paths.contains(&case.path.with_extension("snap.new")) {
        return Err(CaseFailure::MissingSnapshot);
    }
    Ok(())
}

/// Describes two cases with the same input, and suggests removing one, preferably unpublished.
fn describe_duplicate(first: &StoredCase, second: &StoredCase) -> String {
    let (original, duplicate) =
        if second.category == CaseCategory::Official { (second, first) } else { (first, second) };
    format!(
        "{}: duplicate of {}: run `{}`",
        duplicate.format_path("in"),
        original.format_path("in"),
        format_remove_command(&duplicate.path)
    )
}

/// Formats the command that removes the case of `input_path`.
fn format_remove_command(input_path: &Path) -> String {
    let is_official = CaseCategory::from_path(input_path) == Some(CaseCategory::Official);
    let force_option = if is_official { " --force" } else { "" };
    format!("cargo xtask remove-case {}{force_option}", quote_path(&input_path.with_extension("")))
}

/// Returns an error if `case` is an official CodinGame case whose counterpart isn't in
/// `file_paths`. CodinGame publishes `NN-test-TITLE` and `NN-validator` as a pair.
fn check_test_validator_pair(case: &StoredCase, file_paths: &BTreeSet<PathBuf>) -> Result<()> {
    if !case.puzzle.is_codingame || case.category != CaseCategory::Official {
        return Ok(());
    }
    let file_name = case.path.file_name().unwrap_or_default().to_string_lossy();
    if let Some((test_number, _)) = file_name.split_once("-test") {
        let validator_path = case.path.with_file_name(format!("{test_number}-validator.in"));
        ensure!(
            file_paths.contains(&validator_path),
            "unpaired test: missing {test_number}-validator.in"
        );
    } else if let Some(test_number) = file_name.strip_suffix("-validator.in") {
        let prefix = escape_path(&case.path.with_file_name(format!("{test_number}-test")));
        let is_matching_test = |path: String| path.starts_with(&prefix) && path.ends_with(".in");
        let has_test = file_paths.iter().any(|path| is_matching_test(escape_path(path)));
        ensure!(has_test, "unpaired validator: missing {test_number}-test-TITLE.in");
    }
    Ok(())
}
