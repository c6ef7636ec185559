//! The text client, on the virtual clock.

use std::mem;
use std::time::Duration;

use moongate_client::{Client, ConnectionError};
use moongate_protocol::ServerPacket;
use moongate_scenario::ClientId;
use moongate_terminal::{Line, Link, Session};
use moongate_values::{AccessLevel, Point3};
use proptest::prelude::*;

use crate::shard::{SECOND, Shard, WALL_X, at, catalog};

struct Seat {
    shard: Shard,
    id: ClientId,
    screen: String,
}

impl Link for Seat {
    fn client(&self) -> &Client {
        self.shard.client(self.id)
    }

    fn with_client<T>(&mut self, action: impl FnOnce(&mut Client) -> T) -> T {
        self.shard.act(self.id, action)
    }

    fn sync(&mut self) -> Result<(), ConnectionError> {
        self.pass(Duration::from_millis(1))
    }

    fn pass(&mut self, time: Duration) -> Result<(), ConnectionError> {
        self.shard.advance(time);
        self.shard
            .is_connected(self.id)
            .then_some(())
            .ok_or(ConnectionError::Closed)
    }

    fn show(&mut self, line: Line) {
        self.screen += &format!("{}\n", line.text());
    }

    fn is_interrupted(&mut self) -> bool {
        false
    }
}

struct Player(Session<Seat>);

impl Player {
    fn on(mut shard: Shard, level: AccessLevel) -> Self {
        let id = shard.enter_as("Ann", level);
        let mut session = Session::new(Seat {
            shard,
            id,
            screen: String::new(),
        });
        session.start().unwrap();
        Self(session)
    }

    fn new() -> Self {
        Self::on(Shard::new(), AccessLevel::Regular)
    }

    fn staff() -> Self {
        Self::on(Shard::new(), AccessLevel::GameMaster)
    }

    /// In the starter root as it is shipped.
    fn newcomer(seed: u64) -> Self {
        let files: Vec<_> = moongate_starter::files().collect();
        let mut shard = Shard::on(catalog(&files), seed);
        shard.advance(10 * SECOND);
        Self::on(shard, AccessLevel::Regular)
    }

    fn types(&mut self, line: &str) -> String {
        self.0.command(line).unwrap();
        let screen = mem::take(&mut self.0.link().screen);
        println!("> {line}\n{screen}");
        screen
    }

    /// Each command, and what it must bring to the screen.
    #[track_caller]
    fn plays(&mut self, steps: &[(&str, &str)]) {
        for (line, text) in steps {
            let screen = self.types(line);
            assert!(
                screen.contains(text),
                "`{line}` did not show {text:?}, but:\n{screen}"
            );
        }
    }

    fn shard(&mut self) -> &mut Shard {
        &mut self.0.link().shard
    }

    fn at(&mut self) -> Point3 {
        self.0.link().client().me().at
    }
}

#[test]
fn a_newcomer_finishes_the_adventure() {
    for seed in 1..=3 {
        let mut ann = Player::newcomer(seed);
        ann.plays(&[
            ("look", "Vega, the carters' clerk"),
            ("read letter", "show this letter to Vega"),
            ("give letter to vega", "Take this oil to Odo"),
            ("go north", "Chandlers' Street"),
            ("go 1496 1490", "The Reed Shore"),
            ("w", "Under the Dark Lamp"),
            ("give oil to odo", "Skrit the ratman has the lens"),
            ("n", "Bramble Hollow"),
            ("n", "The Midden"),
            ("go 1445 1450", ""),
            ("kill skrit", "Skrit the ratman chief dies."),
            ("loot", "You take amber lens."),
            ("go to dark lamp", "Under the Dark Lamp"),
            ("give lens to odo", "You are a lamplighter now"),
            ("wear ring", "You put on lamplighter's ring."),
            ("score", "level 2"),
        ]);
    }
}

#[test]
fn items_go_by_the_words_of_their_names() {
    let mut ann = Player::new();
    ann.shard().add("ring_of_strength", at(5, 3));
    ann.shard().add("bag", at(0, 4));
    ann.shard().add("ruby 5", at(0, 5));
    ann.plays(&[
        ("get crown", "You see no `crown`."),
        ("GET the Ring", "You take ring of strength."),
        ("wear ring", "You put on ring of strength."),
        ("status", "Strength 65"),
        ("remove ring", "You take off ring of strength."),
        ("get 9 ruby", "That pile holds only 5."),
        ("get 2 ruby", "You take 2 ruby."),
        ("put ruby in bag", "You put 2 ruby in bag."),
        ("open bag", "In bag: 2 ruby."),
        ("get all from bag", "You take 2 ruby."),
        ("drop ring", "You drop ring of strength."),
        ("examine ring", "Weight"),
        ("i", "2 ruby"),
        ("drop 0 ruby", "An amount is from 1"),
        ("dance", "There is no command `dance`."),
    ]);
    assert!(!ann.types("i").contains("ring"));
}

#[test]
fn a_refused_lift_is_not_reported_as_done() {
    let mut ann = Player::new();
    ann.shard().add("training_dummy", at(1, 0));
    let screen = ann.types("get dummy");
    assert!(
        screen.contains("cannot") && !screen.contains("You take"),
        "{screen}"
    );
}

#[test]
fn a_walk_goes_round_a_wall_which_the_map_then_shows() {
    let mut ann = Player::new();
    ann.plays(&[
        ("e", "After 9 tiles east, something is in the way."),
        ("map", "@ #"),
    ]);
    let beyond = at(WALL_X + 2, 0);
    ann.types(&format!("go {} {}", beyond.x, beyond.y));
    assert_eq!(ann.at(), beyond);
    ann.plays(&[
        ("se 2", "You go 2 tiles south-east."),
        ("n 0", "from 1 to 1000"),
    ]);
    assert_eq!(ann.at(), at(WALL_X + 4, 2));
}

#[test]
fn a_gump_is_a_numbered_list() {
    let mut ann = Player::staff();
    ann.plays(&[
        (
            ".gump example_form name=Ann",
            "  1. Name [Ann]\n  2. [x] On deck\n  3. [ ] In a cabin",
        ),
        ("3", "  2. [ ] On deck\n  3. [x] In a cabin"),
        ("1 Bea", "Name [Bea]"),
        ("9", "There is no choice 9."),
        ("5", "Vesper"),
        ("close", ""),
        ("1", "Nothing is waiting for a number."),
    ]);
}

#[test]
fn a_vendor_deals_by_word_and_by_number() {
    let mut ann = Player::staff();
    ann.plays(&[
        ("buy", "No shopkeeper is near"),
        (".spawn town_weaponsmith", "target THING"),
        ("target here", ""),
        ("buy", "1. dagger, 21 gold"),
        ("7 2", ""),
        ("i", "club, club"),
        ("buy mace from weaponsmith", ""),
        ("i", "mace"),
        ("buy crown", "does not deal in `crown`"),
        ("sell mace", ""),
        ("menu weaponsmith", "1. Buy"),
        ("kill weaponsmith", "If you mean it, type `murder`."),
    ]);
    assert!(!ann.types("i").contains("mace"));
}

#[test]
fn a_book_is_read_out() {
    let mut ann = Player::new();
    let book = ann.shard().add("book_of_roads", at(1, 0));
    let shard = ann.shard();
    let staff = shard.staff();
    shard.play(staff, |client| client.double_click(book));
    let opened = shard.act(staff, Client::take_packets);
    let title = opened.iter().find_map(|packet| match packet {
        ServerPacket::OpenBook(book) => Some(book.title.clone()),
        _ => None,
    });
    let title = title.unwrap();
    let screen = ann.types(&format!("read {title}"));
    assert!(
        screen.contains(&title) && screen.lines().count() > 10,
        "{screen}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_line_breaks_the_client_or_reaches_the_terminal(
        lines in prop::collection::vec(
            "(go|n|get|put|give|use|buy|sell|say|ask|target|wear|loot|hue|1|0|\\PC)( (to|in|from|on|me|pack|all|gold|2\\.|0|7|99999|,|\x1b\\[2J|\\PC{0,3})){0,4}",
            50,
        ),
    ) {
        let mut ann = Player::new();
        for line in lines {
            prop_assert!(!ann.types(&line).contains(|it: char| it.is_control() && it != '\n'));
        }
    }
}

#[test]
fn a_mage_lists_and_casts_spells() {
    let mut ann = Player::staff();
    ann.plays(&[
        ("spells", "There is no spellbook at hand."),
        (".add apprentice_spellbook", "Choose with"),
        ("target here", "spellbook"),
        ("get spellbook", ""),
        (
            "spells",
            "Circle 1: Clumsy, Create Food, Feeblemind, Heal, Magic Arrow,",
        ),
        ("cast heal on me", "You lack reagents for that spell."),
        (".add_reagents all", "added: 8"),
        ("cast Night_Sight on me", "You say, \"In Lor\""),
        ("cast magic", "Which spell: Magic Arrow, Magic Trap,"),
        ("cast poison", "You have no book with that spell at hand."),
        ("cast frog", "There is no spell `frog`."),
        (".spawn town_baker", "Choose with"),
        ("target here", ""),
        ("cast weak at baker", "If you mean it, type `target baker`."),
    ]);
    let id = ann.0.link().id;
    assert_eq!(ann.shard().carried(id, "spider_silk"), [19]);
}

#[test]
fn a_player_tames_a_horse_and_rides_it() {
    let tamer = "events.on('character_entered_world', function(it)
        mobile.set_skill(it.serial, SkillType.AnimalTaming, 100)
        npc.spawn('horse', it.map, it.x, it.y - 6, it.z)
    end)";
    let mut ann = Player::on(
        Shard::with(&[("scripts/init.lua", tamer)]),
        AccessLevel::Regular,
    );
    ann.plays(&[
        ("skill juggling", "There is no skill `juggling`."),
        ("skill hiding", "You fail to hide."),
        ("wait 10", ""),
        ("ride horse", "That is not your pet."),
        ("tame horse", "It takes you for its owner."),
        ("skill animal lore on horse", "Loyalty: 100 of 100."),
        ("rename horse to Bess", "Its name is Bess."),
        ("say Bess stay", "Your pet obeys: Bess."),
        ("ride bess", "You mount Bess."),
        ("status", "Followers 1/5, riding"),
        ("dismount", "You dismount."),
        ("dismount", "You are not riding."),
    ]);
}
