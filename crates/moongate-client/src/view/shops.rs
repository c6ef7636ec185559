//! A vendor's windows.

use moongate_protocol::{PriceList, SellList};
use moongate_values::{Graphic, Hue, Layer, Serial};

use super::{Place, Problem, View};

/// The open window of a vendor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shop {
    pub vendor: Serial,
    /// Whether the player buys in it, rather than sells.
    pub is_for_buying: bool,
    pub lines: Vec<ShopLine>,
}

/// What can be bought or sold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShopLine {
    pub serial: Serial,
    pub graphic: Graphic,
    pub hue: Hue,
    pub amount: u16,
    /// For one piece.
    pub price: u32,
    pub name: String,
}

impl View {
    pub(super) fn price_shelf(&mut self, list: &PriceList) -> Result<(), Problem> {
        self.item(list.shelf).ok_or(Problem::Unknown(list.shelf))?;
        let mut wares = self.contents(list.shelf);
        wares.sort_by_key(|ware| match ware.place {
            Place::Inside { x, .. } => x,
            _ => 0,
        });
        let lines = wares.iter().zip(&list.prices).map(|(it, price)| ShopLine {
            serial: it.serial,
            graphic: it.graphic,
            hue: it.hue,
            amount: it.amount,
            price: price.gold,
            name: price.name.clone(),
        });
        self.priced_shelves.insert(list.shelf, lines.collect());
        Ok(())
    }

    pub(super) fn open_wares(&mut self, vendor: Serial) -> Result<(), Problem> {
        let mut priced = std::mem::take(&mut self.priced_shelves);
        let mut lines = Vec::new();
        for layer in [Layer::ShopBuy, Layer::ShopResale] {
            let shelf = self.worn_by(vendor, layer).ok_or(Problem::NoShelf)?;
            lines.extend(priced.remove(&shelf.serial).unwrap_or_default());
        }
        self.shop = Some(Shop {
            vendor,
            is_for_buying: true,
            lines,
        });
        Ok(())
    }

    pub(super) fn open_sell_list(&mut self, list: &SellList) -> Result<(), Problem> {
        self.known_mobile(list.vendor)?;
        let lines = list.items.iter().map(|it| ShopLine {
            serial: it.serial,
            graphic: it.graphic,
            hue: it.hue,
            amount: it.amount,
            price: it.price.into(),
            name: it.name.clone(),
        });
        self.shop = Some(Shop {
            vendor: list.vendor,
            is_for_buying: false,
            lines: lines.collect(),
        });
        Ok(())
    }
}
