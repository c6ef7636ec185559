//! The small values that Ultima Online content is made of: dice, hues, ranges, points,
//! rectangles, serials, enums and tile facts.
//!
//! This crate knows nothing of files. Values parse from the text that content files hold, and
//! whatever is random is rolled from the caller's generator.
//!
//! ```
//! use moongate_values::{Dice, HueSpec};
//! use rand::{SeedableRng, rngs::ChaCha8Rng};
//!
//! let mut rng = ChaCha8Rng::seed_from_u64(7);
//! let strength: Dice = "1d25+95".parse()?;
//! assert_eq!((strength.lowest(), strength.highest()), (96, 120));
//! assert!((96..=120).contains(&strength.roll(&mut rng)));
//!
//! let greens: HueSpec = "0x3B-0x45".parse()?;
//! assert!(greens.contains(greens.roll(&mut rng)));
//! # Ok::<(), moongate_values::InvalidValue>(())
//! ```

#![warn(missing_docs)]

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
