//! `.score`, `.consider`, `.ask`, `.tell` and `.ability`, and staff's `.career`.

use moongate_templates::plain_words;
use moongate_world::{Career, MobileId};

use super::{Outcome, TargetedCommand};
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;

/// An NPC's word may follow this many others, as in `.ask the old hermit`.
const WORDS_BEFORE_A_NAME: usize = 2;

pub(crate) enum CareerChange {
    None,
    Experience(u64),
    Class(String),
    Flag(String),
    Unflag(String),
    Reset,
}

impl State {
    pub(super) fn score(&mut self, player: MobileId, _: &[&str]) -> Outcome {
        Outcome::Done(self.score_of(player).unwrap_or_default())
    }

    pub(super) fn consider(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        if arguments.is_empty() {
            return Outcome::Misused;
        }
        let Some((npc, _)) = self.npc_called(player, arguments, self.view_range()) else {
            return Outcome::Failed(self.text(Message::NobodyCalled, &[&arguments.join(" ")]));
        };
        let levels = self.level_of(npc).zip(self.level_of(player));
        let verdict = match levels.map(|(its, own)| i16::from(its) - i16::from(own)) {
            _ if self.is_invulnerable(npc) => Message::ConsiderImmortal,
            None => Message::ConsiderUnknown,
            Some(..=-5) => Message::ConsiderTrivial,
            Some(-4..=-2) => Message::ConsiderEasy,
            Some(-1..=1) => Message::ConsiderEven,
            Some(2..=4) => Message::ConsiderHard,
            Some(5..) => Message::ConsiderDeadly,
        };
        Outcome::Done(self.text(verdict, &[&self.name_of(npc)]))
    }

    pub(super) fn ask_npc(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let [first, _, ..] = arguments else {
            return Outcome::Misused;
        };
        if self.is_dead(player) {
            return Outcome::Failed(self.text(Message::NotWhileDead, &[]));
        }
        let Some((npc, words)) = self.npc_called(player, arguments, self.talk_range()) else {
            return Outcome::Failed(self.text(Message::NobodyCalled, &[first]));
        };
        match self.answer_words(npc, player, &plain_words(&words.join(" "))) {
            true => Outcome::Answered,
            false => Outcome::Done(self.text(Message::NothingToSay, &[&self.name_of(npc)])),
        }
    }

    /// Only against an NPC with a level, so that a shard without levels has no abilities.
    pub(super) fn ability(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (names, wanted) = (
            self.abilities_of(player),
            arguments.join("_").to_lowercase(),
        );
        let Some(name) = names.iter().find(|name| ***name == wanted) else {
            let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
            return Outcome::Done(self.text(Message::Abilities, &[&listed(&names)]));
        };
        let foe = self.target_of(player);
        let Some(foe) = foe.filter(|it| self.is_npc(*it) && self.level_of(*it).is_some()) else {
            return Outcome::Failed(self.text(Message::AbilityNeedsFoe, &[]));
        };
        if !self.is_ready_for_ability(player) {
            return Outcome::Failed(self.text(Message::TooFast, &[]));
        }
        self.queue_ability((*name).clone(), player, foe);
        Outcome::Answered
    }

    pub(super) fn career(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let catalog = self.catalog();
        let what = arguments.first().unwrap_or(&"").to_lowercase();
        let value = arguments.get(1..).unwrap_or_default().join(" ");
        let levels = 1..=catalog.settings().ultima.experience.max_level;
        let change = match what.as_str() {
            "" => Some(CareerChange::None),
            "reset" if value.is_empty() => Some(CareerChange::Reset),
            "experience" => value.parse().ok().map(CareerChange::Experience),
            "level" => (value.parse().ok().filter(|level| levels.contains(level)))
                .map(|level| CareerChange::Experience(catalog.experience_for(level))),
            _ if value.is_empty() => None,
            "class" if catalog.class(&value).is_some() => Some(CareerChange::Class(value)),
            "flag" if catalog.flags().contains(&value) => Some(CareerChange::Flag(value)),
            "class" | "flag" => {
                return Outcome::Failed(self.text(Message::UnknownClassOrFlag, &[&value]));
            }
            "unflag" => Some(CareerChange::Unflag(value)),
            _ => None,
        };
        let Some(change) = change else {
            return Outcome::Misused;
        };
        self.ask_target(player, TargetedCommand::Career(change));
        Outcome::Done(self.text(Message::PickMobile, &[]))
    }

    /// Not on staff of a higher level.
    pub(super) fn career_of_picked(&mut self, player: MobileId, change: CareerChange, pick: Pick) {
        let id = pick.object.and_then(MobileId::from_serial);
        let id = id.filter(|id| self.level(*id) <= self.level(player));
        let Some(id) = id.filter(|id| self.career_of(*id).is_some()) else {
            return self.tell(player, Message::NotDone, &[]);
        };
        self.edit_career(id, |career| match change {
            CareerChange::None => {}
            CareerChange::Experience(amount) => career.experience = amount,
            CareerChange::Class(class) => career.class = Some(class),
            CareerChange::Flag(flag) => _ = career.flags.insert(flag),
            CareerChange::Unflag(flag) => _ = career.flags.remove(&flag),
            CareerChange::Reset => {
                let class = career.class.take();
                *career = Career {
                    class,
                    ..Career::default()
                };
            }
        });
        let flags = self.career_of(id).into_iter().flat_map(|it| &it.flags);
        let flags = listed(&flags.map(String::as_str).collect::<Vec<_>>());
        let score = self.score_of(id).unwrap_or_default();
        for line in score
            .lines()
            .chain([self.text(Message::Flags, &[&flags]).as_str()])
        {
            self.send(player, moongate_protocol::Speech::system(line));
        }
    }

    fn score_of(&self, id: MobileId) -> Option<String> {
        let (experience, level) = (self.career_of(id)?.experience, self.level_of(id)?);
        let (name, class) = (self.name_of(id), self.class_name_of(id));
        let next = level.checked_add(1);
        let next = next.filter(|it| *it <= self.settings().ultima.experience.max_level);
        let progress = match next.map(|it| self.catalog().experience_for(it)) {
            Some(next) => self.text(Message::ExperienceAndNext, &[&experience, &next]),
            None => self.text(Message::Experience, &[&experience]),
        };
        let standing = self.text(Message::Score, &[&name, &level, &class]);
        Some(format!("{standing}\n{progress}"))
    }

    /// The NPC in sight that the first words name, and the words after the one that names it. Of
    /// several, the one that most of those words name, and then the nearest.
    fn npc_called<'a>(
        &self,
        player: MobileId,
        words: &'a [&'a str],
        range: u16,
    ) -> Option<(MobileId, &'a [&'a str])> {
        let first = words.iter().take(WORDS_BEFORE_A_NAME + 1);
        let first: Vec<_> = first.map(|word| plain_words(word)).collect();
        let named = self
            .npcs_in_sight(player, range)
            .into_iter()
            .filter_map(|id| {
                let keywords = self
                    .world
                    .npc_template(id)
                    .and_then(|it| it.keywords.as_ref());
                let keywords = keywords.map(|it| it.join(" ")).unwrap_or_default();
                let name = self.name_and_title(id, self.world.mobile(id)?);
                let known = plain_words(&format!("{name} {keywords}"));
                let fits = |word: &String| !word.trim().is_empty() && known.contains(word);
                let start = first.iter().position(fits)?;
                let run = first[start..].iter().take_while(|word| fits(word));
                // By letters, so that an article that fits counts for less than a noun.
                let weight: usize = run.map(String::len).sum();
                Some((std::cmp::Reverse(weight), id, &words[start + 1..]))
            });
        let best = named.min_by_key(|(weight, ..)| *weight);
        best.map(|(_, id, rest)| (id, rest))
    }
}

fn listed(names: &[&str]) -> String {
    match names {
        [] => "-".to_owned(),
        names => names.join(", "),
    }
}
