//! Items' kinds, flags, class limits and layers.

use std::time::Duration;

use moongate_protocol::Voice;
use moongate_templates::ItemTemplate;
use moongate_values::{Aura, ItemKind, Layer};
use moongate_world::{Holder, ItemId, Items, MobileId, Nature, Place};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;
use crate::tooltips::label;

/// How many tiles away an audio item is heard.
const NOISE_RANGE: u16 = 8;
const SEARCH_INTERVAL: Duration = Duration::from_secs(10);
const SILENCE: std::ops::RangeInclusive<Duration> =
    Duration::from_secs(20)..=Duration::from_secs(40);
const MAX_LINE: usize = 500;

fn auras(template: &ItemTemplate) -> impl Iterator<Item = (Aura, Message)> {
    let all = [
        (template.magic, Aura::Magic, Message::TooltipMagic),
        (template.glow, Aura::Glow, Message::TooltipGlow),
        (template.hum, Aura::Hum, Message::TooltipHum),
    ];
    (all.into_iter()).filter_map(|(is_set, aura, message)| is_set?.then_some((aura, message)))
}

impl State {
    /// Whether a player's class may not wear or use an item. NPCs and staff have no such limits.
    pub(crate) fn is_barred_from(&self, id: MobileId, item: ItemId) -> bool {
        let Some(template) = self.template_of(item) else {
            return false;
        };
        if self.is_npc(id) || self.is_staff(id) {
            return false;
        }
        let class = self.class_of(id);
        let allowed = template.classes.as_deref().unwrap_or_default();
        let is_barred =
            |aura| (self.catalog().class(class)).is_some_and(|it| it.barred_from.contains(&aura));
        !allowed.is_empty() && !allowed.iter().any(|it| it == class)
            || auras(template).any(|(aura, _)| is_barred(aura))
    }

    /// Where a mobile wears an item: the first free one of its layers, the `wished` one before all.
    pub(crate) fn layer_for(
        &self,
        wearer: MobileId,
        nature: &Nature,
        wished: Option<Layer>,
    ) -> Layer {
        let usual = self.world.facts(nature).layer;
        let template = self.world.template(nature);
        let others = template
            .and_then(|it| it.layers.as_deref())
            .unwrap_or_default();
        let wished = wished.filter(|layer| others.contains(layer));
        let mut layers = wished
            .into_iter()
            .chain([usual])
            .chain(others.iter().copied());
        let free = layers.find(|it| *it != Layer::None && self.world.worn(wearer, *it).is_none());
        free.unwrap_or(usual)
    }

    pub(crate) fn has_action_text(&self, item: ItemId) -> bool {
        (self.action_text(item, &[ItemKind::Wand, ItemKind::Staff])).is_some()
    }

    pub(crate) fn show_action_text(&mut self, user: MobileId, item: ItemId) {
        if let Some(text) = self.action_text(item, &[ItemKind::Wand, ItemKind::Staff]) {
            self.narrate(user, &text);
        }
    }

    /// Now and then has a player hear one of the audio items that lie near or that they carry.
    pub(crate) fn listen_for_noises(&mut self, id: MobileId) {
        let uptime = self.now.uptime;
        let is_due = self.keys_in_use.audio
            && (self.players.get(&id)).is_some_and(|it| it.visitor.next_noise <= uptime);
        let Some(spot) = self.spot_of(id).filter(|_| is_due) else {
            return;
        };
        let near = self.world.items_near(spot, NOISE_RANGE).map(|(id, _)| id);
        let carried = self.world.carried(Holder::Mobile(id)).map(|(id, _)| id);
        let mut noises: Vec<_> = (near.chain(carried))
            .filter_map(|item| Some((item, self.action_text(item, &[ItemKind::Audio])?)))
            .collect();
        noises.sort_unstable();
        let mut wait = SEARCH_INTERVAL;
        if let Some((item, text)) = noises.choose(&mut self.rng) {
            wait = self.rng.random_range(SILENCE);
            let lies =
                (self.world.item(*item)).is_some_and(|it| matches!(it.place, Place::Ground(_)));
            match lies && self.sees_item(id, *item) {
                true => self.send(
                    id,
                    label(item.serial(), Voice::SYSTEM.hue, one_line(text, MAX_LINE)),
                ),
                false => self.narrate(id, text),
            }
        }
        if let Some(player) = self.players.get_mut(&id) {
            player.visitor.next_noise = uptime + wait;
        }
    }

    /// The lines of a tooltip for `material`, the flags and `classes`.
    pub(crate) fn trait_lines(&self, template: &ItemTemplate) -> Vec<String> {
        let material = (template.material.iter())
            .map(|it| self.text(Message::TooltipMaterial, &[&one_line(it, MAX_LINE)]));
        let flags = auras(template).map(|(_, message)| self.text(message, &[]));
        let classes = template
            .classes
            .iter()
            .filter(|it| !it.is_empty())
            .map(|ids| {
                let names = ids
                    .iter()
                    .filter_map(|id| Some(self.catalog().class(id)?.name.as_str()));
                let names = names.collect::<Vec<_>>().join(", ");
                self.text(Message::TooltipClasses, &[&one_line(&names, MAX_LINE)])
            });
        material.chain(flags).chain(classes).collect()
    }

    pub(super) fn template_of(&self, item: ItemId) -> Option<&ItemTemplate> {
        Some(self.world.template(&self.world.item(item)?.nature)?)
    }

    fn action_text(&self, item: ItemId, kinds: &[ItemKind]) -> Option<String> {
        let template = self.template_of(item)?;
        let text = template.action_description.as_ref()?;
        kinds.contains(&template.kind?).then(|| text.clone())
    }
}
