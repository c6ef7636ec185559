//! Loading a root as the server does: with the environment's overrides and the client's files.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use moongate_maps::ClientFiles;
use moongate_templates::{Catalog, Kind, Options, Source, load, load_settings};
use moongate_values::TileTable;

use crate::output::{note, note_errors};

#[derive(clap::Args, Default)]
pub(crate) struct ClientArgs {
    /// The Ultima Online client's folder [default: the setting ultima.ultima_path]
    #[arg(long, value_name = "DIR")]
    client_files: Option<PathBuf>,
}

impl ClientArgs {
    /// The files that the flag or the root's settings name, if either does.
    pub(crate) fn open(&self, root: &Path) -> anyhow::Result<Option<ClientFiles>> {
        let configured = || {
            let settings = load_settings(&Source::directory(root), &options()).settings?;
            Some(root.join(settings.client_files()?))
        };
        let folder = self.client_files.clone().or_else(configured);
        Ok(folder.map(ClientFiles::open).transpose()?)
    }
}

/// The root's catalog, for a command that looks into it; `None` once its errors are printed.
/// The root need not be complete enough to run a shard.
pub(crate) fn catalog(root: &Path, client: &ClientArgs) -> anyhow::Result<Option<Catalog>> {
    let source = source(root)?;
    let loaded = load(
        &source,
        tiles(client.open(root)?.as_ref()),
        &options().partial(),
    );
    if loaded.catalog.is_none() {
        note_errors(&loaded.diagnostics);
        note("error: the root does not load");
    }
    Ok(loaded.catalog)
}

pub(crate) fn unknown(catalog: &Catalog, kind: Kind, id: &str) -> anyhow::Error {
    let suggestion = catalog
        .closest(kind, id)
        .map(|id| format!("; did you mean `{id}`?"));
    anyhow!(
        "there is no {kind} `{}`{}",
        id.escape_debug(),
        suggestion.unwrap_or_default()
    )
}

pub(crate) fn source(root: &Path) -> anyhow::Result<Source> {
    ensure!(
        root.is_dir(),
        "there is no root at {}; name one with --root, or create it with `mgctl init`",
        root.display()
    );
    Ok(Source::directory(root))
}

pub(crate) fn options() -> Options {
    let unicode = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    Options::default().with_overrides(unicode)
}

pub(crate) fn tiles(client: Option<&ClientFiles>) -> TileTable {
    client.map_or_else(TileTable::built_in, |client| client.tile_table().clone())
}
