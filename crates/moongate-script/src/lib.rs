//! The Lua host: sandbox, budgets, waits, modules and reload.
//!
//! This crate knows nothing of items and mobiles, reads no clock and opens no file. The game
//! declares its bindings in an [`Api`], hands the text of the scripts to a [`Host`] and passes the
//! time in. No Lua type appears in the interface.
//!
//! ```
//! use std::{cell::RefCell, rc::Rc};
//! use moongate_script::{Api, Hook, Host, Outcome, Queue, Settings, Sources};
//! use moongate_values::Serial;
//!
//! const ON_USE: Hook<(Serial, Serial), Option<bool>> =
//!     Hook::event("on_use", &["serial", "user"], "A player double-clicked the item.");
//!
//! let mut api = Api::<Vec<String>>::new();
//! api.folder("items", "Scripts of items.").hook(&ON_USE);
//! api.module("mobile", "Players and creatures.").action(
//!     "message",
//!     &["serial", "text"],
//!     "Shows a system message.",
//!     |said, (_, text): (Serial, String)| {
//!         said.push(text);
//!         Ok(true)
//!     },
//! );
//!
//! let said = Rc::new(RefCell::new(Vec::new()));
//! let host = Host::new(api, said.clone(), Queue::new(), Settings::default())?;
//! host.load(Sources::from_iter([(
//!     "items/stone.lua",
//!     "stone = {} function stone.on_use(_, user) return mobile.message(user, 'Hello') end",
//! )]))?;
//!
//! let stone = Serial(0x4000_0001);
//! let outcome = host.call("stone", &ON_USE, (stone, Serial(1)), stone);
//! assert_eq!(outcome, Outcome::Returned(Some(true)));
//! assert_eq!(*said.borrow(), ["Hello"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod api;
mod builtins;
mod check;
mod convert;
mod declarations;
mod definitions;
mod handles;
mod hooks;
mod host;
mod install;
mod loading;
mod log;
mod objects;
mod pattern;
mod queue;
mod reference;
mod runtime;
mod schedule;
mod settings;
mod sources;
mod timing;
mod tokens;
mod update;
mod value;
#[allow(unsafe_code)]
mod vm;

pub use api::{Api, Methods, Module};
pub use check::{Finding, Severity, check};
pub use convert::{Enum, Lenient, Rest, Scalar};
pub use declarations::{Class, Declarations, Field, Folder, Function, Type};
pub use handles::{Callback, KeptTable, Registrations};
pub use hooks::{CallKind, Event, Hook, Outcome};
pub use host::Host;
pub use log::{Failure, Level, LogLine};
pub use objects::{Object, ObjectClass, Tied};
pub use queue::Queue;
pub use runtime::ScriptMetrics;
pub use settings::{Settings, SetupError};
pub use sources::Sources;
pub use update::Update;
pub use value::{Arguments, Data, Input, ScriptError, ScriptValue};
