//! `.add_spell` and `.add_reagents`.

use std::collections::BTreeSet;

use moongate_world::{ItemId, Limits, MobileId, Refusal};

use super::{Outcome, TargetedCommand};
use crate::magery::{bit, spells_named};
use crate::messages::Message;
use crate::minting::{add_inside, nature_of};
use crate::state::State;
use crate::targeting::Pick;

const USUAL_REAGENTS: u16 = 20;
const MOST_REAGENTS: u16 = 1000;

impl State {
    pub(super) fn add_spell(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        match self.spells_asked_for(arguments) {
            Ok(spells) => {
                self.ask_target(player, TargetedCommand::AddSpells(spells));
                Outcome::Done(self.text(Message::PickBook, &[]))
            }
            Err(outcome) => outcome,
        }
    }

    pub(super) fn add_spells_to_picked(&mut self, player: MobileId, spells: u64, pick: Pick) {
        let own_book = |serial| self.spellbooks_of(MobileId::from_serial(serial)?).next();
        let book = (pick.object).and_then(|it| ItemId::from_serial(it).or_else(|| own_book(it)));
        let Some((book, present)) = book.and_then(|it| Some((it, self.spells_in(it)?))) else {
            return self.tell(player, Message::NoSpellbook, &[]);
        };
        self.add_spells(book, spells);
        self.tell(
            player,
            Message::SpellsAdded,
            &[&(spells & !present).count_ones()],
        );
    }

    pub(super) fn add_reagents(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (names, amount) = match arguments {
            [first, _] if first.eq_ignore_ascii_case("circle") => (arguments, USUAL_REAGENTS),
            [names @ .., last] if !names.is_empty() && last.parse::<i64>().is_ok() => {
                match last.parse() {
                    Ok(amount @ 1..=MOST_REAGENTS) => (names, amount),
                    _ => return Outcome::Misused,
                }
            }
            _ => (arguments, USUAL_REAGENTS),
        };
        match self
            .spells_asked_for(names)
            .map(|it| self.give_reagents(player, it, amount))
        {
            Ok(Ok(kinds)) => Outcome::Done(self.text(Message::ReagentsAdded, &[&kinds, &amount])),
            Ok(Err(refusal)) => Outcome::Failed(self.text(Message::NotAdded, &[&refusal])),
            Err(outcome) => outcome,
        }
    }

    /// Returns how many kinds there were.
    fn give_reagents(
        &mut self,
        player: MobileId,
        spells: u64,
        amount: u16,
    ) -> Result<usize, Refusal> {
        let catalog = self.catalog().clone();
        let wanted = catalog
            .spells()
            .iter()
            .filter(|it| spells & bit(it.id) != 0);
        let kinds: BTreeSet<_> = wanted
            .flat_map(|it| &it.reagents)
            .map(|it| &it.template)
            .collect();
        let backpack = self.backpack(player).ok_or(Refusal::Gone)?;
        let mut plan = self.world.plan(self.now.wall);
        for template in kinds.iter().filter_map(|it| catalog.item(it)) {
            let nature = nature_of(&plan, &template.roll(&mut self.rng));
            add_inside(
                &mut plan,
                &mut self.rng,
                backpack,
                (nature, amount),
                Limits::Waived,
            )?;
        }
        self.apply(plan.finish());
        Ok(kinds.len())
    }

    fn spells_asked_for(&self, words: &[&str]) -> Result<u64, Outcome> {
        match spells_named(self.catalog(), &words.join(" ")) {
            (_, Some(name)) => Err(Outcome::Failed(self.text(Message::NoSuchSpell, &[&name]))),
            (0, None) => Err(Outcome::Misused),
            (spells, None) => Ok(spells),
        }
    }
}
