//! The explored map and its query methods.

use super::Label;
use super::bit_plane::BitPlane;
use crate::grid::{Pos, Size};

/// A map at the fixed point of the relabelling rules. `Display` formats the second screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explored {
    pub(super) peninsula: BitPlane,
    pub(super) coastline: BitPlane,
    pub(super) mountain: BitPlane,
    pub(super) ocean: BitPlane,
    pub(super) bay: BitPlane,
    pub(super) lake: BitPlane,
}

impl Explored {
    /// Returns the size in squares.
    pub fn size(&self) -> Size {
        self.ocean.size()
    }

    /// Returns the label of the square at `position`, or `None` if `position` is out of bounds.
    pub fn label(&self, position: Pos) -> Option<Label> {
        Label::ALL.into_iter().find(|&label| self.get_plane(label).contains(position))
    }

    /// Returns the number of squares that have `label`.
    pub fn count(&self, label: Label) -> usize {
        self.get_plane(label).count_squares()
    }

    pub(super) fn get_plane(&self, label: Label) -> &BitPlane {
        match label {
            Label::Peninsula => &self.peninsula,
            Label::Coastline => &self.coastline,
            Label::Mountain => &self.mountain,
            Label::Ocean => &self.ocean,
            Label::Bay => &self.bay,
            Label::Lake => &self.lake,
        }
    }
}
