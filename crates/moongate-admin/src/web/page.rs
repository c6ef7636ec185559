//! What the pages have in common.

use std::time::{Duration, SystemTime};

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use moongate_shard::Actor;
use moongate_values::AccessLevel;

use crate::secret::Secret;

const ROWS: usize = 100;
const MENU: [(&str, &str, AccessLevel); 8] = [
    ("/", "Health", AccessLevel::GameMaster),
    ("/players", "Players", AccessLevel::GameMaster),
    ("/map", "Map", AccessLevel::GameMaster),
    ("/catalog", "Catalog", AccessLevel::GameMaster),
    ("/reload", "Reload", AccessLevel::Administrator),
    ("/scripts", "Scripts", AccessLevel::Administrator),
    ("/accounts", "Accounts", AccessLevel::Administrator),
    ("/commands", "Commands", AccessLevel::GameMaster),
];

/// Who is looking, and what surrounds each of their pages.
#[derive(Clone)]
pub(super) struct Frame {
    pub shard: String,
    pub actor: Actor,
    pub csrf: Secret,
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage<'a> {
    frame: &'a Frame,
    text: &'a str,
}

impl Frame {
    pub(super) fn menu(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let open = MENU.iter().filter(|entry| entry.2 <= self.actor.level);
        open.map(|entry| (entry.0, entry.1))
    }

    pub(super) fn account(&self) -> &str {
        self.actor.account.as_deref().unwrap_or_default()
    }

    pub(super) fn refuse(&self, status: StatusCode, text: &str) -> Response {
        (status, show(&RefusalPage { frame: self, text })).into_response()
    }
}

pub(super) fn show(page: &impl Template) -> Response {
    Html(page.render().expect("pages only format their values")).into_response()
}

/// One page of a long list.
pub(super) struct Rows<T> {
    pub shown: Vec<T>,
    pub total: usize,
    /// From 1.
    pub page: usize,
    pub pages: usize,
}

impl<T> Rows<T> {
    pub(super) fn new(all: Vec<T>, wanted: usize) -> Self {
        let (total, pages) = (all.len(), all.len().div_ceil(ROWS).max(1));
        let page = wanted.clamp(1, pages);
        Self {
            shown: all.into_iter().skip((page - 1) * ROWS).take(ROWS).collect(),
            total,
            page,
            pages,
        }
    }
}

/// The query of a list.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(super) struct Search {
    pub q: String,
    pub page: usize,
}

impl Search {
    /// Whether each of its words is in one of the texts, in any letter case.
    pub(super) fn matcher(&self) -> impl Fn(&[&str]) -> bool + use<> {
        const MAX_WORDS: usize = 8;
        let words = self.q.split_whitespace().take(MAX_WORDS);
        let words: Vec<_> = words.map(str::to_lowercase).collect();
        move |texts| {
            let text = texts.join(" ").to_lowercase();
            words.iter().all(|word| text.contains(word))
        }
    }
}

/// As `2026-05-01 12:00:00 UTC`.
pub(super) fn moment(time: SystemTime) -> String {
    let stamp = humantime::format_rfc3339_seconds(time.max(SystemTime::UNIX_EPOCH)).to_string();
    stamp.replace('T', " ").replace('Z', " UTC")
}

/// In its two largest units.
pub(super) fn span(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min", seconds / 60),
        seconds @ ..86_400 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{} d {} h", seconds / 86_400, seconds / 3600 % 24),
    }
}
