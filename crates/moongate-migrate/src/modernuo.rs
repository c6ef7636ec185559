//! ModernUO's data files and C# sources.

mod books;
mod chests;
mod csharp;
mod decorations;
mod guildmasters;
mod items;
mod json;
mod mobiles;
mod places;
mod reader;
mod regions;
mod shops;
mod signs;
mod spawners;
mod spawns;
mod taming;
mod teleporters;

use std::path::Path;

use moongate_values::MapId;

use crate::{Conversion, Encoding, Error, Progress, Root, Sources};
use reader::{Input, Reader};

/// The name of the whole conversion, with which the name of each part starts.
const COMMAND: &str = "modernuo";
const RUN_UOX_FIRST: &str = "run `moongate-convert uox` first";

/// Something that converts on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Decorations,
    Signs,
    Teleporters,
    Places,
    Regions,
    Books,
    Guildmasters,
    Shops,
    Taming,
    Spawns,
    Chests,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Of the files without a byte order mark.
    pub encoding: &'static Encoding,
    /// The maps whose spawners convert. If none is named, those that UOX3 does not fill.
    pub maps: Vec<MapId>,
    /// Only the creatures whose class ends in this are spawned.
    pub only: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            encoding: encoding_rs::UTF_8,
            maps: Vec::new(),
            only: None,
        }
    }
}

impl Part {
    /// Each comes after those whose output it refers to.
    const ALL: [Self; 11] = [
        Self::Decorations,
        Self::Signs,
        Self::Teleporters,
        Self::Places,
        Self::Regions,
        Self::Books,
        Self::Guildmasters,
        Self::Shops,
        Self::Taming,
        Self::Spawns,
        Self::Chests,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Decorations => "decorations",
            Self::Signs => "signs",
            Self::Teleporters => "teleporters",
            Self::Places => "locations",
            Self::Regions => "regions",
            Self::Books => "books",
            Self::Guildmasters => "guildmasters",
            Self::Shops => "vendors",
            Self::Taming => "taming",
            Self::Spawns => "spawns",
            Self::Chests => "chests",
        }
    }

    /// Its sub-command, which also stamps its files.
    fn command(self) -> String {
        format!("{COMMAND}-{}", self.name())
    }

    /// Where it lies under `Distribution/Data`, unless it is C#.
    const fn data(self) -> Option<&'static str> {
        match self {
            Self::Decorations => Some("Decoration"),
            Self::Signs => Some("signs.cfg"),
            Self::Teleporters => Some("teleporters.json"),
            Self::Places => Some("Locations"),
            Self::Regions => Some("regions.json"),
            Self::Spawns | Self::Chests => Some("Spawns"),
            Self::Books | Self::Guildmasters | Self::Shops | Self::Taming => None,
        }
    }

    const fn needs_uox(self) -> bool {
        matches!(self, Self::Spawns | Self::Shops | Self::Taming)
    }

    fn read(self, input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
        reader.conversion.supersede(&self.command());
        match self {
            Self::Decorations => decorations::read(input, reader),
            Self::Signs => signs::read(input, reader),
            Self::Teleporters => teleporters::read(input, reader),
            Self::Places => places::read(input, reader),
            Self::Regions => regions::read(input, reader),
            Self::Books => books::read(input, reader),
            Self::Guildmasters => guildmasters::read(input, reader),
            Self::Shops => shops::read(input, reader),
            Self::Taming => taming::read(input, reader),
            Self::Spawns => spawns::read(input, reader),
            Self::Chests => chests::read(input, reader),
        }
    }
}

/// Everything that converts from `folder`: a ModernUO checkout, its `Distribution` or its `Data`.
/// What is malformed is reported and passed over.
pub fn read_all(
    folder: &Path,
    root: &Root,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Conversion, Error> {
    folder
        .read_dir()
        .map_err(|error| Error::read(folder, error))?;
    let inputs = find_inputs(folder, options.encoding);
    let mut reader = Reader::new(COMMAND, root, options);
    let (mut absent, mut waiting) = (Vec::new(), Vec::new());
    let has_mobiles = mobiles::has_migrated(root);
    for (done, (part, input)) in inputs.iter().enumerate() {
        progress(part.name(), done, inputs.len());
        match input {
            None => absent.push(part.name()),
            Some(_) if part.needs_uox() && !has_mobiles => waiting.push(part.name()),
            Some(input) => part.read(input, &mut reader)?,
        }
    }
    let waiting = (!waiting.is_empty()).then(|| {
        format!(
            "Not converted, for lack of UOX3's templates: {}; {RUN_UOX_FIRST}, then this again",
            waiting.join(", ")
        )
    });
    if reader.conversion.files().next().is_none() {
        reader.refuse_faults()?;
        return Err(Error::Unusable(waiting.unwrap_or_else(|| {
            format!(
                "{} holds nothing to convert; name ModernUO's folder, which has Distribution/Data",
                folder.display()
            )
        })));
    }
    let report = &mut reader.conversion.report;
    if !absent.is_empty() {
        report.note(format_args!("Not in the source: {}.", absent.join(", ")));
    }
    if let Some(waiting) = waiting {
        report.note(format_args!("{waiting}."));
    } else if !root.mobiles().any(|mobile| mobile.origin.is_from("uox")) {
        report.note(format_args!(
            "Most of ModernUO's creatures need UOX3's templates: {RUN_UOX_FIRST}."
        ));
    }
    Ok(reader.conversion)
}

/// One part, from its own file or folder. Anything malformed stops it.
pub fn read_part(
    part: Part,
    path: &Path,
    root: &Root,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Conversion, Error> {
    let whole = path
        .canonicalize()
        .map_err(|error| Error::read(path, error))?;
    let needs_templates = || {
        Error::Unusable(format!(
            "converting ModernUO's {} needs UOX3's templates: {RUN_UOX_FIRST}",
            part.name()
        ))
    };
    if part.needs_uox() && !mobiles::has_migrated(root) {
        return Err(needs_templates());
    }
    let mut found = find_inputs(&whole, options.encoding).into_iter();
    let found = found.find_map(|(known, input)| input.filter(|_| known == part));
    let input = match (
        found,
        part.data().and(whole.parent().zip(whole.file_name())),
    ) {
        (Some(input), _) => input,
        (None, Some((folder, name))) => Input::new(
            Sources::new(folder, options.encoding),
            name.to_string_lossy(),
        ),
        (None, None) => Input::new(Sources::new(&whole, options.encoding), ""),
    };
    progress(part.name(), 0, 1);
    let mut reader = Reader::new(&part.command(), root, options);
    part.read(&input, &mut reader)?;
    reader.refuse_faults()?;
    if reader.conversion.files().next().is_some() {
        Ok(reader.conversion)
    } else if reader.lacks_templates {
        Err(needs_templates())
    } else {
        let (path, name) = (path.display(), part.name());
        Err(Error::Unusable(format!("{path} yields no {name}")))
    }
}

/// Where in `folder` each part lies, if it is there.
fn find_inputs(folder: &Path, encoding: &'static Encoding) -> Vec<(Part, Option<Input>)> {
    let top = Sources::new(folder, encoding);
    let under = |path: &str| Some(Sources::new(folder.join(top.find(path)?), encoding));
    let has_data = |data: &Sources| {
        let mut names = Part::ALL.into_iter().filter_map(Part::data);
        names.any(|name| data.find(name).is_some())
    };
    let data = ["Distribution/Data", "Data", ""].into_iter();
    let data = data.filter_map(under).find(has_data);
    let code = ["Projects/UOContent", "UOContent"]
        .into_iter()
        .find_map(under)
        .or_else(|| top.find("UOContent.csproj").map(|_| top.clone()));
    let code = code.map(|code| Input::new(code, ""));
    let input = |part: Part| match part.data() {
        Some(name) => Some(Input::new(data.clone()?, data.as_ref()?.find(name)?)),
        None => code.clone(),
    };
    Part::ALL.map(|part| (part, input(part))).into()
}
