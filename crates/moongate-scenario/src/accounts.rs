use std::collections::BTreeMap;

use moongate_game::{Account, Credentials, LoginFailure};
use moongate_values::AccessLevel;
use moongate_world::AccountId;

/// Accounts by lower-case name, with their passwords in the clear.
#[derive(Default)]
pub(crate) struct Accounts(BTreeMap<String, Entry>);

pub(crate) struct Entry {
    pub(crate) id: AccountId,
    pub(crate) level: AccessLevel,
    pub(crate) is_banned: bool,
    password: String,
}

impl Accounts {
    /// The account of that name, which is made with `password` if there is none.
    pub(crate) fn get_or_create(&mut self, name: &str, password: &str) -> &mut Entry {
        let id = AccountId(u32::try_from(self.0.len() + 1).unwrap_or(u32::MAX));
        self.0.entry(name.to_lowercase()).or_insert_with(|| Entry {
            id,
            level: AccessLevel::Regular,
            is_banned: false,
            password: password.to_owned(),
        })
    }

    pub(crate) fn get(&mut self, name: &str) -> Option<&mut Entry> {
        self.0.get_mut(&name.to_lowercase())
    }

    pub(crate) fn authenticate(&mut self, given: &Credentials) -> Result<Account, LoginFailure> {
        let created = self.get(&given.name).is_none();
        if created && !given.may_create {
            return Err(LoginFailure::BadCredentials);
        }
        match self.get_or_create(&given.name, &given.password) {
            entry if entry.password != given.password => Err(LoginFailure::BadCredentials),
            entry if entry.is_banned => Err(LoginFailure::Banned),
            entry => Ok(Account {
                id: entry.id,
                name: given.name.clone(),
                level: entry.level,
                created,
            }),
        }
    }
}
