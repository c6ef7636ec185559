#![allow(clippy::unwrap_used)]

mod check;
mod init;
mod shard;
