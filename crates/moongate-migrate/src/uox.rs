//! UOX3's definition files, read as UOX3 reads them.

mod carves;
mod colours;
mod dfn;
mod era;
mod expand;
mod ids;
mod items;
mod job;
mod lists;
mod mobiles;
mod name_lists;
mod npc_lists;
mod numbers;
mod places;
mod regions;
mod scripts;
mod shops;
mod source;
mod spawns;
mod spells;
mod starting_items;
mod tags;
mod taming;
mod teleporters;
mod templates;

use std::path::Path;

pub use era::Era;
pub use source::Source;

use self::colours::Colours;
use self::items::Items;
use self::job::Job;
use self::lists::Lists;
use self::mobiles::{Bodies, Mobiles};
use self::name_lists::NameLists;
use self::scripts::Scripts;
use self::source::Files;
use crate::{Conversion, Encoding, Error, Progress, Root};

const COMMAND: &str = "uox";
const STEPS: usize = 4;

/// Converts what `source` holds, as a shard of `era` has it, for the parts of `root` that can be
/// written.
pub fn convert(
    source: &Source,
    era: Era,
    root: &Root,
    progress: Progress<'_>,
) -> Result<Conversion, Error> {
    let mut conversion = Conversion::new(COMMAND);
    if source.is_whole() {
        conversion.supersede(COMMAND);
    }
    progress("reading", 0, STEPS);
    let files = source.read(&mut conversion.report)?;
    let job = Job::new(conversion, era, root);
    convert_files(&job, &files, progress)?;
    files.account_for_the_rest(&job);
    let conversion = job.finish();
    if conversion.files().next().is_none() {
        let path = source.path().display();
        return Err(Error::Unusable(format!(
            "{path} holds nothing that can be converted"
        )));
    }
    Ok(conversion)
}

/// Converts the spells in a file or a folder, or in the `spells` folder of a UOX3 shard.
pub fn convert_spells(
    path: &Path,
    encoding: &'static Encoding,
    root: &Root,
) -> Result<Conversion, Error> {
    let mut conversion = Conversion::new(spells::PART);
    let files = Source::read_spells(path, encoding, &mut conversion.report)?;
    let job = Job::new(conversion, "lbr".parse().expect("it is an era"), root);
    spells::convert(&job, &files.spells);
    files.account_for_the_rest(&job);
    let conversion = job.finish();
    if conversion.files().next().is_none() {
        return Err(Error::Unusable(format!(
            "{} holds no [SPELL 1] to [SPELL 64] whose reagents are among the item templates",
            path.display()
        )));
    }
    Ok(conversion)
}

fn convert_files(job: &Job<'_>, files: &Files, progress: Progress<'_>) -> Result<(), Error> {
    progress("items and loot", 1, STEPS);
    let colours = Colours::read(job, &files.colours);
    let scripts = Scripts::read(job, files);
    let items = Items::read(job, &files.items, &colours, &scripts)?;
    let lists = Lists::read(job, &items);
    items.write(job, &lists);

    progress("mobiles", 2, STEPS);
    let known = mobiles::Known {
        lists: &lists,
        colours: &colours,
        scripts: &scripts,
        bodies: Bodies::read(job, files),
        names: NameLists::convert(job, files),
        carves: carves::convert(job, &files.carves, &lists),
    };
    let mobiles = Mobiles::convert(job, &files.npcs, &known)?;
    shops::convert(job, &lists, &mobiles);
    taming::convert(job, &files.items, &mobiles);
    starting_items::convert(job, &files.newbie, &lists);

    progress("spawns and places", 3, STEPS);
    let npcs = npc_lists::convert(job, &files.npcs, &mobiles);
    spawns::convert(job, &files.spawns, &npcs, &lists)?;
    regions::convert(job, &files.regions);
    places::convert(job, &files.locations, &files.items);
    teleporters::convert(job, &files.teleporters);
    lists.write(job);
    spells::convert(job, &files.spells);
    Ok(())
}
