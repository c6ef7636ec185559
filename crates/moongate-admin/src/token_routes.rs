//! The routes of `mgctl`. Whoever has the token is an administrator.

use axum::extract::rejection::JsonRejection;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};

use crate::connections::Peer;
use crate::secret::Secret;
use crate::wire::{ACCOUNT_ROUTE, COMMAND_ROUTE, CommandBody, ErrorBody, OutputBody, STORE_ROUTE};
use crate::{Call, Reply};

pub(crate) fn router<A, F>(token: Secret, answer: A) -> Router
where
    A: Fn(Call) -> F + Clone + Send + Sync + 'static,
    F: Future<Output = Reply> + Send + 'static,
{
    let command = |State(answer): State<A>, body: Result<Json<CommandBody>, _>| {
        respond(answer, body.map(|Json(body)| Call::Command(body.command)))
    };
    let account = |State(answer): State<A>, body: Result<Json<_>, _>| {
        respond(answer, body.map(|Json(body)| Call::Account(body)))
    };
    let store = |State(answer): State<A>, body: Result<Json<_>, _>| {
        respond(answer, body.map(|Json(body)| Call::Store(body)))
    };
    Router::new()
        .route(COMMAND_ROUTE, post(command))
        .route(ACCOUNT_ROUTE, post(account))
        .route(STORE_ROUTE, post(store))
        .fallback(async || failure(StatusCode::NOT_FOUND, "there is no such route".into()))
        .layer(middleware::from_fn_with_state(token, authorize))
        .with_state(answer)
}

async fn authorize(
    State(token): State<Secret>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let error = match token.is_borne_by(request.headers()) {
        true if peer.is_this_machine => return next.run(request).await,
        _ if peer.is_this_machine => "the token is missing or wrong",
        _ => "this route answers only the server's own machine",
    };
    failure(StatusCode::UNAUTHORIZED, error.into())
}

async fn respond<F>(answer: impl Fn(Call) -> F, call: Result<Call, JsonRejection>) -> Response
where
    F: Future<Output = Reply>,
{
    let call = match call {
        Ok(call) => call,
        Err(rejection) => return failure(StatusCode::BAD_REQUEST, rejection.body_text()),
    };
    match answer(call).await {
        Ok(output) => Json(OutputBody { output }).into_response(),
        Err(error) => failure(StatusCode::UNPROCESSABLE_ENTITY, error),
    }
}

pub(crate) fn failure(status: StatusCode, error: String) -> Response {
    (status, Json(ErrorBody { error })).into_response()
}
