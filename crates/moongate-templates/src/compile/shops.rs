use std::{collections::HashMap, sync::Arc};

use moongate_content::{Shop, ShopFile, ShopLine};
use moongate_values::Hue;

use super::declared::Declared;
use crate::catalog::{ByMobile, Shops, Templates};
use crate::files::Place;
use crate::report::Report;
use crate::{ItemTemplate, MobileTemplate, Offer, ShopTemplate};

const FOLDER: &str = "templates/shops/";
/// All that the client's price list can count.
const MAX_WARES: usize = 255;

pub(super) fn compile(
    items: &Templates<ItemTemplate>,
    mobiles: &Templates<MobileTemplate>,
    report: &mut Report<'_>,
) -> Shops {
    let entries = report.entries(FOLDER, "shop", |file: ShopFile| file.shop);
    let owners = vendors(&entries, mobiles, report);
    let templates =
        Declared::new("shop", FOLDER, entries, |shop| &shop.id, report).build(|at, keys| {
            let wares: Vec<_> = at
                .each("buy", &keys.buy)
                .filter_map(|(at, line)| Some((at, offer(at, line, "buy_price", items, report)?)))
                .collect();
            if let Some((at, _)) = wares.get(MAX_WARES) {
                let message = format!("the client shows only {MAX_WARES} `buy` lines of a shop");
                report
                    .warning(*at, "without-effect", message)
                    .mend("give this line and those after it to another shop");
            }
            let described =
                |offer: &Offer| format!("{} at {}, hue {}", offer.item.id, offer.price, offer.hue);
            report.unique(
                "the line",
                wares.iter().map(|(at, offer)| (*at, described(offer))),
            );
            let mut wanted = Vec::new();
            for (at, line) in at.each("sell", &keys.sell) {
                check_sell_line(at, line, report);
                wanted.extend(offer(at, line, "sell_price", items, report));
            }
            ShopTemplate::new(
                keys,
                wares.into_iter().map(|(_, offer)| offer).collect(),
                wanted,
            )
        });
    Shops {
        by_vendor: ByMobile::new(templates.all.clone(), owners, mobiles),
        templates,
    }
}

/// From the index of each vendor to that of its shop.
fn vendors(
    shops: &[(Place<'static>, Shop)],
    mobiles: &Templates<MobileTemplate>,
    report: &mut Report<'_>,
) -> HashMap<usize, usize> {
    let mut owners = HashMap::new();
    for (index, (at, shop)) in shops.iter().enumerate() {
        for (at, id) in at.each("vendors", &shop.vendors) {
            let Some(vendor) = mobiles.registry.resolve(at, id, report) else {
                continue;
            };
            let (first, first_at) = *owners.entry(vendor).or_insert((index, at));
            if first != index {
                let message = format!("`{id}` already keeps the shop `{}`", shops[first].1.id);
                report
                    .error(at, "duplicate", message)
                    .related(first_at, "listed here");
            }
        }
    }
    owners
        .into_iter()
        .map(|(vendor, (shop, _))| (vendor, shop))
        .collect()
}

fn offer(
    at: Place<'_>,
    line: &ShopLine,
    price_key: &'static str,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> Option<Offer> {
    let item = &items.all[items.registry.resolve(at.key("item"), &line.item, report)?];
    let own_price = if price_key == "buy_price" {
        item.buy_price
    } else {
        item.sell_price
    };
    let price = line.price.or(own_price).filter(|price| *price > 0);
    if price.is_none() && !items.registry.broken[item.index] {
        let message = format!(
            "this line has no `price`, and `{}` has no `{price_key}` above 0",
            item.id
        );
        items
            .registry
            .unfit(item.index, price_key, (at, message), report);
    }
    let name = Some(line.name.clone()).filter(|name| !name.is_empty());
    Some(Offer {
        item: Arc::clone(item),
        price: price?,
        amount: line.amount,
        hue: line.hue,
        name,
    })
}

fn check_sell_line(at: Place<'_>, line: &ShopLine, report: &mut Report<'_>) {
    let keys = [
        ("amount", line.amount != 1),
        ("hue", line.hue != Hue::NONE),
        ("name", !line.name.is_empty()),
    ];
    for (key, _) in keys.into_iter().filter(|(_, is_set)| *is_set) {
        report.warning(
            at.key(key),
            "without-effect",
            format!("`{key}` has no effect on a `sell` line"),
        );
    }
}
