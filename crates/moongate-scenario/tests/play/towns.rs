//! Shops and the bank.

mod bank;
mod buying;
mod selling;

use moongate_client::ShopLine;
use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use crate::scripts::stage_with;
use crate::shard::{Shard, at};

const MOBILES: &str = "mobile = [
    { id = 'grocer', name = 'Greta', body = 0x191, script_id = 'shopkeeper' },
    { id = 'rival', name = 'Rolf', body = 0x190, script_id = 'shopkeeper' },
    { id = 'teller', name = 'Tom', body = 0x190, script_id = 'banker' },
    { id = 'staff_teller', base_id = 'teller', visibility = 'game_master' },
]";

const ITEMS: &str = "item = [
    { id = 'pebble', item_id = 0x0F8B, name = 'pebble', stackable = true, movable = true, weight = 0.01 },
    { id = 'fine_pebble', base_id = 'pebble', name = 'fine pebble', rarity = 'rare' },
    { id = 'odd_pebble', base_id = 'pebble', name = 'odd pebble', rarity = 'random_of:uncommon,legendary' },
    { id = 'charm', base_id = 'pebble', name = 'charm', loot_type = 'blessed' },
    { id = 'crown', base_id = 'pebble', name = 'crown' },
    { id = 'anvil', item_id = 0x0FAF, name = 'anvil', movable = true, weight = 150 },
    { id = 'pin', item_id = 0x1870, name = 'pin', movable = true, weight = 0.01, stackable = false },
]";

const SHOPS: &str = "
[[shop]]
id = 'grocery'
vendors = ['grocer']
buy = [
    { item = 'pebble', price = 10, amount = 40 },
    { item = 'longsword', price = 50, amount = 5, hue = 0x21, name = 'red sword' },
    { item = 'crown', price = 2147483647, amount = 9 },
    { item = 'anvil', price = 1, amount = 9 },
    { item = 'odd_pebble', price = 1000, amount = 9 },
    { item = 'pin', price = 1, amount = 60000 },
]
sell = [
    { item = 'pebble', price = 5 },
    { item = 'fine_pebble', price = 5 },
    { item = 'charm', price = 5 },
    { item = 'bag', price = 3 },
    { item = 'supply_crate', price = 3 },
    { item = 'crown', price = 1000000 },
]
[[shop]]
id = 'rivalry'
vendors = ['rival']
buy = [{ item = 'apple', price = 2 }]
";

const SHOP_FILE: &str = "templates/shops/test.toml";

fn files<'a>(others: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let own = [
        ("templates/mobiles/test.toml", MOBILES),
        ("templates/items/test.toml", ITEMS),
        (SHOP_FILE, SHOPS),
    ];
    [&own, others].concat()
}

/// Ann, with an empty backpack that is open, and an NPC two tiles from her.
fn town(npc: &str, others: &[(&str, &str)]) -> (Shard, ClientId, Serial) {
    let (mut shard, ann) = stage_with("", &files(others));
    shard.lua("for _, it in ipairs(item.contents(mobile.backpack(ann))) do item.delete(it) end");
    shard.open_backpack(ann);
    let npc = shard.hire(npc, at(2, 0));
    (shard, ann, npc)
}

impl Shard {
    fn hire(&mut self, template: &str, Point3 { x, y, z }: Point3) -> Serial {
        self.lua(&format!(
            "npc.spawn('{template}', 1, {x}, {y}, {z}, function(serial) it = serial end)"
        ));
        Serial(self.lua("it").parse().unwrap())
    }

    /// Puts a new item into Ann's backpack.
    fn stock_pack(&mut self, template: &str, amount: u16) -> Serial {
        let serial = self.lua(&format!("item.give(ann, '{template}', {amount})"));
        Serial(serial.parse().unwrap())
    }

    /// Speaks, and gives the last line that came back.
    fn ask(&mut self, id: ClientId, text: &str) -> String {
        self.play(id, |client| client.say(text));
        self.advance(std::time::Duration::from_millis(200));
        self.last_message(id).to_owned()
    }

    /// The gold on the status bar.
    fn purse(&self, id: ClientId) -> u32 {
        self.view(id).status.as_ref().unwrap().gold
    }

    fn balance(&mut self) -> u64 {
        self.lua("bank.balance(ann)").parse().unwrap()
    }

    fn fill_account(&mut self, gold: u32) {
        for rest in (1..=gold).rev().step_by(10_000) {
            let pile = self.stock_pack("gold_coin", rest.min(10_000).try_into().unwrap());
            assert_eq!(self.lua(&format!("bank.deposit_item(ann, {pile})")), "0");
        }
    }

    fn window(&self, id: ClientId) -> Vec<ShopLine> {
        let shop = self.view(id).shop.clone();
        shop.map(|it| it.lines).unwrap_or_default()
    }

    fn line(&self, id: ClientId, name: &str) -> ShopLine {
        let found = self.window(id).into_iter().find(|it| it.name == name);
        found.unwrap_or_else(|| panic!("no {name} in {:?}", self.window(id)))
    }

    /// Asks the nearest vendor for its wares, buys these, and gives the answer.
    fn purchase(&mut self, id: ClientId, order: &[(&str, u16)]) -> String {
        self.ask(id, "vendor buy");
        let order = order
            .iter()
            .map(|(name, it)| (self.line(id, name).serial, *it));
        let order: Vec<_> = order.collect();
        self.play(id, |client| client.buy(&order)).unwrap();
        self.last_message(id).to_owned()
    }

    fn sale(&mut self, id: ClientId, order: &[(Serial, u16)]) -> String {
        self.ask(id, "vendor sell");
        self.play(id, |client| client.sell(order)).unwrap();
        self.last_message(id).to_owned()
    }
}

#[test]
fn no_starter_shop_pays_what_another_asks() {
    let catalog = crate::shard::catalog(&[]);
    let wares: Vec<_> = catalog.shops().flat_map(|it| it.wares()).collect();
    assert!(wares.len() > 50);
    for wanted in catalog.shops().flat_map(|it| it.wanted()) {
        for ware in wares.iter().filter(|it| it.item.id == wanted.item.id) {
            assert!(wanted.price < ware.price, "{}", ware.item.id);
        }
    }
}

#[test]
fn a_root_can_add_its_own_words_for_a_keyword() {
    let words = "keyword = [{ id = 0x3C, phrases = ['  Händler,  KAUFEN '] }]";
    let (mut shard, ann, _) = town("grocer", &[("data/keywords.toml", words)]);
    for miss in ["vendor buy", "händler verkaufen", "großhändler kaufen"] {
        shard.ask(ann, miss);
        assert_eq!(shard.window(ann), []);
    }
    shard.ask(ann, "He, HÄNDLER: kaufen!");
    assert_eq!(shard.line(ann, "pebble").price, 10);
}
