//! The labels of the squares of an explored map.

/// The statement's six labels, in the order of its statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    /// `P`: ground with 3 water neighbours, or with enough water and peninsula neighbours.
    Peninsula,
    /// `C`: ground that is neither peninsula nor mountain.
    Coastline,
    /// `M`: ground with 4 ground neighbours.
    Mountain,
    /// `O`: water that is connected to the map border and is not a bay.
    Ocean,
    /// `B`: water that is connected to the map border and has enough ground or bay neighbours.
    Bay,
    /// `L`: water that is not connected to the map border.
    Lake,
}

impl Label {
    /// Every label, in the order of the statistics.
    pub const ALL: [Self; 6] =
        [Self::Peninsula, Self::Coastline, Self::Mountain, Self::Ocean, Self::Bay, Self::Lake];

    /// Returns the ASCII letter that represents this label on the screen.
    pub const fn letter(self) -> u8 {
        match self {
            Self::Peninsula => b'P',
            Self::Coastline => b'C',
            Self::Mountain => b'M',
            Self::Ocean => b'O',
            Self::Bay => b'B',
            Self::Lake => b'L',
        }
    }
}
