//! Where UOX3 keeps its files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::dfn::Folder;
use super::job::Job;
use super::{COMMAND, tags};
use crate::{Encoding, Error, Report, Sources};

/// The UOX3 files to convert.
#[derive(Clone, Debug)]
pub struct Source {
    encoding: &'static Encoding,
    /// A file or a folder of items, instead of those in `dfndata`.
    items: Option<PathBuf>,
    dfndata: Option<PathBuf>,
    js: Option<PathBuf>,
    is_whole: bool,
}

/// What was read. A folder that the source lacks is empty.
#[derive(Default)]
pub(super) struct Files {
    pub(super) items: Folder,
    pub(super) npcs: Folder,
    pub(super) carves: Folder,
    pub(super) colours: Folder,
    pub(super) creatures: Folder,
    pub(super) races: Folder,
    pub(super) newbie: Folder,
    pub(super) spawns: Folder,
    pub(super) regions: Folder,
    pub(super) locations: Folder,
    pub(super) spells: Folder,
    pub(super) teleporters: Folder,
    pub(super) dictionary: Folder,
    pub(super) script_files: Folder,
    pub(super) scripts_by_graphic: Folder,
    pub(super) scripts_by_type: Folder,
    /// The folders of `dfndata` that nothing is taken from.
    others: BTreeMap<String, Folder>,
}

impl Source {
    /// Everything in a UOX3 folder, its `data` or its `dfndata`.
    pub fn whole(path: &Path, encoding: &'static Encoding) -> Result<Self, Error> {
        let dfndata = require_dfndata(path, encoding)?;
        Ok(Self {
            encoding,
            items: None,
            js: find(&dfndata.join(".."), "js", encoding),
            dfndata: Some(dfndata),
            is_whole: true,
        })
    }

    /// A file or a folder of items, with the rest of a `dfndata` folder and UOX3's `js` folder.
    pub fn parts(
        items: &Path,
        dfndata: Option<&Path>,
        js: Option<&Path>,
        encoding: &'static Encoding,
    ) -> Result<Self, Error> {
        items.metadata().map_err(|why| Error::read(items, why))?;
        for name in ["jse_fileassociations.scp", "jse_objectassociations.scp"] {
            if let Some(js) = js.filter(|js| find(js, name, encoding).is_none()) {
                return Err(Error::Unusable(format!("{} has no {name}", js.display())));
            }
        }
        let inner = find_dfndata(items, encoding).and_then(|all| find(&all, "items", encoding));
        let dfndata = dfndata.map(|path| require_dfndata(path, encoding));
        Ok(Self {
            encoding,
            items: Some(inner.unwrap_or_else(|| items.to_owned())),
            dfndata: dfndata.transpose()?,
            js: js.map(Path::to_owned),
            is_whole: false,
        })
    }

    pub(super) const fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub(super) fn path(&self) -> &Path {
        let path = self.items.as_deref().or(self.dfndata.as_deref());
        path.expect("both constructors set one of them")
    }

    pub(super) fn read(&self, report: &mut Report) -> Result<Files, Error> {
        let mut files = Files::default();
        if let Some(path) = &self.items {
            let (sources, names) = Self::list(path, self.encoding)?;
            for name in names {
                let text = sources.text(&name, report)?;
                files.items.add_file(&name, &text, report);
            }
        }
        if let Some(dfndata) = &self.dfndata {
            let (sources, names) = Self::list(dfndata, self.encoding)?;
            for name in names {
                let top = name.split('/').next().unwrap_or_default().to_lowercase();
                if top != "items" || self.items.is_none() {
                    let text = sources.text(&name, report)?;
                    files.folder(top).add_file(&name, &text, report);
                }
            }
            let (data, name) = (dfndata.join(".."), "dictionaries/dictionary.ENG");
            // Only names are taken from it; the faults of its other entries are of no concern.
            let mut unheard = Report::new(COMMAND);
            self.read_file(&data, name, &mut files.dictionary, &mut unheard)?;
        }
        if let Some(js) = &self.js {
            for (name, folder) in [
                ("jse_fileassociations.scp", &mut files.script_files),
                ("jse_objectassociations.scp", &mut files.scripts_by_graphic),
                ("jse_typeassociations.scp", &mut files.scripts_by_type),
                ("teleport.scp", &mut files.teleporters),
            ] {
                self.read_file(js, name, folder, report)?;
            }
        } else if self.is_whole {
            report.note("No `js` folder lies beside `dfndata`: teleporters and lights need it.");
        }
        Ok(files)
    }

    pub(super) fn read_spells(
        path: &Path,
        encoding: &'static Encoding,
        report: &mut Report,
    ) -> Result<Files, Error> {
        path.metadata().map_err(|why| Error::read(path, why))?;
        let inner = find_dfndata(path, encoding).and_then(|all| find(&all, "spells", encoding));
        let (sources, names) = Self::list(inner.as_deref().unwrap_or(path), encoding)?;
        let mut files = Files::default();
        for name in names {
            let text = sources.text(&name, report)?;
            files.spells.add_file(&name, &text, report);
        }
        Ok(files)
    }

    /// The `.dfn` files at `path` in UOX3's order: a folder's own before those of its folders.
    fn list(path: &Path, encoding: &'static Encoding) -> Result<(Sources, Vec<String>), Error> {
        if let (true, Some(folder), Some(name)) = (path.is_file(), path.parent(), path.file_name())
        {
            let name = name.to_string_lossy().into_owned();
            return Ok((Sources::new(folder, encoding), vec![name]));
        }
        let sources = Sources::new(path, encoding);
        let mut names = sources.list("", "dfn")?;
        names.sort_by_cached_key(|name| {
            let mut parts: Vec<_> = name.split('/').map(str::to_lowercase).collect();
            let file = parts.pop();
            (parts, file)
        });
        Ok((sources, names))
    }

    fn read_file(
        &self,
        from: &Path,
        name: &str,
        folder: &mut Folder,
        report: &mut Report,
    ) -> Result<(), Error> {
        let sources = Sources::new(from, self.encoding);
        if let Some(name) = sources.find(name) {
            let text = sources.text(&name, report)?;
            folder.add_file(&name, &text, report);
        }
        Ok(())
    }
}

impl Files {
    fn folder(&mut self, name: String) -> &mut Folder {
        match name.as_str() {
            "items" => &mut self.items,
            "npc" => &mut self.npcs,
            "carve" => &mut self.carves,
            "colors" => &mut self.colours,
            "creatures" => &mut self.creatures,
            "race" => &mut self.races,
            "newbie" => &mut self.newbie,
            "spawn" => &mut self.spawns,
            "regions" => &mut self.regions,
            "location" => &mut self.locations,
            "spells" => &mut self.spells,
            _ => self.others.entry(name).or_default(),
        }
    }

    /// Reports the blocks that nothing has taken, and the lines left over in those that were.
    pub(super) fn account_for_the_rest(&self, job: &Job<'_>) {
        let read = [
            ("items", &self.items),
            ("npc", &self.npcs),
            ("carve", &self.carves),
            ("colors", &self.colours),
            ("creatures", &self.creatures),
            ("race", &self.races),
            ("newbie", &self.newbie),
            ("spawn", &self.spawns),
            ("regions", &self.regions),
            ("location", &self.locations),
            ("spells", &self.spells),
        ];
        let others = self.others.iter().map(|(name, all)| (name.as_str(), all));
        for (name, folder) in read.into_iter().chain(others) {
            for block in &folder.blocks {
                match (block.row.get(), folder.rival(block)) {
                    (Some(row), _) => tags::report_unused(job, row, block),
                    (None, Some(rival)) => job.repeated(block, rival),
                    (None, None) => {
                        let why = match block.kind() {
                            _ if self.others.contains_key(name) => {
                                format!("`{name}` is not converted")
                            }
                            "" => "blocks like this are not converted".to_owned(),
                            kind => format!("[{}] is not converted", kind.to_uppercase()),
                        };
                        job.skipped("other blocks", block, why);
                    }
                }
            }
        }
    }
}

fn find(folder: &Path, name: &str, encoding: &'static Encoding) -> Option<PathBuf> {
    Some(folder.join(Sources::new(folder, encoding).find(name)?))
}

fn find_dfndata(path: &Path, encoding: &'static Encoding) -> Option<PathBuf> {
    let has = |name| find(path, name, encoding);
    let itself = || has("items").or_else(|| has("npc")).map(|_| path.to_owned());
    has("data/dfndata")
        .or_else(|| has("dfndata"))
        .or_else(itself)
}

fn require_dfndata(path: &Path, encoding: &'static Encoding) -> Result<PathBuf, Error> {
    path.metadata().map_err(|why| Error::read(path, why))?;
    find_dfndata(path, encoding).ok_or_else(|| {
        Error::Unusable(format!(
            "{} is not a UOX3 folder, its `data` or its `dfndata`; to convert loose item files, \
             give --destination",
            path.display()
        ))
    })
}
