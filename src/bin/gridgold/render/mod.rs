//! Grid rendering: terminal output, animation and SVG.

pub mod animation;
pub mod palette;
pub mod svg;
pub mod terminal;
