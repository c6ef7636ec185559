//! Talking NPCs: which entry answers a word or a gift, and what the character gets of it.

mod exchange;

use std::sync::Arc;

use moongate_books::SpokenLine;
use moongate_protocol::{Language, Speech, SpeechKind, Voice};
use moongate_templates::{Talker, Topic, plain_words};
use moongate_values::Hue;
use moongate_world::{Holder, ItemId, Items, MobileId, Reward};

use self::exchange::{Hitch, is_goods};
use crate::messages::Message;
use crate::speech::{earshot, one_line};
use crate::state::State;

const EMOTE_HUE: Hue = Hue(0x0035);
const MAX_LINE_CHARACTERS: usize = 1000;

/// An NPC and a player who addresses it.
struct Talk {
    npc: MobileId,
    player: MobileId,
    talker: Arc<Talker>,
}

/// What came of dropping an item on an NPC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gift {
    Taken,
    /// The player has been told why.
    Refused,
    /// No entry speaks of it.
    Unknown,
}

impl State {
    /// The nearest NPC that has an answer gives it.
    pub(crate) fn speak_to_talkers(&mut self, player: MobileId, text: &str, kind: SpeechKind) {
        if self.catalog().has_talkers() {
            let speech = plain_words(text);
            for npc in self.npcs_in_sight(player, self.talk_range().min(earshot(kind))) {
                if self.answer_words(npc, player, &speech) {
                    return;
                }
            }
        }
    }

    /// Whether the NPC had an entry for `speech`, which is as [`plain_words`] gives it.
    pub(crate) fn answer_words(&mut self, npc: MobileId, player: MobileId, speech: &str) -> bool {
        let Some(talk) = self.talk(npc, player) else {
            return false;
        };
        let topics = talk.talker.topics.iter();
        let fitting = topics.filter(|it| it.answers(speech) && self.applies(it, player));
        let (spent, fresh): (Vec<_>, Vec<_>) = fitting.partition(|it| self.is_spent(&talk, it));
        match (fresh.first(), spent.first()) {
            (Some(topic), _) => _ = self.take_up(&talk, topic, None),
            // The replies may hold directions that the player wants to hear again.
            (None, Some(topic)) => {
                self.recite(&talk, topic);
                self.tell_of(&talk, Message::NothingMore);
            }
            (None, None) => return false,
        }
        true
    }

    /// Offers the item on a player's cursor. Whatever the NPC does not take stays there.
    pub(crate) fn answer_gift(&mut self, npc: MobileId, player: MobileId, held: ItemId) -> Gift {
        let (Some(talk), Some(item)) = (self.talk(npc, player), self.world.item(held)) else {
            return Gift::Unknown;
        };
        let named = talk.talker.topics.iter().filter_map(|topic| {
            let gift = topic.gift.as_ref()?;
            is_goods(&self.world, item, gift).then_some((topic, gift.amount))
        });
        let (spent, mut fresh): (Vec<_>, Vec<_>) =
            named.partition(|(topic, _)| self.is_spent(&talk, topic));
        fresh.retain(|(topic, _)| self.applies(topic, player));
        let paid = fresh.iter().find(|(_, amount)| *amount <= item.amount);
        match (paid, fresh.first()) {
            (Some(_), _) if !self.world.contents(Holder::Item(held)).is_empty() => {
                self.tell(player, Message::EmptyItFirst, &[]);
            }
            (Some((topic, _)), _) if self.take_up(&talk, topic, Some(held)) => return Gift::Taken,
            (Some(_), _) => {}
            (None, Some((_, amount))) => {
                let name = self.name_of(npc);
                self.tell(player, Message::WantsMore, &[&name, amount]);
            }
            (None, None) if spent.is_empty() => return Gift::Unknown,
            (None, None) => self.tell_of(&talk, Message::NothingMore),
        }
        Gift::Refused
    }

    /// The living NPCs that a player has in sight, the nearest first.
    pub(crate) fn npcs_in_sight(&self, player: MobileId, range: u16) -> Vec<MobileId> {
        let Some(spot) = self.spot_of(player) else {
            return Vec::new();
        };
        let near = self.world.mobiles_near(spot, range).filter(|(id, _)| {
            self.is_npc(*id) && !self.is_dead(*id) && self.sees_in_line(player, *id, range)
        });
        let mut near: Vec<_> = near.map(|(id, at)| (at.distance(spot.point), id)).collect();
        near.sort_unstable();
        near.into_iter().map(|(_, id)| id).collect()
    }

    pub(crate) fn talk_range(&self) -> u16 {
        self.settings().ultima.npcs.talk_range.into()
    }

    /// A mobile's name, fit to begin a sentence.
    pub(crate) fn name_of(&self, id: MobileId) -> String {
        let mut letters = self.world.mobile(id).map_or("", |it| &it.name).chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect()
    }

    /// An NPC does not talk with whom it fights.
    fn talk(&self, npc: MobileId, player: MobileId) -> Option<Talk> {
        let talker = self.catalog().talker(self.world.npc_template(npc)?)?;
        let is_able = !self.is_dead(npc) && !self.is_dead(player);
        (is_able && self.target_of(npc) != Some(player)).then(|| Talk {
            npc,
            player,
            talker: Arc::clone(talker),
        })
    }

    fn applies(&self, topic: &Topic, player: MobileId) -> bool {
        let (Some(career), Some(spot)) = (self.career_of(player), self.spot_of(player)) else {
            return false;
        };
        let has = |flag: &String| career.flags.contains(flag);
        let is_here = |room: &String| {
            let here = self.catalog().room_at(spot.map, spot.point);
            here.is_some_and(|here| here.id == *room)
        };
        let classes = &topic.only_for;
        topic.requires.iter().all(has)
            && !topic.unless.iter().any(has)
            && (classes.is_empty() || classes.iter().any(|it| it == self.class_of(player)))
            && topic.room.as_ref().is_none_or(is_here)
    }

    fn is_spent(&self, talk: &Talk, topic: &Topic) -> bool {
        topic.is_once() && self.has_had(talk, &Reward::Items(topic.name().to_owned()))
    }

    fn has_had(&self, talk: &Talk, reward: &Reward) -> bool {
        self.career_of(talk.player).is_some_and(|career| {
            let mut names = talk.talker.names.iter();
            names.any(|name| career.rewards.contains(&(name.clone(), reward.clone())))
        })
    }

    /// Does all that an entry says, or nothing. Items and career change within one input, so one
    /// commit stores both.
    fn take_up(&mut self, talk: &Talk, topic: &Topic, gift: Option<ItemId>) -> bool {
        let received = match self.exchange_goods(talk, topic, gift) {
            Ok(received) => received,
            Err(hitch) => {
                let message = match hitch {
                    Hitch::OutOfStock => Message::NothingToGive,
                    Hitch::NoRoom => Message::NoRoomForReward,
                };
                self.tell_of(talk, message);
                return false;
            }
        };
        self.recite(talk, topic);
        for name in received {
            self.tell(talk.player, Message::Received, &[&name]);
        }
        let teaches = topic.experience > 0 && !self.has_had(talk, &Reward::Experience);
        self.edit_career(talk.player, |career| {
            let npc = &talk.talker.names[0];
            if topic.is_once() {
                let reward = Reward::Items(topic.name().to_owned());
                career.rewards.insert((npc.clone(), reward));
            }
            if teaches {
                career.rewards.insert((npc.clone(), Reward::Experience));
                career.experience = career.experience.saturating_add(topic.experience.into());
            }
            career.flags.retain(|flag| !topic.clears.contains(flag));
            career.flags.extend(topic.sets.iter().cloned());
            if topic.class.is_some() {
                career.class.clone_from(&topic.class);
            }
        });
        true
    }

    /// The emotes, for all who see the NPC; then the replies, for the player alone.
    fn recite(&mut self, talk: &Talk, topic: &Topic) {
        let &Talk { npc, player, .. } = talk;
        self.attend_to(npc, player);
        let (Some(speaker), Some(hearer)) = (self.world.mobile(npc), self.world.mobile(player))
        else {
            return;
        };
        let (name, body) = (speaker.name.clone(), speaker.body);
        let built_ins = self.built_ins(&hearer.name);
        let render = |line: &String| {
            let text = SpokenLine::compile(line).ok()?.render(&built_ins, &name);
            Some(one_line(&text.ok()?, MAX_LINE_CHARACTERS))
        };
        let speech = |kind, hue, text| Speech {
            voice: Voice {
                serial: npc.serial(),
                body,
                kind,
                hue,
                font: Voice::FONT,
            },
            language: Language::ENGLISH,
            name: name.clone(),
            text,
        };
        let language = self.catalog().book_language();
        for text in topic.emotes_in(language).iter().filter_map(render) {
            let emote = speech(SpeechKind::Emote, EMOTE_HUE, format!("*{text}*"));
            self.send_to_witnesses(npc, emote);
        }
        for text in topic.replies_in(language).iter().filter_map(render) {
            self.send(player, speech(SpeechKind::Regular, Voice::SYSTEM.hue, text));
        }
    }

    fn tell_of(&mut self, talk: &Talk, message: Message) {
        let name = self.name_of(talk.npc);
        self.tell(talk.player, message, &[&name]);
    }
}
