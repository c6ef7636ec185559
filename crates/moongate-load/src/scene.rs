//! Where the bots run, and what they must achieve.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use moongate_templates::{Options, Source, load};
use moongate_values::{MapId, Point3, TileTable};

use crate::bot::Role;

/// No bot comes into another's view, and 7,200 fit on the smallest Britannia.
const SPACING: usize = 48;
const COLUMNS: usize = 100;
/// With a square of 8 for each, all stay within a view's 18 tiles of each other.
const CROWD_SIDE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Scene {
    /// Each bot alone
    Spread,
    /// All in view of each other
    Crowd,
    /// In pairs among the NPCs of --root, fighting and moving items
    Busy,
    /// Spread, then beside idle, garbage, deaf and password-guessing clients in turn
    Pestered,
}

impl Scene {
    pub(crate) fn usual_bots(self) -> u16 {
        match self {
            Self::Spread => 5000,
            Self::Busy => 2000,
            Self::Crowd | Self::Pestered => 1000,
        }
    }

    pub(crate) fn p99_target(self) -> Duration {
        Duration::from_millis(match self {
            Self::Spread | Self::Pestered => 10,
            Self::Busy => 20,
            Self::Crowd => 50,
        })
    }

    /// `teleport` has `{x}` and `{y}` in it.
    pub(crate) fn roles(
        self,
        bots: usize,
        teleport: &str,
        root: Option<&Path>,
    ) -> anyhow::Result<Vec<Role>> {
        let spawns = match self {
            Self::Busy => spawn_sites(root.context("this scene needs --root")?)?,
            _ => Vec::new(),
        };
        let role = |number: usize| {
            let grid = |origin, columns, spacing| {
                let along = |cell: usize| u16::try_from(origin + cell * spacing);
                anyhow::Ok((along(number % columns)?, along(number / columns % columns)?))
            };
            let mut teleport = teleport.to_owned();
            let ((x, y), side) = match self {
                Self::Spread | Self::Pestered => (grid(100, COLUMNS, SPACING)?, 12),
                Self::Crowd => (grid(2000, CROWD_SIDE, 1)?, 8),
                Self::Busy => {
                    let (map, site) = spawns[number / 2 * spawns.len() / bots.div_ceil(2)];
                    teleport += &format!(" {}", map.number());
                    (site, 3)
                }
            };
            Ok(Role {
                post: Point3::new(x, y, 0),
                teleport: (teleport.replace("{x}", &x.to_string())).replace("{y}", &y.to_string()),
                side,
                is_busy: self == Self::Busy,
            })
        };
        (0..bots).map(role).collect()
    }
}

/// The middle of each spawn region for NPCs.
fn spawn_sites(root: &Path) -> anyhow::Result<Vec<(MapId, (u16, u16))>> {
    let source = Source::directory(root);
    let catalog = load(&source, TileTable::built_in(), &Options::default()).into_result()?;
    let regions = catalog.spawns().filter(|it| it.item_ids.is_empty());
    let sites: Vec<_> = regions
        .filter_map(|region| {
            let area = region.areas.first()?;
            Some((
                region.map_id(),
                (area.x1.midpoint(area.x2), area.y1.midpoint(area.y2)),
            ))
        })
        .collect();
    ensure!(!sites.is_empty(), "the root has no spawn regions for NPCs");
    Ok(sites)
}
