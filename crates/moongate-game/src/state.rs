use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use moongate_content::Settings;
use moongate_maps::Maps;
use moongate_script::{Queue, Registrations};
use moongate_templates::Catalog;
use moongate_values::Stat;
use moongate_world::{AccountId, ItemId, Loader, Mobile, MobileId, Spot, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;
use tracing::warn;

use crate::areas::KeysInUse;
use crate::climate::{LampPosts, Overrides};
use crate::combat::Combat;
use crate::commands::ScriptCommand;
use crate::commits::Commits;
use crate::death::Dying;
use crate::decoration::Decorating;
use crate::derived::RuleScripts;
use crate::enchantments::Enchantments;
use crate::item_timers::ItemTimers;
use crate::jail::Prisoners;
use crate::law::Law;
use crate::login::Gate;
use crate::magery::Magery;
use crate::npcs::{Conduct, Routes, Wakefulness};
use crate::outbox::Outbox;
use crate::pets::Pets;
use crate::players::Player;
use crate::poison::Poisons;
use crate::regions::RegionIndex;
use crate::sessions::Session;
use crate::spawns::Spawns;
use crate::timers::Timers;
use crate::trade::Trades;
use crate::vendors::Vendors;
use crate::view::Scratch;
use crate::vitals::Regrowth;
use crate::{ConnectionId, Now, Setup, StartError, scripting};

/// All that the game knows. Each system adds its rules to this type in its own module.
pub(crate) struct State {
    pub(crate) now: Now,
    pub(crate) world: World,
    pub(crate) maps: Arc<Maps>,
    pub(crate) regions: RegionIndex,
    pub(crate) keys_in_use: KeysInUse,
    pub(crate) overrides: Overrides,
    pub(crate) lamp_posts: LampPosts,
    pub(crate) rng: Xoshiro256PlusPlus,
    pub(crate) gate: Gate,
    /// Why a new character was last refused, which no packet can say.
    pub(crate) last_objection: Option<String>,
    /// Only a scenario sets it.
    pub(crate) skips_score_gump: bool,
    pub(crate) sessions: BTreeMap<ConnectionId, Session>,
    /// The one connection on which each account has come past the relay.
    pub(crate) seats: BTreeMap<AccountId, ConnectionId>,
    /// Only looked up; [`State::online`] lists the players in a fixed order.
    pub(crate) players: FxHashMap<MobileId, Player>,
    pub(crate) timers: Timers,
    pub(crate) commits: Commits,
    pub(crate) trades: Trades,
    pub(crate) vendors: Vendors,
    pub(crate) prisoners: Prisoners,
    pub(crate) outbox: Outbox,
    pub(crate) scratch: Scratch,
    pub(crate) item_timers: ItemTimers,
    pub(crate) decorating: Option<Decorating>,
    /// The scripts that the rules have provoked. They run when the current input has been handled.
    pub(crate) queue: Queue<State>,
    pub(crate) rule_scripts: RuleScripts,
    pub(crate) script_commands: Registrations<String, ScriptCommand>,
    /// The item whose script is deciding whether it may be lifted.
    pub(crate) item_in_question: Option<ItemId>,
    /// The item on a cursor that an NPC's script is being offered.
    pub(crate) item_on_offer: Option<ItemId>,
    pub(crate) wakefulness: Wakefulness,
    pub(crate) conduct: Conduct,
    pub(crate) routes: Routes,
    pub(crate) pets: Pets,
    pub(crate) spawns: Spawns,
    pub(crate) combat: Combat,
    pub(crate) enchantments: Enchantments,
    pub(crate) poisons: Poisons,
    pub(crate) magery: Magery,
    pub(crate) dying: Dying,
    pub(crate) law: Law,
    pub(crate) regrowth: FxHashMap<MobileId, Regrowth>,
    /// When each statistic may next rise. It outlasts a log-out.
    pub(crate) stat_rests: FxHashMap<(MobileId, Stat), Duration>,
    /// When each player may next use a skill. It outlasts a log-out.
    pub(crate) skill_rests: FxHashMap<MobileId, Duration>,
    pub(crate) is_stopped: bool,
}

impl State {
    pub(crate) fn restore(setup: Setup, saved: Loader, now: Now) -> Result<Self, StartError> {
        let settings = scripting::settings(&setup.catalog, setup.seed);
        let rule_scripts = RuleScripts::start(settings, setup.catalog.scripts())?;
        let home = home(&setup.catalog);
        let restored = saved.finish(home);
        for item in &restored.rescued {
            warn!("item {item} had no valid place in the store; it now lies at {home}");
        }
        let mut state = Self {
            now,
            item_timers: ItemTimers::of(&restored.world),
            regions: RegionIndex::of(restored.world.catalog()),
            keys_in_use: KeysInUse::of(restored.world.catalog()),
            overrides: Overrides::default(),
            lamp_posts: LampPosts::of(&restored.world),
            prisoners: Prisoners::of(&restored.world),
            world: restored.world,
            decorating: None,
            maps: setup.maps,
            rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
            gate: Gate::new(setup.key_seed),
            last_objection: None,
            skips_score_gump: false,
            sessions: BTreeMap::new(),
            seats: BTreeMap::new(),
            players: FxHashMap::default(),
            timers: Timers::default(),
            commits: Commits::default(),
            trades: Trades::new(),
            vendors: Vendors::default(),
            outbox: Outbox::default(),
            scratch: Scratch::default(),
            queue: Queue::new(),
            rule_scripts,
            script_commands: Registrations::default(),
            item_in_question: None,
            item_on_offer: None,
            wakefulness: Wakefulness::default(),
            conduct: Conduct::default(),
            routes: Routes::default(),
            pets: Pets::default(),
            spawns: Spawns::default(),
            combat: Combat::default(),
            enchantments: Enchantments::default(),
            poisons: Poisons::default(),
            magery: Magery::default(),
            dying: Dying::default(),
            law: Law::default(),
            regrowth: FxHashMap::default(),
            stat_rests: FxHashMap::default(),
            skill_rests: FxHashMap::default(),
            is_stopped: false,
        };
        state.derive_everyones_fields();
        for mobile in restored.holding {
            state.stow_held_item(mobile);
        }
        state.return_stored_offers();
        state.adopt_spawn_regions();
        state.dismiss_stored_guards();
        state.adopt_stored_pets();
        state.report_missing_templates();
        Ok(state)
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        self.world.catalog()
    }

    /// Changes a mobile, and has it written with the next commit. A stale id changes nothing.
    pub(crate) fn edit_mobile(&mut self, id: MobileId, edit: impl FnOnce(&mut Mobile)) {
        if let Some(mobile) = self.world.mobile_mut(id) {
            edit(mobile);
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.catalog().settings()
    }
}

/// Where whatever has lost its place goes: the first starting city.
pub(crate) fn home(catalog: &Catalog) -> Spot {
    let city = catalog.starting_cities().first();
    let city = city.expect("the loader insists on a starting city");
    Spot::new(city.map, city.location)
}
