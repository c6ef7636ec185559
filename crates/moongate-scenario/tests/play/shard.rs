//! The starter shard on a small stage: a wall, a pond and a stair near the first starting city.

use std::net::Ipv4Addr;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use moongate_client::{Client, Item, NewCharacter, Place, View};
use moongate_game::{ScriptLevel, Setup};
use moongate_maps::{Land, MapSpec, Maps};
use moongate_scenario::{ClientId, Simulation};
use moongate_templates::{Catalog, Options, load};
use moongate_values::{
    AccessLevel, Graphic, MapId, Point3, Serial, TileFacts, TileFlags, TileTable,
};
use moongate_world::{Holder, ItemId, Items, MobileId, World};

pub(crate) const START: Point3 = Point3::new(1496, 1628, 0);
/// A wall runs north to south, ten tiles east of the start.
pub(crate) const WALL_X: i16 = 10;
/// A tile of water, ten tiles south of the start.
pub(crate) const POND_Y: i16 = 10;
/// A step of height 4, ten tiles west of the start.
pub(crate) const STAIR_X: i16 = -10;
/// A tile of roof at height 20, twelve tiles north of the start.
pub(crate) const ROOF_Y: i16 = -12;
pub(crate) const BOULDER: Graphic = Graphic(0x1363);
pub(crate) const WALL: Graphic = Graphic(0x0080);
const ROOF: Graphic = Graphic(0x05A3);
pub(crate) const STAIR: Graphic = Graphic(0x0722);

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const STARTER_AREA: &str = "templates/areas/dark_lamp.toml";
pub(crate) const PASSWORD: &str = "secret";

/// The ground so many tiles east and south of the start.
pub(crate) fn at(east: i16, south: i16) -> Point3 {
    Point3::new(
        START.x.strict_add_signed(east),
        START.y.strict_add_signed(south),
        0,
    )
}

/// A game with a game master who stands by. When it ends, the world must be sound, no client may
/// have been sent anything that it could not use, and no script's warning may be left unread.
pub(crate) struct Shard {
    simulation: Simulation,
    staff: Option<ClientId>,
}

impl Shard {
    pub(crate) fn new() -> Self {
        Self::with(&[])
    }

    /// The starter root with these files added or replaced.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        Self::on(catalog(files), 1)
    }

    pub(crate) fn with_items(items: &str) -> Self {
        Self::with(&[("templates/items/test.toml", items)])
    }

    pub(crate) fn with_settings(settings: &str) -> Self {
        Self::with(&[("config/moongate.toml", settings)])
    }

    pub(crate) fn on(catalog: Arc<Catalog>, seed: u64) -> Self {
        Self::set_up(setup(catalog, seed))
    }

    pub(crate) fn set_up(setup: Setup) -> Self {
        Self {
            simulation: Simulation::new(setup),
            staff: None,
        }
    }

    /// Logs in to an account, as far as the character list.
    pub(crate) fn log_in(&mut self, account: &str) -> ClientId {
        self.connect(Client::new(account, PASSWORD))
    }

    pub(crate) fn connect(&mut self, client: Client) -> ClientId {
        self.join(client, Ipv4Addr::LOCALHOST.into())
    }

    /// Plays the character of that name on the account of that name, making both if need be.
    pub(crate) fn enter(&mut self, character: impl Into<NewCharacter>) -> ClientId {
        let character = character.into();
        let id = self.log_in(&character.name);
        self.act(id, |client| client.enter(character));
        let client = self.client(id);
        assert!(client.is_in_world(), "{:?}", client.refusal());
        id
    }

    pub(crate) fn enter_as(&mut self, name: &str, level: AccessLevel) -> ClientId {
        self.set_account(name, PASSWORD, level);
        self.enter(name)
    }

    /// The game master, who enters when first needed.
    pub(crate) fn staff(&mut self) -> ClientId {
        let present = self.staff.filter(|id| self.is_connected(*id));
        let staff = present.unwrap_or_else(|| self.enter_as("Keeper", AccessLevel::GameMaster));
        *self.staff.insert(staff)
    }

    /// Acts at a person's pace.
    pub(crate) fn play<T>(&mut self, id: ClientId, action: impl FnOnce(&mut Client) -> T) -> T {
        let result = self.act(id, action);
        self.advance(Duration::from_millis(50));
        result
    }

    /// Has the game master add an item, given as `TEMPLATE [AMOUNT]`, on the ground.
    pub(crate) fn add(&mut self, what: &str, spot: Point3) -> Serial {
        let staff = self.staff();
        self.play(staff, |client| client.say(&format!(".add {what}")));
        self.play(staff, |client| client.target_ground(spot))
            .unwrap();
        let answer = self.last_message(staff);
        let serial = answer.split(['(', ')']).find_map(|part| part.parse().ok());
        serial.unwrap_or_else(|| panic!("{answer}"))
    }

    /// Has the game master put a new item at a spot of its own in a container.
    pub(crate) fn add_into(&mut self, what: &str, container: Serial) -> Serial {
        let (item, staff) = (self.add(what, START), self.staff());
        self.play(staff, |client| client.lift(item));
        self.play(staff, |client| client.drop_into(item, container, 60, 80));
        assert_eq!(self.holder_of(item), Some(container));
        item
    }

    /// Puts a new item into a player's backpack, which is then open.
    pub(crate) fn give(&mut self, id: ClientId, what: &str) -> Serial {
        let backpack = self.open_backpack(id);
        self.add_into(what, backpack)
    }

    pub(crate) fn open_backpack(&mut self, id: ClientId) -> Serial {
        let backpack = self.view(id).backpack().unwrap();
        if !self.view(id).open_containers.contains_key(&backpack) {
            self.play(id, |client| client.double_click(backpack));
        }
        backpack
    }

    pub(crate) fn move_onto(&mut self, id: ClientId, item: Serial, target: Serial) {
        self.play(id, |client| client.lift(item));
        self.play(id, |client| client.drop_onto(item, target));
    }

    pub(crate) fn move_to_ground(&mut self, id: ClientId, item: Serial, spot: Point3) {
        self.play(id, |client| client.lift(item));
        self.play(id, |client| client.drop_on_ground(item, spot));
    }

    /// Runs a player to a spot, along x and then along y.
    pub(crate) fn run_to(&mut self, id: ClientId, spot: Point3) {
        use moongate_values::Direction::{East, North, South, West};
        let from = self.client(id).me().at;
        let legs = [
            (
                if spot.x > from.x { East } else { West },
                spot.x.abs_diff(from.x),
            ),
            (
                if spot.y > from.y { South } else { North },
                spot.y.abs_diff(from.y),
            ),
        ];
        for (direction, tiles) in legs.into_iter().filter(|(_, tiles)| *tiles > 0) {
            self.act(id, |client| client.run(direction, tiles.into()));
            self.advance(Duration::from_millis(200) * u32::from(tiles + 2));
        }
        assert_eq!(self.client(id).me().at.distance(spot), 0);
    }

    pub(crate) fn view(&self, id: ClientId) -> &View {
        self.client(id).view()
    }

    pub(crate) fn serial(&self, id: ClientId) -> Serial {
        self.client(id).me().serial
    }

    pub(crate) fn last_message(&self, id: ClientId) -> &str {
        self.view(id).last_message().unwrap_or_default()
    }

    /// An item as a client shows it.
    pub(crate) fn seen(&self, id: ClientId, item: Serial) -> Option<Item> {
        self.view(id).item(item).copied()
    }

    pub(crate) fn seen_place(&self, id: ClientId, item: Serial) -> Option<Place> {
        self.seen(id, item).map(|item| item.place)
    }

    pub(crate) fn tooltip(&mut self, id: ClientId, serial: Serial) -> Vec<String> {
        self.play(id, |client| client.ask_tooltip(serial));
        self.known_tooltip(id, serial)
    }

    pub(crate) fn known_tooltip(&self, id: ClientId, serial: Serial) -> Vec<String> {
        let lines = self
            .view(id)
            .tooltip(serial)
            .into_iter()
            .flat_map(|it| &it.lines);
        lines
            .flat_map(|line| line.arguments.lines().map(str::to_owned))
            .collect()
    }

    /// An item as the server has it.
    pub(crate) fn item(&self, item: Serial) -> Option<moongate_world::Item> {
        self.inspect(|world| world.item(ItemId::from_serial(item)?).cloned())
    }

    /// The container or the mobile that the server has an item in or on.
    pub(crate) fn holder_of(&self, item: Serial) -> Option<Serial> {
        self.item(item)?.place.holder().map(|holder| match holder {
            Holder::Item(container) => container.serial(),
            Holder::Mobile(mobile) => mobile.serial(),
        })
    }

    /// Where on the ground the server has an item.
    pub(crate) fn lies_at(&self, item: Serial) -> Option<Point3> {
        match self.item(item)?.place {
            moongate_world::Place::Ground(spot) => Some(spot.point),
            _ => None,
        }
    }

    /// The sizes of a player's piles of a template, oldest first.
    pub(crate) fn carried(&self, id: ClientId, template: &str) -> Vec<u16> {
        let mobile = MobileId::from_serial(self.serial(id)).unwrap();
        self.inspect(|world| {
            let items = world
                .descendants(Holder::Mobile(mobile))
                .map(|(_, item)| item);
            let items = items.filter(|item| world.template_id(&item.nature) == template);
            items.map(|item| item.amount).collect()
        })
    }

    /// The sizes of the piles on a tile, smallest first.
    pub(crate) fn piles_at(&self, spot: Point3) -> Vec<u16> {
        let spot = moongate_world::Spot::new(MapId::Trammel, spot);
        let mut piles: Vec<_> = self.inspect(|world| {
            let items = world.items_near(spot, 0);
            items
                .map(|(id, _)| world.item(id).unwrap().amount)
                .collect()
        });
        piles.sort_unstable();
        piles
    }

    /// What scripts have logged since the last call, each line with its file and line.
    pub(crate) fn script_log(&mut self) -> Vec<String> {
        let lines = self.take_script_log();
        lines.iter().map(ToString::to_string).collect()
    }

    /// Lets the next commit through, then kills the game and starts it again.
    pub(crate) fn commit_and_crash(&mut self) {
        self.advance(Duration::from_millis(250));
        self.crash(SECOND);
    }
}

impl Deref for Shard {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Shard {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}

impl Drop for Shard {
    fn drop(&mut self) {
        if thread::panicking() {
            return;
        }
        assert_eq!(self.inspect(World::verify), [""; 0]);
        let mut unread = self.take_script_log();
        unread.retain(|line| line.level >= ScriptLevel::Warning);
        assert_eq!(unread, []);
        for client in self.clients() {
            assert_eq!(client.view().warnings, []);
        }
    }
}

pub(crate) fn setup(catalog: Arc<Catalog>, seed: u64) -> Setup {
    Setup {
        maps: Arc::new(stage(catalog.tiles())),
        catalog,
        seed,
        key_seed: [7; 32],
    }
}

/// The starter's spawn regions, for a story that wants them.
pub(crate) fn starter_spawns() -> Vec<(&'static str, &'static str)> {
    let files = moongate_starter::files();
    (files.filter(|(path, _)| path.starts_with("templates/spawns/"))).collect()
}

/// The starter root without its spawn regions and its area, and with these files added or replaced.
pub(crate) fn catalog(files: &[(&str, &str)]) -> Arc<Catalog> {
    let starter = (starter_spawns().into_iter())
        .fold(moongate_starter::source(), |source, (path, _)| {
            source.without_file(path)
        });
    let starter = starter.without_file(STARTER_AREA);
    let source = (files.iter()).fold(starter, |source, (path, text)| {
        source.with_file(path, *text)
    });
    let loaded = load(&source, tiles(), &Options::default());
    Arc::new(
        loaded
            .catalog
            .unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics)),
    )
}

fn tiles() -> TileTable {
    let mut tiles = TileTable::built_in();
    let scenery = [
        (WALL, TileFlags::IMPASSABLE | TileFlags::NO_SHOOT, 20),
        (STAIR, TileFlags::SURFACE | TileFlags::BRIDGE, 4),
        (BOULDER, TileFlags::IMPASSABLE, 10),
        (ROOF, TileFlags::ROOF, 3),
    ];
    for (graphic, flags, height) in scenery {
        let mut facts = TileFacts::default();
        (facts.flags, facts.height, facts.weight) = (flags, height, TileFacts::FIXED_WEIGHT);
        tiles.insert(graphic, facts);
    }
    tiles
}

fn stage(tiles: &TileTable) -> Maps {
    let specs = [MapId::Felucca, MapId::Trammel].map(|id| MapSpec::new(id, 0, 2048, 2048));
    let mut maps = Maps::open_ground(tiles, specs);
    let map = maps.get_mut(MapId::Trammel).unwrap();
    for wall in (-5..=5).map(|south| at(WALL_X, south)) {
        map.add_static(wall.x, wall.y, 0, WALL);
    }
    let (pond, stair) = (at(0, POND_Y), at(STAIR_X, 0));
    map.set_land(pond.x, pond.y, Land::new(Land::WATER, 0));
    map.add_static(stair.x, stair.y, 0, STAIR);
    map.add_static(START.x, at(0, ROOF_Y).y, 20, ROOF);
    maps
}
