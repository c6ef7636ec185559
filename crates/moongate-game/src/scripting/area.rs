//! `area`: areas, their rooms, and who is in which.

use std::sync::Arc;

use moongate_content::Exit;
use moongate_script::{Api, Enum, Event, ScriptError, script_class};
use moongate_templates::{AreaTemplate, RoomTemplate};
use moongate_values::{IntRange, MapId, Serial};
use moongate_world::{MobileId, Spot};

use super::values::{Location, Map};
use crate::state::State;

/// Copying a room's texts, or going through a player's belongings, in instructions.
const READING_COST: u64 = 200;
/// Listing the rooms of an area, or searching all that a player sees.
const SEARCH_COST: u64 = 5000;

const ROOM_CHANGED: Event<PlayerRoomChanged> = Event::new(
    "player_room_changed",
    "A player came into a room of an area, or left one: by a step, a teleport, entering the world or a reload.",
);

script_class! {
    /// A player in another room.
    struct PlayerRoomChanged {
        /// The character.
        serial: Serial,
        /// The id of the room that it was in.
        previous: Option<String>,
        /// The id of the room that it is in.
        current: Option<String>,
    }
}

script_class! {
    /// An area.
    struct AreaFacts {
        /// The name of its file.
        id: String,
        /// The name that players see.
        name: String,
        /// Its story.
        story: String,
        /// Its map.
        map: Enum<MapId>,
        /// The lowest level that it is for.
        min_level: Option<i32>,
        /// The highest.
        max_level: Option<i32>,
        /// The ids of its rooms.
        rooms: Vec<String>,
    }
}

script_class! {
    /// A room of an area.
    struct RoomFacts {
        /// Its id.
        id: String,
        /// The id of its area.
        area: String,
        /// The id of its zone.
        zone: String,
        /// The name that players see.
        name: String,
        /// Its description.
        description: String,
        /// Its kind of ground, such as `"forest"`.
        sector: Option<String>,
        /// Whether it has no weather.
        indoors: bool,
        /// Whether no attack can be made there.
        peaceful: bool,
        /// Whether wandering NPCs keep out.
        no_mob: bool,
        /// Whether entering kills.
        death_trap: bool,
        /// Whether huge creatures have room.
        spacious: bool,
        /// Its ways out.
        exits: Vec<RoomExit>,
    }
}

script_class! {
    /// A way out of a room.
    struct RoomExit {
        /// Such as `"north_east"` or `"down"`.
        direction: String,
        /// The id of the room that it leads to.
        to: String,
        /// The tile that moves whoever steps on it, if it is a passage.
        at: Option<Location>,
    }
}

impl From<&Arc<AreaTemplate>> for AreaFacts {
    fn from(area: &Arc<AreaTemplate>) -> Self {
        Self {
            id: area.id().to_owned(),
            name: area.name.clone(),
            story: area.story.clone(),
            map: Enum(area.map),
            min_level: area.levels.map(IntRange::lowest),
            max_level: area.levels.map(IntRange::highest),
            rooms: area.rooms().iter().map(|room| room.id.clone()).collect(),
        }
    }
}

impl From<&Arc<RoomTemplate>> for RoomFacts {
    fn from(room: &Arc<RoomTemplate>) -> Self {
        let exit = |exit: &Exit| RoomExit {
            direction: exit.direction.to_string(),
            to: exit.to.clone(),
            at: exit.at.map(|at| Spot::new(room.map(), at).into()),
        };
        Self {
            id: room.id.clone(),
            area: room.area_id().to_owned(),
            zone: room.zone_id().to_owned(),
            name: room.name.clone(),
            description: room.description.clone(),
            sector: room.sector.map(|sector| sector.to_string()),
            indoors: room.indoors,
            peaceful: room.peaceful,
            no_mob: room.no_mob,
            death_trap: room.death_trap,
            spacious: room.spacious,
            exits: room.exit.iter().map(exit).collect(),
        }
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.event(&ROOM_CHANGED);
    let mut area = api.module("area", "The areas of `templates/areas/`, and their rooms.");
    area.query(
        "get",
        &["id"],
        "The area with this id.",
        |state, id: String| Ok(state.catalog().area(&id).map(AreaFacts::from)),
    )
    .cost(SEARCH_COST);
    area.query(
        "room",
        &["id"],
        "The room with this id.",
        |state, id: String| Ok(state.catalog().room(&id).map(RoomFacts::from)),
    )
    .cost(READING_COST);
    area.query(
        "room_at",
        &["map", "x", "y", "z"],
        "The id of the room there.",
        |state, (map, x, y, z): (Map, u16, u16, i8)| {
            Ok(state.room_at(map.at(x, y, z)).map(|room| room.id.clone()))
        },
    );
    area.query(
        "room_of",
        &["serial"],
        "The id of the room that a mobile or an item is in.",
        |state, serial: Serial| {
            let spot = state.need_spot_of(serial).ok().flatten();
            Ok(spot.and_then(|spot| Some(state.room_at(spot)?.id.clone())))
        },
    );
    area.query(
        "admits",
        &["room", "mobile"],
        "Whether the room's `only_for` lets the mobile in.",
        |state, (room, serial): (String, Serial)| {
            let unknown = || ScriptError::warning(format!("unknown room `{room}`"));
            let room = state.catalog().room(&room).ok_or_else(unknown)?;
            Ok((state.find_mobile(serial)).is_some_and(|(id, _)| state.is_admitted(id, room)))
        },
    );
    area.action(
        "look",
        &["player", "words"],
        "Shows the player what `.look` would. False if the words name nothing.",
        |state, (player, words): (Serial, Option<super::values::Line>)| {
            let (id, _) = state.need_mobile(player)?;
            Ok(state.look(id, words.as_ref().map_or("", |it| &it.0)))
        },
    )
    .cost(SEARCH_COST);
    area.query(
        "rent",
        &["player"],
        "The gold that a day away would cost them.",
        |state, player: Serial| {
            let rent = state
                .find_mobile(player)
                .map_or(0, |(id, _)| state.daily_rent(id));
            Ok(i64::try_from(rent).unwrap_or(i64::MAX))
        },
    )
    .cost(READING_COST);
}

impl State {
    pub(crate) fn announce_room(
        &self,
        id: MobileId,
        previous: Option<String>,
        current: Option<String>,
    ) {
        let serial = id.serial();
        let fields = PlayerRoomChanged {
            serial,
            previous,
            current,
        };
        self.queue.event(&ROOM_CHANGED, fields, serial);
    }
}
