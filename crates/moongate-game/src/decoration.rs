//! `.decorate`: furnishes the maps from the decoration files, the list of moongates and the maps'
//! own door frames. The game reads no clock, so a run is cut into slices by counting its work.

mod design;
mod doors;
mod frames;
mod kinds;
mod placing;
mod stand_ins;
mod tally;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use moongate_content::MoongateDestination;
use moongate_maps::{Map, no_items};
use moongate_templates::Catalog;
use moongate_values::{MapId, Point3};
use moongate_world::{ItemId, Spot};
use tracing::info;

pub(crate) use self::design::{Design, is_for_any_height};
use self::frames::Scan;
pub(crate) use self::kinds::Kind;
pub(crate) use self::tally::Skip;
use self::tally::Tally;
use crate::Caller;
use crate::commits::Sequel;
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

/// Work is counted in looks at one static or one item.
const SLICE_WORK: usize = 200_000;
/// Making or changing one item, and its record.
const ITEM_WORK: usize = 400;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(1);
/// A block's locations are taken this many at a time, so that a slice can end between them.
const BATCH: usize = 8;
const MOONGATES_FILE: &str = "data/moongates.toml";

/// A run of `.decorate`.
pub(crate) struct Decorating {
    caller: Caller,
    /// A reload leaves the run its files; templates are looked up anew.
    catalog: Arc<Catalog>,
    next_block: Bookmark,
    moongates: VecDeque<(MapId, MoongateDestination)>,
    scans: VecDeque<Scan>,
    /// Every door that was placed or found, to be linked once all of them stand.
    doors: VecDeque<ItemId>,
    tally: Tally,
    /// Done in this slice.
    work: usize,
}

#[derive(Clone, Copy, Default)]
struct Bookmark {
    file: usize,
    block: usize,
    location: usize,
}

impl State {
    /// False if a run is under way already.
    pub(crate) fn start_decorating(&mut self, caller: Caller) -> bool {
        if self.decorating.is_some() {
            return false;
        }
        let catalog = Arc::clone(self.catalog());
        let moongates = catalog.moongates().iter().flat_map(|facet| {
            let gates = facet.destination.iter();
            gates.map(|gate| (facet.map, gate.clone()))
        });
        let maps = catalog.maps().iter();
        self.decorating = Some(Decorating {
            caller,
            next_block: Bookmark::default(),
            moongates: moongates.collect(),
            scans: maps.filter_map(|map| Scan::of(map.map)).collect(),
            doors: VecDeque::new(),
            tally: Tally::default(),
            work: 0,
            catalog,
        });
        self.timers.set(self.now.uptime, Timer::Decorate);
        true
    }

    pub(crate) fn decorate_a_slice(&mut self) {
        let Some(mut run) = self.decorating.take() else {
            return;
        };
        let revision = run.tally.changes();
        run.work = 0;
        while run.work < SLICE_WORK {
            let has_worked = self.place_from_files(&mut run)
                || self.place_moongate(&mut run)
                || self.place_town_doors(&mut run)
                || self.link_door(&mut run);
            if !has_worked {
                let report = self.report(&run.tally);
                info!("{report}");
                return self.commit_then(Some(Sequel::Answer(run.caller, report)));
            }
        }
        // Left to the regular commit, the records of many slices would be written in one go.
        if run.tally.changes() != revision {
            self.commit_then(None);
        }
        self.decorating = Some(run);
        (self.timers).set(self.now.uptime + PAUSE_BETWEEN_SLICES, Timer::Decorate);
    }

    pub(crate) fn abandon_decorating(&mut self) {
        if let Some(run) = self.decorating.take() {
            self.reply(run.caller, Err(self.text(Message::DecoratingCut, &[])));
        }
    }

    /// A gate stands on the floor at which its travellers arrive, or they could not return.
    pub(crate) fn moongate_spot(&self, id: MapId, gate: &MoongateDestination) -> Spot {
        let map = self.maps.get(id).filter(|_| gate.average_z);
        let on_the_ground = map.and_then(|map| ground(map, gate.location));
        self.lasting_footing_near(Spot::new(id, on_the_ground.unwrap_or(gate.location)))
    }

    /// Like the other stages, does a little, and returns false if nothing was left to do.
    fn place_from_files(&mut self, run: &mut Decorating) -> bool {
        let (catalog, at) = (Arc::clone(&run.catalog), run.next_block);
        let Some(file) = catalog.decorations().get(at.file) else {
            return false;
        };
        let Some(block) = file.blocks.get(at.block) else {
            run.next_block = Bookmark {
                file: at.file + 1,
                ..Bookmark::default()
            };
            return true;
        };
        let design = Design::of(block);
        run.work += ITEM_WORK / 10 * (1 + block.props.len() + block.args.len());
        for &point in block.locations.iter().skip(at.location).take(BATCH) {
            for spot in file.maps.iter().map(|map| Spot::new(*map, point)) {
                let design = design.as_ref().map_err(|why| *why);
                let outcome = design.and_then(|design| self.place(design, spot, run));
                run.tally.count(outcome, &block.kind, spot, &file.file);
                run.work += ITEM_WORK / 10;
            }
        }
        run.next_block.location += BATCH;
        if run.next_block.location >= block.locations.len() {
            (run.next_block.block, run.next_block.location) = (at.block + 1, 0);
        }
        true
    }

    fn place_moongate(&mut self, run: &mut Decorating) -> bool {
        let Some((map, gate)) = run.moongates.pop_front() else {
            return false;
        };
        let spot = self.moongate_spot(map, &gate);
        let outcome = self.place(&Design::moongate(gate.hue), spot, run);
        (run.tally).count(outcome, "PublicMoongate", spot, MOONGATES_FILE);
        run.tally.moongates += 1;
        true
    }
}

/// The point on a tile's land, or on the floor that covers it.
fn ground(map: &Map, Point3 { x, y, .. }: Point3) -> Option<Point3> {
    let land = map.land(x, y)?.z;
    let z = map.standing_z(x, y, land, no_items).unwrap_or(land);
    Some(Point3::new(x, y, z))
}
