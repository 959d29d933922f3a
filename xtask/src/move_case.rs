//! `cargo xtask move-case`: renames a case, or moves it to another category or puzzle.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use gridgold::harness::case_path::parse_case_name;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::CaseCategory;

use crate::changes::{FileChange, apply_changes};
use crate::published::Manifest;
use crate::{CaseTree, TaskReport, golden, names, new_case};

/// Rename a case, or move it to another category: all of its files, and its line in published.tsv
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask move-case dungeon/extra/small-seed dungeon/extra/seed-7
  cargo xtask move-case cases/maze/beyond/indented.in cases/maze/beyond/whitespace/")]
pub struct Args {
    /// The case, as PUZZLE/CATEGORY/NAME or as the path of one of its files
    #[arg(value_name = "FROM")]
    source: String,
    /// The new PUZZLE/CATEGORY/NAME. If it is a directory or ends with `/`, the case keeps its file name
    #[arg(value_name = "TO")]
    destination: String,
    /// The published output, for a case that enters `official`
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// The published title, for a case that enters `official` [default: NAME]
    #[arg(long, requires = "expected")]
    title: Option<String>,
    /// Move the case even if it leaves `official`
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        let source_name = parse_case_name(&self.source, &tree.root);
        let mut destination_name = parse_case_name(&self.destination, &tree.root);
        if !destination_name.ends_with('/') && tree.root.join(&destination_name).is_dir() {
            destination_name.push('/');
        }
        if destination_name.ends_with('/') {
            destination_name.extend(source_name.rsplit('/').next());
        }
        names::validate_case_name(&destination_name)?;
        ensure!(source_name != destination_name, "FROM and TO are both {source_name}");
        let source = tree.create_named_case(&source_name)?;
        let mut destination = tree.create_named_case(&destination_name)?;
        destination.expected = self.expected.as_deref().map(new_case::read_expected).transpose()?;

        let _lock = tree.acquire_lock()?;
        let extensions = tree.list_extensions(&source)?;
        ensure!(extensions.contains(&"in"), "found no case named '{source_name}'");
        let source = tree.read_case(&source.path)?;
        let source_paths = extensions.iter().map(|extension| source.path.with_extension(extension));
        names::check_path_available(tree, &destination_name, &Vec::from_iter(source_paths))?;
        self.check_options(&source, &destination)?;

        destination.input = source.input.clone();
        let mut changes = if are_golden_files_reusable(&source, &destination) {
            destination.expected = source.expected.clone();
            destination.has_snapshot = source.has_snapshot;
            if destination.is_unconfirmed() {
                // Check the input as `bless` will store it.
                destination.normalize_input();
            }
            check_size_and_category(&destination)?;
            extensions
                .iter()
                .map(|extension| plan_rename(&source, &destination, extension))
                .collect()
        } else {
            destination.normalize_input();
            match plan_regeneration(tree, &source, &destination, &extensions) {
                Ok(changes) => changes,
                Err(failure) => return new_case::reject_case(&destination, &failure),
            }
        };
        tree.reject_duplicate(&destination, &source.path)?;
        changes.extend(self.plan_manifest_change(tree, &source, &destination)?);
        Ok(TaskReport::from_success(apply_changes(&tree.root, &changes)?))
    }

    fn check_options(&self, source: &StoredCase, destination: &StoredCase) -> Result<()> {
        let is_rename_within_official = is_rename_within_official(source, destination);
        ensure!(
            source.category != CaseCategory::Official || is_rename_within_official || self.force,
            "{} is published: to move it out of {}/official, pass --force",
            source.format_path("in"),
            source.puzzle.name
        );
        if destination.category == CaseCategory::Official && !is_rename_within_official {
            ensure!(self.expected.is_some(), new_case::MISSING_EXPECTED_MESSAGE);
        } else {
            ensure!(
                self.expected.is_none(),
                "only a move into the category official has an expected output: omit --expected"
            );
        }
        Ok(())
    }

    /// Plans the manifest's update, if `source` or `destination` is official. A renamed case keeps
    /// its checksums, because new ones would mask a modified file.
    fn plan_manifest_change(
        &self,
        tree: &CaseTree,
        source: &StoredCase,
        destination: &StoredCase,
    ) -> Result<Option<FileChange>> {
        if ![source.category, destination.category].contains(&CaseCategory::Official) {
            return Ok(None);
        }
        let mut manifest = Manifest::load_for_update(tree)?;
        let source_entry = manifest.remove_case(source);
        if self.expected.is_some() {
            manifest.add_case(destination, self.title.as_deref())?;
        } else if let Some(entry) = source_entry
            && is_rename_within_official(source, destination)
        {
            manifest.insert_entry(destination, entry)?;
        }
        Ok(Some(manifest.to_change()))
    }
}

/// Returns whether the move is a rename within one puzzle's `official` directory.
fn is_rename_within_official(source: &StoredCase, destination: &StoredCase) -> bool {
    source.puzzle.name == destination.puzzle.name
        && [source.category, destination.category] == [CaseCategory::Official; 2]
}

/// Returns whether the `.out` and `.snap` files of `source` apply to `destination`: the case keeps
/// its puzzle, doesn't enter or leave `invalid`, and doesn't enter `official`.
fn are_golden_files_reusable(source: &StoredCase, destination: &StoredCase) -> bool {
    let is_compatible_category = source.category == destination.category
        || (source.category != CaseCategory::Invalid
            && !matches!(destination.category, CaseCategory::Invalid | CaseCategory::Official));
    source.puzzle.name == destination.puzzle.name && is_compatible_category
}

/// Returns an error if `case` is too large or in the wrong category. As in `new-case`, an open bug
/// report on which the solver fails has no known category.
fn check_size_and_category(case: &StoredCase) -> Result<()> {
    let Ok(solver_run) = case.run_solver() else { return Ok(()) };
    let is_bug_report = !case.has_snapshot
        && match solver_run.result {
            Ok(_) => case.category == CaseCategory::Invalid,
            Err(_) => case.expected.is_some(),
        };
    if is_bug_report {
        return Ok(());
    }
    new_case::check_destination(case, &solver_run)
        .map_err(|failure| anyhow!(failure.format_summary(case)))
}

/// Plans the files of `destination` as `new-case` writes them, and the removal of the golden files
/// of `source`. `extensions` lists the files of `source`.
fn plan_regeneration(
    tree: &CaseTree,
    source: &StoredCase,
    destination: &StoredCase,
    extensions: &[&str],
) -> Result<Vec<FileChange>, CaseFailure> {
    let solver_run = destination.run_solver()?;
    new_case::check_destination(destination, &solver_run)?;
    destination.check_blessable(&solver_run)?;
    let mut changes = new_case::plan_user_supplied_files(destination);
    changes.extend(golden::plan_updates(tree, destination, &solver_run)?);
    for &extension in extensions {
        changes.push(match extension {
            "md" => plan_rename(source, destination, extension),
            _ => FileChange::Remove(source.path.with_extension(extension)),
        });
    }
    Ok(changes)
}

fn plan_rename(source: &StoredCase, destination: &StoredCase, extension: &str) -> FileChange {
    FileChange::Rename {
        source: source.path.with_extension(extension),
        destination: destination.path.with_extension(extension),
    }
}
