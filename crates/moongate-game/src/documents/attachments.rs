//! Rewards that come with a letter. Until they are claimed they are only a prop of the letter, so
//! they weigh nothing and go wherever it goes.

use std::sync::Arc;

use moongate_content::Attachment;
use moongate_templates::Catalog;
use moongate_values::{Graphic, Hue, Rarity};
use moongate_world::{Change, ItemId, Items, Limits, MobileId, Nature, Prop, Refusal, World};
use rand::Rng;
use serde::{Deserialize, Serialize};
use tracing::{info, warn};

use super::DocumentError;
use super::text::set_text;
use crate::messages::Message;
use crate::minting::{loot_type, random_place};
use crate::state::State;

pub(crate) const ATTACHMENTS_PROP: &str = "book.attachments";
/// Of the saved form. Letters lie in packs for years, so every version stays readable.
const VERSION: u32 = 1;
const MAX_ITEMS: usize = 32;

/// The saved form, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attachments {
    version: u32,
    claimed: bool,
    items: Vec<Reward>,
}

/// One item or pile, with all that was left to chance decided.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reward {
    template: String,
    amount: u16,
    graphic: u16,
    hue: u16,
    rarity: u8,
    newbie: bool,
}

impl Attachments {
    pub(super) fn roll(
        catalog: &Catalog,
        entries: &[Attachment],
        rng: &mut impl Rng,
    ) -> Result<Self, DocumentError> {
        let mut items = Vec::new();
        for entry in entries {
            let rolled = catalog.roll_attachment(entry, rng);
            if rolled.is_empty() || items.len() + rolled.len() > MAX_ITEMS {
                return Err(DocumentError::UnfitTemplate(entry.item_template.clone()));
            }
            items.extend(rolled.iter().map(|item| Reward {
                template: item.template.id.clone(),
                amount: item.amount,
                graphic: item.graphic.0,
                hue: item.hue.0,
                rarity: item.rarity.number(),
                newbie: entry.newbie,
            }));
        }
        Ok(Self {
            version: VERSION,
            claimed: false,
            items,
        })
    }

    /// What a letter carries, claimed or not; `None` for a plain one.
    pub(super) fn saved(letter: &Nature) -> Result<Option<Self>, DocumentError> {
        let read = |prop: &Prop| match prop {
            Prop::Text(json) => Self::parse(json),
            _ => None,
        };
        let saved = letter.props().get(ATTACHMENTS_PROP).map(read);
        (saved.map(|it| it.ok_or(DocumentError::DamagedAttachments))).transpose()
    }

    /// Damaged ones count too, so that the bearer learns of them and can ask staff.
    pub(super) fn are_unclaimed(letter: &Nature) -> bool {
        Self::saved(letter).map_or(true, |saved| saved.is_some_and(|it| !it.claimed))
    }

    pub(super) fn save(&self, letter: &mut Nature) {
        let json = serde_json::to_string(self).expect("strings and integers are always JSON");
        set_text(letter, ATTACHMENTS_PROP, &json);
    }

    fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        let is_sound =
            |item: &Reward| item.amount > 0 && Rarity::from_number(item.rarity).is_some();
        self.version == VERSION
            && (1..=MAX_ITEMS).contains(&self.items.len())
            && self.items.iter().all(is_sound)
    }
}

impl Reward {
    /// `None` if the template has gone, only chooses now, or no longer forms such a pile.
    fn nature(&self, world: &World) -> Option<Nature> {
        let template = world.catalog().item(&self.template)?;
        let mut nature = world.nature(template, Graphic(self.graphic));
        nature.hue = Hue(self.hue);
        nature.rarity = Rarity::from_number(self.rarity)?;
        nature.loot_type = loot_type(template, self.newbie);
        let is_real = template.candidates().any(|it| Arc::ptr_eq(it, template));
        (is_real && (self.amount == 1 || world.can_stack(&nature, &nature))).then_some(nature)
    }
}

impl State {
    /// Checks everything anew: the button that asks for this may be long out of date.
    pub(super) fn claim_attachments(&mut self, player: MobileId, letter: ItemId) -> bool {
        let may_claim = self.access(player, letter).is_some_and(|it| it.may_claim);
        let Some(backpack) = self.backpack(player).filter(|_| may_claim) else {
            self.tell(player, Message::ClaimNotCarried, &[]);
            return false;
        };
        let answer = match self.plan_claim(letter, backpack) {
            Ok(Some(change)) => {
                self.apply(change);
                info!(serial = %player, %letter, "claimed a letter's attachments");
                Message::Claimed
            }
            Ok(None) => Message::NothingToClaim,
            Err(DocumentError::World(_)) => Message::ClaimNoRoom,
            Err(error) => {
                warn!(serial = %player, %letter, "attachments cannot be claimed: {error}");
                Message::ClaimUnavailable
            }
        };
        self.tell(player, answer, &[]);
        answer == Message::Claimed
    }

    /// The rewards and the mark on the letter are one change, and so reach the disk together.
    fn plan_claim(
        &mut self,
        letter: ItemId,
        backpack: ItemId,
    ) -> Result<Option<Change>, DocumentError> {
        let saved = Attachments::saved(&self.world.item(letter).ok_or(Refusal::Gone)?.nature)?;
        let Some(mut attachments) = saved.filter(|it| !it.claimed) else {
            return Ok(None);
        };
        let mut plan = self.world.plan(self.now.wall);
        for reward in &attachments.items {
            let unfit = || DocumentError::UnfitTemplate(reward.template.clone());
            let nature = reward.nature(&self.world).ok_or_else(unfit)?;
            let place = random_place(&plan, &mut self.rng, backpack);
            plan.create(nature, reward.amount, place, Limits::Enforced)?;
        }
        attachments.claimed = true;
        plan.edit(letter, |nature| attachments.save(nature))?;
        Ok(Some(plan.finish()))
    }
}

#[cfg(test)]
mod tests {
    use super::Attachments;

    const VERSION_1: &str = r#"{"version":1,"claimed":false,"items":[{"template":"gold_coin","amount":100,"graphic":3821,"hue":0,"rarity":0,"newbie":true}]}"#;

    #[test]
    fn the_first_saved_form_stays_readable() {
        let attachments = Attachments::parse(VERSION_1).expect("it is sound");
        assert_eq!(
            serde_json::to_string(&attachments).ok().as_deref(),
            Some(VERSION_1)
        );
    }

    #[test]
    fn a_damaged_or_newer_form_is_not_guessed_at() {
        for (sound, damaged) in [
            (r#""version":1"#, r#""version":2"#),
            (r#""claimed":false,"#, ""),
            (r#""amount":100"#, r#""amount":0"#),
            (r#""amount":100"#, r#""amount":65536"#),
            (r#""rarity":0"#, r#""rarity":99"#),
            ("}]}", ""),
        ] {
            let json = VERSION_1.replace(sound, damaged);
            assert!(Attachments::parse(&json).is_none(), "{json}");
        }
    }
}
