//! The settings under `[ultima]`. To add one, declare it here: it wins over the same name in an
//! `idle` list.

use moongate_values::Rarity;

use super::LocalizationSettings;
use crate::declare::model;

model! {
    /// `[ultima]`.
    pub struct UltimaSettings, idle(&[
        "help", "schedule"
    ]) {
        /// The folder of the Ultima Online client. Unset, the shard runs on open, level ground.
        ultima_path: String;
        /// The same as `[localization]`.
        localization: LocalizationSettings;
        /// The world.
        world: WorldSettings;
        /// Bulletin boards.
        bulletin_boards: BoardSettings;
        /// The jail.
        jail: JailSettings;
        /// Sight.
        line_of_sight: SightSettings;
        /// Items.
        items: ItemSettings;
        /// A new character's items.
        starting_items: StartingItemSettings;
        /// Characters.
        characters: CharacterSettings;
        /// Skills and statistics.
        skills: SkillSettings;
        /// NPCs.
        npcs: NpcSettings;
        /// Pets.
        pets: PetSettings;
        /// Stables.
        stable: StableSettings;
        /// Experience and levels.
        experience: ExperienceSettings;
        /// Spawn regions.
        spawns: SpawnSettings;
        /// Hit points, stamina, mana, hunger and thirst.
        regeneration: RegenerationSettings;
        /// Fighting.
        combat: CombatSettings;
        /// Criminals and guards.
        crime: CrimeSettings;
        /// Murderers.
        murder: MurderSettings;
        /// Vendors.
        vendors: VendorSettings;
        /// The bank.
        bank: BankSettings;
        /// What characters pay for the days that they are away.
        rent: RentSettings;
    }

    /// `[ultima.rent]`.
    pub struct RentSettings {
        /// Whether rent is charged, and an item's `rent` has any effect.
        enabled: bool = false;
        /// The gold that every character pays for a day.
        base: u32 = 100;
        /// The real rent, which is half of an item's `rent`, from which it is charged. An item
        /// above it counts as rare.
        threshold: u32 = 10_000, at_least(1);
    }

    /// `[ultima.pets]`. Loyalty runs from 100 down to 0, where a pet goes wild.
    pub struct PetSettings {
        /// The most follower slots that a character fills with pets, mount and summons.
        max_followers: u8 = 5, range(1, 100);
        /// The minutes between two losses of loyalty. Only those count that it spends on the map.
        loyalty_drain_minutes: u16 = 60, at_least(1);
        /// The loyalty that is lost each time.
        loyalty_drain: u8 = 10, range(0, 100);
        /// The loyalty that one piece of food gives.
        food_gain: u8 = 10, range(1, 100);
        /// The loyalty that an order gives when it is obeyed.
        obey_gain: u8 = 1, range(0, 100);
        /// The loyalty that an order costs when it is refused.
        disobey_loss: u8 = 3, range(0, 100);
        /// The hours after which a creature that was a pet, and is wild again, leaves the world.
        stray_hours: u16 = 72, at_least(1);
    }

    /// `[ultima.stable]`.
    pub struct StableSettings {
        /// The most pets that a character keeps in the stables.
        max_pets: u8 = 10, range(1, 50);
        /// The gold that stabling one costs.
        fee: u32 = 30;
    }

    /// `[ultima.vendors]`: what they pay for a rare item, in percent of the shop's price.
    pub struct VendorSettings {
        /// For an uncommon item.
        uncommon_percent: u32 = 150, range(100, 1_000_000);
        /// For a rare item.
        rare_percent: u32 = 200, range(100, 1_000_000);
        /// For an epic item.
        epic_percent: u32 = 400, range(100, 1_000_000);
        /// For a legendary item.
        legendary_percent: u32 = 1000, range(100, 1_000_000);
    }

    /// `[ultima.bank]`.
    pub struct BankSettings {
        /// The items in a player's box, with those in its bags. 0 leaves only the limit of every
        /// container, 3000.
        max_items: u32 = 125, range(0, 10_000);
        /// The most gold in one withdrawal.
        max_withdraw: u32 = 60_000, range(1, 60_000);
        /// The smallest check that a banker writes.
        min_check: u32 = 5000, range(1, 2_000_000_000);
        /// The largest.
        max_check: u32 = 1_000_000, range(1, 2_000_000_000);
    }

    /// `[ultima.world]`.
    pub struct WorldSettings {
        /// How many tiles away a player sees mobiles and items.
        view_range: u8 = 18, range(5, 24);
        /// The real seconds of a minute in the game. With 5, a day lasts two hours.
        seconds_per_uo_minute: u16 = 5, range(1, 3600);
        /// How dark the day is. 0 is full light, and 30 is black.
        day_light: u8 = 0, range(0, 31);
        /// How dark the night is.
        night_light: u8 = 12, range(0, 31);
        /// How dark a region of type `dungeon` is, at any hour.
        dungeon_light: u8 = 26, range(0, 31);
        /// How dark a region of type `jail` is, at any hour.
        jail_light: u8 = 9, range(0, 31);
        /// The darkness from which lamp posts burn.
        lamp_post_light: u8 = 6, range(0, 31);
        /// Whether the seasons follow one another. A desolate map stays so.
        season_rotation: bool = false;
        /// The game's days in one season, when they rotate.
        days_per_season: u16 = 12, range(1, 365);
        /// The side, in tiles, of the square in which an NPC looks for a path.
        pathfinding_range: u8 = 38, range(8, 64);
        /// The most tiles that one search for a path looks at.
        pathfinding_max_nodes: u16 = 1000, range(50, 20_000);
    }

    /// `[ultima.jail]`.
    pub struct JailSettings {
        /// The most gold that is taken at the end of a sentence, from the backpack and then the bank.
        fine_gold: u32 = 500, range(0, 1_000_000_000);
        /// The longest sentence, in real days.
        max_days: u16 = 30, range(1, 3650);
    }

    /// `[ultima.bulletin_boards]`.
    pub struct BoardSettings {
        /// The real days that a thread stays after its newest post. With 0 it stays for ever.
        expire_days: u16 = 7;
        /// The posts on one board. Past that, the thread that has been quiet longest goes.
        max_messages: u8 = 50, range(2, 200);
        /// The seconds that a character waits between two new threads. Staff do not wait.
        thread_seconds: u32 = 120;
        /// The seconds that a character waits between two replies.
        reply_seconds: u32 = 30;
    }

    /// `[ultima.line_of_sight]`.
    pub struct SightSettings {
        /// The most tiles that a line of sight spans.
        max_distance: u8 = 25, range(1, 255);
    }

    /// `[ultima.items]`.
    pub struct ItemSettings {
        /// The item template of a character's backpack.
        backpack_template: String = "backpack".into(), id();
        /// The item template of gold, which must be stackable.
        gold_template: String = "gold_coin".into(), id();
        /// Whether an item's `strength_required` keeps weaker characters from wearing it.
        enforce_strength: bool = true;
    }

    /// `[ultima.starting_items]`.
    pub struct StartingItemSettings {
        /// How many of a new character's highest skills bring their sets.
        best_skills: u8 = 3, at_least(1);
    }

    /// `[ultima.characters]`.
    pub struct CharacterSettings, idle(&["deletion_delay_hours"]) {
        /// The characters of one account: 1, 5, 6 or 7, which is what the client can show.
        max_per_account: u8 = 7, range(1, 7);
    }

    /// `[ultima.skills]`.
    pub struct SkillSettings {
        /// The most points in all of a character's skills together.
        total_cap: u32 = 700, range(1, 100_000);
        /// The most strength, dexterity and intelligence together.
        stat_cap: u32 = 225, range(30, 100_000);
        /// The most that one statistic rises to.
        stat_max: u16 = 100, at_least(1);
        /// Whether skills and statistics rise with use.
        gain_enabled: bool = true;
        /// How long a statistic rests after a chance to rise.
        stat_gain_minutes: u16 = 10, range(0, 1440);
    }

    /// `[ultima.npcs]`.
    pub struct NpcSettings {
        /// The milliseconds between two calls of `on_think`.
        think_interval_ms: u32 = 500, range(50, 60_000);
        /// Within how many tiles an NPC notices an arrival or a death.
        sense_range: u8 = 8, range(1, 24);
        /// Within how many tiles an NPC with a dialogue answers.
        talk_range: u8 = 5, range(1, 18);
        /// How many tiles from where it spawned a `sentinel` pursues, and from where it left its
        /// zone one with `stay_zone`.
        pursuit_distance: u16 = 40, range(0, 10_000);
        /// The seconds between two uses of a fighter's abilities.
        ability_seconds: u16 = 8, range(1, 3600);
    }

    /// `[ultima.experience]`.
    pub struct ExperienceSettings {
        /// The experience from level 1 to 2. From 2 to 3 takes twice that, from 3 to 4 three times.
        level_step: u32 = 500, at_least(1);
        /// The highest level of a character.
        max_level: u8 = 50, at_least(1);
    }

    /// `[ultima.spawns]`.
    pub struct SpawnSettings {
        /// Whether a region's first round after a start fills it to `max`, whatever `call` is.
        initial_fill: bool = true;
        /// Whether the staff who are online are told when NPCs have spawned.
        report_to_staff: bool = true;
    }

    /// `[ultima.regeneration]`.
    pub struct RegenerationSettings {
        /// The seconds for one hit point.
        hits_seconds: f64 = 11.0, range(0, 3600), positive();
        /// The seconds for one point of stamina.
        stamina_seconds: f64 = 7.0, range(0, 3600), positive();
        /// The seconds for one point of mana, which intelligence and meditation cut to a tenth.
        mana_seconds: f64 = 7.0, range(0, 3600), positive();
        /// Whether players grow hungry, and then regain no hit points.
        hunger_enabled: bool = true;
        /// Whether players grow thirsty, and then regain no stamina.
        thirst_enabled: bool = true;
        /// Whether running and overloading cost stamina.
        fatigue_enabled: bool = true;
        /// The minutes of play for one point of hunger and of thirst, out of 20.
        hunger_minutes: u16 = 5, range(1, 1440);
    }

    /// `[ultima.combat]`.
    pub struct CombatSettings {
        /// Multiplies the pace of every swing.
        global_attack_speed: f64 = 1.0, range(0, 100), positive();
        /// Divides what NPCs do to players.
        npc_damage_rate: f64 = 1.0, range(0, 100), positive();
        /// The stamina that a swing costs a player.
        attack_stamina: u8 = 0, range(0, 100);
        /// The reach of fists and of weapons that do not shoot, in tiles.
        max_range: u8 = 1, range(1, 24);
        /// The seconds without a swing after which a fight is over.
        combatant_seconds: u16 = 60, range(1, 3600);
        /// Whether the damage of a hit shows over its victim.
        display_damage_numbers: bool = true;
        /// Whether a hit leaves blood on the ground.
        blood_enabled: bool = true;
        /// The most splashes of blood beside the one under the victim.
        blood_pieces: u8 = 2, range(0, 8);
        /// The seconds that blood lies at least.
        blood_seconds: u8 = 5, range(1, 60);
        /// How long a player must have stood still to shoot.
        archery_stand_still_seconds: f64 = 1.0, range(0, 60);
        /// How often, in percent, a hit takes a point of durability from a player's weapon.
        weapon_wear_percent: u8 = 4, range(0, 100);
        /// How often, in percent, a hit takes a point of durability from the armour that it strikes.
        armor_wear_percent: u8 = 10, range(0, 100);
    }

    /// `[ultima.crime]`.
    pub struct CrimeSettings {
        /// The seconds that one stays a criminal after a crime.
        criminal_seconds: u32 = 120, range(1, 86_400);
        /// Whether guards go after outlaws, and come when called.
        guards_enabled: bool = true;
        /// Whether a guard kills a player in one blow, as it does an NPC. Otherwise they fight.
        guards_kill_players: bool = true;
        /// The seconds that a guard who was called stays.
        guard_seconds: u32 = 40, range(1, 86_400);
        /// The mobile template of a guard who is called.
        guard_template: String = "guard".into(), id();
        /// The same in Ilshenar and Malas.
        archer_guard_template: String = "archerguard".into(), id();
    }

    /// `[ultima.murder]`.
    pub struct MurderSettings {
        /// The real hours in which one short-term murder fades.
        short_term_hours: u16 = 8, range(1, 8760);
        /// The real hours in which one kill fades.
        long_term_hours: u16 = 40, range(1, 8760);
        /// The seconds after a death at which the victim is asked to report it.
        report_delay_seconds: u32 = 4, range(1, 86_400);
        /// The minutes before a victim can report the same killer again.
        recently_reported_minutes: u32 = 10, range(1, 86_400);
        /// The seconds for which an attack on a player is remembered.
        aggressor_seconds: u32 = 120, range(1, 86_400);
    }
}

impl RentSettings {
    /// The rarity that an item counts as: at least rare, if its real rent is above the threshold.
    pub fn rarity(&self, own: Rarity, rent: Option<i32>) -> Rarity {
        let is_dear = rent.is_some_and(|it| i64::from(it) > 2 * i64::from(self.threshold));
        match self.enabled && is_dear {
            true => own.max(Rarity::Rare),
            false => own,
        }
    }
}

impl VendorSettings {
    /// What vendors pay for an item of this rarity, in percent of the shop's price.
    pub fn percent_for(&self, rarity: Rarity) -> u64 {
        u64::from(match rarity {
            Rarity::Uncommon => self.uncommon_percent,
            Rarity::Rare => self.rare_percent,
            Rarity::Epic => self.epic_percent,
            Rarity::Legendary => self.legendary_percent,
            _ => 100,
        })
    }
}
