//! The cases of the `maze-new` suite, each of which requests a maze of one size.

use crate::grid::Size;
use crate::harness::suite::SuiteCase;
use crate::text::{InputError, quote};

/// Every (width, height) pair of these values is a case, which covers both bounds, both parities
/// and both orientations.
const BOUNDARY_DIMENSIONS: [usize; 5] = [3, 4, 5, 19, 20];
const INTERMEDIATE_SIZES: [(usize, usize); 6] =
    [(6, 6), (7, 12), (10, 8), (11, 11), (13, 6), (16, 17)];

pub fn list_cases() -> Vec<SuiteCase> {
    let build_case = |size: Size| {
        let name = format!("{}x{}", size.width, size.height);
        SuiteCase::from_name(&name, format_input(size).into())
    };
    list_sizes().into_iter().map(build_case).collect()
}

/// Looks up the size of the case whose input is `input`.
pub fn find_requested_size(input: &[u8]) -> Result<Size, InputError> {
    let size = list_sizes().into_iter().find(|&size| format_input(size) == input);
    size.ok_or_else(|| InputError::new(1, quote(input), "the input of a maze-new case"))
}

fn list_sizes() -> Vec<Size> {
    let mut sizes = INTERMEDIATE_SIZES.map(|(width, height)| Size::new(width, height)).to_vec();
    for width in BOUNDARY_DIMENSIONS {
        sizes.extend(BOUNDARY_DIMENSIONS.map(|height| Size::new(width, height)));
    }
    sizes
}

fn format_input(size: Size) -> Vec<u8> {
    format!("{} {}\n", size.width, size.height).into_bytes()
}
