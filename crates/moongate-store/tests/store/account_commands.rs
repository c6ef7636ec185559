use moongate_store::{AccountCommand, AccountStore};

fn parse(line: &str) -> Option<AccountCommand> {
    let words: Vec<_> = line.split_whitespace().map(String::from).collect();
    AccountCommand::from_words(&words)
}

fn run(store: &AccountStore, command: &AccountCommand) -> String {
    match command.run(store) {
        Ok(outcome) => outcome.to_string(),
        Err(error) => format!("error: {error}"),
    }
}

#[test]
fn each_command_says_what_it_did() {
    let root = tempfile::tempdir().unwrap();
    let store = AccountStore::open(root.path()).unwrap();
    for (line, answer) in [
        ("list", "There are no accounts."),
        (
            "create Bertram pw",
            "Created the account Bertram (regular).",
        ),
        (
            "Create ann pw GameMaster",
            "Created the account ann (game_master).",
        ),
        ("create ANN pw", "error: the account `ANN` exists already"),
        ("password ANN new", "ann has a new password."),
        (
            "level ann administrator",
            "ann now has the level administrator.",
        ),
        (
            "level ann king",
            "error: unknown access level `king`; the levels are regular, game_master, administrator",
        ),
        ("ban bertram", "Bertram is banned."),
        ("list", "ann      administrator\nBertram  regular (banned)"),
        ("unban bertram", "Bertram is no longer banned."),
        ("ban Sir Nobody", "error: there is no account `Sir Nobody`"),
    ] {
        assert_eq!(run(&store, &parse(line).unwrap()), answer, "{line}");
    }
}

#[test]
fn missing_or_extra_words_are_no_command() {
    for line in [
        "",
        "delete ann",
        "create ann",
        "create a b c d",
        "list all",
        "level ann",
        "ban",
    ] {
        assert!(parse(line).is_none(), "{line}");
    }
}
