//! What an operator may look at. Each look takes a bounded time and changes no outcome.

use std::net::IpAddr;
use std::sync::Arc;

use moongate_maps::Maps;
pub use moongate_script::ScriptMetrics;
use moongate_templates::Catalog;
use moongate_values::{AccessLevel, Serial};
use moongate_world::Spot;

use crate::Game;

/// The shard in figures.
#[derive(Clone)]
pub struct Overview {
    pub catalog: Arc<Catalog>,
    pub maps: Arc<Maps>,
    pub connections: usize,
    pub players: usize,
    pub items: usize,
    pub mobiles: usize,
    pub lua_bytes: usize,
    /// By path.
    pub scripts: Vec<(String, ScriptMetrics)>,
}

/// A character in the world.
#[derive(Clone, Debug)]
pub struct OnlinePlayer {
    pub serial: Serial,
    pub name: String,
    pub account: String,
    pub level: AccessLevel,
    pub address: IpAddr,
    pub spot: Spot,
    pub is_hidden: bool,
}

impl Game {
    pub fn overview(&self) -> Overview {
        let (lua_bytes, scripts) = self.script_costs();
        let state = self.state();
        Overview {
            catalog: Arc::clone(state.catalog()),
            maps: Arc::clone(&state.maps),
            connections: state.sessions.len(),
            players: state.players.len(),
            items: state.world.item_count(),
            mobiles: state.world.mobile_count(),
            lua_bytes,
            scripts,
        }
    }

    /// At most `limit` of them.
    pub fn online_players(&self, limit: usize) -> Vec<OnlinePlayer> {
        let state = self.state();
        let players = state.seats.values().filter_map(|&connection| {
            let id = state.player_of(connection)?;
            let (account, mobile) = (&state.seat(connection)?.account, state.world.mobile(id)?);
            Some(OnlinePlayer {
                serial: id.serial(),
                name: mobile.name.clone(),
                account: account.name.clone(),
                level: account.level,
                address: state.sessions.get(&connection)?.peer,
                spot: mobile.spot(),
                is_hidden: mobile.hidden,
            })
        });
        players.take(limit).collect()
    }
}
