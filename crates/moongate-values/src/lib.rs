//! Dice, hues, ranges, points, rectangles, serials, enums and tile facts.
//!
//! This crate knows nothing of files.
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod addresses;
mod built_in_tiles;
mod choice;
mod dice;
mod enums;
mod geometry;
mod hues;
mod ids;
mod named;
mod range;
mod text;
mod tiles;
mod weight;

pub use addresses::AddressBlock;
pub use choice::Choice;
pub use dice::Dice;
pub use enums::*;
pub use geometry::{Point2, Point3, Rect};
pub use hues::HueSpec;
pub use ids::{Graphic, Hue, Serial};
pub use named::{Named, UnknownName};
pub use range::IntRange;
pub use text::InvalidValue;
pub use tiles::{TileFacts, TileFlags, TileTable};
pub use weight::Weight;
