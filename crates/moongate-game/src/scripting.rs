//! What scripts can do, and when they are called. Each binding is declared once, in the module of
//! its name; the editor definitions, the reference page and the checks come from that declaration.
//!
//! A wrong type raises in the script. A well-formed call that is probably a mistake, such as an
//! action on a stale serial, gives a [`ScriptError::warning`](moongate_script::ScriptError::warning).
//! An ordinary refusal, such as a full backpack, is a plain `false` or `nil`.

mod area;
mod bank;
mod board;
mod book;
pub(crate) mod careers;
mod check;
mod combat;
mod commands;
mod dialogs;
mod effect;
mod engine;
mod enums;
pub(crate) mod events;
pub(crate) mod gump;
mod item;
pub(crate) mod item_hooks;
mod jail;
mod law;
mod lookup;
mod mobile;
pub(crate) mod mobile_hooks;
mod npc;
mod pet;
mod places;
mod props;
mod reload;
mod rules;
pub(crate) mod skills;
pub(crate) mod spell;
mod stable;
mod trainers;
mod values;
mod vendor;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use moongate_script::{Api, Host, Settings, Sources};
use moongate_templates::Catalog;

pub use self::check::check_scripts;
pub(crate) use self::reload::{reload_changed, reload_one};
use crate::StartError;
use crate::state::State;

fn api() -> Api<State> {
    let mut api = Api::new();
    item_hooks::declare(&mut api);
    area::declare(&mut api);
    bank::declare(&mut api);
    board::declare(&mut api);
    book::declare(&mut api);
    mobile_hooks::declare(&mut api);
    careers::declare(&mut api);
    combat::declare(&mut api);
    commands::declare(&mut api);
    dialogs::declare(&mut api);
    effect::declare(&mut api);
    engine::declare(&mut api);
    enums::declare(&mut api);
    events::declare(&mut api);
    gump::declare(&mut api);
    item::declare(&mut api);
    law::declare(&mut api);
    jail::declare(&mut api);
    trainers::declare(&mut api);
    mobile::declare(&mut api);
    places::declare(&mut api);
    npc::declare(&mut api);
    pet::declare(&mut api);
    stable::declare(&mut api);
    skills::declare(&mut api);
    props::declare(&mut api);
    vendor::declare(&mut api);
    rules::declare(&mut api);
    spell::declare(&mut api);
    world::declare(&mut api);
    api
}

/// The file that tells editors about the API: its path from the root, and its text.
pub fn lua_definitions() -> (&'static str, String) {
    (
        "scripts/definitions.lua",
        api().declarations().definitions(),
    )
}

/// The manual's page of every hook, function, event and enum.
pub fn lua_reference() -> String {
    api().declarations().reference()
}

/// Makes the host, and runs the catalog's scripts in it.
pub(crate) fn start(state: Rc<RefCell<State>>, seed: u64) -> Result<Host<State>, StartError> {
    let (queue, catalog, now) = {
        let state = state.borrow();
        (state.queue.clone(), state.catalog().clone(), state.now)
    };
    let runs_scripts = !state.borrow().is_login_node();
    let host = Host::new(api(), state, queue, settings(&catalog, seed))?;
    host.advance(now.uptime);
    if runs_scripts {
        host.load(Sources::from_iter(catalog.scripts()))?;
    }
    Ok(host)
}

pub(crate) fn settings(catalog: &Catalog, seed: u64) -> Settings {
    let given = &catalog.settings().scripting;
    Settings {
        bootstrap_file: given.bootstrap_file.clone(),
        seed,
        max_instructions_per_resume: given.max_instructions_per_resume.into(),
        max_instructions_per_chunk: given.max_instructions_per_chunk.into(),
        hook_interval: given.hook_interval,
        max_string_length: given.max_string_length as usize,
        max_memory: usize::from(given.max_memory_mib).saturating_mul(1 << 20),
        ..Settings::default()
    }
}
