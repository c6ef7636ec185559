//! Sessions and the rules of play, as a deterministic state machine with one module for each
//! system. [`Game`] gives the calling order.
//!
//! This crate knows nothing of sockets, clocks or the store.

mod appearance;
mod attendance;
mod bank;
mod boards;
mod characters;
mod climate;
mod clock;
mod combat;
mod commands;
mod commits;
mod containers;
mod death;
mod decay;
mod decoration;
mod derived;
mod dialogs;
mod documents;
mod footing_check;
mod game;
mod gold;
mod gumps;
mod handling;
mod io;
mod item_timers;
mod item_updates;
mod law;
mod login;
mod messages;
mod minting;
mod npcs;
mod outbox;
mod players;
mod rate;
mod reach;
mod regions;
mod reload;
mod repute;
mod scripting;
mod sessions;
mod sight;
mod spawns;
mod speech;
mod staging;
mod state;
mod status;
mod targeting;
mod terrain;
mod text_commands;
mod timers;
mod tooltips;
mod trade;
mod training;
mod vendors;
mod view;
mod vitals;
mod walking;

pub use derived::run_rules_scenario;
pub use footing_check::check_footing;
pub use game::Game;
pub use io::*;
pub use scripting::{check_scripts, lua_definitions, lua_reference};
pub use staging::Arrangement;
