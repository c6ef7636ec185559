//! Things without a shared id that two sources both bring: a vendor's shop, a tile's teleporter.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use moongate_content::DecorationFile;
use moongate_values::{MapId, Named};

use super::{Fitting, KEPT_ENTRIES};
use crate::conversion::Output;
use crate::teleporters::{Pad, Teleporters, is_teleporter, maps_of};
use crate::{Content, Kind};

const DOUBLED_TELEPORTERS: &str = "Teleporters left out because the root has one there";

/// A vendor keeps the shop that it has.
pub(super) fn leave_out_shops(fitting: &mut Fitting<'_>) {
    let mut keepers = BTreeMap::new();
    for file in fitting.staying(Kind::Shops) {
        // A starter file may just have lost shops to converted ones.
        let rewritten = fitting.texts.get(file.path);
        let rewritten =
            rewritten.map(|text| Kind::Shops.parse(text.as_deref().unwrap_or_default()));
        if let Content::Shops(shops) = rewritten.as_ref().unwrap_or(file.value) {
            let vendors = shops.shop.iter().flat_map(|shop| &shop.vendors);
            keepers.extend(vendors.map(|vendor| (vendor.clone(), file.path)));
        }
    }
    for output in fitting.outputs.values_mut() {
        let Content::Shops(file) = &mut output.content else {
            continue;
        };
        file.shop.retain_mut(|shop| {
            let had_vendors = !shop.vendors.is_empty();
            for vendor in shop
                .vendors
                .extract_if(.., |vendor| keepers.contains_key(vendor))
            {
                let message = format!(
                    "shops: `{}` for `{vendor}`, whose shop is in {}",
                    shop.id, keepers[&vendor]
                );
                fitting.report.fitted(KEPT_ENTRIES, message);
            }
            !had_vendors || !shop.vendors.is_empty()
        });
    }
}

/// A tile keeps the teleporter that it has.
pub(super) fn leave_out_teleporters(fitting: &mut Fitting<'_>) {
    let mut placed = Teleporters::default();
    // A source's parts give the same files whether they are converted together or one by one.
    let source = fitting.report.command.split('-').next().unwrap_or_default();
    for file in fitting.staying(Kind::Decorations) {
        if !file.origin.is_from(source) {
            placed.add_file(file.path, file.value);
        }
    }
    let mut moved = Vec::new();
    for (path, output) in &mut fitting.outputs {
        let Content::Decorations(file) = &mut output.content else {
            continue;
        };
        let maps = maps_of(path);
        let mut by_map = BTreeMap::<MapId, DecorationFile>::new();
        for block in file
            .decoration
            .iter_mut()
            .filter(|block| is_teleporter(block))
        {
            for spot in std::mem::take(&mut block.locations) {
                let (taken, free): (Vec<MapId>, _) = maps
                    .iter()
                    .partition(|map| placed.has(**map, Pad::of(block, spot)));
                if taken.is_empty() {
                    block.locations.push(spot);
                    continue;
                }
                for map in taken {
                    let message = format!("{} {spot}, from {}", map.name(), output.source);
                    fitting.report.fitted(DOUBLED_TELEPORTERS, message);
                }
                // A file for two maps cannot say "only on this one".
                for map in free {
                    let mut alone = block.clone();
                    alone.locations = vec![spot];
                    by_map.entry(map).or_default().decoration.push(alone);
                }
            }
        }
        file.decoration.retain(|block| !block.locations.is_empty());
        for (map, file) in by_map {
            let name = path[Kind::Decorations.place().len()..].replace('/', "_");
            let path = format!(
                "{}{}/{name}",
                Kind::Decorations.place(),
                crate::map_folder(map)
            );
            let (part, source, content) = (output.part.clone(), output.source.clone(), file.into());
            moved.push((
                path,
                Output {
                    part,
                    source,
                    content,
                },
            ));
        }
    }
    for (path, output) in moved {
        let is_free =
            fitting.leaving.contains(path.as_str()) || !fitting.root.files.contains_key(&path);
        match fitting.outputs.entry(path) {
            Entry::Occupied(mut known) => known.get_mut().content.append(output.content),
            Entry::Vacant(vacant) if is_free => drop(vacant.insert(output)),
            Entry::Vacant(_) => {}
        }
    }
}
