use moongate_values::{Hue, MapId, Music, Point2, Point3, Season, Serial};

use crate::declare::model;

model! {
    /// `data/maps.toml`: the maps of the shard.
    pub struct MapFile {
        /// A map.
        map: Vec<MapData>, required(), non_empty();
    }

    /// A `[[map]]`.
    pub struct MapData {
        /// The map, as the client knows it.
        map: MapId, required();
        /// The n of the client's `map{n}`, `staidx{n}` and `statics{n}` files.
        file_index: u8, required();
        /// The name in logs and commands.
        name: String, required(), non_blank();
        /// Width and height in tiles.
        size: Point2, required();
        /// The name of the rules that hold there, such as `FeluccaRules`.
        rules: String;
        /// The season that the client draws.
        season: Season = Season::Spring;
        /// The profile of `data/weather.toml` outside all regions.
        weather: String = "none".into(), id();
        /// The music where no region gives any.
        music: Option<Music>;
    }

    /// `data/weather.toml`: weather profiles for maps and regions.
    pub struct WeatherFile {
        /// A profile.
        weather: Vec<Weather>, required(), non_empty();
    }

    /// A `[[weather]]`.
    pub struct Weather {
        /// What maps and regions call it. Letter case counts; `none` needs no profile.
        name: String, required(), id();
        /// The chance of rain in a game hour, in percent.
        rain_chance: u8 = 0, range(0, 100);
        /// The chance of snow in a game hour, in percent.
        snow_chance: u8 = 0, range(0, 100);
        /// The chance of a storm in a game hour, in percent.
        storm_chance: u8 = 0, range(0, 100);
        /// The temperature below which it can snow.
        snow_threshold: i16 = 0;
        /// The lowest temperature of an ordinary day.
        min_temperature: i16 = 0;
        /// The highest temperature of an ordinary day.
        max_temperature: i16 = 0;
        /// The chance of a cold day, in percent.
        cold_chance: u8 = 0, range(0, 100);
        /// The temperature of a cold day.
        cold_temperature: i16 = 0;
        /// The chance of a hot day, in percent.
        heat_chance: u8 = 0, range(0, 100);
        /// The temperature of a hot day.
        heat_temperature: i16 = 0;
        /// How much colder rain makes it.
        rain_temperature_drop: i16 = 0;
        /// How much colder a storm makes it.
        storm_temperature_drop: i16 = 0;
    }

    /// `data/moongates.toml`: where the public moongates lead.
    pub struct MoongateFile {
        /// The destinations on one map.
        facet: Vec<MoongateFacet>;
    }

    /// A `[[facet]]`.
    pub struct MoongateFacet {
        /// The map.
        map: MapId, required();
        /// The client's text for the map.
        cliloc: Serial, required();
        /// The same while the map is selected.
        selected_cliloc: Serial, required();
        /// A gate.
        destination: Vec<MoongateDestination>, required(), non_empty();
    }

    /// A `[[facet.destination]]`.
    pub struct MoongateDestination {
        /// The name in logs and commands.
        name: String, required(), non_blank();
        /// The client's text for the place.
        cliloc: Serial, required();
        /// Where the gate stands.
        location: Point3, required();
        /// The gate's hue.
        hue: Hue;
        /// Whether the height comes from the map instead.
        average_z: bool = false;
    }

    /// `data/locations.toml`: named places for staff to go to.
    pub struct LocationFile {
        /// A place.
        location: Vec<NamedPlace>;
    }

    /// A `[[location]]`.
    pub struct NamedPlace {
        /// The map.
        map: MapId, required();
        /// Where it is filed, as names joined by `/`: `Towns/Britain`.
        category: String;
        /// Its name, which need not be unique.
        name: String, required(), non_blank();
        /// Where it is.
        location: Point3, required();
    }

    /// `data/jail.toml`: the jail.
    pub struct Jail {
        /// The map of the cells.
        map: MapId, required();
        /// Where a prisoner is set free if the place of the arrest is gone.
        release: Point3, required();
        /// A cell.
        cell: Vec<JailCell>, required(), non_empty();
    }

    /// A `[[cell]]`.
    pub struct JailCell {
        /// The cell's number.
        number: u16, required(), at_least(1);
        /// Where the prisoner stands.
        location: Point3, required();
    }
}
