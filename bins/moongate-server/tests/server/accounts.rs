use moongate_admin::Call;
use moongate_protocol::LoginRefusal;
use moongate_store::AccountCommand;

use crate::harness::{PATIENCE, Root, add, assert_says, hear};

#[test]
fn without_auto_create_only_known_accounts_get_in() {
    let root = Root::starter();
    let closed = ("MOONGATE__ACCOUNTS__AUTO_CREATE", "false");
    let server = root.serve_with(root.command().envs([closed]));
    let wrong = server.refusal("admin", "admin");
    assert!(wrong.is_some());
    assert_eq!(server.refusal("Sir Ann", "two words"), wrong);

    let create = Call::Account(AccountCommand::Create {
        name: "Sir Ann".into(),
        password: "two words".into(),
        level: None,
    });
    let created = server.call(create).unwrap();
    assert_eq!(created, "Created the account Sir Ann (regular).");
    assert_eq!(server.refusal("sir ann", "two words"), None);

    server.exec("account password Sir Ann other").unwrap();
    assert_eq!(server.refusal("Sir Ann", "two words"), wrong);
    assert_eq!(server.refusal("Sir Ann", "other"), None);
}

#[test]
fn a_ban_sends_the_player_away_until_it_is_lifted() {
    let root = Root::starter();
    let server = root.serve();
    let (mut ann, mut bob) = (server.enter("Ann"), server.enter("Bob"));
    let ban = Call::Account(AccountCommand::Ban { name: "BOB".into() });
    assert_eq!(server.call(ban).unwrap(), "Bob is banned.");
    bob.wait_for_close(PATIENCE).unwrap();
    let blocked = Some(LoginRefusal::AccountBlocked);
    assert_eq!(server.refusal("Bob", "Bob"), blocked);
    ann.sync().unwrap();

    server.exec("account unban bob").unwrap();
    assert_eq!(server.enter("Bob").me().serial, bob.me().serial);
}

#[test]
fn a_new_level_counts_at_once() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter("Ann");
    ann.say(".add bag");
    ann.say(".account level Ann administrator");
    ann.sync().unwrap();
    assert!(ann.view().target_cursor.is_none());
    assert_says(&server.exec("account list").unwrap(), &["Ann    regular"]);

    let mut admin = server.enter_as_admin("Boss");
    admin.say(".account level ann game_master");
    hear(&mut admin, "Ann now has the level game_master.");
    add(&mut ann, "bag");
}

#[test]
fn a_mistyped_command_gets_the_usage() {
    let root = Root::starter();
    let usage = root.serve().exec("account delete Ann").unwrap_err();
    assert_says(&usage, &["account ban NAME"]);
}
