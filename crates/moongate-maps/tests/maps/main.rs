//! Stories on maps built in memory, and small client folders written to disk.

#![allow(clippy::unwrap_used)]

mod arrival;
mod damage;
mod dropping;
mod install;
mod loading;
mod properties;
mod scenery;
mod sight;
mod walking;
