//! Plain HTTP to the control endpoint, with a session's cookie once it has one.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use crate::harness::{PATIENCE, Root, admin_password};

#[derive(Clone)]
pub(crate) struct Browser {
    pub address: String,
    pub headers: Vec<(&'static str, String)>,
    pub csrf: String,
}

pub(crate) struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub text: String,
}

pub(crate) fn notice(root: &Root, key: &str) -> String {
    let notice = fs::read(root.path.join("private/control.json")).unwrap();
    let notice: Value = serde_json::from_slice(&notice).unwrap();
    notice[key].as_str().unwrap().to_owned()
}

impl Browser {
    pub(crate) fn new(root: &Root) -> Self {
        Self {
            address: notice(root, "address"),
            headers: Vec::new(),
            csrf: String::new(),
        }
    }

    pub(crate) fn of_admin(root: &Root) -> Self {
        Self::new(root).log_in("admin", &admin_password(&root.path))
    }

    pub(crate) fn with(&self, name: &'static str, value: &str) -> Self {
        let mut browser = self.clone();
        browser.headers.push((name, value.to_owned()));
        browser
    }

    pub(crate) fn try_log_in(&self, name: &str, password: &str) -> Answer {
        self.post("/login", &[("name", name), ("password", password)])
    }

    #[track_caller]
    pub(crate) fn log_in(&self, name: &str, password: &str) -> Self {
        let answer = self.try_log_in(name, password);
        assert_eq!(answer.status, 303, "{}", answer.text);
        let (cookie, _) = answer.header("set-cookie").split_once(';').unwrap();
        let mut browser = self.with("cookie", cookie);
        let page = browser.get("/commands").text;
        browser.csrf = page.split_once("\"csrf\" value=\"").unwrap().1[..64].to_owned();
        browser
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, String::new())
    }

    pub(crate) fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let escape =
            |text: &str| -> String { text.bytes().map(|it| format!("%{it:02X}")).collect() };
        let body = fields
            .iter()
            .fold(format!("csrf={}", self.csrf), |body, it| {
                format!("{body}&{}={}", it.0, escape(it.1))
            });
        let form = self.with("content-type", "application/x-www-form-urlencoded");
        form.send("POST", path, body)
    }

    pub(crate) fn run(&self, command: &str) -> Answer {
        self.post("/commands", &[("command", command)])
    }

    /// The page once it has the text, which the server publishes within a second.
    #[track_caller]
    pub(crate) fn await_text(&self, path: &str, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let page = self.get(path).text;
            if page.contains(text) {
                return page;
            }
            assert!(Instant::now() < deadline, "`{text}` is not in:\n{page}");
            thread::sleep(Duration::from_millis(100));
        }
    }

    fn send(&self, method: &str, path: &str, body: String) -> Answer {
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false);
        let url = format!("http://{}{path}", self.address);
        let mut request = Request::builder().method(method).uri(url);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let answer = agent.build().new_agent().run(request.body(body).unwrap());
        let (head, mut body) = answer.unwrap().into_parts();
        let bytes = body.read_to_vec().unwrap();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: String::from_utf8_lossy(&bytes).into_owned(),
            bytes,
        }
    }
}

impl Answer {
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}
