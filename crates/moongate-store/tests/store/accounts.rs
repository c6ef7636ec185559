use moongate_store::{AccountError, AccountName, AccountStore, BadCredential, Password};
use moongate_values::AccessLevel::{GameMaster, Regular};

fn name(text: &str) -> AccountName {
    AccountName::new(text).unwrap()
}

fn password(text: &str) -> Password {
    Password::new(text).unwrap()
}

#[test]
fn changes_survive_reopening() {
    let root = tempfile::tempdir().unwrap();
    let store = AccountStore::open(root.path()).unwrap();
    assert!(store.is_empty().unwrap());
    let (zoe, ann) = (name("Zoe"), name("ann"));
    let created = store.create(&zoe, password("one").hash(), Regular).unwrap();
    store.create(&ann, created.password, Regular).unwrap();
    store.set_password(&zoe, password("two").hash()).unwrap();
    store.set_level(&zoe, GameMaster).unwrap();
    store.set_banned(&zoe, true).unwrap();
    drop(store);

    let store = AccountStore::open(root.path()).unwrap();
    let [ann, zoe] = store.list().unwrap().try_into().unwrap();
    assert_eq!((&*ann.name, ann.level, ann.banned), ("ann", Regular, false));
    assert_eq!((&*zoe.name, zoe.level), ("Zoe", GameMaster));
    assert!(zoe.banned);
    assert_eq!(zoe.id, created.id);
    assert_ne!(zoe.id, ann.id);
    assert!(zoe.password.matches(&password("two")));
    assert!(!zoe.password.matches(&password("one")));
}

#[test]
fn names_ignore_letter_case_and_outer_spaces() {
    let root = tempfile::tempdir().unwrap();
    let store = AccountStore::open(root.path()).unwrap();
    let hash = password("secret").hash();
    let created = store.create(&name(" René "), hash.clone(), Regular);
    assert_eq!(store.find(&name("RENÉ")).unwrap(), Some(created.unwrap()));
    let again = store.create(&name("rené"), hash, GameMaster);
    assert!(matches!(again, Err(AccountError::Taken(_))));
    let stranger = store.set_banned(&name("Rene"), true);
    assert!(matches!(stranger, Err(AccountError::Unknown(_))));
}

#[test]
fn a_new_store_does_not_repeat_the_ids_of_a_lost_one() {
    let hash = password("secret").hash();
    let first_id = || {
        let root = tempfile::tempdir().unwrap();
        let store = AccountStore::open(root.path()).unwrap();
        store
            .create(&name("ann"), hash.clone(), Regular)
            .unwrap()
            .id
    };
    assert_ne!(first_id(), first_id());
}

#[test]
fn only_what_a_client_can_send_is_taken() {
    use BadCredential::{Empty, TooLong, Unsendable};

    assert!(AccountName::new(&"é".repeat(30)).is_ok());
    assert!(matches!(AccountName::new(&"a".repeat(31)), Err(TooLong(_))));
    assert!(matches!(AccountName::new("  "), Err(Empty(_))));
    assert!(matches!(AccountName::new("Иван"), Err(Unsendable(_))));
    assert!(matches!(AccountName::new("a\x1B[2Jb"), Err(Unsendable(_))));
    assert!(matches!(Password::new(""), Err(Empty(_))));
    assert!(matches!(Password::new(&"a".repeat(31)), Err(TooLong(_))));
}

#[test]
fn the_file_holds_a_private_argon2id_hash_and_no_password() {
    let root = tempfile::tempdir().unwrap();
    let secret = Password::random();
    let store = AccountStore::open(root.path()).unwrap();
    store.create(&name("ann"), secret.hash(), Regular).unwrap();
    drop(store);

    let path = root.path().join("world/accounts.redb");
    let bytes = std::fs::read(&path).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.contains("$argon2id$"));
    assert!(!text.contains(secret.reveal()));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
    }
}
