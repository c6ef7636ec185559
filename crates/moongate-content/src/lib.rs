//! The model of every TOML file in a Moongate root; start from [`Model`] and [`file_kinds`].
//!
//! This crate sees one file at a time and knows nothing of the others.
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod declare;
mod field;
mod files;
mod model;
mod problem;
mod shape;
mod value;
mod write;

pub use declare::{Model, Parsed};
pub use files::{FileKind, file_kinds};
pub use model::*;
pub use problem::{Problem, Severity, closest};
pub use shape::Key;
pub use value::Value;
