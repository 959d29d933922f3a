//! The input map, before labelling.

use super::bit_plane::BitPlane;
use crate::grid::Size;

/// A non-empty grid of water and ground squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) ground: BitPlane,
    pub(super) water: BitPlane,
}

impl Map {
    pub(super) fn new(ground: BitPlane) -> Self {
        Self { water: ground.to_complement(), ground }
    }

    /// Returns the size in squares.
    pub fn size(&self) -> Size {
        self.ground.size()
    }
}
