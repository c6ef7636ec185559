//! The client's tile data, terrain and statics, and what follows from them: where one can stand,
//! where a dropped item lands and what can be seen.
//!
//! This crate knows nothing of entities. Where ground items matter, the caller passes a closure
//! that yields the graphic and `z` of those on a tile.
//!
//! ```
//! use moongate_maps::{MapSpec, Maps, no_items};
//! use moongate_values::{Direction, MapId, Point3, TileTable};
//!
//! let felucca = MapSpec::new(MapId::Felucca, 0, 7168, 4096);
//! let maps = Maps::open_ground(&TileTable::default(), [felucca]);
//! let map = maps.get(MapId::Felucca).unwrap();
//! let arrival = map.step(Point3::new(10, 10, 0), Direction::East, no_items);
//! assert_eq!(arrival, Some(Point3::new(11, 10, 0)));
//! ```

#![warn(missing_docs)]

mod arrival;
mod column;
mod dropping;
mod files;
mod footing;
mod grid;
mod map;
mod radar;
mod shapes;
mod sight;

pub use files::{ClientFileError, ClientFiles, FileProblem};
pub use footing::Gait;
pub use map::{Land, Map, MapSpec, Maps, no_items};
pub use sight::eyes;
