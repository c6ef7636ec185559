//! Lets one of the NPCs that hear a request serve it: the first that asks, which is the nearest.

use std::time::Duration;

use moongate_world::MobileId;

use crate::state::State;

const SPELL: Duration = Duration::from_millis(500);

/// Until when a player counts as served, by the name of the service.
#[derive(Default)]
pub(crate) struct Attendance(Vec<(&'static str, Duration)>);

impl State {
    /// True for the first to ask since the player last spoke, and again after half a second.
    pub(crate) fn attend(&mut self, player: MobileId, service: &'static str) -> bool {
        let now = self.now.uptime;
        let Some(served) = self.players.get_mut(&player).map(|it| &mut it.attendance.0) else {
            return false;
        };
        served.retain(|(_, until)| *until > now);
        let is_first = served.iter().all(|(other, _)| *other != service);
        if is_first {
            served.push((service, now + SPELL));
        }
        is_first
    }
}
