//! Players' steps. One that comes early is not refused but waits its turn, so that a fast client
//! gains nothing and a burst after lag costs nothing.

use std::collections::VecDeque;
use std::time::Duration;

use moongate_protocol::{Step, StepAccepted, StepRefused};
use moongate_world::{MobileId, Spot};

use crate::repute::notoriety;
use crate::state::State;
use crate::timers::Timer;

const WALK_TIME: Duration = Duration::from_millis(400);
const RUN_TIME: Duration = Duration::from_millis(200);
/// Just under the fastest that ClassicUO turns.
const TURN_TIME: Duration = Duration::from_millis(40);
/// How far ahead of the legal pace a player may get.
const CREDIT: Duration = Duration::from_millis(200);
/// Clients stop after five unanswered steps.
const MAX_WAITING_STEPS: usize = 16;

#[derive(Default)]
pub(crate) struct Walker {
    next_sequence: u8,
    waiting: VecDeque<Step>,
    /// When the steps taken so far would have ended at the legal pace.
    busy_until: Duration,
    has_timer: bool,
}

impl Walker {
    /// Follows the client, which forgets its unanswered steps whenever it is put somewhere.
    pub(crate) fn restart(&mut self) {
        self.next_sequence = 0;
        self.waiting.clear();
    }

    fn allowed_at(&self) -> Duration {
        self.busy_until.saturating_sub(CREDIT)
    }
}

fn step_time(is_running: bool, is_mounted: bool) -> Duration {
    let on_foot = if is_running { RUN_TIME } else { WALK_TIME };
    if is_mounted { on_foot / 2 } else { on_foot }
}

impl State {
    pub(crate) fn request_step(&mut self, id: MobileId, step: Step) {
        let Some(walker) = self.walker(id) else {
            return;
        };
        if walker.next_sequence == 0 && step.sequence != 0 {
            // It was on its way when the client was put somewhere; the client has forgotten it.
            return;
        }
        if step.sequence != walker.next_sequence || walker.waiting.len() >= MAX_WAITING_STEPS {
            return self.refuse_step(id, step);
        }
        walker.next_sequence = Step::sequence_after(step.sequence);
        walker.waiting.push_back(step);
        self.take_due_step(id);
    }

    pub(crate) fn resume_steps(&mut self, id: MobileId) {
        if let Some(walker) = self.walker(id) {
            walker.has_timer = false;
            self.take_due_step(id);
        }
    }

    /// Puts a mobile on another spot at once.
    pub(crate) fn teleport(&mut self, id: MobileId, to: Spot) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let (from, facing) = (mobile.spot(), mobile.facing());
        self.world.move_mobile(id, to, facing);
        if from.map != to.map {
            self.send_map(id);
        }
        self.place_player(id);
        self.show_move(id, from, false);
        self.notice_place(id);
        self.after_arrival(id, Some(from));
        self.take_pets_along(id, from);
    }

    fn take_due_step(&mut self, id: MobileId) {
        let uptime = self.now.uptime;
        let is_due = |walker: &Walker| walker.allowed_at() <= uptime;
        // One step at a time, so that the scripts that it provokes run before the next.
        let walker = self.walker(id).filter(|walker| is_due(walker));
        if let Some(step) = walker.and_then(|walker| walker.waiting.pop_front()) {
            self.take_step(id, step);
        }
        if let Some(walker) = self.walker(id)
            && !walker.waiting.is_empty()
            && !walker.has_timer
        {
            walker.has_timer = true;
            let due = walker.allowed_at().max(uptime);
            self.timers.set(due, Timer::Steps(id));
        }
    }

    fn take_step(&mut self, id: MobileId, step: Step) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let (from, heading) = (mobile.spot(), step.heading);
        let (to, time) = match heading.direction == mobile.facing() {
            false => (Some(from), TURN_TIME),
            true => (
                self.step_of(&self.mover(id), from, heading.direction),
                step_time(heading.running, mobile.mount.is_some()),
            ),
        };
        let Some(to) = to.filter(|_| !mobile.is_held_still() && !self.is_choosing_scores(id))
        else {
            return self.refuse_step(id, step);
        };
        let is_hasty = heading.running || mobile.mount.is_some();
        let accepted = StepAccepted {
            sequence: step.sequence,
            notoriety: notoriety(mobile),
        };
        if from != to && (self.turns_away(id, to) || !self.pay_for_step(id, heading.running)) {
            return self.refuse_step(id, step);
        }
        let uptime = self.now.uptime;
        if let Some(walker) = self.walker(id) {
            walker.busy_until = walker.busy_until.max(uptime) + time;
        }
        self.world.move_mobile(id, to, heading.direction);
        // The client measures its view from the last accepted step, so this goes first.
        self.send(id, accepted);
        self.show_move(id, from, heading.running);
        if from != to {
            self.notice_place(id);
            self.step_in_sight(id, is_hasty);
            self.step_on_items(id, to);
            self.after_arrival(id, Some(from));
        }
    }

    fn refuse_step(&mut self, id: MobileId, step: Step) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let refused = StepRefused {
            sequence: step.sequence,
            at: mobile.spot().point,
            direction: mobile.facing(),
        };
        self.send(id, refused);
        self.restore_weather(id);
        if let Some(walker) = self.walker(id) {
            walker.restart();
        }
    }

    fn walker(&mut self, id: MobileId) -> Option<&mut Walker> {
        self.players.get_mut(&id).map(|player| &mut player.walker)
    }
}
