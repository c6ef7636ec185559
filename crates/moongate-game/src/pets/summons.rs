//! Creatures that are called up for a time.

use std::sync::Arc;
use std::time::Duration;

use moongate_templates::MobileTemplate;
use moongate_world::{Bond, MobileId, Order, Spot};

use crate::state::State;
use crate::timers::Timer;

const VANISHING_SOUND: u16 = 0x201;

impl State {
    /// `master` is who answers for it, and whether it obeys them. `None` if they lack the slots.
    pub(crate) fn summon(
        &mut self,
        template: &Arc<MobileTemplate>,
        spot: Spot,
        time: Duration,
        master: Option<(MobileId, bool)>,
    ) -> Option<MobileId> {
        let slots = template.control_slots.unwrap_or(1);
        let is_able = |(owner, _)| self.spot_of(owner).is_some() && self.has_room_for(owner, slots);
        if !master.is_none_or(is_able) {
            return None;
        }
        let summoned = self.spawn_npc(template, spot, |mobile| {
            if let Some(npc) = &mut mobile.npc {
                npc.is_summoned = true;
            }
        });
        let id = summoned.ok()?;
        if let Some((owner, obeys)) = master {
            let order = if obeys { Order::Guard } else { Order::Unruly };
            self.bind(
                id,
                Bond {
                    order,
                    ..Bond::new(owner)
                },
            );
        }
        self.timers.set(self.now.uptime + time, Timer::Unsummon(id));
        Some(id)
    }

    /// False unless it is a summoned creature that has not died.
    pub(crate) fn unsummon(&mut self, id: MobileId) -> bool {
        let Some(spot) = self.spot_of(id).filter(|_| self.is_summoned(id)) else {
            return false;
        };
        self.play_sound(spot, VANISHING_SOUND);
        self.remove_npc(id)
    }
}
