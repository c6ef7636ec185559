#![allow(clippy::unwrap_used)]

mod accounts;
mod world;
