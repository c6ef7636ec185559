//! Characters while they are played: coming into the world and leaving it.

use std::collections::BTreeSet;
use std::fmt::Display;

use moongate_books::BuiltIns;
use moongate_protocol::{EnterWorld, LoginComplete, LogoutReply, ServerPacket, Speech};
use moongate_values::AccessLevel;
use moongate_world::{ItemId, MobileId};
use tracing::{info, warn};

use crate::ConnectionId;
use crate::areas::Visitor;
use crate::attendance::Attendance;
use crate::boards::BoardReader;
use crate::climate::ShownClimate;
use crate::dialogs::Dialogs;
use crate::gumps::{CloseReason, OpenGumps};
use crate::messages::Message;
use crate::rate::Allowance;
use crate::regions::NamedRegion;
use crate::scripting::events::{ENTERED_WORLD, LEFT_WORLD};
use crate::sessions::Activity;
use crate::skill_use::SkillUse;
use crate::state::{State, home};
use crate::targeting::Cursor;
use crate::trainers::Quotes;
use crate::vitals::Vitals;
use crate::walking::Walker;

/// What a character has only while someone plays it.
pub(crate) struct Player {
    pub(crate) connection: ConnectionId,
    pub(crate) level: AccessLevel,
    pub(crate) walker: Walker,
    pub(crate) region: Option<NamedRegion>,
    pub(crate) visitor: Visitor,
    pub(crate) climate: ShownClimate,
    pub(crate) boards: BoardReader,
    pub(crate) vitals: Vitals,
    pub(crate) skills: SkillUse,
    pub(crate) cursor: Cursor,
    pub(crate) dialogs: Dialogs,
    pub(crate) gumps: OpenGumps,
    pub(crate) quotes: Quotes,
    /// The containers whose contents the client shows.
    pub(crate) open_containers: BTreeSet<ItemId>,
    pub(crate) is_bank_open: bool,
    pub(crate) attendance: Attendance,
    pub(crate) actions: Allowance,
    pub(crate) speech: Allowance,
    pub(crate) questions: Allowance,
    pub(crate) page_turns: Allowance,
}

impl State {
    pub(crate) fn enter_world(&mut self, connection: ConnectionId, id: MobileId) {
        let Some(seat) = self.seat_mut(connection) else {
            return;
        };
        seat.activity = Activity::Playing(id);
        let (account, level) = (seat.account.name.clone(), seat.account.level);
        let player = Player {
            connection,
            level,
            walker: Walker::default(),
            region: None,
            visitor: Visitor::default(),
            climate: ShownClimate::default(),
            boards: BoardReader::default(),
            vitals: Vitals::default(),
            skills: SkillUse::default(),
            cursor: Cursor::default(),
            dialogs: Dialogs::default(),
            gumps: OpenGumps::default(),
            quotes: Quotes::new(),
            open_containers: BTreeSet::new(),
            is_bank_open: false,
            attendance: Attendance::default(),
            actions: Allowance::default(),
            speech: Allowance::default(),
            questions: Allowance::default(),
            page_turns: Allowance::default(),
        };
        self.derive_fields(id);
        self.players.insert(id, player);
        self.pardon_if_due(id);
        self.bring_onto_a_map(id);
        self.remount(id);
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let spot = mobile.spot();
        info!(?account, character = ?mobile.name, serial = %id, "entered the world");
        let map = self.maps.get(spot.map);
        let enter = EnterWorld {
            serial: id.serial(),
            body: mobile.body,
            at: spot.point,
            direction: mobile.facing(),
            map_width: map.map_or(0, |map| map.width()),
            map_height: map.map_or(0, |map| map.height()),
        };
        self.send(id, enter);
        self.send_map(id);
        self.send_view_range(id);
        self.show_self(id);
        self.send_status(id, id);
        self.send_stat_locks(id);
        self.send(id, LoginComplete);
        self.show_arrival(id);
        self.send_motd(id);
        self.warn_of_failing_disk(id);
        self.settle_rent(id);
        self.announce_presence(&ENTERED_WORLD, id);
        self.notice_place(id);
        self.after_arrival(id, None);
        self.bring_pets_out(id);
        self.start_pulse(id);
        self.enter_with_magic(id);
        self.ask_for_scores(id);
        self.greet_prisoner(id);
    }

    pub(crate) fn leave_world(&mut self, id: MobileId) {
        self.close_all_gumps(id, CloseReason::Disconnect);
        self.cancel_target(id);
        self.cancel_prompt(id);
        self.stow_held_item(id);
        self.cancel_trades(id);
        self.start_rent(id);
        self.leave_shops(id);
        self.leave_combat(id);
        self.leave_with_magic(id);
        self.put_pets_away(id);
        self.forget_grievances(id);
        self.regrowth.remove(&id);
        self.move_presence(self.spot_of(id), None);
        self.players.remove(&id);
        self.show_departure(id);
        self.world.take_off_map(id);
        if let Some(mobile) = self.world.mobile_mut(id) {
            mobile.war_mode = false;
            mobile.frozen = false;
            info!(character = ?mobile.name, serial = %id, "left the world");
        }
        self.announce_presence(&LEFT_WORLD, id);
    }

    pub(crate) fn allow_logout(&mut self, player: MobileId) {
        self.warn_of_unrentable(player);
        self.send(player, LogoutReply { allowed: true });
    }

    pub(crate) fn set_player_level(&mut self, id: MobileId, level: AccessLevel) {
        self.cancel_target(id);
        self.cancel_prompt(id);
        self.close_all_gumps(id, CloseReason::Server);
        self.bounce_held_item(id);
        let before = self.shown_items(id);
        self.change_sight(id, |state| {
            if let Some(player) = state.players.get_mut(&id) {
                player.level = level;
            }
        });
        self.close_unreachable_containers(id);
        self.show_difference(id, &before, &self.shown_items(id));
    }

    /// Everyone in the world, by account.
    pub(crate) fn online(&self) -> Vec<MobileId> {
        let seats = self.seats.values();
        seats.filter_map(|seat| self.player_of(*seat)).collect()
    }

    /// The level of whoever plays a mobile.
    pub(crate) fn level(&self, mobile: MobileId) -> AccessLevel {
        let player = self.players.get(&mobile);
        player.map_or(AccessLevel::Regular, |player| player.level)
    }

    pub(crate) fn is_staff(&self, mobile: MobileId) -> bool {
        self.level(mobile) >= AccessLevel::GameMaster
    }

    /// Sends a packet to whoever plays a mobile, if anyone does.
    pub(crate) fn send(&mut self, mobile: MobileId, packet: impl Into<ServerPacket>) {
        if let Some(player) = self.players.get(&mobile) {
            self.outbox.send(player.connection, packet);
        }
    }

    pub(crate) fn tell(&mut self, player: MobileId, message: Message, values: &[&dyn Display]) {
        self.send(player, Speech::system(self.text(message, values)));
    }

    /// Shows a system message to everyone in the world.
    pub(crate) fn broadcast(&mut self, text: &str) {
        let online = self.online();
        let players = online.iter().filter_map(|id| self.players.get(id));
        let connections = players.map(|player| player.connection);
        self.outbox.broadcast(connections, Speech::system(text));
    }

    /// The values that books and the message of the day have without being given them.
    pub(crate) fn built_ins(&self, player_name: &str) -> BuiltIns {
        self.catalog().built_ins(player_name, self.players.len())
    }

    /// Puts a character where it left, or as near as it can stand now; in the first starting city
    /// if that place no longer exists.
    fn bring_onto_a_map(&mut self, id: MobileId) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let (left_at, facing) = (mobile.spot(), mobile.facing());
        let mut spot = left_at;
        if !self.is_on_a_map(spot) {
            spot = home(self.catalog());
            warn!(serial = %id, "{left_at} is off this shard's maps; moved to {spot}");
        }
        let spot = self.arrival(spot);
        if spot != left_at {
            self.world.move_mobile(id, spot, facing);
        }
        self.world.put_on_map(id);
    }

    fn send_motd(&mut self, player: MobileId) {
        let name = self.world.mobile(player).map_or("", |mobile| &mobile.name);
        let built_ins = self.built_ins(name);
        for line in self.catalog().clone().motd() {
            match line.render(&built_ins) {
                Ok(text) => self.send(player, Speech::system(text)),
                Err(error) => warn!("a line of the message of the day was left out: {error}"),
            }
        }
    }
}
