//! The host, driven through its public interface by a small game.

#![allow(clippy::unwrap_used)]

mod bindings;
mod budgets;
mod calls;
mod checking;
mod language;
mod loading;
mod toy;
