use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ureq::Agent;
use ureq::http::StatusCode;

use crate::notice::Notice;
use crate::wire::{ACCOUNT_ROUTE, COMMAND_ROUTE, CommandBody, ErrorBody, OutputBody, STORE_ROUTE};
use crate::{Call, Reply};

/// Long enough for a reload of a very large root, or a backup of a very large world.
const PATIENCE: Duration = Duration::from_secs(120);
const MAX_REPLY_BYTES: u64 = 256 << 20;

/// A blocking client for the server that is running on a root.
pub struct ControlClient {
    notice: Notice,
    agent: Agent,
}

#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    #[error("cannot read {}: {cause}", .path.display())]
    Notice { path: PathBuf, cause: io::Error },
    #[error("the server at {address} did not answer: {detail}")]
    NoAnswer { address: SocketAddr, detail: String },
    #[error("the server did not take the request: {0}")]
    Rejected(String),
}

impl ControlClient {
    /// `None` when no server is running on `root`.
    pub fn find(root: &Path) -> Result<Option<Self>, ControlError> {
        let unreadable = |cause| ControlError::Notice {
            path: Notice::path(root),
            cause,
        };
        let Some(notice) = Notice::read(root).map_err(unreadable)? else {
            return Ok(None);
        };
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE))
            .build();
        let agent = config.into();
        Ok(Some(Self { notice, agent }))
    }

    pub fn call(&self, call: Call) -> Result<Reply, ControlError> {
        let Notice { address, token } = &self.notice;
        let no_answer = |error: ureq::Error| ControlError::NoAnswer {
            address: *address,
            detail: error.to_string(),
        };
        let post = |route| {
            self.agent
                .post(format!("http://{address}{route}"))
                .header("Authorization", format!("Bearer {token}"))
        };
        let response = match call {
            Call::Command(command) => post(COMMAND_ROUTE).send_json(CommandBody { command }),
            Call::Account(command) => post(ACCOUNT_ROUTE).send_json(command),
            Call::Store(command) => post(STORE_ROUTE).send_json(command),
        };
        let (head, body) = response.map_err(no_answer)?.into_parts();
        let body = body.into_with_config().limit(MAX_REPLY_BYTES);
        if head.status == StatusCode::OK {
            let OutputBody { output } = body.read_json().map_err(no_answer)?;
            return Ok(Ok(output));
        }
        let ErrorBody { error } = body.read_json().map_err(no_answer)?;
        match head.status {
            StatusCode::UNPROCESSABLE_ENTITY => Ok(Err(error)),
            _ => Err(ControlError::Rejected(error)),
        }
    }
}
