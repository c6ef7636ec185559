use std::fmt;

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};

/// The width of the name and password fields of the log-in packets.
const MAX_CHARACTERS: usize = 30;

/// ClassicUO's log-in screen takes no more.
const GENERATED_CHARACTERS: usize = 16;

/// A name or password that no client could log in with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCredential {
    #[error("{0} cannot be empty")]
    Empty(&'static str),
    #[error("{0} can have at most {MAX_CHARACTERS} characters")]
    TooLong(&'static str),
    #[error("{0} can only have the printable characters of Windows-1252, which a client can send")]
    Unsendable(&'static str),
}

fn check(text: &str, what: &'static str) -> Result<(), BadCredential> {
    let (bytes, _, unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    if text.is_empty() {
        Err(BadCredential::Empty(what))
    } else if unmappable || text.chars().any(char::is_control) {
        Err(BadCredential::Unsendable(what))
    } else if bytes.len() > MAX_CHARACTERS {
        Err(BadCredential::TooLong(what))
    } else {
        Ok(())
    }
}

/// A name that a client can send, without outer spaces. Look-ups ignore its letter case.
#[derive(Clone, Debug)]
pub struct AccountName(String);

impl AccountName {
    pub fn new(text: &str) -> Result<Self, BadCredential> {
        let text = text.trim();
        check(text, "an account name")?;
        Ok(Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn key(&self) -> Vec<u8> {
        self.0.to_lowercase().into_bytes()
    }
}

impl fmt::Display for AccountName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A password that a client can send. It has no `Debug`, which keeps it out of logs.
pub struct Password(String);

impl Password {
    pub fn new(text: &str) -> Result<Self, BadCredential> {
        check(text, "a password")?;
        Ok(Self(text.to_owned()))
    }

    /// 80 random bits, in letters and digits that are not mistaken for each other.
    pub fn random() -> Self {
        const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let mut bytes = [0; GENERATED_CHARACTERS];
        getrandom::fill(&mut bytes).expect("the operating system has random numbers");
        let letters = bytes.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
        Self(letters.iter().collect())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Takes tens of milliseconds and 19 MiB.
    pub fn hash(&self) -> PasswordHash {
        let hash = Argon2::default().hash_password(self.0.as_bytes());
        PasswordHash(hash.expect("the operating system has random numbers and 19 MiB"))
    }

    /// A hash that protects nothing and takes no time, for the accounts of a benchmark.
    pub fn worthless_hash(&self) -> PasswordHash {
        let least = argon2::Params::new(argon2::Params::MIN_M_COST, 1, 1, None);
        let argon2 = Argon2::from(least.expect("the least costs are valid"));
        let hash = argon2.hash_password(self.0.as_bytes());
        PasswordHash(hash.expect("the operating system has random numbers"))
    }
}

/// A salted Argon2id hash, which carries its own parameters.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(phc::PasswordHash);

impl PasswordHash {
    /// Costs as much as [`Password::hash`].
    pub fn matches(&self, password: &Password) -> bool {
        Argon2::default()
            .verify_password(password.0.as_bytes(), &self.0)
            .is_ok()
    }

    pub(crate) fn from_stored(text: &str) -> Option<Self> {
        phc::PasswordHash::new(text).ok().map(Self)
    }

    pub(crate) fn to_stored(&self) -> String {
        self.0.to_string()
    }
}

impl fmt::Debug for PasswordHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PasswordHash(..)")
    }
}
