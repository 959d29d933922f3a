//! The results of `judge` and `stress`, from which the text and JSON reports are formatted.

pub(super) mod hints;
pub mod json;
pub(super) mod rerun;
pub mod text;

use std::path::PathBuf;
use std::time::Duration;

use super::case::Case;
use super::ioi::grade::Grade;
use super::ioi::score::CreditResult;
use super::process::Run;
use super::verdict::{Failure, FailureKind};
use crate::harness::files::normalize_line_endings;
use crate::text::escape_lines;

/// The maximum number of input bytes in a report.
const MAX_INPUT_HEAD_BYTES: usize = 4096;
/// The maximum size of the head, and of the tail, of an output in a report.
const MAX_EXCERPT_LINES: usize = 10;
const MAX_EXCERPT_BYTES: usize = 2000;

#[derive(Default)]
pub struct SuiteReport {
    /// One record for each case that ran, in execution order.
    pub records: Vec<CaseRecord>,
    /// The number of cases skipped after the first failure.
    pub not_run_count: usize,
    /// The suite's files that belong to no case.
    pub unused_files: Vec<String>,
    /// Empty unless every selected case of an IOI task ran.
    pub credits: Vec<CreditResult>,
    /// A note on the limitations of the score.
    pub caveat: Option<&'static str>,
    /// Suggestions for options that may fix the failures.
    pub hints: Vec<String>,
}

/// The result of one case. Its size is bounded, regardless of the input and output sizes.
pub struct CaseRecord {
    pub name: String,
    pub time: Duration,
    pub peak_kib: Option<u64>,
    /// `None` if the case passed.
    pub failure: Option<FailedCase>,
    pub grade: Option<Grade>,
}

/// A failing case of a suite.
pub struct FailedCase {
    pub details: FailureDetails,
    /// The command that reruns only this case.
    pub rerun_command: String,
    /// The file to which `--save` wrote the input.
    pub saved_input: Option<PathBuf>,
}

pub struct StressReport {
    pub seed: u64,
    pub run_count: usize,
    /// `None` if all `run_count` inputs passed.
    pub failure: Option<StressFailure>,
    /// Suggestions for options that may fix `failure`.
    pub hints: Vec<String>,
}

/// The smallest failing input that `stress` found.
pub struct StressFailure {
    pub details: FailureDetails,
    /// The limit that stopped shrinking, if any.
    pub reached_limit: Option<ShrinkLimit>,
    /// The file to which `--save` wrote the input, and the command that reruns that file.
    pub saved_input: Option<SavedInput>,
    /// The command that adds the input to the case tree.
    pub new_case_command: Option<String>,
}

pub struct SavedInput {
    pub path: PathBuf,
    pub rerun_command: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkLimit {
    Timeout(Duration),
    RunCount(usize),
}

/// The details of a failure for a report. Control characters in the strings are escaped.
pub struct FailureDetails {
    pub failure: Failure,
    pub input_head: Vec<u8>,
    pub input_bytes: usize,
    pub expected_bytes: usize,
    pub stdout_tail: String,
    pub stderr_excerpt: String,
    pub note: Option<String>,
}

impl FailureDetails {
    pub fn new(case: &Case, run: &Run, failure: &Failure) -> Self {
        Self {
            failure: failure.clone(),
            input_head: case.input[..case.input.len().min(MAX_INPUT_HEAD_BYTES)].to_vec(),
            input_bytes: case.input.len(),
            expected_bytes: case.count_expected_bytes(),
            stdout_tail: escape_lines(take_tail(&run.stdout)),
            stderr_excerpt: format_head_and_tail(&normalize_line_endings(run.stderr.clone())),
            note: None,
        }
    }
}

impl SuiteReport {
    pub fn iter_failures(&self) -> impl Iterator<Item = (&CaseRecord, &FailedCase)> {
        self.records.iter().filter_map(|record| Some((record, record.failure.as_ref()?)))
    }

    pub fn count_passes(&self) -> usize {
        self.records.len() - self.iter_failures().count()
    }

    pub fn has_passed(&self) -> bool {
        self.iter_failures().next().is_none()
    }

    pub fn count_failures(&self, kind: FailureKind) -> usize {
        self.iter_failures().filter(|(_, failure)| failure.details.failure.kind == kind).count()
    }

    /// Returns the failure with the fewest input and expected bytes, or `None` if all cases passed.
    pub fn find_smallest_failure(&self) -> Option<(&CaseRecord, &FailedCase)> {
        self.iter_failures()
            .min_by_key(|(_, failure)| failure.details.input_bytes + failure.details.expected_bytes)
    }

    pub fn list_grades(&self) -> Vec<&Grade> {
        self.records.iter().filter_map(|record| record.grade.as_ref()).collect()
    }
}

/// Formats the head and the tail of `text`. The cause of a crash may be on the first or the last
/// line of a stack trace.
fn format_head_and_tail(text: &[u8]) -> String {
    let first_lines = text.split_inclusive(|&byte| byte == b'\n').take(MAX_EXCERPT_LINES);
    let (head, remaining_text) =
        text.split_at(first_lines.map(<[u8]>::len).sum::<usize>().min(MAX_EXCERPT_BYTES));
    let tail = take_tail(remaining_text);
    let ellipsis = if tail.len() < remaining_text.len() { "...\n" } else { "" };
    escape_lines(&[head, ellipsis.as_bytes(), tail].concat())
}

fn take_tail(text: &[u8]) -> &[u8] {
    let last_lines = text.split_inclusive(|&byte| byte == b'\n').rev().take(MAX_EXCERPT_LINES);
    &text[text.len() - last_lines.map(<[u8]>::len).sum::<usize>().min(MAX_EXCERPT_BYTES)..]
}
