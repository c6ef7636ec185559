//! The client's macros that come as text: opening a door, gestures and using a skill.

use moongate_protocol::{DoubleClick, TextCommand};
use moongate_world::MobileId;

use crate::messages::Message;
use crate::state::State;

impl State {
    pub(crate) fn run_text_command(&mut self, player: MobileId, command: &TextCommand) {
        let Some((spot, facing)) = self.world.mobile(player).map(|it| (it.spot(), it.facing()))
        else {
            return;
        };
        match (command.kind, command.text.as_str()) {
            (TextCommand::OPEN_DOOR, _) if !self.is_dead(player) => {
                if let Some(serial) = self.door_in_the_way(spot, facing).map(|it| it.serial()) {
                    self.double_click(
                        player,
                        DoubleClick {
                            serial,
                            paperdoll: false,
                        },
                    );
                }
            }
            (TextCommand::CAST | TextCommand::CAST_FROM_BOOK, text) => {
                let number = text.split(' ').next().and_then(|it| it.parse().ok());
                self.request_cast(player, number.unwrap_or(0));
            }
            // The school of Magery is a zero, which ends the text.
            (TextCommand::OPEN_SPELLBOOK, "" | "1") if self.may_act(player) => {
                self.open_own_spellbook(player);
            }
            (TextCommand::GESTURE, gesture @ ("bow" | "salute")) if self.may_act(player) => {
                self.animate(player, if gesture == "bow" { 32 } else { 33 }, 5, 1);
            }
            (TextCommand::USE_SKILL, _) if self.is_in_jail(player) && self.may_act(player) => {
                self.tell(player, Message::NoSkillsInJail, &[]);
            }
            (TextCommand::USE_SKILL, request) if self.may_act(player) => {
                self.request_skill(player, request);
            }
            _ => {}
        }
    }
}
