use std::collections::BTreeMap;

use moongate_values::{Graphic, Point3};

use crate::{Value, declare::model};

model! {
    /// A file under `templates/npc_lists/`.
    pub struct NpcListFile {
        /// A weighted list of mobiles for spawns to pick from.
        npc_list: Vec<NpcList>;
    }

    /// An `[[npc_list]]`.
    pub struct NpcList {
        /// The stable name by which spawns and other lists ask for the list.
        id: String, required(), id();
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// A mobile or another list.
        entries: Vec<NpcListEntry>, required(), non_empty(), inline();
    }

    /// An entry of an NPC list.
    pub struct NpcListEntry {
        /// The mobile template that it gives.
        mobile_id: Option<String>, id();
        /// The list that is picked from instead.
        npc_list_id: Option<String>, id();
        /// The entry's share of the list.
        weight: u32 = 1, at_least(1);
        /// A note for people.
        comment: String;
    }

    /// A file under `templates/spawns/<map>/`.
    pub struct SpawnFile {
        /// A region that keeps itself filled with NPCs or with items.
        spawn: Vec<Spawn>;
    }

    /// A `[[spawn]]`.
    pub struct Spawn {
        /// The region's stable name, unique across all maps.
        id: String, required(), id();
        /// A name for people.
        name: String;
        /// A note for people.
        comment: String;
        /// Not read: the file's folder names the map.
        map: String;
        /// Mobile templates, each of weight 1.
        mobile_ids: Vec<String>, id();
        /// NPC lists, whose entries join the mobiles with their own weights.
        npc_list_ids: Vec<String>, id();
        /// Item templates, spawned on the ground instead of NPCs.
        item_ids: Vec<String>, id();
        /// How many are alive at once.
        max: u32 = 1, range(1, 10_000);
        /// The shortest wait between two rounds.
        min_minutes: u32 = 0;
        /// The longest wait between two rounds. Unset, `min_minutes`.
        max_minutes: Option<u32>;
        /// How many come in one round.
        call: u32 = 1, at_least(1);
        /// Where they appear; both corners are included.
        areas: Vec<SpawnArea>, required(), non_empty(), inline();
        /// Parts of the areas where nothing appears.
        exclude: Vec<SpawnArea>, inline();
        /// Whether nothing appears under a roof.
        only_outside: bool = false;
        /// How high above the ground a spot may be.
        pref_z: i16 = 18;
        /// The highest that a spot may be, instead of the ground plus `pref_z`.
        z: Option<i16>;
    }

    /// A rectangle of a spawn region, with both corners included.
    pub struct SpawnArea {
        /// The west edge.
        x1: u16, required();
        /// The north edge.
        y1: u16, required();
        /// The east edge.
        x2: u16, required();
        /// The south edge.
        y2: u16, required();
    }

    /// A file under `templates/decorations/<map>/`, or under `britannia/` for Felucca and Trammel.
    pub struct DecorationFile {
        /// One kind of item, placed at each of its locations.
        decoration: Vec<Decoration>;
    }

    /// A `[[decoration]]`.
    pub struct Decoration {
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// The kind, as ModernUO names it: `Static`, `MetalDoor`, `Teleporter`.
        kind as "type": String = "Static".into(), non_blank();
        /// The graphic. Unset for an addon built of several.
        item_id: Option<Graphic>;
        /// The kind's settings, such as `hue`, `name`, `facing`, `light` or `point_dest`.
        props: BTreeMap<String, Value>, nested(), inline();
        /// Settings that have no name.
        args: Vec<Value>, nested();
        /// Where the items stand.
        locations: Vec<Point3>, required(), inline();
        /// Not read.
        extras: Option<Value>, nested();
    }
}
