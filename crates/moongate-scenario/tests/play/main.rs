//! Stories of play, told through the real protocol on a virtual clock.

#![allow(clippy::unwrap_used)]

mod address_bans;
mod allocations;
mod areas;
mod arrivals;
mod boards;
mod commands;
mod conservation;
mod containers;
mod creation;
mod creatures;
mod decay;
mod decoration;
mod documents;
mod durability;
mod equipment;
mod gumps;
mod item_scripts;
mod jail;
mod languages;
mod login;
mod menus;
mod piles;
mod random_packets;
mod reach;
mod relay_keys;
mod reload;
mod scenarios;
mod scenery;
mod scores;
mod scripts;
mod shard;
mod spawns;
mod speech;
mod template_keys;
mod terminal;
mod towns;
mod trade;
mod trainers;
mod walking;
mod windows;
