//! The JSON report. `docs/judge.md` describes its fields.

use serde_json::{Value, json};

use super::{CaseRecord, FailedCase, SuiteReport};
use crate::judge::ioi::grade::Coverage;
use crate::judge::ioi::score::{compute_score, sum_coverage};
use crate::judge::verdict::{FailureKind, OutputExcerpt, PASSED_VERDICT};

pub fn format_report(report: &SuiteReport) -> String {
    let mut credits = Vec::new();
    let mut unobserved_credits = Vec::new();
    for result in &report.credits {
        let credit = &result.credit;
        let mut credit_json = json!({ "line": credit.item.to_string(), "points": credit.points });
        if let Some(checker) = credit.checked_by {
            credit_json["checked_by"] = checker.to_string().into();
            unobserved_credits.push(credit_json);
        } else {
            credit_json["earned"] = result.compute_earned_points().into();
            credit_json["cases_missed"] = result.failed_case_count.into();
            credits.push(credit_json);
        }
    }
    let mut verdict_counts =
        Value::from_iter(FailureKind::ALL.map(|kind| (kind.name(), report.count_failures(kind))));
    verdict_counts[PASSED_VERDICT] = report.count_passes().into();
    let score = compute_score(&report.credits);
    let cases = Value::from_iter(report.records.iter().map(serialize_case));
    let report_json = json!({
        "passed": report.has_passed(),
        "total": report.records.len(),
        "not_run": report.not_run_count,
        "unused_files": report.unused_files,
        "verdicts": verdict_counts,
        "smallest_failure": report.find_smallest_failure().map(|(record, _)| &record.name),
        "score": score.map(|score| score.earned_points),
        "possible": score.map(|score| score.max_points),
        "caveat": report.caveat,
        "credits": credits,
        "unobserved_credits": unobserved_credits,
        "coverage": sum_coverage(&report.list_grades()).map(serialize_coverage),
        "cases": cases,
    });
    escape_control_characters(&format!("{report_json:#}\n"))
}

fn serialize_case(record: &CaseRecord) -> Value {
    let failure = record.failure.as_ref();
    let coverage = record.grade.as_ref().and_then(|grade| grade.coverage);
    json!({
        "name": record.name,
        "verdict": failure.map_or(PASSED_VERDICT, |failure| failure.details.failure.kind.name()),
        "milliseconds": record.time.as_micros() as f64 / 1000.0,
        "peak_kib": record.peak_kib,
        "coverage": coverage.map(serialize_coverage),
        "failure": failure.map(serialize_failure),
    })
}

fn serialize_failure(FailedCase { details, rerun_command, .. }: &FailedCase) -> Value {
    let (diff, drawing) = match &details.failure.excerpt {
        Some(OutputExcerpt::Diff(diff)) => (Some(diff), None),
        Some(OutputExcerpt::Drawing(drawing)) => (None, Some(drawing)),
        None => (None, None),
    };
    json!({
        "reason": details.failure.reason,
        "row": diff.map(|diff| diff.position.y + 1),
        "column": diff.map(|diff| diff.position.x + 1),
        "diff": diff.map(|diff| diff.to_string()),
        "maze": drawing,
        "input": String::from_utf8_lossy(&details.input_head),
        "input_bytes": details.input_bytes,
        "stdout": details.stdout_tail,
        "stderr": details.stderr_excerpt,
        "rerun": rerun_command,
    })
}

fn serialize_coverage(Coverage { open_count, max_open_count }: Coverage) -> Value {
    json!({ "open": open_count, "possible": max_open_count })
}

/// Escapes the remaining control characters in `json`. JSON requires escapes only for U+0000 to
/// U+001F, but terminals also interpret DEL and the C1 controls.
fn escape_control_characters(json: &str) -> String {
    let mut escaped_json = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_control() && character != '\n' {
            escaped_json += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped_json.push(character);
        }
    }
    escaped_json
}
