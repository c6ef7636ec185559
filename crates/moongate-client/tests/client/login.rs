use moongate_client::{NewCharacter, Refusal, Stage};

use crate::*;

#[test]
fn logs_in_through_the_relay_and_creates_a_missing_character() {
    let mut client = Client::new("ann", "secret");
    client.enter("Ann");
    let (account, password) = ("ann".to_owned(), Password::new("secret"));
    let opening = sent_to(ClientDecoder::new(), &mut client);
    assert_eq!(
        opening[1],
        AccountLogin {
            account: account.clone(),
            password: password.clone()
        }
        .into()
    );

    tell(&mut client, shard_list());
    assert_eq!(sent(&mut client), [SelectShard { index: 3 }.into()]);
    assert_eq!(client.take_relay(), None);
    tell(&mut client, relay(2593));
    let key = client.take_relay().unwrap().key;
    let opening = sent_to(ClientDecoder::new(), &mut client);
    assert_eq!(
        opening,
        [
            key.into(),
            GameLogin {
                key,
                account,
                password
            }
            .into()
        ]
    );

    tell(&mut client, character_list(&["Bob", "", "Cy"]));
    assert_eq!(client.characters(), ["Bob", "Cy"]);
    assert_eq!(
        sent(&mut client),
        [NewCharacter::named("Ann").packet(1).into()]
    );
    assert!(!format!("{client:?}").contains("secret"));
}

#[test]
fn plays_a_character_that_exists() {
    let mut client = at_list(&["", "Ann"]);
    client.enter("Ann");
    assert_eq!(
        sent(&mut client),
        [PlayCharacter {
            name: "Ann".into(),
            slot: 1
        }
        .into()]
    );
}

#[test]
fn sends_on_arrival_what_classicuo_sends() {
    let names = |client: &mut Client| {
        sent(client)
            .iter()
            .map(ClientPacket::name)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut client = at_list(&["Ann"]);
    tell(&mut client, ENTRY);
    assert_eq!(
        names(&mut client),
        "Skipped ReportLanguage ReportVersion Click Query Skipped"
    );
    assert_eq!(client.stage(), Stage::Entering);
    tell(&mut client, LoginComplete);
    assert_eq!(
        names(&mut client),
        "Query Skipped Query Skipped ViewRange DoubleClick"
    );
    assert!(client.is_in_world());
    assert_eq!(client.me().at, HOME);
}

#[test]
fn a_refusal_lasts_until_the_next_choice() {
    let mut client = at_list(&["Ann"]);
    tell(&mut client, DeleteRefusal::BeingPlayed);
    assert_eq!(
        client.refusal(),
        Some(Refusal::Delete(DeleteRefusal::BeingPlayed))
    );
    client.delete(0);
    tell(
        &mut client,
        CharacterListUpdate {
            slots: vec![String::new()],
        },
    );
    assert_eq!((client.refusal(), client.characters().len()), (None, 0));
}

#[test]
fn packets_at_the_wrong_stage_are_warnings() {
    let mut client = at_list(&["Ann"]);
    tell(&mut client, Speech::system("Welcome"));
    tell(&mut client, ENTRY);
    tell(&mut client, LoginRefusal::AccountInUse);
    assert_eq!(problems(&client), [Problem::TooEarly, Problem::OutOfPlace]);
    assert!(!client.view().heard("Welcome"));
    assert_eq!(client.refusal(), None);
}
