//! Tests the format of output diffs.

use gridgold::harness::diff::compute_diff;

/// Formats the diff of `expected` and `actual` without its header line.
fn format_diff_body(expected: &str, actual: &str) -> String {
    let diff_text = compute_diff(expected.as_bytes(), actual.as_bytes()).unwrap().to_string();
    diff_text.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn diff_marks_differing_characters() {
    assert_eq!(compute_diff(b"a\n", b"a\n"), None);
    let expected = "\
first difference at row 2, column 4 of the output (- expected, + actual)
 1   #.#####
 2 - #.#.#T#
 2 + #.#T#.#
        ^ ^
";
    assert_eq!(
        compute_diff(b"#.#####\n#.#.#T#\n", b"#.#####\n#.#T#.#\n").unwrap().to_string(),
        expected
    );
}

#[test]
fn diff_makes_whitespace_differences_visible() {
    assert_eq!(format_diff_body("a\n", "a \n"), " 1 - a\n 1 + a·\n      ^\n");
    assert_eq!(format_diff_body("a\n", "a\r\n"), " 1 - a\n 1 + a\\r\n      ^^\n");
    assert_eq!(format_diff_body("a b\n", "a  b\n"), " 1 - a b\n 1 + a ·b\n       ^\n");
    assert_eq!(format_diff_body("a\n", "a"), " 1 - a\n 1 + a (no line break)\n");
    assert_eq!(format_diff_body("a\n", "\na\n"), " 1 + (empty line)\n 1   a\n");
}

#[test]
fn diff_reports_missing_row_as_single_deletion() {
    let format_rows_except = |omitted_number| -> String {
        let row_numbers = (1..999).filter(|&number| number != omitted_number);
        row_numbers.map(|number| format!("{number}\n")).collect()
    };
    let diff_body = format_diff_body(&format_rows_except(0), &format_rows_except(500));
    assert_eq!(diff_body, "498   498\n499   499\n500 - 500\n501   501\n502   502\n      ...\n");
}

#[test]
fn diff_is_truncated_for_large_outputs() {
    let row = "#".repeat(100_000);
    let actual = format!("{}!{}\n", &row[..70_000], &row[70_001..]).repeat(50);
    let diff = compute_diff(format!("{row}\n").repeat(50).as_bytes(), actual.as_bytes()).unwrap();
    assert_eq!((diff.position.y, diff.position.x), (0, 70_000));
    assert!(diff.to_string().len() < 3000 && diff.to_string().contains("#!#"), "{diff}");
    assert!(diff.body.starts_with(" 1 - …#"), "{diff}");
    assert!(
        format_diff_body(&format!("a\n{row}"), &format!("b\n{row}"))
            .starts_with(" 1 - a\n 1 + b\n")
    );
}
