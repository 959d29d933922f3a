//! Aligns two sequences: the rows of two texts, or the characters of two rows.

use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffTag};

/// The Myers alignment is used only if it reduces the difference count by more than this factor.
const MYERS_GAIN_THRESHOLD: usize = 4;

/// A pair of aligned index ranges, one in each sequence.
pub struct Segment {
    pub is_different: bool,
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

/// Aligns `expected` with `actual`.
///
/// Grids are repetitive, so a shifted alignment often matches by coincidence. Sequences of equal
/// length are therefore aligned index by index, unless the Myers alignment has far fewer
/// differences (see `MYERS_GAIN_THRESHOLD`).
pub fn align_sequences<T: Eq + Hash + Ord>(expected: &[T], actual: &[T]) -> Vec<Segment> {
    let mut myers_segments = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, expected, actual) {
        let (tag, expected, actual) = operation.as_tag_tuple();
        myers_segments.push(Segment { is_different: tag != DiffTag::Equal, expected, actual });
    }
    if expected.len() != actual.len() {
        return myers_segments;
    }

    let mut positional_segments = Vec::new();
    for index in 0..expected.len() {
        positional_segments.push(Segment {
            is_different: expected[index] != actual[index],
            expected: index..index + 1,
            actual: index..index + 1,
        });
    }
    if count_differences(&positional_segments)
        <= MYERS_GAIN_THRESHOLD * count_differences(&myers_segments)
    {
        positional_segments
    } else {
        myers_segments
    }
}

fn count_differences(segments: &[Segment]) -> usize {
    let differing_segments = segments.iter().filter(|segment| segment.is_different);
    differing_segments.map(|segment| segment.expected.len().max(segment.actual.len())).sum()
}
