use std::collections::BTreeMap;

use moongate_values::{AccessLevel, Gender, Hue, MapId, Race, Skill};

use crate::Value;
use crate::declare::model;

model! {
    /// A file under `data/scenarios/`: what players do, and what they must then see or own.
    pub struct PlayScenario, strict() {
        /// What the scenario shows, for reports.
        description: String, length(200);
        /// Decides every roll, unless `mgctl test` is given `--seed`.
        seed: u32 = 1;
        /// A character, who is made and enters before the first step. Without any, there is Ann.
        player: Vec<ScenarioPlayer>, count(20);
        /// One action, what must be so after it, or both.
        step: Vec<ScenarioStep>, required(), non_empty(), count(1000);
    }

    /// A `[[player]]`: the choices on the screens that create a character.
    pub struct ScenarioPlayer, strict() {
        /// The character's name, by which steps speak of them.
        name: String, required(), non_blank(), trimmed(), ascii(), length(29);
        /// The level of their account.
        level: AccessLevel = AccessLevel::Regular;
        /// Their race.
        race: Race = Race::Human;
        /// Their gender.
        gender: Gender = Gender::Male;
        /// The `name` of a profession, which then decides statistics and skills.
        profession: Option<String>, non_blank();
        /// Unset, 60.
        strength: Option<u8>;
        /// Unset, 20.
        dexterity: Option<u8>;
        /// Unset, 10.
        intelligence: Option<u8>;
        /// Unset, 50 in swordsmanship and in tactics, and 20 in healing.
        skills: BTreeMap<Skill, u8>, strict(), non_empty(), count(4);
        /// The `town` of a starting city. Unset, the first.
        city: Option<String>, non_blank();
        /// Whether it gets the gump for scores, where the `character` framework asks for one.
        /// Otherwise it starts with the numbers above.
        chooses_scores: bool = false;
    }

    /// A `[[step]]`.
    pub struct ScenarioStep, strict() {
        /// The player who acts, and of whom the expectations speak. Unset, the first.
        player as "as": Option<String>, id();

        /// Says this. A text that starts with a dot is a command.
        say: Option<String>, non_blank(), length(256);
        /// Whispers this.
        whisper: Option<String>, non_blank(), length(256);
        /// Yells this.
        yell: Option<String>, non_blank(), length(256);
        /// Walks straight to a place or a thing: `"3 east"`, `"(1500, 1630)"`, `"baker"`.
        walk: Option<String>, id();
        /// Double-clicks a thing.
        double_click as "use": Option<String>, id();
        /// Uses a skill, as from the skill window.
        use_skill: Option<Skill>;
        /// Points the target cursor at a thing or a place.
        target: Option<String>, id();
        /// Moves an item from the ground, or `from` a container, into the backpack.
        take: Option<String>, id();
        /// Drops an item at the player's feet, or `at` a place.
        drop: Option<String>, id();
        /// Puts an item `into` a container.
        put: Option<String>, id();
        /// Hands an item `to` an NPC, or offers it to a player in a trade.
        give: Option<String>, id();
        /// Puts an item on.
        equip: Option<String>, id();
        /// Takes an item off, into the backpack.
        unequip: Option<String>, id();
        /// Buys an item `from` a vendor, or else in the shop's window that is open.
        buy: Option<String>, id();
        /// Sells an item `to` a vendor, or else in the shop's window that is open.
        sell: Option<String>, id();
        /// Goes to war with a mobile.
        attack: Option<String>, id();
        /// Casts the spell with this key from the player's book, `at` a thing or a place if given.
        /// The step ends when the next spell can be cast.
        cast: Option<String>, id();
        /// Presses a button of the newest gump, by its number or the text beside it; 0 closes it.
        press: Option<Value>;
        /// Types this at a prompt.
        answer: Option<String>, length(128);
        /// Picks this hue in the hue picker.
        pick_hue: Option<Hue>;
        /// Chooses the entry with this cliloc from the context menu `on` a thing.
        menu: Option<u32>;
        /// Ticks the player's box in the trade window.
        accept_trade: Option<bool>;
        /// Cancels the target cursor, the prompt or the trade.
        cancel: Option<bool>;
        /// Lets time pass: `"500ms"`, `"30s"`, `"1h 30m"`.
        wait: Option<String>, id();
        /// Logs the player out and in again.
        relog: Option<bool>;
        /// Shuts the shard down and starts it again. The players come back.
        restart: Option<bool>;
        /// Kills the shard and starts it again. The players come back.
        crash: Option<bool>;

        /// Makes an item or a document: in the backpack, `at` a place or `into` a container.
        add: Option<String>, id();
        /// Makes an NPC from a mobile template, one tile to the east or `at` a place.
        spawn: Option<String>, id();
        /// Puts the player at a place, or by a thing anywhere in the world.
        go: Option<String>, id();
        /// Changes the numbers of the player, or `on` another mobile.
        set: Option<ScenarioNumbers>;
        /// Runs a console command.
        console: Option<String>, non_blank();
        /// Runs Lua, in which `me` is the player and `named` holds the scenario's names.
        lua: Option<String>, non_blank();

        /// How many. Unset, a whole pile is moved, one piece is bought or sold, and `add` rolls it.
        amount: Option<u16>, range(1, 60_000);
        /// The place, for `drop`, `add`, `spawn` and `cast`.
        at: Option<String>, id();
        /// The map of the point, for `go`. Unset, the player's.
        map: Option<MapId>;
        /// The container, for `take`; the vendor, for `buy`.
        from: Option<String>, id();
        /// The container, for `put` and `add`.
        into: Option<String>, id();
        /// The receiver, for `give`; the vendor, for `sell`.
        to: Option<String>, id();
        /// The thing, for `menu` and `set`. Unset, the player.
        on: Option<String>, id();
        /// What later steps call the thing that `add` or `spawn` makes.
        name: Option<String>, id();
        /// The variables of the document that `add` makes.
        values: BTreeMap<String, Value>, count(64);
        /// The boxes and radio buttons to turn on before `press`, by number or the text beside each.
        check: Vec<Value>, one_or_more(), count(100);
        /// The boxes to turn off before `press`.
        uncheck: Vec<Value>, one_or_more(), count(100);
        /// What to type before `press`, by each field's number or the text beside it.
        fill: BTreeMap<String, String>, count(100), length(239);
        /// Whether the player runs after the mobile of `attack`, for as long as `within` waits.
        chase: Option<bool>;
        /// How long `relog`, `restart` or `crash` takes. Unset, a second.
        away: Option<String>, id();

        /// Lets time pass until the expectations hold, for this long at most.
        within: Option<String>, id();
        /// What must be so after the action.
        expect: Option<Expectations>;
        /// What must not be so, with the keys of `expect`.
        expect_not: Option<Expectations>;
    }

    /// The `set` of a step.
    pub struct ScenarioNumbers, strict() {
        /// Strength.
        strength: Option<u16>, range(1, 65_535);
        /// Dexterity.
        dexterity: Option<u16>, range(1, 65_535);
        /// Intelligence.
        intelligence: Option<u16>, range(1, 65_535);
        /// Hit points.
        hits: Option<u16>;
        /// Mana.
        mana: Option<u16>;
        /// Stamina.
        stamina: Option<u16>;
        /// Fame.
        fame: Option<i32>;
        /// Karma.
        karma: Option<i32>;
        /// A character's experience.
        experience: Option<u32>;
        /// A character's level, by giving it the least experience of that.
        level: Option<u8>, at_least(1);
        /// A character's class.
        class: Option<String>, id();
        /// Flags that a character gains.
        flags: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// Points. A cap rises to make room for them.
        skills: BTreeMap<Skill, f64>, strict(), non_empty(), range(0, 6500);
    }

    /// The `expect` or `expect_not` of a step. A number can also be `"3-8"`, `">= 3"` or `"< 8"`.
    pub struct Expectations, strict() {
        /// Text in a line that reached the player since the last action began.
        heard: Vec<String>, one_or_more(), non_empty(), non_blank(), count(100);
        /// Text in the newest gump.
        gump: Vec<String>, one_or_more(), non_empty(), non_blank(), count(100);
        /// Text in the book that was opened last.
        book: Vec<String>, one_or_more(), non_empty(), non_blank(), count(100);
        /// Text in the tooltip of each thing.
        tooltip: BTreeMap<String, Vec<String>>, one_or_more(), non_empty(), non_blank(), count(100);
        /// What is on the screen: `gump`, `book`, `cursor`, `prompt`, `hue_picker`, `trade`, `shop`.
        open: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// How many of each item the player wears and carries.
        has: BTreeMap<String, Value>, non_empty(), count(100);
        /// How many of each item are in each container, or on each mobile.
        holds: BTreeMap<String, BTreeMap<String, Value>>, non_empty(), count(100);
        /// The price of each item in the shop's window that is open.
        prices: BTreeMap<String, Value>, non_empty(), count(100);
        /// Items that the player wears.
        wears: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// Mobiles, and items on the ground, that the player sees.
        sees: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// How many of each the player sees.
        around: BTreeMap<String, Value>, non_empty(), count(100);
        /// Players, and NPCs that earlier steps named, who are dead.
        dead: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// Where the player stands. `"3 east"` counts from where they were before the last action.
        at: Option<String>, id();
        /// The map that the player is on.
        map: Option<MapId>;
        /// The room of an area that the player is in.
        room: Option<String>, id();
        /// Numbers of the status window.
        status: Option<ExpectedStatus>;
        /// Points in the skills window.
        skills: BTreeMap<Skill, Value>, strict(), non_empty();
        /// The player's experience.
        experience: Option<Value>;
        /// The player's level.
        level: Option<Value>;
        /// The player's class.
        class: Option<String>, id();
        /// Flags that the player has.
        flags: Vec<String>, one_or_more(), non_empty(), id(), count(100);
        /// Whether the shard refused the action. A refusal that is not expected fails the step.
        refused: Option<bool>;
        /// A Lua expression that is true, with `me` and `named` as in the action `lua`.
        lua: Vec<String>, one_or_more(), non_empty(), non_blank(), count(100);
    }

    /// The `status` of an expectation.
    pub struct ExpectedStatus, strict() {
        /// Strength.
        strength: Option<Value>;
        /// Dexterity.
        dexterity: Option<Value>;
        /// Intelligence.
        intelligence: Option<Value>;
        /// Hit points.
        hits: Option<Value>;
        /// The most hit points.
        hits_max: Option<Value>;
        /// Mana.
        mana: Option<Value>;
        /// The most mana.
        mana_max: Option<Value>;
        /// Stamina.
        stamina: Option<Value>;
        /// The most stamina.
        stamina_max: Option<Value>;
        /// Gold carried.
        gold: Option<Value>;
        /// Stones carried.
        weight: Option<Value>;
        /// Armour, which the client also calls physical resistance.
        armor: Option<Value>;
        /// Resistance to fire.
        fire_resistance: Option<Value>;
        /// Resistance to cold.
        cold_resistance: Option<Value>;
        /// Resistance to poison.
        poison_resistance: Option<Value>;
        /// Resistance to energy.
        energy_resistance: Option<Value>;
        /// The least damage.
        damage_min: Option<Value>;
        /// The most damage.
        damage_max: Option<Value>;
    }
}
