#![allow(clippy::unwrap_used)]

mod book;
mod check;
mod control;
mod doctor;
mod init;
mod lint;
mod play;
mod roll;
mod rules;
mod shard;
mod show;
mod store;
mod test;
