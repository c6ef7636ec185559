//! Reads a Moongate root, resolves `base_id`, checks everything, and yields an immutable
//! [`Catalog`] together with every [`Diagnostic`].
//!
//! This crate knows nothing of a running world: templates are rolled from the caller's generator.
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod catalog;
mod compile;
mod diagnostic;
mod files;
mod graph;
pub mod gumps;
mod load;
mod outline;
mod registry;
mod report;
mod scripts;
mod source;
mod tree;

pub use catalog::*;
pub use diagnostic::{Diagnostic, Location};
pub use load::{
    LoadError, Loaded, LoadedSettings, Options, load, load_scenarios, load_scripts, load_settings,
};
pub use moongate_books as books;
pub use moongate_content as content;
pub use moongate_content::{Settings, Severity};
pub use moongate_rules as rules;
pub use moongate_values as values;
pub use rand;
pub use scripts::Scripts;
pub use source::Source;
pub use tree::RulesScenario;
