//! Reviews the design of a catalog: whether its areas are fun and fair, and whether anything in it
//! is unused or makes gold out of nothing. Start from [`review`].
//!
//! This crate knows nothing of the running game or of the client's maps. The caller tells it what
//! it needs of them in an [`Outside`].
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod checks;
mod config;
mod findings;
mod outside;
mod quoted;
mod report;
mod rules;
mod subject;
mod survey;
mod words;

use moongate_templates::Catalog;

pub use config::Config;
pub use findings::Finding;
pub use outside::{Landing, Outside};
pub use report::report;
pub use rules::Rule;

/// What the rules find and `config` does not allow, in the order of files and lines.
pub fn review(catalog: &Catalog, config: &Config, outside: &Outside) -> Vec<Finding> {
    let mut findings = findings::Findings::new(catalog, config);
    checks::run(&survey::Survey::of(catalog), config, outside, &mut findings);
    findings.finish()
}
