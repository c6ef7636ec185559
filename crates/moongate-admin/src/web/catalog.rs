//! The templates that the shard runs on.

use std::collections::BTreeMap;

use askama::Template;
use axum::Extension;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use moongate_templates::{Catalog, Explained, Kind};
use moongate_values::Named;
use serde::Deserialize;

use super::Shared;
use super::book::Preview;
use super::page::{Frame, Rows, Search, show};

#[derive(Template)]
#[template(path = "catalog.html")]
struct CatalogPage<'a> {
    frame: Frame,
    search: Search,
    kind: Option<Kind>,
    /// How many of each kind match.
    counts: Vec<(Kind, usize)>,
    rows: Rows<(Kind, &'a str, &'a str)>,
}

#[derive(Template)]
#[template(path = "entry.html")]
struct EntryPage<'a> {
    frame: Frame,
    kind: Kind,
    name: &'a str,
    template: Explained,
    /// The query that shows it on the map.
    place: Option<String>,
    preview: Option<Preview>,
}

#[derive(Deserialize)]
pub(super) struct Filter {
    kind: Option<String>,
}

pub(super) async fn search(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(search): Query<Search>,
    Query(filter): Query<Filter>,
) -> Response {
    let catalog = console.catalog();
    let kind = filter.kind.and_then(|name| name.parse::<Kind>().ok());
    let page = console.work(move || {
        let (matches, mut counts, mut rows) = (search.matcher(), Vec::new(), Vec::new());
        for &each in Kind::ALL {
            let ids = catalog.ids(each).iter();
            let mut found: Vec<_> = ids
                .map(|id| (each, id.as_str(), name_of(&catalog, each, id)))
                .filter(|(_, id, name)| matches(&[id, name]))
                .collect();
            counts.push((each, found.len()));
            if kind.is_none_or(|wanted| wanted == each) {
                found.sort_unstable_by_key(|row| row.1);
                rows.append(&mut found);
            }
        }
        show(&CatalogPage {
            frame,
            rows: Rows::new(rows, search.page),
            search,
            kind,
            counts,
        })
    });
    page.await
}

pub(super) async fn entry(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(query): Query<BTreeMap<String, String>>,
) -> Response {
    let catalog = console.catalog();
    let page = console.work(move || {
        let kind = query.get("kind").and_then(|name| name.parse().ok());
        let id = query.get("id").map_or("", String::as_str);
        let Some((kind, template)) = kind.and_then(|it| Some((it, catalog.explain(it, id)?)))
        else {
            return frame.refuse(StatusCode::NOT_FOUND, "The catalog has no such template.");
        };
        let book = catalog.book(id).filter(|_| kind == Kind::Book);
        show(&EntryPage {
            frame,
            kind,
            name: name_of(&catalog, kind, id),
            template,
            place: place_of(&catalog, kind, id),
            preview: book.map(|book| Preview::new(&catalog, book, &query)),
        })
    });
    page.await
}

fn name_of<'a>(catalog: &'a Catalog, kind: Kind, id: &str) -> &'a str {
    let name = match kind {
        Kind::Item => catalog.item(id).and_then(|it| it.name.as_deref()),
        Kind::Mobile => catalog.mobile(id).and_then(|it| it.name.as_deref()),
        Kind::Spawn => catalog.spawn(id).map(|it| it.name.as_str()),
        Kind::Book => catalog.book(id).map(|it| it.title.as_str()),
        Kind::Area => catalog.area(id).map(|it| it.name.as_str()),
        Kind::Room => catalog.room(id).map(|it| it.name.as_str()),
        _ => None,
    };
    name.unwrap_or_default()
}

fn place_of(catalog: &Catalog, kind: Kind, id: &str) -> Option<String> {
    let (map, x, y) = match kind {
        Kind::Spawn => {
            let region = catalog.spawn(id)?;
            let area = region.areas.first()?;
            let (x, y) = (area.x1.midpoint(area.x2), area.y1.midpoint(area.y2));
            (region.map_id(), x, y)
        }
        Kind::Room => {
            let room = catalog.room(id)?;
            let point = catalog.point_in(room)?;
            (room.map(), point.x, point.y)
        }
        _ => return None,
    };
    Some(format!("map={map}&x={x}&y={y}"))
}

impl CatalogPage<'_> {
    fn chosen(&self) -> &'static str {
        self.kind.map_or("", Kind::name)
    }
}
