//! Tests token-based comparison.

use gridgold::judge::tokens::diff_tokens;

#[test]
fn tolerance_is_absolute_or_relative_and_excludes_integers() {
    for (expected, actual, is_within_tolerance) in [
        ("0.1", "0.100001", true),
        ("0.1", "0.1000011", false),
        ("0", "-1e-7", true),
        ("0", "0.000001", true),
        ("0", "0.0000010001", false),
        ("5000000.0", "5000005", true),
        ("5000000.0", "5000006", false),
        ("5000000", "5000001", false),
        ("90000000000000000001", "90000000000000000002", false),
        ("7", "+007", true),
        ("0", "-0", true),
        ("1", "-1", false),
        ("1.0", "NaN", false),
        ("nan", "NaN", false),
        ("1e308", "inf", false),
        ("yes", "YES", false),
    ] {
        let token_diff = diff_tokens(expected.as_bytes(), actual.as_bytes(), Some(1e-6));
        assert_eq!(
            token_diff.is_none(),
            is_within_tolerance,
            "expected {expected}, actual {actual}"
        );
    }
}

#[test]
fn token_diff_shows_containing_row_of_each_output() {
    let diff_text = diff_tokens(b"0.5\n0.25\n", b"0.5 0.3\n", None).unwrap().diff.to_string();
    let expected = "\
first difference at row 1, column 5 of the output (- expected, + actual)
 2 - 0.25
     ^^^^
 1 + 0.5 0.3
         ^^^
";
    assert_eq!(diff_text, expected);

    let long_prefix = "12 ".repeat(9000);
    let (expected, actual) = (format!("{long_prefix}345"), format!("{long_prefix}34 5"));
    let diff_text =
        diff_tokens(expected.as_bytes(), actual.as_bytes(), None).unwrap().diff.to_string();
    let line_lengths: Vec<_> = diff_text.lines().map(|line| line.chars().count()).collect();
    assert!(line_lengths[1] == line_lengths[2] && line_lengths[1] < 80, "{diff_text}");
}
