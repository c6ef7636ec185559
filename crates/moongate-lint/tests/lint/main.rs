#![allow(clippy::unwrap_used)]

mod areas;
mod config;
mod mill;
mod report;
mod rules;
