//! Tests the parsers on non-canonical and malformed inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gridgold::harness::puzzles::{self};
use gridgold::harness::solver_run::SolverRun;

use crate::examples::builders::mutate_bytes;
use crate::sweep::sample_sweep;

#[test]
fn mutated_input_causes_no_panic_or_control_characters() {
    const SMALL_SIZE_COUNT: usize = 30;
    const MUTATIONS_PER_SIZE: usize = 100;
    let rng = &mut gridgold::rng(1);
    let mut accepted_count = 0;
    let mut rejected_count = 0;
    for (puzzle, generator) in crate::list_puzzles_with_generators() {
        for size in generator.list_sizes().into_iter().take(SMALL_SIZE_COUNT) {
            let canonical_input = (generator.generate)(size, rng);
            for _ in sample_sweep(0..MUTATIONS_PER_SIZE, 10) {
                let input = mutate_bytes(&canonical_input, rng);
                let format_context =
                    || format!("{}, input \"{}\"", puzzle.name, input.escape_ascii());
                let Ok(solver_run) =
                    catch_unwind(AssertUnwindSafe(|| SolverRun::new(puzzle, &input)))
                else {
                    panic!("{}: the solver panicked", format_context());
                };
                let has_control_characters =
                    solver_run.format_snapshot().contains(|c: char| c.is_control() && c != '\n');
                assert!(
                    !has_control_characters,
                    "{}: the snapshot contains control characters",
                    format_context()
                );
                match solver_run.result {
                    Ok(_) => accepted_count += 1,
                    Err(_) => rejected_count += 1,
                }
            }
        }
    }
    assert!(
        accepted_count > 0 && rejected_count > 0,
        "{accepted_count} inputs accepted and {rejected_count} rejected, expected both above 0"
    );
}

/// Asserts that the solver of `puzzle_name` produces the same output for every encoding and
/// whitespace variant of an input.
pub fn assert_accepts_input_variants(puzzle_name: &str) {
    let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
    let canonical_input = &crate::generate_max_size_input(puzzle_name);
    let expected = &crate::generator::compute_expected_output(puzzle, canonical_input.as_bytes());
    let mut variants = build_encoding_variants(canonical_input);
    for whitespace_variant in build_whitespace_variants(canonical_input) {
        variants.extend(build_encoding_variants(&whitespace_variant));
    }
    for variant in variants {
        let context = format!("{puzzle_name}, input \"{}\"", variant.escape_ascii());
        match SolverRun::new(puzzle, &variant).result {
            Ok(actual) => {
                crate::assert_text_eq(&context, expected, &crate::decode_text(&actual.output))
            }
            Err(error) => panic!("{context}: the solver rejected the input: {error}"),
        }
    }
}

/// Asserts that the parser of `puzzle_name` rejects a title before a valid input, with a
/// title-specific error on line 1.
pub fn assert_rejects_title_lines(puzzle_name: &str) {
    let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
    let canonical_input = crate::generate_max_size_input(puzzle_name);
    let get_parse_error = |input: String| (puzzle.solve)(input.as_bytes()).expect_err(&input);
    for title in ["Input\n", "Example 1:\n\n", "1. Small one\n", "  TASK 4.1\n  ========\n"] {
        // The title-specific error applies only if the remaining input is valid.
        let title_error = get_parse_error(format!("{title}{canonical_input}"));
        assert_eq!(title_error.line, 1, "{puzzle_name}, title {title:?}");
        assert_ne!(
            title_error,
            get_parse_error(format!("{title}{canonical_input}?")),
            "{puzzle_name}, title {title:?}"
        );
    }
}

/// Returns `text` with the encodings, line endings and padding that editors produce.
fn build_encoding_variants(text: &str) -> Vec<Vec<u8>> {
    let crlf_text = text.replace('\n', "\r\n");
    let utf16_units: Vec<u16> = format!("\u{feff}{crlf_text}").encode_utf16().collect();
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        crlf_text.clone().into(),
        text.trim_end().into(),
        format!("\u{feff}{text}").into(),
        utf16_units.iter().flat_map(|unit| unit.to_le_bytes()).collect(),
        utf16_units.iter().flat_map(|unit| unit.to_be_bytes()).collect(),
        format!("\n \r\n{text}\n\t\n").into(),
        text.replace('\n', " \t \n").into(),
        format!("{crlf_text}\x1a").into(),
        format!("{}\x1a\r\n", text.trim_end()).into(),
    ]
}

/// Returns `text` with the indentation, blank lines and no-break spaces that pasting introduces.
fn build_whitespace_variants(text: &str) -> Vec<String> {
    let indent_lines = |text: &str, indentation: &str| -> String {
        text.lines().map(|line| format!("{indentation}{line}\n")).collect()
    };
    let double_spaced_text = text.replace('\n', "\n\n");
    let combined_variant = indent_lines(&double_spaced_text, "    ").replace(' ', "\u{a0}");
    vec![
        text.replace(' ', "\u{a0}"),
        text.replace("  ", "\u{a0} "),
        indent_lines(text, " "),
        indent_lines(text, "  "),
        indent_lines(text, "\t"),
        double_spaced_text,
        combined_variant,
    ]
}
