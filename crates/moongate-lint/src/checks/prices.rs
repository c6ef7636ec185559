//! Gold out of nothing.

use std::collections::HashMap;

use moongate_templates::content::ShopLine;
use moongate_templates::{Catalog, Kind, Offer, ShopTemplate};

use crate::findings::Findings;
use crate::rules::any_root::SELLS_ABOVE_COST;
use crate::subject::Subject;

/// A line of a shop.
#[derive(Clone, Copy)]
struct Line<'a> {
    shop: &'a ShopTemplate,
    index: usize,
    keys: &'a ShopLine,
    offer: &'a Offer,
}

pub(super) fn check(catalog: &Catalog, findings: &mut Findings<'_>) {
    for item in catalog.items() {
        if let (Some(cost @ 1..), Some(paid)) = (item.buy_price, item.sell_price)
            && paid > cost
        {
            let fault = format!("sells for {paid} and costs {cost}");
            findings.add(SELLS_ABOVE_COST, &Subject::item(item), "sell_price", fault);
        }
    }

    let mut cheapest: HashMap<&str, Line<'_>> = HashMap::new();
    for line in (catalog.shops()).flat_map(|shop| lines(shop, &shop.buy, shop.wares())) {
        for item in line.offer.item.candidates() {
            let known = cheapest.entry(&item.id).or_insert(line);
            if line.offer.price < known.offer.price {
                *known = line;
            }
        }
    }
    for line in (catalog.shops()).flat_map(|shop| lines(shop, &shop.sell, shop.wanted())) {
        let sources = (line.offer.item.candidates()).filter_map(|it| cheapest.get(it.id.as_str()));
        let Some(source) = sources.min_by_key(|source| source.offer.price) else {
            continue;
        };
        let (paid, cost) = (line.offer.price, source.offer.price);
        let is_the_items_own = line.keys.price.or(source.keys.price).is_none()
            && line.offer.item.id == source.offer.item.id;
        if paid > cost && !is_the_items_own {
            let (item, seller) = (&line.offer.item.id, &source.shop.id);
            let fault = format!("pays {paid} for `{item}`, which `{seller}` sells for {cost}");
            let key = format!("sell.{}.price", line.index);
            let sold =
                catalog.locate_in(Kind::Shop, seller, &format!("buy.{}.price", source.index));
            (findings.add(SELLS_ABOVE_COST, &Subject::shop(line.shop), &key, fault))
                .related(sold, "sold here");
        }
    }
}

fn lines<'a>(
    shop: &'a ShopTemplate,
    keys: &'a [ShopLine],
    offers: &'a [Offer],
) -> impl Iterator<Item = Line<'a>> {
    let pairs = keys.iter().zip(offers).enumerate();
    pairs.map(move |(index, (keys, offer))| Line {
        shop,
        index,
        keys,
        offer,
    })
}
