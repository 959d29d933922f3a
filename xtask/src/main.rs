//! `cargo xtask`: the maintenance tasks of the repository.

#[cfg(unix)]
mod bench;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use gridgold::harness::puzzles::PUZZLES;
use gridgold::harness::{ERROR_EXIT_CODE, print_error, print_verdict};
use xtask::{CaseTask, CaseTree};

/// Adds and blesses cases, validates the case tree and runs benchmarks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum XtaskCommand {
    #[command(flatten)]
    Case(CaseTask),
    #[cfg(unix)]
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let workspace_root = find_workspace_root();
    let result = match XtaskCommand::parse() {
        XtaskCommand::Case(task) => task
            .run_task(&CaseTree::new(&workspace_root, PUZZLES))
            .and_then(|report| print_verdict(&report.text, report.has_passed)),
        #[cfg(unix)]
        XtaskCommand::Bench(args) => args.run_task(&workspace_root),
    };
    result.inspect_err(print_error).unwrap_or(ERROR_EXIT_CODE.into())
}

/// Returns the workspace root, regardless of the working directory. Prefers the run-time value of
/// `CARGO_MANIFEST_DIR`, so that a copied checkout doesn't modify the original checkout.
fn find_workspace_root() -> PathBuf {
    let xtask_directory =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask_directory).with_file_name("")
}
