//! `.look`.

use moongate_world::MobileId;

use super::Outcome;
use crate::state::State;

impl State {
    pub(super) fn look_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        self.look(player, &arguments.join(" "));
        Outcome::Answered
    }
}
