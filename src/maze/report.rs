//! The maze validation report and its messages.

use std::fmt;

use super::Dimensions;
use crate::grid::{Pos, Size};

/// The kind of a rule violation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// N or M is outside 3 to 20.
    Size,
    /// The top row has no entry.
    NoEntry,
    /// The top row has more than one entry.
    SecondEntry,
    /// A border square other than the entry is open.
    OpenBorder,
    /// No square contains the treasure.
    NoTreasure,
    /// More than one square contains a treasure.
    SecondTreasure,
    /// An open square is unreachable from the entry.
    WalledOff,
    /// Two paths join at a square, which creates a cycle.
    Join,
    /// The treasure is not at an endpoint.
    NoEndpoint,
    /// Another path is longer than the route to the treasure.
    NotLongest {
        /// The length of the route to the treasure.
        length: u32,
        /// The length of the longest path.
        longest: u32,
        /// The endpoint of the longest path.
        endpoint: Pos,
    },
}

/// A rule violation and its position, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The violated rule.
    pub rule: Rule,
    /// The position in squares, or `None` if the violation applies to the whole maze.
    pub at: Option<Pos>,
}

/// The result of [`check`](super::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The size in the header.
    pub size: Size,
    /// The rule violations, at most 20 per rule.
    pub faults: Vec<Fault>,
    /// The number of violations omitted from `faults`.
    pub unlisted: usize,
    /// The number of open squares. A count below the maximum is not a violation.
    pub open: usize,
}

/// Formats one line per violation, then the open square count.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for violation in &self.faults {
            writeln!(f, "{violation}")?;
        }
        if self.faults.is_empty() {
            writeln!(f, "every rule holds")?;
        } else if self.unlisted > 0 {
            writeln!(f, "and {} more violations", self.unlisted)?;
        }
        write!(f, "open squares: {}", self.open)?;
        if let Some(dimensions) = Dimensions::new(self.size) {
            write!(f, " of {} possible", dimensions.most_open_squares())?;
        }
        writeln!(f, " at {}", self.size)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(position) = self.at {
            write!(f, "{position}: ")?;
        }
        let message = match self.rule {
            Rule::Size => "header: N and M must be from 3 to 20",
            Rule::NoEntry => "row 1: no entry; the top row must have one space",
            Rule::SecondEntry => "a second entry; the top row must have one space",
            Rule::OpenBorder => "the border is open; only the entry may be open",
            Rule::NoTreasure => "no treasure; one square must be 'T '",
            Rule::SecondTreasure => "a second treasure; there must be one",
            Rule::WalledOff => "unreachable; a path from the entry must reach every open square",
            Rule::Join => "two paths join; they may only fork",
            Rule::NoEndpoint => "the treasure isn't at an endpoint; the path continues",
            Rule::NotLongest { length, longest, endpoint } => &format!(
                "the treasure's path has length {length}; \
                 the longest has {longest} and ends at {endpoint}"
            ),
        };
        f.write_str(message)
    }
}
