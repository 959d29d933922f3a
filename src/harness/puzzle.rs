//! The interface between a puzzle and the case runner or the xtask.

use super::generators::Generator;
use super::reference::ReferenceFn;
use crate::text::InputError;

/// A function that solves a decoded input, or rejects it with an [`InputError`].
pub type SolveFn = fn(&[u8]) -> Result<SolverOutput, InputError>;

/// A puzzle's name, solver and optional components. Inputs and outputs are byte strings.
#[derive(Debug)]
pub struct Puzzle {
    /// The name of the puzzle's directory in `cases`, also used on the command line.
    pub name: &'static str,
    /// The puzzle's solver.
    pub solve: SolveFn,
    /// The reference implementation. If `None`, nothing verifies the puzzle's `.out` files.
    pub reference: Option<ReferenceFn>,
    /// Generates inputs whose output the statement specifies, for `new-case --random` and `stress`.
    pub generator: Option<Generator>,
    /// Whether CodinGame's length limits and its pairing of tests and validators apply.
    pub is_codingame: bool,
}

/// The solver's output for an input, with metadata.
#[derive(Clone, Debug)]
pub struct SolverOutput {
    /// The correct standard output.
    pub output: Vec<u8>,
    /// The input in canonical format, which is that of the published examples. If `None`, the
    /// canonical input is the result of `normalize_text`.
    pub canonical_input: Option<Vec<u8>>,
    /// The statistics to include in the snapshot.
    pub statistics: String,
    /// The reason why the statement leaves the output for this input unspecified, if any.
    pub unspecified_reason: Option<String>,
}

impl Puzzle {
    /// Creates a puzzle without a reference implementation, a generator or CodinGame's limits.
    pub const fn new(name: &'static str, solve: SolveFn) -> Self {
        Self { name, solve, reference: None, generator: None, is_codingame: false }
    }
}

/// Wraps an output that has no metadata.
impl From<String> for SolverOutput {
    fn from(output: String) -> Self {
        Self {
            output: output.into(),
            canonical_input: None,
            statistics: String::new(),
            unspecified_reason: None,
        }
    }
}
