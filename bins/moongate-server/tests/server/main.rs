//! The real binary, on loopback sockets.

#![allow(clippy::unwrap_used)]

mod accounts;
mod backup;
mod browser;
mod connections;
mod entrances;
mod harness;
mod kills;
mod operations;
mod realms;
mod reload;
mod restart;
mod saved_worlds;
mod start;
mod web;
