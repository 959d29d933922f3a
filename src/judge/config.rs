//! The options of `judge` and `stress`, as the user specified them.

use std::path::PathBuf;

use super::compare::Comparison;
use super::ioi::IoiOptions;
use super::session::Session;
use crate::harness::puzzle::Puzzle;
use crate::harness::suite::Layout;

/// The options that `judge` and `stress` share.
pub struct RunConfig {
    pub session: Session,
    /// The requested number of concurrent runs.
    pub job_count: usize,
    pub ioi_options: IoiOptions,
}

pub struct JudgeConfig {
    /// The name of a built-in suite, or the path of a custom suite.
    pub suite: PathBuf,
    /// The puzzle whose solver computes the expected outputs of a custom suite.
    pub puzzle: Option<&'static Puzzle>,
    pub layouts: Vec<Layout>,
    /// Selects cases by name or path. An empty filter selects every case.
    pub filter: String,
    pub is_fail_fast: bool,
    pub save_directory: Option<PathBuf>,
    pub comparison: Comparison,
    pub run: RunConfig,
}

pub struct StressConfig {
    pub puzzle: &'static Puzzle,
    /// The maximum number of random inputs to test.
    pub run_count: usize,
    pub seed: u64,
    pub save_path: Option<PathBuf>,
    pub run: RunConfig,
}
