//! Runs a solver on an input, and derives the input's category and snapshot.

use std::fmt::Write;

use anyhow::{Result, anyhow, bail};

use super::diff::{Diff, compute_diff, format_listing};
use super::files::{decode_text, normalize_text};
use super::panics::catch_panic;
use super::puzzle::{Puzzle, SolverOutput};
use super::tree::CaseCategory;
use crate::text::{InputError, split_characters};

/// The maximum output length that CodinGame's editor accepts, in characters.
pub const OUTPUT_LIMIT: usize = 1_000;
/// The maximum input length that CodinGame's editor accepts, in characters.
pub const INPUT_LIMIT: usize = 10_000;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Counts the characters in `bytes` as CodinGame does: each line break counts as 1, except the
/// final line break, which isn't stored.
pub fn count_characters(bytes: &[u8]) -> usize {
    split_characters(&normalize_text(bytes)).count().saturating_sub(1)
}

/// Returns a message for each CodinGame limit that `input_length` or `output_length` exceeds.
pub fn describe_exceeded_limits(input_length: usize, output_length: usize) -> Vec<String> {
    let mut messages = Vec::new();
    for (stream_name, length, limit) in
        [("output", output_length, OUTPUT_LIMIT), ("input", input_length, INPUT_LIMIT)]
    {
        if length > limit {
            messages.push(format!(
                "the {stream_name} has {length} characters, over the limit of {limit}"
            ));
        }
    }
    messages
}

/// An input and the solver's result for it.
pub struct SolverRun<'a> {
    puzzle: &'a Puzzle,
    input: &'a [u8],
    /// The solver's output, or the error with which the solver rejected the input.
    pub result: Result<SolverOutput, InputError>,
}

impl<'a> SolverRun<'a> {
    /// Decodes `input`, the raw contents of an input file, and runs the solver of `puzzle`.
    pub fn new(puzzle: &'a Puzzle, input: &'a [u8]) -> Self {
        let result = (puzzle.solve)(&decode_text(input.to_vec()));
        Self { puzzle, input, result }
    }

    /// Returns the input's category and the reason for it. Never returns `Official`.
    pub fn classify(&self) -> (CaseCategory, String) {
        let solver_output = match &self.result {
            Ok(solver_output) => solver_output,
            Err(error) => {
                return (
                    CaseCategory::Invalid,
                    format!("the solver rejects the input (input:{error})"),
                );
            }
        };
        let canonical_input =
            solver_output.canonical_input.clone().unwrap_or_else(|| normalize_text(self.input));
        if let Some(reason) = &solver_output.unspecified_reason {
            (CaseCategory::Beyond, reason.clone())
        } else if let Some(Diff { position, .. }) = compute_diff(&canonical_input, self.input) {
            (
                CaseCategory::Beyond,
                format!(
                    "the input differs from its canonical format at {position} \
                     (the format of the published examples, with LF after each line)"
                ),
            )
        } else if let Some(reason) = self.describe_exceeded_limit() {
            (CaseCategory::Large, reason)
        } else {
            (
                CaseCategory::Extra,
                "the input is canonical and satisfies all constraints and limits".into(),
            )
        }
    }

    /// Returns whether the input may be stored in `category`.
    pub fn is_allowed_in(&self, category: CaseCategory) -> bool {
        if category == CaseCategory::Official {
            // A published example may violate the statement's constraints, as one validator's R
            // does.
            return self.result.is_ok() && self.describe_exceeded_limit().is_none();
        }
        category == self.classify().0
    }

    /// Formats the snapshot. The statistics come last, because insta ignores trailing whitespace.
    pub fn format_snapshot(&self) -> String {
        let decoded_input = decode_text(self.input.to_vec());
        let encoding_note = if decoded_input == self.input {
            ""
        } else if self.input.starts_with(BYTE_ORDER_MARK.as_bytes()) {
            ", with a UTF-8 byte-order mark"
        } else {
            ", encoded as UTF-16"
        };
        let mut text = format!(
            "{} input{encoding_note}:\n{}\n",
            self.puzzle.name,
            format_listing(&decoded_input)
        );
        let solver_output = match &self.result {
            Ok(solver_output) => solver_output,
            Err(error) => return text + &format!("rejected:\ninput:{error}\n"),
        };
        text += &format!(
            "expected output:\n{}\n{}",
            format_listing(&solver_output.output),
            solver_output.statistics
        );
        if self.puzzle.is_codingame {
            let length = count_characters(&solver_output.output);
            _ = writeln!(
                text,
                "output length: {length} characters (CodinGame limit: {OUTPUT_LIMIT})"
            );
        }
        if let (CaseCategory::Beyond, reason) = self.classify() {
            _ = writeln!(text, "unspecified by the statement: {reason}");
        }
        text
    }

    /// Describes a CodinGame limit that the case exceeds, if the limits apply to the puzzle.
    fn describe_exceeded_limit(&self) -> Option<String> {
        let solver_output = self.result.as_ref().ok().filter(|_| self.puzzle.is_codingame)?;
        describe_exceeded_limits(
            count_characters(self.input),
            count_characters(&solver_output.output),
        )
        .pop()
    }
}

/// Returns the expected output for a generated `input`. Fails if the input's category isn't judged,
/// so that such an input never counts as a pass.
pub fn solve_valid_input(puzzle: &Puzzle, input: &[u8]) -> Result<Vec<u8>> {
    let input_text = String::from_utf8_lossy(input);
    let solver_run = catch_panic(|| SolverRun::new(puzzle, input)).map_err(|message| {
        anyhow!("the solver panics on the generated input '{input_text}': {}", message.trim_end())
    })?;
    let (category, reason) = solver_run.classify();
    match solver_run.result {
        Ok(solver_output) if category.is_judged() => Ok(solver_output.output),
        _ => bail!("gridgold generated the invalid input '{input_text}': {reason}"),
    }
}
