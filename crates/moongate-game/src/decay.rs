//! Removes what has lain on the ground for too long. The deadlines are calendar times, so the
//! hours that the server is down count.

use std::time::Duration;

use moongate_world::{Items, Refusal};

use crate::state::State;
use crate::timers::Timer;

const CHECK_INTERVAL: Duration = Duration::from_secs(5);
/// After a long downtime the backlog is worked off in slices, with players served in between.
const SLICE: usize = 500;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(5);

impl State {
    pub(crate) fn decay_items(&mut self) {
        let due: Vec<_> = self.world.decayed(self.now.wall).take(SLICE).collect();
        for &id in &due {
            let item = self.world.item(id);
            // Its template may have gone, or stopped decaying, since it was dropped.
            let still_decays = item.is_some_and(|it| self.world.facts(&it.nature).decay.is_some());
            let decayed: Result<(), Refusal> = self.change_items(|plan| match still_decays {
                true => plan.delete(id),
                false => plan.restart_decay(id),
            });
            decayed.expect("a ground item is in no other, so it is still there");
        }
        let pause = match due.len() {
            SLICE => PAUSE_BETWEEN_SLICES,
            _ => CHECK_INTERVAL,
        };
        self.timers.set(self.now.uptime + pause, Timer::Decay);
    }
}
