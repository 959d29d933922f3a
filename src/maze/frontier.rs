//! The frontier: the connectivity state that the beam search stores for the assigned squares.
//!
//! The search assigns the squares in row-major order. Unassigned squares are adjacent only to the
//! *frontier*: the last assigned square of each column. The state records which frontier squares
//! are open, and which belong to the same connected component of open squares.
//!
//! Each frontier square has a label. A wall has label 0. An open square has the 1-based column of
//! the last assigned square of its component, so equivalent frontiers have equal representations.
//! In this example, `#` is a wall and `?` is the next square to assign:
//!
//! ```text
//! . . . # . .     . . . # . .     . . . # . .
//! . # . ?         . # . . ?       . # . . . ?
//! 3 0 3 0 6 6     4 0 4 4 6 6     5 0 5 5 5 5     the frontier
//! 2 components    2 components    1 component
//! ```
//!
//! In the third diagram `?` must be a wall: its north and west neighbours are in the same
//! component, so opening it would create a cycle.

pub(super) const WALL_LABEL: u8 = 0;

/// The maximum number of interior columns in a maze.
const MAX_COLUMNS: usize = 18;
/// The bit width of a label.
const LABEL_BITS: usize = 5;
const LABEL_MASK: u128 = (1 << LABEL_BITS) - 1;
/// The bit width of a column: its label, plus a carry bit for [`Frontier::find_component_columns`].
const COLUMN_BITS: usize = LABEL_BITS + 1;
/// A mask with the lowest bit of every column set. Multiplying it by a label broadcasts that label
/// to all columns.
const ALL_COLUMNS_MASK: u128 = ((1 << (MAX_COLUMNS * COLUMN_BITS)) - 1) / ((1 << COLUMN_BITS) - 1);

/// The labels of all columns packed into one integer, so relabelling a component is O(1).
#[derive(Clone, Copy)]
pub(super) struct Frontier(u128);

impl Frontier {
    /// The initial frontier, which represents the top border.
    pub const ALL_WALLS: Self = Self(0);

    /// Returns the label of the north neighbour of the next square, which is in column `x`.
    pub fn get_north_label(self, x: usize) -> u8 {
        self.get_label(x)
    }

    /// Returns the label of the west neighbour of the next square, which is in column `x`.
    pub fn get_west_label(self, x: usize) -> u8 {
        if x == 0 { WALL_LABEL } else { self.get_label(x - 1) }
    }

    pub fn is_open(self, x: usize) -> bool {
        self.get_label(x) != WALL_LABEL
    }

    /// Returns the frontier with a wall in column `x`, or `None` if that disconnects a component.
    pub fn with_wall(self, x: usize) -> Option<Self> {
        // The north neighbour is the oldest frontier square, and is removed now. If it is also the
        // last assigned square of its component, the component has no other frontier square.
        if self.get_north_label(x) == compute_column_label(x) {
            return None;
        }
        Some(self.relabel_columns(build_column_mask(x), WALL_LABEL))
    }

    /// Returns the frontier with an open square in column `x`, or `None` if that creates a cycle.
    pub fn with_open(self, x: usize) -> Option<Self> {
        let north_label = self.get_north_label(x);
        let west_label = self.get_west_label(x);
        if north_label != WALL_LABEL && north_label == west_label {
            return None;
        }
        let merged_columns = self.find_component_columns(north_label)
            | self.find_component_columns(west_label)
            | build_column_mask(x);
        Some(self.relabel_columns(merged_columns, compute_column_label(x)))
    }

    /// Returns a pseudorandom hash of the labels and `salt`.
    pub fn compute_hash(self, salt: u64) -> u64 {
        /// 2^64 divided by the golden ratio, the Fibonacci hashing multiplier.
        const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix_bits = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(HASH_MULTIPLIER);
        let low_half = self.0 as u64;
        let high_half = (self.0 >> 64) as u64;
        mix_bits(mix_bits(salt ^ low_half) ^ high_half)
    }

    fn get_label(self, x: usize) -> u8 {
        ((self.0 >> (x * COLUMN_BITS)) & LABEL_MASK) as u8
    }

    /// Returns the mask of the columns whose label is `label`, or 0 for `WALL_LABEL`.
    fn find_component_columns(self, label: u8) -> u128 {
        if label == WALL_LABEL {
            return 0;
        }
        // A column of `label_differences` is 0 if its label equals `label`. In every other column,
        // adding `LABEL_MASK` overflows into the carry bit.
        let label_differences = self.0 ^ (ALL_COLUMNS_MASK * u128::from(label));
        let carry_bits = (label_differences + ALL_COLUMNS_MASK * LABEL_MASK) >> LABEL_BITS;
        ALL_COLUMNS_MASK & !carry_bits
    }

    /// Assigns `label` to each column that is set in `column_mask`.
    fn relabel_columns(self, column_mask: u128, label: u8) -> Self {
        let retained_labels = self.0 & !(column_mask * LABEL_MASK);
        Self(retained_labels | (column_mask * u128::from(label)))
    }
}

/// Returns a mask with only the lowest bit of column `x` set.
fn build_column_mask(x: usize) -> u128 {
    1 << (x * COLUMN_BITS)
}

/// Returns the label of a component whose last assigned square is in column `x`.
fn compute_column_label(x: usize) -> u8 {
    x as u8 + 1
}
