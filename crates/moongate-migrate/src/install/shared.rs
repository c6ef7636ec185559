//! The files under `data/`, in which each source has a section among the owner's own entries.

use std::collections::BTreeSet;

use moongate_content::{Model, NamedPlace, Region, Spell, StartingItemFile, StartingSet};
use toml_edit::{DocumentMut, Item, RawString};

use super::{Fitting, KEPT_ENTRIES};
use crate::{Content, Error, Kind, stamp};

/// A stretch of a shared file.
enum Piece {
    /// The owner's or the starter's.
    Plain(String),
    /// Another source's section.
    Section(String),
    /// Where this conversion's section goes.
    Ours,
}

pub(super) fn merge(fitting: &mut Fitting<'_>) -> Result<(), Error> {
    let paths = fitting.root.files.keys().chain(fitting.outputs.keys());
    let paths: BTreeSet<_> = paths
        .filter_map(|path| Some((path.clone(), Kind::of(path)?)))
        .collect();
    for (path, kind) in paths {
        if kind.is_shared() && fitting.root.destination(&path).is_some() {
            merge_file(fitting, &path, kind)?;
        }
    }
    Ok(())
}

fn merge_file(fitting: &mut Fitting<'_>, path: &str, kind: Kind) -> Result<(), Error> {
    let file = fitting.root.files.get(path);
    let before = file.map_or("", |file| &file.text);
    let Some(mut pieces) = split(fitting, path, before) else {
        fitting.keep(path, path);
        return Ok(());
    };
    let mut section = String::new();
    if let Some(output) = fitting.outputs.get_mut(path) {
        let starter = kind.parse(fitting.manifest.shipped(path).unwrap_or_default());
        make_way(&mut pieces, kind, &starter, &output.content);
        for name in leave_out(&mut output.content, &kind.parse(&join(&pieces, ""))) {
            let message = format!("{}: {name} is in {path}", kind.label());
            fitting.report.fitted(KEPT_ENTRIES, message);
        }
        if !output.content.is_empty() {
            section = stamp::section(
                path,
                &output.part,
                &output.source,
                &output.content.to_toml(),
            );
            place_ours(&mut pieces, kind);
        }
    }
    let after = join(&pieces, &section);
    if after != before && file.is_some_and(|file| !file.is_utf8) {
        return Err(Error::Unusable(format!(
            "{path} is not UTF-8; save it again in that encoding"
        )));
    }
    if after != before {
        let text = (!after.trim().is_empty()).then_some(after);
        fitting.texts.insert(path.to_owned(), text);
    }
    Ok(())
}

/// `text` without this conversion's earlier section; `None` if the owner's edits there are to stay.
fn split(fitting: &Fitting<'_>, path: &str, text: &str) -> Option<Vec<Piece>> {
    let part = fitting.outputs.get(path).map(|output| output.part.as_str());
    let (mut pieces, mut done) = (Vec::new(), 0);
    for section in stamp::find(text) {
        pieces.push(Piece::Plain(text[done..section.span.start].to_owned()));
        done = section.span.end;
        if part != Some(section.part) && !fitting.superseded.contains(section.part) {
            pieces.push(Piece::Section(text[section.span].to_owned()));
        } else if !fitting.force && !section.seals(path, section.body) {
            return None;
        } else if !has_ours(&pieces) {
            pieces.push(Piece::Ours);
        }
    }
    pieces.push(Piece::Plain(text[done..].to_owned()));
    Some(pieces)
}

fn has_ours(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Ours))
}

fn place_ours(pieces: &mut Vec<Piece>, kind: Kind) {
    if has_ours(pieces) {
        return;
    }
    match &mut pieces[0] {
        // The starter file tells owners that an entry added at its end joins the common set.
        Piece::Plain(text) if kind == Kind::StartingItems && !text.trim().is_empty() => {
            let heading = text
                .split_inclusive('\n')
                .take_while(|line| line.starts_with('#'));
            let rest = text.split_off(heading.map(str::len).sum());
            let gap = if text.is_empty() { "" } else { "\n" };
            text.push_str(gap);
            let rest = format!("\n{}", rest.trim_start());
            pieces.splice(1..1, [Piece::Ours, Piece::Plain(rest)]);
        }
        _ => {
            let text = join(pieces, "");
            let missing = 2 - text
                .chars()
                .rev()
                .take(2)
                .take_while(|c| *c == '\n')
                .count();
            let gap = "\n".repeat(if text.is_empty() { 0 } else { missing });
            pieces.extend([Piece::Plain(gap), Piece::Ours]);
        }
    }
}

fn join(pieces: &[Piece], ours: &str) -> String {
    let texts = pieces.iter().map(|piece| match piece {
        Piece::Plain(text) | Piece::Section(text) => text,
        Piece::Ours => ours,
    });
    texts.collect()
}

/// Takes out the unedited starter entries that `converted` has its own version of.
fn make_way(pieces: &mut [Piece], kind: Kind, starter: &Content, converted: &Content) {
    let replaced: BTreeSet<_> = entries(converted)
        .into_iter()
        .filter_map(|(name, _)| name)
        .collect();
    let mut starter = entries(starter);
    starter.retain(|(name, _)| name.as_ref().is_some_and(|name| replaced.contains(name)));
    for piece in pieces {
        let Piece::Plain(text) = piece else { continue };
        let present = entries(&kind.parse(text));
        let doomed: Vec<_> = present
            .iter()
            .map(|entry| starter.contains(entry))
            .collect();
        if let Some(rest) = without(text, kind.key(), &doomed) {
            *text = rest;
        }
    }
}

/// `text` with its array `key` as `[[key]]` tables, so that more can follow, less the `doomed`
/// ones. Comments stay.
fn without(text: &str, key: &str, doomed: &[bool]) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let array = document.get(key)?;
    if !array.is_array() && !doomed.contains(&true) {
        return None;
    }
    let comment = |prefix: Option<&RawString>| {
        prefix
            .and_then(RawString::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    let mut comments = comment(document.key(key)?.leaf_decor().prefix());
    let tables = document
        .remove(key)?
        .into_array_of_tables()
        .unwrap_or_default();
    let mut staying = toml_edit::ArrayOfTables::new();
    for (mut table, is_doomed) in tables.into_iter().zip(doomed) {
        let own = comment(table.decor().prefix());
        if !own.trim().is_empty() || (!is_doomed && comments.is_empty()) {
            comments += &own;
        }
        if !is_doomed {
            table.decor_mut().set_prefix(std::mem::take(&mut comments));
            staying.push(table);
        }
    }
    document.insert(key, Item::ArrayOfTables(staying));
    Some(format!("{document}{comments}"))
}

/// Each entry: the name under which it clashes with another, and its text.
fn entries(content: &Content) -> Vec<(Option<String>, String)> {
    fn each<T: Model>(
        all: &[T],
        name: impl Fn(&T) -> Option<String>,
    ) -> Vec<(Option<String>, String)> {
        all.iter()
            .map(|entry| (name(entry), entry.to_toml()))
            .collect()
    }
    match content {
        Content::Names(file) => each(&file.names, |list| Some(quoted(&list.id))),
        Content::Regions(file) => each(&file.region, |region| Some(region_name(region))),
        Content::Places(file) => each(&file.location, |place| Some(place_name(place))),
        Content::Taming(file) => each(&file.creature, |creature| Some(quoted(&creature.template))),
        Content::Spells(file) => each(&file.spell, |spell| Some(spell_name(spell))),
        Content::StartingItems(file) => each(&file.set, kit_name),
        _ => Vec::new(),
    }
}

/// Takes out of `converted` what `present` has, and names it.
fn leave_out(converted: &mut Content, present: &Content) -> Vec<String> {
    let taken: BTreeSet<_> = entries(present)
        .into_iter()
        .filter_map(|(name, _)| name)
        .collect();
    let mut left_out = Vec::new();
    let mut is_new = |name: String| {
        let is_taken = taken.contains(&name);
        left_out.extend(is_taken.then_some(name));
        !is_taken
    };
    match (converted, present) {
        (Content::Names(file), _) => file.names.retain(|list| is_new(quoted(&list.id))),
        (Content::Regions(file), _) => file.region.retain(|region| is_new(region_name(region))),
        (Content::Places(file), _) => file.location.retain(|place| is_new(place_name(place))),
        (Content::Taming(file), _) => file.creature.retain(|c| is_new(quoted(&c.template))),
        (Content::Spells(file), _) => file.spell.retain(|spell| is_new(spell_name(spell))),
        (Content::StartingItems(file), Content::StartingItems(present)) => {
            return leave_out_starting_items(file, present);
        }
        _ => {}
    }
    left_out
}

/// Sets add up, so only an item that the same characters already get is left out.
fn leave_out_starting_items(
    converted: &mut StartingItemFile,
    present: &StartingItemFile,
) -> Vec<String> {
    let filter = |set: &StartingSet| (set.common, set.skill, set.race, set.gender);
    let mut left_out = Vec::new();
    for set in &mut converted.set {
        let alike = present
            .set
            .iter()
            .filter(|other| filter(other) == filter(set));
        let given: BTreeSet<_> = alike
            .flat_map(|other| &other.items)
            .flat_map(|entry| &entry.items)
            .collect();
        let doubled = set
            .items
            .extract_if(.., |entry| entry.items.iter().any(|id| given.contains(id)));
        left_out.extend(doubled.map(|entry| quoted(&entry.items.join(" or "))));
    }
    converted.set.retain(|set| !set.items.is_empty());
    left_out
}

/// The common set and the sets that give documents are never replaced.
fn kit_name(set: &StartingSet) -> Option<String> {
    let gives_document = set.items.iter().any(|entry| entry.book_template.is_some());
    (!set.common && !gives_document).then(|| match set.skill {
        Some(skill) => format!("{skill:?}"),
        None => format!("{:?} {:?}", set.race, set.gender),
    })
}

fn region_name(region: &Region) -> String {
    match (&region.name, region.areas.first()) {
        (None, Some(area)) => format!("the one of priority {} at {}", region.priority, area.bounds),
        (name, _) => format!("`{}`", name.as_deref().unwrap_or_default()),
    }
}

fn place_name(place: &NamedPlace) -> String {
    let (map, spot) = (crate::map_folder(place.map), place.location);
    format!("{} at {map} ({}, {})", quoted(&place.name), spot.x, spot.y)
}

fn spell_name(spell: &Spell) -> String {
    format!("number {}", spell.id)
}

fn quoted(name: &str) -> String {
    format!("`{}`", name.to_lowercase())
}
