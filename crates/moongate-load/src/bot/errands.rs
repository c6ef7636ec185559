//! What a busy bot does as it runs: it attacks whoever passes, and drops and picks up a pile.

use moongate_protocol::{
    Attack, DoubleClick, DropItem, DropPlace, Equipment, Lift, ServerPacket, WarMode,
};
use moongate_values::{Layer, Notoriety, Serial};

use super::{Bot, decode};
use crate::tally::Tally;

/// Two seconds.
const BEATS_OF_A_ROUND: usize = 10;

#[derive(Default)]
pub(super) struct Errands {
    backpack: Option<Serial>,
    pile: Option<Lift>,
    neighbour: Option<Serial>,
}

impl Errands {
    pub(super) fn notice_outfit(&mut self, outfit: &[Equipment]) {
        let backpack = outfit.iter().find(|it| it.layer == Layer::Backpack);
        self.backpack = backpack.map(|it| it.serial);
    }
}

impl Bot {
    pub(super) fn notice(&mut self, packet: &[u8], tally: &mut Tally) {
        let is_wanted = match packet[0] {
            0x77 => self.errands.neighbour.is_none(),
            id => matches!(id, 0x27 | 0x29 | 0x2F | 0x3C),
        };
        match is_wanted.then(|| decode(packet)).flatten() {
            Some(ServerPacket::UpdateMobile(other))
                if other.serial != self.serial
                    && other.notoriety != Notoriety::Invulnerable
                    && other.at.distance(self.at) <= 2 =>
            {
                self.errands.neighbour = Some(other.serial);
            }
            Some(ServerPacket::ContainerContents(contents)) => {
                let largest = contents.items.iter().max_by_key(|it| it.amount);
                self.errands.pile = largest.map(|it| Lift {
                    item: it.serial,
                    amount: it.amount,
                });
            }
            Some(ServerPacket::Swing(swing)) if swing.attacker == self.serial => tally.swings += 1,
            Some(ServerPacket::DropAccepted(_)) => tally.moves += 1,
            Some(ServerPacket::LiftRefusal(_)) => {
                tally.refused_moves += 1;
                self.errands.pile = None;
            }
            _ => {}
        }
    }

    pub(super) fn run_errands(&mut self) {
        let Some(backpack) = self.errands.backpack else {
            return;
        };
        match (self.beats % BEATS_OF_A_ROUND, self.errands.pile) {
            (2, None) => {
                self.send(WarMode { on: true });
                self.send(DoubleClick {
                    serial: backpack,
                    paperdoll: false,
                });
            }
            (0, Some(pile)) => self.carry(pile, DropPlace::Ground(self.at)),
            (1, Some(pile)) => self.carry(pile, DropPlace::Onto(backpack)),
            (5, _) => {
                if let Some(target) = self.errands.neighbour.take() {
                    self.send(Attack { target });
                }
            }
            _ => {}
        }
    }

    fn carry(&mut self, pile: Lift, place: DropPlace) {
        let item = pile.item;
        self.send(pile);
        self.send(DropItem { item, place });
    }
}
