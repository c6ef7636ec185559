use std::time::Instant;

use askama::Template;
use axum::extract::State;
use axum::http::header::{RETRY_AFTER, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use moongate_shard::Unchecked;
use moongate_store::Account;
use moongate_values::AccessLevel;
use serde::Deserialize;

use super::guard::{actor, session_key};
use super::page::{Frame, show};
use super::{Console, Shared};
use crate::visitor::Visitor;

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage<'a> {
    shard: &'a str,
    refusal: &'a str,
}

#[derive(Deserialize)]
pub(super) struct Credentials {
    name: String,
    password: String,
}

pub(super) async fn page(State(console): Shared) -> Response {
    form(&console, StatusCode::OK, "")
}

pub(super) async fn log_in(
    State(console): Shared,
    Extension(visitor): Extension<Visitor>,
    Form(given): Form<Credentials>,
) -> Response {
    let attempt = (console.throttle()).begin(&given.name, visitor.address, Instant::now());
    let attempt = match attempt {
        Ok(attempt) => attempt,
        Err(wait) => {
            let seconds = wait.as_secs() + 1;
            let text = format!("Too many failed log-ins. Try again in {seconds} s.");
            let page = form(&console, StatusCode::TOO_MANY_REQUESTS, &text);
            return ([(RETRY_AFTER, seconds.to_string())], page).into_response();
        }
    };
    match verify(&console, &given, visitor).await {
        Ok(Some(account)) => {
            console.throttle().succeed(attempt);
            (console.shard).audit(actor(&account, visitor).did("log_in", None));
            let key = console.sessions().begin(account, Instant::now());
            let cookie = cookie(&console, visitor, key.reveal());
            ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response()
        }
        Ok(None) => {
            let text = "No member of the staff has that name and password.";
            form(&console, StatusCode::UNAUTHORIZED, text)
        }
        Err(error) => {
            if let Unchecked::Store(error) = error {
                tracing::error!("a log-in to the web console failed: {error}");
            }
            let text = "Passwords cannot be checked just now. Try again.";
            form(&console, StatusCode::SERVICE_UNAVAILABLE, text)
        }
    }
}

pub(super) async fn log_out(
    State(console): Shared,
    Extension(visitor): Extension<Visitor>,
    Extension(frame): Extension<Frame>,
    headers: HeaderMap,
) -> Response {
    (console.sessions()).end(session_key(&console, &headers).unwrap_or_default());
    console.shard.audit(frame.actor.did("log_out", None));
    let cookie = cookie(&console, visitor, "") + "; Max-Age=0";
    ([(SET_COOKIE, cookie)], Redirect::to("/login")).into_response()
}

/// Only a failure on a staff account is audited: an unknown name may be a misplaced password.
async fn verify(
    console: &Console,
    given: &Credentials,
    visitor: Visitor,
) -> Result<Option<Account>, Unchecked> {
    let account = console.shard.find_account(&given.name).await?;
    let staff = account.filter(|it| it.level >= AccessLevel::GameMaster);
    let check = (console.shard).check_password(staff.as_ref(), &given.password);
    let is_right = check.await?;
    Ok(staff.filter(|account| {
        let is_admitted = is_right && !account.banned;
        if !is_admitted {
            (console.shard).audit(actor(account, visitor).did("failed_log_in", None));
        }
        is_admitted
    }))
}

fn form(console: &Console, status: StatusCode, refusal: &str) -> Response {
    let catalog = console.catalog();
    let shard = catalog.settings().realm_name();
    (status, show(&LoginPage { shard, refusal })).into_response()
}

fn cookie(console: &Console, visitor: Visitor, key: &str) -> String {
    let secure = if visitor.uses_https { "; Secure" } else { "" };
    let name = &console.cookie;
    format!("{name}={key}; Path=/; HttpOnly; SameSite=Strict{secure}")
}
