//! Lists the sizes that shrinking tests. Each list is sorted by area, and is short even if the
//! range from `min_size` to `max_size` has millions of sizes.

use std::iter::successors;

use crate::grid::Size;

/// Returns the sizes whose width and height are both in a geometric sequence.
///
/// For every size in the range, the list has one that is at least as wide and as high, with less
/// than twice the area.
pub fn list_geometric_sizes(min_size: Size, max_size: Size) -> Vec<Size> {
    let mut sizes = Vec::new();
    for height in list_geometric_lengths(min_size.height, max_size.height) {
        for width in list_geometric_lengths(min_size.width, max_size.width) {
            sizes.push(Size::new(width, height));
        }
    }
    sizes.sort_by_key(|size| size.area());
    sizes
}

/// Returns squares whose sides are a geometric sequence, clamped between `min_size` and `max_size`.
pub fn list_geometric_squares(min_size: Size, max_size: Size) -> Vec<Size> {
    let min_length = min_size.width.min(min_size.height);
    let max_length = max_size.width.max(max_size.height);
    let mut sizes = Vec::new();
    for length in list_geometric_lengths(min_length, max_length) {
        let width = length.min(max_size.width).max(min_size.width);
        let height = length.min(max_size.height).max(min_size.height);
        sizes.push(Size::new(width, height));
    }
    sizes.dedup();
    sizes
}

/// Returns the variants of `size` in which one side is shorter by 1, 2, 4 and so on, down to
/// `min_size`.
pub fn list_reduced_sizes(min_size: Size, size: Size) -> Vec<Size> {
    let mut sizes = Vec::new();
    for reduction in successors(Some(1_usize), |reduction| reduction.checked_mul(2)) {
        if reduction <= size.width.saturating_sub(min_size.width) {
            sizes.push(Size::new(size.width - reduction, size.height));
        }
        if reduction <= size.height.saturating_sub(min_size.height) {
            sizes.push(Size::new(size.width, size.height - reduction));
        }
    }
    sizes.sort_by_key(|size| size.area());
    sizes
}

/// Returns the `size_count` smallest sizes in the range.
pub fn list_smallest_sizes(min_size: Size, max_size: Size, size_count: usize) -> Vec<Size> {
    let mut sizes = Vec::new();
    for (height_rank, height) in (1..=size_count).zip(min_size.height..=max_size.height) {
        // The size with the n-th width contains `n * height_rank` sizes, including itself, so it
        // can't be among the smallest if that product exceeds `size_count`.
        for width in (min_size.width..=max_size.width).take(size_count / height_rank) {
            sizes.push(Size::new(width, height));
        }
    }
    sizes.sort_by_key(|size| size.area());
    sizes.truncate(size_count);
    sizes
}

/// Returns ascending lengths from `min_length` to `max_length`, such that rounding any length up to
/// one of them multiplies it by at most 7/5, which is just below the square root of 2.
fn list_geometric_lengths(min_length: usize, max_length: usize) -> Vec<usize> {
    Vec::from_iter(successors(Some(min_length), |&length| {
        (length < max_length).then(|| max_length.min((length + 1) * 7 / 5))
    }))
}
