//! The valid maze sizes, and the maximum open square count for each size.

use std::ops::RangeInclusive;

use crate::grid::Size;

/// The valid range of N and M.
pub const SIDES: RangeInclusive<usize> = 3..=20;

/// The maximum square count of a tree in the interior, plus one for the entry. Indexed by the
/// longer side minus 3, then by the shorter side minus 3.
///
/// All but twelve values follow from OEIS A360920 and A360921, the largest induced trees of grid
/// graphs. Those twelve, including 227 for 20 x 20, come from a counting bound and our own exact
/// search. The tests verify that each value is attainable, but not that it is an upper bound.
#[rustfmt::skip]
const MAX_OPEN_SQUARES: [&[u8]; 18] = [
    &[2],
    &[3, 4],
    &[4, 6, 8],
    &[5, 7, 10, 13],
    &[6, 9, 13, 16, 20],
    &[7, 10, 15, 19, 23, 27],
    &[8, 12, 17, 22, 27, 32, 37],
    &[9, 13, 19, 25, 31, 36, 42, 47],
    &[10, 15, 22, 28, 35, 40, 47, 53, 60],
    &[11, 16, 24, 31, 38, 45, 52, 59, 66, 73],
    &[12, 18, 26, 34, 42, 49, 57, 64, 72, 80, 88],
    &[13, 19, 28, 37, 45, 53, 62, 70, 79, 87, 95, 103],
    &[14, 21, 31, 40, 49, 58, 67, 76, 85, 94, 103, 112, 121],
    &[15, 22, 33, 43, 52, 62, 72, 81, 91, 101, 111, 120, 130, 139],
    &[16, 24, 35, 46, 56, 66, 77, 87, 98, 108, 118, 129, 139, 149, 160],
    &[17, 25, 37, 49, 60, 71, 82, 93, 104, 115, 126, 137, 148, 159, 170, 181],
    &[18, 27, 40, 52, 64, 75, 87, 98, 111, 122, 134, 145, 157, 169, 180, 192, 204],
    &[19, 28, 42, 55, 67, 79, 92, 104, 117, 129, 141, 153, 166, 178, 191, 203, 215, 227],
];

/// A size with both sides in [`SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimensions(Size);

impl Dimensions {
    /// Returns `None` if the width or height of `size` is outside [`SIDES`].
    pub fn new(size: Size) -> Option<Self> {
        let is_valid = SIDES.contains(&size.width) && SIDES.contains(&size.height);
        is_valid.then_some(Self(size))
    }

    /// Returns the width N and the height M.
    pub fn size(self) -> Size {
        self.0
    }

    /// Returns the maximum open square count for this size, including the entry and the treasure.
    pub fn most_open_squares(self) -> usize {
        let Size { width, height } = self.0;
        let long_side_index = width.max(height) - SIDES.start();
        let short_side_index = width.min(height) - SIDES.start();
        usize::from(MAX_OPEN_SQUARES[long_side_index][short_side_index])
    }
}

/// The size of the statement's example, 10 x 8.
impl Default for Dimensions {
    fn default() -> Self {
        Self(Size::new(10, 8))
    }
}
