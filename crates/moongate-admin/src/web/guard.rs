//! What every request must pass before a page sees it.

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Request, State};
use axum::http::header::{self, COOKIE};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use moongate_shard::{Actor, Via};
use moongate_values::AccessLevel;
use serde::Deserialize;

use super::page::Frame;
use super::{Console, Shared};
use crate::connections::Peer;
use crate::secret::Secret;
use crate::visitor::Visitor;
use crate::wire::MAX_REQUEST_BYTES;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";
/// A page that refreshes itself sends it, and such requests keep no session alive.
const BACKGROUND: &str = "x-background";

/// Turns away what other sites have a browser send, and tells the browser to trust nothing else.
pub(super) async fn screen(
    State(console): Shared,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let visitor = Visitor::new(peer, request.headers(), &console.settings);
    let mut response = if !visitor.names_known_host {
        let text = "This host name is not in the setting `control.hosts`.\n";
        (StatusCode::MISDIRECTED_REQUEST, text).into_response()
    } else if visitor.is_cross_origin && !request.method().is_safe() {
        (StatusCode::FORBIDDEN, "Another site sent this form.\n").into_response()
    } else {
        request.extensions_mut().insert(visitor);
        next.run(request).await
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY.as_str(), POLICY),
        (header::X_CONTENT_TYPE_OPTIONS.as_str(), "nosniff"),
        (header::REFERRER_POLICY.as_str(), "same-origin"),
        (header::CACHE_CONTROL.as_str(), "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
    ] {
        (response.headers_mut().entry(name)).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Lets staff of this level through, and a form only with its session's token.
pub(super) async fn require(
    State((console, level)): State<(Arc<Console>, AccessLevel)>,
    Extension(visitor): Extension<Visitor>,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(frame) = recognise(&console, visitor, request.headers()).await else {
        return Redirect::to("/login").into_response();
    };
    if frame.actor.level < level {
        if !request.method().is_safe() {
            let route = request.uri().path().to_owned();
            console.shard.audit(frame.actor.did("refused", Some(route)));
        }
        return frame.refuse(StatusCode::FORBIDDEN, "This page is for administrators.");
    }
    if !request.method().is_safe() {
        let Some(genuine) = with_token(request, &frame.csrf).await else {
            let text = "The form is from an earlier session. Load its page again.";
            return frame.refuse(StatusCode::FORBIDDEN, text);
        };
        request = genuine;
    }
    request.extensions_mut().insert(frame);
    next.run(request).await
}

pub(super) fn session_key<'a>(console: &Console, headers: &'a HeaderMap) -> Option<&'a str> {
    let lines = headers.get_all(COOKIE).iter();
    let mut cookies = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    cookies.find_map(|cookie| {
        let (name, value) = str::from_utf8(cookie).ok()?.trim().split_once('=')?;
        (name == console.cookie).then_some(value)
    })
}

/// The store is asked each time, so that a change to the account counts at once.
async fn recognise(console: &Console, visitor: Visitor, headers: &HeaderMap) -> Option<Frame> {
    let key = session_key(console, headers)?;
    let name = console.sessions().account_name(key, Instant::now())?;
    let account = console.shard.find_account(&name).await.ok()??;
    let used_at = (!headers.contains_key(BACKGROUND)).then(Instant::now);
    let csrf = console.sessions().confirm(key, &account, used_at)?;
    Some(Frame {
        shard: console.catalog().settings().realm_name().to_owned(),
        actor: actor(&account, visitor),
        csrf,
    })
}

pub(super) fn actor(account: &moongate_store::Account, visitor: Visitor) -> Actor {
    Actor {
        via: Via::Web,
        level: account.level,
        account: Some(account.name.clone()),
        character: None,
        address: Some(visitor.address),
    }
}

async fn with_token(request: Request, token: &Secret) -> Option<Request> {
    #[derive(Deserialize)]
    struct Proof {
        csrf: String,
    }
    let (head, body) = request.into_parts();
    let bytes = to_bytes(body, MAX_REQUEST_BYTES).await.ok()?;
    let copy = || Request::from_parts(head.clone(), Body::from(bytes.clone()));
    let Form(Proof { csrf }) = Form::from_request(copy(), &()).await.ok()?;
    token.is(csrf.as_bytes()).then(copy)
}
