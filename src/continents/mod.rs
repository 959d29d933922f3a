//! IOI 1992, task 4.1.1: *Mysterious Continents*.
//!
//! Water becomes ocean, bay or lake, and ground becomes mountain, peninsula or coastline.
//!
//! ```
//! use gridgold::continents::{Label, Map};
//! use gridgold::grid::Pos;
//!
//! let map: Map = "WWWWWWW\nWGGGWWW\nWGGGGGW\nWGGGWWW".parse()?;
//! let explored = map.explore();
//! assert_eq!(explored.label(Pos::new(4, 1)), Some(Label::Bay));
//! assert_eq!(explored.count(Label::Mountain), 2);
//! assert_eq!(
//!     explored.to_string(),
//!     "OOOOOOO\n\
//!      OCCCBOO\n\
//!      OCMMPPO\n\
//!      OCCCBOO\n\
//!      EXPLORED: P=2 C=7 M=2 O=15 B=2 L=0 ALL=28\n"
//! );
//! # Ok::<(), gridgold::text::InputError>(())
//! ```
//!
//! The ocean, bay and peninsula labels use the same propagation: a square gets a label when enough
//! of its neighbours have that label. Each label's squares are stored as a bit plane, so a rule is
//! evaluated on a tile of 64 squares in parallel.
//!
//! Time and memory are linear in the area.

mod bit_plane;
mod explored;
mod input;
mod label;
mod map;
mod propagation;
mod rules;
mod screens;
mod tile;

pub use explored::Explored;
pub use label::Label;
pub use map::Map;
#[cfg(feature = "cli")]
pub(crate) use screens::MapScreen;

/// The statement's name for the input file.
pub const INPUT_FILE: &str = "411-MAP.IN";
/// The statement's name for the copy of the explored screen.
pub const OUTPUT_FILE: &str = "411-MAP.OU";
