//! The diff shared by the case runner, the xtask and the judge.
//!
//! ```text
//! first difference at row 2, column 4 of the output (- expected, + actual)
//!  1   #.#####
//!  2 - #.#.#T#
//!  2 + #.#T#.#
//!         ^ ^
//! ```
//!
//! Only a window around the first difference is compared, so the cost is one pass over the bytes.

mod align;
pub(crate) mod cells;
mod rows;

use std::fmt;

pub use cells::format_listing;

use crate::grid::Pos;
use crate::text::split_characters;

/// The first difference between an expected and an actual text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    /// The position of the first differing character.
    pub position: Pos,
    /// `position` as text, such as "at row 2, column 4 of the output".
    pub location: String,
    /// The rows around `position`, with control characters escaped.
    pub body: String,
}

/// Compares `expected` and `actual` byte by byte. Returns `None` if they are equal.
pub fn compute_diff(expected: &[u8], actual: &[u8]) -> Option<Diff> {
    if expected == actual {
        return None;
    }
    let common_prefix = &expected[..count_common_prefix(expected, actual)];
    let row_start = find_last_row_start(common_prefix);
    let character_pairs =
        split_characters(&expected[row_start..]).zip(split_characters(&actual[row_start..]));
    let position = Pos::new(
        character_pairs.take_while(|(left, right)| left == right).count(),
        count_line_breaks(common_prefix),
    );
    Some(Diff::new(position, rows::format_window(expected, actual, row_start, position)))
}

impl Diff {
    pub(crate) fn new(position: Pos, body: String) -> Self {
        Self { position, location: format!("at {position} of the output"), body }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "first difference {} (- expected, + actual)\n{}", self.location, self.body)
    }
}

/// Returns the length of the common prefix of `left` and `right`, in bytes.
pub(crate) fn count_common_prefix(left: &[u8], right: &[u8]) -> usize {
    // Comparing blocks is many times faster than comparing individual bytes.
    const BLOCK_SIZE: usize = 4096;
    let block_pairs =
        left.as_chunks::<BLOCK_SIZE>().0.iter().zip(right.as_chunks::<BLOCK_SIZE>().0);
    let offset = BLOCK_SIZE * block_pairs.take_while(|(left, right)| left == right).count();
    offset
        + left[offset..]
            .iter()
            .zip(&right[offset..])
            .take_while(|(left, right)| left == right)
            .count()
}

pub(crate) fn find_last_row_start(text: &[u8]) -> usize {
    memchr::memrchr(b'\n', text).map_or(0, |line_break_index| line_break_index + 1)
}

pub(crate) fn count_line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
