//! Reads UOX3 and ModernUO data and turns it into the content of a Moongate root.
//!
//! A reader looks at a [`Root`], reads [`Sources`] and fills a [`Conversion`]. A [`Plan`] then fits
//! that into the root, checks the result with the server's loader and writes it, all or nothing.
//!
//! This crate knows nothing of the game, and prints nothing.

mod conversion;
mod error;
mod inherit;
mod install;
pub mod modernuo;
mod names;
mod report;
mod root;
mod sources;
mod stamp;
mod teleporters;
pub mod uox;

pub use conversion::{Content, Conversion, Kind};
pub use error::Error;
pub use install::{Change, Plan};
pub use names::{file_name, map_folder, snake_case};
pub use report::{At, Report};
pub use root::{Defined, Mount, Origin, Root};
pub use sources::{Encoding, Sources};

/// Told what is being done, how many of its steps are done, and how many it has.
pub type Progress<'a> = &'a dyn Fn(&str, usize, usize);
