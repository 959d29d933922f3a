//! `cargo xtask remove-case`: removes the files and the manifest entry of one case.

use anyhow::{Result, ensure};
use gridgold::harness::case_path::parse_case_name;
use gridgold::harness::tree::CaseCategory;

use crate::changes::{FileChange, apply_changes};
use crate::published::Manifest;
use crate::{CaseTree, TaskReport};

/// Remove a case: all of its files, and its line in published.tsv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask remove-case dungeon/extra/small-seed")]
pub struct Args {
    /// The case, as PUZZLE/CATEGORY/NAME or as the path of one of its files
    case: String,
    /// Remove the case even if it is published
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        let case_name = parse_case_name(&self.case, &tree.root);
        let case = tree.create_named_case(&case_name)?;
        let _lock = tree.acquire_lock()?;

        let mut changes = Vec::new();
        for extension in tree.list_extensions(&case)? {
            changes.push(FileChange::Remove(case.path.with_extension(extension)));
        }
        let is_official = case.category == CaseCategory::Official;
        if is_official {
            let mut manifest = Manifest::load_for_update(tree)?;
            if manifest.remove_case(&case).is_some() {
                changes.push(manifest.to_change());
            }
        }
        ensure!(!changes.is_empty(), "found no case named '{case_name}'");
        ensure!(!is_official || self.force, "{case_name} is published: to remove it, pass --force");
        Ok(TaskReport::from_success(apply_changes(&tree.root, &changes)?))
    }
}
