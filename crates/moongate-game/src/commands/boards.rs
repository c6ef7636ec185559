//! `.unpost`.

use moongate_world::MobileId;

use super::Outcome;
use crate::state::State;

impl State {
    pub(super) fn unpost(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        if !arguments.is_empty() {
            return Outcome::Misused;
        }
        match self.remove_last_read_post(player) {
            Ok(message) => Outcome::Done(self.text(message, &[])),
            Err(message) => Outcome::Failed(self.text(message, &[])),
        }
    }
}
