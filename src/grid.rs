//! Positions, sizes and a row-major grid.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A zero-based position. The derived ordering is row-major.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row index, increasing southward.
    pub y: usize,
    /// The column index, increasing eastward.
    pub x: usize,
}

impl Pos {
    /// Creates the position in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { y, x }
    }

    /// Returns the position at `y - 1`. On underflow, `y` wraps to an out-of-bounds value.
    pub fn north(self) -> Self {
        Self::new(self.x, self.y.wrapping_sub(1))
    }

    /// Returns the position at `x + 1`.
    pub fn east(self) -> Self {
        Self::new(self.x.wrapping_add(1), self.y)
    }

    /// Returns the position at `y + 1`.
    pub fn south(self) -> Self {
        Self::new(self.x, self.y.wrapping_add(1))
    }

    /// Returns the position at `x - 1`. On underflow, `x` wraps to an out-of-bounds value.
    pub fn west(self) -> Self {
        Self::new(self.x.wrapping_sub(1), self.y)
    }

    /// Returns the adjacent positions in the order north, east, south, west.
    pub fn neighbours(self) -> [Self; 4] {
        [self.north(), self.east(), self.south(), self.west()]
    }
}

/// Formats the position with one-based indices: `row 1, column 3`.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.y + 1, self.x + 1)
    }
}

/// The dimensions of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// Creates a size of `width` columns by `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// Returns `width * height`.
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// Returns whether `position` is in bounds.
    pub fn contains(self, position: Pos) -> bool {
        position.x < self.width && position.y < self.height
    }

    #[track_caller]
    pub(crate) fn assert_contains(self, position: Pos) {
        if !self.contains(position) {
            panic_out_of_bounds(self, position);
        }
    }

    /// Returns an iterator over all positions in row-major order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }
}

/// Panics for an out-of-bounds `position`. A separate cold function keeps the bounds check small.
#[cold]
#[track_caller]
fn panic_out_of_bounds(size: Size, position: Pos) -> ! {
    panic!("{position:?} is out of bounds for a grid of {size}");
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// A two-dimensional array, stored in row-major order.
///
/// `grid[position]` panics if `position` is out of bounds, whereas [`Grid::get`] returns `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Creates a grid of `size` from `values` in row-major order.
    ///
    /// # Panics
    ///
    /// Panics if `values.len()` differs from `size.area()`.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area());
        Self { size, values }
    }

    /// Creates a grid of `size` with every element set to `value`.
    pub fn filled(size: Size, value: T) -> Self {
        Self::new(size, vec![value; size.area()])
    }

    /// Returns the dimensions of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the value at `position`, or `None` if `position` is out of bounds.
    pub fn get(&self, position: Pos) -> Option<T> {
        if self.size.contains(position) { Some(self[position]) } else { None }
    }

    /// Returns an iterator over the rows, starting at row 0.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        let width = self.size.width;
        (0..self.size.height).map(move |y| &self.values[y * width..(y + 1) * width])
    }

    /// Returns the positions of the elements equal to `value`, in row-major order.
    pub fn find(&self, value: T) -> impl Iterator<Item = Pos> {
        let width = self.size.width;
        let matches = self.values.iter().enumerate().filter(move |(_, element)| **element == value);
        matches.map(move |(index, _)| Pos::new(index % width, index / width))
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, position: Pos) -> &T {
        self.size.assert_contains(position);
        &self.values[position.y * self.size.width + position.x]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, position: Pos) -> &mut T {
        self.size.assert_contains(position);
        &mut self.values[position.y * self.size.width + position.x]
    }
}
