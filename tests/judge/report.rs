//! Tests report statistics with fixed values, because real measurements are nondeterministic.

use std::time::Duration;

use gridgold::judge::ioi::grade::{Coverage, Deduction, Grade};
use gridgold::judge::report::{CaseRecord, FailedCase, FailureDetails, SuiteReport, json, text};
use gridgold::judge::verdict::Failure;

fn build_record(name: &str, failure: Option<FailedCase>, grade: Option<Grade>) -> CaseRecord {
    let time = Duration::from_millis(1234);
    CaseRecord { name: name.into(), time, peak_kib: Some(4097), failure, grade }
}

fn build_report(records: Vec<CaseRecord>) -> SuiteReport {
    SuiteReport { records, ..SuiteReport::default() }
}

#[test]
fn report_includes_time_memory_and_coverage() {
    let passed_records = [(3, 4), (5, 8)].map(|(open_count, max_open_count)| {
        let coverage = Some(Coverage { open_count, max_open_count });
        build_record("a", None, Some(Grade { deduction: Deduction::Items(Vec::new()), coverage }))
    });
    let report = build_report(passed_records.into());
    let expected = "\
coverage: 8 of 12 possible open squares (66%)
2 of 2 passed; max time 1234 ms, peak memory 5 MiB
";
    assert_eq!(text::format_report(&report, text::CaseListing::Failures), expected);

    let json: serde_json::Value = json::format_report(&report).parse().unwrap();
    assert_eq!(json["coverage"], serde_json::json!({ "open": 8, "possible": 12 }));
    assert_eq!(json["cases"][0]["milliseconds"], 1234.0);
}

#[test]
fn smallest_failure_minimizes_input_plus_expected_bytes() {
    let build_failed_record = |name, input_bytes, expected_bytes| {
        let details = FailureDetails {
            failure: Failure::new("wrong"),
            input_head: Vec::new(),
            input_bytes,
            expected_bytes,
            stdout_tail: String::new(),
            stderr_excerpt: String::new(),
            note: None,
        };
        let failure = FailedCase { details, rerun_command: String::new(), saved_input: None };
        build_record(name, Some(failure), None)
    };
    let report = build_report(vec![
        build_failed_record("a", 1, 10),
        build_failed_record("b", 10, 1),
        build_failed_record("c", 4, 4),
    ]);
    assert_eq!(report.find_smallest_failure().unwrap().0.name, "c");
}
