use std::sync::Arc;

use moongate_content::Shop;
use moongate_values::Hue;

use super::{ByMobile, Templates};
use crate::{Catalog, ItemTemplate};

/// A shop. It dereferences to its keys.
pub struct ShopTemplate {
    keys: Shop,
    wares: Vec<Offer>,
    wanted: Vec<Offer>,
}

shows_its_keys!(ShopTemplate: Shop);

/// A line of a shop, with its item and its price settled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// The item.
    pub item: Arc<ItemTemplate>,
    /// Gold for one piece; at least 1.
    pub price: u32,
    /// The stock that a vendor starts with.
    pub amount: u16,
    /// The hue of the goods; [`Hue::NONE`] keeps the item's own.
    pub hue: Hue,
    /// The name in the shop's window, unless that is the client's.
    pub name: Option<String>,
}

impl ShopTemplate {
    pub(crate) fn new(keys: Shop, wares: Vec<Offer>, wanted: Vec<Offer>) -> Self {
        Self {
            keys,
            wares,
            wanted,
        }
    }

    /// What players can buy: the `buy` lines.
    pub fn wares(&self) -> &[Offer] {
        &self.wares
    }

    /// What players can sell: the `sell` lines.
    pub fn wanted(&self) -> &[Offer] {
        &self.wanted
    }
}

pub(crate) struct Shops {
    pub(crate) templates: Templates<ShopTemplate>,
    pub(crate) by_vendor: ByMobile<Arc<ShopTemplate>>,
}

impl Catalog {
    /// The shop called `id`.
    pub fn shop(&self, id: &str) -> Option<&ShopTemplate> {
        self.shops.templates.get(id).map(Arc::as_ref)
    }

    /// Every shop.
    pub fn shops(&self) -> impl Iterator<Item = &ShopTemplate> {
        self.shops.templates.all.iter().map(Arc::as_ref)
    }

    /// The shop that the mobile template with this id keeps.
    pub fn shop_of(&self, mobile: &str) -> Option<&ShopTemplate> {
        self.shops
            .by_vendor
            .get(mobile, &self.mobiles)
            .map(Arc::as_ref)
    }
}
