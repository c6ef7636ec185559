//! Who attacked whom among players, the reports of the slain, and how murders fade.

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_values::Notoriety;
use moongate_world::{MobileId, Murders, Repute, WallTime};
use rustc_hash::FxHashMap;

use crate::commands::MAX_REPUTE;
use crate::gumps::{Ending, Layout, Owner, is_yes, question_form};
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

const KARMA_PER_KILL: i32 = -1000;
/// Each is asked about in a gump of their own.
const MAX_ACCUSED: usize = 16;

#[derive(Default)]
pub(super) struct Grievances {
    /// For each player in the world, those who have started a fight with them.
    aggressors: FxHashMap<MobileId, BTreeMap<MobileId, Aggression>>,
    /// Whom each fresh ghost is about to be asked about.
    accused: FxHashMap<MobileId, Vec<MobileId>>,
    /// Until when a victim cannot report a killer again. It outlasts a log-out.
    reported: BTreeMap<(MobileId, MobileId), Duration>,
}

#[derive(Clone, Copy)]
struct Aggression {
    until: Duration,
    is_crime: bool,
}

impl State {
    /// Harming an innocent is a player's crime, unless the innocent fights them or started it.
    /// On either side a pet counts as its owner.
    pub(crate) fn answer_for_harm(&mut self, hand: MobileId, struck: MobileId) {
        let (attacker, target) = (self.principal(hand), self.principal(struck));
        if self.is_npc(attacker) || attacker == target || self.is_aggressor(target, attacker) {
            return;
        }
        let fights_them = |id| self.target_of(id).map(|it| self.principal(it)) == Some(attacker);
        let is_crime = self.notoriety_of(target) == Some(Notoriety::Innocent)
            && !fights_them(struck)
            && !fights_them(target)
            && !self.is_staff(attacker);
        if is_crime {
            self.commit_crime(attacker);
            self.set_criminal(hand, true);
        }
        // Nobody is reported as a murderer for harming a pet.
        let is_crime = is_crime && struck == target;
        if !self.players.contains_key(&target) {
            return;
        }
        let (uptime, seconds) = (self.now.uptime, self.murder_settings().aggressor_seconds);
        let known = self.law.grievances.aggressors.entry(target).or_default();
        known.retain(|_, it| it.until > uptime);
        let aggression = Aggression {
            until: uptime + Duration::from_secs(seconds.into()),
            is_crime: is_crime || known.get(&attacker).is_some_and(|it| it.is_crime),
        };
        known.insert(attacker, aggression);
    }

    /// For a player who has just died.
    pub(crate) fn prepare_reports(&mut self, victim: MobileId) {
        let (uptime, delay) = (self.now.uptime, self.murder_settings().report_delay_seconds);
        let grievances = &mut self.law.grievances;
        let aggressors = grievances.aggressors.remove(&victim).unwrap_or_default();
        let mut guilty: Vec<_> = (aggressors.into_iter())
            .filter(|(_, it)| it.is_crime && it.until > uptime)
            .collect();
        if guilty.is_empty() {
            return;
        }
        guilty.sort_by_key(|(_, it)| it.until);
        let latest = guilty.into_iter().rev().take(MAX_ACCUSED);
        (grievances.accused).insert(victim, latest.map(|(id, _)| id).collect());
        let due = uptime + Duration::from_secs(delay.into());
        self.timers.set(due, Timer::MurderReports(victim));
    }

    pub(crate) fn offer_reports(&mut self, victim: MobileId) {
        let accused = self.law.grievances.accused.remove(&victim);
        for killer in accused.into_iter().flatten() {
            let mobile = self.world.mobile(killer);
            if let Some(mobile) = mobile.filter(|_| self.may_report(victim, killer)) {
                let (name, layout) = (format!("murder {killer}"), self.report_form(&mobile.name));
                // Only a message of absurd length could keep it from opening.
                let _ = self.open_gump(victim, &name, &layout, Owner::MurderReport(killer));
            }
        }
    }

    pub(crate) fn finish_report(&mut self, victim: MobileId, killer: MobileId, ending: &Ending) {
        let mobile = self
            .world
            .mobile(killer)
            .filter(|_| is_yes(ending) && self.may_report(victim, killer));
        let Some((name, repute)) = mobile.map(|it| (it.name.clone(), it.repute)) else {
            return;
        };
        let uptime = self.now.uptime;
        let rest = Duration::from_mins(self.murder_settings().recently_reported_minutes.into());
        let reported = &mut self.law.grievances.reported;
        reported.retain(|_, until| *until > uptime);
        reported.insert((victim, killer), uptime + rest);

        let [kills, short_term] =
            [repute.kills, repute.short_term].map(|it| it.count.saturating_add(1));
        self.tell(victim, Message::ReportMade, &[&name]);
        self.tell(killer, Message::ReportedForMurder, &[&kills]);
        self.set_murders(killer, kills, short_term);
        let karma = (KARMA_PER_KILL * i32::from(kills)).max(-MAX_REPUTE);
        self.edit_mobile(killer, |it| it.repute.karma = karma);
    }

    /// A count that was at 0 starts to fade from now; another keeps its clock.
    pub(crate) fn set_murders(&mut self, id: MobileId, kills: u16, short_term: u16) {
        let (now, [long, short]) = (self.now.wall, self.fading_terms());
        let set = |murders: &mut Murders, count: u16, term: Duration| {
            if murders.count == 0 {
                murders.next_fades_at = now + term;
            }
            murders.count = count;
        };
        self.change_murders(id, |repute| {
            set(&mut repute.kills, kills, long);
            set(&mut repute.short_term, short_term, short);
        });
    }

    /// They fade by the wall clock, so also while their bearer is away.
    pub(crate) fn fade_murders(&mut self, id: MobileId) {
        let (now, [long, short]) = (self.now.wall, self.fading_terms());
        let is_any_due = |it: Repute| is_due(it.kills, now) || is_due(it.short_term, now);
        if (self.world.mobile(id)).is_some_and(|it| is_any_due(it.repute)) {
            self.change_murders(id, |repute| {
                fade(&mut repute.kills, long, now);
                fade(&mut repute.short_term, short, now);
            });
        }
    }

    /// For a player who leaves the world.
    pub(crate) fn forget_grievances(&mut self, id: MobileId) {
        self.law.grievances.aggressors.remove(&id);
        self.law.grievances.accused.remove(&id);
    }

    fn change_murders(&mut self, id: MobileId, change: impl FnOnce(&mut Repute)) {
        let before = self.notoriety_of(id);
        self.edit_mobile(id, |mobile| change(&mut mobile.repute));
        let news = match self.notoriety_of(id) {
            after if after == before => return,
            Some(Notoriety::Murderer) => Message::NowMurderer,
            _ => Message::NoLongerMurderer,
        };
        self.show_mobile_change(id);
        self.tell(id, news, &[]);
    }

    fn is_aggressor(&self, id: MobileId, victim: MobileId) -> bool {
        let known = self.law.grievances.aggressors.get(&victim);
        (known.and_then(|known| known.get(&id))).is_some_and(|it| it.until > self.now.uptime)
    }

    fn may_report(&self, victim: MobileId, killer: MobileId) -> bool {
        let until = self.law.grievances.reported.get(&(victim, killer));
        until.is_none_or(|until| *until <= self.now.uptime)
    }

    fn report_form(&self, killer: &str) -> Layout {
        let answers = [Message::ReportIt, Message::LetItPass].map(|it| self.text(it, &[]));
        question_form(&self.text(Message::ReportQuestion, &[&killer]), answers)
    }

    /// For kills, and for short-term murders.
    fn fading_terms(&self) -> [Duration; 2] {
        let settings = self.murder_settings();
        [settings.long_term_hours, settings.short_term_hours]
            .map(|hours| Duration::from_hours(hours.into()))
    }

    fn murder_settings(&self) -> &moongate_content::MurderSettings {
        &self.settings().ultima.murder
    }
}

fn is_due(murders: Murders, now: WallTime) -> bool {
    murders.count > 0 && murders.next_fades_at <= now
}

fn fade(murders: &mut Murders, term: Duration, now: WallTime) {
    while is_due(*murders, now) {
        murders.count -= 1;
        murders.next_fades_at = murders.next_fades_at + term;
    }
}
