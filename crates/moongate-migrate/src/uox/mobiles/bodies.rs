//! What a mobile takes from its `[CREATURE body]` and its `[RACE n]`.

use std::collections::{BTreeMap, HashMap};

use moongate_content::Mobile;
use moongate_values::{Gender, Movement, Race, SoundKind};

use crate::uox::dfn::Block;
use crate::uox::job::Job;
use crate::uox::numbers::{WORD, exact};
use crate::uox::source::Files;

/// The blood colour that stands for the creature's own.
const SKIN_COLOURED: i32 = 0xFFFF;

pub(in crate::uox) struct Bodies {
    bodies: HashMap<i32, Body>,
    blood_by_race: HashMap<i32, i32>,
}

#[derive(Default)]
struct Body {
    sounds: BTreeMap<SoundKind, u16>,
    movement: Option<Movement>,
}

impl Bodies {
    pub(in crate::uox) fn read(job: &Job<'_>, files: &Files) -> Self {
        let (mut bodies, mut blood_by_race) = (HashMap::new(), HashMap::new());
        for block in files.creatures.of_kind("creature") {
            let Some(number) = job.block_number("creatures", block) else {
                continue;
            };
            if bodies.insert(number, read_body(job, block)).is_some() {
                let message = format!("the body {number:#X} is described twice; took this one");
                job.report(|report| report.guess(block.spot.at(), message));
            }
            job.merged("creatures", block, "into the mobiles with that body");
        }
        for block in files.races.of_kind("race") {
            let blood = block.last("bloodcolour").or(block.last("bloodcolor"));
            if let Some((line, number)) = blood.zip(exact(block.name())) {
                blood_by_race.insert(number, job.within(line, WORD));
                job.merged("other blocks", block, "into the blood of that race");
            }
        }
        Self {
            bodies,
            blood_by_race,
        }
    }

    /// Gives `mobile` what comes with UOX3's `body` and `race`.
    pub(super) fn apply(&self, mobile: &mut Mobile, body: Option<u16>, race: Option<i32>) {
        let skin = mobile.skin_hue.as_ref().and_then(|hue| hue.fixed());
        mobile.blood_hue = match race.and_then(|race| self.blood_by_race.get(&race)) {
            Some(&SKIN_COLOURED) => skin.map(|hue| hue.0.into()),
            blood => blood.copied(),
        };
        let Some(body) = body else {
            return;
        };
        match person(body) {
            Some((race, gender)) => {
                (mobile.race, mobile.gender) = (Some(race), Some(gender.into()))
            }
            None => mobile.body = Some(body),
        }
        if let Some(known) = self.bodies.get(&body.into()) {
            mobile.sounds.clone_from(&known.sounds);
            mobile.movement = known.movement;
        }
    }
}

fn read_body(job: &Job<'_>, block: &Block) -> Body {
    let mut body = Body::default();
    for line in &block.lines {
        let kind = match line.tag.as_str() {
            "sound_startattack" => SoundKind::StartAttack,
            "sound_idle" => SoundKind::Idle,
            "sound_attack" => SoundKind::Attack,
            "sound_defend" => SoundKind::Hurt,
            "sound_die" => SoundKind::Death,
            "movement" => {
                let movement = line.use_up().value.parse().ok();
                body.movement = movement.filter(|movement| *movement != Movement::Land);
                continue;
            }
            _ => continue,
        };
        let sound = job.word(line, &line.value);
        body.sounds.extend((sound != 0).then_some((kind, sound)));
    }
    body
}

const fn person(body: u16) -> Option<(Race, Gender)> {
    Some(match body {
        0x190 => (Race::Human, Gender::Male),
        0x191 => (Race::Human, Gender::Female),
        0x25D => (Race::Elf, Gender::Male),
        0x25E => (Race::Elf, Gender::Female),
        0x29A => (Race::Gargoyle, Gender::Male),
        0x29B => (Race::Gargoyle, Gender::Female),
        _ => return None,
    })
}
