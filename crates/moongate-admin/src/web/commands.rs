//! The command console. Commands run at the level of the account.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};
use moongate_shard::without_password;
use serde::Deserialize;

use super::Shared;
use super::page::{Frame, show};

#[derive(Template)]
#[template(path = "commands.html")]
struct CommandsPage {
    frame: Frame,
    echo: String,
    output: String,
    has_failed: bool,
}

#[derive(Deserialize)]
pub(super) struct Typed {
    command: String,
}

pub(super) async fn page(Extension(frame): Extension<Frame>) -> Response {
    show(&CommandsPage {
        frame,
        echo: String::new(),
        output: String::new(),
        has_failed: false,
    })
}

pub(super) async fn run(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Form(Typed { command }): Form<Typed>,
) -> Response {
    let echo = without_password(command.trim().trim_start_matches('.'));
    let (status, output) = match console.shard.command_as(&frame.actor, command).await {
        Ok(output) => (StatusCode::OK, output),
        Err(output) => (StatusCode::UNPROCESSABLE_ENTITY, output),
    };
    let page = CommandsPage {
        frame,
        echo,
        output,
        has_failed: !status.is_success(),
    };
    (status, show(&page)).into_response()
}
