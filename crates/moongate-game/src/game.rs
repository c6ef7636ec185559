use std::time::Duration;

use moongate_protocol::ClientPacket;
use moongate_world::records::SavedWorld;
use moongate_world::{MobileId, RestoreError, World};

use crate::state::State;
use crate::timers::Timer;
use crate::{ConnectionId, Input, Now, Output, Setup};

/// A whole shard. The same setup, inputs and times always give the same outputs.
///
/// A driver loops over four calls:
/// 1. [`Game::handle`] for each input that has arrived;
/// 2. [`Game::advance`], which runs the timers that are due;
/// 3. [`Game::poll_output`] until it gives `None`;
/// 4. [`Game::next_wakeup`], to sleep until then or until the next input.
pub struct Game {
    state: State,
}

impl Game {
    pub fn new(setup: Setup, saved: SavedWorld, now: Now) -> Result<Self, RestoreError> {
        let mut state = State::restore(setup, saved, now)?;
        for timer in [Timer::Commit, Timer::Decay, Timer::ForgetAddresses] {
            state.timers.set(now.uptime, timer);
        }
        Ok(Self { state })
    }

    pub fn handle(&mut self, now: Now, input: Input) {
        let state = &mut self.state;
        if state.is_stopped {
            return;
        }
        state.now = now;
        match input {
            Input::Connected {
                connection,
                peer,
                relay,
            } => state.open_session(connection, peer, relay),
            Input::Packet(connection, packet) => self.handle_packet(connection, packet),
            Input::Disconnected(connection) => state.end_session(connection),
            Input::Authenticated(connection, result) => state.finish_login(connection, result),
            Input::LevelChanged(account, level) => state.change_level(account, level),
            Input::Banned(account) => state.ban(account),
            Input::Committed(commit) => state.acknowledge_commit(commit),
            Input::Command(number, line) => state.run_console_command(number, &line),
            Input::Answer(caller, reply) => state.reply(caller, reply),
            Input::Reloaded(catalog) => state.reload(catalog),
            Input::Shutdown => state.shut_down(),
        }
    }

    pub fn advance(&mut self, now: Now) {
        let state = &mut self.state;
        state.now = now;
        while !state.is_stopped
            && let Some(timer) = state.timers.pop_due(now.uptime)
        {
            match timer {
                Timer::Commit => state.commit_on_time(),
                Timer::Decay => state.decay_items(),
                Timer::ForgetAddresses => state.forget_addresses(),
                Timer::SessionDeadline(connection) => state.check_deadline(connection),
                Timer::Steps(player) => state.resume_steps(player),
                Timer::Shutdown => state.shut_down(),
            }
        }
    }

    /// The uptime at which [`Game::advance`] next has work to do.
    pub fn next_wakeup(&self) -> Duration {
        self.state.timers.next_due().unwrap_or(Duration::MAX)
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.state.outbox.poll()
    }

    /// Looks at the world, for checks from outside.
    pub fn inspect<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        look(&self.state.world)
    }

    fn handle_packet(&mut self, connection: ConnectionId, packet: ClientPacket) {
        let state = &mut self.state;
        if !state.admit_packet(connection, &packet) {
            return;
        }
        match packet {
            ClientPacket::Ping(ping) => state.outbox.send(connection, ping),
            ClientPacket::Disconnect(_) => state.close(connection),
            ClientPacket::Seed(seed) => state.greet(connection, seed.version),
            ClientPacket::AccountLogin(login) => state.begin_login(connection, login),
            ClientPacket::SelectShard(_) => state.relay(connection),
            ClientPacket::RelayKey(key) => state.receive_key(connection, key),
            ClientPacket::GameLogin(login) => state.redeem_key(connection, &login),
            ClientPacket::CreateCharacter(choices) => state.create_character(connection, &choices),
            ClientPacket::DeleteCharacter(delete) => {
                state.delete_character(connection, delete.slot)
            }
            ClientPacket::PlayCharacter(play) => state.play_character(connection, play.slot),
            other => {
                if let Some(player) = state.player_of(connection) {
                    self.handle_play(player, other);
                }
            }
        }
    }

    fn handle_play(&mut self, player: MobileId, packet: ClientPacket) {
        let state = &mut self.state;
        match packet {
            ClientPacket::Step(step) => state.request_step(player, step),
            ClientPacket::Resync(_) => state.resync(player),
            ClientPacket::ViewRange(_) => state.send_view_range(player),
            ClientPacket::Speak(speak) => state.speak(player, speak),
            ClientPacket::Click(click) => state.show_label(player, click.serial),
            ClientPacket::DoubleClick(click) => state.double_click(player, click),
            ClientPacket::Lift(lift) => state.lift(player, lift),
            ClientPacket::DropItem(drop) => state.drop_item(player, drop),
            ClientPacket::Equip(equip) => state.equip(player, equip),
            ClientPacket::Query(query) => state.answer_query(player, query),
            ClientPacket::NameRequest(request) => state.send_name(player, request.serial),
            ClientPacket::SetSkillLock(lock) => state.set_skill_lock(player, lock),
            ClientPacket::SetStatLock(lock) => state.set_stat_lock(player, lock),
            ClientPacket::WarMode(mode) => state.set_war_mode(player, mode.on),
            ClientPacket::TargetReply(reply) => state.answer_target(player, reply),
            ClientPacket::GumpReply(reply) => state.answer_gump(player, reply),
            ClientPacket::TooltipRequest(request) => state.send_tooltips(player, &request.serials),
            ClientPacket::LogoutRequest(_) => state.allow_logout(player),
            _ => {}
        }
    }
}
