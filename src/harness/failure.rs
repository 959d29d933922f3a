//! The reasons why a stored case fails, and their messages.

use std::path::Path;

use super::case_path::quote_path;
use super::diff::Diff;
use super::files::normalize_text;
use super::reference::MAX_CASE_KIB;
use super::stored::StoredCase;
use super::tree::CaseCategory;
use crate::text::{InputError, escape_lines};

/// The reason why a stored case fails.
#[derive(Debug)]
pub enum CaseFailure {
    /// The solver panics with this message.
    SolverPanic(String),
    /// The solver rejects an input outside `invalid`.
    Rejected(InputError),
    /// The solver accepts an input in `invalid`, which it classifies as `category`.
    Accepted { category: CaseCategory },
    /// The input belongs in `category`, not in the category of its path.
    WrongCategory { category: CaseCategory, reason: String },
    /// The `.out` file doesn't exist.
    MissingOutput,
    /// The solver's output differs from a published output.
    PublishedMismatch(Diff),
    /// The solver's output differs from the `.out` file of an open bug report.
    BugReportMismatch { diff: Diff, verdict: ReferenceVerdict },
    /// The solver's output differs from an `.out` file that `bless` may replace.
    OutputMismatch { diff: Diff, verdict: ReferenceVerdict },
    /// The input or the output is too large for the reference implementation.
    TooLarge { byte_count: usize },
    /// The reference implementation panics with this message.
    ReferencePanic(String),
    /// The solver's output differs from that of the reference implementation.
    ReferenceMismatch(Diff),
    /// The `.snap` file doesn't exist.
    MissingSnapshot,
    /// The output is correct, but the snapshot differs from the body of the `.snap` file.
    SnapshotMismatch(Diff),
}

/// The result of comparing the solver's output with that of the reference implementation.
#[derive(Clone, Copy, Debug)]
pub enum ReferenceVerdict {
    /// The outputs are equal.
    Confirmed,
    /// The outputs differ, or the comparison failed.
    Unconfirmed,
    /// The puzzle has no reference implementation.
    NoReference,
}

impl CaseFailure {
    /// Formats the summary, the diff or panic message, the fix and the note of `case`.
    pub fn format_report(&self, case: &StoredCase) -> String {
        let details = match self {
            Self::PublishedMismatch(diff)
            | Self::BugReportMismatch { diff, .. }
            | Self::OutputMismatch { diff, .. }
            | Self::ReferenceMismatch(diff)
            | Self::SnapshotMismatch(diff) => {
                format!(", first at {} (- expected, + actual)\n{}", diff.position, diff.body)
            }
            Self::SolverPanic(message) | Self::ReferencePanic(message) => format!("\n{message}"),
            _ => "\n".into(),
        };
        let mut report = format!("{}{details}{}", self.format_summary(case), self.format_fix(case));
        if let Some(note) = &case.note {
            let note = escape_lines(normalize_text(note).trim_ascii());
            report += &format!("\n{}: {note}", case.format_path("md"));
        }
        report
    }

    /// Describes the failure of `case` in one line.
    pub fn format_summary(&self, case: &StoredCase) -> String {
        let [input_path, output_path, snapshot_path] =
            ["in", "out", "snap"].map(|extension| case.format_path(extension));
        match self {
            Self::SolverPanic(_) => format!("the solver panics on {input_path}"),
            Self::Rejected(error) => {
                format!("{input_path} is rejected, but must be accepted (input:{error})")
            }
            Self::Accepted { .. } => format!("{input_path} is accepted, but must be rejected"),
            Self::WrongCategory { category, reason } => format!(
                "{input_path} belongs in {}/{category}, not in {}: {reason}",
                case.puzzle.name, case.category
            ),
            Self::MissingOutput => format!("{output_path} is missing"),
            Self::PublishedMismatch(_)
            | Self::BugReportMismatch { .. }
            | Self::OutputMismatch { .. } => {
                format!("the solver's output differs from {output_path}")
            }
            Self::TooLarge { byte_count } => format!(
                "{input_path} is too large for the reference implementation: its input or output \
                 has {byte_count} bytes, over the limit of {MAX_CASE_KIB} KiB"
            ),
            Self::ReferencePanic(_) => {
                format!("the reference implementation panics on {input_path}")
            }
            Self::ReferenceMismatch(_) => format!(
                "the solver's output for {input_path} differs from the reference implementation's"
            ),
            Self::MissingSnapshot => format!("{snapshot_path} is missing"),
            Self::SnapshotMismatch(_) => format!("the snapshot differs from {snapshot_path}"),
        }
    }

    /// Describes the fix for `case` in one line.
    pub fn format_fix(&self, case: &StoredCase) -> String {
        let is_official = case.category == CaseCategory::Official;
        match self {
            Self::SolverPanic(_) => "Fix the solver.".into(),
            Self::Rejected(_) if is_official => "Fix the solver: the input is published.".into(),
            Self::Rejected(_) => format!(
                "Fix the solver. If the input is invalid, run `{}`.",
                format_move_command(case, CaseCategory::Invalid)
            ),
            Self::Accepted { category } => format!(
                "Fix the solver. If the input is valid, run `{}`.",
                format_move_command(case, *category)
            ),
            Self::WrongCategory { category, .. } => {
                format!("Run `{}`.", format_move_command(case, *category))
            }
            Self::MissingOutput if is_official => "Save the published output to that path.".into(),
            Self::MissingOutput | Self::MissingSnapshot => "Run `cargo xtask bless`.".into(),
            Self::PublishedMismatch(_) => "Fix the solver: a published output can't change.".into(),
            Self::BugReportMismatch { verdict: ReferenceVerdict::Confirmed, .. } => {
                "This is an open bug report, but the reference implementation agrees with the \
                 solver: delete the .out, or fix both. Then run `cargo xtask bless`."
                    .into()
            }
            Self::BugReportMismatch { .. } => {
                "This is an open bug report: fix the solver, or delete the .out if it is wrong. \
                 Then run `cargo xtask bless`."
                    .into()
            }
            Self::OutputMismatch { verdict: ReferenceVerdict::Confirmed, .. } => {
                "The reference implementation agrees with the solver. Run `cargo xtask bless`."
                    .into()
            }
            Self::OutputMismatch { verdict: ReferenceVerdict::NoReference, .. } => {
                "Fix the solver. If its new output is correct, run `cargo xtask bless`.".into()
            }
            Self::OutputMismatch { verdict: ReferenceVerdict::Unconfirmed, .. } => {
                "Fix the solver. If a rule changed, update the reference implementation too, and \
                 run `cargo xtask bless`."
                    .into()
            }
            Self::TooLarge { .. } => "Use a smaller input.".into(),
            Self::ReferenceMismatch(_) if !is_official => {
                "Fix the solver. If a rule changed, update the reference implementation too.".into()
            }
            Self::ReferenceMismatch(_) | Self::ReferencePanic(_) => {
                "Fix the reference implementation.".into()
            }
            Self::SnapshotMismatch(_) => {
                "If the change is correct, run `cargo xtask bless` or `cargo insta review`. If \
                 not, fix the solver."
                    .into()
            }
        }
    }
}

/// Formats the command that moves `case` to `category`.
fn format_move_command(case: &StoredCase, category: CaseCategory) -> String {
    let source = case.path.with_extension("");
    let mut destination = Path::new(case.puzzle.name).join(category.name());
    destination.extend(source.iter().skip(2));
    let force_option = if case.category == CaseCategory::Official { " --force" } else { "" };
    let [source, destination] = [source, destination].map(|path| quote_path(&path));
    format!("cargo xtask move-case {source} {destination}{force_option}")
}
