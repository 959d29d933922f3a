//! Puzzle-independent output comparisons.

use super::tokens::diff_tokens;
use super::verdict::{Failure, FailureKind, Verdict};
use crate::harness::diff::compute_diff;
use crate::text::quote;

/// The rule by which an actual output must match the expected output.
#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Bytes,
    /// Ignores whitespace. Numbers may differ by `tolerance`.
    Tokens {
        tolerance: Option<f64>,
    },
}

impl Comparison {
    pub fn compare_outputs(self, expected: &[u8], actual: &[u8]) -> Verdict {
        match self {
            Self::Bytes => compare_bytes(expected, actual),
            Self::Tokens { tolerance } => compare_tokens(expected, actual, tolerance),
        }
    }
}

fn compare_bytes(expected: &[u8], actual: &[u8]) -> Verdict {
    // The final line break is optional, so a single empty line equals empty output.
    let is_empty_output = |text: &[u8]| matches!(text, b"" | b"\n");
    if is_empty_output(expected) && is_empty_output(actual) {
        return Ok(());
    }
    let Some(diff) = compute_diff(expected, actual) else { return Ok(()) };
    let position = diff.position;
    let (kind, reason) = if diff_tokens(expected, actual, None).is_none() {
        (FailureKind::WhitespaceOnly, format!("only whitespace differs, first at {position}"))
    } else if actual.is_empty() {
        (FailureKind::WrongAnswer, "the output is empty".into())
    } else {
        (FailureKind::WrongAnswer, format!("differs first at {position}"))
    };
    Err(Failure { kind, ..Failure::new(reason).with_diff(Some(diff)) })
}

fn compare_tokens(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Verdict {
    let Some(token_diff) = diff_tokens(expected, actual, tolerance) else { return Ok(()) };
    let describe_token = |token: &[u8]| match token {
        [] => "the end of the output".to_owned(),
        _ => quote(token),
    };
    let reason = format!(
        "the first token that differs is at {}: found {}, expected {}",
        token_diff.diff.position,
        describe_token(token_diff.actual),
        describe_token(token_diff.expected)
    );
    Err(Failure::new(reason).with_diff(Some(token_diff.diff)))
}
