//! Content that is loaded and checked, but that no system of the game acts on.

use moongate_templates::Catalog;

/// Where it lies. A new system takes its line out.
const UNPLAYED: &[&str] = &["data/spells.toml"];

/// Lists those that the root has, in one warning.
pub(crate) fn warn(catalog: &Catalog) {
    let files: Vec<_> = catalog.files().map(str::to_ascii_lowercase).collect();
    let mut found = UNPLAYED.to_vec();
    found.retain(|place| files.iter().any(|file| file.starts_with(place)));
    if !found.is_empty() {
        tracing::warn!(
            "checked, but without effect in play in this release: {}",
            found.join(", ")
        );
    }
}
