//! `modernuo`, and the commands that convert one part of it.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use moongate_migrate::modernuo::{Options, Part, read_all, read_part};
use moongate_migrate::{Error, Kind, Mount, Root};
use moongate_values::{MapId, Named};

use crate::run::Run;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Convert everything that a ModernUO folder holds
    #[command(name = "modernuo")]
    All {
        /// ModernUO's folder, its `Distribution` or its `Distribution/Data`
        #[arg(long, value_name = "DIR")]
        source: PathBuf,
        #[command(flatten)]
        maps: Maps,
    },
    /// Convert Distribution/Data/Decoration into a folder of decorations
    #[command(name = "modernuo-decorations")]
    Decorations(Paths),
    /// Convert Distribution/Data/signs.cfg into a folder of decorations
    #[command(name = "modernuo-signs")]
    Signs(Paths),
    /// Convert Distribution/Data/teleporters.json into a folder of decorations
    #[command(name = "modernuo-teleporters")]
    Teleporters(Paths),
    /// Convert Distribution/Data/Locations into a file of named places
    #[command(name = "modernuo-locations", alias = "modernuo-places")]
    Places(Paths),
    /// Convert Distribution/Data/regions.json into a folder of regions
    #[command(name = "modernuo-regions")]
    Regions(Paths),
    /// Convert the creatures of Distribution/Data/Spawns into a folder of spawns
    #[command(name = "modernuo-spawns")]
    Spawns {
        #[command(flatten)]
        paths: Paths,
        #[command(flatten)]
        maps: Maps,
        /// The folder of mobile templates, instead of the root's
        #[arg(long, value_name = "DIR", requires = "destination")]
        mobiles: Option<PathBuf>,
        /// Spawn only the classes whose name ends in this, such as Guildmaster
        #[arg(long, value_name = "SUFFIX")]
        only: Option<String>,
    },
    /// Convert the treasure chests of Distribution/Data/Spawns into a folder of spawns
    #[command(name = "modernuo-chests")]
    Chests(Paths),
    /// Convert the books of Projects/UOContent into a folder of books
    #[command(name = "modernuo-books")]
    Books(Paths),
    /// Convert the vendors of Projects/UOContent into a folder of shops
    #[command(name = "modernuo-vendors", alias = "modernuo-shops")]
    Shops {
        #[command(flatten)]
        paths: Paths,
        /// The folder of item templates, instead of the root's
        #[arg(long, value_name = "DIR", requires = "destination")]
        items: Option<PathBuf>,
        /// The folder of mobile templates, instead of the root's
        #[arg(long, value_name = "DIR", requires = "destination")]
        mobiles: Option<PathBuf>,
    },
    /// Convert the guildmasters of Projects/UOContent into mobiles and NPC lists
    #[command(name = "modernuo-guildmasters")]
    Guildmasters {
        /// The folder to convert
        #[arg(long, value_name = "DIR")]
        source: PathBuf,
        /// The folder of item templates, instead of the root's
        #[arg(long, value_name = "DIR", requires = "mobiles")]
        items: Option<PathBuf>,
        /// Write the mobiles in this folder instead of the root
        #[arg(long, value_name = "DIR", requires = "npc_lists")]
        mobiles: Option<PathBuf>,
        /// Write the NPC lists in this folder instead of the root
        #[arg(long, value_name = "DIR", requires = "mobiles")]
        npc_lists: Option<PathBuf>,
    },
    /// Convert the tamable creatures of Projects/UOContent into a data folder's taming.toml
    #[command(name = "modernuo-taming")]
    Taming {
        #[command(flatten)]
        paths: Paths,
        /// The folder of mobile templates, instead of the root's
        #[arg(long, value_name = "DIR", requires = "destination")]
        templates: Option<PathBuf>,
    },
}

#[derive(Args)]
pub(crate) struct Paths {
    /// The file or folder to convert
    #[arg(long, value_name = "PATH")]
    source: PathBuf,
    /// Write here instead of into the root
    #[arg(long, value_name = "PATH")]
    destination: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Maps {
    /// Convert the spawners of just these maps, even if UOX3 already fills them
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = map)]
    maps: Vec<MapId>,
}

/// A part, and the loose folders that stand in for the root.
struct Job {
    part: Part,
    source: PathBuf,
    destinations: Vec<Mount>,
    inputs: Vec<(Kind, Option<PathBuf>)>,
}

pub(crate) fn run(command: Command, run: &Run) -> Result<(), Error> {
    let mut options = Options::default();
    options.encoding = run.encoding.unwrap_or(options.encoding);
    let decorations = Kind::Decorations.place();
    let job = match command {
        Command::All { source, maps } => {
            options.maps = maps.maps;
            let root = Root::open(&run.root)?;
            let read = |progress: moongate_migrate::Progress<'_>| {
                read_all(&source, &root, &options, progress)
            };
            return run.convert(&root, read).map(drop);
        }
        Command::Decorations(paths) => paths.job(Part::Decorations, decorations),
        Command::Signs(paths) => paths.job(Part::Signs, decorations),
        Command::Teleporters(paths) => paths.job(Part::Teleporters, decorations),
        Command::Places(paths) => paths.job(Part::Places, Kind::Places.place()),
        Command::Regions(paths) => paths.job(Part::Regions, Kind::Regions.place()),
        Command::Chests(paths) => paths.job(Part::Chests, Kind::Spawns.place()),
        Command::Books(paths) => paths.job(Part::Books, "templates/books/modernuo/"),
        Command::Spawns {
            paths,
            maps,
            mobiles,
            only,
        } => {
            (options.maps, options.only) = (maps.maps, only);
            paths
                .job(Part::Spawns, Kind::Spawns.place())
                .reading(Kind::Mobiles, mobiles)
        }
        Command::Shops {
            paths,
            items,
            mobiles,
        } => paths
            .job(Part::Shops, "templates/shops/modernuo/")
            .reading(Kind::Items, items)
            .reading(Kind::Mobiles, mobiles),
        Command::Guildmasters {
            source,
            items,
            mobiles,
            npc_lists,
        } => {
            let folders = [(Kind::Mobiles, mobiles), (Kind::NpcLists, npc_lists)].into_iter();
            let folders =
                folders.filter_map(|(kind, path)| Some(Mount::destination(kind.place(), path?)));
            Job {
                part: Part::Guildmasters,
                source,
                destinations: folders.collect(),
                inputs: vec![(Kind::Items, items)],
            }
        }
        Command::Taming {
            mut paths,
            templates,
        } => {
            paths.destination = paths.destination.map(|data| data.join("taming.toml"));
            paths
                .job(Part::Taming, Kind::Taming.place())
                .reading(Kind::Mobiles, templates)
        }
    };
    let root = job.root(&run.root)?;
    run.convert(&root, |progress| {
        read_part(job.part, &job.source, &root, &options, progress)
    })
    .map(drop)
}

impl Paths {
    /// `place` is what the destination stands for in a root.
    fn job(self, part: Part, place: &str) -> Job {
        Job {
            part,
            source: self.source,
            destinations: Vec::from_iter(
                self.destination.map(|path| Mount::destination(place, path)),
            ),
            inputs: Vec::new(),
        }
    }
}

impl Job {
    fn reading(mut self, kind: Kind, folder: Option<PathBuf>) -> Self {
        self.inputs.push((kind, folder));
        self
    }

    fn root(&self, root: &Path) -> Result<Root, Error> {
        if self.destinations.is_empty() {
            return Root::open(root);
        }
        let inputs = self.inputs.iter().filter_map(|(kind, folder)| {
            let roots_own = || Some(root.join(kind.place())).filter(|folder| folder.is_dir());
            Some(Mount::input(*kind, folder.clone().or_else(roots_own)?))
        });
        Root::loose(self.destinations.iter().cloned().chain(inputs).collect())
    }
}

fn map(name: &str) -> Result<MapId, String> {
    MapId::from_name(name)
        .map_err(|error| format!("{error}; the maps are {}", error.known.join(", ")))
}
