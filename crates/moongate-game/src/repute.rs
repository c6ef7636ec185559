//! What the world thinks of a mobile: crime, fame and karma.

use std::time::Duration;

use moongate_values::Notoriety;
use moongate_world::{Mobile, MobileId};

use crate::messages::Message;
use crate::state::State;

const KILLS_OF_A_MURDERER: u16 = 5;
/// The most fame or karma that deeds bring; staff can give more.
const MOST_EARNED: i32 = 15_000;
/// A kill moves fame and karma by this fraction of the way to what the victim's are worth.
const PACE: i32 = 100;

pub(crate) fn notoriety(mobile: &Mobile) -> Notoriety {
    let own = match mobile.npc.as_deref() {
        None => Notoriety::Innocent,
        Some(npc) => npc.bond.as_ref().map_or(npc.notoriety, |it| it.standing),
    };
    match own {
        Notoriety::Invulnerable | Notoriety::Murderer => own,
        _ if mobile.repute.kills.count >= KILLS_OF_A_MURDERER => Notoriety::Murderer,
        _ if mobile.repute.criminal_until.is_some() => Notoriety::Criminal,
        _ => own,
    }
}

impl State {
    pub(crate) fn notoriety_of(&self, id: MobileId) -> Option<Notoriety> {
        self.world.mobile(id).map(notoriety)
    }

    /// Makes a mobile a criminal from now, or pardons it.
    pub(crate) fn set_criminal(&mut self, id: MobileId, is_criminal: bool) {
        let term = Duration::from_secs(self.settings().ultima.crime.criminal_seconds.into());
        let until = is_criminal.then_some(self.now.wall + term);
        let Some(mobile) = self.world.mobile_mut(id) else {
            return;
        };
        let was_criminal = std::mem::replace(&mut mobile.repute.criminal_until, until).is_some();
        if was_criminal != is_criminal {
            self.show_mobile_change(id);
        }
    }

    /// Staff commit none.
    pub(crate) fn commit_crime(&mut self, id: MobileId) {
        if self.is_staff(id) {
            return;
        }
        if self.notoriety_of(id) == Some(Notoriety::Innocent) {
            self.tell(id, Message::NowCriminal, &[]);
        }
        self.set_criminal(id, true);
    }

    /// Lets time forgive what it does: a crime, and murders one by one.
    pub(crate) fn pardon_if_due(&mut self, id: MobileId) {
        self.fade_murders(id);
        let until = self
            .world
            .mobile(id)
            .and_then(|it| it.repute.criminal_until);
        if until.is_some_and(|until| until <= self.now.wall) {
            self.set_criminal(id, false);
        }
    }

    /// Moves a player's fame towards that of what they killed, and their karma away from its karma.
    pub(crate) fn reward_kill(&mut self, killer: MobileId, victim: MobileId) {
        let repute = |id| self.world.mobile(id).map(|it| it.repute);
        let (Some(own), Some(slain)) = (repute(killer), repute(victim)) else {
            return;
        };
        if !self.players.contains_key(&killer) || !self.is_npc(victim) {
            return;
        }
        let fame = step_towards(own.fame, slain.fame);
        let karma = step_towards(own.karma, slain.karma.saturating_neg());
        if (fame, karma) == (0, 0) {
            return;
        }
        self.edit_mobile(killer, |mobile| {
            mobile.repute.fame += fame;
            mobile.repute.karma += karma;
        });
        let news = [
            (fame > 0, Message::GainedFame),
            (karma > 0, Message::GainedKarma),
            (karma < 0, Message::LostKarma),
        ];
        for (_, message) in news.into_iter().filter(|(applies, _)| *applies) {
            self.tell(killer, message, &[]);
        }
    }
}

/// Nothing if `own` is past `worth` already, so that lesser deeds stop counting.
fn step_towards(own: i32, worth: i32) -> i32 {
    let worth = worth.clamp(-MOST_EARNED, MOST_EARNED);
    let step = worth / PACE - own / PACE;
    if step.signum() == worth.signum() {
        step
    } else {
        0
    }
}
