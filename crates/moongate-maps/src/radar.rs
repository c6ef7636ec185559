//! The map from above, in the colours of the client's radar.

use moongate_values::{MapId, TileFlags};

use crate::{Map, Maps};

/// The land graphics come first in `radarcol.mul`, then the item graphics.
const FIRST_ITEM: usize = 0x4000;

const WATER: [u8; 3] = [38, 72, 112];
const ROCK: [u8; 3] = [112, 106, 98];
const GRASS: [u8; 3] = [62, 92, 52];
const BUILT: [u8; 3] = [150, 128, 96];

impl Maps {
    /// The red, green and blue of what lies highest on a tile, or `None` off the map.
    ///
    /// Without the client's `radarcol.mul`, it tells only water, rock, grass and statics apart.
    pub fn radar_colour(&self, map: MapId, x: u16, y: u16) -> Option<[u8; 3]> {
        let map = self.get(map)?;
        let land = map.land(x, y)?;
        let top = map.statics(x, y).max_by_key(|(_, z)| *z);
        let top = top.filter(|(_, z)| *z >= land.z || land.is_void());
        let index = top.map_or(land.graphic.into(), |(graphic, _)| {
            FIRST_ITEM + usize::from(graphic.0)
        });
        Some(match (self.radar.get(index), top) {
            (Some(colour), _) => widen(*colour),
            (None, Some((graphic, _))) if map.shapes.item(graphic).flags.has(TileFlags::WET) => {
                WATER
            }
            (None, Some(_)) => BUILT,
            (None, None) => plain_land(map, land.graphic),
        })
    }
}

fn plain_land(map: &Map, graphic: u16) -> [u8; 3] {
    match map.land_flags(graphic) {
        flags if flags.has(TileFlags::WET) => WATER,
        flags if flags.has(TileFlags::IMPASSABLE) => ROCK,
        _ => GRASS,
    }
}

/// From five bits for each channel, red the highest.
fn widen(colour: u16) -> [u8; 3] {
    [10, 5, 0].map(|shift| {
        let channel = (colour >> shift).to_le_bytes()[0] & 0x1F;
        channel << 3 | channel >> 2
    })
}

#[cfg(test)]
mod tests {
    use moongate_values::{Graphic, TileTable};

    use super::*;
    use crate::{Land, MapSpec};

    #[test]
    fn the_highest_thing_gives_the_colour_with_or_without_the_clients_table() {
        let id = MapId::Felucca;
        let mut maps = Maps::open_ground(&TileTable::default(), [MapSpec::new(id, 0, 8, 8)]);
        let map = maps.get_mut(id).unwrap();
        map.set_land(1, 0, Land::new(Land::WATER, 0));
        map.add_static(2, 0, 20, Graphic(2));
        map.add_static(2, 0, 0, Graphic(1));
        map.add_static(3, 0, -20, Graphic(2));
        let row = |maps: &Maps| [0, 1, 2, 3].map(|x| maps.radar_colour(id, x, 0).unwrap());
        assert_eq!(row(&maps), [GRASS, WATER, BUILT, GRASS]);

        maps.radar = vec![0; FIRST_ITEM + 3];
        maps.radar[usize::from(Land::GRASS)] = 0x03E0;
        maps.radar[usize::from(Land::WATER)] = 0x0010;
        maps.radar[FIRST_ITEM + 2] = 0xFC00;
        let green = [0, 255, 0];
        assert_eq!(row(&maps), [green, [0, 0, 132], [255, 0, 0], green]);
        assert_eq!(maps.radar_colour(id, 8, 0), None);
    }
}
