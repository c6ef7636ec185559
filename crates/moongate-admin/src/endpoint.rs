use std::io;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::notice::{Notice, Posted};
use crate::wire::{
    ACCOUNT_ROUTE, COMMAND_ROUTE, CommandBody, ErrorBody, MAX_REQUEST_BYTES, OutputBody,
    STORE_ROUTE,
};
use crate::{Call, Reply};

/// How long replies that are under way may hold up the exit.
const CLOSING_TIME: Duration = Duration::from_secs(2);

/// An HTTP server on loopback, announced in `private/control.json`.
pub struct ControlEndpoint {
    posted: Posted,
    stop: oneshot::Sender<()>,
    task: JoinHandle<io::Result<()>>,
}

impl ControlEndpoint {
    /// Starts to pass calls to `answer`. Port 0 picks a free one.
    ///
    /// Open the root's store first: that is what keeps out a second server.
    pub async fn open<A, F>(root: &Path, port: u16, answer: A) -> io::Result<Self>
    where
        A: Fn(Call) -> F + Clone + Send + Sync + 'static,
        F: Future<Output = Reply> + Send + 'static,
    {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let notice = Notice {
            address: listener.local_addr()?,
            token: new_token()?,
        };
        let posted = notice.post(root)?;
        let (stop, stopped) = oneshot::channel();
        let server = axum::serve(listener, router(&notice.token, answer))
            .with_graceful_shutdown(async move { stopped.await.unwrap_or_default() });
        let task = tokio::spawn(server.into_future());
        Ok(Self { posted, stop, task })
    }

    /// Removes the notice and lets the replies under way, such as that to `shutdown`, go out.
    pub async fn close(self) {
        drop(self.posted);
        drop(self.stop);
        let _ = tokio::time::timeout(CLOSING_TIME, self.task).await;
    }
}

fn new_token() -> io::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes.map(|byte| format!("{byte:02x}")).concat())
}

fn router<A, F>(token: &str, answer: A) -> Router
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
    let credential = Arc::from(format!("Bearer {token}"));
    Router::new()
        .route(COMMAND_ROUTE, post(command))
        .route(ACCOUNT_ROUTE, post(account))
        .route(STORE_ROUTE, post(store))
        .fallback(async || failure(StatusCode::NOT_FOUND, "there is no such route".into()))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(credential, authorize))
        .with_state(answer)
}

async fn authorize(State(credential): State<Arc<str>>, request: Request, next: Next) -> Response {
    let given = request.headers().get(AUTHORIZATION);
    if given.is_some_and(|given| given.as_bytes().ct_eq(credential.as_bytes()).into()) {
        return next.run(request).await;
    }
    failure(
        StatusCode::UNAUTHORIZED,
        "the token is missing or wrong".into(),
    )
}

async fn respond<F>(answer: impl Fn(Call) -> F, call: Result<Call, JsonRejection>) -> Response
where
    F: Future<Output = Reply>,
{
    let call = match call {
        Ok(call) => call,
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let error = format!("a request can have at most {MAX_REQUEST_BYTES} bytes");
            return failure(StatusCode::PAYLOAD_TOO_LARGE, error);
        }
        Err(rejection) => return failure(StatusCode::BAD_REQUEST, rejection.body_text()),
    };
    match answer(call).await {
        Ok(output) => Json(OutputBody { output }).into_response(),
        Err(error) => failure(StatusCode::UNPROCESSABLE_ENTITY, error),
    }
}

fn failure(status: StatusCode, error: String) -> Response {
    (status, Json(ErrorBody { error })).into_response()
}
