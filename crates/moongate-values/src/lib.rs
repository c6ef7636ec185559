//! The small values that Ultima Online content is made of: dice, hues, ranges, points,
//! rectangles, serials, enums and tile facts.
//!
//! This crate knows nothing of files.

#![warn(missing_docs)]

mod enums;
mod geometry;
mod ids;
mod named;
mod tiles;

pub use enums::*;
pub use geometry::{Point2, Point3, Rect};
pub use ids::{Graphic, Hue, Serial};
pub use named::{Named, UnknownName};
pub use tiles::{TileFacts, TileFlags, TileTable};
