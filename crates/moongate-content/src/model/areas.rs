use moongate_values::{ExitDirection, IntRange, MapId, Point3, Sector};

use crate::{RegionArea, declare::model};

model! {
    /// A file under `templates/areas/`: one area, whose id is the file's name.
    pub struct Area {
        /// The name that players see.
        name: String, required(), non_blank(), trimmed(), length(80);
        /// What has happened here, and why a player should come.
        story: String, trimmed();
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it and its rooms.
        lint: crate::LintLevels, inline();
        /// The map that its rooms lie on.
        map: MapId, required();
        /// The levels of the players that it is for, such as `"1-5"`.
        levels: Option<IntRange>, range(1, 1000);
        /// A set of rooms. Rooms that name none make up a zone with the area's id.
        zone: Vec<Zone>, count(100);
        /// A part of the map with a name and a description.
        room: Vec<Room>, required(), non_empty(), count(5000);
    }

    /// A `[[zone]]`.
    pub struct Zone {
        /// What the rooms of this area call it.
        id: String, required(), id();
        /// A name for people.
        name: String, trimmed(), length(80);
    }

    /// A `[[room]]`.
    pub struct Room {
        /// The room's stable name, unique across all areas.
        id: String, required(), id();
        /// The zone of this area that it belongs to.
        zone: Option<String>, id();
        /// The name that players see.
        name: String, required(), non_blank(), trimmed(), length(80);
        /// What a player reads on entering.
        description: String, trimmed(), length(2000);
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it and its exits.
        lint: crate::LintLevels, inline();
        /// Rectangles whose ends are excluded: `"(x1, y1)..(x2, y2)"` or `{ bounds = "…", z1, z2 }`.
        /// Where rooms overlap, the smaller rectangle wins.
        bounds: Vec<RegionArea>, required(), one_or_more(), non_empty(), count(64);
        /// The kind of ground.
        sector: Option<Sector>;
        /// Whether it has no weather.
        indoors: bool = false;
        /// Whether no attack can be made in it, into it or out of it.
        peaceful: bool = false;
        /// Whether NPCs keep out, unless they pursue someone.
        no_mob: bool = false;
        /// Whether a player who enters dies.
        death_trap: bool = false;
        /// Whether huge creatures have room in it, though it is indoors.
        spacious: bool = false;
        /// Why it is `peaceful`, `no_mob` or a `death_trap`. Players do not see this.
        reason: String, trimmed();
        /// The only classes that can enter. Unset, all can.
        only_for: Vec<String>, one_or_more(), id(), count(64);
        /// A detail that `.look WORD` reads.
        extra: Vec<Extra>, count(64);
        /// A way out.
        exit: Vec<Exit>, count(32);
    }

    /// An `extra` of a room or an item.
    pub struct Extra {
        /// The words that `.look` finds it by.
        keywords: Vec<String>, required(), one_or_more(), non_empty(), id(), count(32);
        /// What the player reads.
        text: String, required(), non_blank(), trimmed(), length(2000);
    }

    /// A `[[room.exit]]`.
    pub struct Exit {
        /// The way that it leads.
        direction: ExitDirection, required();
        /// The room that it leads to, in any area.
        to: String, required(), id();
        /// The words that `.look` finds it by. The list of exits shows the first.
        keywords: Vec<String>, one_or_more(), id(), count(32);
        /// Whether a door stands in it. A decoration places the door itself; without `keywords`,
        /// the list of exits calls it a door.
        door: bool = false;
        /// The tile of this room from which whoever steps on it is moved to `arrive`.
        at: Option<Point3>;
        /// The tile of the other room where they arrive.
        arrive: Option<Point3>;
        /// Why there is no matching way back. Players do not see this.
        reason: String, trimmed();
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
    }
}
