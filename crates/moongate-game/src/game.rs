use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use moongate_protocol::ClientPacket;
use moongate_script::{Host, LogLine};
use moongate_values::{Serial, ServerMode};
use moongate_world::records::SavedWorld;
use moongate_world::{Item, Loader, MobileId, World};

use crate::state::State;
use crate::timers::Timer;
use crate::{Arrangement, ConnectionId, Input, Now, Output, Setup, StartError, scripting};

/// A whole shard. The same setup, inputs and times always give the same outputs.
///
/// A driver loops over four calls:
/// 1. [`Game::handle`] for each input that has arrived;
/// 2. [`Game::advance`], which runs the timers that are due;
/// 3. [`Game::poll_output`] until it gives `None`;
/// 4. [`Game::next_wakeup`], to sleep until then or until the next input.
pub struct Game {
    /// Holds the state. The rules queue the scripts that they provoke, which run once it is free.
    host: Host<State>,
    script_log: VecDeque<LogLine>,
}

impl Game {
    pub fn new(setup: Setup, saved: SavedWorld, now: Now) -> Result<Self, StartError> {
        let saved = Loader::of(setup.catalog.clone(), saved)?;
        Self::resume(setup, saved, ServerMode::Standalone, now)
    }

    /// As [`Game::new`], from records that were read one by one with the setup's catalog.
    pub fn resume(
        setup: Setup,
        saved: Loader,
        mode: ServerMode,
        now: Now,
    ) -> Result<Self, StartError> {
        let seed = setup.seed;
        let mut state = State::restore(setup, saved, now)?;
        state.take_up_mode(mode);
        let periodic = match state.is_login_node() {
            true => &[Timer::Commit, Timer::ForgetAddresses][..],
            false => &Timer::PERIODIC,
        };
        for &timer in periodic {
            state.timers.set(now.uptime, timer);
        }
        Ok(Self {
            host: scripting::start(Rc::new(RefCell::new(state)), seed)?,
            script_log: VecDeque::new(),
        })
    }

    pub fn handle(&mut self, now: Now, input: Input) {
        if !self.catch_up(now) {
            return;
        }
        match input {
            Input::Connected {
                connection,
                peer,
                relay,
            } => self.state().open_session(connection, peer, relay),
            Input::Packet(connection, packet) => self.state().handle_packet(connection, packet),
            Input::Disconnected(connection) => self.state().end_session(connection),
            Input::Authenticated(connection, result) => {
                self.state().finish_login(connection, result)
            }
            Input::LevelChanged(account, level) => self.state().change_level(account, level),
            Input::Banned(account) => self.state().ban(account),
            Input::Committed(commit) => self.state().acknowledge_commit(commit),
            Input::DiskFailing(cause) => self.state().note_failing_disk(cause),
            Input::DiskRecovered => self.state().note_recovered_disk(),
            Input::Command(number, line) => self.state().run_console_command(number, &line),
            Input::StaffCommand(number, actor, line) => {
                self.state().run_staff_command(number, &actor, &line)
            }
            Input::Answer(caller, reply) => self.state().reply(caller, reply),
            Input::Reloaded(number, catalog) if self.state().is_login_node() => {
                self.state().world.set_catalog(catalog);
                self.state()
                    .outbox
                    .push(Output::Reply(number, Ok(String::new())));
            }
            Input::Reloaded(number, catalog) => {
                self.state().reload(catalog.clone());
                let reply = scripting::reload_changed(&self.host, catalog.scripts());
                self.state().outbox.push(Output::Reply(number, reply));
            }
            Input::Scripts(number, path, scripts) => {
                let reply = match path {
                    Some(path) => scripting::reload_one(&self.host, &path, &scripts),
                    None => scripting::reload_changed(&self.host, &scripts),
                };
                self.state().outbox.push(Output::Reply(number, reply));
            }
            Input::Directory(news) => self.state().hear_directory(news),
            Input::Shutdown => self.shut_down(),
        }
        self.host.run_queued();
        self.state().commit_if_much_changed();
    }

    pub fn advance(&mut self, now: Now) {
        while self.run_due_timer(now).is_some() {}
    }

    /// One step of [`Game::advance`]. Gives the name of the timer's system, if one was due.
    pub fn run_due_timer(&mut self, now: Now) -> Option<&'static str> {
        self.catch_up(now);
        self.state().commit_if_much_changed();
        self.next_due_timer().map(|timer| {
            match timer {
                Timer::Climate => self.state().check_climate(),
                Timer::Commit => self.state().commit_on_time(),
                Timer::Save => self.state().save_a_slice(),
                Timer::Decay => self.state().decay_items(),
                Timer::Decorate => self.state().decorate_a_slice(),
                Timer::ForgetAddresses => self.state().forget_addresses(),
                Timer::ItemTimers => self.state().fire_item_timers(),
                Timer::Jail => self.state().check_jail(),
                Timer::LampPosts => self.state().check_lamp_posts(),
                Timer::Pets => self.state().tend_pets(),
                Timer::Spawns => self.state().check_spawn_regions(),
                Timer::SpawnSlice => self.state().spawn_a_slice(),
                Timer::Refusal(connection) => self.state().show_refusal(connection),
                Timer::SessionDeadline(connection) => self.state().check_deadline(connection),
                Timer::Steps(player) => self.state().resume_steps(player),
                Timer::Think(npc) => self.state().think(npc),
                Timer::Search => self.state().continue_search(),
                Timer::Stride(pet) => self.state().stride(pet),
                Timer::Unsummon(id) => _ = self.state().unsummon(id),
                Timer::Swings => self.state().check_swings(),
                Timer::Recovery(id) => self.state().recover_from_stun(id),
                Timer::Enchantments(id) => self.state().expire_enchantments(id),
                Timer::Poison(id) => self.state().suffer_poison(id),
                Timer::Cast(id) => self.state().continue_cast(id),
                Timer::Burial => self.state().bury_the_dead(),
                Timer::Fall(npc) => self.state().finish_fall(npc),
                Timer::Dismissal(guard) => self.state().dismiss_guard(guard),
                Timer::MurderReports(victim) => self.state().offer_reports(victim),
                Timer::Pulse(player) => self.state().pulse(player),
                Timer::Shutdown => self.shut_down(),
            }
            self.host.run_queued();
            self.state().commit_if_much_changed();
            timer.into()
        })
    }

    /// The uptime at which [`Game::advance`] next has work to do.
    pub fn next_wakeup(&self) -> Duration {
        let times = [self.state().timers.next_due(), self.host.next_wakeup()];
        times.into_iter().flatten().min().unwrap_or(Duration::MAX)
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.script_log.extend(self.host.take_log());
        let of_rules = self.state().rule_scripts.take_log();
        self.script_log.extend(of_rules);
        let line = self.script_log.pop_front().map(Output::ScriptLog);
        line.or_else(|| self.state().outbox.poll())
    }

    /// A connection that has got bytes since they were last taken. A driver that chooses when to
    /// write empties this before [`Game::poll_output`], which would hand the bytes over at once.
    pub fn poll_unsent(&mut self) -> Option<ConnectionId> {
        self.state().outbox.poll_unsent()
    }

    /// Lends `write` the bytes that wait for a connection, if there are any, and forgets them.
    pub fn take_unsent(&mut self, connection: ConnectionId, write: impl FnOnce(&[u8])) {
        self.state().outbox.take_unsent(connection, write);
    }

    /// Has scripts timed, for [`Game::costliest_script`]. No outcome depends on `stopwatch`.
    pub fn time_scripts(&mut self, stopwatch: impl Fn() -> Duration + 'static) {
        self.host.set_stopwatch(stopwatch);
    }

    /// Starts the timing of scripts afresh, and wakes those that are due.
    pub fn begin_turn(&mut self, now: Now) {
        self.host.begin_lap();
        self.catch_up(now);
    }

    /// The script that has run longest since [`Game::begin_turn`], by its path.
    pub fn costliest_script(&self) -> Option<(Rc<str>, Duration)> {
        self.host.costliest_of_lap()
    }

    /// Looks at the world, for checks from outside.
    pub fn inspect<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        look(&self.state().world)
    }

    /// Sets the stage for a scenario, and gives what was made or moved.
    pub fn arrange(&mut self, now: Now, arrangement: Arrangement<'_>) -> Result<Serial, String> {
        if !self.catch_up(now) {
            return Err("the shard has stopped".to_owned());
        }
        let result = self.state().arrange(arrangement);
        self.host.run_queued();
        result
    }

    /// Runs a scenario's Lua, and gives whether it returned `true`. A failure is logged under `name`.
    pub fn evaluate(&mut self, now: Now, name: &str, code: &str) -> bool {
        self.catch_up(now) && self.host.evaluate(name, code).returned() == Some(Some(true))
    }

    /// Has new characters take the numbers of the creation screen where they would get the gump
    /// for scores, so that scenarios about other things hold under any pools.
    pub fn skip_score_gump(&mut self, is_skipped: bool) {
        self.state().skips_score_gump = is_skipped;
    }

    /// What a line of the shop's window that a player has open stands for.
    pub fn ware(&self, player: MobileId, line: Serial) -> Option<Item> {
        self.state().shown_ware(player, line)
    }

    /// Why a new character was last refused.
    pub fn take_objection(&mut self) -> Option<String> {
        self.state().last_objection.take()
    }

    /// The bytes that Lua holds, and what each script has cost.
    pub(crate) fn script_costs(&self) -> (usize, Vec<(String, crate::ScriptMetrics)>) {
        (self.host.used_memory(), self.host.metrics())
    }

    pub(crate) fn state(&self) -> RefMut<'_, State> {
        self.host.state().borrow_mut()
    }

    /// Sets the clocks and wakes the scripts that are due. False once the game has stopped.
    fn catch_up(&self, now: Now) -> bool {
        if self.state().is_stopped {
            return false;
        }
        self.state().now = now;
        self.state().rule_scripts.advance(now.uptime);
        self.host.advance(now.uptime);
        true
    }

    fn next_due_timer(&self) -> Option<Timer> {
        let state = &mut *self.state();
        (state.timers.pop_due(state.now.uptime)).filter(|_| !state.is_stopped)
    }

    fn shut_down(&self) {
        self.state().abandon_decorating();
        self.state().finish_falls();
        self.state().send_everyone_away();
        // What scripts do about that belongs in the last commit.
        self.host.run_queued();
        self.state().bury_the_dead();
        self.state().stop();
    }
}

impl State {
    fn handle_packet(&mut self, connection: ConnectionId, packet: ClientPacket) {
        if !self.admit_packet(connection, &packet) {
            return;
        }
        match packet {
            ClientPacket::Ping(ping) => self.outbox.send(connection, ping),
            ClientPacket::Disconnect(_) => self.close(connection),
            ClientPacket::Seed(seed) => self.greet(connection, seed.version),
            ClientPacket::AccountLogin(login) => self.begin_login(connection, login),
            ClientPacket::SelectShard(choice) => self.relay(connection, choice.index),
            ClientPacket::StatusQuery(query) => self.tell_status(connection, query),
            ClientPacket::RelayKey(key) => self.receive_key(connection, key),
            ClientPacket::GameLogin(login) => self.redeem_key(connection, &login),
            ClientPacket::CreateCharacter(choices) => self.create_character(connection, &choices),
            ClientPacket::DeleteCharacter(delete) => self.delete_character(connection, delete.slot),
            ClientPacket::PlayCharacter(play) => self.play_character(connection, play.slot),
            other => {
                if let Some(player) = self.player_of(connection)
                    && !self.waits_for_scores(player, &other)
                {
                    self.handle_play(player, other);
                }
            }
        }
    }

    fn handle_play(&mut self, player: MobileId, packet: ClientPacket) {
        match packet {
            ClientPacket::Step(step) => self.request_step(player, step),
            ClientPacket::Resync(_) => self.resync(player),
            ClientPacket::ViewRange(_) => self.send_view_range(player),
            ClientPacket::Speak(speak) => self.speak(player, speak),
            ClientPacket::Click(click) => self.show_label(player, click.serial),
            ClientPacket::DoubleClick(click) => self.double_click(player, click),
            ClientPacket::UseOn(request) => self.use_on(player, request),
            ClientPacket::Lift(lift) => self.lift(player, lift),
            ClientPacket::DropItem(drop) => self.drop_item(player, drop),
            ClientPacket::Equip(equip) => self.equip(player, equip),
            ClientPacket::AcceptTrade(accept) => self.accept_trade(player, accept),
            ClientPacket::CloseTrade(close) => self.close_trade(player, close.own_tray),
            ClientPacket::Buy(order) => self.buy(player, &order),
            ClientPacket::Sell(order) => self.sell(player, &order),
            ClientPacket::Query(query) => self.answer_query(player, query),
            ClientPacket::NameRequest(request) => self.send_name(player, request.serial),
            ClientPacket::Rename(pet) => self.rename_pet(player, pet.serial, &pet.name),
            ClientPacket::SetSkillLock(lock) => self.set_skill_lock(player, lock),
            ClientPacket::SetStatLock(lock) => self.set_stat_lock(player, lock),
            ClientPacket::WarMode(mode) => self.set_war_mode(player, mode.on),
            ClientPacket::Attack(attack) => self.request_attack(player, attack.target),
            ClientPacket::CastSpell(cast) => self.request_cast(player, cast.spell),
            ClientPacket::TextCommand(command) => self.run_text_command(player, &command),
            ClientPacket::TargetReply(reply) => self.answer_target(player, reply),
            ClientPacket::PromptReply(reply) => self.answer_prompt(player, reply),
            ClientPacket::HueReply(reply) => self.answer_hue_picker(player, reply),
            ClientPacket::ContextMenuRequest(request) => self.show_menu(player, request.serial),
            ClientPacket::ContextMenuReply(reply) => self.choose_from_menu(player, reply),
            ClientPacket::GumpReply(reply) => self.answer_gump(player, reply),
            ClientPacket::BookPageRequest(request) => self.send_book_page(player, request),
            ClientPacket::WriteBookPages(write) => self.write_book_pages(player, &write),
            ClientPacket::WriteBookCover(write) => self.write_book_cover(player, &write),
            ClientPacket::PostSummaryRequest(request) => self.send_post_summary(player, request),
            ClientPacket::PostTextRequest(request) => self.send_post_text(player, request),
            ClientPacket::WritePost(write) => self.write_post(player, &write),
            ClientPacket::RemovePost(remove) => self.remove_post(player, remove),
            ClientPacket::TooltipRequest(request) => self.send_tooltips(player, &request.serials),
            ClientPacket::LogoutRequest(_) => self.allow_logout(player),
            _ => {}
        }
    }
}
