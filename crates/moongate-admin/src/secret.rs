use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use subtle::ConstantTimeEq;

const MIN_CHARACTERS: usize = 16;

/// A token. It has no `Debug`, which keeps it out of logs.
#[derive(Clone)]
pub(crate) struct Secret(Arc<str>);

impl Secret {
    pub(crate) fn random() -> Self {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).expect("the operating system has random numbers");
        Self(bytes.map(|byte| format!("{byte:02x}")).concat().into())
    }

    /// The one in the file, which is made if it is missing.
    pub(crate) fn kept_in(path: &Path) -> io::Result<Self> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let new = Self::random();
                return moongate_store::write_private(path, new.0.as_bytes()).map(|()| new);
            }
            bytes => bytes?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{FEFF}').trim();
        if text.len() < MIN_CHARACTERS || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(io::Error::other(format!(
                "{} must be one word of {MIN_CHARACTERS} or more ASCII characters; delete it to \
                 get a new token",
                path.display()
            )));
        }
        Ok(Self(text.into()))
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    pub(crate) fn is(&self, given: &[u8]) -> bool {
        given.ct_eq(self.0.as_bytes()).into()
    }

    pub(crate) fn is_borne_by(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(AUTHORIZATION);
        let given = given.and_then(|given| given.as_bytes().strip_prefix(b"Bearer "));
        given.is_some_and(|given| self.is(given))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_token_lasts_and_may_be_the_owners_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("token.txt");
        let read = || Secret::kept_in(&path).map(|it| it.reveal().to_owned());
        assert_eq!(read().unwrap(), read().unwrap());
        fs::write(&path, "\u{FEFF}0123456789abcdef \r\n").unwrap();
        assert_eq!(read().unwrap(), "0123456789abcdef");
        for unusable in [
            "",
            "short",
            "0\u{0}1\u{0}2\u{0}3\u{0}4\u{0}5\u{0}6\u{0}7\u{0}8",
        ] {
            fs::write(&path, unusable).unwrap();
            assert!(read().unwrap_err().to_string().contains("delete it"));
        }
    }
}
