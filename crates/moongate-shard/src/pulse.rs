//! What the game thread publishes about itself, so that nobody who wants to know has to ask it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use moongate_game::{CommitId, Game, Input, Output, Overview, ScriptLevel, ScriptLine};
use moongate_values::AccessLevel;
use moongate_world::AccountId;
use tokio::sync::{broadcast, watch};

use crate::audit::Audit;

const PUBLISH_EVERY: Duration = Duration::from_secs(1);
const SAMPLE_EVERY: Duration = Duration::from_secs(5);
/// An hour.
const MAX_SAMPLES: usize = 720;
const MAX_SCRIPT_ERRORS: usize = 200;
/// Past this many, commits that wait for the disk are timed as one.
const MAX_TIMED_COMMITS: usize = 1024;
const MAX_UNREAD_DEMOTIONS: usize = 256;
const BUCKET_MILLISECONDS: [u64; 12] = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000];

/// The shard a second ago at most, unless the game is stuck.
#[derive(Clone)]
pub struct Pulse {
    pub taken: Instant,
    pub started: SystemTime,
    pub overview: Overview,
    pub turns: Histogram,
    /// From the game's handing over a commit until it hears that the commit is on disk.
    pub commits: Histogram,
    /// When the oldest commit that is not on disk was handed over.
    pub unsaved_since: Option<Instant>,
    pub disk_failure: Option<String>,
    /// The oldest first.
    pub history: VecDeque<Sample>,
    /// The oldest first.
    pub script_errors: VecDeque<Arc<(SystemTime, ScriptLine)>>,
}

/// About five seconds of the shard's life.
#[derive(Clone, Copy)]
pub struct Sample {
    pub ended: Instant,
    pub players: usize,
    /// The share of the time that the game thread worked, from 0 to 1.
    pub load: f64,
    pub longest_turn: Duration,
    pub longest_commit: Duration,
}

#[derive(Clone, Default)]
pub struct Histogram {
    counts: [u64; BUCKET_MILLISECONDS.len() + 1],
    pub sum: Duration,
}

/// An account that may do no more than this now. A ban counts as `Regular`.
pub type Demotion = (AccountId, AccessLevel);

/// The game thread's end. It sees all that goes in and out, and never waits.
pub(crate) struct Observer {
    current: Pulse,
    is_news: bool,
    unsaved: VecDeque<(CommitId, Instant)>,
    window: Window,
    published: watch::Sender<Arc<Pulse>>,
    demotions: broadcast::Sender<Demotion>,
    audit: Audit,
}

/// The other end.
#[derive(Clone)]
pub(crate) struct Observed {
    pub pulse: watch::Receiver<Arc<Pulse>>,
    pub demotions: broadcast::Sender<Demotion>,
}

/// The sample that is being taken.
struct Window {
    began: Instant,
    worked: Duration,
    longest_turn: Duration,
    longest_commit: Duration,
}

impl Observer {
    pub(crate) fn new(game: &Game, audit: Audit) -> (Self, Observed) {
        let now = Instant::now();
        let current = Pulse {
            taken: now,
            started: SystemTime::now(),
            overview: game.overview(),
            turns: Histogram::default(),
            commits: Histogram::default(),
            unsaved_since: None,
            disk_failure: None,
            history: VecDeque::new(),
            script_errors: VecDeque::new(),
        };
        let (published, pulse) = watch::channel(Arc::new(current.clone()));
        let demotions = broadcast::Sender::new(MAX_UNREAD_DEMOTIONS);
        let observer = Self {
            current,
            is_news: false,
            unsaved: VecDeque::new(),
            window: Window::new(now),
            published,
            demotions: demotions.clone(),
            audit,
        };
        (observer, Observed { pulse, demotions })
    }

    pub(crate) fn see_input(&mut self, input: &Input, now: Instant) {
        match input {
            Input::Committed(durable) => {
                while let Some((_, since)) = self.unsaved.pop_front_if(|it| it.0 <= *durable) {
                    self.current.commits.add(now - since);
                    self.window.longest_commit = self.window.longest_commit.max(now - since);
                }
            }
            Input::DiskFailing(cause) => self.note_disk(Some(cause.clone())),
            Input::DiskRecovered => self.note_disk(None),
            Input::Reloaded(..) => self.is_news = true,
            Input::Banned(account) => self.demote(*account, AccessLevel::Regular),
            Input::LevelChanged(account, level) => self.demote(*account, *level),
            _ => {}
        }
    }

    pub(crate) fn see_output(&mut self, output: &Output, now: Instant) {
        match output {
            Output::Commit(id, _) => match self.unsaved.get_mut(MAX_TIMED_COMMITS - 1) {
                Some((last, _)) => *last = *id,
                None => self.unsaved.push_back((*id, now)),
            },
            Output::ScriptLog(line) if line.level >= ScriptLevel::Warning => {
                let error = Arc::new((SystemTime::now(), line.clone()));
                push_bounded(&mut self.current.script_errors, error, MAX_SCRIPT_ERRORS);
            }
            Output::Audit(action) => self.audit.record((**action).clone()),
            _ => {}
        }
    }

    pub(crate) fn end_turn(&mut self, game: &Game, began: Instant, now: Instant) {
        let took = now - began;
        self.current.turns.add(took);
        self.window.worked += took;
        self.window.longest_turn = self.window.longest_turn.max(took);
        if !std::mem::take(&mut self.is_news) && now - self.current.taken < PUBLISH_EVERY {
            return;
        }
        self.current.taken = now;
        self.current.overview = game.overview();
        self.current.unsaved_since = self.unsaved.front().map(|it| it.1);
        if now - self.window.began >= SAMPLE_EVERY {
            self.take_sample(now);
        }
        self.published.send_replace(Arc::new(self.current.clone()));
    }

    fn take_sample(&mut self, now: Instant) {
        let window = std::mem::replace(&mut self.window, Window::new(now));
        let sample = Sample {
            ended: now,
            players: self.current.overview.players,
            load: window.worked.div_duration_f64(now - window.began),
            longest_turn: window.longest_turn,
            longest_commit: window.longest_commit.max(self.current.commit_lag()),
        };
        push_bounded(&mut self.current.history, sample, MAX_SAMPLES);
    }

    fn note_disk(&mut self, failure: Option<String>) {
        (self.current.disk_failure, self.is_news) = (failure, true);
    }

    fn demote(&self, account: AccountId, level: AccessLevel) {
        // There may be no web console to listen.
        let _ = self.demotions.send((account, level));
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, newest: T, limit: usize) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(newest);
}

impl Pulse {
    /// How long the oldest change had waited for the disk.
    pub fn commit_lag(&self) -> Duration {
        (self.unsaved_since).map_or(Duration::ZERO, |since| self.taken - since)
    }

    /// Why the shard should get no players at `now`, if there is a reason.
    pub(crate) fn trouble(&self, now: Instant) -> Option<String> {
        const SILENT_AFTER: Duration = Duration::from_secs(5);
        match now - self.taken {
            silence if silence >= SILENT_AFTER => Some(format!(
                "the game has not answered for {} s",
                silence.as_secs()
            )),
            _ => (self.disk_failure.as_ref())
                .map(|cause| format!("the world is not being saved: {cause}")),
        }
    }
}

impl Window {
    fn new(began: Instant) -> Self {
        Self {
            began,
            worked: Duration::ZERO,
            longest_turn: Duration::ZERO,
            longest_commit: Duration::ZERO,
        }
    }
}

impl Histogram {
    /// Each bucket's upper bound, which the last lacks, and how many fell into that bucket alone.
    pub fn buckets(&self) -> impl Iterator<Item = (Option<Duration>, u64)> {
        let bounds = BUCKET_MILLISECONDS.map(|it| Some(Duration::from_millis(it)));
        bounds.into_iter().chain([None]).zip(self.counts)
    }

    fn add(&mut self, time: Duration) {
        let bucket = BUCKET_MILLISECONDS.partition_point(|it| Duration::from_millis(*it) < time);
        self.counts[bucket] += 1;
        self.sum += time;
    }
}

#[cfg(test)]
mod tests {
    use moongate_game::{Now, Setup};
    use moongate_maps::Maps;
    use moongate_templates::{Options, Source, load};
    use moongate_values::TileTable;
    use moongate_world::records::{ChangedRecords, SavedWorld};

    use super::*;
    use crate::content::map_specs;

    #[test]
    fn a_slow_then_failing_disk_and_a_silent_game_show() {
        let root = tempfile::tempdir().unwrap();
        moongate_starter::init(root.path()).unwrap();
        let source = Source::directory(root.path());
        let catalog = load(&source, TileTable::built_in(), &Options::default()).catalog;
        let catalog = Arc::new(catalog.unwrap());
        let setup = Setup {
            maps: Arc::new(Maps::open_ground(catalog.tiles(), map_specs(&catalog))),
            catalog,
            seed: 0,
            key_seed: [0; 32],
        };
        let game = Game::new(setup, SavedWorld::default(), Now::default()).unwrap();
        let (mut observer, observed) = Observer::new(&game, Audit::start(root.path()).unwrap());
        let (start, ms) = (observer.current.taken, Duration::from_millis);
        let at = |millis| start + ms(millis);
        let commit = |id| Output::Commit(CommitId(id), ChangedRecords::default());
        let pulse = || Arc::clone(&observed.pulse.borrow());

        observer.see_output(&commit(1), at(0));
        observer.see_output(&commit(2), at(250));
        observer.see_input(&Input::Committed(CommitId(1)), at(400));
        observer.see_input(&Input::DiskFailing("full".into()), at(500));
        observer.end_turn(&game, at(500), at(550));
        assert_eq!(pulse().commit_lag(), ms(300));
        let counted = |of: &Histogram| of.buckets().filter(|it| it.1 > 0).collect::<Vec<_>>();
        assert_eq!(counted(&pulse().commits), [(Some(ms(500)), 1)]);
        assert_eq!(counted(&pulse().turns), [(Some(ms(50)), 1)]);
        let trouble = pulse().trouble(at(600));
        assert_eq!(trouble.unwrap(), "the world is not being saved: full");

        observer.see_input(&Input::DiskRecovered, at(4000));
        observer.see_input(&Input::Committed(CommitId(2)), at(4000));
        observer.end_turn(&game, at(4550), at(5000));
        let sample = pulse().history[0];
        assert_eq!((sample.load, sample.longest_turn), (0.1, ms(450)));
        assert_eq!(sample.longest_commit, ms(3750));
        assert_eq!(pulse().trouble(at(9000)), None);
        let trouble = pulse().trouble(at(11_000));
        assert_eq!(trouble.unwrap(), "the game has not answered for 6 s");
    }
}
