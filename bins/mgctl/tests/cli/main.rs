#![allow(clippy::unwrap_used)]

mod check;
mod control;
mod init;
mod shard;
