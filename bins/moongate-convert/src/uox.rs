//! `moongate-convert uox` and `uox-spells`.

use std::path::PathBuf;

use moongate_migrate::uox::{self, Era, Source};
use moongate_migrate::{Encoding, Error, Kind, Mount, Root};

use crate::run::{Run, say};

/// Convert UOX3's items, creatures, spawns, shops, spells, regions and teleporters
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A UOX3 folder, its `data` or its `dfndata`; with --destination, a file or folder of items
    #[arg(long, value_name = "PATH")]
    source: PathBuf,

    /// The shard's CORESHARDERA: uo, t2a, uor, td, lbr, aos, se, ml, sa, hs or tol
    #[arg(long, default_value = "lbr")]
    era: Era,

    #[command(flatten)]
    parts: Parts,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Parts, instead of a whole root")]
struct Parts {
    /// Write item templates here, one file for each .dfn
    #[arg(long, value_name = "DIR")]
    destination: Option<PathBuf>,

    /// Write loot tables here
    #[arg(long, value_name = "DIR", requires = "destination")]
    loot_destination: Option<PathBuf>,

    /// UOX3's `js` folder, which says what script each item has
    #[arg(long, value_name = "DIR", requires = "destination")]
    scripts_source: Option<PathBuf>,

    /// UOX3's `dfndata` folder, for everything but items
    #[arg(long, value_name = "DIR")]
    #[arg(requires_all = ["destination", "mobile_destination", "names_destination"])]
    mobile_source: Option<PathBuf>,

    /// Write mobile templates here
    #[arg(long, value_name = "DIR", requires = "mobile_source")]
    mobile_destination: Option<PathBuf>,

    /// Write name lists here
    #[arg(long, value_name = "FILE", requires = "mobile_source")]
    names_destination: Option<PathBuf>,

    /// Write starting items here
    #[arg(long, value_name = "FILE", requires = "mobile_source")]
    starting_items_destination: Option<PathBuf>,

    /// Write carve tables here
    #[arg(long, value_name = "DIR", requires = "mobile_source")]
    carve_destination: Option<PathBuf>,

    /// Write shops here
    #[arg(long, value_name = "DIR", requires = "mobile_source")]
    shops_destination: Option<PathBuf>,

    /// Write NPC lists here
    #[arg(long, value_name = "DIR", requires_all = ["mobile_source", "spawns_destination"])]
    npc_lists_destination: Option<PathBuf>,

    /// Write spawn regions here, in a folder for each map
    #[arg(long, value_name = "DIR", requires = "npc_lists_destination")]
    spawns_destination: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(&self, run: &Run) -> Result<(), Error> {
        let encoding = encoding(run);
        let parts = &self.parts;
        let (source, root) = if parts.destination.is_some() {
            let (dfndata, js) = (
                parts.mobile_source.as_deref(),
                parts.scripts_source.as_deref(),
            );
            let source = Source::parts(&self.source, dfndata, js, encoding)?;
            (source, Root::loose(parts.mounts())?)
        } else {
            (
                Source::whole(&self.source, encoding)?,
                Root::open(&run.root)?,
            )
        };
        run.convert(&root, |progress| {
            uox::convert(&source, self.era, &root, progress)
        })?;
        if parts.destination.is_some() && !run.dry_run {
            let written = Root::loose(parts.mounts())?;
            let count = |kind| -> usize {
                let files = written.contents(kind).filter(|it| it.origin.is_from("uox"));
                files.map(|file| file.value.len()).sum()
            };
            let (items, loots) = (count(Kind::Items), count(Kind::Loots));
            say(format_args!(
                "Verified {items} item(s) and {loots} loot table(s) read back from disk"
            ));
            if parts.mobile_source.is_some() {
                say(format_args!(
                    "Converted {} mobile(s).",
                    count(Kind::Mobiles)
                ));
            }
        }
        Ok(())
    }
}

/// Convert UOX3's spells into a data folder's spells.toml
#[derive(clap::Args)]
pub(crate) struct SpellArgs {
    /// UOX3's `dfndata/spells`, a file of it, or a folder above it
    #[arg(long, value_name = "PATH")]
    source: PathBuf,

    /// The folder of item templates, instead of the root's
    #[arg(long, value_name = "DIR", requires = "destination")]
    items: Option<PathBuf>,

    /// Write spells.toml here instead of into the root
    #[arg(long, value_name = "DIR", requires = "items")]
    destination: Option<PathBuf>,
}

impl SpellArgs {
    pub(crate) fn run(&self, run: &Run) -> Result<(), Error> {
        let root = match self.items.as_ref().zip(self.destination.as_ref()) {
            Some((items, data)) => Root::loose(vec![
                Mount::destination(Kind::Spells.place(), data.join("spells.toml")),
                Mount::input(Kind::Items, items),
            ])?,
            None => Root::open(&run.root)?,
        };
        run.convert(&root, |_| {
            uox::convert_spells(&self.source, encoding(run), &root)
        })
        .map(drop)
    }
}

fn encoding(run: &Run) -> &'static Encoding {
    let encoding = run.encoding.or(Encoding::for_label(b"utf-8"));
    encoding.expect("UTF-8 is an encoding")
}

impl Parts {
    fn mounts(&self) -> Vec<Mount> {
        let destinations = [
            (Kind::Items, "uox/", &self.destination),
            (Kind::Loots, "uox/", &self.loot_destination),
            (Kind::Mobiles, "uox/", &self.mobile_destination),
            (Kind::Carves, "uox/", &self.carve_destination),
            (Kind::Shops, "uox/", &self.shops_destination),
            (Kind::NpcLists, "uox/", &self.npc_lists_destination),
            (Kind::Spawns, "", &self.spawns_destination),
            (Kind::Names, "", &self.names_destination),
            (Kind::StartingItems, "", &self.starting_items_destination),
        ];
        let mounts = destinations.into_iter().filter_map(|(kind, folder, path)| {
            let place = format!("{}{folder}", kind.place());
            Some(Mount::destination(place, path.as_ref()?))
        });
        mounts.collect()
    }
}
