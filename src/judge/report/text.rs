//! The human-readable report. The most important information is printed last.

use std::fmt::Write;
use std::path::Path;
use std::ptr;
use std::time::Duration;

use anstyle::AnsiColor;

use super::{
    CaseRecord, FailedCase, FailureDetails, SavedInput, ShrinkLimit, StressReport, SuiteReport,
};
use crate::harness::diff::format_listing;
use crate::harness::files::escape_path;
use crate::harness::format_truncated_list;
use crate::judge::ioi::grade::Coverage;
use crate::judge::ioi::score::{Score, compute_score, sum_coverage};
use crate::judge::verdict::{FailureKind, OutputExcerpt, PASSED_VERDICT};
use crate::text::escape;

/// The maximum dimensions of the listing of a truncated input.
const MAX_INPUT_LINES: usize = 10;
const MAX_INPUT_COLUMNS: usize = 80;
/// The length of the longest verdict name.
const VERDICT_WIDTH: usize = 15;

/// The cases that get a line at the start of a report.
#[derive(Clone, Copy, PartialEq)]
pub enum CaseListing {
    /// The failures, except the smallest, which is reported in detail.
    Failures,
    AllCases,
}

/// Formats `report`: one line per case of `listing`, the credits table, the details of the smallest
/// failure, and the summary.
pub fn format_report(report: &SuiteReport, listing: CaseListing) -> String {
    let smallest_failure = report.find_smallest_failure();
    let mut case_lines = String::new();
    for record in &report.records {
        let is_smallest = smallest_failure.is_some_and(|(smallest, _)| ptr::eq(smallest, record));
        if listing == CaseListing::AllCases || (record.failure.is_some() && !is_smallest) {
            case_lines += &format_case_line(record);
        }
    }
    let mut paragraphs = vec![case_lines, format_credits_table(report)];
    if let Some((record, failure)) = smallest_failure {
        let mut resource_usage = format!("{:.0} ms", to_milliseconds(record.time));
        if let Some(kib) = record.peak_kib {
            resource_usage += &format!(", {} MiB", to_mebibytes(kib));
        }
        paragraphs.push(format_failure(
            &failure.details,
            &format!(": {} ({resource_usage})", escape(record.name.as_bytes())),
        ));
        paragraphs.push(format_rerun_hint(failure));
    }
    paragraphs.push(format_summary(report));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

pub fn format_stress_report(report: &StressReport) -> String {
    let StressReport { seed, run_count, .. } = report;
    let Some(failure) = &report.failure else {
        return format!("passed all {run_count} inputs (seed {seed})\n");
    };
    let mut text = String::new();
    if let Some(command) = &failure.new_case_command {
        text += &format!("add the input as a case:\n{command}\n\n");
    }
    text += &format_failure(&failure.details, &format!(" (seed {seed})"));
    if let Some(reached_limit) = failure.reached_limit {
        let limit = match reached_limit {
            ShrinkLimit::Timeout(timeout) => format!("{} s", timeout.as_secs_f64()),
            ShrinkLimit::RunCount(run_count) => format!("{run_count} runs"),
        };
        text += &format!(
            "\nShrinking stopped at its limit of {limit}, so a smaller input may fail too.\n"
        );
    }
    if let Some(SavedInput { path, rerun_command }) = &failure.saved_input {
        text += &format!("\n{}", format_saved_input_hint(path, rerun_command));
    }
    text
}

/// Formats the input and output in `details`, then the verdict with `heading`, the reason and the
/// diff.
fn format_failure(details: &FailureDetails, heading: &str) -> String {
    let failure = &details.failure;
    let mut text = format_input(details);
    if let Some(note) = &details.note {
        text += &format!("\ncase description:\n{note}");
    }
    let is_output_shown = failure.kind.is_output_error() && failure.excerpt.is_some();
    if !is_output_shown && !details.stdout_tail.is_empty() {
        text += &format!("\nthe end of standard output:\n{}", details.stdout_tail);
    }
    if !details.stderr_excerpt.is_empty() {
        text += &format!("\nstandard error:\n{}", details.stderr_excerpt);
    }
    let verdict =
        format!("{}{heading}\n{}\n", format_verdict_label(failure.kind, 0), failure.reason);
    match &failure.excerpt {
        Some(OutputExcerpt::Drawing(drawing)) => format!("{text}\n{drawing}\n{verdict}"),
        Some(OutputExcerpt::Diff(diff)) => format!("{text}\n{verdict}\n{diff}"),
        None => format!("{text}\n{verdict}"),
    }
}

fn format_input(details: &FailureDetails) -> String {
    let listing = format_listing(&details.input_head);
    if details.input_bytes == details.input_head.len() {
        return format!("input:\n{listing}");
    }
    let mut text = format!("input (truncated, {} bytes in total):\n", details.input_bytes);
    for line in listing.lines().take(MAX_INPUT_LINES) {
        text.extend(line.chars().take(MAX_INPUT_COLUMNS));
        text.push('\n');
    }
    text
}

fn format_rerun_hint(FailedCase { details, rerun_command, saved_input }: &FailedCase) -> String {
    match saved_input {
        Some(path) => format_saved_input_hint(path, rerun_command),
        None if details.failure.kind == FailureKind::Crash => {
            format!(
                "rerun this case (--save DIR saves its input for a debugger):\n{rerun_command}\n"
            )
        }
        None => format!("rerun this case:\n{rerun_command}\n"),
    }
}

fn format_saved_input_hint(path: &Path, rerun_command: &str) -> String {
    format!("the input is saved as {}; rerun this case:\n{rerun_command}\n", escape_path(path))
}

fn format_case_line(record: &CaseRecord) -> String {
    let verdict_label = match &record.failure {
        Some(failure) => format_verdict_label(failure.details.failure.kind, VERDICT_WIDTH),
        None => format!("{PASSED_VERDICT:VERDICT_WIDTH$}"),
    };
    let memory_column = record.peak_kib.map(|kib| format!(" {:4} MiB", to_mebibytes(kib)));
    format!(
        "{verdict_label} {:5.0} ms{}  {}\n",
        to_milliseconds(record.time),
        memory_column.unwrap_or_default(),
        escape(record.name.as_bytes())
    )
}

fn format_credits_table(report: &SuiteReport) -> String {
    let mut observed_rows = String::new();
    let mut unobserved_rows = String::new();
    for result in &report.credits {
        let credit = &result.credit;
        let line = format!("of {:2}  {}", credit.points, credit.item);
        if let Some(checker) = credit.checked_by {
            unobserved_rows += &format!("  ? {line}: needs {checker}\n");
            continue;
        }
        observed_rows += &format!("{:3} {line}", result.compute_earned_points());
        let failed_case_count = result.failed_case_count;
        if failed_case_count > 0 {
            observed_rows +=
                &format!(": failed in {failed_case_count} of {} cases", report.records.len());
        }
        observed_rows.push('\n');
    }
    observed_rows + &unobserved_rows
}

fn format_summary(report: &SuiteReport) -> String {
    let mut text = String::new();
    if !report.unused_files.is_empty() {
        let file_list = format_truncated_list(&report.unused_files, ", ");
        _ = writeln!(text, "unused files: {} ({file_list})", report.unused_files.len());
    }
    if let Some(Coverage { open_count, max_open_count }) = sum_coverage(&report.list_grades()) {
        let percent = 100 * open_count / max_open_count;
        _ = writeln!(
            text,
            "coverage: {open_count} of {max_open_count} possible open squares ({percent}%)"
        );
    }
    if let Some(Score { earned_points, max_points }) = compute_score(&report.credits) {
        _ = writeln!(
            text,
            "credits: {earned_points} of the {max_points} points that this run can observe"
        );
    }
    if let Some(caveat) = report.caveat {
        _ = writeln!(text, "{caveat}");
    }

    let records = &report.records;
    _ = write!(text, "{} of {} passed", report.count_passes(), records.len());
    for kind in FailureKind::ALL.into_iter().filter(|&kind| report.count_failures(kind) > 0) {
        _ = write!(text, ", {} {}", report.count_failures(kind), kind.name());
    }
    if report.not_run_count > 0 {
        _ = write!(text, ", {} more not run", report.not_run_count);
    }
    let max_time = records.iter().map(|record| record.time).max().unwrap_or_default();
    _ = write!(text, "; max time {:.0} ms", to_milliseconds(max_time));
    if let Some(kib) = records.iter().filter_map(|record| record.peak_kib).max() {
        _ = write!(text, ", peak memory {} MiB", to_mebibytes(kib));
    }
    text + "\n"
}

/// Formats the name of `kind` in red, padded to `width`. The colour is stripped on output if the
/// stream is not a terminal.
fn format_verdict_label(kind: FailureKind, width: usize) -> String {
    let style = AnsiColor::Red.on_default().bold();
    format!("{style}{:width$}{style:#}", kind.name())
}

fn to_milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn to_mebibytes(kib: u64) -> u64 {
    kib.div_ceil(1024)
}
