#![allow(clippy::unwrap_used)]

mod documents;
mod pages;
mod properties;
