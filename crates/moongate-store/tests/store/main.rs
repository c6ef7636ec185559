#![allow(clippy::unwrap_used)]

mod account_commands;
mod accounts;
mod transfer;
mod world;
