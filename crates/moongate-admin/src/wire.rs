//! The routes and their bodies. Outside programs rely on these.

use serde::{Deserialize, Serialize};

pub(crate) const COMMAND_ROUTE: &str = "/v1/command";
pub(crate) const ACCOUNT_ROUTE: &str = "/v1/account";
pub(crate) const STORE_ROUTE: &str = "/v1/store";

pub(crate) const MAX_REQUEST_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommandBody {
    pub command: String,
}

/// The body of status 200.
#[derive(Serialize, Deserialize)]
pub(crate) struct OutputBody {
    pub output: String,
}

/// The body of any other status. 422 says that the server ran the call and it failed.
#[derive(Serialize, Deserialize)]
pub(crate) struct ErrorBody {
    pub error: String,
}
