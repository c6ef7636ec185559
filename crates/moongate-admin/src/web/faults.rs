//! What is wrong with the content: the last reload's diagnostics, and the scripts' errors.

use std::cmp::Reverse;

use askama::Template;
use axum::Extension;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};
use moongate_shard::{ScriptLevel, ScriptMetrics};
use moongate_templates::Diagnostic;

use super::Shared;
use super::page::{Frame, Rows, Search, moment, show};

#[derive(Template)]
#[template(path = "reload.html")]
struct ReloadPage<'a> {
    frame: Frame,
    time: String,
    verdict: &'a str,
    has_failed: bool,
    search: Search,
    rows: Rows<&'a Diagnostic>,
}

#[derive(Template)]
#[template(path = "scripts.html")]
struct ScriptsPage<'a> {
    frame: Frame,
    /// When, whether it is only a warning, and the line. The newest first.
    errors: Vec<(String, bool, String)>,
    costs: Rows<&'a (String, ScriptMetrics)>,
}

pub(super) async fn last_load(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(search): Query<Search>,
) -> Response {
    let load = console.shard.last_load();
    let mut diagnostics: Vec<_> = load.diagnostics.iter().collect();
    diagnostics.sort_by_key(|it| !it.is_error());
    show(&ReloadPage {
        frame,
        time: moment(load.time),
        verdict: match &load.verdict {
            Some(Ok(text) | Err(text)) => text,
            None => "Loaded at the start.",
        },
        has_failed: matches!(load.verdict, Some(Err(_))),
        rows: Rows::new(diagnostics, search.page),
        search,
    })
}

pub(super) async fn reload(State(console): Shared, Extension(frame): Extension<Frame>) -> Redirect {
    // The page shows how it went.
    let _ = (console.shard.command_as(&frame.actor, "reload".into())).await;
    Redirect::to("/reload")
}

pub(super) async fn scripts(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
) -> Response {
    let pulse = console.shard.pulse();
    let errors = pulse.script_errors.iter().rev().map(|error| {
        let (time, line) = &**error;
        let is_warning = line.level == ScriptLevel::Warning;
        (moment(*time), is_warning, line.to_string())
    });
    let mut costs: Vec<_> = pulse.overview.scripts.iter().collect();
    costs.sort_by_key(|(_, it)| Reverse(it.time));
    show(&ScriptsPage {
        frame,
        errors: errors.collect(),
        costs: Rows::new(costs, 1),
    })
}
