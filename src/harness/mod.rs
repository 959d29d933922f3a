//! Code shared by the case runner, the xtask and the `gridgold` command.

pub mod case_path;
pub mod diff;
pub mod failure;
pub mod files;
pub mod generators;
pub mod interrupt;
pub mod panics;
pub mod puzzle;
pub mod puzzles;
pub mod reference;
pub mod solver_run;
pub mod stored;
pub mod suite;
pub mod tree;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::text::escape;

/// The exit code for a usage error, invalid input or an I/O error.
pub const ERROR_EXIT_CODE: u8 = 2;

/// The maximum number of items that `format_truncated_list` includes.
const MAX_LISTED_ITEMS: usize = 5;

/// Joins the first 5 of `items` with `separator`, escapes control characters, and appends the
/// number of omitted items.
pub fn format_truncated_list(items: &[String], separator: &str) -> String {
    let (listed_items, omitted_items) = items.split_at(items.len().min(MAX_LISTED_ITEMS));
    let text = escape(listed_items.join(separator).as_bytes());
    if omitted_items.is_empty() {
        text
    } else {
        format!("{text}{separator}and {} more", omitted_items.len())
    }
}

/// Returns a random seed of at most 9 digits, so that it is easy to type.
pub fn generate_random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Whether the read end of standard output or standard error is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipeStatus {
    /// The write succeeded.
    Open,
    /// The reader, such as `head`, closed the pipe. This is not an error and doesn't affect the
    /// exit code.
    Closed,
}

impl PipeStatus {
    /// Converts `result` to a status. Any error other than `BrokenPipe` is returned as an error.
    pub fn from_write_result(result: io::Result<()>) -> Result<Self> {
        match result {
            Ok(()) => Ok(Self::Open),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Self::Closed),
            Err(error) => Err(error).context("cannot write the output"),
        }
    }
}

/// Returns `SUCCESS` if `has_passed`, and `FAILURE` otherwise.
pub fn to_exit_code(has_passed: bool) -> ExitCode {
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints `report` to standard output, and returns the exit code for `has_passed`.
pub fn print_verdict(report: &str, has_passed: bool) -> Result<ExitCode> {
    PipeStatus::from_write_result(io::stdout().write_all(report.as_bytes()))?;
    Ok(to_exit_code(has_passed))
}

/// Prints `error` and its causes to standard error, with control characters escaped.
pub fn print_error(error: &anyhow::Error) {
    _ = writeln!(io::stderr(), "error: {}", escape(format!("{error:#}").as_bytes()));
}
