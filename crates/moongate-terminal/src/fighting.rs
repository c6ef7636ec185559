//! Fighting a foe until it falls.

use moongate_values::{Notoriety, Serial};

use crate::line::capitalised;
use crate::session::{BEAT, Done, cannot};
use crate::{Link, Session, Tone};

/// Five minutes.
const MAX_BEATS: u32 = 1500;
/// Those of human, elf and gargoyle ghosts.
const GHOST_BODIES: [u16; 6] = [0x192, 0x193, 0x25F, 0x260, 0x2B6, 0x2B7];

impl<L: Link> Session<L> {
    /// A word that fits several means a lawful foe first, so that no slip makes a criminal.
    pub(crate) fn kill(&mut self, words: &str, even_innocent: bool) -> Done {
        let foes = |it: &Self| {
            let mut all = it.mobiles();
            all.sort_by_key(|serial| it.is_innocent(*serial));
            all
        };
        let foe = self.find_among(words, foes, "You see nobody called")?;
        let name = self.name(foe);
        if self.is_innocent(foe) && !even_innocent {
            let name = capitalised(&name);
            return cannot(format!(
                "{name} has done you no harm. If you mean it, type `murder`."
            ));
        }
        self.act(|client| {
            client.set_war_mode(true);
            client.attack(foe);
        })?;
        if self.view().combatant != Some(foe) {
            self.act(|client| client.set_war_mode(false))?;
            return cannot(format!("You cannot attack {name}."));
        }
        self.show(Tone::Plain, format!("You attack {name}."));
        for _ in 0..MAX_BEATS {
            let is_on = self.view().combatant.is_some() && !GHOST_BODIES.contains(&self.me().body);
            let Some(at) = self.point_of(foe).filter(|_| is_on) else {
                // Peace would also end a fight with the next of its pack.
                let is_alone = self.view().combatant.is_none();
                return if is_alone {
                    self.act(|client| client.set_war_mode(false))
                } else {
                    Ok(())
                };
            };
            if self.link.is_interrupted() {
                return Ok(());
            }
            if at.distance(self.me().at) <= 1 || self.step_toward(at)?.is_none() {
                self.pass(BEAT)?;
            }
        }
        cannot("The fight goes on, but you no longer give chase.")
    }

    pub(crate) fn is_innocent(&self, serial: Serial) -> bool {
        let standing = self.view().mobile(serial).map(|it| it.notoriety);
        matches!(
            standing,
            Some(Notoriety::Innocent | Notoriety::Invulnerable | Notoriety::Ally)
        )
    }
}
