//! The verdict for one run: a pure function of the case, the output and the termination.

use super::process::Termination;
use crate::harness::diff::Diff;

pub type Verdict = Result<(), Failure>;

/// The name of the verdict `Ok(())`. `FailureKind::name` has the other names.
pub const PASSED_VERDICT: &str = "passed";

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// A one-line description of the failure, with control characters escaped.
    pub reason: String,
    pub excerpt: Option<OutputExcerpt>,
}

/// The part of the output that a report shows with `Failure::reason`.
#[derive(Clone, Debug)]
pub enum OutputExcerpt {
    /// The rows that differ from the expected output.
    Diff(Diff),
    /// The actual drawing, if multiple drawings are correct. Control characters are escaped.
    Drawing(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    WrongAnswer,
    WhitespaceOnly,
    Crash,
    Timeout,
    MemoryLimit,
    OutputLimit,
}

impl Failure {
    /// Creates a `WrongAnswer` failure.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { kind: FailureKind::WrongAnswer, reason: reason.into(), excerpt: None }
    }

    pub fn with_diff(self, diff: Option<Diff>) -> Self {
        Self { excerpt: diff.map(OutputExcerpt::Diff), ..self }
    }
}

/// Combines `termination` with `output_verdict`. An abnormal termination fails the run even if the
/// output is correct.
pub fn apply_termination(termination: Termination, output_verdict: Verdict) -> Verdict {
    let (kind, termination_description) = match termination {
        Termination::Exited(status) if status.success() => return output_verdict,
        Termination::Exited(status) => (FailureKind::Crash, format!("terminated with {status}")),
        Termination::Timeout(timeout) => {
            let seconds = timeout.as_micros() as f64 / 1e6;
            (FailureKind::Timeout, format!("timed out after {seconds} s"))
        }
        Termination::MemoryLimit { kib } => {
            (FailureKind::MemoryLimit, format!("exceeded the memory limit of {} MiB", kib >> 10))
        }
        Termination::OutputLimit { bytes } => {
            (FailureKind::OutputLimit, format!("exceeded the output limit of {bytes} bytes"))
        }
    };
    let reason = format!("the program {termination_description}");
    let Err(Failure { excerpt, .. }) = output_verdict else {
        return Err(Failure {
            kind,
            ..Failure::new(format!("the output is correct, but {reason}"))
        });
    };
    // The first difference may explain why the output exceeded its limit.
    let excerpt = excerpt.filter(|_| kind == FailureKind::OutputLimit);
    Err(Failure { kind, reason, excerpt })
}

impl FailureKind {
    pub const ALL: [Self; 6] = [
        Self::WrongAnswer,
        Self::WhitespaceOnly,
        Self::Crash,
        Self::Timeout,
        Self::MemoryLimit,
        Self::OutputLimit,
    ];

    /// Returns whether the program exited successfully and only its output is incorrect.
    pub fn is_output_error(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::WhitespaceOnly)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::WhitespaceOnly => "whitespace only",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
        }
    }
}
