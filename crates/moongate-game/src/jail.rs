//! The jail: sentences in real days, one prisoner to a cell.

mod release;
mod sentence;

use std::collections::BTreeSet;
use std::time::Duration;

use moongate_values::{AccessLevel, RegionType};
use moongate_world::{Mobile, MobileId, Spot, World};
use tracing::{info, warn};

pub(crate) use self::sentence::{SENTENCE_PROP, Sentence};
use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;
use crate::timers::Timer;

const CHECK_INTERVAL: Duration = Duration::from_secs(10);
const MAX_REASON_CHARACTERS: usize = 100;
/// A prisoner who is found farther than this from the cell's spot is put back.
const CELL_RANGE: u16 = 10;

/// The mobiles that have a sentence.
pub(crate) struct Prisoners(BTreeSet<MobileId>);

/// What came of a sentence. Scripts know these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JailResult {
    Ok,
    Disabled,
    NoSuchCell,
    CellOccupied,
    BadDays,
    NotInWorld,
    Refused,
    MapNotLoaded,
    Pending,
}

/// A sentence that is asked for.
pub(crate) struct Warrant<'a> {
    pub(crate) cell: u16,
    pub(crate) days: u16,
    /// `None` for the console, or a script on its own authority.
    pub(crate) by: Option<MobileId>,
    /// The judge's level, which a console has too.
    pub(crate) level: AccessLevel,
    pub(crate) reason: &'a str,
}

impl Prisoners {
    pub(crate) fn of(world: &World) -> Self {
        let everyone = world.all_characters().chain(world.unordered_npcs());
        let sentenced = everyone.filter(|(_, mobile)| Sentence::of(mobile).is_some());
        Self(sentenced.map(|(id, _)| id).collect())
    }
}

impl State {
    pub(crate) fn sentence(&self, id: MobileId) -> Option<Sentence> {
        Sentence::of(self.world.mobile(id)?)
    }

    /// By the numbers of their cells.
    pub(crate) fn sentences(&self) -> Vec<(MobileId, Sentence)> {
        let prisoners = self.prisoners.0.iter();
        let mut all: Vec<_> = prisoners
            .filter_map(|id| Some((*id, self.sentence(*id)?)))
            .collect();
        all.sort_by_key(|(_, sentence)| sentence.cell);
        all
    }

    /// Whether a player who is not staff serves a sentence, or stands in a region of type `jail`.
    pub(crate) fn is_in_jail(&self, id: MobileId) -> bool {
        let is_jail = |spot| self.find_region(spot, |it| it.kind == RegionType::Jail);
        !self.is_staff(id)
            && (self.prisoners.0.contains(&id) || self.spot_of(id).and_then(is_jail).is_some())
    }

    /// The cell that someone has already, or else the first free one.
    pub(crate) fn cell_for(&self, id: MobileId) -> Option<u16> {
        let sentences = self.sentences();
        let holder = |cell| sentences.iter().find(|(_, it)| it.cell == cell);
        let cells = || self.catalog().jail().into_iter().flat_map(|it| &it.cell);
        let own = cells().find(|cell| holder(cell.number).is_some_and(|it| it.0 == id));
        let cell = own.or_else(|| cells().find(|cell| holder(cell.number).is_none()))?;
        Some(cell.number)
    }

    pub(crate) fn jail(&mut self, id: MobileId, warrant: &Warrant<'_>) -> JailResult {
        let sentence = match self.draw_up(id, warrant) {
            Ok(sentence) => sentence,
            Err(why) => return why,
        };
        let (cell, days) = (sentence.cell, sentence.days);
        info!(serial = %id, cell, days, by = ?sentence.by, reason = ?sentence.reason, "jailed");
        if let Some(judge) = warrant.by {
            let terms = format!("jail for {days} days in cell {cell}");
            self.audit_player(judge, "sentence", terms, self.audited_name(id.serial()));
        }
        self.prisoners.0.insert(id);
        self.edit_mobile(id, |mobile| sentence.save(mobile));
        if self.spot_of(id).is_none() {
            return JailResult::Pending;
        }
        self.review_sentence(id);
        JailResult::Ok
    }

    /// Whether `by` has power over a mobile, as far as can be known while its player is away.
    pub(crate) fn may_judge(&self, by: Option<MobileId>, rank: AccessLevel, id: MobileId) -> bool {
        let account = self.world.mobile(id).and_then(Mobile::character);
        let seat = account.and_then(|it| self.seat(*self.seats.get(&it.account)?));
        let level = seat.map_or(AccessLevel::Regular, |seat| seat.account.level);
        by != Some(id) && level < rank
    }

    pub(crate) fn check_jail(&mut self) {
        for id in self.prisoners.0.clone() {
            self.review_sentence(id);
        }
        (self.timers).set(self.now.uptime + CHECK_INTERVAL, Timer::Jail);
    }

    /// Starts, enforces or ends a sentence, as is due.
    pub(crate) fn review_sentence(&mut self, id: MobileId) {
        let Some(sentence) = self.sentence(id) else {
            self.prisoners.0.remove(&id);
            return;
        };
        if self.world.mobile(id).is_some_and(is_deleted) {
            self.release(id);
            return;
        }
        let Some(here) = self.spot_of(id) else {
            return;
        };
        if sentence.is_pending() {
            self.begin_term(id, sentence, here);
        } else if sentence.seconds_left(self.now.wall) == 0 {
            self.discharge(id, &sentence);
        } else if let Ok(cell) = self.cell_spot(sentence.cell)
            && !cell.is_within(CELL_RANGE, here)
        {
            self.lock_up(id, cell);
        }
    }

    /// Reminds a prisoner who logs in of the time that is left.
    pub(crate) fn greet_prisoner(&mut self, id: MobileId) {
        let serving = self.sentence(id).filter(|it| !it.is_pending());
        self.review_sentence(id);
        if let Some(left @ 1..) = serving.map(|it| it.seconds_left(self.now.wall)) {
            self.tell(id, Message::StillJailed, &[&self.term_text(left)]);
        }
    }

    pub(crate) fn term_text(&self, seconds: u32) -> String {
        let minutes = seconds.div_ceil(60);
        let (days, hours) = (minutes / (24 * 60), minutes / 60 % 24);
        self.text(Message::JailTerm, &[&days, &hours, &(minutes % 60)])
    }

    /// Where a prisoner is put in a cell.
    pub(crate) fn cell_spot(&self, number: u16) -> Result<Spot, JailResult> {
        let jail = self.catalog().jail().ok_or(JailResult::Disabled)?;
        let cell = jail.cell.iter().find(|cell| cell.number == number);
        let spot = Spot::new(jail.map, cell.ok_or(JailResult::NoSuchCell)?.location);
        match self.is_on_a_map(spot) {
            true => Ok(self.arrival(spot)),
            false => Err(JailResult::MapNotLoaded),
        }
    }

    fn draw_up(&self, id: MobileId, warrant: &Warrant<'_>) -> Result<Sentence, JailResult> {
        self.cell_spot(warrant.cell)?;
        if !(1..=self.settings().ultima.jail.max_days).contains(&warrant.days) {
            return Err(JailResult::BadDays);
        }
        let mobile = self.world.mobile(id).filter(|it| !is_deleted(it));
        let mobile = mobile.ok_or(JailResult::NotInWorld)?;
        if !self.may_judge(warrant.by, warrant.level, id) {
            return Err(JailResult::Refused);
        }
        let mut others = self.sentences().into_iter().filter(|it| it.0 != id);
        if others.any(|(_, other)| other.cell == warrant.cell) {
            return Err(JailResult::CellOccupied);
        }
        let judge = warrant.by.and_then(|by| self.world.mobile(by));
        let reason = warrant.reason.replace(['<', '>'], "");
        Ok(Sentence {
            cell: warrant.cell,
            days: warrant.days,
            reason: one_line(&reason, MAX_REASON_CHARACTERS),
            name: mobile.name.clone(),
            by: judge.map_or_else(|| self.text(Message::TheStaff, &[]), |it| it.name.clone()),
            by_level: warrant.level.number(),
            began_at: None,
            arrested_at: Sentence::of(mobile).and_then(|earlier| earlier.arrested_at),
        })
    }

    /// An NPC, such as a guard whose script arrests, counts as a game master.
    pub(crate) fn authority(&self, by: Option<MobileId>) -> AccessLevel {
        match by {
            None => AccessLevel::Administrator,
            Some(by) if self.is_npc(by) => AccessLevel::GameMaster,
            Some(by) => self.level(by),
        }
    }

    fn begin_term(&mut self, id: MobileId, mut sentence: Sentence, here: Spot) {
        if !sentence.binds(self.level(id)) {
            warn!(serial = %id, by = ?sentence.by, "a sentence is void: its judge ranks no higher");
            self.release(id);
            return;
        }
        // A reload may have taken the cell away; the sentence then waits for it.
        let Ok(cell) = self.cell_spot(sentence.cell) else {
            return;
        };
        sentence.begin(self.now.wall, here);
        self.edit_mobile(id, |mobile| sentence.save(mobile));
        self.lock_up(id, cell);
        self.tell(id, Message::YouAreJailed, &[&sentence.by, &sentence.days]);
        if !sentence.reason.is_empty() {
            self.tell(id, Message::JailReason, &[&sentence.reason]);
        }
    }

    fn lock_up(&mut self, id: MobileId, cell: Spot) {
        self.cancel_trades(id);
        self.teleport(id, cell);
    }
}

fn is_deleted(mobile: &Mobile) -> bool {
    (mobile.character()).is_some_and(|it| it.deleted_at.is_some())
}
