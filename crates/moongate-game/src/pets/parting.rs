//! Setting a pet free and giving it away. Each waits for a yes, and is checked again then.

use moongate_world::{Bond, MobileId};

use crate::gumps::{Ending, Owner, is_yes, question_form};
use crate::messages::Message;
use crate::state::State;

/// How near a pet has to be to its owner and to whoever takes it.
const HANDOVER_RANGE: u16 = 12;
/// Whoever takes a pet must have at least this chance to control it.
const LEAST_CONTROL: f64 = 0.5;

/// What a player is being asked about.
pub(crate) enum Parting {
    Release(MobileId),
    Gift { pet: MobileId, giver: MobileId },
}

impl State {
    pub(super) fn ask_to_release(&mut self, player: MobileId, pet: MobileId) {
        let question = self.text(Message::ReleaseQuestion, &[&self.name_of_party(pet)]);
        self.ask_about_pet(player, "release pet", &question, Parting::Release(pet));
    }

    pub(super) fn offer_pet(&mut self, giver: MobileId, pet: MobileId, taker: MobileId) {
        let [name, givers, takers] = [pet, giver, taker].map(|it| self.name_of_party(it));
        if let Err(why) = self.check_gift(giver, pet, taker) {
            return self.tell(giver, why, &[&name, &takers]);
        }
        self.tell(giver, Message::PetOffered, &[&name, &takers]);
        let question = self.text(Message::GiftQuestion, &[&name, &givers]);
        // One for each giver, so that no offer takes the place of another under the taker's hand.
        let gump = format!("pet from {giver}");
        self.ask_about_pet(taker, &gump, &question, Parting::Gift { pet, giver });
    }

    pub(crate) fn finish_parting(&mut self, player: MobileId, parting: &Parting, ending: &Ending) {
        match *parting {
            Parting::Release(_) if !is_yes(ending) => {}
            Parting::Release(pet) if self.heeds(pet, player) => {
                self.tell_of_pet(player, Message::PetGoesWild, pet);
                self.release_pet(pet);
            }
            Parting::Release(_) => self.tell(player, Message::NotYourPet, &[]),
            Parting::Gift { pet, giver } => {
                let [name, takers] = [pet, player].map(|it| self.name_of_party(it));
                if !is_yes(ending) {
                    return self.tell(giver, Message::PetDeclined, &[&name, &takers]);
                }
                let checked = self.check_gift(giver, pet, player);
                if let (Ok(()), Some(Bond { loyalty, .. })) = (checked, self.bond_of(pet)) {
                    self.bind(
                        pet,
                        Bond {
                            loyalty,
                            ..Bond::new(player)
                        },
                    );
                }
                for party in [giver, player] {
                    let outcome = checked.err().unwrap_or(Message::PetGiven);
                    self.tell(party, outcome, &[&name, &takers]);
                }
            }
        }
    }

    /// The message takes the pet's name and the taker's.
    fn check_gift(&self, giver: MobileId, pet: MobileId, taker: MobileId) -> Result<(), Message> {
        let is_near = |party| self.sees_in_line(party, pet, HANDOVER_RANGE);
        let is_able = self.players.contains_key(&taker) && !self.is_dead(taker) && taker != giver;
        if !is_able || self.is_summoned(pet) {
            Err(Message::PetCannot)
        } else if !self.heeds(pet, giver) || !is_near(giver) || !is_near(taker) {
            Err(Message::PetNotAtHand)
        } else if self.target_of(pet).is_some() {
            Err(Message::PetIsFighting)
        } else if !self.has_room_for(taker, self.slots_of(pet)) {
            Err(Message::TakerHasNoRoom)
        } else if self.control_chance(taker, pet) < LEAST_CONTROL {
            Err(Message::TakerUnskilled)
        } else {
            Ok(())
        }
    }

    fn ask_about_pet(&mut self, player: MobileId, gump: &str, question: &str, parting: Parting) {
        let answers = [Message::Yes, Message::No].map(|it| self.text(it, &[]));
        let form = question_form(question, answers);
        // Only a message of absurd length could keep it from opening.
        let _ = self.open_gump(player, gump, &form, Owner::Pet(parting));
    }

    fn name_of_party(&self, id: MobileId) -> String {
        (self.world.mobile(id)).map_or_else(String::new, |it| it.name.clone())
    }
}
