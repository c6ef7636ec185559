//! A character's starting scores, held to the pools of the `character` framework.
//!
//! A sheet keeps only scores that a pool has accepted. While it is open, the first pool that it
//! does not satisfy is the one to ask for, so a log-out or a reload can come at any moment.

use moongate_protocol::ClientPacket;
use moongate_templates::Score;
use moongate_templates::rules::{
    Bounds, Framework, Method, Pool, Refusal, Rolled, Rolls, Value, Values,
};
use moongate_values::{Named, Skill, Stat};
use moongate_world::{Mobile, MobileId, Prop, Sheet};
use tracing::error;

use super::choices::Objection;
use crate::messages::Message;
use crate::scripting::events::SCORES_CHOSEN;
use crate::state::State;

/// The inputs that the client's creation screen fills in, with the total and the range it allows.
const SCREENS: [(&[&str], i32, Bounds); 2] = [
    (&Score::STATS, 90, Bounds::new(10, 60)),
    (&Score::PICKED, 120, Bounds::new(0, 50)),
];

/// What came from the creation screen.
pub(super) struct Proposal {
    pub(super) stats: [u16; 3],
    pub(super) skills: [Option<(Skill, u8)>; 4],
    /// The numbers are a profession's, and so the owner's own.
    pub(super) is_ready_made: bool,
}

/// Why scores are not changed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ScoreError {
    #[error("only a character whose player has finished choosing has scores to change")]
    NotSettled,
    #[error("`{0}` is not an input")]
    Unknown(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("no skill was picked for `{0}`")]
    NoSkill(String),
    #[error("the character does not have the points to give up in `{0}`, or room for more")]
    OutOfRange(String),
    #[error("the skills or statistics would pass the shard's caps")]
    Caps,
}

/// Gives a new mobile its sheet, with the pools that the creation screen has settled.
pub(super) fn propose(
    rules: &Framework,
    mobile: &mut Mobile,
    proposal: &Proposal,
) -> Result<(), Refusal> {
    let points = proposal
        .skills
        .map(|it| it.map_or(0, |(_, points)| points.into()));
    let numbers = (Score::STATS.iter().zip(proposal.stats)).chain(Score::PICKED.iter().zip(points));
    let proposed =
        rules.with_defaults(&numbers.map(|(id, it)| ((*id).into(), it.into())).collect());
    let mut sheet = Sheet {
        picked: proposal.skills.map(|it| it.map(|(skill, _)| skill)),
        ..Sheet::default()
    };
    for (id, pool) in &rules.pools {
        let Some((total, range)) = screen_for(pool) else {
            sheet.is_open = true;
            continue;
        };
        let scores = pool
            .inputs
            .iter()
            .filter_map(|it| proposed[it].as_integer());
        let is_forged = scores.clone().sum::<i64>() > total.into()
            || scores.clone().any(|score| !range.contains(score));
        match rules.check_pool(id, &proposed, &Rolls::new()) {
            Ok(()) => {
                let settled = pool.inputs.iter().chain(&pool.method_input);
                (sheet.inputs).extend(settled.map(|it| (it.clone(), prop(&proposed[it]))));
            }
            Err(refusal) if is_forged && !proposal.is_ready_made => return Err(refusal),
            // The screen did not tell this player that the rule is stricter.
            Err(_) => sheet.is_open = true,
        }
    }
    mobile.sheet = Some(Box::new(sheet));
    take_scores(rules, mobile);
    Ok(())
}

/// Closes an open sheet with the numbers that were proposed.
pub(super) fn skip_gump(mobile: &mut Mobile, proposal: &Proposal) {
    let Some(sheet) = mobile.sheet.as_mut().filter(|sheet| sheet.is_open) else {
        return;
    };
    sheet.is_open = false;
    for (stat, value) in [Stat::Str, Stat::Dex, Stat::Int]
        .into_iter()
        .zip(proposal.stats)
    {
        mobile.stats[stat].value = value;
    }
    for (skill, points) in proposal.skills.into_iter().flatten() {
        mobile.skills[skill].value = u16::from(points) * 10;
    }
}

/// The rule of the screen on which a pool is filled in, unless the pool offers more than that.
fn screen_for(pool: &Pool) -> Option<(i32, Bounds)> {
    let [Method::Budget(budget)] = pool.methods.iter().collect::<Vec<_>>()[..] else {
        return None;
    };
    let screen = SCREENS.iter().find(|(inputs, total, range)| {
        pool.inputs.len() == inputs.len()
            && pool.inputs.iter().all(|it| inputs.contains(&it.as_str()))
            && budget.total <= *total
            && range.contains(budget.min)
            && range.contains(budget.max)
    });
    screen.map(|(_, total, range)| (*total, *range))
}

/// Sets statistics and skills from the sheet. Until its pool is settled, a statistic is as low as
/// it can be and a skill is 0.
fn take_scores(rules: &Framework, mobile: &mut Mobile) {
    let inputs = inputs_of(mobile);
    for &skill in Skill::ALL {
        mobile.skills[skill].value = 0;
    }
    for pool in rules.pools.values() {
        let lowest = pool.methods.iter().map(|it| it.bounds().min).min();
        for id in &pool.inputs {
            let score = inputs.get(id).and_then(Value::as_integer);
            let points = |score: Option<i64>| score.and_then(|it| u16::try_from(it).ok());
            match target(mobile, id) {
                Some(Target::Stat(stat)) => {
                    mobile.stats[stat].value = points(score.or(lowest.map(i64::from))).unwrap_or(1);
                }
                Some(Target::Skill(skill)) => {
                    mobile.skills[skill].value = points(score).unwrap_or(0).saturating_mul(10);
                }
                None => {}
            }
        }
    }
    mobile.pools = mobile.full_pools();
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Stat(Stat),
    Skill(Skill),
}

pub(super) fn target(mobile: &Mobile, input: &str) -> Option<Target> {
    match Score::of(input)? {
        Score::Stat(stat) => Some(Target::Stat(stat)),
        Score::Skill(skill) => Some(Target::Skill(skill)),
        Score::Picked(slot) => mobile.sheet.as_ref()?.picked[slot].map(Target::Skill),
        _ => None,
    }
}

pub(crate) fn inputs_of(mobile: &Mobile) -> Values {
    let inputs = mobile.sheet.iter().flat_map(|sheet| &sheet.inputs);
    let value = |prop: &Prop| match prop {
        Prop::Bool(value) => Value::from(*value),
        Prop::Integer(value) => Value::from(*value),
        Prop::Float(value) => Value::from(*value),
        Prop::Text(value) => Value::from(value.as_str()),
    };
    inputs.map(|(id, it)| (id.clone(), value(it))).collect()
}

pub(super) fn rolls_of(mobile: &Mobile) -> Rolls {
    let rolls = mobile.sheet.iter().flat_map(|sheet| &sheet.rolls);
    let record = |totals: &[i32]| totals.iter().copied().map(Rolled::from).collect();
    rolls.map(|(pool, it)| (pool.clone(), record(it))).collect()
}

pub(super) fn prop(value: &Value) -> Prop {
    match value {
        Value::Bool(value) => Prop::Bool(*value),
        Value::Integer(value) => Prop::Integer(*value),
        Value::Float(value) => Prop::Float(*value),
        other => Prop::Text(other.as_text().unwrap_or_default().to_owned()),
    }
}

/// The first pool that a sheet does not satisfy.
pub(super) fn open_pool<'r>(
    rules: &'r Framework,
    mobile: &Mobile,
) -> Option<(&'r String, &'r Pool)> {
    let (inputs, rolls) = (inputs_of(mobile), rolls_of(mobile));
    (rules.pools.iter()).find(|(id, _)| rules.check_pool(id, &inputs, &rolls).is_err())
}

/// Whether a pool of skills is among those that a new sheet has yet to settle.
pub(super) fn awaits_skills(rules: &Framework, mobile: &Mobile) -> bool {
    let inputs = inputs_of(mobile);
    let mut pooled = rules.pools.values().flat_map(|pool| &pool.inputs);
    let is_open = mobile.sheet.as_ref().is_some_and(|sheet| sheet.is_open);
    is_open
        && pooled.any(|id| {
            !inputs.contains_key(id)
                && matches!(Score::of(id), Some(Score::Picked(_) | Score::Skill(_)))
        })
}

impl State {
    /// Until it has its scores, a character can neither act nor be harmed.
    pub(crate) fn is_choosing_scores(&self, id: MobileId) -> bool {
        let sheet = self.world.mobile(id).and_then(|it| it.sheet.as_ref());
        sheet.is_some_and(|sheet| sheet.is_open)
    }

    /// True, with the player told, if a packet must wait for the scores. Steps and lifts are
    /// refused in their own ways.
    pub(crate) fn waits_for_scores(&mut self, player: MobileId, packet: &ClientPacket) -> bool {
        let is_an_act = match packet {
            // ClassicUO asks for it by itself, and would lay it over the gump.
            ClientPacket::DoubleClick(click) if click.paperdoll => {
                return self.is_choosing_scores(player);
            }
            ClientPacket::Speak(_) => !self.is_staff(player),
            ClientPacket::Attack(_)
            | ClientPacket::DoubleClick(_)
            | ClientPacket::TextCommand(_)
            | ClientPacket::UseOn(_)
            | ClientPacket::ContextMenuReply(_) => true,
            _ => false,
        };
        let waits = is_an_act && self.is_choosing_scores(player);
        if waits {
            self.tell(player, Message::ScoresFirst, &[]);
        }
        waits
    }

    /// The mobile with these inputs in its sheet and the scores that follow, if the caps allow it.
    pub(super) fn with_scores(&self, mobile: &Mobile, inputs: &Values) -> Option<Mobile> {
        let mut mobile = mobile.clone();
        let props = inputs.iter().map(|(id, it)| (id.clone(), prop(it)));
        mobile.sheet.as_mut()?.inputs.extend(props);
        take_scores(self.catalog().character_rules(), &mut mobile);
        self.check_caps(&mobile).ok().map(|()| mobile)
    }

    /// Closes a sheet whose pools are all satisfied, and gives the kit that waited for it.
    pub(super) fn close_sheet(&mut self, id: MobileId) -> Result<(), Objection> {
        let catalog = self.catalog().clone();
        self.edit_mobile(id, |mobile| take_scores(catalog.character_rules(), mobile));
        if let Some(dyes) = self.world.mobile(id).and_then(|it| it.sheet.as_ref()?.kit) {
            let complain = |why: &_| error!(serial = %id, "a character cannot be finished: {why}");
            self.give_kit(id, dyes).inspect_err(complain)?;
        }
        self.edit_mobile(id, |mobile| {
            if let Some(sheet) = &mut mobile.sheet {
                (sheet.is_open, sheet.kit) = (false, None);
            }
        });
        self.start_fresh(id);
        for &skill in Skill::ALL {
            self.send_skill(id, skill);
        }
        self.open_paperdoll(id, id);
        self.announce_presence(&SCORES_CHOSEN, id);
        Ok(())
    }

    /// Gives a new character its bonuses, and fills its pools.
    pub(super) fn start_fresh(&mut self, id: MobileId) {
        self.derive_fields(id);
        self.edit_mobile(id, |mobile| mobile.pools = mobile.full_pools());
        self.show_status(id);
    }

    /// For staff and scripts. What was gained or lost in play stays; where no earlier score is on
    /// record, the new one replaces the number.
    pub(crate) fn set_scores(&mut self, id: MobileId, changes: &Values) -> Result<(), ScoreError> {
        let old = self.world.mobile(id);
        let old = old.filter(|it| it.npc.is_none() && !self.is_choosing_scores(id));
        let old = old.ok_or(ScoreError::NotSettled)?;
        let before = inputs_of(old);
        check_changes(self.catalog().character_rules(), old, changes)?;

        let (mut new, mut skills) = (old.clone(), Vec::new());
        for (input, value) in changes {
            let (score, earlier) = (
                value.as_integer(),
                before.get(input).and_then(Value::as_integer),
            );
            let moved = |now: u16, scale: i64, allowed: std::ops::RangeInclusive<u16>| {
                let gained = earlier.map_or(0, |earlier| i64::from(now) - earlier * scale);
                let points = score.and_then(|score| u16::try_from(score * scale + gained).ok());
                (points.filter(|it| allowed.contains(it)))
                    .ok_or(ScoreError::OutOfRange(input.clone()))
            };
            match target(old, input) {
                Some(Target::Stat(stat)) => {
                    new.stats[stat].value = moved(old.stats[stat].value, 1, 1..=u16::MAX)?;
                }
                Some(Target::Skill(skill)) => {
                    let level = old.skills[skill];
                    new.skills[skill].value = moved(level.value, 10, 0..=level.cap)?;
                    skills.push(skill);
                }
                None if Score::of(input).is_some() && score != Some(0) => {
                    return Err(ScoreError::NoSkill(input.clone()));
                }
                None => {}
            }
            (new.sheet.get_or_insert_default().inputs).insert(input.clone(), prop(value));
        }
        if changes.keys().any(|it| Score::of(it).is_some()) {
            self.check_caps(&new).map_err(|_| ScoreError::Caps)?;
        }
        self.edit_mobile(id, |mobile| *mobile = new);
        self.derive_fields(id);
        self.show_status(id);
        skills.into_iter().for_each(|it| self.send_skill(id, it));
        Ok(())
    }
}

/// Only the pools that are touched, so that a character from earlier rules can still be changed.
fn check_changes(rules: &Framework, mobile: &Mobile, changes: &Values) -> Result<(), ScoreError> {
    let mut inputs = rules.with_defaults(&inputs_of(mobile));
    inputs.extend(changes.clone());
    let rolls = rolls_of(mobile);
    for (id, value) in changes {
        let input = (rules.inputs.get(id)).ok_or_else(|| ScoreError::Unknown(id.clone()))?;
        let is_touched = |pool: &Pool| {
            pool.inputs
                .iter()
                .chain(&pool.method_input)
                .any(|it| it == id)
        };
        let mut touched = rules
            .pools
            .iter()
            .filter(|(_, pool)| is_touched(pool))
            .peekable();
        if touched.peek().is_none() {
            input.check(id, Some(value))?;
        }
        touched.try_for_each(|(pool, _)| rules.check_pool(pool, &inputs, &rolls))?;
    }
    Ok(())
}
