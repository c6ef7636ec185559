use askama::Template;
use axum::Extension;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use moongate_shard::OnlinePlayer;

use super::page::{Frame, Rows, Search, show};
use super::{Console, Shared};

pub(super) const NO_ANSWER: &str = "The game does not answer. The health page may say why.";

#[derive(Template)]
#[template(path = "players.html")]
struct PlayersPage {
    frame: Frame,
    search: Search,
    rows: Rows<OnlinePlayer>,
}

pub(super) async fn page(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(search): Query<Search>,
) -> Response {
    let Some(mut players) = visible_to(&console, &frame).await else {
        return frame.refuse(StatusCode::SERVICE_UNAVAILABLE, NO_ANSWER);
    };
    let matches = search.matcher();
    players.retain(|it| matches(&[&it.name, &it.account, &it.address.to_string()]));
    players.sort_by_cached_key(|it| it.name.to_lowercase());
    show(&PlayersPage {
        frame,
        rows: Rows::new(players, search.page),
        search,
    })
}

/// As in the game, staff who hide are not seen from below their level.
pub(super) async fn visible_to(console: &Console, frame: &Frame) -> Option<Vec<OnlinePlayer>> {
    let players = console.shard.online_players().await?;
    let seen = (players.iter()).filter(|it| !it.is_hidden || it.level <= frame.actor.level);
    Some(seen.cloned().collect())
}
