use super::stage;

const GREET: &str = "commands.register('Greet', { level = 'Regular', usage = 'NAME', help = 'Says hello.' },
    function(player, words) return #words == 1 and mobile.name(player) .. ' greets ' .. words[1] end)
commands.register('smite', {}, function() error('no') end)";

#[test]
fn a_scripts_command_has_a_level_a_usage_and_a_line_of_help() {
    let (mut shard, ann) = stage(GREET);
    let answers = [
        (".GREET Bob", "Ann greets Bob"),
        (".greet", "Usage: .greet NAME"),
        (".help", ".greet NAME: Says hello."),
        (".smite", "Unknown command: smite. Try help."),
    ];
    for (line, answer) in answers {
        shard.play(ann, |client| client.say(line));
        assert_eq!(shard.last_message(ann), answer);
    }
    assert_eq!(
        shard.console("greet Bob"),
        Some(Err("Only a character in the world can use greet.".into()))
    );

    let staff = shard.staff();
    shard.play(staff, |client| client.say(".smite"));
    assert_eq!(
        shard.last_message(staff),
        "That command's script failed. The log says why."
    );
    shard.logged_once(&["items/thing.lua:4: no"]);
}

#[test]
fn a_script_replaces_a_built_in_command_but_not_the_ones_that_mend_mistakes() {
    let (mut shard, _) =
        stage("commands.register('version', { console = true }, function() return 'Mine' end)");
    assert_eq!(shard.console("version"), Some(Ok("Mine".into())));
    for name in ["script", "Reload", "account", "two words", ""] {
        assert_eq!(
            shard.lua(&format!(
                "(pcall(commands.register, '{name}', {{}}, print))"
            )),
            "false"
        );
    }
}

#[test]
fn a_script_runs_commands_as_the_console_or_at_a_players_own_level() {
    let (mut shard, ann) = stage("");
    assert_eq!(
        shard.lua("commands.execute('broadcast', 'Back in', 5)"),
        "true"
    );
    assert_eq!(shard.last_message(ann), "Back in 5");
    assert_eq!(
        shard.lua(
            "commands.execute_as(ann, 'echo', 'me'), commands.execute_as(ann, 'broadcast', 'all')"
        ),
        "true false"
    );
    assert_eq!(shard.last_message(ann), "me");
    assert_eq!(shard.lua("commands.execute('brodcast')"), "false");
    shard.logged_once(&["there is no command `brodcast`"]);
}

#[test]
fn metrics_count_each_files_calls_and_failures() {
    let (mut shard, ann) = stage("function thing.on_use() error('no') end");
    let stone = shard.give(ann, "stone");
    shard.play(ann, |client| client.double_click(stone));
    shard.script_log();
    let table = shard.console("script metrics").unwrap().unwrap();
    assert!(
        table.contains("items/thing.lua: calls 2, failures 1"),
        "{table}"
    );
}
