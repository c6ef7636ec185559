//! Gives each id one template: the owner's before a converted one, a converted one before the starter's.

use std::collections::{BTreeMap, BTreeSet};

use moongate_starter::Remainder;

use super::{Fitting, KEPT_ENTRIES, stand_ins};
use crate::conversion::Output;
use crate::root::Extent;
use crate::{Content, Kind, Origin};

const REPLACED: &str = "Starter templates replaced";
const KINDS: [Kind; 8] = [
    Kind::Items,
    Kind::Mobiles,
    Kind::Loots,
    Kind::Carves,
    Kind::NpcLists,
    Kind::Spawns,
    Kind::Shops,
    Kind::Books,
];

/// The template of the root that an id or alias names.
struct Holder<'a> {
    path: &'a str,
    origin: &'a Origin,
    id: &'a str,
}

pub(super) fn settle_ids(fitting: &mut Fitting<'_>) {
    for kind in KINDS {
        let mut holders = holders(fitting, kind);
        let starter = match fitting.root.extent {
            Extent::Loose => Vec::new(),
            _ => starter_files(kind),
        };
        let irreplaceable = stand_ins::prepare(fitting, kind, &starter);
        let shipped: BTreeSet<_> = starter
            .iter()
            .flat_map(|file| names("", file))
            .map(|(id, _)| id)
            .collect();
        let mut refused = BTreeSet::new();
        for id in converted_ids(fitting, kind) {
            if let Some(holder) = holders.get(id.as_str()) {
                let held = holder.id;
                if held != id || irreplaceable.contains(&id) || !evict(fitting, holder) {
                    let message = format!("{}: `{id}` is in {}", kind.label(), holder.path);
                    fitting.report.fitted(KEPT_ENTRIES, message);
                    refused.insert(id);
                    continue;
                }
                holders.retain(|_, holder| holder.id != held);
            }
            if shipped.contains(id.as_str()) {
                fitting
                    .report
                    .fitted(REPLACED, format_args!("{}: {id}", kind.label()));
            }
        }
        fitting.outputs.retain(|path, output| {
            output.content.kind() != kind
                || retain(path, &mut output.content, |id| !refused.contains(id))
        });
        restore_starter(fitting, kind, starter, &holders);
        free_aliases(fitting, kind, &holders);
    }
}

fn holders<'a>(fitting: &Fitting<'a>, kind: Kind) -> BTreeMap<&'a str, Holder<'a>> {
    let mut holders = BTreeMap::new();
    for file in fitting.staying(kind) {
        let (path, origin) = (file.path, file.origin);
        for (id, aliases) in names(path, file.value) {
            for name in aliases.iter().map(String::as_str).chain([id]) {
                holders.insert(name, Holder { path, origin, id });
            }
        }
    }
    holders
}

fn converted_ids(fitting: &Fitting<'_>, kind: Kind) -> Vec<String> {
    let outputs = fitting
        .outputs
        .iter()
        .filter(|(_, output)| output.content.kind() == kind);
    let names = outputs.flat_map(|(path, output)| names(path, &output.content));
    names.map(|(id, _)| id.to_owned()).collect()
}

/// This release's starter files, which stay the same whatever earlier runs took out of the root.
fn starter_files(kind: Kind) -> Vec<Content> {
    let files = moongate_starter::files().filter(|(path, _)| Kind::of(path) == Some(kind));
    files
        .filter(|_| kind != Kind::Books)
        .map(|(_, text)| kind.parse(text))
        .collect()
}

/// Takes an unedited starter template out of its file, in the way that `mgctl init` respects.
fn evict(fitting: &mut Fitting<'_>, holder: &Holder<'_>) -> bool {
    let file = &fitting.root.files[holder.path];
    if *holder.origin != Origin::Starter || !file.is_utf8 {
        return false;
    }
    let changed = fitting.texts.get(holder.path).and_then(Option::as_ref);
    let text = changed.unwrap_or(&file.text);
    let text = match fitting
        .manifest
        .remove_template(holder.path, text, holder.id)
    {
        Some(Remainder::Text(text)) => Some(text),
        Some(Remainder::Nothing) => None,
        None => return false,
    };
    fitting.texts.insert(holder.path.to_owned(), text);
    true
}

/// Brings back the starter templates whose stand-ins the source no longer has.
fn restore_starter(
    fitting: &mut Fitting<'_>,
    kind: Kind,
    starter: Vec<Content>,
    holders: &BTreeMap<&str, Holder<'_>>,
) {
    let converted = BTreeSet::from_iter(converted_ids(fitting, kind));
    let mut lost = BTreeMap::<&str, BTreeSet<&str>>::new();
    for file in fitting
        .root
        .contents(kind)
        .filter(|file| fitting.leaving.contains(file.path))
    {
        if let Origin::Converted { part, .. } = file.origin {
            let ids = names(file.path, file.value).into_iter().map(|(id, _)| id);
            let ids = ids.filter(|id| !converted.contains(*id) && !holders.contains_key(id));
            lost.entry(part).or_default().extend(ids);
        }
    }
    let Some(all) = starter.into_iter().reduce(|mut all, file| {
        all.append(file);
        all
    }) else {
        return;
    };
    for (part, ids) in lost {
        let path = format!("{}{}_starter.toml", kind.place(), crate::file_name(part));
        let mut content = all.clone();
        let is_free =
            fitting.leaving.contains(path.as_str()) || !fitting.root.files.contains_key(&path);
        if is_free && retain(&path, &mut content, |id| ids.contains(id)) {
            let (part, source) = (part.to_owned(), "the starter root".to_owned());
            fitting.outputs.insert(
                path,
                Output {
                    part,
                    source,
                    content,
                },
            );
        }
    }
}

/// Drops the converted aliases that something else answers to.
fn free_aliases(fitting: &mut Fitting<'_>, kind: Kind, holders: &BTreeMap<&str, Holder<'_>>) {
    let mut taken = BTreeSet::from_iter(converted_ids(fitting, kind));
    let mut free = |aliases: &mut Vec<String>| {
        aliases
            .retain(|alias| !holders.contains_key(alias.as_str()) && taken.insert(alias.clone()));
    };
    for output in fitting.outputs.values_mut() {
        match (kind, &mut output.content) {
            (Kind::Items, Content::Items(file)) => file
                .item
                .iter_mut()
                .for_each(|item| free(&mut item.aliases)),
            (Kind::Mobiles, Content::Mobiles(file)) => file
                .mobile
                .iter_mut()
                .for_each(|mobile| free(&mut mobile.aliases)),
            _ => {}
        }
    }
}

/// The id and the aliases of each template in a file.
fn names<'a>(path: &'a str, content: &'a Content) -> Vec<(&'a str, &'a [String])> {
    let plain = |id: &'a String| (id.as_str(), &[][..]);
    match content {
        Content::Items(file) => file.item.iter().map(|t| (&*t.id, &*t.aliases)).collect(),
        Content::Mobiles(file) => file.mobile.iter().map(|t| (&*t.id, &*t.aliases)).collect(),
        Content::Loots(file) => file.loot.iter().map(|t| plain(&t.id)).collect(),
        Content::Carves(file) => file.carve.iter().map(|t| plain(&t.id)).collect(),
        Content::NpcLists(file) => file.npc_list.iter().map(|t| plain(&t.id)).collect(),
        Content::Spawns(file) => file.spawn.iter().map(|t| plain(&t.id)).collect(),
        Content::Shops(file) => file.shop.iter().map(|t| plain(&t.id)).collect(),
        Content::Book(_) => vec![(book_id(path), &[])],
        _ => Vec::new(),
    }
}

/// Keeps the templates whose id is wanted, and says whether any is left.
fn retain(path: &str, content: &mut Content, is_wanted: impl Fn(&str) -> bool) -> bool {
    match content {
        Content::Items(file) => file.item.retain(|t| is_wanted(&t.id)),
        Content::Mobiles(file) => file.mobile.retain(|t| is_wanted(&t.id)),
        Content::Loots(file) => file.loot.retain(|t| is_wanted(&t.id)),
        Content::Carves(file) => file.carve.retain(|t| is_wanted(&t.id)),
        Content::NpcLists(file) => file.npc_list.retain(|t| is_wanted(&t.id)),
        Content::Spawns(file) => file.spawn.retain(|t| is_wanted(&t.id)),
        Content::Shops(file) => file.shop.retain(|t| is_wanted(&t.id)),
        Content::Book(_) => return is_wanted(book_id(path)),
        _ => {}
    }
    !content.is_empty()
}

fn book_id(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
