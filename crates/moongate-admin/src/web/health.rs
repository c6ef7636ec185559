use askama::Template;
use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use moongate_shard::Pulse;

use super::Shared;
use super::graph::Graph;
use super::page::{Frame, show, span};

#[derive(Template)]
#[template(path = "health.html")]
struct HealthPage {
    frame: Frame,
    trouble: Option<String>,
    has_failed_backup: bool,
    figures: Vec<(&'static str, String)>,
    graphs: [Graph; 4],
}

pub(super) async fn page(State(console): Shared, Extension(frame): Extension<Frame>) -> Response {
    let (pulse, backups) = (console.shard.pulse(), console.shard.backups());
    let overview = &pulse.overview;
    let since = |time: std::time::SystemTime| span(time.elapsed().unwrap_or_default());
    let backup = match backups.newest {
        _ if overview.catalog.settings().backup.interval_hours == 0 => "off".to_owned(),
        Some(time) => format!("{} ago", since(time)),
        None => "none yet".to_owned(),
    };
    let lua_mib = overview.lua_bytes as f64 / f64::from(1 << 20);
    show(&HealthPage {
        frame,
        trouble: console.shard.trouble(),
        has_failed_backup: backups.failure.is_some(),
        figures: vec![
            ("Players", overview.players.to_string()),
            ("Connections", overview.connections.to_string()),
            ("Mobiles", overview.mobiles.to_string()),
            ("Items", overview.items.to_string()),
            ("Lua memory", format!("{lua_mib:.1} MiB")),
            ("Running for", since(pulse.started)),
            ("Last backup", backup),
        ],
        graphs: graphs(&pulse),
    })
}

fn graphs(pulse: &Pulse) -> [Graph; 4] {
    [
        Graph::new("Players", "", pulse, |it| it.players as f64),
        Graph::new("Load of the game thread", "%", pulse, |it| it.load * 100.0),
        Graph::new("Longest turn", " ms", pulse, |it| {
            it.longest_turn.as_secs_f64() * 1000.0
        }),
        Graph::new("Commit lag", " ms", pulse, |it| {
            it.longest_commit.as_secs_f64() * 1000.0
        }),
    ]
}
