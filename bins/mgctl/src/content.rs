//! Loading a root as the server does: with the environment's overrides and the client's files.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use moongate_maps::ClientFiles;
use moongate_templates::{Options, Source, load_settings};
use moongate_values::TileTable;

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
