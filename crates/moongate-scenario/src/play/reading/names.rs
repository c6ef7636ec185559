//! What the names of things and places mean.

use moongate_templates::Kind;
use moongate_world::Spot;

use super::{At, MAX_MISTAKES, Reader, did_you_mean};
use crate::play::plan::{Meaning, Place, Span, Thing};
use crate::play::words::{MAX_WALK, coordinates};

const OWN_WORDS: [(&str, Meaning); 3] = [
    ("me", Meaning::Me),
    ("backpack", Meaning::Backpack),
    ("bank", Meaning::Bank),
];

/// What a key can make use of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Item,
    Mobile,
    Either,
}

impl Reader<'_> {
    pub(super) fn thing(&mut self, name: &str, sort: Sort, span: Span) -> Option<Thing> {
        let name = name.trim();
        self.known_thing(name, sort).or_else(|| {
            let noun = match sort {
                Sort::Item => "item",
                Sort::Mobile => "mobile",
                Sort::Either => "item or mobile",
            };
            let help = self.suggest(name, sort, []).unwrap_or_else(|| {
                "give the id of a template or a document, a player, or the `name` from an earlier step".to_owned()
            });
            self.refuse(span, "unknown-id", format!("unknown {noun} `{name}`"), help)
        })
    }

    pub(super) fn place(&mut self, text: &str, at: At<'_>) -> Option<Place> {
        let (text, catalog) = (text.trim(), self.catalog);
        let thing = || self.known_thing(text, Sort::Either).map(Place::By);
        if let Some(place) = coordinates(text).or_else(thing) {
            return Some(place);
        }
        let cities = catalog.starting_cities().iter();
        let cities = cities.map(|it| (it.town.as_str(), Spot::new(it.map, it.location)));
        let others = catalog.locations().iter();
        let known =
            cities.chain(others.map(|it| (it.name.as_str(), Spot::new(it.map, it.location))));
        let named = known
            .clone()
            .filter(|(name, _)| name.eq_ignore_ascii_case(text));
        let spots: Vec<_> = named.map(|(_, spot)| spot).collect();
        if !spots.is_empty() {
            return Some(Place::Named(spots));
        }
        if let Some(room) = catalog.room(text)
            && let Some(point) = catalog.point_in(room)
        {
            return Some(Place::Named(vec![Spot::new(room.map(), point)]));
        }
        let rooms = catalog.ids(Kind::Room).iter().map(String::as_str);
        let help = self.suggest(text, Sort::Either, known.map(|(name, _)| name).chain(rooms));
        let help = help.unwrap_or_else(|| {
            format!("write `3 east` or `2 north 1 west` (up to {MAX_WALK}), `(x, y)`, `(x, y, z)`, a town or a thing")
        });
        self.refuse(
            at.span(),
            "unknown-id",
            format!("unknown place `{text}`"),
            help,
        )
    }

    /// The template's own id, which `name` may be an alias of.
    pub(super) fn template(
        &mut self,
        kinds: &[Kind],
        name: &str,
        at: At<'_>,
    ) -> Option<(Kind, String)> {
        let (name, catalog) = (name.trim(), self.catalog);
        let id = |kind: Kind| match kind {
            Kind::Item => catalog.item(name).map(|it| it.id.clone()),
            Kind::Mobile => catalog.mobile(name).map(|it| it.id.clone()),
            Kind::Room => catalog.room(name).map(|it| it.id.clone()),
            _ => catalog.book(name).map(|it| it.id().to_owned()),
        };
        let found = kinds.iter().find_map(|kind| Some((*kind, id(*kind)?)));
        found.or_else(|| {
            let known = kinds.iter().flat_map(|kind| catalog.ids(*kind));
            let help = did_you_mean(name, known.map(String::as_str));
            self.refuse(
                at.span(),
                "unknown-id",
                format!("unknown {} template `{name}`", kinds[0]),
                help,
            )
        })
    }

    pub(super) fn give_name(&mut self, name: &str, at: At<'_>) {
        if self.known_thing(name.trim(), Sort::Either).is_some() {
            let message = format!("`{name}` means something else already");
            self.report(
                at.span(),
                "duplicate",
                message,
                "choose another name".to_owned(),
            );
        }
        self.names.insert(name.trim().to_owned());
    }

    fn known_thing(&self, name: &str, sort: Sort) -> Option<Thing> {
        let thing = |meaning| {
            Some(Thing {
                name: name.to_owned(),
                meaning,
            })
        };
        if let Some((_, meaning)) = OWN_WORDS.into_iter().find(|(word, _)| *word == name) {
            return thing(meaning);
        }
        if self.names.contains(name) {
            return thing(Meaning::Named);
        }
        let item = self.catalog.item(name).filter(|_| sort != Sort::Mobile);
        let mobile = self.catalog.mobile(name).filter(|_| sort != Sort::Item);
        let document = self.catalog.book(name).filter(|_| sort != Sort::Mobile);
        if item.is_none() && mobile.is_none() && document.is_none() {
            return None;
        }
        let items = item.into_iter().flat_map(|it| it.candidates());
        let mobiles = mobile.into_iter().flat_map(|it| it.candidates());
        thing(Meaning::Any {
            items: items.map(|it| it.id.clone()).collect(),
            mobiles: mobiles.map(|it| it.id.clone()).collect(),
        })
    }

    fn suggest<'a>(
        &'a self,
        name: &str,
        sort: Sort,
        others: impl IntoIterator<Item = &'a str>,
    ) -> Option<String> {
        // The search is the dear part of a report, and no more will be shown.
        if self.mistakes.len() >= MAX_MISTAKES {
            return None;
        }
        let kinds: &[Kind] = match sort {
            Sort::Item => &[Kind::Item, Kind::Book],
            Sort::Mobile => &[Kind::Mobile],
            Sort::Either => &[Kind::Item, Kind::Book, Kind::Mobile],
        };
        let ids = kinds.iter().flat_map(|kind| self.catalog.ids(*kind));
        let known = ids.chain(&self.names).map(String::as_str);
        did_you_mean(
            name,
            known.chain(OWN_WORDS.map(|(word, _)| word)).chain(others),
        )
    }
}
