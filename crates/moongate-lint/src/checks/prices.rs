//! Gold out of nothing.

use std::collections::HashMap;

use moongate_templates::content::ShopLine;
use moongate_templates::{Catalog, ItemTemplate, Kind, Offer, ShopTemplate};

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
        if let (Some(cost @ 1..), Some(price)) = (item.buy_price, item.sell_price)
            && let paid = paid_back(catalog, item, price)
            && paid > cost.into()
        {
            let fault = format!("sells for {paid}{} and costs {cost}", why(paid, price));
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
        let trades = line.offer.item.candidates().filter_map(|item| {
            let source = cheapest.get(item.id.as_str())?;
            let paid = paid_back(catalog, item, line.offer.price);
            Some((
                item,
                source,
                paid,
                paid.checked_sub(source.offer.price.into())?,
            ))
        });
        let Some((item, source, paid, 1..)) = trades.max_by_key(|(.., gain)| *gain) else {
            continue;
        };
        let is_the_items_own = line.keys.price.or(source.keys.price).is_none()
            && line.offer.item.id == source.offer.item.id;
        if !is_the_items_own {
            let (id, seller, cost) = (&item.id, &source.shop.id, source.offer.price);
            let why = why(paid, line.offer.price);
            let fault = format!("pays {paid}{why} for `{id}`, which `{seller}` sells for {cost}");
            let key = format!("sell.{}.price", line.index);
            let sold =
                catalog.locate_in(Kind::Shop, seller, &format!("buy.{}.price", source.index));
            (findings.add(SELLS_ABOVE_COST, &Subject::shop(line.shop), &key, fault))
                .related(sold, "sold here");
        }
    }
}

/// What vendors pay for one that was bought, and so has the lowest rarity that it can have.
fn paid_back(catalog: &Catalog, item: &ItemTemplate, price: u32) -> u64 {
    let ultima = &catalog.settings().ultima;
    let lowest = item.rarity.members().iter().min();
    let rarity = lowest.map(|it| ultima.rent.rarity(*it, item.rent));
    u64::from(price) * rarity.map_or(100, |it| ultima.vendors.percent_for(it)) / 100
}

fn why(paid: u64, price: u32) -> &'static str {
    if paid > price.into() {
        " (with its rarity)"
    } else {
        ""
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
