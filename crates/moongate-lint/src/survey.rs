//! What no file says outright: who lives in each area, what can be had there, and where quests lead.

mod cast;
mod goods;
mod quests;

use moongate_templates::content::Value;
use moongate_templates::{AreaTemplate, Catalog};

pub(crate) use self::cast::Npc;
use self::cast::Odds;
pub(crate) use self::goods::{Goods, Items};
pub(crate) use self::quests::{Need, Quests, Step};
use crate::quoted::Quoted;

pub(crate) struct Survey<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) quoted: Quoted<'a>,
    pub(crate) goods: Goods<'a>,
    pub(crate) areas: Vec<AreaSurvey<'a>>,
    pub(crate) quests: Quests<'a>,
}

pub(crate) struct AreaSurvey<'a> {
    pub(crate) area: &'a AreaTemplate,
    /// In the order of their ids.
    pub(crate) npcs: Vec<Npc<'a>>,
    /// What its NPCs and spawn regions carry, drop or give.
    pub(crate) items: Items,
    /// Those of them that players can get.
    pub(crate) prizes: Items,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(catalog: &'a Catalog) -> Self {
        let mut quoted = Quoted::in_scripts(catalog.scripts());
        quoted.add(texts_for_scripts(catalog));
        let (goods, mut odds) = (Goods::new(catalog), Odds::new(catalog));
        let areas = catalog.areas().iter().map(|area| {
            let (npcs, lying) = cast::of_area(catalog, area, &mut odds);
            let mobiles = || npcs.iter().map(|npc| &**npc.template);
            let lying = || lying.iter().copied();
            let mut prizes = goods.dropped_by(mobiles());
            prizes.extend(goods.named(lying().chain(mobiles().flat_map(goods::given))));
            let mut items = goods.held_by(mobiles());
            items.extend(prizes.clone());
            AreaSurvey {
                area,
                npcs,
                items,
                prizes,
            }
        });
        let areas = areas.collect();
        Self {
            quests: Quests::of(catalog, &quoted, &goods, &mut odds),
            catalog,
            quoted,
            goods,
            areas,
        }
    }
}

/// The texts in tags and props, which a script may take for ids.
fn texts_for_scripts(catalog: &Catalog) -> impl Iterator<Item = &str> {
    let items = catalog.items().iter().flat_map(|it| &it.tags);
    let mobiles = catalog.mobiles().iter().map(|it| &it.tags);
    let blocks = catalog.decorations().iter().flat_map(|it| &it.blocks);
    let tables = items.chain(mobiles).chain(blocks.map(|it| &it.props));
    (tables.flatten()).filter_map(|(_, value)| match value {
        Value::Text(text) => Some(text.as_str()),
        _ => None,
    })
}
