//! Gumps, from their files and scripts to the client and back.

mod builder;
mod files;
mod replies;

use moongate_protocol::{Gump, GumpReply};
use moongate_scenario::ClientId;
use moongate_values::AccessLevel;

use crate::shard::Shard;

/// Has every script able to `tell` the player a line.
const PRELUDE: &str = "function tell(player, ...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    mobile.message(player, table.concat(words, ' '))
end
test = {} ";

/// A game master before the gump `test`, which holds `controls`, and its script.
struct Stage {
    shard: Shard,
    player: ClientId,
}

impl Stage {
    fn new(controls: &str, script: &str) -> Self {
        Self::with(controls, script, &[])
    }

    fn with(controls: &str, script: &str, files: &[(&str, &str)]) -> Self {
        let layout = format!("<gump id='test'>{controls}</gump>");
        let script = format!("{}{script}", PRELUDE.replace('\n', " "));
        let own = [
            ("scripts/init.lua", ""),
            ("templates/gumps/test.xml", layout.as_str()),
            ("scripts/gumps/test.lua", script.as_str()),
            (
                "templates/gumps/runner.xml",
                "<gump id='runner'><button x='0' y='0' up='1' down='1' on_click='run'/></gump>",
            ),
            (
                "scripts/gumps/runner.lua",
                "runner = {} function runner.run(player, _, args) test[args.name](player) end",
            ),
        ];
        let mut shard = Shard::with(&[&own, files].concat());
        let player = shard.enter_as("Ann", AccessLevel::GameMaster);
        Self { shard, player }
    }

    /// Says something, and gives what the player is told in return.
    fn say(&mut self, line: &str) -> Vec<String> {
        self.act(|client| client.say(line))
    }

    /// Calls `test.NAME(player)`.
    fn run(&mut self, name: &str) -> Vec<String> {
        self.say(&format!(".gump runner name={name}"));
        self.press(1)
    }

    fn press(&mut self, button: u32) -> Vec<String> {
        self.answer(button, &[], &[])
    }

    fn answer(&mut self, button: u32, switches: &[u32], entries: &[(u16, &str)]) -> Vec<String> {
        self.act(|client| client.answer_gump(button, switches, entries).unwrap())
    }

    fn reply(&mut self, reply: GumpReply) -> Vec<String> {
        self.act(|client| client.reply_to_gump(reply))
    }

    fn act(&mut self, action: impl FnOnce(&mut moongate_client::Client)) -> Vec<String> {
        let before = self.shard.view(self.player).journal.len();
        self.shard.play(self.player, action);
        let journal = self.shard.view(self.player).journal.iter().skip(before);
        journal.map(|line| line.text.clone()).collect()
    }

    /// The one line that has been logged.
    #[track_caller]
    fn logged(&mut self) -> String {
        let [line] = self.shard.script_log().try_into().unwrap();
        line
    }

    fn open(&self) -> &[Gump] {
        &self.shard.view(self.player).gumps
    }

    fn newest(&self) -> &Gump {
        self.open().last().expect("a gump is open")
    }

    fn commands(&self) -> Vec<&str> {
        let commands = self.newest().content.layout().split(['{', '}']);
        commands
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect()
    }

    fn texts(&self) -> &[String] {
        self.newest().content.texts()
    }

    /// A reply to the newest gump, to send now or later.
    fn reply_with(&self, button: u32) -> GumpReply {
        GumpReply {
            sender: self.newest().sender,
            id: self.newest().id,
            button,
            switches: Vec::new(),
            entries: Vec::new(),
        }
    }
}

/// A test takes out of the log what it expects there.
impl Drop for Stage {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.shard.script_log(), NOTHING);
        }
    }
}

const NOTHING: [&str; 0] = [];
