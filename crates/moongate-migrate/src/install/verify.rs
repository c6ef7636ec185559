//! Loads the root as it would be, with the server's own loader.

use std::collections::BTreeMap;

use moongate_templates::{Diagnostic, Options, Source};
use moongate_values::TileTable;

use crate::root::Extent;
use crate::{Error, Root};

/// The warnings about the files that `texts` writes, or else the errors.
pub(super) fn read_back(
    root: &Root,
    texts: &BTreeMap<String, Option<String>>,
) -> Result<Vec<Diagnostic>, Error> {
    let (before, options) = match &root.extent {
        Extent::Whole(folder) => (Source::directory(folder), Options::default()),
        Extent::New => (moongate_starter::source(), Options::default()),
        Extent::Loose => (loose_source(root), Options::default().partial()),
    };
    let after = texts
        .iter()
        .fold(before, |source, (path, text)| match text {
            Some(text) => source.with_file(path, text.as_str()),
            None => source.without_file(path),
        });
    let is_ours = |found: &Diagnostic| {
        let mut places = found
            .location
            .iter()
            .chain(found.related.iter().map(|(at, _)| at));
        places.any(|at| texts.contains_key(at.file()))
    };
    let loaded = moongate_templates::load(&after, TileTable::built_in(), &options);
    let (mut errors, mut warnings): (Vec<_>, Vec<_>) = loaded
        .diagnostics
        .into_iter()
        .partition(Diagnostic::is_error);
    if root.extent == Extent::Loose {
        // The other files may well refer to folders that the command was not shown.
        errors.retain(|error| {
            error
                .location
                .as_ref()
                .is_some_and(|at| texts.contains_key(at.file()))
        });
    }
    warnings.retain(is_ours);
    if errors.is_empty() {
        Ok(warnings)
    } else {
        Err(Error::WouldNotLoad(errors))
    }
}

/// What is mounted, with the starter's files for the kinds that are not.
fn loose_source(root: &Root) -> Source {
    let is_mounted = |path: &str| {
        let kind: String = path.split_inclusive('/').take(2).collect();
        let mut places = root.mounts.iter().map(|mount| &mount.place);
        places.any(|place| place.starts_with(&kind) || path.starts_with(place))
    };
    let starter = moongate_starter::files().filter(|(path, _)| !is_mounted(path));
    let mounted = root
        .files
        .iter()
        .map(|(path, file)| (path.as_str(), file.text.as_str()));
    mounted.fold(Source::memory(starter), |source, (path, text)| {
        source.with_file(path, text)
    })
}
