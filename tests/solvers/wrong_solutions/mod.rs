//! Plausible wrong solutions. Each overrides one step of a reference implementation.

mod continents;
mod dungeon;
mod maze;

/// A solution with a deliberate bug.
pub struct WrongSolution {
    /// The bug, as a verb phrase that completes "a program that".
    pub description: &'static str,
    pub solve: fn(&str) -> String,
}

/// The wrong solutions of each puzzle. An entry is optional.
pub const BY_PUZZLE: &[(&str, &[WrongSolution])] = &[
    ("dungeon", dungeon::WRONG_SOLUTIONS),
    ("continents", continents::WRONG_SOLUTIONS),
    ("maze", maze::WRONG_SOLUTIONS),
];

/// Returns the wrong solutions for `puzzle_name`, or an empty slice if `BY_PUZZLE` has no entry.
pub fn get_wrong_solutions(puzzle_name: &str) -> &'static [WrongSolution] {
    BY_PUZZLE.iter().find(|(name, _)| *name == puzzle_name).map_or(&[], |(_, solutions)| solutions)
}

/// Defines `WRONG_SOLUTIONS` from entries of the form `"description" => step: replacement`, where
/// `step` is a field of `Algorithm`.
macro_rules! define_wrong_solutions {
    ($($description:literal => $step:ident: $replacement:expr,)*) => {
        pub const WRONG_SOLUTIONS: &[super::WrongSolution] = &[$(super::WrongSolution {
            description: $description,
            solve: |input| Algorithm { $step: $replacement, ..REFERENCE }.solve_input(input),
        },)*];
    };
}
use define_wrong_solutions;
