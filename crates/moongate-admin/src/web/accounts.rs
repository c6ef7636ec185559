use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};
use moongate_store::{Account, AccountCommand};
use moongate_values::{AccessLevel, Named};
use serde::Deserialize;

use super::page::{Frame, Rows, Search, show};
use super::{Console, Shared};
use crate::Reply;

#[derive(Template)]
#[template(path = "accounts.html")]
struct AccountsPage {
    frame: Frame,
    search: Search,
    levels: &'static [AccessLevel],
    outcome: Option<Reply>,
    rows: Rows<Account>,
}

/// Its `csrf` has been checked by then.
#[derive(Deserialize)]
pub(super) struct Change {
    operation: Operation,
    name: String,
    #[serde(default)]
    password: String,
    level: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Create,
    Password,
    Level,
    Ban,
    Unban,
}

pub(super) async fn page(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(search): Query<Search>,
) -> Response {
    list(&console, frame, search, None).await
}

pub(super) async fn change(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(search): Query<Search>,
    Form(change): Form<Change>,
) -> Response {
    let (name, password, level) = (change.name, change.password, change.level);
    let command = match change.operation {
        Operation::Create => AccountCommand::Create {
            name,
            password,
            level,
        },
        Operation::Password => AccountCommand::Password { name, password },
        Operation::Level => AccountCommand::Level {
            name,
            level: level.unwrap_or_default(),
        },
        Operation::Ban => AccountCommand::Ban { name },
        Operation::Unban => AccountCommand::Unban { name },
    };
    let outcome = console.shard.account_as(&frame.actor, command).await;
    list(&console, frame, search, Some(outcome)).await
}

async fn list(console: &Console, frame: Frame, search: Search, outcome: Option<Reply>) -> Response {
    let mut accounts = match console.shard.list_accounts().await {
        Ok(accounts) => accounts,
        Err(error) => return frame.refuse(StatusCode::SERVICE_UNAVAILABLE, &error.to_string()),
    };
    let matches = search.matcher();
    accounts.retain(|it| {
        let ban = if it.banned { "banned" } else { "" };
        matches(&[&it.name, it.level.name(), ban])
    });
    let status = match outcome {
        Some(Err(_)) => StatusCode::UNPROCESSABLE_ENTITY,
        _ => StatusCode::OK,
    };
    let page = AccountsPage {
        frame,
        rows: Rows::new(accounts, search.page),
        search,
        levels: AccessLevel::ALL,
        outcome,
    };
    (status, show(&page)).into_response()
}
