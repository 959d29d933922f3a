//! The tasks that maintain the case tree. They are a library, so that the tests can run them with
//! faulty solvers.

mod audit;
mod bless;
mod case_tree;
mod changes;
mod golden;
mod limits;
mod move_case;
mod names;
mod new_case;
mod published;
mod remove_case;

use anyhow::Result;
pub use case_tree::CaseTree;

/// A task that reads or changes the case tree.
#[derive(clap::Parser)]
pub enum CaseTask {
    NewCase(new_case::Args),
    MoveCase(move_case::Args),
    RemoveCase(remove_case::Args),
    Bless(bless::Args),
    CheckLimits(limits::Args),
    /// Create cases/published.tsv if it doesn't exist
    ListPublished,
}

/// The result of a task that ran to completion.
pub struct TaskReport {
    /// The text for standard output.
    pub text: String,
    /// Whether the exit code is 0 rather than 1.
    pub has_passed: bool,
}

impl TaskReport {
    fn from_success(text: String) -> Self {
        Self { text, has_passed: true }
    }

    fn from_failure(text: String) -> Self {
        Self { text, has_passed: false }
    }
}

impl CaseTask {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        match self {
            Self::NewCase(args) => args.run_task(tree),
            Self::MoveCase(args) => args.run_task(tree),
            Self::RemoveCase(args) => args.run_task(tree),
            Self::Bless(args) => args.run_task(tree),
            Self::CheckLimits(args) => args.run_task(tree),
            Self::ListPublished => published::create_manifest(tree),
        }
    }
}
