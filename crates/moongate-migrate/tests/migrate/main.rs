//! Sources are written as text: a line `--- path` starts each file.

#![allow(clippy::unwrap_used)]

mod bench;
mod live_root;
mod modernuo;
mod uox;
