//! Comparison of actual and expected output.

use super::{CORRECT_STEPS, create_suite, run_judge};
use crate::TestDirectory;

fn create_suite_expecting(expected: &str) -> TestDirectory {
    TestDirectory::with_files(&[("s/one.in", ""), ("s/one.out", expected)])
}

fn encode_utf16_with_bom(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn comparison_ignores_crlf_and_missing_final_line_break() {
    for actual in ["a b\r\nc\r\n", "a b\nc", "a b\r\nc"] {
        run_judge(&create_suite(), "s", &format!("write-stdout '{actual}'"))
            .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
    }
    run_judge(&create_suite_expecting("\u{feff}a b\r\nc\r\n"), "s", CORRECT_STEPS)
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn bom_and_utf16_are_decoded_in_input_and_both_outputs() {
    let test_dir =
        TestDirectory::with_files(&[("s/1.in", "\u{feff}é\n"), ("s/1.out", "\u{feff}é\n")]);
    test_dir.write_file("s/2.in", encode_utf16_with_bom("é\r\n"));
    test_dir.write_file("s/2.out", encode_utf16_with_bom("é\r\n"));
    run_judge(&test_dir, "s", "read replace é é print")
        .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    for path in ["s/1.out", "s/2.out"] {
        run_judge(&test_dir, "s", &format!("load {path} print"))
            .assert_exit_and_stdout_contains(0, &["2 of 2 passed"]);
    }
}

#[test]
fn invalid_utf8_after_bom_is_preserved() {
    let test_dir = create_suite_expecting("");
    test_dir.write_file("s/one.out", b"\xef\xbb\xbf\xdb");
    run_judge(&test_dir, "s", "write-byte 219").assert_exit_and_stdout_contains(0, &[]);
}

#[test]
fn input_without_bom_is_passed_unchanged() {
    let test_dir = TestDirectory::with_files(&[("s/one.in", "1\r\n2"), ("s/one.out", "x")]);
    run_judge(&test_dir, "s", "read store stdin-copy").assert_snapshot("unmodified-input");
    assert_eq!(test_dir.read_file("stdin-copy"), "1\r\n2");
}

#[test]
fn whitespace_difference_fails_and_appears_in_diff() {
    run_judge(&create_suite(), "s", "write-stdout 'a b \nc\n'").assert_snapshot("trailing-space");
    for (actual, diff_line) in
        [("\na b\nc\n", "+ (empty line)"), ("a b\nc\n\n", "+ (empty line)"), ("a b c\n", "+ a b·c")]
    {
        run_judge(&create_suite(), "s", &format!("write-stdout '{actual}'"))
            .assert_exit_and_stdout_contains(1, &["whitespace only", diff_line]);
    }
    run_judge(&create_suite_expecting("a \n"), "s", "write-stdout 'a '")
        .assert_exit_and_stdout_contains(0, &[]);
    run_judge(&create_suite_expecting("a \n"), "s", "write-stdout a")
        .assert_exit_and_stdout_contains(1, &["whitespace only", "- a·"]);
}

#[test]
fn whitespace_that_changes_tokens_is_wrong_answer() {
    let output = run_judge(&create_suite_expecting("1 23\n"), "s", "write-stdout 123");
    assert_eq!(output.assert_exit_and_stdout_contains(1, &["wrong answer"]).stderr, "");
    run_judge(&create_suite_expecting("[. ]\n"), "s", "write-stdout '[ .]'")
        .assert_exit_and_stdout_contains(1, &["wrong answer"]);
}

#[test]
fn single_character_output_is_compared() {
    run_judge(&create_suite_expecting(""), "s", "write-stdout '\n'")
        .assert_exit_and_stdout_contains(0, &[]);
    run_judge(&create_suite_expecting(""), "s", "write-stdout x")
        .assert_exit_and_stdout_contains(1, &["wrong answer"]);
}

#[test]
fn dungeon_comparison_rejects_prompt() {
    let steps = "write-stdout 'W H? ' read solve dungeon print";
    run_judge(&TestDirectory::with_examples(), super::DUNGEON_SUITE, steps)
        .assert_exit_and_stdout_contains(1, &["wrong answer"]);
}

#[test]
fn tokens_option_compares_token_sequences() {
    let test_dir = create_suite_expecting("1 2 \n0.5 3\n");
    run_judge(&test_dir, "s --tokens", "write-stdout ' 1\t2 0.5\n\n3'")
        .assert_exit_and_stdout_contains(0, &[]);
    run_judge(&test_dir, "s --tokens", "write-stdout '1 2 0.50 3'")
        .assert_snapshot("token-mismatch");
    run_judge(&test_dir, "s --tokens", "write-stdout '1 2 0.5'")
        .assert_exit_and_stdout_contains(1, &["found the end of the output, expected '3'"]);
    run_judge(&test_dir, "s --tokens", "write-stdout '1 2 0.5 3 4'")
        .assert_exit_and_stdout_contains(1, &["found '4', expected the end"]);
}

#[test]
fn tolerance_option_accepts_error_within_bound() {
    let test_dir = create_suite_expecting("0.333 1000000\n");
    run_judge(&test_dir, "s --tolerance 1e-3", "write-stdout '0.33333 1000000.4'")
        .assert_exit_and_stdout_contains(0, &[]);
    run_judge(&test_dir, "s --tolerance 1e-3", "write-stdout '0.333 1000001'")
        .assert_exit_and_stdout_contains(1, &["--tolerance 0.001 --"]);
    for tolerance in ["NaN", "1", "1e6", "-0.1"] {
        run_judge(&test_dir, &format!("s --tolerance={tolerance}"), "")
            .assert_error_contains("expected a number");
    }
    run_judge(&test_dir, "maze --tokens", "").assert_error_contains("don't apply to the IOI tasks");
}
