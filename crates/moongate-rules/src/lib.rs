//! Point pools, modifiers, lists, derived fields and actions, and scenarios that test them.
//!
//! This crate knows no game, no scripting language and no files.
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod action;
mod check;
mod dice;
mod element;
mod environment;
mod framework;
mod list;
mod pool;
mod problem;
mod read;
mod rulebook;
mod scenario;
mod value;

pub use action::{Action, Change, Operation, Write};
pub use dice::{Dice, InvalidDice};
pub use element::Element;
pub use environment::{Environment, NoScripts};
pub use framework::{Derived, EffectInputs, Framework, Input, Preset};
pub use list::{Bounds, Cap, Condition, Effect, Entry, List, ListRefusal, Modifier, Stack};
pub use pool::{
    Budget, Manual, Method, Methods, PointBuy, Pool, Roll, Rolled, Rolls, StandardArray,
};
pub use problem::{Invalid, Problem, Refusal};
pub use rand;
pub use read::Read;
pub use rulebook::Rulebook;
pub use scenario::{Scenario, Step};
pub use serde_json;
pub use value::{Value, Values};
