#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::PathBuf;

use moongate_admin::{Call, ControlClient, ControlEndpoint, ControlError, Reply};
use moongate_store::AccountCommand;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

struct Served {
    root: TempDir,
    runtime: Runtime,
    endpoint: ControlEndpoint,
}

async fn echo(call: Call) -> Reply {
    match call {
        Call::Command(line) if line == "fail" => Err("it failed\ntwice".into()),
        Call::Command(line) => Ok(format!("ran {line}")),
        Call::Account(AccountCommand::Ban { name }) => Ok(format!("banned {name}")),
        Call::Account(_) | Call::Store(_) => Err("not a ban".into()),
    }
}

impl Served {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let runtime = Runtime::new().unwrap();
        let endpoint = runtime.block_on(ControlEndpoint::open(root.path(), 0, echo));
        Self {
            root,
            runtime,
            endpoint: endpoint.unwrap(),
        }
    }

    fn notice_path(&self) -> PathBuf {
        self.root.path().join("private/control.json")
    }

    fn notice(&self, key: &str) -> String {
        let notice: Value = serde_json::from_slice(&fs::read(self.notice_path()).unwrap()).unwrap();
        notice[key].as_str().unwrap().to_owned()
    }

    fn call(&self, call: Call) -> Result<Reply, ControlError> {
        let client = ControlClient::find(self.root.path()).unwrap().unwrap();
        client.call(call)
    }

    /// Asks as an outside program would.
    fn post(&self, route: &str, token: Option<&str>, body: &Value) -> (u16, Value) {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        let url = format!("http://{}{route}", self.notice("address"));
        let mut request = config.build().new_agent().post(url);
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let mut response = request.send_json(body).unwrap();
        let body = response.body_mut().read_json().unwrap();
        (response.status().as_u16(), body)
    }
}

#[test]
fn the_client_gets_outputs_and_failures() {
    let served = Served::new();
    let run = |line: &str| served.call(Call::Command(line.into())).unwrap();
    assert_eq!(run("broadcast héllo"), Ok("ran broadcast héllo".into()));
    assert_eq!(run("fail"), Err("it failed\ntwice".into()));
    let ban = Call::Account(AccountCommand::Ban { name: "ann".into() });
    assert_eq!(served.call(ban).unwrap(), Ok("banned ann".into()));
}

#[test]
fn the_routes_speak_the_documented_json() {
    let served = Served::new();
    let token = served.notice("token");
    let post = |route, body| served.post(route, Some(&token), &body);
    assert_eq!(
        post("/v1/command", json!({"command": "save"})),
        (200, json!({"output": "ran save"}))
    );
    assert_eq!(
        post("/v1/account", json!({"operation": "ban", "name": "ann"})),
        (200, json!({"output": "banned ann"}))
    );
    let create = json!({"operation": "create", "name": "ann", "password": "pw"});
    assert_eq!(
        post("/v1/account", create),
        (422, json!({"error": "not a ban"}))
    );
    assert_eq!(post("/v1/account", json!({"operation": "ban"})).0, 400);
    assert_eq!(post("/v2/command", json!({})).0, 404);
}

#[test]
fn nothing_is_served_without_the_token() {
    let served = Served::new();
    let token = served.notice("token");
    let other = Served::new().notice("token");
    for route in ["/v1/command", "/v1/account", "/"] {
        for token in [None, Some(""), Some(&token[1..]), Some(&other)] {
            let (status, _) = served.post(route, token, &json!({"command": "save"}));
            assert_eq!(status, 401, "{route} with {token:?}");
        }
    }
}

#[test]
fn a_large_request_is_refused() {
    let error = Served::new().call(Call::Command("a".repeat(17_000)));
    assert!(matches!(error, Err(ControlError::Rejected(text)) if text.contains("16384 bytes")));
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_token() {
    use std::os::unix::fs::MetadataExt;

    let served = Served::new();
    let mode = served.notice_path().metadata().unwrap().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn the_notice_goes_with_the_server_and_a_stale_one_is_passed_over() {
    let served = Served::new();
    let path = served.notice_path();
    let notice = fs::read(&path).unwrap();
    served.runtime.block_on(served.endpoint.close());
    assert!(!path.exists());
    assert!(ControlClient::find(served.root.path()).unwrap().is_none());

    fs::write(&path, notice).unwrap();
    assert!(ControlClient::find(served.root.path()).unwrap().is_none());
}
