//! The content that the simulation plays on: the starter's, with wares, a letter and creatures
//! whose numbers the checker knows. There are two editions of it, for reloads.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use moongate_maps::{MapSpec, Maps};
use moongate_templates::{Catalog, Options, load};
use moongate_values::{Graphic, MapId, Point3, TileTable};

pub(super) const MAP: MapId = MapId::Felucca;
pub(super) const SQUARE: Point3 = Point3::new(200, 200, 0);

pub(super) const GOLD: &str = "gold_coin";
pub(super) const CHECK: &str = "bank_check";
pub(super) const LETTER: &str = "reward_letter";
pub(super) const CLAIMED_LETTER: &str = "claimed letter";
pub(super) const REWARDS: [(&str, i64); 3] = [(GOLD, 777), ("seal", 3), ("purse", 1)];
pub(super) const GRIMOIRE: &str = "grimoire";
pub(super) const POTION: &str = "white_potion";
pub(super) const BOMB: &str = "purple_potion";
pub(super) const PREY: &str = "prey";
pub(super) const STEED: &str = "steed";
pub(super) const STABLED: &str = "stabled steed";
pub(super) const STABLE_FEE: i64 = 30;
/// What prey and steeds carry.
pub(super) const CREATURE_GOLD: i64 = 70;
pub(super) const CARVED: (&str, i64) = ("cut_of_raw_ribs", 2);

/// Something that the merchant deals in.
pub(super) struct Ware {
    pub(super) id: &'static str,
    /// What a player pays, in each edition.
    pub(super) price: [i64; 2],
    /// What a player gets, in each edition.
    pub(super) offer: [i64; 2],
}

const fn ware(id: &'static str, price: [i64; 2], offer: [i64; 2]) -> Ware {
    Ware { id, price, offer }
}

pub(super) const WARES: &[Ware] = &[
    ware("arrow", [7, 9], [2, 3]),
    ware("apple", [11, 11], [4, 4]),
    ware("opal", [101, 97], [41, 43]),
    ware("bag", [13, 17], [5, 6]),
    ware("robe", [29, 31], [12, 12]),
    ware("halberd", [53, 59], [20, 21]),
    ware("wooden_shield", [37, 47], [15, 16]),
    ware("cleaver_of_doom", [61, 67], [23, 24]),
];

/// The second edition renames the opal, lacks the trinket, and does not stack beads.
const EDITION_ITEMS: [&str; 2] = [
    "item = [
        { id = 'opal', aliases = ['fire_opal'], base_id = 'base_pile', item_id = 0x0F21 },
        { id = 'bead', base_id = 'base_pile', item_id = 0x0F10 },
        { id = 'trinket', base_id = 'base_pile', item_id = 0x0F13 },
    ]",
    "item = [
        { id = 'fire_opal', aliases = ['opal'], base_id = 'base_pile', item_id = 0x0F21 },
        { id = 'bead', base_id = 'base_pile', item_id = 0x0F10, stackable = false },
    ]",
];

/// Blood and wear are off, since their chance is the game's to roll.
const SETTINGS: &str = "
[ultima]
bank = { max_items = 20, min_check = 100 }
combat = { blood_enabled = false, weapon_wear_percent = 0, armor_wear_percent = 0, global_attack_speed = 4.0 }
crime = { criminal_seconds = 2, guards_enabled = false }
regeneration = { fatigue_enabled = false, hunger_minutes = 1, thirst_enabled = false, stamina_seconds = 0.5, mana_seconds = 0.2 }
skills = { gain_enabled = false }
pets = { loyalty_drain_minutes = 1, stray_hours = 65535 }
stable = { max_pets = 2, fee = 30 }
";

/// It also restores what its victims have lost as murderers, and leaves them hungry.
const DOOM_STONE: &str = "
doom_stone = {}
function doom_stone.renew(user)
    mobile.set_stats(user, { strength = 100, intelligence = 100, mana = 100 })
    mobile.set_skill(user, SkillType.Magery, 95)
    mobile.set_skill(user, SkillType.AnimalTaming, 90)
    mobile.set_murders(user, 0, 0)
    mobile.set_hunger(user, 5)
end
function doom_stone.on_use(_, user)
    doom_stone.renew(user)
    mobile.kill(user)
    return true
end
";

const TAMING: &str = "creature = [{ template = 'steed', min_skill = 10, food = ['fruit'] }]";

const STARTING_ITEMS: &str = "
[[set]]
common = true
items = [
    { items = ['gold_coin'], amount = 9000, equip = false, newbie = false },
    { items = ['cleaver_of_doom'], equip = true },
    { items = ['shirt'], equip = true, newbie = false },
    { items = ['bag'], equip = false, newbie = false },
    { items = ['bead'], amount = 30, equip = false, newbie = false },
    { items = ['apple'], amount = 9, equip = false },
]
";

pub(super) static EDITIONS: LazyLock<[Arc<Catalog>; 2]> = LazyLock::new(|| [0, 1].map(edition));

/// The id by which a template is known in both editions.
pub(super) fn lasting_id(id: &str) -> &str {
    if id == "fire_opal" { "opal" } else { id }
}

pub(super) fn ware_drawn_as(graphic: Graphic) -> Option<&'static Ware> {
    let is_drawn_so = |id| EDITIONS[0].item(id).is_some_and(|it| it.item_id == graphic);
    WARES.iter().find(|ware| is_drawn_so(ware.id))
}

pub(super) fn maps() -> Arc<Maps> {
    let spec = MapSpec::new(MAP, 0, 512, 512);
    Arc::new(Maps::open_ground(EDITIONS[0].tiles(), [spec]))
}

fn edition(number: usize) -> Arc<Catalog> {
    let city = format!(
        "starting_city = [{{ town = 'Town', description = 'The square', location = '{SQUARE}', \
         map = '{MAP}', cliloc = 1075074 }}]"
    );
    let (meat, amount) = CARVED;
    let carve = format!(
        "carve = [{{ id = 'prey', entries = [{{ item = '{meat}', amount = {amount} }}] }}]"
    );
    let files = [
        ("config/moongate.toml", SETTINGS),
        ("data/starting_cities.toml", &city),
        ("data/starting_items.toml", STARTING_ITEMS),
        ("data/taming.toml", TAMING),
        ("scripts/items/doom_stone.lua", DOOM_STONE),
        ("templates/books/reward.toml", &letter()),
        ("templates/carves/trial.toml", &carve),
        ("templates/items/edition.toml", EDITION_ITEMS[number]),
        (
            "templates/items/trial.toml",
            include_str!("root/items.toml"),
        ),
        (
            "templates/mobiles/trial.toml",
            include_str!("root/mobiles.toml"),
        ),
        ("templates/shops/trial.toml", &shop(number)),
    ];
    let unwanted = moongate_starter::files().map(|(path, _)| path);
    let source = unwanted
        .filter(|path| {
            path.starts_with("templates/spawns/") || path.starts_with("templates/areas/")
        })
        .fold(moongate_starter::source(), |it, path| it.without_file(path));
    let source = (files.iter()).fold(source, |it, (path, text)| it.with_file(path, *text));
    let loaded = load(&source, TileTable::built_in(), &Options::default());
    let catalog = loaded.catalog;
    Arc::new(catalog.unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics)))
}

fn letter() -> String {
    let mut text = format!("title = 'Reward'\ncontent = 'For you.'\nitem_template = '{LETTER}'\n");
    for (id, amount) in REWARDS {
        _ = writeln!(
            text,
            "[[attachments]]\nitem_template = '{id}'\namount = {amount}"
        );
    }
    text
}

fn shop(edition: usize) -> String {
    let mut text = "[[shop]]\nid = 'trial'\nvendors = ['merchant']\n".to_owned();
    for Ware { id, price, offer } in WARES {
        let (price, offer) = (price[edition], offer[edition]);
        _ = writeln!(
            text,
            "[[shop.buy]]\nitem = '{id}'\nprice = {price}\namount = 900"
        );
        _ = writeln!(text, "[[shop.sell]]\nitem = '{id}'\nprice = {offer}");
    }
    text
}
