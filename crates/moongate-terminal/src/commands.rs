//! What a typed line means.

use std::time::Duration;

use moongate_client::Client;
use moongate_values::Hue;

use crate::session::{BEAT, Done, cannot};
use crate::things::around;
use crate::walking::direction;
use crate::{Link, Session, Tone};

const MAX_WAIT_SECONDS: u32 = 3600;

const HELP: &str = "\
Looking   look [THING], examine THING, map, inventory, status, skills, score, consider NPC
Moving    go north [TILES] (or n, ne, e...), go to THING, go to ROOM, go X Y
Talking   say, whisper, yell or emote TEXT; ask NPC about WORD; tell NPC WORD
Items     get [N] THING [from HOLDER], drop [N] THING, put THING in HOLDER, give THING to NPC
          use THING [on THING], read, open, eat, drink, wear, remove
Fighting  kill NPC, murder NPC, peace, loot [CORPSE], ability [NAME]
Skills    skill NAME [on THING], tame NPC, ride PET, dismount, rename PET to NAME, say all follow me
Magic     spells, cast SPELL [on THING]
Trading   buy [N] [THING] [from NPC], sell [N] [THING] [to NPC], accept
Windows   a NUMBER chooses; close, menu THING, target THING, answer TEXT, hue NUMBER, cancel
Other     wait [SECONDS], quit; a line that begins with a full stop is a command of the shard
A thing goes by any words of its name; 2.rat is the second nearest. You walk up to it by yourself.";

/// Whether a line ends the session, which is for the caller to do.
pub fn is_quit(line: &str) -> bool {
    ["quit", "exit"]
        .iter()
        .any(|word| line.trim().eq_ignore_ascii_case(word))
}

impl<L: Link> Session<L> {
    pub(crate) fn obey(&mut self, line: &str) -> Done {
        if line.starts_with('.') {
            return self.act(|client| client.say(line));
        }
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (verb, rest) = (verb.to_lowercase(), rest.trim());
        if let Ok(number) = verb.parse() {
            return self.choose(number, rest);
        }
        let object = || match rest {
            "" => cannot(format!("`{verb}` needs more words; `help` shows them.")),
            rest => Ok(rest),
        };
        match verb.as_str() {
            "" => Ok(()),
            "help" | "?" => {
                self.show(Tone::Drawing, HELP);
                Ok(())
            }
            "look" | "l" => self.on_shard("look", rest),
            "score" | "consider" | "ability" => self.on_shard(&verb, rest),
            "examine" | "x" => self.examine(object()?),
            "map" | "m" => self.draw_map(),
            "inventory" | "inv" | "i" => self.inventory(),
            "status" => self.status(),
            "skills" => self.skills(),
            "skill" => self.use_skill(object()?),
            "tame" => self.tame(object()?),
            "ride" | "mount" => self.ride(object()?),
            "dismount" => self.dismount(),
            "rename" => self.rename(object()?),
            "go" | "walk" | "run" => self.go(object()?),
            "up" | "down" => self.go(&verb),
            _ if direction(&verb).is_some() => self.go(line),
            "say" => self.speak(Client::say, object()?),
            "whisper" => self.speak(Client::whisper, object()?),
            "yell" => self.speak(Client::yell, object()?),
            "emote" => self.speak(Client::emote, &format!("*{}*", object()?)),
            "ask" | "tell" => self.address(&verb, object()?),
            "get" | "take" => self.get(object()?),
            "drop" => self.drop(object()?),
            "put" => self.put(object()?),
            "give" | "show" => self.give(object()?),
            "use" | "read" | "open" | "eat" | "drink" => self.use_thing(object()?),
            "wear" | "wield" | "equip" => self.wear(object()?),
            "remove" | "unequip" => self.take_off(object()?),
            "loot" => self.loot(rest),
            "kill" | "attack" | "k" => self.kill(object()?, false),
            "murder" => self.kill(object()?, true),
            "peace" => self.act(|client| client.set_war_mode(false)),
            "cast" => self.cast(object()?),
            "spells" => self.act(Client::open_spellbook),
            "buy" => self.deal(true, rest),
            "sell" => self.deal(false, rest),
            "accept" => Ok(self.act(|client| client.accept_trade(true))??),
            "menu" => self.ask_menu(object()?),
            "target" => self.target(object()?),
            "answer" => Ok(self.act(|client| client.answer_prompt(Some(rest)))??),
            "hue" => match rest.parse() {
                Ok(hue) => Ok(self.act(|client| client.pick_hue(Hue(hue)))??),
                Err(_) => cannot("A hue is a number, such as 33."),
            },
            "close" | "cancel" => self.cancel(),
            "wait" => self.wait(rest),
            _ => cannot(format!(
                "There is no command `{verb}`. Type `help`, or `say` to speak."
            )),
        }
    }

    pub(crate) fn on_shard(&mut self, command: &str, words: &str) -> Done {
        self.act(|client| client.say(format!(".{command} {words}").trim_end()))
    }

    fn speak(&mut self, voice: fn(&mut Client, &str), text: &str) -> Done {
        self.act(|client| voice(client, text))
    }

    /// Where the name ends is for the shard to say, so it is asked even if nobody is found here.
    fn address(&mut self, verb: &str, words: &str) -> Done {
        let name = around(words, &["about"]);
        let name = name.1.map_or(words.split(' ').next(), |_| Some(name.0));
        if let Some(npc) = self.seek(name.unwrap_or_default(), Self::mobiles)? {
            self.approach(npc, 2)?;
        }
        self.on_shard(verb, words)
    }

    fn wait(&mut self, seconds: &str) -> Done {
        let seconds = if seconds.is_empty() {
            Ok(1)
        } else {
            seconds.parse()
        };
        let Ok(seconds @ ..=MAX_WAIT_SECONDS) = seconds else {
            return cannot(format!(
                "One can wait from 0 to {MAX_WAIT_SECONDS} seconds."
            ));
        };
        let mut left = Duration::from_secs(seconds.into());
        while !left.is_zero() && !self.link.is_interrupted() {
            self.pass(BEAT)?;
            left = left.saturating_sub(BEAT);
        }
        Ok(())
    }
}
