//! `.look` and `.wear`.

use moongate_protocol::{Equip, Lift};
use moongate_values::Layer;
use moongate_world::{Items, MobileId};

use super::Outcome;
use crate::messages::Message;
use crate::state::State;

impl State {
    pub(super) fn which(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        if arguments.is_empty() {
            return Outcome::Misused;
        }
        self.point_out(player, &arguments.join(" "));
        Outcome::Answered
    }

    pub(super) fn look_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        self.look(player, &arguments.join(" "));
        Outcome::Answered
    }

    /// ClassicUO puts nothing on while the layer of its graphic is taken, so only this reaches an
    /// item's other `layers`. It lifts and equips as the client would, under the same rules.
    pub(super) fn wear_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (words, layer) = match arguments {
            [words @ .., on, layer] if on.eq_ignore_ascii_case("on") => (words, layer.parse().ok()),
            words => (words, Some(Layer::None)),
        };
        let Some(layer) = layer.filter(|_| !words.is_empty()) else {
            return Outcome::Misused;
        };
        let Some(id) = self.find_garment(player, &words.join(" ")) else {
            return Outcome::Failed(self.text(Message::NotHere, &[]));
        };
        let (item, wearer) = (id.serial(), player.serial());
        self.lift(player, Lift { item, amount: 1 });
        // The item's script may have to be asked before it is lifted.
        self.queue.then(move |host| {
            let mut state = host.state().borrow_mut();
            if state.world.held(player) == Some(id) {
                state.equip(
                    player,
                    Equip {
                        item,
                        layer,
                        wearer,
                    },
                );
            }
        });
        Outcome::Answered
    }
}
