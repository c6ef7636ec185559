//! Loads the root and the client files at the start.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use moongate_game::{check_scripts, lua_definitions};
use moongate_maps::{ClientFiles, MapSpec, Maps};
use moongate_templates::{Catalog, Diagnostic, Source, load, load_settings};
use moongate_values::{ServerMode, TileTable};

use crate::StartError;
use crate::options::{Fixed, Options};

pub(crate) struct Content {
    pub catalog: Arc<Catalog>,
    pub fixed: Fixed,
    pub diagnostics: Vec<Diagnostic>,
    client_files: Option<ClientFiles>,
}

impl Content {
    pub(crate) fn load(options: &Options) -> Result<Self, StartError> {
        let source = Source::directory(&options.root);
        // Broken settings do not stop here, so that their errors are shown with all the others.
        let settings = load_settings(&source, &options.loading).settings;
        let fixed = Fixed::new(options, &settings.unwrap_or_default());
        let client_files = fixed.client_files.as_ref().map(ClientFiles::open);
        let client_files = client_files.transpose()?;
        let tiles = match &client_files {
            Some(files) => files.tile_table().clone(),
            None => TileTable::built_in(),
        };
        let loaded = load(&source, tiles, &options.loading);
        let Some(catalog) = loaded.catalog else {
            return Err(StartError::Content(loaded.diagnostics));
        };
        // A script that does not compile is skipped, and logged, when the game loads it.
        let findings = check_scripts(&source, Some(&catalog));
        let diagnostics = [loaded.diagnostics, findings].concat();
        for warning in diagnostics.iter().filter(|found| !found.is_error()) {
            tracing::warn!("{warning}");
        }
        if catalog.settings().scripting.write_definitions {
            write_definitions(&options.root);
        }
        Ok(Self {
            catalog: Arc::new(catalog),
            fixed,
            diagnostics,
            client_files,
        })
    }

    pub(crate) fn load_maps(&self) -> Result<Maps, StartError> {
        let specs = map_specs(&self.catalog);
        if self.fixed.mode == ServerMode::Login {
            return Ok(Maps::open_ground(self.catalog.tiles(), specs));
        }
        let Some(files) = &self.client_files else {
            tracing::info!(
                "no client files: the world is open, level ground, with built-in tile facts for \
                 the starter items. Give --client-files DIR for the real maps"
            );
            return Ok(Maps::open_ground(self.catalog.tiles(), specs));
        };
        Ok(files.load_maps(specs)?)
    }
}

/// Keeps the editors' picture of the Lua API in step with this server. The root may be read-only.
fn write_definitions(root: &Path) {
    let (name, text) = lua_definitions();
    let path = root.join(name);
    if path.parent().is_some_and(Path::is_dir)
        && !fs::read(&path).is_ok_and(|written| written == text.as_bytes())
        && let Err(error) = fs::write(&path, text)
    {
        tracing::warn!("cannot write {name}, which only editors read: {error}");
    }
}

/// In the order of their ids.
pub(crate) fn map_specs(catalog: &Catalog) -> Vec<MapSpec> {
    let side = |tiles| u16::try_from(tiles).expect("the loader checks the size of maps");
    let maps = catalog.maps().iter();
    let mut specs: Vec<_> = maps
        .map(|map| MapSpec::new(map.map, map.file_index, side(map.size.x), side(map.size.y)))
        .collect();
    specs.sort_by_key(|spec| spec.id);
    specs
}
